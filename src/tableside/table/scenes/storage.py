"""Puts a scene's things and its people away as they stand, and takes them out again.

No watch hears of either, since nothing happens to them. A thing that cannot do without one that is
put away goes with it: a zone with its map, a consequence with the person who suffers it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import UNSET, json, structs

from tableside.engine.ids import MADE_ID
from tableside.engine.offer import Step
from tableside.engine.play import Play
from tableside.engine.record import GM_ONLY, NOBODY, Character, PutAway, Record, mentioned_in
from tableside.engine.sight import Sight
from tableside.table.scenes.records import Companion, KeptScene, PlannedScene, Scene, SceneGuide
from tableside.table.zones.records import Attached, Token
from tableside.table.zones.secrecy import attach, return_token

R = TypeVar("R", bound=Record)

Holders = dict[str, str]
"""By a record's id, the id of the scene or the person that holds it. A person holds themself."""

AS_PREPARED_SUFFIX = "-prepared"
"""Ends the id of a copy of a thing as it was before play touched it."""
UNTITLED = "untitled"
"""In place of a scene's id, for what is on the table while no scene is being played."""


def holders(sight: Sight, scene: str, leaving: Iterable[Record]) -> Holders:
    """Who would hold these records, and all on the table that cannot do without them."""
    mentioning: defaultdict[str, list[Record]] = defaultdict(list)
    held = {record.id: record.id if record.kept_with == "cast" else scene for record in leaving}
    for record in sight.all(Record) if held else ():
        if not record.lasting:
            for id in mentioned_in(record) - {record.id}:
                mentioning[id].append(record)
    waiting = list(held)
    while waiting:
        id = waiting.pop()
        for record in mentioning[id]:
            if record.kept_with == "cast":
                continue
            if record.without(id) is not None:
                # It may do without each, and not without all, as a shared turn order does.
                if record.id not in held and not without_all(
                    record, held.keys() & mentioned_in(record)
                ):
                    held[record.id] = scene
                    waiting.append(record.id)
                continue
            # What hangs on two people, or on a person and a place, belongs to their scene.
            holder = held[id] if held.get(record.id, held[id]) == held[id] else scene
            if held.get(record.id) != holder:
                held[record.id] = holder
                waiting.append(record.id)
    return held


def left_behind(play: Play) -> list[Record]:
    """The things and people on the table that stay with the scene when it is left."""
    steps = _waiting_steps(play)
    brought = {companion.who for companion in play.all(Companion)}
    if any(step.waits_with_scene for step in steps):
        # A conflict that is under way keeps its map, so only people can come along.
        found = (play.find(Record, id) for id in brought)
        brought = {one.id for one in found if one and one.kept_with == "cast"}
    staying = play.claimed() | brought | needed_by_prompts(play)
    return [r for r in play.all(Record) if r.kept_with != "table" and r.id not in staying]


def needed_by_prompts(play: Play) -> set[str]:
    """The ids of what must stay on the table until a waiting prompt is answered."""
    return mentioned_in([step for step in _waiting_steps(play) if not step.waits_with_scene])


def _waiting_steps(play: Play) -> list[Step]:
    """Lists the steps that still wait.

    The step that this action answers is over, unless the action has already renewed it.
    """
    renewed = play.answering in play.pending.changes
    return [step for step in play.all(Step) if renewed or step.id != play.answering]


def put_away(play: Play, held: Holders) -> None:
    """Puts records away with their holders.

    What stays on the table forgets them, as it would if they were deleted.
    """
    for id, holder in held.items():
        play.move(packed(play.get(Record, id), holder))
    for record in play.all(Record) if held else ():
        if not record.lasting and record.id != play.answering:
            _forget(play, record, mentioned_in(record) & held.keys())


def take_out(play: Play, holders: Iterable[str]) -> list[Record]:
    """Puts back on the table all that these scenes and people hold, and gives it."""
    things = [unpacked(thing) for thing in play.held_by(*holders)]
    for thing in things:
        play.move(thing)
    _leave_with_what_they_need(play, things)
    for thing in things:
        if now := play.find(Record, thing.id):
            ids = filter(MADE_ID.fullmatch, mentioned_in(now) - {*now.audience})
            _forget(play, now, [id for id in ids if not play.find(Record, id)])
    taken = {thing.id for thing in things}
    for thing in things:
        attached = play.find(Attached, thing.id)
        if isinstance(attached, Token) and attached.who not in taken:
            return_token(play, attached)
        elif attached:
            # A player's character that it hangs on may have been hidden since.
            attach(play, attached)
    return [now for thing in things if (now := play.find(Record, thing.id))]


def _leave_with_what_they_need(play: Play, things: list[Record]) -> None:
    """Puts a thing away again with whatever it cannot do without, if that is still away.

    So a token waits until its person and its map are on the table together.
    """
    while moves := {
        thing.id: packed(thing, needed.stored_with)
        for thing in things
        for id in sorted(filter(MADE_ID.fullmatch, mentioned_in(thing)))
        if (needed := play.find_anywhere(id)) and needed.stored_with and not thing.without(id)
    }:
        for thing in moves.values():
            play.move(thing)
        things = [thing for thing in things if thing.id not in moves]


def packed(record: Record, holder: str) -> Record:
    """The record as it is stored while put away. Only the GM sees it, whoever did before."""
    audience = GM_ONLY if record.audience else NOBODY
    return structs.replace(record, audience=audience, put_away=PutAway(holder, record.audience))


def unpacked(record: Record) -> Record:
    if record.put_away is UNSET:
        return record
    return structs.replace(record, audience=record.put_away.audience, put_away=UNSET)


def with_ids(record: R, ids: Mapping[str, str]) -> R:
    """Returns a copy in which each of these ids, its own too, is replaced by a new one."""
    text = MADE_ID.sub(lambda id: ids.get(id[0], id[0]), json.encode(record).decode())
    return json.decode(text, type=type(record))


def keep_as_prepared(play: Play, holder: str, things: Iterable[Record]) -> None:
    """Keeps copies of a scene or a person and what they hold, unless that was done before."""
    if not play.held_by(_holder_of_copies(holder)):
        for thing in things:
            copy = packed(unpacked(thing), _holder_of_copies(holder))
            play.move(structs.replace(copy, id=thing.id + AS_PREPARED_SUFFIX))


def as_prepared(sight: Sight, holder: str) -> list[Record]:
    """A scene or a person and what they held, as they were before play. Empty if never played."""
    copies = map(unpacked, sight.held_by(_holder_of_copies(holder)))
    return [structs.replace(one, id=one.id.removesuffix(AS_PREPARED_SUFFIX)) for one in copies]


def forget_as_prepared(play: Play, holder: str) -> None:
    for copy in play.held_by(_holder_of_copies(holder)):
        play.discard(copy.id)


def count_as_prepared(play: Play) -> None:
    """Keeps the present scene and its people as prepared, if they were made at the live table."""
    playing = play.first(Scene)
    if play.held_by(_holder_of_copies(playing.id if playing else UNTITLED)):
        return
    held = present_holders(play)
    if scene := present_scene(play, held):
        things: defaultdict[str, list[Record]] = defaultdict(list, {scene.id: [scene]})
        for id, holder in held.items():
            things[holder].append(play.get(Record, id))
        for holder, records in (things | party_things(play, held)).items():
            keep_as_prepared(play, holder, records)


def party_things(sight: Sight, held: Holders | None = None) -> dict[str, list[Record]]:
    """By the id of each of the party, their sheet and what they carry from scene to scene."""
    party: dict[str, list[Record]] = {one.id: [] for one in sight.all(Character) if not one.npc}
    held = held or present_holders(sight)
    for record in sight.all(Record) if party else ():
        stays = not (record.id in held or record.lasting or isinstance(record, Step))
        if stays and (owners := mentioned_in(record) & party.keys()):
            party[record.id if record.id in party else max(owners)].append(record)
    return party


def present_holders(sight: Sight) -> Holders:
    """Who would hold the things and people on the table, if all were put away now."""
    scene = sight.first(Scene)
    own = [record for record in sight.all(Record) if record.kept_with != "table"]
    return holders(sight, scene.id if scene else UNTITLED, own)


def present_scene(sight: Sight, held: Holders | None = None) -> PlannedScene | None:
    """The scene being played, as a plan that would start it as it now stands."""
    scene, held = sight.first(Scene), held or present_holders(sight)
    if scene is None and UNTITLED not in held.values():
        return None
    if scene is None:
        things = (sight.get(Record, id) for id, holder in held.items() if holder == UNTITLED)
        shown = (thing.called for thing in things if not thing.hidden)
        scene = Scene(id=UNTITLED, title=next(shown, "Untitled"))
    return PlannedScene(
        id=scene.id,
        title=scene.title,
        text=scene.text,
        guide="\n\n".join(guide.text for guide in sight.all(SceneGuide)),
        cast={id: sight.get(Record, id).hidden for id, holder in held.items() if holder == id},
        cue=scene.cue,
    )


def is_as_prepared(play: Play, record: Record) -> bool:
    """Says whether a record was prepared, and has had no change since but who may see it."""
    copy = play.find_anywhere(record.id + AS_PREPARED_SUFFIX)
    if copy is None:
        return False
    return structs.replace(unpacked(copy), id=record.id, audience=record.audience) == record


def put_in_scene(play: Play, scene: str, record: Record) -> None:
    """Gives a new thing to a scene that is not being played. It comes on when the scene does."""
    play.move(packed(structs.replace(record, id=record.id or play.new_id()), scene))


def forget_in_scenes(play: Play, scenes: Iterable[KeptScene], person: str) -> None:
    """Takes a deleted person out of these scenes, with all there that cannot do without them."""
    for scene in scenes:
        cast = {id: hidden for id, hidden in scene.cast.items() if id != person}
        play.change(scene, cast=cast, reveals=tuple(id for id in scene.reveals if id != person))
        gone = {person}
        while gone:
            lost, gone = gone, set()
            for thing in play.held_by(scene.id):
                left = without_all(thing, lost & mentioned_in(thing))
                if left is None:
                    play.discard(thing.id)
                    gone.add(thing.id)
                elif left != thing:
                    play.move(left)


def _holder_of_copies(holder: str) -> str:
    """Returns the id under which a holder's prepared copies are put away.

    It is not the id of the holder's own copy, since whatever holds itself is a person.
    """
    return f"{holder}-as{AS_PREPARED_SUFFIX}"


def _forget(play: Play, record: Record, gone: Iterable[str]) -> None:
    if left := without_all(record, gone):
        play.move(left)
    else:
        play.delete(record)


def without_all(record: R, gone: Iterable[str]) -> R | None:
    """What is left of a record once all of these are gone."""
    left: R | None = record
    for id in sorted(gone):
        left = left and left.without(id)
    return left
