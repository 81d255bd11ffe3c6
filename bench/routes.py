"""The HTTP requests that `bench.interfaces` times.

They leave out the routes that reach another machine, stop the server or send the client's files.
"""

import json
from base64 import b64encode

from bench import campaign
from bench.server.process import Server
from bench.stopwatch import Stopwatch
from tests.exchange.samples import CORTEX, zipped
from tests.server.seats import Seat, new_table

# Each line is a path, or a path and its body. Names in braces are filled in.
GM_REQUESTS = [
    *("story", "outline", "view?scene=none", "view?scene={scene}", "view?scene={person}"),
    *("links", "characters", "characters/{character}", "copyable", "pictures", "discord"),
    *("rules?q=compell", "rules/terms", "rules/pages", "rehearsal", "sheets.html"),
    *("journal", "journal/sessions/{session}", "journal/scenes/{heading}", "journal/recap"),
    *("journal/search?q=the+sea", "journal/search?q=zeppelin", "journal/charts"),
    *("journal/charts?session={session}", "journal.md", "journal.html", "notes?line={line}"),
    *("atlas", "atlas/search?q=whale+lamp", "atlas/pages/{page}", "atlas.md", "atlas.zip"),
    *("adventure", "pictures/{picture}?size=screen", ("pictures/{picture}/show", {})),
    ("atlas/pages/{page}/reveal", {"preview": True}),
    ("atlas/pages/{page}/reveal", {}),
    ("atlas/pages/{page}/hide", {"piece": 0}),
    (
        "atlas/pages",
        {"kind": "note", "name": "New", "pieces": [{"label": "", "text": "[[Note 1]]"}]},
    ),
    ("atlas/pages/{other_page}", {"kind": "location", "name": "Renamed", "pieces": []}),
    ("atlas/pages/{other_page}/prepare", {}),
    ("atlas/pages/{other_page}/delete", {}),
    ("atlas/sample", {}),
    ("journal/recap", {"session": "{session}", "text": "We ran."}),
    ("stars", {"line": "{line}"}),
    ("notes/edit", {"line": "{line}", "text": "**Later**, at [[Note 2]]."}),
    ("read", {"line": "{line}"}),
    ("erase/preview", {"line": "{old_note}"}),
    ("erase", {"line": "{old_note}"}),
    ("pictures/{picture}/erase", {}),
    ("discord/user", {"user": "1" * 18}),
    ("invite", {}),
]
PLAYER_REQUESTS = [
    *("view", "story", "read", "journal/recap", "journal/search?q=the+sea"),
    *("atlas", "atlas/search?q=whale", "atlas/pages/{page}"),
    ("atlas/pages", {"kind": "note", "name": "Mine", "pieces": [{"label": "", "text": "Hm."}]}),
]
HOST_REQUESTS = [
    *("/", "/api/health", "/metrics", "/api/games", "/api/tables", "/api/odds", "/api/saved-games"),
    *("/api/games/fate/rules?q=compell", ("/api/games/fate/house-rules", {})),
    ("/api/tables", {"game": "fate", "starter": "vault"}),
    ("/api/odds", {"game": "contingency", "answers": {"dice": "1..8"}}),
]
AWKWARD_FILES = {
    "a TOML key of 20,000 parts": ("a.toml", lambda: b"a." * 20_000 + b"a=1"),
    "a zip of 490,000 headings": ("a.zip", lambda: zipped({"a.md": "# a\n" * 490_000})),
    "a zip of 120,000 files": ("a.zip", lambda: zipped({f"{n}": "" for n in range(120_000)})),
    "JSON nested 1,000,000 deep": ("a.json", lambda: b"[" * 1_000_000),
    "an actor with 900,000 unknown fields": (
        "a.json",
        lambda: json.dumps(CORTEX | {"flags": {f"k{n}": "a" for n in range(900_000)}}).encode(),
    ),
}
AWKWARD_NOTES = {
    "20,000 combining marks": {"text": "a" + "\u0301" * 10_000 + "\u0316" * 9999},
    "a whisper to 10,000 long names": {"text": "Hi", "to": ["é " * 50] * 10_000},
    "120,000 answers": {f"a{n}": 1 for n in range(120_000)},
}


class TimedSeat(Seat):
    def __init__(self, watch: Stopwatch, server: Server, table: str, token: str, name: str) -> None:
        super().__init__(server, table, token)
        self.watch, self.name = watch, name

    def time(self, path: str, body=None, about="", *, method="", refusable=False, **names: str):
        """Times a request. A body of bytes is a file, and any other is sent as JSON."""
        method, address = method or ("GET" if body is None else "POST"), path.format(**names)
        row = ", ".join(filter(None, (f"HTTP, {self.name}: `{method} {path}`", about)))
        if isinstance(body, dict):
            text = json.dumps(body)
            for name, value in names.items():
                text = text.replace(f"{{{name}}}", value)
            body = text.encode()
        url = address if path.startswith("/") else f"{self.path}/{address}"
        headers = {"authorization": f"Bearer {self.token}"}
        response = self.watch.request(
            row,
            lambda: self.server.http.request(
                method, url, content=body, headers=headers, timeout=600
            ),
        )
        assert refusable or response.status_code == 200, f"{row}: {response.text}"
        return response

    def time_each(self, table: list, **names: str) -> None:
        for line in table:
            path, body = (line, None) if isinstance(line, str) else line
            self.time(path, body, "a preview" if "preview" in (body or ()) else "", **names)

    def time_form(self, verb: str, text: str) -> None:
        """Times an offer whose answer is the text of a file."""
        body = {"offer": self.offer(verb), "answers": {"text": text}}
        self.time("preview", body, verb)
        self.time("actions", body, verb)

    def time_play(self) -> dict:
        """Times a first visit and some play, and gives the view."""

        def greet(**greeting: str) -> None:
            with self.screen(**greeting):
                pass

        self.watch.request(f"Socket, {self.name}: `hello`", greet)
        view = self.time("view").json()
        sheet = next(panel["about"] for panel in view["panels"] if panel.get("sheet"))
        move = next(one for one in view["offers"] if one.get("group", "play") == "play")
        self.time("sheets/{id}", id=sheet)
        self.time("preview", {"offer": move["id"]})
        self.time("actions", {"offer": self.offer("roll"), "answers": {"dice": "4dF"}})
        return view


def requests(watch: Stopwatch, server: Server, ids: dict[str, str]) -> None:
    host, gms = TimedSeat(watch, server, "", server.host_key, "the host"), {}
    for name, id in ids.items():
        gm = gms[name] = TimedSeat(watch, server, id, host.token, f"`{name}`")
        gm.token = gm.time("/api/tables/{id}/gm", {}, "which opens the table", id=id).json()[
            "token"
        ]
    gm = gms.pop("long")
    player, names = _prepare(gm, watch.times)
    for seat in (*gms.values(), gm):
        seat.time_play()
    gm.ask(f"atlas/pages/{names['page']}/reveal", {})
    player.time_each(PLAYER_REQUESTS, **names)
    gm.ask(f"atlas/pages/{names['page']}/hide", {})
    gm.time_each(GM_REQUESTS, **names)
    host.time_each(HOST_REQUESTS)
    copy = host.time("/api/import?name=long.json", gm.time("export").content).json()
    host.time("/api/tables/{id}", method="DELETE", id=copy["table"])
    player.time("claim", {"code": player.time("seats/{seat}/move", {}, **names).json()["code"]})
    copied = {"table": gm.table, "token": gm.token, "ids": [names["scene"], names["page"]]}
    gms["fate"].time("rehearsal", {"runs": 10, "seed": 1})
    gms["map"].time("copy", copied)
    new = new_table(server, "fate")
    crowd = TimedSeat(watch, server, new.table, new.token, "`crowd`")
    crowd.time("import?name=fari.json", campaign.fari_backup(watch.times))
    crowd.time("view")
    crowd.time_form("load-scenario", campaign.adventure(watch.times))
    crowd.time("solo", {})
    _build(gms["built"], host)


def _prepare(gm: TimedSeat, times: int) -> tuple[TimedSeat, dict[str, str]]:
    """Brings a vault, scenes, pictures and players, and gives one player and some ids."""
    notes = campaign.vault(times)
    gm.time("import?name=Vault.zip", zipped(notes), "the first")
    gm.time("import?name=Vault.zip", zipped(notes), "unchanged")
    notes[next(iter(notes))] += "\nOne more line."
    gm.time("import?name=Vault.zip", zipped(notes), "one note changed")
    gm.time("import?name=Long.toml", campaign.adventure(times).encode())
    for number in range(campaign.PICTURES * times):
        gm.time("pictures?name=small.jpg", campaign.photo(100 + number))
    picture = gm.time("pictures?name=photo.jpg", campaign.photo(4032), "12 megapixels").json()
    door = {"invite": gm.ask("links")["invite"]}
    for number in range(campaign.SEATS * times):
        gm.time("door", door)
        seat = gm.time("seats", door | {"name": f"Player {number}"}).json()
    waiting = gm.time("seats/{seat}/return", door, seat=seat["seat"]).json()
    gm.time_each(
        [("return", {"token": "{token}"}), ("return/cancel", {"token": "{token}"})], **waiting
    )
    gm.act("note", text="**Now**, at [[Note 1]].")
    outline, session = gm.ask("outline"), gm.ask("journal")["sessions"][1]["id"]
    headings = gm.ask(f"journal/sessions/{session}")["headings"]
    lines = (line for one in headings for line in gm.ask(f"journal/scenes/{one['id']}")["lines"])
    pages = {page["name"]: page["id"] for page in gm.ask("atlas")["pages"]}
    return TimedSeat(gm.watch, gm.server, gm.table, seat["token"], "a player"), {
        "seat": seat["seat"],
        "picture": picture["picture"],
        "scene": outline["to_come"][-1]["id"],
        "person": outline["cast"][-1]["id"],
        "character": gm.ask("characters")["characters"][0]["id"],
        "session": session,
        "heading": headings[-1]["id"],
        "line": gm.ask("story")["story"][-1]["id"],
        "old_note": next(line["id"] for line in lines if line["text"].startswith("GM:\n")),
        # These two are the pages that most others link to.
        "page": pages["Note 0"],
        "other_page": pages["Note 1"],
    }


def _build(gm: TimedSeat, host: TimedSeat) -> None:
    draft = gm.time("definition").json()["draft"]
    definition = draft["definition"]
    definition["moves"][0]["dice"] += " + 1d4"
    for part in ("moves", "character"):
        gm.time("definition/review", {"definition": definition, "opened": [part, 0]}, part)
    gm.time("definition/file", draft)
    gm.time("definition/changes", draft)
    gm.time("definition", draft)
    data = b64encode(draft["source"].encode()).decode()
    gm.time("definition/load", {"draft": draft, "name": "game.toml", "data": data})
    gm.time_form("define", draft["source"].replace("Salt Road", "Dust Road"))
    saved = host.time("/api/saved-games", {"game": "custom", "draft": draft}).json()
    host.time("/api/saved-games/{id}", method="DELETE", id=saved["id"])


def awkward_requests(watch: Stopwatch, server: Server) -> None:
    """Times the costliest things that one seat can send. Most are refused."""
    seat = new_table(server, "fate")
    gm = TimedSeat(watch, server, seat.table, seat.token, "awkward")
    for about, (name, make) in AWKWARD_FILES.items():
        gm.time(f"import?name={name}", make(), about, refusable=True)
    for about, answers in AWKWARD_NOTES.items():
        gm.time("actions", {"offer": gm.offer("note"), "answers": answers}, about, refusable=True)
