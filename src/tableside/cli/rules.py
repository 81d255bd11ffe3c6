"""`tableside rules`."""

import re
import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside.cli import completion
from tableside.cli.options import json_option
from tableside.cli.pairs import pairs_of
from tableside.cli.questions import LARGEST_FILE
from tableside.refusal import Refusal
from tableside.text.phrases import listed, quoted

if TYPE_CHECKING:
    from tableside.reference.rulebook import Explanation

WIDEST = 100


@click.command()
@click.argument("game", shell_complete=completion.games)
@click.argument("query", nargs=-1)
@click.option("--rule", "given", multiple=True, metavar="NAME=VALUE", help="Set a house rule.")
@click.option("--starter", default="", metavar="NAME", help="Use the rules of this starter.")
@click.option("--definition", "file", type=Path, metavar="FILE", help="Use a game of your own.")
@click.option("--all", "whole", is_flag=True, help="Print every entry that fits, in full.")
@json_option
def rules(
    game: str,
    query: tuple[str, ...],
    given: tuple[str, ...],
    starter: str,
    file: Path | None,
    whole: bool,
    as_json: bool,
) -> None:
    """Look up a game's rules.

    With no QUERY, it says how to play and lists every entry.
    """
    # Imported here, so that `tableside --help` stays quick.
    from msgspec import json

    from tableside import library
    from tableside.engine.plugin.installed import load_game
    from tableside.exchange.decoding import read_text
    from tableside.reference.entry import HOW_TO_PLAY

    sought = " ".join(query).strip()
    text = read_text(file, LARGEST_FILE) if file else ""
    found = library.rules(
        game, sought, rules=pairs_of("--rule", given), starter=starter, definition=text
    )
    if as_json:
        click.echo(json.encode({"entries": found}).decode())
    elif not found and not sought:
        raise Refusal(f"{quoted(game)} has no rules reference.")
    elif not found:
        click.echo(f"Nothing in the rules fits {quoted(sought)}.")
    elif whole:
        click.echo("\n\n".join(map(_entry, found)))
    else:
        first = next((one for one in found if one.term == HOW_TO_PLAY and not sought), found[0])
        click.echo(_entry(first))
        chapters: dict[str, list[str]] = {}
        for one in found:
            if one is not first:
                heading = "See also" if sought else one.chapter or "Entries"
                chapters.setdefault(heading, []).append(one.term)
        for heading, terms in chapters.items():
            click.echo("\n" + _wrapped(f"{heading}: {listed(terms)}."))
    loaded = load_game(game)
    if loaded.starters and not (as_json or starter or file or loaded.reference):
        names = listed([one.name for one in loaded.starters], "or")
        advice = f"Each table has its own rules. Add --starter with {names}, or --definition FILE."
        click.echo("\n" + _wrapped(advice))


def _entry(entry: "Explanation") -> str:
    basis = "" if entry.basis == "source" else f" ({entry.basis})"
    return f"{click.style(entry.term, bold=True)}{basis}\n\n{_wrapped(entry.text)}"


def _wrapped(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    lines = []
    for line in text.split("\n"):
        bullet = re.match(r" *(•|\d+\.) ", line)
        indent = " " * bullet.end() if bullet else ""
        lines.append(textwrap.fill(line, width, subsequent_indent=indent))
    return "\n".join(lines)
