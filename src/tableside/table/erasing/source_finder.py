"""Finding the sources of a text that a rule composed, such as a line's sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.log.entry import Entry, Stored
from tableside.table.erasing.cursor import LogCursor
from tableside.table.erasing.nearness import Involvement, Nearness
from tableside.table.erasing.phrases import (
    Phrase,
    PhraseIndex,
    TextPlace,
    cheapest_reading,
    fold,
    phrases_of,
)
from tableside.table.erasing.spans import Span
from tableside.table.erasing.texts import Path
from tableside.table.erasing.wording import wording_of

_MOST_CONTESTED = 400

# A phrase's price is 1, plus a hundredth for each step of `Nearness`, with these exceptions.
_WORDING = 1 + (Nearness.KIND_READ + 0.5) / 100
_WORDING_IN_AN_ANSWER = 0.9
_UNLIKELY = 1.5
_ODD_FIELD = 0.005
_NOT_A_NAME = 0.035


class SpanSource(NamedTuple):
    place: TextPlace | None
    """None stands for the table's own wording."""
    span: Span = (0, 0)
    price: float = 0
    """The lower the price, the likelier the source."""


class CopiedSpan(NamedTuple):
    """A stretch of a text that was copied, with each source that reads so. The likeliest leads."""

    span: Span
    sources: list[SpanSource]


class SourceFinder:
    """Reads the texts of one entry against the records that stood before it."""

    def __init__(self, cursor: LogCursor, entry: Entry[Stored], texts: dict[Path, str]) -> None:
        self.cursor, self.entry, self.texts = cursor, entry, texts
        self.own = PhraseIndex()
        """The phrases of the entry's answers, and of the lines that it undoes."""
        self.unfiled: list[Path] = []
        """Answers that are indexed only when the index is next used, as an import has thousands."""
        self.undone = {one.number: one for one in cursor.earlier(entry.undoes)}
        self._wording = wording_of(cursor.game)
        self._matches: dict[Path, list[tuple[Span, Phrase, float]]] = {}
        self._involvement = Involvement(entry, cursor.game.kinds)
        cursor.consult(self._involvement.ids)

    def contested(self, path: Path) -> Iterator[tuple[CopiedSpan, list[SpanSource]]]:
        """Yields each source that `read` weighed against others for this text, with those
        others."""
        matches = self._matches.get(path, [])
        for span, phrase, price in matches if len(matches) <= _MOST_CONTESTED else ():
            rivals = [
                SpanSource(other.place, other.span)
                for at, other, _ in matches
                if other is not phrase and _contests(at, span)
            ]
            if phrase.place and rivals:
                yield CopiedSpan(span, [SpanSource(phrase.place, phrase.span, price)]), rivals

    def read(self, path: Path) -> list[CopiedSpan]:
        """Returns the copied stretches of a text, by its cheapest reading."""
        matches = self._matches[path] = list(self._found(path, Nearness.STANDING))
        links: list[CopiedSpan] = []
        for start, end, phrases in cheapest_reading(self.texts[path], matches):
            # A part of a text is likeliest beside another part of it.
            beside = links[-1].sources[0].place if links else None
            sources = [
                SpanSource(
                    one.place, one.span, self._price(one, path) + _price_of_part(one, beside)
                )
                for one in phrases
            ]
            if any(source.place for source in sources):
                links.append(CopiedSpan((start, end), sorted(sources, key=lambda one: one.price)))
        return links

    def _found(self, path: Path, farthest: Nearness) -> Iterator[tuple[Span, Phrase, float]]:
        while self.unfiled:
            typed = self.unfiled.pop()
            self.own.add(phrases_of(TextPlace(self.entry.number, typed), self.texts[typed]))
        whole_only = path[0] not in ("after", "quote")
        for finder in (self.own, self.cursor.index, self._wording):
            for span, phrase in finder.found_in(self.texts[path]):
                if phrase.place:
                    if phrase.place.number and phrase.place.path[0] == path[0] == "after":
                        continue
                    nearness = self._nearness(phrase.place, path)
                    # An undo's line starts with whoever undid it, and then repeats another line.
                    if nearness > farthest or (phrase.place.number in self.undone and not span[0]):
                        continue
                    if not phrase.whole and (whole_only or nearness > Nearness.READ):
                        continue
                yield span, phrase, self._price(phrase, path)

    def _nearness(self, place: TextPlace, path: Path) -> Nearness:
        if not place.number:
            return self._involvement.of(self.cursor.records[place.path[0]].record, path)
        if place.number in self.undone and path[0] == "lead" and place.path[0] in ("lead", "quote"):
            struck = self.undone[place.number].lines[place.path[1]].id
            is_struck = struck in self.entry.lines[path[1]].strikes
            return Nearness.TYPED if is_struck else Nearness.KIND_READ
        return Nearness.TYPED

    def _price(self, phrase: Phrase, path: Path) -> float:
        if phrase.place is None:
            return _WORDING_IN_AN_ANSWER if path[0] in ("field", "answer") else _WORDING
        place, nearness = phrase.place, self._nearness(phrase.place, path)
        price = _UNLIKELY if nearness == Nearness.STANDING else 1 + nearness / 100
        if path[0] == "after":
            return price if place.path[-1] == path[-1] else price + _ODD_FIELD
        if path[0] == "quote":
            return price + _ODD_FIELD if place.path[-1] == "name" else price
        # A sentence holds names. What a line quotes is kept out of its sentence.
        if place.number:
            quote = self.texts.get(("quote", *path[1:2]), "")
            return _UNLIKELY if fold(quote) == phrase.folded and not self.undone else price
        return price if place.path[1:] in (("name",), ("title",)) else price + _NOT_A_NAME

    def is_copied(self, path: Path, farthest: Nearness, at: int = 0) -> bool:
        """Says whether known texts make up a text from `at` on, with only the table's wording
        between them."""
        text, was_own, copied = self.texts[path], False, False
        matches = [match for match in self._found(path, farthest) if match[0][0] >= at]
        for start, end, phrases in cheapest_reading(text, matches):
            own = phrases[0].place is None and _has_words(text[start:end])
            if _has_words(text[at:start]) or (own and was_own):
                return False
            at, was_own, copied = end, own, copied or phrases[0].place is not None
        return copied and not _has_words(text[at:])


def _price_of_part(phrase: Phrase, beside: TextPlace | None) -> float:
    if phrase.whole:
        return 0
    return -0.001 if phrase.place == beside else 0.001


def _contests(rival: Span, span: Span) -> bool:
    """Says whether a rival overlaps the span, and is more than just a part of it."""
    is_part = span[0] <= rival[0] and rival[1] <= span[1] and rival != span
    return rival[0] < span[1] and span[0] < rival[1] and not is_part


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
