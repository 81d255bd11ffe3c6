"""The tables and files that the benchmarks use, each at some multiple of its usual size."""

import json
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from random import Random

import tomli_w
from msgspec import structs
from PIL import Image

from tableside.bots.random_answers import random_answer
from tableside.engine.offer import Step
from tableside.engine.plugin.installed import game_names
from tableside.engine.record import Offstage, Record
from tableside.exchange.markdown import write_markdown
from tableside.exchange.markdown.sample import sample_world
from tableside.games.custom.design.files import write_definition
from tableside.games.custom.design.problems import checked
from tableside.games.custom.starters import definition_text
from tableside.log.entry import Entry
from tableside.log.opening import open_store
from tableside.refusal import Refusal
from tableside.table.library import Table
from tableside.table.scenes.changing import start_scene
from tableside.table.scenes.records import LeftScene, Session
from tests.exchange.samples import BACKUP, fari

SIZES = (1, 10)
ENTRIES, SEATS, PICTURES, VAULT_NOTES, SCENES = 3000, 3, 8, 500, 20
CHARACTERS, NOTES, ZONES, MOVES, FIELDS = 4, 200, 10, 8, 20
_SCENE, _SESSION = 100, 500
"""In entries."""
_WORDS = [word for word in write_markdown(sample_world()).split() if word.isalpha()]


def prose(random: Random, words: int) -> str:
    return " ".join(random.choices(_WORDS, k=words)).capitalize()


def lay(data: Path, times: int) -> dict[str, str]:
    """Stores a long Fate campaign, a map, a large custom game and a table of each game."""
    tables = {game: furnished(game, times) for game in game_names()}
    tables["map"], tables["built"] = mapped(times), furnished("custom", times)
    tables["built"].gm.act("define", text=definition(times))
    ids = {name: table.save(data) for name, table in tables.items()}
    with open_store(data) as store:
        log = islice(played(Table("fate", True, seed=1), Random(1)), ENTRIES * times)
        return ids | {"long": store.create("fate", "Long", log)}


def furnished(game: str, times: int) -> Table:
    table, random = Table(game, True, title=f"{game}-{times}", seed=1), Random(1)
    while len(table.gm.characters()) < CHARACTERS * times:
        fields = table.gm.offer("create-character").fields
        answers = {
            f.name: random_answer(random, f) for f in fields if f.fallback() is not f.stand_in()
        }
        table.gm.act("create-character", answers | {"name": f"Extra {len(table.entries)}"})
    for number in range(NOTES * times):
        table.gm.act("note", text=f"Élodie rings bell {number}.")
    return table


def played(table: Table, random: Random) -> Iterator[Entry]:
    """Yields entries without end: moves, notes, secrets, stars, undos, scenes and sessions."""
    referee, gm, due = table.referee, table.gm, ""
    viewer = referee.viewer(gm.id)
    starting = [one for one in referee.sight(viewer).all(Record) if not isinstance(one, Session)]

    while True:
        yield from table.entries
        table.entries.clear()
        if referee.number % _SCENE == 0 and due != "session":
            due = "end-session" if referee.number % _SESSION == 0 else due or "scene"
        chance, moves = random.random(), referee.moves(viewer)
        if due == "end-session" and not referee.state.of(Step):
            gm.act("end-session")
            due = "session"
        elif due and not referee.state.of(Step):
            effect = partial(_next_scene, starting if due == "session" else [], random)
            table.commit(referee.enact("scene", "Start a scene", effect))
            due = ""
        elif chance > 0.98 and (told := referee.recent[-1].lines):
            table.enact(gm.starring(told[0], True))
        elif chance < 0.1 or not moves:
            gm.act("note", text=prose(random, 25), secret=chance < 0.02)
        else:
            weights = [6 if placed.weight == "prompt" else 1 for placed in moves]
            try:
                placed = random.choices(moves, weights)[0]
                table.commit(referee.perform(viewer, placed, partial(random_answer, random)))
            except Refusal:
                gm.act("note", text="Hm.")


def _next_scene(starting: list[Record], random: Random, play) -> None:
    """A new session lays the table as it was at the start, since random moves never tidy up."""
    if starting:
        for record in (*play.all(LeftScene), *play.all(Offstage)):
            play.discard(record.id)
        for record in play.all(Record):
            if not isinstance(record, Session):
                play.remove(record)
        for record in starting:
            play.put(record)
    start_scene(play, prose(random, 4), prose(random, 30))


def mapped(times: int) -> Table:
    """Makes a Fate conflict that has begun, on a grid with a fighter in every second zone."""
    zones = [
        {
            "name": f"Street {n}",
            "links": [f"Street {n - step}" for step in (1, ZONES) if n >= step],
            "border": "2/1" if n % 7 == 0 else "0/0",
            "hidden": n % 20 == 13,
            "here": [] if n % 2 else [f"Fighter {n // 2}"],
        }
        for n in range(ZONES * times)
    ]
    fighters = [
        {"name": f"Fighter {n}", "side": ("players", "opposition")[n % 2], "skills": {"Guns": 4}}
        for n in range(len(zones) // 2)
    ]
    conflict = {"name": "Riot", "kind": "physical", "zones": zones}
    table = Table("fate", seed=1)
    scenario = {"title": "Riot", "conflicts": [conflict], "characters": fighters}
    table.gm.act("load-scenario", text=tomli_w.dumps(scenario))
    table.gm.act("begin")
    table.gm.act("initiative")
    return table


def definition(times: int) -> str:
    """Writes a starter's definition with more moves and fields. Ten times nears the limit."""
    game = checked(definition_text("salt-road"))
    move, stats = game.moves[0], game.character[1]
    moves = [structs.replace(move, name=f"Move {n}") for n in range(MOVES * times - 3)]
    sections = []
    for part in range(times):
        fields = (structs.replace(stats.fields[0], name=f"Stat {part} {n}") for n in range(FIELDS))
        sections.append(structs.replace(stats, name=f"Part {part}", fields=tuple(fields)))
    more = {"moves": (*game.moves, *moves), "character": (*game.character, *sections)}
    return write_definition(structs.replace(game, **more))


def adventure(times: int) -> str:
    """Each scene has five people of its own, a page, and a conflict on a map of five zones."""
    file: dict = {"game": "fate", "title": "Long", "cast": [], "pages": [], "scenes": []}
    sheet = {"aspects": ["Wary", "In Debt"], "secret_aspects": ["A Spy"], "skills": {"Fists": 3}}
    for scene in range(SCENES * times):
        people = [f"Person {scene}-{n}" for n in range(5)]
        zones = [
            {"name": f"Zone {n}", "here": [name], "links": [f"Zone {(n + 1) % 5}"]}
            for n, name in enumerate(people)
        ]
        conflict = {"name": "Fight", "kind": "physical", "zones": zones}
        file["cast"] += [{"name": name, **sheet} for name in people]
        file["pages"].append({"name": f"Place {scene}", "pieces": [["Description", "Wet."]]})
        file["scenes"].append({"title": f"At {scene}", "aspects": ["Fog"], "conflicts": [conflict]})
    return tomli_w.dumps(file)


def vault(times: int) -> dict[str, str]:
    """Writes notes of about 1,200 characters, each with properties, headings and six links."""
    random, count = Random(1), VAULT_NOTES * times

    def text() -> str:
        return f"{prose(random, 28)}, says [[Note {int(count ** random.random()) - 1}]]."

    return {
        f"Part {n % 20}/Shelf {n % 7}/Note {n}.md": (
            f"---\naliases: [Byname {n}]\ntags: [lore]\n---\n# Note {n}\n\n{text()}\n\n"
            f"## Rumours\n\n- {text()}\n- {text()}\n\n> [!note] Heard\n> {text()}\n\n"
            f"## Ties\n\n{text()} %% A remark. %%\n\n## GM notes\n\n{text()}\n"
        )
        for n in range(count)
    }


def fari_backup(times: int) -> bytes:
    count = 50 * times
    backup = {"characters": [fari(6)] * count, "scenes": BACKUP["scenes"] * count}
    return json.dumps(backup).encode()


def photo(width: int) -> bytes:
    """Makes a JPEG with a photo's grain."""
    size, file = (width, width * 3 // 4), BytesIO()
    shapes = Image.effect_noise((126, 95), 70).resize(size, Image.Resampling.BICUBIC)
    grain = Image.blend(shapes, Image.effect_noise(size, 30), 0.25)
    Image.merge("RGB", (shapes, grain, grain)).save(file, "JPEG", quality=92)
    return file.getvalue()
