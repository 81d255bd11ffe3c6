"""The words that a line quotes: where else they count as the same words, and taking them out."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from tableside.log.entry import Stored
from tableside.log.line import Line
from tableside.log.rows import as_json

ERASED = "[erased]"

_DISTINCTIVE = 20
"""Words of this length do not recur by chance, as "yes" or "the door" do."""
_MOST_ANSWERS = 12
_NOT_WORDS = ("record", "id", "audience")

Sound = Callable[[Stored], bool]
"""Whether a record is still one that its game can read."""


class Quotation:
    """A line's quote, which may be several answers, one to a row, each perhaps after a label."""

    def __init__(self, quote: str, names: set[str], sound: Sound) -> None:
        self._quote = quote
        rows = dict.fromkeys(filter(str.strip, quote.split("\n")))
        # Whole answers are few; the rows of a long text are found as parts of the quote.
        answers = sorted(rows, key=len, reverse=True)[:_MOST_ANSWERS]
        labelled = (row.partition(": ")[2] for row in answers)
        self._pieces = [quote, *answers, *filter(str.strip, labelled)]
        self._needles = [as_json(piece)[1:-1] for piece in self._pieces]
        self._names = names
        self._sound = sound

    def may_be_in(self, body: str, ties: list[str]) -> bool:
        """A quick look at an entry's JSON. Short words count only beside one of the `ties`."""
        if len(self._quote) >= _DISTINCTIVE and self._needles[0] in body:
            return True
        found = ERASED in body or any(needle in body for needle in self._needles)
        return found and any(tie in body for tie in ties)

    def is_in(self, record: Stored | None, *, related: bool) -> bool:
        """Short words, and parts of long ones, count only in a `related` entry's records."""
        texts = {holder[key] for holder, key in _texts(record or {})} - self._names
        if related:
            return any(self.from_text(text) != text for text in texts)
        return len(self._quote) >= _DISTINCTIVE and any(self._quote in text for text in texts)

    def from_text(self, text: str) -> str:
        """For text that is known to come from the same action."""
        if text in self._pieces or (len(text) >= _DISTINCTIVE and text in self._quote):
            return ERASED
        if ERASED in text and any(_is_left_of(text, piece) for piece in self._pieces):
            return ERASED
        for piece in self._pieces:
            if piece in text:
                text = text.replace(f"“{piece}”", f"“{ERASED}”")
                if len(piece) >= _DISTINCTIVE:
                    text = text.replace(piece, ERASED)
        return text

    def from_line(self, line: Line, *, related: bool) -> Line:
        lead, quote = line.lead, line.quote
        if related:
            lead = self.from_text(lead)
            quote = "\n".join(map(self.from_text, self.from_text(quote).split("\n")))
        elif len(self._quote) >= _DISTINCTIVE:
            lead = lead.replace(f"“{self._quote}”", f"“{ERASED}”")
            quote = quote.replace(self._quote, ERASED)
        return replace(line, text=f"{lead}\n{quote}" if quote else lead)

    def from_record(self, record: Stored | None) -> Stored | None:
        """Changes the record in place. A value that only happens to match is left alone."""
        if record is None:
            return None
        for holder, key in _texts(record):
            text = holder[key]
            erased = text if text in self._names else self.from_text(text)
            if erased != text:
                was_sound = self._sound(record)
                holder[key] = erased
                if was_sound and not self._sound(record):
                    holder[key] = text
        return record


def _is_left_of(text: str, whole: str) -> bool:
    """Whether the text is what other erasures have left of the whole."""
    first, *middle, last = text.split(ERASED)
    if not whole.startswith(first):
        return False
    rest = whole[len(first) :]
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return rest.endswith(last)


def _texts(holder: Any) -> Iterator[tuple[Any, Any]]:
    """Where each string stands in some JSON data: its container and its key."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if key in _NOT_WORDS:
            continue
        if isinstance(value, str):
            yield holder, key
        elif isinstance(value, dict | list):
            yield from _texts(value)
