"""The `tableside` command."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from tableside.refusal import Refusal

# A command is imported only when it runs, so that rolling a die never loads a web server.
COMMANDS = {
    "atlas": "tableside.cli.journal:atlas",
    "backup": "tableside.cli.backup:backup",
    "export": "tableside.cli.export:export",
    "import": "tableside.cli.import_:import_",
    "journal": "tableside.cli.journal:journal",
    "odds": "tableside.cli.odds:odds",
    "play": "tableside.cli.play:play",
    "resolve": "tableside.cli.resolve:resolve",
    "restore": "tableside.cli.backup:restore",
    "roll": "tableside.cli.roll:roll",
    "rules": "tableside.cli.rules:rules",
    "serve": "tableside.cli.serve:serve",
    "simulate": "tableside.cli.simulate:simulate",
    "tables": "tableside.cli.tables:tables",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(module), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(refusal, err=True)
            ctx.exit(2)


@click.group("tableside", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tableside")
def main() -> None:
    """A table for story games that knows the rules."""
    # Collecting a whole game's classes on the way out would take a quarter of a short command.
    atexit.register(gc.freeze)
    # Most of what a command makes lasts until it ends, so frequent collections would find nothing.
    gc.set_threshold(50_000)
    # A pipe on Windows would otherwise take a code page that lacks bars and most names.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
