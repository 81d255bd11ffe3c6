"""What is on the table. Every track is drawn as a ladder of dice."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from tableside.kit import (
    GM,
    GM_ONLY,
    Box,
    Counter,
    Die,
    Handful,
    Item,
    Listing,
    Panel,
    Prose,
    Sight,
    Tap,
    Tray,
    item_keys,
    set_to,
)
from tableside.kit import Track as Ladder
from tableside.kit.panels import Badge, Block, Mood

from .complication import Complication
from .ladder import Track, rungs, step_down
from .plot_points import Purse, held, players
from .plot_track import PlotTrack, Toward
from .sheet import Detail, Npc, Person, Sheet
from .theme import OPPOSITION
from .traits import Lasts, Rated, Trait, TraitSets


def _ladder(
    label: str, track: Track, mood: Mood, set_rating: Callable[[int], Tap] | None, end: str = ""
) -> Ladder:
    """Draws a track. Tapping a rung sets the track there; tapping the present one steps it down."""
    boxes = tuple(
        Box(
            f"d{rung}",
            marked=rung <= track.rating,
            die=rung,
            mood=mood if rung <= track.rating else "",
            tap=set_rating(step_down(rung) if rung == track.rating else rung)
            if set_rating
            else None,
        )
        for rung in rungs(track.cap)
    )
    hint = "Past its cap" if track.overcome else end and f"over d{track.cap} {end}"
    return Ladder(label, boxes, hint=hint, vital=True)


def _stress(person: Person) -> Iterator[Ladder]:
    for key, track in zip(item_keys(person.stress), person.tracks, strict=True):
        if track.rating:
            mood: Mood = "good" if person.npc else "bad"
            yield _ladder(track.name, track, mood, partial(set_to, person, f"stress[{key}].rating"))


def _rated(traits: tuple[Rated, ...]) -> tuple[Handful, ...]:
    return tuple(Handful(one.name, tuple(map(Die, one.dice)), OPPOSITION) for one in traits)


def trait_badges(trait: Trait) -> tuple[Badge, ...]:
    """Marks a trait that is locked, challenged or temporary."""
    if trait.challenged:
        return (Badge("locked" if trait.locked else "challenged", "mixed"),)
    return () if trait.lasts is Lasts.CAMPAIGN else (Badge(f"this {trait.lasts}"),)


def _traits(sheet: Sheet, sight: Sight) -> Iterator[Block]:
    """Draws the traits. The first set is dice, except for the GM, who sees a whole crew at once."""
    if not sight.sees(GM_ONLY):
        for _, first in islice(sheet.by_set(sight), 1):
            yield Tray("", tuple(Handful(one.name, (Die(one.die),)) for one in first.values()))
    items = (Item(one.name, dice=(one.die,), badges=trait_badges(one)) for one in sheet.traits)
    yield Listing("", tuple(item for item in items if item.badges), "chips")
    sets = tuple(
        Item(kind.name, " · ".join(f"{one.name} d{one.die}" for one in traits.values()))
        for kind, traits in sheet.by_set(sight)
    )
    yield Listing("Traits", sets, folded=True, count=len(sheet.traits))


def _points(points: int, set_points: Callable[[int], Tap]) -> Counter:
    less = set_points(points - 1) if points else None
    return Counter(
        "Plot Points", points, look="tokens", less=less, more=set_points(points + 1), vital=True
    )


def sheet_panels(sheet: Sheet, sight: Sight) -> Iterator[Panel]:
    blocks: list[Block] = [_points(sheet.plot_points, partial(set_to, sheet, "plot_points"))]
    if sheet.achievements:
        blocks.append(Counter("Achievements", sheet.achievements))
    blocks += _stress(sheet)
    blocks += _traits(sheet, sight)
    distinctions = tuple(one.item for one in sheet.distinctions)
    statements = tuple(Item(one.name, one.statement) for one in sheet.traits if one.statement)
    blocks.append(Listing("Distinctions", distinctions, folded=True))
    blocks.append(Listing("What they believe", statements, folded=True))
    if sheet.notes:
        blocks.append(Prose("Notes", sheet.notes, folded=True))
    badges = (Badge("Stressed out", "bad"),) if sheet.out else ()
    yield Panel(sheet.name, "cast", tuple(blocks), sheet.id, sheet.concept, badges)


def npc_panels(npc: Npc, sight: Sight) -> Iterator[Panel]:
    minions = [Handful("Minions", tuple(map(Die, npc.minions)), OPPOSITION)] if npc.minions else []
    blocks: list[Block] = [Tray("", (*minions, *_rated(npc.traits))), *_stress(npc)]
    if npc.detail.tracked and not npc.worst.rating:
        blocks.append(_ladder("Stress", npc.worst, "good", None))
    if npc.notes:
        blocks.append(Prose("Notes", npc.notes, folded=True))
    plain = npc.detail is Detail.ONE_TRACK
    # A phone's row and the TV draw no minions, so the badge counts them.
    thins = npc.detail is Detail.THINNING_MOB
    kind = f"A mob, {len(npc.minions)} left" if thins else npc.detail.label
    badges = [Badge("Out", "good")] if npc.out else [] if plain else [Badge(kind)]
    yield Panel(
        npc.name,
        "opposition",
        tuple(blocks),
        npc.id,
        npc.concept,
        tuple(badges),
        "dim" if npc.out else "",
        secret=npc.hidden,
    )


def track_panels(plot: PlotTrack, sight: Sight) -> Iterator[Panel]:
    ruin = plot.toward is Toward.RUIN
    mood: Mood = "bad" if ruin else "good"
    end = "brings it about" if ruin else "finishes it"
    blocks: list[Block] = [
        _ladder("Plot Stress", plot.track, mood, partial(set_to, plot, "stress"), end)
    ]
    if plot.traits:
        blocks.append(Tray("Opposed by", _rated(plot.traits)))
    if plot.outcome:
        blocks.append(Prose("When it is overcome", plot.outcome, folded=not plot.track.overcome))
    kind = "Toward ruin" if ruin else "Complex Action" if plot.traits else "Toward success"
    yield Panel(
        plot.name,
        "opposition" if ruin else "board",
        tuple(blocks),
        plot.id,
        f"{kind}, for the {plot.lasts}",
        (Badge("Come to pass" if ruin else "Done", mood),) if plot.track.overcome else (),
        secret=plot.hidden,
        wide=not ruin,
    )


def complication_panels(one: Complication, sight: Sight) -> Iterator[Panel]:
    ladder = _ladder("Plot Stress", one.track, "good", partial(set_to, one, "stress"), "removes it")
    yield Panel(
        f"{one.name} d{one.die}",
        "board",
        (ladder,),
        one.id,
        "Complication",
        mood="bad",
        secret=one.hidden,
    )


def purse_panels(purse: Purse, sight: Sight) -> Iterator[Panel]:
    usual = players(sight)
    counter = _points(held(sight, GM), lambda points: set_to(purse, "beyond", points - usual))
    yield Panel("The GM", "opposition", (counter,), purse.id)


def trait_set_panels(record: TraitSets, sight: Sight) -> Iterator[Panel]:
    """Gives the GM a card on which to change the sets. Players read them in the reference."""
    if sight.sees(GM_ONLY):
        items = tuple(Item(one.name, one.use.in_a_pool) for one in record.sets)
        yield Panel("Trait sets", "guide", (Listing("", items),), record.id)
