"""Puts one imported character on a table, with their belongings, their notes and their secrets."""

from collections.abc import Sequence, Sized

from msgspec import structs

from tableside.engine.forms.fields import LONG_TEXT, SHORT_TEXT
from tableside.engine.play import Play
from tableside.engine.plugin.dossier import NEWCOMER, Adopted, Dossier, Note
from tableside.engine.plugin.game import Game
from tableside.engine.record import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    PLAYERS,
    Audience,
    Character,
    Record,
)
from tableside.exchange.bundle import ImportedCharacter
from tableside.exchange.character import LONGEST_LIST, appearance_in, restored
from tableside.exchange.leftover_notes import as_notes, left_out, note_pages
from tableside.exchange.report import CharacterReport
from tableside.refusal import Refusal
from tableside.table.atlas.opposition import as_if_revealed, sheet_for
from tableside.table.atlas.records import Page
from tableside.table.atlas.trees import PageTree
from tableside.table.pictures.records import Appearance
from tableside.table.scenes import storage
from tableside.table.zones.records import Attached
from tableside.text.phrases import quoted, shorten
from tableside.text.typed import tidy


class CharacterImporter:
    def __init__(self, game: Game, play: Play) -> None:
        self._game, self._play = game, play
        self.characters: list[Character] = []
        self.pages: list[PageTree] = []
        """Pages for the atlas: whatever is secret, too long for a sheet, or has no sheet."""
        self._faces: dict[int, Appearance | None] = {}
        """The foes for whom the game made no sheet: each Face's place in `pages`, and its look."""

    def add(
        self, arrival: ImportedCharacter, report: CharacterReport, *, npc: bool, shown: bool
    ) -> None:
        """Adds one character, and fills in `report` with the kept notes and any remarks."""
        audience = EVERYONE if shown else GM_ONLY
        if adoption := self._game.adoption:
            report.stunts_label = adoption.talents_label
            report.consequences_label = adoption.injuries_label
        found = arrival.original and restored(arrival.original, self._game)
        if found and found[0].npc == npc:
            self._restore(*found, audience)
        else:
            self._adopt(arrival, report, npc, audience)
        if not npc and not shown:
            report.remarks.append("They were hidden from the players, and stay hidden.")

    def join_cast(self, pages: Sequence[Page]) -> list[Record]:
        """Puts the hidden foes offstage, and returns them. `pages` are its own, once added.

        A foe who became a Face is made ordinary opposition, where the game has any.
        """
        play = self._play
        play.settle()
        foes: list[Record] = [one for one in self.characters if one.npc and one.hidden]
        storage.put_away(play, storage.holders(play, storage.UNTITLED, foes))
        for place, look in self._faces.items():
            # The page has only what their own sheet showed, beside its secrets.
            foes.append(foe := sheet_for(self._game, as_if_revealed(pages[place]), None, play))
            if look:
                give_offstage(look, foe.id, play)
        return foes

    def _restore(self, old: Character, belongings: Sequence[Record], audience: Audience) -> None:
        new = self._introduce(old, audience)
        for record in belongings:
            if isinstance(record, Attached) and record.hidden and not old.hidden:
                # The record that kept this one hidden is not imported, so this one must itself be
                # secret.
                record = structs.replace(record, secret=True)
            marks = (mark for mark in record.audience if mark in (ANYONE, GM, PLAYERS, old.id))
            kept = tuple(new.id if mark == old.id else mark for mark in marks)
            self._put(record, old, new, GM_ONLY if new.hidden or not kept else kept)

    def _adopt(
        self, arrival: ImportedCharacter, report: CharacterReport, npc: bool, audience: Audience
    ) -> None:
        dossier, gm = _fitted(arrival.dossier).but(npc=npc), self._game.gm
        adoption = self._game.adoption
        look = appearance_in(arrival.original, self._game) if arrival.original else None
        adopted = adoption and adoption.adopt(dossier, self._play.public())
        report.kept = as_notes(adopted.left if adopted else dossier)
        made: list[object] = [dossier.name, report.kept, dossier.secrets, arrival.reference]
        if adopted:
            report.remarks += adopted.remarks
            overflow = self._take(adopted, report, audience)
            if look:
                who = self.characters[-1].id
                self._play.put(structs.replace(look, id="", who=who, secret=False))
            made += [adopted.character, adopted.belongings, adopted.remarks]
            if dossier.secrets:
                report.remarks.append(f"Their secret notes go in the atlas, for the {gm} alone.")
            if arrival.reference:
                report.remarks.append(f"The rules text of their fields goes in the {gm}’s atlas.")
            if overflow or dossier.secrets or arrival.reference:
                notes = [*overflow, *arrival.reference]
                self.pages += note_pages("note", dossier.name, notes, dossier.secrets)
        else:
            notes = [*report.kept, *arrival.reference]
            remark = f"This game has no sheet for them: they go in the {gm}’s atlas."
            if npc and self._game.oppose:
                self._faces[len(self.pages)] = look
                notes = [Note("Concept", dossier.concept), *notes] if dossier.concept else notes
                remark = f"They become ordinary opposition, with all else in the {gm}’s atlas."
            self.pages += note_pages("face", dossier.name, notes, dossier.secrets)
            report.remarks.append(remark)
        report.remarks += left_out([*arrival.headings, *dossier.skills], made)

    def _take(self, adopted: Adopted, report: CharacterReport, audience: Audience) -> list[Note]:
        """Stores the records that a game made. Returns the notes if they do not fit the sheet."""
        old, overflow = structs.replace(adopted.character, id=NEWCOMER), []
        notes = "\n".join(filter(None, (old.notes, *map(str, report.kept))))
        if len(notes) > LONG_TEXT:
            notes, overflow = old.notes, report.kept
            report.remarks.append(
                f"Their notes are too long for a sheet, and go in the {self._game.gm}’s atlas."
            )
        new = self._introduce(structs.replace(old, notes=notes), audience)
        for record in adopted.belongings:
            self._put(record, old, new, audience)
        return overflow

    def _introduce(self, old: Character, audience: Audience) -> Character:
        name = shorten(tidy(old.name), SHORT_TEXT) or "Unnamed"
        new = structs.replace(old, id="", name=name, audience=audience, benched=False)
        self.characters.append(self._play.introduce(new))
        return self.characters[-1]

    def _put(self, record: Record, old: Character, new: Character, audience: Audience) -> None:
        ties = {key: new.id for key, value in structs.asdict(record).items() if value == old.id}
        self._play.put(structs.replace(record, **ties | {"id": "", "audience": audience}))


def give_offstage(look: Appearance, who: str, play: Play) -> None:
    """Gives a copy of an appearance to a person who is offstage."""
    if play.held_by(who):
        new = structs.replace(look, id=play.new_id(), who=who, secret=False)
        play.move(storage.packed(new, who))


def _fitted(dossier: Dossier) -> Dossier:
    """Shortens the dossier's name to fit a sheet, and refuses a dossier that is too large."""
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
    name = tidy(dossier.name)
    if len(name) > SHORT_TEXT:
        notes = [Note("Full name", name), *dossier.notes]
        return dossier.but(name=shorten(name, SHORT_TEXT), notes=notes)
    return dossier.but(name=name or "Unnamed")
