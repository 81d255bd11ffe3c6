"""`tableside journal` and `tableside atlas`: a saved table's story or world, as a document."""

from functools import partial
from pathlib import Path

import click

from tableside.cli.options import data_option, database_option
from tableside.cli.output import print_parts, save_new_file
from tableside.engine.record import EVERYONE
from tableside.engine.sight import Sight
from tableside.exchange.markdown import write_markdown
from tableside.exchange.markdown.vault_writing import write_vault
from tableside.log.opening import open_store
from tableside.refusal import Refusal
from tableside.table.atlas.browsing import Atlas
from tableside.table.campaign import Campaign
from tableside.table.journal.discord import messages_of
from tableside.table.journal.recap import last_time, owed_in, recap_of
from tableside.table.journal.sheets import as_sheets, cast_sheets
from tableside.table.journal.transcript import as_html, as_markdown
from tableside.table.lookup import find_table
from tableside.table.pictures.carrying import carried_picture

_secrets_option = click.option(
    "--secrets", is_flag=True, help="Include what only the GM knows. Without it, safe for players."
)


@click.command()
@click.argument("table")
@click.option(
    "--as",
    "form",
    type=click.Choice(["markdown", "html", "recap", "sheets"]),
    default="markdown",
    show_default=True,
    help="html and sheets are pages to print.",
)
@click.option("--session", type=click.IntRange(1), metavar="N", help="Only this session.")
@_secrets_option
@data_option
@database_option
def journal(
    table: str,
    form: str,
    session: int | None,
    secrets: bool,
    data: Path | None,
    database: str | None,
) -> None:
    """Print a table's story, its recap or its character sheets."""
    with open_store(data, database) as store:
        campaign = Campaign(store, find_table(store, table))
        referee, marks = campaign.referee, _marks(campaign, secrets)
        game, title = referee.game, referee.settings.title
        story = campaign.journal(marks)
        if session and session > len(story.sessions):
            raise Refusal(f"{title} has only reached session {len(story.sessions)}.")
        chosen = [story.sessions[session - 1]] if session else story.sessions
        if form == "recap":
            owed = owed_in(game, Sight(referee.state, marks))
            recap = recap_of(story, chosen[0]) if session else last_time(story, owed)
            print_parts(f"{message}\n\n" for message in messages_of(title, recap))
        elif form == "sheets":
            print_parts(as_sheets(cast_sheets(referee, marks), title, game))
        elif form == "html":
            print_parts(as_html(story, chosen, title, game, campaign.picture_addresses(marks)))
        else:
            print_parts(as_markdown(story, chosen, title, campaign.picture_addresses(marks)))


@click.command()
@click.argument("table")
@_secrets_option
@click.option(
    "--vault",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Write an Obsidian vault to this zip file. Nothing is overwritten.",
)
@data_option
@database_option
def atlas(
    table: str, secrets: bool, vault: Path | None, data: Path | None, database: str | None
) -> None:
    """Print a table's atlas as Markdown, or write it as a vault."""
    with open_store(data, database) as store:
        campaign = Campaign(store, find_table(store, table))
        state, marks = campaign.referee.state, _marks(campaign, secrets)
        seen = Atlas(Sight(state, marks))
        if not seen.pages:
            hint = "" if secrets else " that the players can see. For the GM's pages, add --secrets"
            raise Refusal(f"That atlas has no pages{hint}.")
        if vault:
            picture = partial(carried_picture, state, marks, campaign.pictures)
            save_new_file(write_vault(seen, picture), vault)
    print_parts([f"Wrote {vault}.\n" if vault else write_markdown(seen.trees())])


def _marks(campaign: Campaign, secrets: bool) -> frozenset[str]:
    return campaign.referee.gm.marks if secrets else frozenset(EVERYONE)
