"""The table's options, and its lists of skills and Conditions. The first of each is the default."""

from typing import Annotated, Literal

from msgspec import Meta

from tableside.kit import Rules

# The game's full lists are not known to us. But for Ferocity, Flair and Daring, these are ours.
SKILLS = ("Ferocity", "Flair", "Daring", "Guile", "Wits", "Grit")
CONDITIONS = ("Winded", "Rattled", "Furious", "Humiliated", "Wounded")


class HouseRules(Rules, frozen=True, kw_only=True, tag="turbopulp.rules/1"):
    threat: Annotated[
        Literal["one-bowl", "pile-per-hero"],
        Meta(title="Threat is kept in", description="From the next adventure on."),
    ] = "one-bowl"
    hide_bowl: Annotated[bool, Meta(title="Hide the bowl from the players")] = False
    traits_per_roll: Literal["one", "any"] = "one"
    extras: Annotated[bool, Meta(title="Use Extras")] = True
    skills: tuple[str, ...] = SKILLS
    conditions: tuple[str, ...] = CONDITIONS
