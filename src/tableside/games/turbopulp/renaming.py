"""What follows a new name: a skill's ranks, a Condition's marks, a pile, and a Threat's cards."""

from tableside.kit import Play, renamed

from .adventure import Pile, Threat
from .conflict import Clash
from .decision import DecisionRoll
from .endings import cards_like, danger_of
from .hero import Hero
from .house_rules import HouseRules


def rename_pile(play: Play, before: Hero | None, after: Hero | None) -> None:
    if before and after and before.name != after.name:
        for pile in play.all(Pile):
            if pile.hero == after.id:
                play.change(pile, owner=after.name)


def reword_other_cards(play: Play, before: Threat | None, after: Threat | None) -> None:
    """Keeps a temporary Threat's cards alike, since that is what makes them one Threat."""
    if before and after and after.kind == "temporary" and danger_of(before) != danger_of(after):
        for card in cards_like(before, play):
            play.change(card, name=after.name, threatens=after.threatens)


def follow_new_names(play: Play, before: HouseRules | None, after: HouseRules | None) -> None:
    if not (before and after):
        return
    skills = renamed(before.skills, after.skills)
    conditions = renamed(before.conditions, after.conditions)
    if not (skills or conditions):
        return
    for hero in play.all(Hero):
        # A hero who already has a skill of the new name keeps both.
        own = {old: new for old, new in skills.items() if new not in hero.skills}
        play.change(
            hero,
            skills={own.get(name, name): rank for name, rank in hero.skills.items()},
            conditions=tuple(dict.fromkeys(conditions.get(one, one) for one in hero.conditions)),
        )
    rolls: list[Threat | Clash | DecisionRoll]
    rolls = [*play.all(Threat), *play.all(Clash), *play.all(DecisionRoll)]
    for roll in rolls:
        if roll.skill in skills:
            play.change(roll, skill=skills[roll.skill])
