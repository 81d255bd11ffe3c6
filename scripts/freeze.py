"""Freezes a campaign of each game in mid-conflict, as a database and as an export file.

    python scripts/freeze.py [FOLDER]

Run it once for each format, before its release. tests/frozen/ then proves that every later release
opens what that one stored. It overwrites nothing.
"""

import json
import sys
import tempfile
import tomllib
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from tableside.bots.random_answers import random_answer
from tableside.engine.offer import Step
from tableside.engine.plugin.dossier import SceneCard
from tableside.engine.record import EVERYONE, Character
from tableside.engine.sight import Sight
from tableside.exchange.bundle import Bundle, ImportedScene
from tableside.exchange.campaign import write_campaign
from tableside.exchange.character import export_character
from tableside.exchange.formats import ENDING, FORMAT
from tableside.exchange.markdown import read_markdown
from tableside.exchange.placing import Placing
from tableside.log.credentials import Credential, digest
from tableside.log.format import LATEST
from tableside.log.opening import open_store
from tableside.table.atlas.editing import reveal
from tableside.table.atlas.records import Page
from tableside.table.campaign import Campaign
from tableside.table.library import Table
from tableside.table.scenes.records import Scene

FOLDER = Path(__file__).parents[1] / "tests" / "frozen" / f"format-{max(FORMAT, LATEST)}"
"""Named for the format of the export files or of the database, whichever is higher."""

MID_CONFLICT = {
    "breakdown": "roll-pool",
    "contingency": "roll-action",
    "turbopulp": "settle",
    "plot-stress": "raise",
    "fate": "defend",
    "custom": "choose",
}
"""By game, a verb that is on offer only while a conflict is under way."""

LEAST_MOVES, MOST_MOVES = 25, 60

REGION = """# The Reeds

Theme: Nothing stays buried

Twist: The dykes were cut on purpose
"""


def picture(colour: str) -> bytes:
    file = BytesIO()
    Image.new("RGB", (48, 32), colour).save(file, "PNG")
    return file.getvalue()


def furnished(game: str, seed: int) -> Table:
    table = Table(game, starter=True, seed=seed)
    sam, lee = table.join("Sam"), table.join("李")
    party = Sight(table.referee.state, None).public().party(Character)
    for player, character in zip((sam, lee), party, strict=False):
        player.act("claim", about=character)
    first = Sight(table.referee.state, None).only(Scene)
    table.gm.act("frame-scene" if game == "breakdown" else "scene")
    table.gm.act("return-to-scene", about=first)
    sam.star(sam.story()[-1])
    sam.act("note", text="I have the key.\nCafé at nine 🎲", secret=True)
    sam.edit_note(sam.act("note", text="We go at **dawn**.")[0], "We go at **dusk**.")
    table.gm.show_picture(table.gm.add_picture(picture("teal"), "Harbour", alt="Green water"))
    table.gm.add_picture(picture("maroon"), "The traitor")
    if orders := table.game.policy.orders:
        lee.act("standing-orders", orders=[orders[-1].name])
    lee.act("no-go", text="Spiders")
    table.gm.act("add-counter", name="Doom", secret=True)
    scene = ImportedScene(
        "The toll bridge", [SceneCard("Thick fog"), SceneCard("Sawn beam", secret=True)]
    )
    bundle = Bundle("notes", scenes=[scene], world=read_markdown({"Reeds.md": REGION}))
    table.commit(Placing(bundle, table.gm.id).carry_out(table.referee))
    show = table.referee.enact("reveal", "Reveal", lambda play: reveal(play.only(Page), None, play))
    table.commit(show)
    return table


def played(game: str, seed: int) -> Table | None:
    """None if this seed's play does not stop in a conflict soon enough."""
    table, random = furnished(game, seed), Random(seed)
    referee = table.referee
    for count in range(MOST_MOVES):
        moves = [(one, placed) for one in referee.viewers.values() for placed in referee.moves(one)]
        waiting = {placed.offer.verb for _, placed in moves if placed.step}
        if count >= LEAST_MOVES and MID_CONFLICT[game] in waiting:
            return table
        if not moves:
            return None
        weights = [10 if placed.weight == "prompt" else 1 for _, placed in moves]
        [(viewer, placed)] = random.choices(moves, weights)
        table.commit(referee.perform(viewer, placed, partial(random_answer, random)))
        if count == LEAST_MOVES // 2:
            table.gm.act("undo")
    return None


def story(campaign: Campaign, seat: str, before: str | None = None) -> list[str]:
    page = campaign.story(seat, before)
    earlier = story(campaign, seat, page.earlier) if page.earlier else []
    return earlier + [line.text for line in page.lines]


def freeze(game: str, folder: Path) -> None:
    table = next(filter(None, map(partial(played, game), range(500))))
    referee, sight = table.referee, Sight(table.referee.state, None)
    # Each seat's token is its name, so that a test can see old links still working.
    credentials = [
        Credential(digest(one.seat.name), "seat", id) for id, one in referee.viewers.items()
    ]
    with tempfile.TemporaryDirectory() as scratch, open_store(Path(scratch)) as store:
        id = store.create(game, referee.settings.title, table.entries, credentials, table.pictures)
        campaign = Campaign(store, id)
        export = "".join(write_campaign(campaign))
        stories = {one.seat.name: story(campaign, seat) for seat, one in referee.viewers.items()}
        store.database.copy_to(folder / f"{game}.sqlite3")
    hero = sight.party(Character)[0]
    adventure = table.save_adventure()
    expected = {
        "scenes": [scene["title"] for scene in tomllib.loads(adventure.text)["scenes"]],
        "records": len(referee.state.records),
        "steps": len(sight.all(Step)),
        "character": hero.name,
        "stories": stories,
        "pictures": {one.id: sha256(one.data).hexdigest() for one in table.pictures},
    }
    files = {
        ENDING: export,
        "adventure.toml": adventure.text,
        f"character.{ENDING}": export_character(
            hero.id, referee, frozenset(EVERYONE), table.pictures
        )[1],
        "expected.json": json.dumps(expected, ensure_ascii=False, indent=1) + "\n",
    }
    for ending, text in files.items():
        (folder / f"{game}.{ending}").write_text(text, encoding="utf-8", newline="")
    print(f"{game}: {referee.number} entries")


def main(folder: Path = FOLDER) -> None:
    if folder.exists():
        sys.exit(f"{folder} exists already. What has been frozen is never made again.")
    folder.mkdir(parents=True)
    for game in MID_CONFLICT:
        freeze(game, folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
