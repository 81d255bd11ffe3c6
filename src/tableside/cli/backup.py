"""`tableside backup` and `tableside restore`: every table as one file, and back again."""

import json
from contextlib import closing
from datetime import datetime
from pathlib import Path

import click

from tableside.cli.options import data_option, database_option, json_option
from tableside.log import backup as backups
from tableside.log.database import Damaged
from tableside.log.entry import Stored
from tableside.log.opening import FILE_NAME, default_folder, open_database, open_store
from tableside.log.salvage import Loss
from tableside.refusal import Refusal
from tableside.text.phrases import listed
from tableside.text.typed import tidy


@click.command()
@click.argument("file", type=click.Path(path_type=Path), default=".")
@data_option
@database_option
@json_option
def backup(file: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Copy every table to one file, even while the server runs.

    FILE may be a folder, in which case the file is named after the time. Of a damaged
    database it saves all that can be read, says what is lost, and exits with an error.
    """
    folder = data or default_folder()
    if database is None and not (folder / FILE_NAME).exists():
        raise Refusal(f"There are no saved tables in {folder}. Say where they are with --data.")
    if file.is_dir():
        file /= f"tableside-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
    if database is None:
        made = backups.back_up(folder / FILE_NAME, file, _recognise)
    else:
        with closing(open_database(folder, database)) as saved:
            made = backups.back_up(saved, file)
    _report(made.tables, "Copied {} to {}.", file, as_json)
    if made.damaged:
        losses = " ".join(map(_in_words, made.losses)) or "Nothing was found to be lost."
        raise Refusal(
            f"The saved tables are damaged, and the backup holds what could be read. {losses} "
            f"Stop the server, and play on from a new folder: tableside restore {file} --data NEW "
            "--keep-webhooks"
        )


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--keep-webhooks", is_flag=True, help="Go on posting to Discord, if the original is gone."
)
@data_option
@database_option
@json_option
def restore(
    file: Path, keep_webhooks: bool, data: Path | None, database: str | None, as_json: bool
) -> None:
    """Bring back the tables in a backup, with their seats and links. Nothing is overwritten."""
    try:
        with open_store(data, database) as store:
            restored = backups.restore(store, file, keep_webhooks=keep_webhooks)
    except Damaged:
        folder = data or default_folder()
        raise Refusal(
            f"{folder / FILE_NAME} is damaged, so nothing was restored. Stop the server, rename "
            f"the folder {folder}, and restore again. Or name a new folder with --data."
        ) from None
    _report(restored.tables, "Restored {} from {}.", file, as_json)
    if restored.disconnected:
        click.echo(
            f"Posting to Discord is off for {restored.disconnected:,} of them, so that two copies "
            "do not both post. A GM can connect again. --keep-webhooks restores with posting on.",
            err=True,
        )


def _recognise(records: list[Stored]) -> tuple[str, str] | None:
    """Works out a table's game, from how its records' tags begin, and its title."""
    from tableside.engine.plugin.installed import game_names

    prefixes = {str(record.get("record")).partition(".")[0] for record in records}
    games = prefixes.intersection(game_names())
    titles = [str(record.get("title")) for record in records if record["id"] == "settings"]
    return (games.pop(), titles[0]) if len(games) == 1 and titles else None


def _in_words(loss: Loss) -> str:
    if not loss.table:
        return f"Some {listed(loss.others)} may be lost."
    name = f"“{tidy(loss.title)}”" if loss.title else f"The table {loss.table}"
    if not loss.saved:
        return f"{name} could not be saved."
    sentences = []
    if loss.actions:
        sentences.append(f"{name} lost {loss.actions:,} of its actions, so check its sheets.")
    if loss.links:
        sentences.append(f"{name} lost its links: the host can give its GM a new one.")
    if loss.others:
        sentences.append(f"{name} may have lost {listed(loss.others)}.")
    return " ".join(sentences)


def _report(count: int, sentence: str, file: Path, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"file": str(file), "tables": count}))
    else:
        click.echo(sentence.format("1 table" if count == 1 else f"{count:,} tables", file))
