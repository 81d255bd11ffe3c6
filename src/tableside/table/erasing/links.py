"""Where each part of each text in an entry came from: a record, an answer or an undone entry."""

import re
from functools import cached_property

from tableside.engine.note_edits import EDIT_VERB
from tableside.engine.record import ANYONE
from tableside.log.entry import Entry, Stored
from tableside.table.erasing.cursor import LogCursor
from tableside.table.erasing.kept_texts import KeptTexts
from tableside.table.erasing.nearness import Nearness
from tableside.table.erasing.phrases import TextPlace, fold, phrases_in, phrases_of
from tableside.table.erasing.source_finder import CopiedSpan, SourceFinder, SpanSource
from tableside.table.erasing.spans import kept_by_edit
from tableside.table.erasing.texts import Path, texts_of_entry
from tableside.table.erasing.wording import wording_of

_WRITING = frozenset(
    {"open", "join", "solo", "import", "edit", "atlas-sample", "atlas-write", "recap", EDIT_VERB}
)
"""The verbs whose new texts are a person's own, even where the log does not keep their answers."""
_DICE_LABEL = re.compile(r"(?<=\[)[^\[\]]+(?=\])")
_NAMES = ("name", "title", "text")


class EntryLinks:
    """The sources of one entry's texts. The cursor must stay just before that entry meanwhile."""

    def __init__(self, cursor: LogCursor, entry: Entry[Stored]) -> None:
        self.cursor, self.entry = cursor, entry
        kinds = cursor.game.kinds
        self.texts = texts_of_entry(entry, kinds)
        self._wording = wording_of(cursor.game)
        self._kept = KeptTexts(entry, self.texts)
        self._is_free_roll = entry.verb == "roll" and entry.by == ANYONE
        self.finder = SourceFinder(cursor, entry, self.texts)
        self._inferred: dict[str, Path] = {}
        self._typed_as: dict[Path, Path] = {}
        self._undone_texts = {
            n: texts_of_entry(one, kinds) for n, one in self.finder.undone.items()
        }
        for number, texts in self._undone_texts.items():
            for path, text in texts.items():
                if path[0] in ("lead", "label"):
                    self.finder.own.add(phrases_of(TextPlace(number, path), text))
                elif path[0] == "quote" and text:
                    # An undo's line may repeat the first row of a quote.
                    self.finder.own.add(phrases_of(TextPlace(number, path), text.splitlines()[0]))
        if not (entry.offer or entry.typed or entry.undoes):
            self._infer_typed()
        elif not self._is_free_roll:
            new = self._kept.new if self._parsed else []
            paths = self.typed + [path for path in new if self._part_of_an_answer(self.texts[path])]
            self.finder.own.add(phrases_in((self.here(path), self.texts[path]) for path in paths))

    @property
    def typed(self) -> list[Path]:
        return [path for path in self.texts if path[0] == "typed"]

    @property
    def changed(self) -> list[Path]:
        """Lists the texts that the entry put into records, and then those that it took out."""
        return self._kept.new + self._kept.gone

    def here(self, path: Path) -> TextPlace:
        return TextPlace(self.entry.number, path)

    def of(self, path: Path) -> list[CopiedSpan]:
        """Returns the copied stretches of a text. Sure sources are tried before likely ones."""
        text = self.texts[path]
        if path[0] == "before":
            return [_whole(text, TextPlace(0, (self.entry.writes[path[1]].id, *path[2:])))]
        if path[0] == "typed":
            name = [*self.entry.typed][path[1]] if self.entry.typed else ""
            kept = self._kept.kept_in(text, name)
            return [_run(self.here(source), *run) for source, run in kept]
        if path in self._typed_as:
            return [_whole(text, self.here(self._typed_as[path]))]
        if path[0] == "after" and (source := self._restored(path)):
            return [_whole(text, source)]
        if path in self._kept.sources:
            return [_whole(text, self.here(self._kept.sources[path]))]
        if path[0] in ("after", "quote") and (part := self._part_of_an_answer(text)):
            return part
        links = self.finder.read(path)
        if self.entry.verb == "note" and path[0] == "lead":
            return self._with_speaker(self.entry.lines[path[1]].about, text, links)
        if self._is_free_roll and path[0] == "lead":
            for label in _DICE_LABEL.finditer(text):
                links = [link for link in links if not label.start() <= link.span[0] < label.end()]
                links += self._part_of_an_answer(label[0], label.start())
        return links

    def _with_speaker(self, id: str, lead: str, links: list[CopiedSpan]) -> list[CopiedSpan]:
        """Links the name that starts a note to its speaker's record.

        A note's speaker is named first, and nowhere else, even if a seat has the same name.
        """
        speaker = self.cursor.records.get(id)
        name = speaker.record.get("name", "") if speaker else ""
        if not name or not lead.startswith(f"{name} ("):
            return links
        rest = (
            CopiedSpan(span, [one for one in sources if not one.place or one.place.path[0] != id])
            for span, sources in links
            if span[0] >= len(name)
        )
        return [_whole(name, TextPlace(0, (id, "name"))), *(link for link in rest if link.sources)]

    def _restored(self, path: Path) -> TextPlace | None:
        """Finds a text that an undo put back, among the earlier values of the undone entries."""
        id = self.entry.writes[path[1]].id
        for number, undone in self.finder.undone.items():
            for n in (n for n, write in enumerate(undone.writes) if write.id == id):
                source = ("before", n, *path[2:])
                if self._undone_texts[number].get(source) == self.texts[path]:
                    return TextPlace(number, source)
        return None

    @cached_property
    def _parsed(self) -> list[tuple[Path, str]]:
        """Returns the answers that a rule took apart, such as a list of zones or some dice."""
        made = "\n".join(text for path, text in self.texts.items() if path[0] in ("after", "quote"))
        answers = ((path, self.texts[path]) for path in self.typed)
        if self._is_free_roll:
            return list(answers)
        return [(path, text) for path, text in answers if self.entry.typed and text not in made]

    def _part_of_an_answer(self, text: str, offset: int = 0) -> list[CopiedSpan]:
        for path, answer in self._parsed:
            pattern = rf"(?<!\w){re.escape(fold(text))}(?!\w)"
            found = [match.span() for match in re.finditer(pattern, fold(answer))]
            if found:
                place = self.here(path)
                return [
                    CopiedSpan((offset, offset + len(text)), [SpanSource(place, at)])
                    for at in found
                ]
        if text not in self._wording.strings:
            for path, answer in self._parsed:
                runs = kept_by_edit(answer, text)
                if 2 * sum(size for _, _, size in runs) > len(text):
                    return [_run(self.here(path), at, offset + to, size) for at, to, size in runs]
        return []

    def _infer_typed(self) -> None:
        """Infers what was typed, in an entry with no answers: any text that nothing it used
        holds."""
        entry = self.entry
        if entry.verb.startswith("atlas-") and entry.verb not in _WRITING:
            return
        for path in self._kept.new:
            text = self.texts[path]
            is_keyword = text in self._wording.strings and " " not in text
            if is_keyword and not (len(path) == 3 and path[2] in _NAMES):
                continue
            # A change to the atlas writes its page first, and then what follows from that.
            writing = entry.verb in _WRITING and not (entry.verb == "atlas-write" and path[1])
            farthest = Nearness.READ if path[-1] in _NAMES else Nearness.KIND_READ
            if not writing and self.finder.is_copied(path, farthest):
                continue
            # A rule may add a row of its own to what was typed, such as who is in a scene.
            typed = text.rpartition("\n")[0]
            if (
                typed
                and not writing
                and self.finder.is_copied(path, Nearness.KIND_READ, len(typed) + 1)
            ):
                self._infer(typed)
            else:
                self._typed_as[path] = self._infer(text)
        for n, line in enumerate(entry.lines):
            path, free = ("quote", n), self._is_free_roll or entry.verb == "note"
            if line.quote and (free or not self.finder.is_copied(path, Nearness.KIND_READ)):
                self._typed_as[path] = self._infer(line.quote)
            for label in _DICE_LABEL.findall(line.lead) if self._is_free_roll else ():
                self._infer(label)

    def _infer(self, text: str) -> Path:
        if text not in self._inferred:
            path = self._inferred[text] = ("typed", len(self._inferred))
            self.texts[path] = text
            if not self._is_free_roll:
                self.finder.unfiled.append(path)
        return self._inferred[text]


def order_of(path: Path) -> int:
    """Ranks a text within its entry. A text is copied only from those of a lower rank."""
    return {"before": 0, "typed": 1, "after": 2}.get(path[0], 3)


def _whole(text: str, source: TextPlace) -> CopiedSpan:
    return _run(source, 0, 0, len(text))


def _run(source: TextPlace, start: int, copied_to: int, size: int) -> CopiedSpan:
    return CopiedSpan((copied_to, copied_to + size), [SpanSource(source, (start, start + size))])
