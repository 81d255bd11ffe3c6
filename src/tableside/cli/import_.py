"""`tableside import`: sheets, scenes, notes or a whole campaign, from a file or a folder."""

from contextlib import suppress
from pathlib import Path

import click

from tableside.cli import completion
from tableside.cli.import_report import print_report
from tableside.cli.options import data_option, database_option, json_option
from tableside.cli.vault_updates import read_for, watch_folder
from tableside.engine.plugin.installed import game_names, load_game
from tableside.exchange.bundle import Bundle, ImportRole
from tableside.exchange.campaign import CampaignFile, store_campaign
from tableside.exchange.files import read_path
from tableside.exchange.markdown.known import Readings
from tableside.exchange.placing import Placing, UpToDate
from tableside.exchange.report import ImportReport, report_of
from tableside.log.opening import open_store
from tableside.log.pictures import PictureBytes, PicturesInMemory
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.lookup import find_table
from tableside.table.opening import new_referee

_WHOLE_CAMPAIGN = "A campaign becomes a table of its own, as it is. Give only the file."


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--table", metavar="TABLE", help="Add to the table with this id or title.")
@click.option(
    "--game",
    metavar="NAME",
    shell_complete=completion.games,
    help="Start a new table of this game.",
)
@click.option("--opposition", is_flag=True, help="The characters are the GM's, and hidden.")
@click.option("--watch", is_flag=True, help="With a folder and --table: import again on each save.")
@click.option("--separate", is_flag=True, help="Add notes as a new vault, and update no pages.")
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and change nothing.")
@data_option
@database_option
@json_option
def import_(
    file: Path,
    table: str | None,
    game: str | None,
    opposition: bool,
    watch: bool,
    separate: bool,
    dry_run: bool,
    data: Path | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Bring in sheets, scenes, notes or a campaign.

    FILE is from Fari, Foundry or tableside, or is Markdown: one file, a folder or a zip file.
    """
    if table and game:
        raise Refusal("Give --table for a table that you have, or --game for a new one, not both.")
    if watch and (dry_run or not table or not file.is_dir()):
        raise Refusal("--watch takes a folder of notes and --table, and no --dry-run.")
    if table:
        with open_store(data, database) as store:
            campaign = Campaign(store, find_table(store, table))
            readings: Readings = {}
            bundle = read_for(campaign, file, readings if watch else None, separate=separate)
            if isinstance(bundle, CampaignFile):
                raise Refusal(_WHOLE_CAMPAIGN)
            report = _add_to(campaign, bundle, opposition, dry_run)
            print_report(report, None if dry_run else campaign.table, False, as_json)
            if watch and (changes := report.changes):
                watch_folder(
                    campaign, file, changes.vault, bundle.world.checksums, readings, as_json
                )
        return
    read = read_path(file)
    made = None
    if isinstance(read, CampaignFile):
        if opposition or game not in (None, read.referee.game.name):
            raise Refusal(_WHOLE_CAMPAIGN)
        report = report_of(read)
        if not dry_run:
            with open_store(data, database) as store:
                made = store_campaign(read, store)
    elif game:
        referee, first, gm = new_referee(load_game(game))
        pictures = PicturesInMemory()
        placing = _placing(read, gm, opposition, pictures)
        entry, report = placing.carry_out(referee), placing.report
        if not dry_run:
            with open_store(data, database) as store:
                made = store.create(game, referee.settings.title, [first, entry], (), pictures)
    elif dry_run:
        report = report_of(read)
    else:
        raise Refusal(
            f"That is {read.source}. Say where it goes: --table TITLE for a saved table, or "
            f"--game {read.game or '|'.join(game_names())} for a new one. --dry-run only shows it."
        )
    print_report(report, made, True, as_json)


def _add_to(campaign: Campaign, bundle: Bundle, opposition: bool, dry_run: bool) -> ImportReport:
    placing = _placing(bundle, campaign.gm, opposition, campaign.pictures)
    if dry_run:
        placing.decide(campaign.referee)
    else:
        with suppress(UpToDate):
            campaign.commit(placing.carry_out)
    return placing.report


def _placing(bundle: Bundle, gm: str, opposition: bool, pictures: PictureBytes) -> Placing:
    roles: list[ImportRole] = ["opposition"] * len(bundle.characters)
    return Placing(bundle, gm, roles if opposition else None, pictures)
