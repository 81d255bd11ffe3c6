"""The GM adds a victory condition."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from tableside.kit import Ask, Choice, Effect, Play, named
from tableside.kit.maps import Zone, ZoneGraph, attach

from ..arena import Arena
from ..conflict import Conflict
from ..ladder import HIGHEST, rung
from ..rules import ruleset_of
from ..sheet import MOST, Sheet, Side, opposite
from ..victory import Collect, Find, Lead, Protect, Reach, RoundLimit, TakeOut, Trap, Victory
from .aspects import RIVALS


class _Asking:
    """The questions of each kind of condition."""

    def __init__(self, conflict: Conflict, graph: ZoneGraph, ask: Ask) -> None:
        self.conflict, self.ask, self.id = conflict, ask, conflict.id
        self.track = graph.map.track
        self.zones = named(graph.zones.values())
        self.sheets = [sheet for who in graph.tokens if (sheet := ask.sight.find(Sheet, who))]
        self.finds: tuple[Zone, ...] = ()

    def kinds(self) -> list[Choice[Callable[[Side], Victory]]]:
        kinds: list[tuple[str, str, Callable[[Side], Victory], object]] = [
            ("take-out", "Take out every opponent", self.take_out, True),
            ("reach", "Reach a zone", self.reach, self.zones),
            ("trap", "Wall the opponents in", self.trap, self.zones),
            ("collect", "Collect things", self.collect, self.zones),
            ("lead", "Gain a lead", self.lead, True),
            ("protect", "Take out someone protected", self.protect, self.sheets),
            ("rounds", "Hold out for a time", self.rounds, True),
        ]
        return [Choice(ask, label, value=value) for value, label, ask, fits in kinds if fits]

    def take_out(self, side: Side) -> Victory:
        return TakeOut(conflict=self.id)

    def reach(self, side: Side) -> Victory:
        zone = self.ask.one_of("zone", "Zone", self.zones)
        runners = [Choice("anyone", "Anyone"), Choice("everyone", "Everyone")]
        runners += [
            Choice(c.item.id, c.label) for c in named(self.sheets) if c.item.side != opposite(side)
        ]
        who = self.ask.one_of("who", "Who must get there", runners, default="anyone")
        one = "" if who in ("anyone", "everyone") else who
        return Reach(conflict=self.id, zone=zone.id, who=one, everyone=who == "everyone")

    def trap(self, side: Side) -> Victory:
        zones = [Choice("", "Any zone", value="any")]
        zones += [Choice(zone.item.id, zone.label) for zone in self.zones]
        zone = self.ask.one_of("zone", "In", zones, default="")
        return Trap(
            conflict=self.id, zone=zone, border=self._amount("border", "With a border of", 8)
        )

    def collect(self, side: Side) -> Victory:
        ask, ruleset = self.ask, ruleset_of(self.ask.sight)
        item = ask.text("item", "One of them is called", example="clue") or "clue"
        help = "With none chosen, every zone has one."
        self.finds = ask.some_of("zones", "Only in these zones", self.zones, help=help, tucked=True)
        most = len(self.finds) or (MOST if self.track else min(len(self.zones), MOST))
        help = "Each takes a zone of its own. Add zones to ask for more."
        count = ask.integer("count", "How many", 1, most, default=4, help=help)
        rungs = {rank: rung(rank) for rank in range(HIGHEST + 1)}
        difficulty = ask.one_of("difficulty", "Difficulty", rungs, default=2)
        names = {
            skill: skill for skill in (*self.conflict.skills("attack", ruleset), *ruleset.skills)
        }
        skills = ask.some_of("skills", "Skills, if not the Attack skills", names, tucked=True)
        return Collect(
            conflict=self.id,
            count=count,
            item=item,
            skills=skills,
            difficulty=difficulty,
            anywhere=not self.finds,
        )

    def lead(self, side: Side) -> Victory:
        return Lead(conflict=self.id, zones=self._amount("lead", "Zones ahead", 6))

    def protect(self, side: Side) -> Victory:
        return Protect(conflict=self.id, who=self.ask.one_of("who", "Whom", named(self.sheets)).id)

    def rounds(self, side: Side) -> Victory:
        return RoundLimit(conflict=self.id, rounds=self._amount("rounds", "Exchanges", 6))

    def _amount(self, name: str, label: str, default: int) -> int:
        return self.ask.integer(name, label, 1, MOST, default=default)


def ask_victory(conflict: Conflict, graph: ZoneGraph, ask: Ask) -> Effect:
    asking = _Asking(conflict, graph, ask)
    side: Side = ask.one_of("side", "Who wins", RIVALS, default="players")
    victory = ask.one_of("condition", "If they", asking.kinds())(side)
    help = "If not, it only sets off a conflict that you link to it."
    victory = structs.replace(
        victory,
        side=side,
        title=ask.text("title", "In your own words", tucked=True),
        ends=ask.yes_no("ends", "It ends the conflict", default=True, help=help, tucked=True),
        secret=ask.yes_no("hidden", "Hidden from the players", tucked=True),
    )
    return partial(_add, victory, asking.finds)


def _add(victory: Victory, finds: tuple[Zone, ...], play: Play) -> None:
    victory = attach(play, victory)
    for zone in finds:
        attach(play, Find(victory=victory.id, zone=zone.id))
    words = victory.standing(Arena(play, victory.conflict)).words
    play.whisper(victory.audience, f"A way for the {victory.side} to win: {words}.", style="stakes")
