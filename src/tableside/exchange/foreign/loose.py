"""Another tool's JSON, in which anything may be missing, null, or a number written as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tableside.engine.forms.fields import LONG_TEXT
from tableside.exchange.foreign.plaintext import read_html
from tableside.refusal import Refusal
from tableside.text.phrases import quoted
from tableside.text.typed import plain

MOST_ITEMS = 150_000
"""Items of lists, and HTML tags, in all of one file."""
LONGEST_TEXT = 10 * LONG_TEXT

_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3})(?:[.,]0+)?")


@dataclass
class _Reading:
    items: int = 0
    secrets: list[str] = field(default_factory=list)

    def count(self, items: int) -> None:
        self.items += items
        if self.items > MOST_ITEMS:
            raise Refusal(f"That file holds over {MOST_ITEMS:,} things. Export less at a time.")


@dataclass(frozen=True, slots=True)
class Loose:
    """A place in a file. What is not there reads as empty; what is of the wrong kind is refused."""

    value: object
    path: str = ""
    reading: _Reading = field(default_factory=_Reading)

    def __getitem__(self, key: str) -> "Loose":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Loose(value, f"{self.path}.{key}", self.reading)

    def __bool__(self) -> bool:
        return self.value is not None

    def __iter__(self) -> Iterator["Loose"]:
        """A list's items, or an object's values: by number if its keys are "0", "1" and so on."""
        value = self.value or []
        if not isinstance(value, list | dict):
            raise self._unlike("a list")
        self.reading.count(len(value))
        pairs = list(value.items() if isinstance(value, dict) else enumerate(value))
        if isinstance(value, dict) and all(map(str.isdecimal, value)):
            pairs.sort(key=lambda pair: (len(str(pair[0])), pair[0]))
        for key, item in pairs:
            if item is not None:
                yield Loose(item, f"{self.path}[{key}]", self.reading)

    @property
    def is_object(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_true(self) -> bool:
        return self.value is True or self.value == "true"

    @property
    def is_false(self) -> bool:
        return self.value is False or self.value == "false"

    @property
    def text(self) -> str:
        """Without its HTML. Sections marked secret are set aside for `take_secrets`."""
        if isinstance(self.value, list | dict) and self.value:
            raise self._unlike("text")
        if not isinstance(self.value, str | int | float) or isinstance(self.value, bool):
            return ""
        self.reading.count(str(self.value).count("<"))
        told, secret = read_html(str(self.value))
        if len(told) + len(secret) > LONGEST_TEXT:
            raise Refusal(f"The text at {self._place} is over {LONGEST_TEXT:,} characters long.")
        self.reading.secrets += [secret] * bool(secret)
        return told

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def number(self) -> int | None:
        return number_in(self.line)

    def take_secrets(self) -> list[str]:
        """Those of all the texts that have been read since the last call."""
        secrets, self.reading.secrets = self.reading.secrets, []
        return list(dict.fromkeys(secrets))

    def _unlike(self, kind: str) -> Refusal:
        return Refusal(f"That file is damaged: {self._place} should be {kind}.")

    @property
    def _place(self) -> str:
        return quoted(self.path.lstrip("."), 120)


def number_in(text: str) -> int | None:
    """A whole number as people type one on a sheet.

    >>> number_in("+3"), number_in("−1"), number_in("Good (+3)"), number_in("2 or 3")
    (3, -1, 3, None)
    """
    text = plain(text[:100]).strip()
    bracketed = re.fullmatch(r"[^\d()]*\(([^()]*)\)", text)
    found = _NUMBER.fullmatch(bracketed[1].strip() if bracketed else text)
    return int(found[1] + found[2]) if found else None
