"""Puts what a file brought on a table, as one action, and says what became of it all."""

from collections.abc import Iterable, Sequence, Sized
from typing import Literal

from msgspec import structs

from tableside.engine.forms.fields import LONG_TEXT, SHORT_TEXT
from tableside.engine.play import Play
from tableside.engine.plugin.dossier import NEWCOMER, Adopted, Card, Dossier, Note
from tableside.engine.plugin.game import Game
from tableside.engine.record import EVERYONE, GM_ONLY, Record
from tableside.engine.referee import Referee
from tableside.exchange.bundle import Arrival, Bundle, Setting
from tableside.exchange.character import LONGEST_LIST, restored
from tableside.exchange.leftovers import as_notes
from tableside.exchange.report import Report, report_of
from tableside.log.entry import Entry
from tableside.refusal import Refusal
from tableside.table.atlas.editing import shelve
from tableside.table.atlas.records import Kind, Leaf, Piece
from tableside.table.scenes import PlannedScene
from tableside.text.phrases import counted, listed, quoted, shorten
from tableside.text.typed import tidy

Role = Literal["player", "opposition", "skip"]

MOST_FOR_A_PLAYER = 5
_MOST_NAMED = 8


class Placing:
    """`roles` say what each of the bundle's characters is to be. Without them, the file says."""

    def __init__(self, bundle: Bundle, seat: str, roles: Sequence[Role] | None = None) -> None:
        if roles is not None and len(roles) != len(bundle.characters):
            count = counted(len(bundle.characters), "character")
            raise Refusal(f"The file holds {count}, and each needs a role.")
        self._bundle, self._seat, self._roles = bundle, seat, roles
        self.report = report_of(bundle)
        """What came of the last call of `decide`."""

    def decide(self, referee: Referee, request: str = "") -> Entry[Record]:
        """The entry that imports it. To preview an import, do not store that."""
        viewer, bundle = referee.viewer(self._seat), self._bundle
        roles = _usual_roles(bundle, viewer.is_gm) if self._roles is None else self._roles
        if not viewer.is_gm:
            _check_player(bundle, roles, referee.game, viewer.seat.role)
        self.report = report = report_of(bundle)

        def place(play: Play) -> None:
            _Mover(referee.game, play, report, viewer.is_gm).move(bundle, roles)

        return referee.enact("import", "Import", place, seat=self._seat, request=request)

    def carry_out(self, referee: Referee, request: str = "") -> Entry[Record]:
        entry = self.decide(referee, request)
        if not entry.writes:
            raise Refusal("Everything in the file was left out, so there is nothing to import.")
        return entry


def _usual_roles(bundle: Bundle, is_gm: bool) -> list[Role]:
    if not is_gm:
        return ["skip" if place else "player" for place in range(len(bundle.characters))]
    return ["opposition" if one.dossier.npc else "player" for one in bundle.characters]


def _check_player(bundle: Bundle, roles: Sequence[Role], game: Game, seat_role: str) -> None:
    if seat_role != "player" or not bundle.characters or "opposition" in roles:
        raise Refusal(f"A player can import characters to play. The rest is for the {game.gm}.")
    if roles.count("player") > MOST_FOR_A_PLAYER:
        raise Refusal(f"A player can import up to {MOST_FOR_A_PLAYER} characters at a time.")


class _Mover:
    def __init__(self, game: Game, play: Play, report: Report, is_gm: bool) -> None:
        self._game, self._play, self._report, self._is_gm = game, play, report, is_gm
        self._leaves: list[Leaf] = []
        self._shown: list[str] = []
        self._hidden: list[str] = []

    def move(self, bundle: Bundle, roles: Sequence[Role]) -> None:
        play, report = self._play, self._report
        for arrival, role, told in zip(bundle.characters, roles, report.characters, strict=False):
            told.role, told.kept = role, []
            if role != "skip":
                told.kept = self._character(arrival, role == "opposition", told.remarks)
        if self._is_gm:
            for scene in bundle.scenes:
                self._scene(scene)
            self._scenario(bundle)
        elif bundle.scenes:
            report.scenes = []
            report.unplaced.append(f"The scenes are left out: they are for the {self._game.gm}.")
        # The first line names the import on the Undo button, so it must not hold a secret.
        for audience, names in ((EVERYONE, self._shown), (GM_ONLY, self._hidden)):
            if names:
                play.whisper(audience, f"{play.who} imported {_some(names)}.")
        if leaves := [*bundle.world.leaves, *self._leaves]:
            shelve(leaves, play)

    def _character(self, arrival: Arrival, npc: bool, remarks: list[str]) -> list[Note]:
        """Gives what was kept as notes."""
        name = shorten(tidy(arrival.dossier.name), SHORT_TEXT) or "Unnamed"
        dossier, gm = arrival.dossier.but(name=name, npc=npc), self._game.gm
        adopted = self._restored(arrival, npc) or self._adopted(dossier)
        if adopted is None:
            kept = as_notes(dossier)
            self._page("face", name, kept, dossier.secrets)
            remarks.append(f"This game has no sheet for them: they go in the {gm}’s atlas.")
            return kept
        kept = as_notes(adopted.left)
        remarks += adopted.remarks
        notes = "\n".join(filter(None, (adopted.character.notes, *map(str, kept))))
        if overflows := len(notes) > LONG_TEXT:
            remarks.append(f"Their notes are too long for a sheet, and go in the {gm}’s atlas.")
        if dossier.secrets:
            remarks.append(f"Their secret notes go in the atlas, for the {gm} alone.")
        if overflows or dossier.secrets:
            self._page("note", name, kept * overflows, dossier.secrets)
        self._put(adopted, adopted.character.notes if overflows else notes)
        return kept

    def _restored(self, arrival: Arrival, npc: bool) -> Adopted | None:
        found = arrival.original and restored(arrival.original, self._game)
        if not found or found[0].npc != npc:
            return None
        return Adopted(found[0], Dossier(), belongings=found[1])

    def _adopted(self, dossier: Dossier) -> Adopted | None:
        _check_size(dossier)
        adoption = self._game.adoption
        adopted = adoption and adoption.adopt(dossier, self._play.public())
        if not adopted:
            return None
        return structs.replace(adopted, character=structs.replace(adopted.character, id=NEWCOMER))

    def _put(self, adopted: Adopted, notes: str) -> None:
        old, play = adopted.character, self._play
        audience = GM_ONLY if old.npc else EVERYONE
        name = shorten(tidy(old.name), SHORT_TEXT) or "Unnamed"
        new = play.introduce(
            structs.replace(old, id="", name=name, audience=audience, notes=notes, benched=False)
        )
        for record in adopted.belongings:
            ties = {key: new.id for key, value in structs.asdict(record).items() if value == old.id}
            play.put(structs.replace(record, **ties | {"id": "", "audience": audience}))
        (self._hidden if old.npc else self._shown).append(new.name)

    def _scene(self, scene: Setting) -> None:
        title = shorten(scene.title, SHORT_TEXT) or "An imported scene"
        furnish = self._game.adoption and self._game.adoption.furnish
        titled = [card for card in scene.cards if 0 < len(card.title) <= SHORT_TEXT]
        counting = set(titled[:LONGEST_LIST] if furnish else ())
        written = [card for card in scene.cards if card.text or card not in counting]
        text = _cards(card for card in written if not card.secret)
        guide = "\n".join(filter(None, (scene.guide, _cards(c for c in written if c.secret))))
        if max(len(text), len(guide)) > LONG_TEXT:
            self._page("note", title, [Note("Cards", text)], [Note("Notes", guide)])
            text, guide = "", "Its cards and notes are in the atlas."
            self._report.unplaced.append(f"The cards of {title} are long, and go in the atlas.")
        planned = self._play.put(PlannedScene(title=title, text=text, guide=guide))
        if furnish and counting:
            furnish(self._play, planned.id, titled[:LONGEST_LIST])
        self._hidden.append(title)

    def _scenario(self, bundle: Bundle) -> None:
        if bundle.scenario and bundle.game != self._game.name:
            raise Refusal(f"That is {bundle.source}, and this table plays {self._game.title}.")
        if bundle.scenario:
            bundle.scenario.lay(self._play)
            self._hidden.append(bundle.scenario.title)

    def _page(self, kind: Kind, name: str, notes: list[Note], secrets: list[Note]) -> None:
        pieces = [
            Piece(shorten(note.label, SHORT_TEXT), note.text, secret)
            for some, secret in ((notes, False), (secrets, True))
            for note in some
        ]
        self._leaves.append(Leaf(kind, name, pieces))


def _check_size(dossier: Dossier) -> None:
    parts: list[Sized] = [dossier.aspects, dossier.skills, dossier.traits, dossier.talents]
    parts += [dossier.tracks, dossier.injuries]
    texts = [*dossier.aspects, *dossier.skills, *(one.text for one in dossier.injuries)]
    texts += [one.name + one.text for one in dossier.talents]
    texts += [one.name + one.text for one in dossier.traits]
    if max(map(len, parts)) > LONGEST_LIST:
        raise Refusal(f"{quoted(dossier.name)} has over {LONGEST_LIST} things of one kind.")
    if max(map(len, texts), default=0) > LONG_TEXT or sum(map(len, texts)) > 5 * LONG_TEXT:
        raise Refusal(
            f"The sheet of {quoted(dossier.name)} is too long: a field takes {LONG_TEXT:,} "
            f"characters, and all of them {5 * LONG_TEXT:,}."
        )


def _cards(cards: Iterable[Card]) -> str:
    return "\n".join(str(Note(card.title, card.text)) for card in cards)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed(names if more < 2 else [*names[:_MOST_NAMED], f"{more} more"])
