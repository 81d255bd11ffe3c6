"""Comparing and searching names, however they are spelled."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tableside.text.typed import normalized, tidy

T = TypeVar("T")

_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = {
    "ø": "o",
    "đ": "d",
    "ð": "d",
    "ł": "l",
    "ħ": "h",
    "ŧ": "t",
    "\u0131": "i",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
}
"""The letters that Unicode does not take apart into a plain letter and an accent."""
_SPECIAL_LETTER = re.compile(f"[{''.join(_PLAIN_LETTERS)}]")


def name_key(name: str) -> str:
    """Returns a key that two spellings of one name share. An accent makes another name."""
    return " ".join(_caseless(name).split())


def fold(text: str) -> str:
    """Prepares text for searching: without case, accents or different kinds of apostrophe."""
    if text.isascii():
        return text.lower()
    letters = _ACCENTS.sub("", normalized("NFKD", _caseless(text)))
    return _SPECIAL_LETTER.sub(lambda letter: _PLAIN_LETTERS[letter[0]], letters)


def search_words(query: str) -> list[str]:
    """Splits a query into words. Punctuation separates them, but not within a word or number.

    >>> search_words("“Ferryman,paid” Oddny’s 1.5 eels?")
    ['Ferryman', 'paid', 'Oddny’s', '1.5', 'eels']
    """
    text = tidy(query)

    def parts_words(at: int) -> bool:
        around = text[at - 1 : at] + text[at + 1 : at + 2]
        within = around.isalnum() if text[at] in "'’" else around.isdigit()
        return unicodedata.category(text[at])[0] == "P" and not (within and len(around) == 2)

    return "".join(" " if parts_words(at) else c for at, c in enumerate(text)).split()


def slug(name: str) -> str:
    """Turns a name into a form that suits a file's name or a command line.

    >>> slug("The Ferryman’s Blood")
    'the-ferrymans-blood'
    """
    return "-".join(re.findall(r"\w+", _caseless(name).replace("'", "")))


def answering_to(typed: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Finds the things with exactly this name, or else the things whose names contain it."""
    sought = name_key(tidy(typed))
    keyed = [(name_key(tidy(name_of(thing))), thing) for thing in things]
    exact = [thing for key, thing in keyed if key == sought]
    return exact or [thing for key, thing in keyed if sought in key]


def _caseless(text: str) -> str:
    return text.casefold().replace("’", "'")


def renamed(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Pairs the names that left a list with those that took their places.

    If more left than joined, or fewer, the two names must have the same neighbours.
    """
    gone = [name for name in before if name not in after]
    added = [name for name in after if name not in before]
    if len(gone) == len(added):
        return dict(zip(gone, added, strict=True))
    joined = {beside: name for name, beside in _neighbours(after).items() if name in added}
    left = _neighbours(before)
    return {name: joined[left[name]] for name in gone if left[name] in joined}


def _neighbours(names: Sequence[str]) -> dict[str, tuple[str, str]]:
    padded = ["", *names, ""]
    return {name: (padded[place], padded[place + 2]) for place, name in enumerate(names)}
