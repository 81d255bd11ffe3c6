"""`tableside simulate`: bots play a conflict many times, under the real rules."""

import secrets
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click
from msgspec import json
from rich.console import Console
from rich.progress import Progress

from tableside.bots.rehearsal_table import RehearsalTable
from tableside.bots.runs import MOST_ACTIONS
from tableside.bots.simulation import Simulation
from tableside.bots.table_bots import RANDOM
from tableside.bots.workers import run_simulation
from tableside.cli import completion
from tableside.cli.options import data_option, database_option
from tableside.cli.pairs import pairs_of
from tableside.cli.simulation_report import as_csv, as_text
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.installed import load_game
from tableside.engine.plugin.policy import TEMPERS
from tableside.exchange.decoding import read_text
from tableside.refusal import Refusal
from tableside.table.adventures.reading import LARGEST_ADVENTURE
from tableside.text.phrases import counted, quoted
from tableside.text.typed import plain

_INTERRUPTED = 130

_temper = click.Choice([*TEMPERS, RANDOM])


@click.command()
@click.argument("name", metavar="GAME", shell_complete=completion.games)
@click.option("--scenario", metavar="NAME|FILE", help="A starter, or an adventure file.")
@click.option("--table", metavar="TABLE", help="A saved table, by id or title. It is not changed.")
@click.option(
    "--scene",
    type=click.IntRange(1),
    default=1,
    help="1 is the present scene. Those to come follow it, and then those that were left.",
)
@click.option("--reveal", is_flag=True, help="Bring all that is hidden in the scene into sight.")
@click.option("--runs", type=click.IntRange(1, 10**8), default=1000, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same result.")
@click.option("--players", type=_temper, default="bold", show_default=True)
@click.option("--opposition", type=_temper, default="bold", show_default=True)
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule.")
@click.option("--set", "numbers", multiple=True, metavar="NAME=N", help="Change a number first.")
@click.option("--sweep", default="", metavar="NAME", help="Try each value of a number.")
@click.option(
    "--target",
    type=click.IntRange(0, 100),
    default=70,
    show_default=True,
    help="The players' chance, in percent, that a sweep looks for.",
)
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=MOST_ACTIONS,
    show_default=True,
    help="The actions after which a run counts as unfinished.",
)
@click.option("--workers", type=click.IntRange(1, 256), help="[default: one for each core]")
@click.option("--json", "form", flag_value="json", help="Print one JSON object.")
@click.option("--csv", "form", flag_value="csv", help="Print a table for a spreadsheet.")
@data_option
@database_option
def simulate(
    name: str,
    scenario: str | None,
    table: str | None,
    scene: int,
    reveal: bool,
    runs: int,
    seed: int | None,
    players: str,
    opposition: str,
    rules: Sequence[str],
    numbers: Sequence[str],
    sweep: str,
    target: int,
    limit: int,
    workers: int | None,
    form: str | None,
    data: Path | None,
    database: str | None,
) -> None:
    """Let bots play a conflict many times, to see whether it is fair.

    With no --scenario or --table it plays the game's first starter.
    """
    game, house_rules = load_game(name), pairs_of("--rule", rules)
    if scenario and table:
        raise Refusal("Give --scenario or --table, not both.")
    stage = (
        _saved(game, table, data, database)
        if table
        else _from_scenario(game, scenario, house_rules)
    )
    stage.set_rules(house_rules)
    stage = _adjusted(stage, scene, reveal, pairs_of("--set", numbers))
    simulation = Simulation(
        stage,
        runs=runs,
        seed=secrets.randbelow(10**6) if seed is None else seed,
        players=players,
        opposition=opposition,
        sweep=sweep,
        most_actions=limit,
    )
    whole = _watch(simulation, workers)
    report = simulation.report()
    if form == "json":
        click.echo(json.encode(report).decode())
    elif form == "csv":
        click.echo(as_csv(report), nl=False)
    else:
        click.echo(as_text(report, target / 100, list(stage.dials())))
    if not whole:
        click.echo(f"Stopped after {report.done:,} of {report.planned:,} runs.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED)


def _saved(game: Game, table: str, data: Path | None, database: str | None) -> RehearsalTable:
    from tableside.log.opening import open_store
    from tableside.table.lookup import find_table
    from tableside.table.opening import open_referee

    with open_store(data, database) as store:
        played, records, _ = store.snapshot(find_table(store, table))
    if played != game.name:
        raise Refusal(f"That table plays {played}, not {game.name}.")
    return RehearsalTable(game, open_referee(game, records, ()).state.records.values())


def _from_scenario(game: Game, scenario: str | None, rules: dict[str, str]) -> RehearsalTable:
    starters = [starter.name for starter in game.starters]
    path = Path(scenario or "")
    if not scenario or scenario in starters or path.name == scenario == path.stem:
        return RehearsalTable.of_starter(game, scenario or True)
    return RehearsalTable.of_file(game, read_text(path, LARGEST_ADVENTURE), rules)


def _adjusted(
    stage: RehearsalTable, scene: int, reveal: bool, numbers: dict[str, str]
) -> RehearsalTable:
    if scene > len(stage.scenes) + 1:
        raise Refusal(f"That has only {counted(len(stage.scenes) + 1, 'scene')}.")
    if scene > 1:
        stage.skip_to(stage.scenes[scene - 2])
    stage.reveal(stage.hidden if reveal else ())
    stage.reveal_if_needed()
    for name, value in numbers.items():
        try:
            number = int(plain(value))
        except ValueError:
            raise Refusal(f"--set takes a whole number, not {quoted(value)}.") from None
        stage = stage.turned(name, number)
    return stage


def _watch(simulation: Simulation, workers: int | None) -> bool:
    """Runs the simulation behind a progress bar. Returns False if Ctrl-C stopped it."""
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    try:
        with bar, closing(run_simulation(simulation, workers)) as work:
            task = bar.add_task("Rehearsing", total=simulation.planned)
            for runs in work:
                bar.advance(task, runs)
    except KeyboardInterrupt:
        return False
    return True
