"""`tableside backup` and `tableside restore`: every table as one file, and back again."""

import json
from datetime import datetime
from pathlib import Path

import click

from tableside.cli.storage import data_option, database_option, json_option
from tableside.log import backup as backups
from tableside.log.store import FILE_NAME, default_folder, open_store
from tableside.refusal import Refusal


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
@data_option
@database_option
@json_option
def backup(file: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Copy every table to one file, even while the server runs.

    FILE may be a folder, in which case the file is named after the time.
    """
    folder = data or default_folder()
    if database is None and not (folder / FILE_NAME).exists():
        raise Refusal(f"There are no saved tables in {folder}. Say where they are with --data.")
    if file.is_dir():
        file /= f"tableside-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
    with open_store(folder, database) as store:
        backups.back_up(store, file)
        _report(store.count(), "Copied {} to {}.", file, as_json)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@database_option
@json_option
def restore(file: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Bring back the tables in a backup, with their seats and links. Nothing is overwritten."""
    with open_store(data, database) as store:
        _report(backups.restore(store, file), "Restored {} from {}.", file, as_json)


def _report(count: int, sentence: str, file: Path, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"file": str(file), "tables": count}))
    else:
        click.echo(sentence.format("1 table" if count == 1 else f"{count:,} tables", file))
