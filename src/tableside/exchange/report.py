"""The preview of an import, which the browser and the command line both show."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tableside.engine.plugin.dossier import (
    DiceTrait,
    Dossier,
    Injury,
    Note,
    SceneCard,
    StressTrack,
    Talent,
)
from tableside.engine.record import Character
from tableside.engine.sight import Sight
from tableside.engine.upgrade import UnreadableRecord
from tableside.exchange.bundle import Bundle, ImportRole
from tableside.exchange.campaign import CampaignFile
from tableside.exchange.character import dossier_of
from tableside.exchange.markdown import World
from tableside.exchange.markdown.link_count import LinkCount
from tableside.exchange.markdown.secret_summary import PageReport, Secrets, pages_in, secrets_in
from tableside.table.atlas.browsing import Atlas
from tableside.table.atlas.trees import PageTree
from tableside.table.atlas.vault_changes import VaultChanges
from tableside.text.phrases import counted


class CharacterReport(Struct):
    name: str
    role: ImportRole | Literal["cast"]
    """`cast` is one of an adventure's characters, who come with it."""
    aspects: list[str]
    skills: dict[str, int]
    traits: list[DiceTrait]
    stunts: list[Talent]
    tracks: list[StressTrack]
    consequences: list[Injury]
    points: int | None
    refresh: int | None
    secrets: int
    """How many notes are for the GM alone. No preview shows their words."""
    kept: list[Note]
    """What has no place on the sheet, and is kept as notes."""
    remarks: list[str] = []
    was_in_sight: bool = False
    """Whether the character is opposition whom the players at the original table could see."""
    stunts_label: str = "Stunts"
    consequences_label: str = "Consequences"


class SceneReport(Struct):
    title: str
    cards: list[SceneCard]
    """The cards that are not secret."""
    secrets: int = 0


class FaceReport(Struct):
    name: str


class LocationReport(Struct):
    name: str
    faces: list[FaceReport]


class RegionReport(Struct):
    name: str
    locations: list[LocationReport]


class CampaignReport(Struct):
    title: str
    game: str
    entries: int
    players: list[str]


class ImportReport(Struct):
    source: str
    characters: list[CharacterReport]
    regions: list[RegionReport]
    pages: list[str]
    """The names of the other pages that lie within no region."""
    unplaced: list[str]
    scenes: list[SceneReport] = []
    campaign: CampaignReport | None = None
    secrets: list[Secrets] = []
    """The secrets of each page that has any."""
    contents: list[PageReport] = []
    """Every page that notes bring, in the order by which `kinds` and `secrets` count them."""
    links: LinkCount | None = None
    skipped: list[str] = []
    pictures: int = 0
    changes: VaultChanges | None = None
    """What notes change in the atlas of the table that they come to."""


def report_of(read: Bundle | CampaignFile) -> ImportReport:
    """Reports what a file holds, before any game has adapted it."""
    if isinstance(read, CampaignFile):
        return _of_campaign(read)
    report = _report(read.source, (one.dossier for one in read.characters), read.world)
    for arrival, character in zip(read.characters, report.characters, strict=True):
        character.role, character.was_in_sight = arrival.role, arrival.role == "in-sight"
    report.contents = list(pages_in(read.world))
    report.secrets = list(secrets_in(report.contents))
    report.pictures = read.world.pictures_shown
    report.links, report.skipped = read.world.links, read.world.skipped
    for scene in read.scenes:
        shown = [card for card in scene.cards if not card.secret]
        report.scenes.append(SceneReport(scene.title, shown, len(scene.cards) - len(shown)))
    if adventure := read.adventure:
        people = [*adventure.party, *adventure.cast]
        report.characters += [_character(Dossier(name=one.called), "cast") for one in people]
        report.scenes += [SceneReport(scene.title, []) for scene in adventure.scenes]
        report.pages += [page.name for page in adventure.pages]
        trees = [PageTree(page.kind, page.name, list(page.pieces)) for page in adventure.pages]
        report.secrets += secrets_in(pages_in(World(trees)))
    return report


def _of_campaign(saved: CampaignFile) -> ImportReport:
    referee = saved.referee
    sight, game = Sight(referee.state, None), referee.game
    gm = referee.sight(referee.gm)
    dossiers = (dossier_of(character, game, sight) for character in sight.all(Character))
    report = _report(f"a campaign of {game.title}", dossiers, World([*Atlas(gm).trees()]))
    for character in report.characters:
        character.kept = []
    players = [one.seat.name for one in referee.viewers.values() if one.seat.role == "player"]
    report.campaign = CampaignReport(referee.settings.title, game.name, referee.number, players)
    if unreadable := sight.all(UnreadableRecord):
        report.unplaced.append(f"Unreadable, and set aside: {counted(len(unreadable), 'record')}.")
    return report


def _report(source: str, dossiers: Iterable[Dossier], world: World) -> ImportReport:
    characters = [_character(one, "opposition" if one.npc else "player") for one in dossiers]
    regions = [
        RegionReport(region.name, [*map(_location, region.each("location"))])
        for region in world.each("region")
    ]
    pages = [tree.name for tree in world.trees if tree.kind != "region"]
    return ImportReport(source, characters, regions, pages, [*world.unplaced])


def _location(location: PageTree) -> LocationReport:
    return LocationReport(location.name, [FaceReport(face.name) for face in location.each("face")])


def _character(one: Dossier, role: ImportRole | Literal["cast"]) -> CharacterReport:
    return CharacterReport(
        name=one.name,
        role=role,
        aspects=one.aspects,
        skills=one.skills,
        traits=one.traits,
        stunts=one.talents,
        tracks=one.tracks,
        consequences=one.injuries,
        points=one.points,
        refresh=one.refresh,
        secrets=len(one.secrets),
        kept=one.notes,
    )
