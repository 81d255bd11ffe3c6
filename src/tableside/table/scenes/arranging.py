"""The GM's offers for scenes that are not being played: order, copy, delete, and their cast."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import named
from tableside.engine.ids import MADE_ID
from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.play import Play
from tableside.engine.record import GM, Record
from tableside.engine.sight import Sight
from tableside.table.cast.people import cast_of, each_person, kept_scenes
from tableside.table.scenes import storage
from tableside.table.scenes.changing import plan_scene
from tableside.table.scenes.offers import plan_offer, start_offer
from tableside.table.scenes.records import (
    Companion,
    KeptScene,
    PlannedScene,
    Scene,
    as_plan,
    is_busy,
    scenes_to_come,
)

K = TypeVar("K", bound=KeptScene)


def arranging_offers(kept: KeptScene | None, sight: Sight) -> Iterator[Offer]:
    """Yields the offers that plan, copy, move, start or edit scenes.

    `sight` is of the whole table, on which these offers act.
    """
    yield plan_offer()
    if sight.exists(KeptScene) or sight.exists(Scene):
        yield Offer("copy-scene", "Copy a scene", GM, form=partial(_ask_copy, kept, sight))
    if sight.exists(PlannedScene):
        yield Offer("move-scene", "Move a scene", GM, form=partial(_ask_place, kept, sight))
    if kept is None:
        return
    name, offer = kept.title, partial(Offer, by=GM, about=kept.id)
    if not is_busy(sight):
        yield start_offer(kept)
    yield offer("edit-scene", f"Edit {name}", form=partial(_ask_words, kept))
    if any(person.id not in kept.cast for person in each_person(sight)):
        yield offer(
            "add-cast", "Add from the cast", form=partial(_ask_cast, kept, sight), weight="move"
        )
    help = "Its own things go with it. Its people stay in the cast."
    yield offer("delete-scene", f"Delete {name}", do=partial(_delete, kept), help=help, grave=True)


def copy_scene(kept: KeptScene, play: Play) -> PlannedScene:
    """Plans a new scene with copies of this one's things as they stand, and the same people."""
    things = [thing for thing in _things_of(kept, play) if thing.portable]
    ids = {old.id: play.new_id() for old in (kept, *things) if MADE_ID.fullmatch(old.id)}
    for thing in things:
        # A record whose whole id is a name is the only one of its kind, and cannot be copied.
        if (copy := storage.with_ids(thing, ids)).id != thing.id:
            play.move(copy)
    return plan_scene(play, storage.with_ids(as_plan(kept), ids))


def _things_of(kept: KeptScene, sight: Sight) -> list[Record]:
    """Returns a scene's own things as they are stored, or would be if it is being played."""
    if not sight.find(Scene, kept.id):
        return sight.held_by(kept.id)
    held = storage.present_holders(sight)
    things = (sight.get(Record, id) for id, holder in held.items() if holder == kept.id)
    return [storage.packed(one, kept.id) for one in things if not isinstance(one, Step | Companion)]


def _ask_words(kept: KeptScene, ask: Ask) -> Effect:
    text = partial(ask.text, shared=True)
    changed = structs.replace(
        kept,
        title=text("title", "Where and when", default=kept.title, required=True),
        text=text("text", "What the players are told", default=kept.text, long=True),
        guide=text("guide", "Notes for the GM", default=kept.guide, long=True),
    )
    ask.confirm = "Save"
    return partial(_put, changed)


def _ask_cast(kept: KeptScene, sight: Sight, ask: Ask) -> Effect:
    others = [person for person in cast_of(sight) if person.id not in kept.cast]
    people = ask.some_of("who", "Who is in this scene", named(others), least=1)
    hidden = ask.yes_no("hidden", "They start out of the players' sight")
    added = {person.id: hidden for person in people}
    return partial(_put, structs.replace(kept, cast=kept.cast | added))


def _ask_which(scenes: list[K], opened: KeptScene | None, ask: Ask) -> K:
    default = next((scene for scene in scenes if scene == opened), scenes[0])
    return ask.one_of("scene", "Which scene", named(scenes), default=default)


def _ask_copy(opened: KeptScene | None, sight: Sight, ask: Ask) -> Effect:
    scenes = kept_scenes(sight)
    if sight.exists(Scene) and (present := storage.present_scene(sight)):
        scenes = [*scenes, present]
    kept = _ask_which(scenes, opened, ask)
    help = "The players see it when the scene starts."
    title = ask.text("title", "Where and when", default=kept.title, required=True, help=help)
    return partial(_copy, structs.replace(kept, title=title))


def _ask_place(opened: KeptScene | None, sight: Sight, ask: Ask) -> Effect:
    scenes = scenes_to_come(sight)
    planned = _ask_which(scenes, opened, ask)
    now = [scene.id for scene in scenes].index(planned.id) + 1
    place = ask.integer("place", "Its place among the scenes to come", 1, len(scenes), default=now)
    return partial(_move, planned, place)


def _move(planned: PlannedScene, place: int, play: Play) -> None:
    play.preparing = True
    scenes = [scene for scene in scenes_to_come(play) if scene.id != planned.id]
    scenes.insert(place - 1, planned)
    for order, scene in enumerate(scenes, 1):
        play.change(scene, order=order)


def _put(kept: KeptScene, play: Play) -> None:
    play.preparing = True
    play.put(kept)


def _copy(kept: KeptScene, play: Play) -> None:
    play.preparing = True
    copy_scene(kept, play)


def _delete(kept: KeptScene, play: Play) -> None:
    play.preparing = True
    for record in (kept, *play.held_by(kept.id)):
        play.discard(record.id)
    storage.forget_as_prepared(play, kept.id)
