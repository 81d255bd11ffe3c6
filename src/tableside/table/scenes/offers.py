"""The GM's offers for scenes at the live table."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import named
from tableside.engine.offer import Effect, Offer, Step
from tableside.engine.override import edit_form
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.record import GM, GM_ONLY, Record
from tableside.engine.sight import Sight
from tableside.table.scenes.changing import plan_scene, start_planned, start_scene
from tableside.table.scenes.ending import end_session_offer
from tableside.table.scenes.records import (
    Companion,
    KeptScene,
    LeftScene,
    PlannedScene,
    Scene,
    SceneGuide,
    is_busy,
    scenes_left,
    scenes_to_come,
)

SCENES_WAIT = "To end the scene or the session, first finish or call off the open prompt."

_Weight = Literal["move"] | None

_NEXT_SCENES, _LAST_SCENES = 3, 12
"""How many of each the live table offers. The Prepare page has them all."""


def scene_offers(game: Game, sight: Sight) -> Iterator[Offer]:
    if not sight.sees(GM_ONLY):
        return
    yield plan_offer()
    scene = sight.first(Scene)
    if scene and (guide := sight.first(SceneGuide)):
        form = partial(edit_form, guide)
        yield Offer("edit-guide", "Edit the notes for the GM", GM, form=form, about=scene.id)
    elif scene:
        yield Offer("add-guide", "Add notes for the GM", GM, form=_ask_guide, about=scene.id)
    if is_busy(sight):
        return
    about = scene.id if scene else ""
    to_come, left = nearest_scenes(sight)
    # In the middle of a conflict, leaving it is rare, and must not crowd out its moves.
    weight: _Weight = None if sight.exists(Step) else "move"
    if to_come:
        label, start = f"Next scene: {to_come[0].title}", partial(start_planned, to_come[0])
        yield Offer("next-scene", label, GM, start, about=to_come[0].id, weight=weight)
    yield Offer("scene", "Start a new scene", GM, form=_ask_scene, about=about, weight=weight)
    for kept in (*to_come, *left):
        # The card of the first to come has the button for the next scene already.
        is_next = kept in to_come[:1]
        yield structs.replace(start_offer(kept, None if is_next else weight), unlisted=is_next)
    yield end_session_offer(game, sight)


def companion_offers(scene: Scene, sight: Sight) -> Iterator[Offer]:
    if sight.sees(GM_ONLY):
        help = "They stay on the table when the scene changes. All else stays with this scene."
        label = "Bring along…"
        yield Offer("bring-along", label, GM, form=_ask_companions, about=scene.id, help=help)


def plan_offer() -> Offer:
    return Offer("plan-scene", "Plan a scene", GM, form=_ask_plan)


def start_offer(kept: KeptScene, weight: _Weight = "move") -> Offer:
    start = partial(start_planned, kept)
    if isinstance(kept, LeftScene):
        label = f"Return to {kept.title}"
        return Offer("return-to-scene", label, GM, start, about=kept.id, weight=weight)
    return Offer("start-scene", "Start this scene", GM, start, about=kept.id, weight=weight)


def nearest_scenes(sight: Sight) -> tuple[list[KeptScene], list[KeptScene]]:
    """The first few scenes to come, and the last few that were left, the nearest first."""
    return [*scenes_to_come(sight)[:_NEXT_SCENES]], [*scenes_left(sight)[::-1][:_LAST_SCENES]]


def _ask_scene(ask: Ask) -> Effect:
    title = ask.text("title", "Where and when", example="The docks, at dawn") or "A new scene"
    text = ask.text("text", "What is going on", long=True)
    return partial(_start, title, text)


def _start(title: str, text: str, play: Play) -> None:
    start_scene(play, title, text)


def _ask_plan(ask: Ask) -> Effect:
    planned = PlannedScene(
        title=ask.text("title", "Where and when", required=True),
        text=ask.text("text", "What the players are told", long=True),
        guide=ask.text("guide", "Notes for the GM", long=True),
    )
    return partial(_plan, planned)


def _plan(planned: PlannedScene, play: Play) -> None:
    play.preparing = True
    plan_scene(play, planned)


def _ask_guide(ask: Ask) -> Effect:
    return partial(_add_guide, ask.text("text", "Notes for the GM", required=True, long=True))


def _add_guide(text: str, play: Play) -> None:
    play.put(SceneGuide(text=text))


def _ask_companions(ask: Ask) -> Effect:
    things = [one for one in ask.sight.all(Record) if one.kept_with != "table" and one.portable]
    brought = {companion.who for companion in ask.sight.all(Companion)}
    default = [thing for thing in things if thing.id in brought]
    chosen = ask.some_of("who", "Who and what comes along", named(things), default=default)
    return partial(_bring_along, {thing.id for thing in chosen})


def _bring_along(ids: set[str], play: Play) -> None:
    companions = {companion.who: companion for companion in play.all(Companion)}
    for id in sorted(ids ^ companions.keys()):
        if id in companions:
            play.remove(companions[id])
        else:
            play.put(Companion(who=id))
