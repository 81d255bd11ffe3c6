"""Entries written by hand, so that the store is tested with no engine."""

from tableside.log.appends import Append
from tableside.log.entry import Entry, Write
from tableside.log.line import Line
from tableside.log.rows import rows_of


def entry(number, *parts, **more):
    return Entry(
        number=number,
        id=f"e{number}",
        verb="test",
        writes=tuple(part for part in parts if isinstance(part, Write)),
        lines=tuple(part for part in parts if isinstance(part, Line)),
        **more,
    )


def card(key, **values):
    return {"record": "card", "id": key, **values}


def put(record, before=None):
    return Write(record["id"], before, record)


def drop(record):
    return Write(record["id"], record, None)


def said(key, text="Something happens.", to=("all",)):
    return Line(key, to, text)


def append(store, table, *entries):
    return store.append([Append(rows_of(table, one)) for one in entries])
