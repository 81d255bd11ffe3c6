"""The panels of the Pros, of Darkness, and of its threats."""

from collections.abc import Iterator

from tableside.kit import GM, Die, Handful, Item, Listing, Panel, Prose, Sight, Tap, Tray, set_to
from tableside.kit.panels import Badge, Block

from .calculator import MOST_DARKNESS
from .career import most_dice_by_hand
from .debts import HeldTone, Snap
from .opening import Opening, subject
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
    snaps = owed_scenes(pro, sight)
    pools = (_pool(pro, pool, sight) for pool in EMOTIONS)
    sheet = (*pools, Listing("Owes", snaps), _openings(pro.id, sight, "None"), words)
    states = {"Broken": pro.broken, "Must Retire": pro.must_retire}
    badges = tuple(Badge(state, "bad") for state, holds in states.items() if holds)
    yield Panel(pro.name, "cast", sheet, pro.id, pro.concept, badges, "bad" if pro.broken else "")


def owed_scenes(pro: Pro, sight: Sight) -> tuple[Item, ...]:
    return tuple(
        Item(f"A Scene for {snap.called}", mood="bad", about=snap.id)
        for snap in (sight.get(Snap, id) for id in sight.ids_where(Snap, "pro", pro.id))
    )


def _pool(pro: Pro, emotion: Emotion, sight: Sight) -> Tray:
    pool, field = pro.pools[emotion], f"{emotion}.dice"
    badges = [Badge(mark, "dim")] if (mark := pro.mark(emotion)) else []
    if SNAP <= pool.dice < BREAK:
        badges.append(Badge("Strained", "bad"))
    most = min(pool.maximum, most_dice_by_hand(pro, sight))
    return Tray(
        f"{emotion.title()} {pool.dice}/{pool.maximum}",
        (Handful("", (Die(6),) * pool.dice, emotion),),
        room=max(pool.maximum - pool.dice, 0),
        badges=tuple(badges),
        less=set_to(pro, field, pool.dice - 1) if pool.dice else None,
        more=set_to(pro, field, pool.dice + 1) if pool.dice < most else None,
        tap=Tap("conflict", pro.id, {"pool": emotion}) if pool.dice and not pro.broken else None,
    )


def _openings(holder: str, sight: Sight, empty: str) -> Listing:
    items = tuple(
        Item(one.text or "An Opening", badges=(Badge(subject(one, sight), "dim"),), about=one.id)
        for one in (sight.get(Opening, id) for id in sight.ids_where(Opening, "holder", holder))
    )
    return Listing("Openings", items, empty=empty)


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
            badges=(Badge("Secret until rolled", "dim"),) if strength.hidden else (),
            less=set_to(strength, "dice", dice - 1) if dice > 1 else None,
            more=set_to(strength, "dice", dice + 1) if dice < MOST_DARKNESS else None,
        )
        blocks.append(tray)
    subtitle = "" if strength else "Dice unknown"
    yield Panel(threat.name, "opposition", tuple(blocks), threat.id, subtitle, secret=threat.hidden)
