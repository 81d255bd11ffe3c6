"""The GM's offers about one person, who may be a Face, a sheet, or both."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice, named
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game, Strengthen
from tableside.engine.record import GM, GM_ONLY, Character, Record
from tableside.engine.sight import Sight
from tableside.table.atlas import opposition
from tableside.table.atlas.editing import tell, write
from tableside.table.atlas.records import Page, Piece
from tableside.table.cast import moving
from tableside.table.cast.page_names import name_shown_page_after
from tableside.table.cast.people import (
    cast_of,
    face_of,
    is_person,
    kept_scenes,
    link,
    person_of,
    scenes_of,
)
from tableside.table.scenes.records import KeptScene
from tableside.table.scenes.storage import unpacked
from tableside.text.names import fold
from tableside.text.phrases import listed

_OUT_OF_SIGHT = "They start out of the players' sight"


def face_offers(game: Game, face: Page, sight: Sight) -> Iterator[Offer]:
    """Offers to give a sheet to a Face who has none."""
    if game.oppose:
        form = partial(_ask_opposition, game, face, sight)
        yield Offer(
            "make-opposition", "Make opposition", GM, form=form, about=face.id, weight="move"
        )
    for person in cast_of(sight):
        if fold(person.called) == fold(face.public_name) and not face_of(person.id, sight):
            label, same = f"This is {person.called} of the cast", partial(_link, face, person)
            help = "The page and that sheet become one person."
            yield Offer("same-person", label, GM, same, about=face.id, help=help, basis=person.id)
            return


def scene_face_offers(game: Game, scene: KeptScene, faces: list[Page]) -> Iterator[Offer]:
    """Offers to give a sheet to one of the Faces of a scene's location, within that scene."""
    if game.oppose and faces:
        label, form = "Make opposition of a Face", partial(_ask_face, game, scene, faces)
        yield Offer("make-opposition", label, GM, form=form, about=scene.id, weight="move")


def person_offers(game: Game, person: Record, sight: Sight) -> Iterator[Offer]:
    """Yields the GM's offers about one of the cast.

    `sight` is of the whole table, and `person` is as stored.
    """
    name, offer = person.called, partial(Offer, by=GM, about=person.id)
    offstage = person.stored_with == person.id
    if offstage:
        yield offer("bring-on", "Bring on now", form=partial(_ask_entrance, person), weight="move")
    scenes = [scene for scene in kept_scenes(sight) if person.id not in scene.cast]
    if scenes and is_person(person):
        form = partial(_ask_scene, person, scenes)
        yield offer("add-to-scene", "Add to a scene", form=form, weight="move")
    yield from card_offers(game, person, sight)
    if offstage:
        delete, help = partial(_delete, person), _on_deleting(person, sight)
        yield offer("delete-person", f"Delete {name}", do=delete, help=help, grave=True)


def card_offers(game: Game, person: Record, sight: Sight) -> Iterator[Offer]:
    """Leads from a person's card to their page, or gives them one."""
    if not (is_person(person) and sight.sees(GM_ONLY)):
        return
    if face := face_of(person.id, sight):
        label, point = "Open their page", partial(_point_to, face)
        yield Offer("open-page", label, GM, point, about=person.id, page=face.id)
    else:
        label, give = "Give them a page", partial(_give_page, game, person)
        help = "Adds a hidden Face to the atlas, who is the same person."
        yield Offer("give-page", label, GM, give, about=person.id, help=help)


def _ask_opposition(game: Game, face: Page, sight: Sight, ask: Ask) -> Effect:
    face, strengthen = opposition.ask_foe(game, face, ask)
    places: list[Choice[KeptScene | str]] = [
        Choice("cast", "Offstage, in the cast"),
        Choice("table", "On the table now, hidden"),
        *(Choice(one.item, one.label, section="In a scene") for one in named(kept_scenes(sight))),
    ]
    where = ask.one_of("where", "Where they go", places, default="cast")
    if isinstance(where, KeptScene):
        return _ask_part_in(where, game, face, strengthen, ask)
    if where == "table":
        return partial(opposition.oppose, game, face, strengthen=strengthen)

    def make(play: Play) -> None:
        play.preparing = True
        opposition.sheet_for(game, face, strengthen, play)

    return make


def _ask_face(game: Game, scene: KeptScene, faces: list[Page], ask: Ask) -> Effect:
    face = ask.one_of("who", "Who", named(faces))
    return _ask_part_in(scene, game, *opposition.ask_foe(game, face, ask), ask)


def _ask_part_in(
    scene: KeptScene, game: Game, face: Page, strengthen: Strengthen | None, ask: Ask
) -> Effect:
    hidden = ask.yes_no("hidden", _OUT_OF_SIGHT, default=True)

    def make(play: Play) -> None:
        play.preparing = True
        person = opposition.sheet_for(game, face, strengthen, play)
        moving.add_to_scene(person, scene, hidden, play)

    return make


def _ask_hidden(person: Record, ask: Ask) -> bool:
    if not person.concealable:
        return True
    return ask.yes_no("hidden", _OUT_OF_SIGHT, default=unpacked(person).hidden)


def _ask_entrance(person: Record, ask: Ask) -> Effect:
    hidden = _ask_hidden(person, ask)

    def bring_on(play: Play) -> None:
        moving.bring_person_on(person, hidden, play)
        name_shown_page_after(play.get(Record, person.id), play)

    return bring_on


def _ask_scene(person: Record, scenes: list[KeptScene], ask: Ask) -> Effect:
    scene, hidden = ask.one_of("scene", "Which scene", named(scenes)), _ask_hidden(person, ask)

    def add(play: Play) -> None:
        play.preparing = True
        moving.add_to_scene(person, scene, hidden, play)

    return add


def _on_deleting(person: Record, sight: Sight) -> str:
    sentences = ["Their sheet goes, with all that has happened to them."]
    if scenes := scenes_of(person, sight):
        sentences.append(f"They are taken out of {listed([one.title for one in scenes])}.")
    if face_of(person.id, sight):
        sentences.append("Their page stays in the atlas.")
    return " ".join(sentences)


def _delete(person: Record, play: Play) -> None:
    play.preparing = True
    moving.delete_offstage(person, play)


def _link(face: Page, person: Record, play: Play) -> None:
    play.preparing = True
    link(play, face.id, person.id)


def _point_to(face: Page, play: Play) -> None:
    """Answers a seat that cannot follow a link, such as one in a terminal."""
    tell(play, GM_ONLY, f"{face.name} has a page in the atlas.", face)


def _give_page(game: Game, person: Record, play: Play) -> None:
    """Takes a Face of the same name who has no sheet, if there is one."""
    key = fold(person.called)
    namesakes = (one for one in play.all(Page) if one.kind == "face" and one.key == key)
    if face := next((one for one in namesakes if not person_of(one.id, play)), None):
        tell(play, GM_ONLY, f"{person.called} is the Face of that name in the atlas.", face)
    else:
        pieces = (Piece("Concept", _concept_of(game, unpacked(person), play)),)
        hidden = unpacked(person).hidden
        face = write(Page(kind="face", name=person.called, pieces=pieces, secret=hidden), play)
    link(play, face.id, person.id)
    if person.stored_with:
        play.preparing = True
        play.lines.clear()


def _concept_of(game: Game, person: Record, sight: Sight) -> str:
    if game.adoption and isinstance(person, Character):
        return game.adoption.describe(person, sight.public()).concept
    return ""
