"""Fate's words in adventure files, and the scenario: a file that is one scene."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import structs

from tableside.kit import Sight
from tableside.kit.adventures import Heading, Shorthand, Written
from tableside.kit.maps import Zone, ZoneGraph
from tableside.kit.text import name_key

from .aspect import Aspect, Boost, Consequence
from .conflict import Conflict, Trigger, is_unplayed
from .rules import ruleset_of
from .sheet import MOST, Sheet, opposite
from .skills import spelled
from .together.challenge import Challenge, Task
from .together.contest import Contest, Entrant
from .vehicle import Vehicle
from .victory import Collect, Find, Lead, Protect, Reach, RoundLimit, TakeOut, Trap, Victory

_OUTSIDE_A_SCENE = ("format", "game", "title", "blurb", "planned", "rules", "pages")
_USES = ("attack", "block", "maneuver", "move")


def _tables(entry: Written, key: str) -> Iterator[Written]:
    """Skips what is of the wrong shape, which the reader then refuses in its own words."""
    items = entry.get(key)
    return (
        (one for one in items if isinstance(one, Written)) if isinstance(items, list) else iter(())
    )


def _list(entry: Written, key: str) -> list[Any]:
    items = entry.get(key, [])
    if not isinstance(items, list):
        raise entry.mistake("it takes a list in [square brackets].", key)
    return items


def _handle(entry: Written) -> str:
    return str(entry.get("id") or entry.get("name", ""))


def _expand_scenario(file: Written) -> None:
    """Makes one scene, a party and a cast of a file that has its conflicts at the top."""
    if "scenes" in file or not {"conflicts", "characters"} & file.keys():
        return
    lists: dict[str, list[Written]] = {}
    for one in _list(file, "characters"):
        if not isinstance(one, Written) or not isinstance(npc := one.pop("npc", False), bool):
            raise file.mistake("each is a table, in which “npc” is true or false.", "characters")
        is_players = name_key(str(one.get("side"))) == "players" and not npc
        lists.setdefault("party" if is_players else "cast", []).append(one)
    file.pop("characters", None)
    scene = Written({k: file.pop(k) for k in list(file) if k not in _OUTSIDE_A_SCENE}, "")
    conflicts = list(_tables(scene, "conflicts"))
    zones = [zone for conflict in conflicts for zone in _tables(conflict, "zones")]
    placed = {name_key(str(who)) for z in zones for who in _list(z, "here") + _list(z, "lurking")}
    _refuse_lurking_heroes(lists.get("party", []), zones)
    cast = lists.get("cast", [])
    unplaced = [_handle(one) for one in cast if name_key(_handle(one)) not in placed]
    scene |= {"title": file.get("title"), "lurking": _list(scene, "lurking") + unplaced}
    for first in sorted(conflicts, key=lambda one: one.get("waits") is True)[:1]:
        aspects = enumerate(_list(scene, "aspects"), 1)
        scene["aspects"] = [_with_conflict(one, n, _handle(first)) for n, one in aspects]
    file |= {"planned": file.get("planned", False), **lists, "scenes": [scene]}


def _refuse_lurking_heroes(party: list[Written], zones: list[Written]) -> None:
    in_sight = {name_key(_handle(one)) for one in party if not one.get("hidden")}
    for zone in zones:
        for key in ("lurking", "here") if zone.get("hidden") is True else ("lurking",):
            if any(name_key(str(who)) in in_sight for who in _list(zone, key)):
                raise zone.mistake("a player’s character cannot be hidden.", key)


def _with_conflict(aspect: object, number: int, conflict: str) -> Written:
    entry = (
        aspect if isinstance(aspect, Written) else Written({"text": aspect}, f"aspects {number}")
    )
    entry.setdefault("conflict", conflict)
    return entry


def _expand_sheet(usual_side: Any, sheet: Written) -> None:
    if isinstance(skills := sheet.get("skills"), Written):
        sheet["skills"] = Written({spelled(name): n for name, n in skills.items()}, skills.where)
    side: Any = name_key(str(sheet.get("side", usual_side)))
    secret = {"hidden": True, "permanent": True, "free": 1, "holder": opposite(side)}
    where = sheet.within("secret_aspects")
    aspects = [Written({"text": text, **secret}, where) for text in _list(sheet, "secret_aspects")]
    if sheet.pop("secret_aspects", None):
        sheet["more_aspects"] = aspects + _list(sheet, "more_aspects")


def _usual_points(sheet: Sheet, sight: Sight) -> int:
    return 0 if sheet.minions else min(sheet.refresh_in(ruleset_of(sight)), MOST)


def _expand_conflict(conflict: Written) -> None:
    if "hidden" in conflict:
        conflict["waits"] = conflict.pop("hidden")
    skills = conflict.pop("skills", {})
    if not isinstance(skills, dict) or not skills.keys() <= {*_USES}:
        raise conflict.mistake(f"it takes lists named {', '.join(_USES)}.", "skills")
    conflict |= skills


def _paused(conflict: Conflict) -> Conflict:
    """Returns a running conflict as one that is ready.

    A file holds no turn order, so a conflict that was running has to be begun again.
    """
    return structs.replace(conflict, state="ready") if conflict.state == "running" else conflict


def _between_exchanges(entrant: Entrant) -> Entrant:
    """Clears an entrant's part in the present exchange.

    A file holds no roll, so an exchange that was half played is played again.
    """
    return structs.replace(entrant, effort=None, used=(), stands=False, forfeits=False)


def _expand_collect(goal: Written) -> None:
    if goal.get("zones"):
        goal.setdefault("anywhere", False)


def _check_collect(goal: Collect, sight: Sight) -> str:
    graph = ZoneGraph.seen(sight, sight.get(Conflict, goal.conflict).map)
    most = goal.found + len(goal.left_among(graph.zones, sight))
    if goal.met or (goal.anywhere and graph.map.track) or not 0 < most < goal.count:
        return ""
    return "each item takes a zone of its own, and there are too few for that “count”."


def _check_trigger(trigger: Trigger, sight: Sight) -> str:
    victory = sight.find(Victory, trigger.cause)
    own = victory.conflict if victory else trigger.cause
    return "name a conflict other than this one." if trigger.conflict == own else ""


_sheets = partial(
    Heading,
    kind=Sheet,
    usual={"fate_points": _usual_points},
    progress=("state", "health", "composure", "stress", "owed"),
)
_victories = partial(Heading, "victories", refers={"who": (Sheet,)}, progress=("met",))
_triggers = partial(
    Heading, kind=Trigger, refers={"cause": (Conflict, Victory)}, check=_check_trigger
)
_ON = {"on": (Zone, Sheet), "toward": (Zone,)}

SHORTHAND = Shorthand(
    headings=(
        _sheets("party", fixed={"npc": False}, expand=partial(_expand_sheet, "players")),
        _sheets(
            "cast",
            fixed={"npc": True},
            defaults={"side": "opposition"},
            expand=partial(_expand_sheet, "opposition"),
        ),
        Heading(
            "conflicts",
            Conflict,
            own_map=True,
            progress=("state", "exchanges", "winner", "ending"),
            expand=_expand_conflict,
            mend=_paused,
        ),
        Heading("aspects", Aspect, defaults={"on": ""}, renamed={"map": "conflict"}, refers=_ON),
        Heading("vehicles", Vehicle, refers={"riders": (Sheet,)}),
        Heading("boosts", Boost, defaults={"on": ""}, refers=_ON),
        Heading("consequences", Consequence, refers={"on": (Sheet,)}),
        Heading("challenges", Challenge),
        Heading("tasks", Task, refers={"challenge": (Challenge,)}, progress=("result",)),
        Heading("contests", Contest, progress=("victories", "exchange")),
        Heading(
            "entrants",
            Entrant,
            refers={"contest": (Contest,), "who": (Sheet,)},
            mend=_between_exchanges,
        ),
        _victories(TakeOut, chosen_by=("by", "take-out")),
        _victories(Reach, chosen_by=("by", "reach")),
        _victories(Trap, chosen_by=("by", "trap")),
        _victories(
            Collect,
            chosen_by=("by", "collect"),
            progress=("met", "found"),
            expand=_expand_collect,
            check=_check_collect,
        ),
        _victories(Lead, chosen_by=("by", "lead"), renamed={"zones": "lead"}),
        _victories(Protect, chosen_by=("by", "protect")),
        _victories(RoundLimit, chosen_by=("by", "rounds")),
        Heading("zones", Find, refers={"victory": (Collect,)}, progress=("taken",)),
        _triggers("starts", fixed={"effect": "start"}),
        _triggers("finishes", fixed={"effect": "end"}),
    ),
    expand=_expand_scenario,
    unplayed=is_unplayed,
    in_menu=True,
)
