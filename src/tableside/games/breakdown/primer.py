"""The game's words, for someone who has not read its rules."""

from collections.abc import Iterator

from tableside.kit import Item, Listing, Panel, Sight

from .pro import BREAK, SNAP

_WORDS = {
    "Pools": "Focus, Compassion and Fury are your dice. The largest is Overwhelming, "
    "and the smallest Vulnerable.",
    "Stakes": "What each side gets if it wins. Each 1, 2 or 3 is a success, and most wins.",
    "Tone": "The pool with the highest dice, whoever won. It colours the telling, and tends "
    "to grow.",
    "Opening": "A soft spot, yours or someone else’s. Give one up to win a Conflict outright, "
    "or for relief.",
    "Snap": f"With {SNAP} dice in a pool after a Conflict, you owe a Scene in which it gets out.",
    "Break": f"With {BREAK}, you roll no dice until you find relief or suffer through a Conflict.",
}


def panels(sight: Sight) -> Iterator[Panel]:
    items = tuple(Item(word, meaning) for word, meaning in _WORDS.items())
    yield Panel("How it works", "guide", (Listing("", items),))
