"""A Fate conflict on 100 zones with 50 tokens: python -m bench.zone_map

"To every screen" is by the wall clock, from sending an action to a real server on loopback until
the last of six sockets has its news, which is after it is on disk. "CPU" is the rules and the six
screens' news alone, with no server.
"""

import json
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import tomli_w
from websockets.sync.client import connect

from bench.server.process import Server
from tableside.engine.screen import Screen
from tableside.testing import Rig

SIDE = 10
TOKENS = 50
PLAYERS = 5
ACTIONS = 300
# The first of these that is on offer is taken; a turn goes to each of the last three in rotation.
ANSWERS = ("initiative", "defend", "keep", "waive-spin", "take-stress", "take-consequence", "go")
TURNS = ("attack", "move", "maneuver")


def city(rows=SIDE):
    zones = [
        {
            "name": f"Street {n}",
            "links": [f"Street {n - 1}"] * (n % SIDE > 0) + [f"Street {n - SIDE}"] * (n >= SIDE),
            "border": "2/1" if n % 7 == 0 else "0/0",
            "hidden": n % 20 == 13,
            "aspects": [{"text": "Market Stalls", "kind": "cover"}] * (n % 5 == 0),
            "here": [f"Fighter {n // 2}"] * (n % 2 == 0 and n // 2 < TOKENS),
        }
        for n in range(SIDE * rows)
    ]
    fighters = [
        {
            "name": f"Fighter {n}",
            "side": "opposition" if n % 2 else "players",
            "aspects": ["Spoiling for a Fight"],
            "skills": {"Guns": 4, "Athletics": 2},
        }
        for n in range(TOKENS * rows // SIDE)
    ]
    victories = [{"side": "players", "by": "take-out"}]
    conflict = {"name": "Riot", "kind": "physical", "zones": zones, "victories": victories}
    return tomli_w.dumps({"title": "Riot", "conflicts": [conflict], "characters": fighters})


def next_verb(verbs, number):
    wanted = (*ANSWERS, TURNS[number % len(TURNS)], "give-in", "stay", "pass")
    return next(verb for verb in wanted if verb in verbs)


def in_process():
    rig = Rig("fate")
    times = defaultdict(list)

    def timed(label, action):
        began = time.process_time()
        action()
        times[label].append((time.process_time() - began) * 1000)

    timed("loading the scenario, CPU", lambda: rig.act("load-scenario", text=city()))
    for seat in [rig.gm, *(rig.join(f"Player {n}") for n in range(PLAYERS))]:
        screen = Screen(rig.referee, seat.id)
        screen.whole()
        rig.listeners.append(screen.news)
    rig.act("begin")
    referee, gm = rig.referee, rig.gm.id
    for number in range(ACTIONS):
        offers = {h.offer.verb: h.id for h in referee.moves(referee.viewer(gm)) if h.step}
        id = offers[next_verb(offers, number)]
        if "attack" in offers:
            timed("a form with its odds, CPU", lambda id=id: referee.draft(gm, id, {}).preview())
        timed("an action, CPU", lambda id=id: rig.commit(referee.decide(gm, id, {})))
    return times


class Seat:
    def __init__(self, socket, token):
        self.socket, self.sections = socket, {}
        socket.send(json.dumps({"token": token}))
        self.hear("hello")

    def hear(self, kind):
        while True:
            message = json.loads(self.socket.recv(timeout=30))
            assert "error" not in message, message
            self.sections |= message.get("sections", {})
            if message["is"] == kind:
                return

    def offers(self):
        heads = (head for one in self.sections.values() if one for head in one.get("offers", ()))
        return {head["verb"]: head["id"] for head in heads}

    def act(self, verb, **answers):
        offer = self.offers()[verb]
        action = {"do": "act", "n": 1, "request": uuid4().hex, "offer": offer, "answers": answers}
        self.socket.send(json.dumps(action))


def over_sockets(server, stack):
    made = server.ask("/api/tables", server.host_key, {"game": "fate"})
    table = f"/api/tables/{made['table']}"
    joining = ({"invite": made["invite"], "name": f"Player {n}"} for n in range(PLAYERS))
    tokens = [
        made["token"],
        *(server.ask(f"{table}/seats", "", one)["token"] for one in joining),
    ]
    url = f"ws://127.0.0.1:{server.port}{table}/live"
    seats = [
        Seat(stack.enter_context(connect(url, proxy=None, max_size=None)), token)
        for token in tokens
    ]
    gm = seats[0]

    def timed(verb, **answers):
        began = time.perf_counter()
        gm.act(verb, **answers)
        for seat in seats:
            seat.hear("news")
        taken = (time.perf_counter() - began) * 1000
        gm.hear("reply")
        return taken

    timed("load-scenario", text=city())
    timed("begin")
    return [timed(next_verb(gm.offers(), number)) for number in range(ACTIONS)]


def main():
    times = in_process()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        server = stack.enter_context(Server(Path(folder)))
        times["an action, to every screen"] = over_sockets(server, stack)
    print("| Measure | Runs | Median ms | 95th percentile | Slowest |\n|---|--:|--:|--:|--:|")
    for label, runs in times.items():
        high = sorted(runs)[int(len(runs) * 0.95)]
        figures = f"{statistics.median(runs):.1f} | {high:.1f} | {max(runs):.1f}"
        print(f"| {label.capitalize().replace('cpu', 'CPU')} | {len(runs)} | {figures} |")


if __name__ == "__main__":
    main()
