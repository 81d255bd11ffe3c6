"""Leaving one scene for another, and one session for the next."""

from collections.abc import Callable

from msgspec import structs

from tableside.engine.play import Play, Watch, watch
from tableside.engine.record import EVERYONE, GM_ONLY, Record
from tableside.refusal import Refusal
from tableside.table.scenes import storage
from tableside.table.scenes.records import (
    CONTINUED,
    MOST_SCENES,
    KeptScene,
    LeftScene,
    PlannedScene,
    Scene,
    SceneGuide,
    Session,
)
from tableside.table.scenes.waiting import gather_planned


def on_scene_start(react: Callable[[Play, Scene], None]) -> Watch:
    """Reacts when a scene first starts, once its things are on the table. A return is no start."""

    def started(play: Play, old: Scene | None, new: Scene | None) -> None:
        if new and not old and not new.resumed:
            react(play, new)

    return watch(Scene, started)


def on_scene_end(react: Callable[[Play, Scene], None]) -> Watch:
    """Reacts when a scene is left, before its things are put away."""
    return watch(Scene, lambda play, old, new: react(play, old) if old and not new else None)


def on_session_end(react: Callable[[Play], None]) -> Watch:
    return watch(Session, lambda play, old, new: react(play) if old and not new else None)


def plan_scene(play: Play, scene: PlannedScene) -> PlannedScene:
    """Adds a scene to those to come. The hidden things that it `reveals` are put away in it."""
    if len(play.all(PlannedScene)) >= MOST_SCENES:
        raise Refusal(f"A table holds up to {MOST_SCENES:,} scenes to come. Delete some first.")
    scene = play.put(scene)
    gather_planned(play)
    return play.get(PlannedScene, scene.id)


def end_scene(play: Play) -> None:
    """Leaves the scene being played. The rules clear what they clear, and the rest is put away."""
    scene, guides = play.first(Scene), play.all(SceneGuide)
    for record in (*play.all(Scene), *guides):
        play.remove(record)
    play.settle()
    gather_planned(play)
    if scene is None:
        return
    held = storage.holders(play, scene.id, storage.left_behind(play))
    # Those who come along, or stay to finish a prompt, are of this scene too, and return with it.
    cast = {one.id: one.hidden for one in play.all(Record) if one.kept_with == "cast"}
    left = LeftScene(
        id=scene.id,
        title=scene.title,
        text=scene.text,
        guide="\n\n".join(guide.text for guide in guides),
        cast=cast,
        cue=scene.cue,
        order=max((one.order for one in play.all(LeftScene)), default=0) + 1,
        number=scene.number,
    )
    storage.put_away(play, held)
    play.put(left)


def start_scene(play: Play, title: str, text: str = "", *, cue: str = "", about: str = "") -> Scene:
    """Leaves the scene being played for a new one. `about` is the character who framed it."""
    end_scene(play)
    return _open(play, Scene(title=title, text=text, cue=cue), about)


def start_planned(kept: KeptScene, play: Play) -> None:
    """Leaves the scene being played for one that was planned, or returns to one that was left."""
    end_scene(play)
    kept = play.find(KeptScene, kept.id) or kept
    play.revealed = True
    if isinstance(kept, PlannedScene) and kept.id:
        storage.keep_as_prepared(play, kept.id, [kept, *play.held_by(kept.id)])
        for person in kept.cast:
            storage.keep_as_prepared(play, person, play.held_by(person))
        for member, things in storage.party_things(play).items():
            storage.keep_as_prepared(play, member, things)
    bring_on(play, kept)
    play.remove(kept)
    if kept.guide:
        play.put(SceneGuide(text=kept.guide))
    scene = Scene(id=kept.id, title=kept.title, text=kept.text, cue=kept.cue)
    if isinstance(kept, LeftScene):
        scene = structs.replace(scene, resumed=True, number=kept.number)
    _open(play, scene)
    if isinstance(kept, PlannedScene):
        # Every game imports this module, and a command such as `odds` needs no atlas.
        from tableside.table.atlas.showing import show_pages

        show_pages(kept.shows, play)


def bring_on(play: Play, kept: KeptScene) -> None:
    """Takes out a scene's things and its cast, each in or out of sight as the scene has them."""
    things = storage.take_out(play, [kept.id, *kept.cast])
    people = (one for one in things if one.id in kept.cast and one.concealable)
    hidden = {person.id: kept.cast[person.id] for person in people}
    for id, hide in (hidden | dict.fromkeys(kept.reveals, False)).items():
        if (record := play.find(Record, id)) and record.hidden != hide:
            play.put(structs.replace(record, audience=GM_ONLY if hide else EVERYONE))


def end_session(play: Play) -> None:
    session = play.only(Session)
    end_scene(play)
    play.remove(session)
    play.settle()
    start_session(play, session.number + 1)


def start_session(play: Play, number: int) -> None:
    play.put(Session(number=number))
    play.announce(f"Session {number}", style="session")


def _open(play: Play, scene: Scene, about: str = "") -> Scene:
    if not scene.resumed:
        last = max((one.number for one in play.all(LeftScene)), default=0)
        scene = structs.replace(scene, number=last + 1)
    scene = play.put(scene)
    if scene.resumed:
        play.announce(scene.title + CONTINUED, style="scene")
    else:
        play.announce(scene.title, quote=scene.text, style="scene", about=about)
    play.settle()
    return scene
