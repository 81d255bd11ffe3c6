"""From the atlas into play: a scene at a location."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import named
from tableside.engine.forms.fields import LONG_TEXT
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.record import GM
from tableside.engine.sight import Sight
from tableside.refusal import Refusal
from tableside.table.atlas.editing import showing
from tableside.table.atlas.excerpts import (
    as_notes,
    for_the_gm,
    open_places,
    piece_for_the_gm,
)
from tableside.table.atlas.labels import is_secret
from tableside.table.atlas.markup import stretches
from tableside.table.atlas.opposition import MOST_ASPECTS
from tableside.table.atlas.records import Page, Piece
from tableside.table.atlas.scene_words import aspect_line, aspects_of, description_of, introduced
from tableside.table.atlas.showing import faces_at, shows_of, to_show
from tableside.table.cast.offers import scene_face_offers
from tableside.table.cast.people import is_person, person_of
from tableside.table.scenes.changing import plan_scene, start_planned
from tableside.table.scenes.records import KeptScene, PlannedScene, Scene, is_busy
from tableside.table.scenes.storage import put_in_scene, unpacked
from tableside.table.scenes.trial_stage import empty_stage, made_on


def plan_scene_at(game: Game, location: Page, play: Play) -> PlannedScene:
    """Plans a scene with a location's Description, Aspect and Faces. It reveals nothing yet."""
    if location.kind != "location":
        raise Refusal(f"{location.name} is not a location.")
    faces, aspects = faces_at(location.id, play), list(aspects_of(location))
    told = [*description_of(location), *map(aspect_line, aspects)]
    told += [introduced(face) for face in faces if not face.secret]
    sheets = ((face, person_of(face.id, play)) for face in faces)
    planned = PlannedScene(
        title=location.public_name,
        text="\n".join(told)[:LONG_TEXT],
        guide=as_notes(_notes(location, faces)),
        cast={
            person.id: face.secret or unpacked(person).hidden
            for face, person in sheets
            if person and is_person(person)
        },
        shows=shows_of(location, play),
    )
    scene = plan_scene(play, planned)
    if game.set_aspect and aspects:
        stage = empty_stage(play)
        stage.move(Scene(id=scene.id, title=scene.title, text=scene.text))
        for aspect in aspects[:MOST_ASPECTS]:
            game.set_aspect(stage, aspect)
        for thing in made_on(stage):
            put_in_scene(play, scene.id, thing)
    return scene


def prepare_scene_at(game: Game, location: Page, play: Play) -> None:
    play.preparing = True
    plan_scene_at(game, location, play)


def set_scene(game: Game, location: Page, play: Play) -> None:
    """Plans a scene at a location, and starts it at once."""
    if is_busy(play):
        raise Refusal("The table is in the middle of something. Finish it, or call it off, first.")
    start_planned(plan_scene_at(game, location, play), play)


def location_offers(game: Game, kept: KeptScene | None, sight: Sight) -> Iterator[Offer]:
    """The Prepare page's offers that draw on the atlas. `sight` is of the whole table."""
    if locations := [page for page in sight.all(Page) if page.kind == "location"]:
        form = partial(_ask_location, game, locations)
        yield Offer("plan-location", "Plan a scene at a location", GM, form=form)
    if not (isinstance(kept, PlannedScene) and kept.shows):
        return
    here = (page.id for page in locations if page.id in kept.shows)
    faces = [face for id in here for face in faces_at(id, sight) if not person_of(face.id, sight)]
    yield from scene_face_offers(game, kept, faces)
    form = partial(_ask_shown, kept, [page for page, _ in to_show(kept.shows, sight)])
    yield Offer("choose-pages", "Choose what the atlas shows", GM, form=form, about=kept.id)


def _ask_location(game: Game, locations: list[Page], ask: Ask) -> Effect:
    return partial(prepare_scene_at, game, ask.one_of("location", "Where", named(locations)))


def _ask_shown(planned: PlannedScene, pages: list[Page], ask: Ask) -> Effect:
    chosen = ask.some_of("pages", "Revealed when it starts", named(pages), default=pages)
    ask.confirm = "Save"

    def choose(play: Play) -> None:
        play.preparing = True
        play.change(planned, shows={page.id: planned.shows[page.id] for page in chosen})

    return choose


def _notes(location: Page, faces: list[Page]) -> Iterator[str]:
    """Yields all of the location that the players do not get, hidden Faces, and Faces' secrets."""
    for piece in showing(location, open_places(location, "description", "aspect")).pieces:
        yield from _held_back(piece, whole=not piece.shown)
    for face in faces:
        if face.secret:
            yield f"Hidden here: {introduced(face)}"
        for piece in face.pieces:
            secrets = _held_back(piece, whole=is_secret(piece) and not piece.shown)
            yield from (f"{face.public_name} – {secret}" for secret in secrets)


def _held_back(piece: Piece, *, whole: bool) -> Iterator[str]:
    """Yields a piece's words, or only its remarks, if it has any."""
    remarks = (for_the_gm(part) for part, secret in stretches(piece.text) if secret)
    if words := (piece_for_the_gm(piece) if whole else " ".join(remarks)).strip():
        yield f"{piece.label}: {words}" if piece.label else words
