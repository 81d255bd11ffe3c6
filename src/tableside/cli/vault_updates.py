"""Importing a vault again: once, or on each save."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import strftime

import click
import msgspec
from msgspec.structs import replace

from tableside.cli.import_report import change_lines
from tableside.exchange.bundle import Bundle
from tableside.exchange.campaign import CampaignFile
from tableside.exchange.files import read_path
from tableside.exchange.folders import ENDINGS
from tableside.exchange.markdown.known import Readings, known_notes
from tableside.exchange.markdown.pictures import PICTURE_ENDINGS
from tableside.exchange.markdown.templates import SETTINGS
from tableside.exchange.placing import Placing, UpToDate
from tableside.refusal import Refusal
from tableside.table.atlas.records import Page
from tableside.table.campaign import Campaign
from tableside.table.pictures.records import Picture
from tableside.text.typed import tidy

QUIET_MILLISECONDS = 400
"""How long a folder must be still before it is read, since an editor saves in several steps."""


def read_for(
    campaign: Campaign,
    path: Path,
    readings: Readings | None,
    *,
    separate: bool = False,
    outlined: bool = False,
) -> Bundle | CampaignFile:
    """Reads a file or a folder, knowing which notes and pictures the table has already."""
    state = campaign.referee.state
    known = known_notes(state.copy_of(Page), state.copy_of(Picture), outlined=outlined)
    known = replace(known, readings=readings)
    read = read_path(path, replace(known, vaults={}) if separate else known)
    if separate and isinstance(read, Bundle):
        read.world.origin = replace(read.world.origin, vault="")
    return read


def watch_folder(
    campaign: Campaign,
    folder: Path,
    vault: str,
    checksums: Mapping[str, int],
    readings: Readings,
    as_json: bool,
) -> None:
    """Updates a vault until it is interrupted. `checksums` are its notes' as last imported."""
    # Imported here, since only this option needs it.
    from watchfiles import watch

    folder = folder.resolve()
    saves = watch(
        folder,
        watch_filter=lambda _, path: _matters(Path(path), folder),
        step=QUIET_MILLISECONDS,
        debounce=60_000,
        rust_timeout=QUIET_MILLISECONDS,
        yield_on_timeout=True,
    )
    click.echo(f"Watching {tidy(str(folder))}. Press Ctrl-C to stop.", err=True)
    # A note may have been saved during the first import, before the watch began.
    is_due, read = True, None
    with suppress(KeyboardInterrupt):
        for saved in saves:
            if saved:
                is_due, read = True, None
            try:
                # What was read is imported only if nothing was saved meanwhile.
                if read:
                    bundle, read = read, None
                    _update(campaign, bundle, vault, checksums, as_json)
                    checksums = bundle.world.checksums
                elif is_due:
                    is_due, read = False, _read(campaign, folder, readings)
            except Refusal as refusal:
                click.echo(f"{strftime('%X')} Not imported. {tidy(str(refusal))}", err=True)


def _matters(path: Path, folder: Path) -> bool:
    """Says whether a changed file can affect the vault.

    Editors' swap files and backups are hidden, or have endings of their own.
    """
    inner = path.relative_to(folder) if path.is_relative_to(folder) else Path(path.name)
    if any(part.startswith(".") for part in inner.parts):
        return inner.as_posix() in SETTINGS
    # A folder that is moved or deleted is reported without the notes in it.
    return path.name.lower().endswith(ENDINGS + PICTURE_ENDINGS) or not path.is_file()


def _read(campaign: Campaign, folder: Path, readings: Readings) -> Bundle | None:
    campaign.catch_up()
    read = read_for(campaign, folder, readings, outlined=True)
    return read if isinstance(read, Bundle) else None


def _update(
    campaign: Campaign, bundle: Bundle, vault: str, before: Mapping[str, int], as_json: bool
) -> None:
    world = bundle.world
    if world.checksums == before:
        return  # No note was changed, so an Undo at the table stands.
    same = frozenset(path for path, now in world.checksums.items() if before.get(path) == now)
    world.origin = replace(world.origin, vault=vault, passed_over=same)
    placing = Placing(bundle, campaign.gm, None, campaign.pictures)
    with suppress(UpToDate):
        campaign.commit(placing.carry_out)
    if (changes := placing.report.changes) and changes.any:
        text = "\n".join(change_lines(changes))
        said = f"{strftime('%X')} {tidy(text, long=True)}"
        click.echo(msgspec.json.encode(changes).decode() if as_json else said)
