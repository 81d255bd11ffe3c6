"""Finding a saved table by what a person calls it."""

from tableside.dice.typed import quoted
from tableside.engine.fields import tidy
from tableside.log.store import Listed, Store
from tableside.refusal import Refusal

_MOST_NAMED = 8


def find_table(store: Store, name: str) -> str:
    """The id of the one table with this id, or else this title, or else this in its title."""
    tables, sought = store.tables(), _folded(name)
    fitting = (
        [one for one in tables if one.table == name.strip()]
        or [one for one in tables if _folded(one.title) == sought]
        or [one for one in tables if sought and sought in _folded(one.title)]
    )
    if len(fitting) == 1:
        return fitting[0].table
    if fitting:
        raise Refusal(f"Several tables fit {quoted(name)}. Give the id of one: {_named(fitting)}.")
    there = f"There are: {_named(tables)}." if tables else "None is saved here yet."
    raise Refusal(f"There is no table called {quoted(name)}. {there}")


def _folded(title: str) -> str:
    return tidy(title).casefold().replace("’", "'")


def _named(tables: list[Listed]) -> str:
    names = [f"{one.table} {quoted(one.title)}" for one in tables[:_MOST_NAMED]]
    return ", ".join(names) + (", and others" if len(tables) > _MOST_NAMED else "")
