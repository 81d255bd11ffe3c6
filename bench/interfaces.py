"""Times every feature through each interface, at the usual size and at ten times it.

    python -m bench.interfaces [FOLDER]

It prints a row for each, with the worst first, and then the table that docs/performance.md has.
The campaigns of `bench/campaign.py` are left in FOLDER, if one is given.
"""

import compileall
import gc
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import tableside
from bench import campaign
from bench.routes import awkward_requests, requests
from bench.server.process import Server
from bench.stopwatch import Stopwatch, cpu_ms
from tableside.log.opening import open_store
from tableside.table.campaign import Campaign
from tableside.terminal.seat_session import SeatSession
from tableside.terminal.table_screen import TableScreen

PHOTO = campaign.photo(2000)
# Each is run with the GM's seat in the long campaign.
CALLS = {
    "story()": lambda gm: gm.story(),
    "unread()": lambda gm: gm.unread(),
    "mark_read()": lambda gm: gm.mark_read(),
    "act('note')": lambda gm: gm.act("note", text="Hm."),
    "edit_note()": lambda gm: gm.edit_note(gm.story_page().lines[-1], "Ah."),
    "star()": lambda gm: gm.star(gm.story_page().lines[-1]),
    "recap()": lambda gm: gm.recap(),
    "rewrite_recap()": lambda gm: gm.rewrite_recap("We ran."),
    "rules()": lambda gm: gm.rules("compell"),
    "atlas()": lambda gm: gm.atlas(),
    "atlas(words)": lambda gm: gm.atlas("whale lamp"),
    "outline()": lambda gm: gm.outline(),
    "prepare().view()": lambda gm: gm.prepare(gm.outline().to_come[-1].id).view(),
    "act('plan-scene')": lambda gm: gm.act("plan-scene", title="The mill"),
    "act('undo')": lambda gm: gm.act("undo"),
    "picture()": lambda gm: gm.picture(gm.pictures()[0].id, "thumbnail"),
    "add_picture()": lambda gm: gm.show_picture(gm.add_picture(PHOTO, "Harbour")),
    "save_adventure()": lambda gm: gm.table.save_adventure(),
}
KEYS = {
    "the table": "t",
    "the cast": "c",
    "the story": "s",
    "the rules, and a search": "h s t r",
    "the atlas, and a search": "a l a m",
    "the scenes and cast": "b",
    "the recap": "l",
    "the sheets": "v enter",
    "the editor": "e enter",
    "the menu, narrowed": "m u n",
    "the first move": "right",
    "a note": "n H i enter",
}
COMMANDS = {
    "roll": "roll {dice}dF+2",
    "odds DICE": "odds {dice}d12dl2",
    "odds GAME": "odds contingency --dice {dice} --pressure {times}",
    "resolve": "resolve contingency --dice 7,6,4",
    "rules": "rules fate compell",
    "simulate": "simulate contingency --runs {dice} --seed 1",
    "tables": "tables",
    "journal": "journal {long}",
    "journal --as recap": "journal {long} --as recap",
    "atlas": "atlas {long} --secrets",
    "atlas --vault": "atlas {long} --secrets --vault {folder}/vault.zip",
    "import, a vault": "import {folder}/vault.zip --table {fate}",
    "export --adventure": "export {long} {folder}/long.toml --adventure",
    "export": "export {long} {folder}/long.json",
    "import, a campaign": "import {folder}/long.json --data {folder}/away",
    "backup": "backup {folder}/backup",
    "restore": "restore {folder}/backup --data {folder}/restored",
}
DOCUMENTED = {
    "Open the campaign": "Library, `long`: `Table.open()`",
    "Greet its GM": "Socket, `long`: `hello`",
    "An action there": "HTTP, `long`: `POST actions`",
    "The Prepare page's lists": "HTTP, `long`: `GET outline`",
    "The recap": "HTTP, `long`: `GET journal/recap`",
    "Search the story, and find nothing": "HTTP, `long`: `GET journal/search?q=zeppelin`",
    "Search the atlas": "HTTP, `long`: `GET atlas/search?q=whale+lamp`",
    "Rename a page that many link to": "HTTP, `long`: `POST atlas/pages/{other_page}`",
    "Erase an early note": "HTTP, `long`: `POST erase`",
    "Upload a photo": "HTTP, `long`: `POST pictures?name=photo.jpg`, 12 megapixels",
    "Import the adventure": "HTTP, `long`: `POST import?name=Long.toml`",
    "Import the vault": "HTTP, `long`: `POST import?name=Vault.zip`, the first",
    "Again, with one note changed": "HTTP, `long`: `POST import?name=Vault.zip`, one note changed",
    "Download the atlas as a vault": "HTTP, `long`: `GET atlas.zip`",
    "Download the journal": "HTTP, `long`: `GET journal.html`",
    "Export the campaign": "HTTP, `long`: `GET export`",
    "Import that file": "HTTP, the host: `POST /api/import?name=long.json`",
    "An edit in the builder, with its odds": "HTTP, `built`: `POST definition/review`, moves",
    "The whole view of the map, over HTTP": "HTTP, `map`: `GET view`",
    "A key in the terminal, at the map": "Terminal, `map`: a note, for a key",
    "`tableside roll`": "Command: `roll`",
    "`tableside journal --as recap`": "Command: `journal --as recap`",
    "`tableside backup`": "Command: `backup`",
}


def library(watch: Stopwatch, data: Path, ids: dict[str, str]) -> None:
    def call(row, work, *arguments):
        return watch.call(f"Library, `{name}`: `{row}`", work, *arguments)

    for name, id in ids.items():
        with ExitStack() as stack:
            table = call("Table.open()", stack.enter_context, tableside.Table.open(id, data))
            gm = table.gm
            call("view()", gm.view)
            call("sheet()", gm.sheet, gm.characters()[0])
            call("moves()", gm.moves)
            for offer in {one.verb: one for one in gm.offers(fields=False)}.values():
                with suppress(tableside.Refusal):
                    call("preview()", gm.preview, offer)
            if name == "long":
                for row, work in CALLS.items():
                    call(row, work, gm)
                new = tableside.Table("fate")
                call("copy_between()", tableside.copy_between, table, new, "At 3", "Note 7")
                call("load_adventure()", new.load_adventure, campaign.adventure(watch.times))
                call("save()", new.save, data)


def terminal(watch: Stopwatch, data: Path, ids: dict[str, str]) -> None:
    def press(screen: TableScreen, key: str) -> None:
        screen.press(key)
        screen.draw(140, 50)

    def sit(table: Campaign) -> TableScreen:
        screen = TableScreen(SeatSession(table, table.referee.viewer(table.gm).seat))
        screen.draw(140, 50)
        return screen

    with open_store(data) as store:
        for name in ("long", "map", "built"):
            screen = watch.call(
                f"Terminal, `{name}`: sitting down", sit, Campaign(store, ids[name])
            )
            for what, keys in KEYS.items():
                for key in [*keys.split(), "escape", "escape", "escape"]:
                    watch.call(f"Terminal, `{name}`: {what}, for a key", press, screen, key)


def sweep(watch: Stopwatch, folder: Path) -> None:
    times, server = watch.times, Server(folder)
    ids = campaign.lay(server.data, times)
    with server:
        watch.note("Command: `serve`", cpu_ms(server.process.pid))
        watch.watch(server)
        if times == 1:
            awkward_requests(watch, server)
        # These add the vault, the scenes, the seats and the pictures that the others then read.
        requests(watch, server, ids)
    # The collector would otherwise charge the calls for looking at all that was made above.
    gc.freeze()
    library(watch, server.data, ids)
    terminal(watch, server.data, ids)
    environment = server.environment | {"TABLESIDE_DATA": str(server.data)}
    for row, line in COMMANDS.items():
        filled = line.format(**ids, folder=folder, times=times, dice=4 * times)
        watch.command(f"Command: `{row}`", filled, environment)


def main() -> None:
    compileall.compile_dir(Path(tableside.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder, watch = Path(sys.argv[1] if sys.argv[1:] else scratch), Stopwatch()
        for times in campaign.SIZES:
            watch.times = times
            sweep(watch, folder / str(times))
    print(watch.table({row: row for row in watch.worst_first()}), end="\n\n")
    print(watch.table(DOCUMENTED))


if __name__ == "__main__":
    main()
