"""The panels of the Pros, of Darkness, and of its threats."""

from collections.abc import Iterator

from tableside.kit import (
    GM,
    GM_ONLY,
    Badge,
    Block,
    Die,
    Handful,
    Item,
    Listing,
    Panel,
    Prose,
    Sight,
    Tap,
    Tray,
    counted,
    set_to,
)

from .calculator import MOST_DARKNESS
from .debts import HeldTone, Snap
from .opening import held_by, subject
from .pro import BREAK, SNAP, TRAITS, Pro
from .reading import EMOTIONS, Emotion
from .reasons import in_dice
from .threat import Threat, strength_of


def pro_panels(pro: Pro, sight: Sight) -> Iterator[Panel]:
    traits = [Item(getattr(pro, t), t.title()) for t in TRAITS if getattr(pro, t)]
    traits += [Item(pro.notes, "Notes")] if pro.notes else []
    words = Listing("Who they are", tuple(traits), folded=True)
    if pro.npc:
        badge = Badge(pro.standing.title(), "dim")
        blocks = _openings(pro.id, sight, ""), words
        yield Panel(pro.name, "guide", blocks, pro.id, pro.concept, (badge,), "dim")
        return
    snaps = tuple(
        Item(f"A Scene for {snap.called}", mood="bad", about=snap.id)
        for snap in sight.all(Snap)
        if snap.pro == pro.id
    )
    pools = (_pool(pro, pool) for pool in EMOTIONS)
    sheet = (*pools, Listing("Owes", snaps), _openings(pro.id, sight, "None"), words)
    states = {"Broken": pro.broken, "Must Retire": pro.must_retire}
    badges = tuple(Badge(state, "bad") for state, holds in states.items() if holds)
    yield Panel(pro.name, "cast", sheet, pro.id, pro.concept, badges, "bad" if pro.broken else "")


def _pool(pro: Pro, emotion: Emotion) -> Tray:
    pool, field = pro.pools[emotion], f"{emotion}.dice"
    badges = [Badge(mark, "dim")] if (mark := pro.mark(emotion)) else []
    if SNAP <= pool.dice < BREAK:
        badges.append(Badge("Strained", "bad"))
    return Tray(
        f"{emotion.title()} {pool.dice}/{pool.maximum}",
        (Handful("", (Die(6),) * pool.dice, emotion),),
        room=max(pool.maximum - pool.dice, 0),
        badges=tuple(badges),
        less=set_to(pro, field, pool.dice - 1) if pool.dice else None,
        more=None if pool.full else set_to(pro, field, pool.dice + 1),
        tap=Tap("conflict", pro.id, {"pool": emotion}) if pool.dice and not pro.broken else None,
    )


def _openings(holder: str, sight: Sight, empty: str) -> Listing:
    items = tuple(
        Item(one.text or "An Opening", badges=(Badge(subject(one, sight), "dim"),), about=one.id)
        for one in held_by(holder, sight)
    )
    return Listing("Openings", items, empty=empty)


def overview_panels(sight: Sight) -> Iterator[Panel]:
    """A line for each Pro, so that Darkness has the whole table in view without scrolling."""
    pros = sight.party(Pro) if sight.sees(GM_ONLY) else []
    rows = []
    for pro in pros:
        pools = " · ".join(f"{e.title()}\xa0{p.dice}/{p.maximum}" for e, p in pro.pools.items())
        snaps = sum(snap.pro == pro.id for snap in sight.all(Snap))
        debts = [Badge(f"Owes {counted(snaps, 'Snap')}", "bad")] if snaps else []
        debts += [Badge("Broken", "bad")] if pro.broken else []
        rows.append(Item(pro.name, value=pools, badges=(_holding(pro.id, sight), *debts)))
    if rows:
        held = len(sight.all(HeldTone))
        debts = [Badge(f"Holds {counted(held, 'consequence')}", "mixed")] if held else []
        rows.append(Item("Darkness", badges=(_holding(GM, sight), *debts)))
        yield Panel("At a glance", "board", (Listing("", tuple(rows)),), wide=True)


def _holding(who: str, sight: Sight) -> Badge:
    return Badge(counted(len(held_by(who, sight)), "Opening"), "dim")


def darkness_panels(sight: Sight) -> Iterator[Panel]:
    held = tuple(Item(f"From {one.title}", about=one.id) for one in sight.all(HeldTone))
    blocks = _openings(GM, sight, "None"), Listing("Consequences held for later", held)
    yield Panel("Darkness", "opposition", blocks)


def threat_panels(threat: Threat, sight: Sight) -> Iterator[Panel]:
    if threat.passing:
        return
    blocks: list[Block] = [Prose("", threat.text)] if threat.text else []
    strength = strength_of(threat.id, sight)
    if strength:
        dice = strength.dice
        tray = Tray(
            in_dice(dice),
            (Handful("", (Die(6),) * dice, "darkness"),),
            badges=(Badge("Secret until rolled", "dim"),) * strength.hidden,
            less=set_to(strength, "dice", dice - 1) if dice > 1 else None,
            more=set_to(strength, "dice", dice + 1) if dice < MOST_DARKNESS else None,
        )
        blocks.append(tray)
    subtitle = "" if strength else "Dice unknown"
    yield Panel(threat.name, "opposition", tuple(blocks), threat.id, subtitle, secret=threat.hidden)
