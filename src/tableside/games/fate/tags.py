"""Which aspects a character can invoke on a roll, and who pays whom for it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from tableside.kit import Play, Sight, Token, counted, shorten

from .aspect import Aspect, Boost, Taggable
from .conflict import Conflict
from .roll import Deed, Roll
from .sheet import Sheet

INVOKE_BONUS = 2


class Tag(NamedTuple):
    """An aspect within reach. `key` is a record's id, or names a line on a sheet."""

    key: str
    text: str
    whose: str
    free: bool = False
    owner: str = ""
    """The opponent who is paid when a Fate point is spent on it."""
    rerolls: bool = True


def tags_for(who: str, roll: Roll, deed: Deed, sight: Sight) -> list[Tag]:
    """Those that the character can afford and has not used on this roll, the free ones first."""
    return sorted(usable_tags(who, roll, deed, sight), key=lambda tag: not tag.free)


def usable_tags(who: str, roll: Roll, deed: Deed, sight: Sight) -> Iterator[Tag]:
    sight = sight.public()
    sheet = sight.get(Sheet, who)
    rival = next((sight.get(Sheet, e.who) for e in roll.efforts if e.who != who), None)
    tags = _placed(sheet, rival, roll, deed, sight)
    if sheet.fate_points:
        theirs = _written(rival, f"On {rival.name}", rival.id) if rival else ()
        tags = chain(_written(sheet, "Yours"), tags, theirs)
    return (t for t in tags if (who, t.key) not in roll.used and (t.free or sheet.fate_points))


def _written(sheet: Sheet, whose: str, owner: str = "") -> Iterator[Tag]:
    for line, text in enumerate(sheet.aspects):
        yield Tag(f"{sheet.id}-{line}", shorten(text, 120), whose, owner=owner)


def _placed(
    sheet: Sheet, rival: Sheet | None, roll: Roll, deed: Deed, sight: Sight
) -> Iterator[Tag]:
    conflict = sight.find(Conflict, roll.conflict)
    zones = {t.who: t.zone for t in sight.all(Token) if t.map == conflict.map} if conflict else {}
    ours, theirs = zones.get(sheet.id), zones.get(rival.id) if rival else None
    acts = sheet.id == roll.actor.who
    # The zones in which each kind of aspect helps.
    helps: dict[str, tuple[str | None, ...]] = {
        "plain": (ours, theirs, deed.place),
        "cover": (ours,) if not acts and ours != theirs else (),
        "superior": (ours,) if acts else (),
        "unsteady": (theirs,),
    }
    for aspect in sight.all(Taggable):
        key, text, free = aspect.id, aspect.called, aspect.is_free_for(sheet.side)
        if isinstance(aspect, Boost):
            if free:
                yield Tag(key, text, "Boost", free)
        elif aspect.on in ("", sheet.id):
            yield Tag(key, text, "Yours" if aspect.on else "Around you", free)
        elif rival and aspect.on == rival.id:
            yield Tag(key, text, f"On {rival.name}", free, rival.id)
        elif isinstance(aspect, Aspect) and aspect.on in helps.get(aspect.kind, ()):
            yield Tag(key, text, "Around you", free, rerolls=aspect.kind == "plain")


def pay_for(play: Play, who: str, key: str, owner: str = "") -> str:
    """Spends a free tag if the character's side has one, or else a Fate point, and says which."""
    sheet, aspect = play.get(Sheet, who), play.find(Taggable, key)
    if isinstance(aspect, Boost):
        play.remove(aspect)
        return "a boost"
    if aspect and aspect.is_free_for(sheet.side):
        play.change(aspect, free=aspect.free - 1)
        return "a free tag"
    play.put(sheet.paid(-1))
    if owner:
        creditor = play.get(Sheet, owner)
        play.change(creditor, owed=creditor.owed + 1)
    return "1 Fate point"


def pay_out(play: Play, ids: Iterable[str]) -> None:
    """Hands over the Fate points that were spent on these characters' aspects."""
    for id in ids:
        if (sheet := play.find(Sheet, id)) and sheet.owed:
            play.change(play.put(sheet.paid(sheet.owed)), owed=0)
            points = counted(sheet.owed, "Fate point")
            play.whisper(sheet.audience, sheet.does(f"gain {points} for being tagged."))
