"""A game with a slip in it."""

from tableside import kit

GAME = kit.Walker
