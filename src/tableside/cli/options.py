"""The options that several commands take."""

from pathlib import Path

import click

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda context, option, path: path and path.expanduser(),
    metavar="DIR",
    envvar="TABLESIDE_DATA",
    show_envvar=True,
    help="The folder of saved tables.  [default: your own data folder]",
)

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="TABLESIDE_DATABASE",
    show_envvar=True,
    help="Keep the tables in PostgreSQL, at postgresql://user:password@host/name.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
