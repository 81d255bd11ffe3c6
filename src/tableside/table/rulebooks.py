"""Finds the rules reference that a seat has, or that a game has before there is a table."""

from collections.abc import Mapping
from functools import partial

from tableside.engine.plugin.game import Game
from tableside.engine.record import Rules
from tableside.engine.sight import Sight
from tableside.reference.rulebook import Rulebook
from tableside.table.house_rules import ruling
from tableside.table.opening import new_referee


def rulebook_at(game: Game, sight: Sight) -> Rulebook:
    made = game.rule_entries(sight) if game.rule_entries else ()
    return Rulebook(game.reference, sight.first(Rules) or _defaults(game), made)


def rulebook_of(
    game: Game,
    house_rules: Mapping[str, object] | None = None,
    starter: str = "",
    definition: str = "",
) -> Rulebook:
    """Returns a game's reference with no table.

    House rules are given as they would be typed, and are checked by the table's own form.
    """
    if not (house_rules or starter or definition or game.rule_entries):
        return Rulebook(game.reference, _defaults(game))
    referee, _, _ = new_referee(game, starter or False)
    if definition:
        from tableside.table.building.drafts import builder_of, use_text

        effect = partial(use_text, builder_of(game), definition)
        referee.apply(referee.enact("build", "Change the game", effect))
    if house_rules:
        referee.apply(ruling(referee, house_rules))
    return rulebook_at(game, referee.sight(referee.gm))


def _defaults(game: Game) -> Rules | None:
    return game.rules() if game.rules else None
