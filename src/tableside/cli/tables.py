"""`tableside tables`: list the saved tables, or delete one."""

import json
import sys
from datetime import datetime
from pathlib import Path

import click

from tableside.cli.options import data_option, database_option, json_option
from tableside.log.opening import open_store
from tableside.log.store import NoSuchTable, Store, StoredTable
from tableside.refusal import Refusal
from tableside.text.phrases import quoted
from tableside.text.typed import tidy


@click.command()
@click.option("--delete", "to_delete", metavar="ID", help="Delete this table for good.")
@click.option("--yes", is_flag=True, help="Do not ask before deleting.")
@data_option
@database_option
@json_option
def tables(
    to_delete: str | None, yes: bool, data: Path | None, database: str | None, as_json: bool
) -> None:
    """List the saved tables, or delete one."""
    with open_store(data, database) as store:
        if to_delete is not None:
            title = _delete(store, to_delete, yes)
            click.echo(json.dumps({"deleted": to_delete}) if as_json else f"Deleted {title}.")
        elif as_json:
            click.echo(json.dumps({"tables": [one._asdict() for one in store.tables()]}))
        else:
            _list(store.tables())


def _list(saved: list[StoredTable]) -> None:
    if not saved:
        click.echo("There are no saved tables. `tableside serve` starts one.")
        return
    rows = [("ID", "Last played", "Game", "Title")] + [
        (one.table, f"{datetime.fromtimestamp(one.updated):%Y-%m-%d %H:%M}", one.game, one.title)
        for one in saved
    ]
    width = max(len(row[2]) for row in rows)
    for id, played, game, title in rows:
        click.echo(f"{id:10}  {played:16}  {game:{width}}  {tidy(title)}")


def _delete(store: Store, table: str, yes: bool) -> str:
    title = next((quoted(one.title, 200) for one in store.tables() if one.table == table), None)
    if title is None:
        raise NoSuchTable
    if not yes and not sys.stdin.isatty():
        raise Refusal(f"Deleting {title} cannot be undone. Add --yes to go ahead.")
    if not yes and not click.confirm(f"Delete {title} and its whole story for good?", err=True):
        raise Refusal("Nothing was deleted.")
    store.delete(table)
    return title
