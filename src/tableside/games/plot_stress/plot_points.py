"""Plot Points: who holds how many, and what they buy between rolls."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.kit import (
    EVERYONE,
    GM,
    Ask,
    Audience,
    Choice,
    Effect,
    Offer,
    Play,
    Record,
    Sight,
    counted,
    item_keys,
)
from tableside.kit.table import Seat

from .distinction import Distinction
from .reference import REFERENCE
from .sheet import Sheet
from .traits import MOST_TRAITS, Lasts, Trait, TraitSets

ASSET_DIE = 6
_ASSET_COSTS = {Lasts.SCENE: 1, Lasts.SESSION: 2}


class Purse(Record, frozen=True, kw_only=True, tag="plot-stress.purse/1"):
    """The GM's Plot Points, kept as a difference so that they follow the number of players."""

    id: str = "purse"
    beyond: Annotated[int, Meta(title="Beyond one for each player")] = 0
    audience: Audience = EVERYONE

    edit_is_unlisted: ClassVar[bool] = True
    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the GM's Plot Points"


def players(sight: Sight) -> int:
    """Counts the seats that play one of the crew or, if the GM plays everyone, the whole crew."""
    crew = {sheet.id for sheet in sight.party(Sheet)}
    return len([seat for seat in sight.all(Seat) if not crew.isdisjoint(seat.characters)]) or len(
        crew
    )


def held(sight: Sight, owner: str) -> int:
    """Returns a crew member's Plot Points. The GM and every NPC share the GM's."""
    if sheet := sight.find(Sheet, owner):
        return sheet.plot_points
    return max(0, players(sight) + sight.only(Purse).beyond)


def pay(play: Play, owner: str, cost: int) -> None:
    """Takes Plot Points from their owner, or gives them if the cost is negative."""
    if not cost:
        return
    left = held(play, owner) - cost
    if sheet := play.find(Sheet, owner):
        play.change(sheet, plot_points=left)
    else:
        play.change(play.only(Purse), beyond=left - players(play))


def in_points(cost: int) -> str:
    return f"{'spends' if cost > 0 else 'earns'} {counted(abs(cost), 'Plot Point')}"


def spending_offers(sheet: Sheet, sight: Sight) -> Iterator[Offer]:
    offer = partial(Offer, about=sheet.id, weight="quiet")
    if sheet.plot_points and len(sheet.traits) < MOST_TRAITS:
        help = REFERENCE.help("Asset")
        yield offer(
            "asset", "Create an Asset", sheet.id, form=partial(_ask_asset, sheet), help=help
        )
    if usable := {
        place: one
        for place, one in enumerate(sheet.distinctions)
        if one.is_used_by_hand and one.is_usable(sheet.plot_points)
    }:
        form = partial(_ask_trigger, sheet, usable)
        help = REFERENCE.help("Distinction")
        yield offer("trigger", "Use a Distinction", sheet.id, form=form, help=help)
    yield offer("award", "Award a Plot Point", GM, partial(_award, sheet), unlisted=True)


def _ask_asset(sheet: Sheet, ask: Ask) -> Effect:
    name = ask.text("name", "What is it?", example="A borrowed uniform") or "Something handy"
    spans = {
        lasts: f"The {lasts} ({counted(cost, 'Plot Point')})"
        for lasts, cost in _ASSET_COSTS.items()
        if cost <= sheet.plot_points
    }
    lasts = ask.one_of("lasts", "It lasts for", spans, default=Lasts.SCENE)
    kind = ask.sight.only(TraitSets).for_assets
    return partial(_create_asset, sheet, Trait(name, kind, ASSET_DIE, lasts=lasts))


def _create_asset(sheet: Sheet, asset: Trait, play: Play) -> None:
    cost = _ASSET_COSTS[asset.lasts]
    play.change(sheet, traits=(*sheet.traits, asset))
    pay(play, sheet.id, cost)
    play.announce(
        f"{sheet.name} {in_points(cost)} on {asset.name} d{asset.die}, for the {asset.lasts}.",
        about=sheet.id,
    )


def _ask_trigger(sheet: Sheet, usable: dict[int, Distinction], ask: Ask) -> Effect:
    keys = item_keys(sheet.distinctions)
    choices = [Choice(n, one.name, one.item.detail, value=keys[n]) for n, one in usable.items()]
    place = ask.one_of("distinction", "Which?", choices, default=choices[0].item)
    return partial(_trigger, sheet, place)


def _trigger(sheet: Sheet, place: int, play: Play) -> None:
    distinction = sheet.distinctions[place]
    play.change(sheet, distinctions=sheet.having_used(place))
    cost = -distinction.plot_points
    pay(play, sheet.id, cost)
    points = f" and {in_points(cost)}" if cost else ""
    sentence = f"{sheet.name} uses {distinction.name}{points}."
    play.announce(sentence, quote=distinction.trigger, about=sheet.id)


def _award(sheet: Sheet, play: Play) -> None:
    pay(play, sheet.id, -1)
    play.announce(f"{sheet.name} {in_points(-1)}.", about=sheet.id)
