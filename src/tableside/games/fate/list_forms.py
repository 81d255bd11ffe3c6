"""The house rules' fields for the table's own skills and tracks, and what a change would do."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from tableside.kit import Ask, counted
from tableside.kit.text import listed

from .ladder import signed
from .ruleset import Ruleset, ruleset
from .sheet import Sheet
from .skills import KINDS, SKILLS, USES, Edition, Skill
from .stress import TRACKS, TrackRule
from .typed_lists import read_skills, read_tracks, write_skills, write_tracks

_MOST_SHOWN = 6
_LONGEST_LIST = 10_000
_SKILLS_HELP = (
    "Add, remove or rename. To say what one is for, give it a line such as “Swords: like Fight” "
    "or “Sailing: vehicle move and block”. Clear the list to have the edition’s again."
)
_TRACKS_HELP = (
    "One on each line, such as “Sanity: 4 boxes, longer with Will, research”. Its kinds of "
    "conflict say which hits it takes. Clear the list to have the edition’s again."
)


def ask_skills(ask: Ask, edition: Edition, own: tuple[Skill, ...]) -> tuple[Skill, ...]:
    """Returns the table's own list, which is empty if it is the edition's."""
    usual = tuple(map(Skill, SKILLS[edition]))
    label, before = ruleset(edition).nouns.title(), write_skills(own or usual)
    text = ask.text(
        "skills", label, default=before, long=True, limit=_LONGEST_LIST, help=_SKILLS_HELP
    )
    skills = own if text == before else read_skills(text, SKILLS[edition])
    return () if {*skills} == {*usual} else skills


def ask_tracks(
    ask: Ask, edition: Edition, skills: tuple[Skill, ...], own: tuple[TrackRule, ...]
) -> tuple[TrackRule, ...]:
    """Returns the table's own tracks, which are none if they are the edition's."""
    table, book = ruleset(edition, skills), TRACKS[edition]
    usual = tuple(
        structs.replace(one, skill=table.translated(one.skill)[0]) if one.skill else one
        for one in book
    )
    before = write_tracks(own or usual)
    text = ask.text(
        "tracks", "Stress tracks", default=before, long=True, limit=_LONGEST_LIST, help=_TRACKS_HELP
    )
    tracks = own if text == before else read_tracks(text, book, table.skills)
    return () if tracks in (usual, book) else tracks


def effects(old: Ruleset, new: Ruleset, sheets: Iterable[Sheet]) -> Iterator[str]:
    """Says how play would differ under the new rules."""
    if new is old:
        return
    yield from _on_skills(old, new)
    if new.tracks != old.tracks:
        yield from _on_tracks(new)
    sheets = sorted((one for one in sheets if not one.minions), key=lambda one: one.npc)
    changes = [told for sheet in sheets if (told := " ".join(_on_sheet(sheet, old, new)))]
    yield from changes[:_MOST_SHOWN]
    if more := changes[_MOST_SHOWN:]:
        yield f"The same goes for {counted(len(more), 'more sheet')}."
    if sheets:
        yield "Nothing is erased from any sheet, so changing back restores it all."


def _on_skills(old: Ruleset, new: Ruleset) -> Iterator[str]:
    if new.by_approach:
        if not old.by_approach:
            yield "Any approach serves for any action."
        return
    if new.open and new.open != old.open:
        yield f"{_some(new.open)} may be tried for any action, since the list names none."
    lacking = [
        f"{kind} {use}"
        for kind in KINDS
        for use in USES
        if not new.serving(kind, use) and new.skills != new.open
    ]
    if lacking:
        yield f"No skill is named for {_some(lacking)}, so any will do there."


def _on_tracks(new: Ruleset) -> Iterator[str]:
    nobody = Sheet(name="")
    for track in new.tracks:
        kinds = [kind for kind in KINDS if nobody.track("", kind, new) == track]
        size = len(nobody.boxes(track, new))
        boxes = f"{counted(size, 'box', 'boxes')}{' or more' if track.skill else ''}"
        hits = "every hit" if len(kinds) == len(KINDS) else f"the hits of {listed(kinds)} conflicts"
        use = f"takes {hits}" if kinds else "is marked by hand, or by a conflict that names it"
        yield f"{track.name} has {boxes}, and {use}."


def _on_sheet(sheet: Sheet, old: Ruleset, new: Ruleset) -> Iterator[str]:
    before, after = sheet.ranks(old), sheet.ranks(new)
    best = sorted(after.items(), key=lambda pair: -pair[1])
    if gained := [f"{name} {signed(rank)}" for name, rank in best if rank != before.get(name, 0)]:
        yield f"{sheet.name} will roll {_some(gained)}."
    was, now = sheet.own(old).skills, sheet.own(new).skills
    if dropped := [name for name, rank in best if rank and name in was and name not in now]:
        yield f"{sheet.name} keeps {_some(dropped)} off the list, and can still test that."
    sizes = {one.key: len(sheet.boxes(one, new)) for one in sheet.tracks(new)}
    for track in sheet.tracks(old):
        if any(box > sizes.get(track.key, 0) for box in sheet.marked(track.key)):
            yield f"{sheet.name} has marks on {track.name} that will be kept, but will not count."


def _some(names: list[str] | tuple[str, ...]) -> str:
    more = len(names) - _MOST_SHOWN
    return listed(names if more < 2 else [*names[:_MOST_SHOWN], f"{more} more"])
