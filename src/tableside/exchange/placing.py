"""Puts what a file brought on a table, as one action, and says what became of it all."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tableside.engine.forms.fields import LONG_TEXT, SHORT_TEXT
from tableside.engine.play import Play
from tableside.engine.plugin.dossier import Note, SceneCard
from tableside.engine.plugin.game import Game
from tableside.engine.record import EVERYONE, GM_ONLY, Character, Record
from tableside.engine.referee import Referee
from tableside.exchange.bundle import Bundle, ImportedCharacter, ImportedScene, ImportRole
from tableside.exchange.character import LONGEST_LIST
from tableside.exchange.character_importer import CharacterImporter
from tableside.exchange.leftover_notes import left_out, note_pages
from tableside.exchange.report import ImportReport, report_of
from tableside.log.entry import Entry
from tableside.log.pictures import PictureBytes
from tableside.refusal import Refusal
from tableside.table.adventures.loading import load_adventure, loading_remarks
from tableside.table.atlas.editing import pages_added
from tableside.table.atlas.records import Page
from tableside.table.atlas.trees import PageTree
from tableside.table.atlas.updating import import_notes
from tableside.table.atlas.vault_changes import VaultChanges
from tableside.table.pictures.carrying import bring_along
from tableside.table.scenes.records import PlannedScene
from tableside.text.phrases import counted, listed, listed_briefly, shorten

MOST_FOR_A_PLAYER = 5


class ForTheGm(Refusal):
    def __init__(self, game: Game) -> None:
        super().__init__(f"A player can import characters to play. The rest is for the {game.gm}.")


class UpToDate(Refusal):
    def __init__(self) -> None:
        super().__init__("The atlas has all of that already.")


class Placing:
    """`roles` say what each of the bundle's characters is to be. Without them, the file says."""

    def __init__(
        self,
        bundle: Bundle,
        seat: str,
        roles: Sequence[ImportRole] | None = None,
        pictures: PictureBytes | None = None,
    ) -> None:
        """`pictures` is where `carry_out` stores the bytes of the bundle's pictures."""
        self._pictures = pictures
        if roles is not None and len(roles) != len(bundle.characters):
            count = counted(len(bundle.characters), "character")
            raise Refusal(f"The file holds {count}, and each needs a role.")
        self._bundle, self._seat, self._roles = bundle, seat, roles

    @cached_property
    def report(self) -> ImportReport:
        """What came of the last call of `decide`. Before any, it is what the file holds."""
        return report_of(self._bundle)

    def decide(self, referee: Referee, request: str = "") -> Entry[Record]:
        """The entry that imports it. To preview an import, do not store that."""
        return self._entry(referee, request, None)

    def _entry(self, referee: Referee, request: str, stored: PictureBytes | None) -> Entry[Record]:
        viewer, bundle = referee.viewer(self._seat), self._bundle
        roles = _usual_roles(bundle, viewer.is_gm) if self._roles is None else self._roles
        if not viewer.is_gm:
            _check_player(bundle, roles, referee.game, viewer.seat.role)
        self.report = report = report_of(bundle)

        def place(play: Play) -> None:
            _Importer(referee.game, play, report, viewer.is_gm).add(bundle, roles)
            if bundle.pictures:
                bring_along(lambda _: bundle.pictures, stored, referee, play)

        return referee.enact("import", "Import", place, seat=self._seat, request=request)

    def carry_out(self, referee: Referee, request: str = "") -> Entry[Record]:
        entry = self._entry(referee, request, self._pictures)
        if not entry.writes and self.report.changes:
            raise UpToDate
        if not entry.writes:
            raise Refusal("Everything in the file was left out, so there is nothing to import.")
        return entry


def _usual_roles(bundle: Bundle, is_gm: bool) -> list[ImportRole]:
    if not is_gm:
        return ["skip" if place else "player" for place in range(len(bundle.characters))]
    return [one.role for one in bundle.characters]


def _check_player(bundle: Bundle, roles: Sequence[ImportRole], game: Game, seat_role: str) -> None:
    if seat_role != "player" or not bundle.characters or not set(roles) <= {"player", "skip"}:
        raise ForTheGm(game)
    if roles.count("player") > MOST_FOR_A_PLAYER:
        raise Refusal(f"A player can import up to {MOST_FOR_A_PLAYER} characters at a time.")


class _Importer:
    def __init__(self, game: Game, play: Play, report: ImportReport, is_gm: bool) -> None:
        self._game, self._play, self._report, self._is_gm = game, play, report, is_gm
        self._trees: list[PageTree] = []
        self._scenes: list[str] = []

    def add(self, bundle: Bundle, roles: Sequence[ImportRole]) -> None:
        play, report = self._play, self._report
        newcomers = CharacterImporter(self._game, play)
        for arrival, role, told in zip(bundle.characters, roles, report.characters, strict=False):
            told.role, told.kept = role, []
            if role != "skip":
                newcomers.add(arrival, told, npc=role != "player", shown=self._shows(arrival, role))
        if self._is_gm:
            for scene in bundle.scenes:
                self._scene(scene)
            self._adventure(bundle)
        elif bundle.scenes:
            report.scenes = []
            report.unplaced.append(f"The scenes are left out: they are for the {self._game.gm}.")
        shown = [one.name for one in newcomers.characters if not one.hidden]
        hidden = [one.name for one in newcomers.characters if one.hidden] + self._scenes
        # The first line names the import on the Undo button, so it must not hold a secret.
        for audience, names in ((EVERYONE, shown), (GM_ONLY, hidden)):
            if names:
                play.whisper(audience, f"{play.who} imported {listed_briefly(names)}.")
        newcomers.join_cast(pages_added([*newcomers.pages, *self._trees], play))
        world = bundle.world
        if world.unchanged and (vault := world.origin.vault):
            count = sum(page.vault == vault for page in play.all(Page))
            report.changes = VaultChanges(vault, again=True, unchanged=count)
        elif world.trees or world.origin.unread:
            report.changes = import_notes(world.trees, world.origin, play)

    def _shows(self, arrival: ImportedCharacter, role: ImportRole) -> bool:
        """Says whether the players will see an imported character.

        A hero whom the GM had hidden stays so, unless it is their player who brings them.
        """
        if role != "player":
            return role == "in-sight"
        return arrival.shown is not False or arrival.dossier.npc or not self._is_gm

    def _scene(self, scene: ImportedScene) -> None:
        title = shorten(scene.title, SHORT_TEXT) or "An imported scene"
        furnish = self._game.adoption and self._game.adoption.furnish
        titled = [card for card in scene.cards if 0 < len(card.title) <= SHORT_TEXT]
        counting = set(titled[:LONGEST_LIST] if furnish else ())
        written = [card for card in scene.cards if card.text or card not in counting]
        text = _cards(card for card in written if not card.secret)
        full_title = scene.title if len(scene.title) > SHORT_TEXT else ""
        secret = _cards(card for card in written if card.secret)
        guide = "\n".join(filter(None, (full_title, scene.guide, secret)))
        for sentence in left_out(scene.headings, [scene.title, scene.cards, scene.guide]):
            self._report.unplaced.append(f"{title}: {sentence}")
        if max(len(text), len(guide)) > LONG_TEXT:
            self._trees += note_pages("note", title, [Note("Cards", text)], [Note("Notes", guide)])
            text, guide = "", "Its cards and notes are in the atlas."
            self._report.unplaced.append(f"The cards of {title} are long, and go in the atlas.")
        planned = self._play.put(PlannedScene(title=title, text=text, guide=guide))
        if furnish and counting:
            furnish(self._play, planned.id, titled[:LONGEST_LIST])
        self._scenes.append(title)

    def _adventure(self, bundle: Bundle) -> None:
        if not (adventure := bundle.adventure):
            return
        if bundle.game != self._game.name:
            raise Refusal(f"That is {bundle.source}, and this table plays {self._game.title}.")
        # Those of its party who are here already take their own parts.
        here = {one.name: [one] for one in self._play.all(Character) if not one.npc}
        casting = {one.id: here[one.name] for one in adventure.party if one.name in here}
        if same := listed(who.name for (who,) in casting.values()):
            self._report.unplaced.append(f"The table keeps its own sheets for {same}.")
        self._report.unplaced += loading_remarks(self._game, adventure, self._play, casting)
        load_adventure(self._game, adventure, self._play, casting)
        self._scenes.append(adventure.title)


def _cards(cards: Iterable[SceneCard]) -> str:
    return "\n".join(str(Note(card.title, card.text)) for card in cards)
