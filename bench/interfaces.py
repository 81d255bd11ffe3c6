"""Times every feature through each interface, at the usual size and at ten times it.

    python -m bench.interfaces [FOLDER]

It prints a row for each, with the worst first. Each figure is the CPU time of doing a thing once,
with compiled bytecode. The campaigns of `bench/campaign.py` are left in FOLDER, if one is given.
"""

import gc
import sys
import tempfile
from contextlib import ExitStack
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


def library(watch: Stopwatch, data: Path, ids: dict[str, str]) -> None:
    def call(row, work, *arguments):
        return watch.call(f"Library, `{name}`: `{row}`", work, *arguments)

    for name, id in ids.items():
        with ExitStack() as stack:
            table = call("Table.open()", stack.enter_context, tableside.Table.open(id, data))
            gm = table.gm
            call("view()", gm.view)
            call("sheet()", gm.sheet, gm.characters()[0])
            call("preview()", gm.preview, call("moves()", gm.moves)[0])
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
                row, slowest = f"Terminal, `{name}`: {what}, for a key", 0.0
                for key in [*keys.split(), "escape", "escape", "escape"]:
                    watch.call(row, press, screen, key)
                    slowest = max(slowest, watch.cpu[row][watch.times])
                watch.cpu[row][watch.times] = slowest


def sweep(watch: Stopwatch, folder: Path) -> None:
    times, server = watch.times, Server(folder)
    ids = campaign.lay(server.data, times)
    with server:
        watch.cpu["Command: `serve`"][times] = cpu_ms(server.process.pid)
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
    with tempfile.TemporaryDirectory() as scratch:
        folder, watch = Path(sys.argv[1] if sys.argv[1:] else scratch), Stopwatch()
        for times in campaign.SIZES:
            watch.times = times
            sweep(watch, folder / str(times))
    print(watch.table())


if __name__ == "__main__":
    main()
