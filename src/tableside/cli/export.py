"""`tableside export`: a whole campaign, a character or an adventure, as a file."""

import json
from collections.abc import Iterable
from pathlib import Path

import click

from tableside.cli.options import data_option, database_option, json_option
from tableside.cli.output import print_parts, save_new_file
from tableside.engine.record import Character
from tableside.engine.sight import Sight
from tableside.exchange.campaign import write_campaign
from tableside.exchange.character import export_character
from tableside.exchange.formats import ENDING
from tableside.log.opening import open_store
from tableside.refusal import Refusal
from tableside.table.adventures.pictures import with_pictures
from tableside.table.adventures.saving import is_being_set_up, save_adventure, save_scenario
from tableside.table.campaign import Campaign
from tableside.table.cast.people import characters_anywhere
from tableside.table.lookup import find_table
from tableside.text.names import answering_to, slug
from tableside.text.phrases import quoted
from tableside.text.typed import tidy


@click.command()
@click.argument("table")
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), default=".")
@click.option("--character", metavar="NAME", help="Only this character, by name or id.")
@click.option("--adventure", is_flag=True, help="Only the scenes, cast, party and atlas, as TOML.")
@click.option("--scenario", is_flag=True, help="Only the present scene, as TOML.")
@click.option("--as-it-stands", is_flag=True, help="With either: keep what play has changed.")
@data_option
@database_option
@json_option
def export(
    table: str,
    file: Path,
    character: str | None,
    adventure: bool,
    scenario: bool,
    as_it_stands: bool,
    data: Path | None,
    database: str | None,
    as_json: bool,
) -> None:
    """Write a campaign, a character, an adventure or one scene to a file.

    A campaign has its whole history and all of its secrets, but no seat's link. TABLE is an id or
    a title. FILE may be a folder, or - for standard output. Nothing is overwritten.
    """
    if (character is not None) + adventure + scenario > 1:
        raise Refusal("Give only one of --character, --adventure and --scenario.")
    if as_it_stands and not (adventure or scenario):
        raise Refusal("--as-it-stands goes with --adventure or --scenario.")
    with open_store(data, database) as store:
        campaign = Campaign(store, find_table(store, table))
        if adventure or scenario:
            name, ending, parts = _adventure(campaign, scenario, as_it_stands)
        else:
            name, ending, parts = _chosen(campaign, character)
        if str(file) == "-":
            print_parts(parts)
            return
        if file.is_dir():
            stem = slug(name)[:60] or campaign.table
            file /= f"{stem}.{ending}"
        save_new_file((part.encode() for part in parts), file)
    click.echo(json.dumps({"file": str(file)}) if as_json else f"Wrote {file}.")


def _chosen(campaign: Campaign, character: str | None) -> tuple[str, str, Iterable[str]]:
    referee = campaign.referee
    title, sight = referee.settings.title, referee.sight(referee.gm)
    if character is not None:
        name, text = export_character(
            _character(sight, character).id, referee, referee.gm.marks, campaign.pictures
        )
        return name, ENDING, [text]
    return title, ENDING, write_campaign(campaign)


def _adventure(campaign: Campaign, one_scene: bool, stands: bool) -> tuple[str, str, Iterable[str]]:
    referee = campaign.referee
    save = save_scenario if one_scene else save_adventure
    sight = referee.sight(referee.gm)
    stands = stands or (one_scene and is_being_set_up(referee.game, sight))
    saved = save(referee.game, sight, as_it_stands=stands)
    saved = with_pictures(saved, referee.state, campaign.pictures)
    for sentence in saved.left_out:
        click.echo(tidy(sentence), err=True)
    return referee.settings.title, "toml", [saved.text]


def _character(sight: Sight, wanted: str) -> Character:
    everyone = characters_anywhere(sight)
    found = [one for one in everyone if one.id == wanted.strip().lower()]
    found = found or answering_to(wanted, everyone, lambda one: one.name)
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f"{quoted(one.name)} ({one.id})" for one in found or everyone) or "nobody"
    problem = "More than one character is" if found else "No character is"
    raise Refusal(f"{problem} called {quoted(wanted)}. The table has {choices}.")
