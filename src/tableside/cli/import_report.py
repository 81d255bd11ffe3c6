"""An import's report, for a terminal."""

from collections.abc import Iterator
from textwrap import fill

import click
import msgspec

from tableside.engine.plugin.dossier import Dossier
from tableside.exchange.leftover_notes import as_notes
from tableside.exchange.markdown.link_count import LinkCount
from tableside.exchange.report import CharacterReport, ImportReport
from tableside.table.atlas.vault_changes import VaultChanges
from tableside.text.phrases import counted, listed, listed_briefly, shorten
from tableside.text.typed import tidy

_WIDTH = 100
_LONGEST = 1000
_ROLES = {"opposition": " (opposition)", "in-sight": " (opposition, in the players’ sight)"}


def print_report(report: ImportReport, table: str | None, is_new: bool, as_json: bool) -> None:
    if as_json:
        click.echo(msgspec.json.encode(msgspec.structs.asdict(report) | {"table": table}).decode())
        return
    for line in (*_lines(report), "", *_what_next(report, table, is_new)):
        indent = " " * (len(line) - len(line.lstrip()))
        click.echo(
            fill(
                shorten(tidy(line), _LONGEST),
                _WIDTH,
                initial_indent=indent,
                subsequent_indent=indent * 2,
            )
        )


def _lines(report: ImportReport) -> Iterator[str]:
    yield f"This is {report.source}."
    if report.changes and report.changes.again:
        yield from change_lines(report.changes)
        yield from _links(report.links) if report.links else ()
        yield from report.unplaced
        return
    if campaign := report.campaign:
        yield f"{campaign.title}: {counted(campaign.entries, 'entry', 'entries')}."
        yield f"Characters: {listed(one.name for one in report.characters) or 'none'}."
    else:
        for character in report.characters:
            yield from _character(character)
    for scene in report.scenes:
        yield from ("", f"Scene: {scene.title or '(no title)'}")
        yield from (f"  {card.title or card.text}" for card in scene.cards)
        if scene.secrets:
            yield f"  and {counted(scene.secrets, 'secret card')}"
    for region in report.regions:
        yield from ("", f"Region: {region.name}")
        for place in region.locations:
            yield f"  {place.name}: {listed(face.name for face in place.faces)}".rstrip(": ")
    if report.pages:
        yield from ("", f"{counted(len(report.pages), 'page')} for the GM: {listed(report.pages)}")
    if report.secrets:
        yield from ("", "Read as secret:")
        yield from (f"  {one.page}: {listed(one.pieces)}" for one in report.secrets)
    if report.links:
        yield from _links(report.links)
    if report.unplaced:
        yield from ("", *report.unplaced)


def _links(links: LinkCount) -> Iterator[str]:
    yield from ("", f"Links: {links.working:,} working, {links.dead:,} already dead.")
    if links.dead:
        yield f"  No note is named {listed(links.missing)}."
    if links.left_out:
        yield f"  To files that are left out: {links.left_out:,}."


def _character(one: CharacterReport) -> Iterator[str]:
    yield from ("", (one.name or "(no name)") + _ROLES.get(one.role, ""))
    sheet = Dossier(
        skills=one.skills,
        traits=one.traits,
        talents=one.stunts,
        tracks=one.tracks,
        injuries=one.consequences,
        points=one.points,
        refresh=one.refresh,
    )
    yield from (f"  Aspect: {aspect}" for aspect in one.aspects)
    kept = set(one.kept)
    yield from (f"  {note}" for note in as_notes(sheet) if note not in kept)
    if one.kept:
        yield "  Kept as notes:"
        yield from (f"    {note}" for note in one.kept)
    if one.secrets:
        yield f"  {counted(one.secrets, 'secret note')}"
    yield from (f"  {remark}" for remark in one.remarks)


def _what_next(report: ImportReport, table: str | None, is_new: bool) -> Iterator[str]:
    if table is None or (report.changes and not report.changes.any):
        yield "Nothing was changed."
    elif not is_new:
        yield f"Imported into table {table}. Undo, at the table, takes it back."
    else:
        yield f"Imported as table {table}."
        yield "To take the GM’s seat, run `tableside serve` and pick the table under “Carry on”."
    if table and report.campaign and report.campaign.players:
        yield (
            f"Old links do not work. To give {listed(report.campaign.players)} a seat back, pick "
            "it under “At the table”, then “Move to another device”, and send them that link."
        )


def change_lines(changes: VaultChanges) -> Iterator[str]:
    yield f"Compared with {changes.vault} in the atlas: {changes.summary}."
    lists = {
        "Added, hidden": changes.added,
        "Changed": changes.changed,
        "Moved or renamed": changes.moved,
        "Removed": changes.removed,
        "Gone from the vault, but kept since the table uses them": changes.kept,
        "Changed on both sides, and merged": changes.merged,
        "Changed on both sides, for you to settle in the atlas": changes.conflicts,
        "The players keep the earlier wording until you reveal the new": changes.reworded,
        "The players keep the name that they know": changes.names_kept,
    }
    yield from (f"  {what}: {listed_briefly(names)}." for what, names in lists.items() if names)
