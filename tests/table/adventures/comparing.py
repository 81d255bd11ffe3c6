"""Describes what a table has prepared without its ids, so that two tables can be compared."""

import json
import zlib

from msgspec import structs, to_builtins

from tableside.engine.ids import MADE_ID
from tableside.engine.record import Offstage, Record
from tableside.table.adventures.loading import load_adventure
from tableside.table.adventures.reading import read_adventure
from tableside.table.adventures.saving import save_adventure
from tableside.table.atlas.records import Page
from tableside.table.scenes import storage
from tableside.table.scenes.preparation import preparation
from tableside.table.scenes.records import Session, scenes_to_come
from tableside.table.sheets.history import HistoryLine
from tableside.table.sheets.making import BeingMade
from tableside.table.zones.records import Attached
from tableside.testing import Rig

OF_PLAY = BeingMade | HistoryLine


def saved(rig, **options):
    return save_adventure(rig.referee.game, rig.referee.sight(rig.referee.gm), **options)


def load(rig, text, **options):
    game = rig.referee.game
    adventure = read_adventure(game, text)
    rig.do(lambda play: load_adventure(game, adventure, play, **options))
    return rig


def loaded(game, text, **options):
    return load(Rig(game), text, **options)


def without_ids(records):
    """Each record as JSON, with each id replaced by a checksum of the record that it stands for."""
    texts = {record["id"]: json.dumps({**record, "id": ""}) for record in records}
    marks = {}

    def marked(text):
        plain = MADE_ID.sub(lambda id: marks.get(id[0], "?"), text)
        return json.dumps(json.loads(plain), sort_keys=True)

    for _ in range(4):
        marks = {id: f"#{zlib.crc32(marked(text).encode())}" for id, text in texts.items()}
    return sorted(map(marked, texts.values()))


def prepared_state(rig):
    """The table itself, each scene to come as it would start, and the cast as it is kept."""
    referee, sight = rig.referee, rig.sight

    def described(records):
        kept = (
            one for one in records if not one.lasting and not isinstance(one, Session | OF_PLAY)
        )
        return without_ids(to_builtins(list(kept)))

    scenes = [
        (
            scene.guide,
            described(preparation(referee, referee.gm.seat.id, scene.id).state.of(Record).values()),
        )
        for scene in scenes_to_come(sight)
    ]
    people = [one.id for one in sight.all(Offstage) if one.stored_with == one.id]
    cast = [
        structs.replace(one, audience=()) if isinstance(one, Attached) else one
        for one in map(storage.unpacked, sight.held_by(*people))
    ]
    return described([*sight.all(Record), *sight.all(Page), *cast]), scenes


def scenes_state(rig):
    """Each scene to come with its things and its people. It does not tell the party apart."""
    states = []
    for scene in scenes_to_come(rig.sight):
        things = [
            structs.replace(one, audience=()) if isinstance(one, Attached) else one
            for one in map(storage.unpacked, rig.sight.held_by(scene.id, *scene.cast))
        ]
        cast = {id: hidden for id, hidden in scene.cast.items() if rig.sight.held_by(id)}
        # Two people who are alike in everything would be one key.
        parts = [{"id": f"part-{id}", "who": id, "hidden": hidden} for id, hidden in cast.items()]
        states.append(
            without_ids(to_builtins([structs.replace(scene, order=0, cast={}), *parts, *things]))
        )
    return states


def party_state(rig):
    things = storage.party_things(rig.sight).values()
    kept = [thing for own in things for thing in own if not isinstance(thing, OF_PLAY)]
    return without_ids(to_builtins(kept))
