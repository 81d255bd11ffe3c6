"""`tableside play`: the whole table in a terminal."""

import os
import shlex
import sys
from pathlib import Path

import click

from tableside.cli import completion
from tableside.cli.options import data_option, database_option
from tableside.cli.pairs import pairs_of
from tableside.refusal import Refusal
from tableside.text.phrases import quoted


@click.command()
@click.argument("what", metavar="[GAME | TABLE]", default="", shell_complete=completion.games)
@click.option("--starter", metavar="NAME", help="Start this ready-made game at once.")
@click.option("--empty", is_flag=True, help="Start with no characters and no scenes.")
@click.option("--title", default="", metavar="TEXT", help="The name of a new table.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Set a house rule.")
@click.option(
    "--as",
    "seat",
    metavar="NAME",
    help="Take this player’s seat, or play this character with bots for the rest.",
)
@click.option("--seed", type=int, help="Roll the same dice for the same moves.")
@click.option("--real-dice", is_flag=True, help="Ask for the faces of every roll.")
@click.option("--light", is_flag=True, help="Use the game’s light colours.")
@data_option
@database_option
def play(
    what: str,
    starter: str | None,
    empty: bool,
    title: str,
    rules: tuple[str, ...],
    seat: str | None,
    seed: int | None,
    real_dice: bool,
    light: bool,
    data: Path | None,
    database: str | None,
) -> None:
    """Play a game in this terminal, or go on with a saved table.

    A TABLE is a title, part of one, or an id. The browser plays the same tables, and every move
    is saved as it is made.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise Refusal(
            "`tableside play` needs a terminal. A script can use tableside.Table, or the HTTP API."
        )
    # Imported here, so that `tableside --help` stays quick.
    from tableside.log.opening import open_store
    from tableside.terminal.starting import PlayOptions, play_at

    if starter is not None and empty:
        raise Refusal("Give --starter or --empty, not both.")
    start = False if empty else starter
    options = PlayOptions(start, title, pairs_of("--rule", rules), seat, seed, real_dice, light)
    with open_store(data, database) as store:
        campaign = play_at(store, what, options)
    if campaign:
        folder = f" --data {shlex.quote(click.format_filename(data))}" if data else ""
        click.echo(f"{quoted(campaign.referee.settings.title, 80)} is saved. To go on with it:")
        option = " --database URL" if database else ""
        click.echo(f"  tableside play {campaign.table}{folder}{option}")
