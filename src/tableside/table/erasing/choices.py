"""What a seat may erase from a line, and what it is told will go."""

from collections.abc import Collection
from hashlib import blake2b

from msgspec import Struct

from tableside.engine.note_edits import NoteEdit
from tableside.engine.record import Character, Record
from tableside.engine.seat import Viewer
from tableside.engine.upgrade import revive
from tableside.log.entry import Entry, Stored
from tableside.log.line import Line
from tableside.log.rows import PLACES_PER_ENTRY
from tableside.refusal import NotYours, Refusal, Stale
from tableside.table.erasing.copies import Copies
from tableside.table.erasing.cursor import LogCursor
from tableside.table.erasing.links import EntryLinks
from tableside.table.erasing.origins import Origin, TypedWords, find_origins
from tableside.table.erasing.texts import Path
from tableside.table.erasing.untold import untold_words
from tableside.table.erasing.versions import later_versions
from tableside.text.phrases import counted, listed, shorten

MOST_CHOICES = 100
_SHOWN = 200
_MOST_NAMED = 6


class ErasableWords(Struct):
    """Words that one person typed at one time."""

    id: str
    text: str
    chosen: bool


class ErasurePreview(Struct):
    """What an erasure would take, as far as one seat may know."""

    texts: list[ErasableWords]
    summary: str


class ErasureChoices:
    """The words in a line, and in what its action changed, that a seat can see and may erase.

    Unless `ids` picks some, those chosen are the ones that the line quotes, or else the ones in
    its sentence that its own action typed. A line that brings a scene or a character into play
    also offers what was typed for them with no line of its own.
    """

    def __init__(
        self, cursor: LogCursor, viewer: Viewer, line_id: str, ids: Collection[str] | None
    ) -> None:
        self._cursor, self._viewer = cursor, viewer
        place, line = cursor.store.story.line(cursor.table, viewer.marks, line_id)
        number, n = divmod(place, PLACES_PER_ENTRY)
        cursor.go_to(number)
        links = EntryLinks(cursor, cursor.entry(number))
        found = find_origins(links, self._paths(links, line, n))
        main = found[("quote", n) if line.quote else ("lead", n)]
        own = [typed for typed in main if typed.origin.number == number]
        described = [typed for typed in found.get(("alt", n), ()) if typed.origin.number == number]
        usual = [*(own or (main if line.quote else [])), *described]
        every = dict.fromkeys(typed for some in found.values() for typed in some)
        mine = [typed for typed in every if viewer.is_gm or typed.seat == viewer.seat.id]
        if (every and not mine) or (ids is None and usual and not {*usual} & {*mine}):
            self.refusal: Refusal = NotYours("Only whoever wrote that, or the GM, can erase it.")
        else:
            self.refusal = Refusal(
                "That line quotes nobody's words. To take back what happened, undo it."
            )
        self.texts: list[ErasableWords] = []
        self.origins: list[Origin] = []
        mine = mine[:MOST_CHOICES]
        offered = set(map(_start_of, mine))
        untold = untold_words(cursor, viewer, links.entry)
        edits = later_versions(cursor, line, number)
        for typed in (*mine, *(one for one in untold if _start_of(one) not in offered)):
            # An entry's number would show how many secret ones there are, and its id does not.
            origin = typed.origin
            name = (cursor.entry(origin.number).id, origin.answer, origin.spans[0][0])
            id = blake2b(repr(name).encode(), digest_size=8).hexdigest()
            chosen = typed in usual if ids is None else id in ids
            versions = [typed, *edits] if typed in own else [typed]
            self.texts.append(ErasableWords(id, shorten(versions[-1].words, _SHOWN), chosen))
            if chosen:
                self.origins += (one.origin for one in versions)
        if ids and sum(one.chosen for one in self.texts) < len(set(ids)):
            self.refusal = Stale("Those words are not there to be erased now. Have another look.")
            self.texts, self.origins = [], []
        self.line = line

    def preview(self) -> ErasurePreview:
        if not self.texts:
            raise self.refusal
        if not self.origins:
            return ErasurePreview(self.texts, "Choose the words to erase.")
        cursor, viewer = self._cursor, self._viewer
        copies = Copies(cursor, self.origins)
        copies.follow(cursor.store.head(cursor.table))
        lines = sum(viewer.sees(audience) for audience in copies.audiences)
        stored = (cursor.record(id) for id in sorted(copies.records))
        records = [revive(one, cursor.game) for one in stored if self._sees(one)]
        # To a reader, the edit of a note is that line of the story.
        things = [one for one in records if not isinstance(one, NoteEdit)]
        lines = max(lines, len(records) - len(things))
        names = [*dict.fromkeys(map(_in_words, things))]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} other things"]
        if lines or not names:
            names.insert(0, f"{counted(lines, 'line')} of your story")
        summary = (
            f"They go from {listed(names)}, and from anywhere else that the table copied them to. "
            "The same words stay wherever someone typed them separately."
        )
        return ErasurePreview(self.texts, summary)

    def _paths(self, links: EntryLinks, line: Line, n: int) -> list[Path]:
        paths: list[Path] = [("quote", n)] if line.quote else []
        # A note is erased often, and tracing its author's name would read the whole log.
        if line.style != "note":
            paths.append(("lead", n))
        if line.alt:
            paths.append(("alt", n))
        changed = [path for path in links.changed if self._sees(_record_at(links.entry, path))]
        return paths + changed[:MOST_CHOICES]

    def _sees(self, record: Stored | None) -> bool:
        return record is not None and self._viewer.sees(record.get("audience", ()))


def _start_of(typed: TypedWords) -> tuple[int, int, int]:
    return typed.origin.number, typed.origin.answer, typed.origin.spans[0][0]


def _in_words(record: Record) -> str:
    if isinstance(record, Character):
        return f"{record.called}’s sheet"
    if record.called == record.noun:
        return "what is being decided"
    if type(record).called is not Record.called and record.called.startswith(("a ", "an ", "the ")):
        # It is described, and has no name to quote.
        return record.called
    noun = " ".join(word if word.isupper() else word.lower() for word in record.noun.split())
    return f"the {noun} “{record.called}”"


def _record_at(entry: Entry[Stored], path: Path) -> Stored | None:
    write = entry.writes[path[1]]
    return write.after if path[0] == "after" else write.before
