"""Leafing through a long log: the database passes over what is not wanted, a little at a time."""

import heapq
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec import Raw, Struct, json

from tableside.log.database import Database
from tableside.log.line import Line
from tableside.log.rows import decode_line

_CHUNK = 250
_LOOSE = re.compile(r"[^\w]")


class Changes(Struct):
    """Of an entry, only its writes, and those not yet decoded."""

    number: int
    writes: list[tuple[str, Raw, Raw]] = []


_decode_changes = json.Decoder(Changes).decode


class Leafing:
    """Places, of lines and of entries, are for the server alone: their gaps betray secrets."""

    def __init__(self, database: Database, table: str) -> None:
        self._database = database
        self._table = table

    def lines(
        self,
        hearers: Collection[str],
        places: range,
        *,
        backwards: bool = False,
        holding: Sequence[str] = (),
        saying: Sequence[str] = (),
    ) -> Iterator[tuple[int, Line]]:
        """Lines with their places.

        Only those whose JSON is `holding` one of these fragments, and that may be `saying` all of
        these words, in any case. Some that say something a little different come too.
        """
        like, text = self._database.words["like"], self._database.words["text"]
        tests = [" OR ".join(["body LIKE ?"] * len(holding))] if holding else []
        values = [f"%{fragment}%" for fragment in holding]
        # Taking the text out of the JSON is slow, so the whole body is tried first.
        for column in ("body", text):
            for patterns in map(_patterns, saying):
                tests.append(" OR ".join([f"{column} {like} ?"] * len(patterns)))
                values += patterns
        where = "".join(f" AND ({test})" for test in tests)
        streams = [self._rows(hearer, places, backwards, where, values) for hearer in hearers]
        merged = heapq.merge(*streams, reverse=backwards)
        for place, copies in groupby(merged, itemgetter(0)):
            yield place, decode_line(next(copies)[1])

    def places(self, hearer: str, places: range) -> list[tuple[int, str]]:
        """Where each line stands, with its id."""
        return self._database.read(
            "SELECT place, id FROM lines WHERE table_id = ? AND hearer = ? AND place >= ? "
            "AND place < ? ORDER BY place",
            self._table,
            hearer,
            places.start,
            places.stop,
        )

    def changes(self, numbers: range) -> Iterator[Changes]:
        for start in numbers[::_CHUNK]:
            for (body,) in self._database.read(
                "SELECT body FROM entries WHERE table_id = ? AND number >= ? AND number < ? "
                "ORDER BY number",
                self._table,
                start,
                min(start + _CHUNK, numbers.stop),
            ):
                yield _decode_changes(body)

    def _rows(
        self, hearer: str, places: range, backwards: bool, where: str, values: list[str]
    ) -> Iterator[tuple[int, str]]:
        start, stop, size = places.start, places.stop, 64
        sql = (
            "SELECT place, body FROM lines WHERE table_id = ? AND hearer = ? AND place >= ? "
            f"AND place < ?{where} ORDER BY place {'DESC' if backwards else ''} LIMIT ?"
        )
        while True:
            rows = self._database.read(sql, self._table, hearer, start, stop, *values, size)
            yield from rows
            if len(rows) < size:
                return
            start, stop = (start, rows[-1][0]) if backwards else (rows[-1][0] + 1, stop)
            size = _CHUNK


def _patterns(word: str) -> list[str]:
    """SQLite ignores case in ASCII only. Punctuation may be escaped in JSON, so it is skipped."""
    cases = [word]
    if not word.isascii():
        # Without its first letter, one pattern finds a word at the start of a sentence too.
        stem = word[1:] if len(word) > 3 else word
        cases = [stem, stem.lower(), stem.upper(), stem.lower() if stem != word else word.title()]
    return [re.sub("%+", "%", f"%{_LOOSE.sub('%', case)}%") for case in dict.fromkeys(cases)]
