"""Plays both sides of a scenario toward their goals, plainly."""

from tableside.games.fate.actions.search import unsearched
from tableside.games.fate.arena import Arena
from tableside.games.fate.conflict import Conflict
from tableside.games.fate.sheet import Sheet
from tableside.games.fate.turn import Turn
from tableside.games.fate.victory import Collect, Protect, Reach, Victory
from tableside.kit import Step, Token

MOST_ACTIONS = 1500
WORTH_A_TRY = 0.3


def play_out(rig):
    """Plays until the first conflict is over, and gives it."""
    for conflict in rig.sight.public().all(Conflict):
        if rig.get(conflict).state == "ready":
            rig.act("begin", about=conflict)
    for _ in range(MOST_ACTIONS):
        first = rig.all(Conflict)[0]
        if first.state == "over":
            return first
        if first.exchanges == 1 and any(token.secret for token in rig.all(Token)):
            rig.act("reveal-token")
        take_step(rig)
    raise AssertionError("The scenario does not end.")


def offered(rig):
    referee = rig.referee
    moves = referee.moves(referee.viewer(rig.gm.id))
    return {held.offer.verb: held for held in reversed(moves) if held.step}


def take_step(rig):
    step, offers = rig.all(Step)[-1], offered(rig)
    if isinstance(step, Turn):
        verb, answers = _turn(rig, step.who, offers)
    else:
        verb, answers = _response(rig, offers), {}
    rig.commit(rig.referee.decide(rig.gm.id, offers[verb].id, answers))


def _response(rig, offers):
    """An invoke must turn the roll. An opponent gives in rather than take a consequence."""
    if "give-in" in offers and "take-stress" not in offers:
        victim = rig.sight.get(Sheet, offers["give-in"].offer.by)
        if victim.side == "opposition":
            return "give-in"
    if "invoke" in offers:
        odds = rig.referee.draft(rig.gm.id, offers["invoke"].id, {}).preview().odds.headline
        return "invoke" if odds.share == 1 and odds.label != "to do better" else "keep"
    return [verb for verb, held in offers.items() if held.weight == "prompt"][-1]


def _turn(rig, who, offers):
    arena = Arena(rig.sight, offers["maneuver"].offer.about)
    sheet = arena.sheets[who]
    goals = [
        one
        for one in rig.all(Victory)
        if (one.conflict, one.side, one.met) == (arena.conflict.id, sheet.side, False)
    ]
    if "search" in offers and _is_fit(arena, sheet):
        return "search", {}
    if "move" in offers and (zone := _errand(arena, sheet, goals)):
        return "move", {"zone": zone}
    targets = [one.who for one in goals if isinstance(one, Protect)]
    targets = targets or [
        one.id for one in arena.standing if one.side not in (sheet.side, "neither")
    ]
    chances = _chances(rig, offers.get("attack"))
    target = max(targets, key=lambda id: chances.get(id, 0), default="")
    if chances.get(target, 0) >= WORTH_A_TRY:
        return "attack", {"target": target}
    if arena.ground.map.track and sheet.side == "players":
        return "move", {"zone": max(arena.routes(sheet), key=lambda id: arena.ground.zones[id].x)}
    if target and arena.ground.tokens[target].zone in arena.routes(sheet):
        return "move", {"zone": arena.ground.tokens[target].zone}
    return ("attack", {"target": target}) if target in chances else ("full-defence", {})


def _chances(rig, attack):
    if not attack:
        return {}
    targets = rig.referee.draft(rig.gm.id, attack.id, {}).preview().fields[0]
    return {option.value: option.odds.share if option.odds else 0 for option in targets.options}


def _skill(arena, sheet, use):
    return max(sheet.rank(skill, arena.edition) for skill in arena.skills(use, sheet))


def _is_fit(arena, sheet):
    """Whether they are as good at getting about as at attacking."""
    return _skill(arena, sheet, "move") >= _skill(arena, sheet, "attack")


def _errand(arena, sheet, goals):
    """The zone that they should make for, if any."""
    routes = arena.routes(sheet)
    for goal in goals if _is_fit(arena, sheet) else ():
        if isinstance(goal, Reach) and goal.zone in routes and not goal.everyone:
            return goal.zone
        if isinstance(goal, Collect):
            left = unsearched(arena, goal) - {
                arena.zone_of(one).id for one in arena.side("players")
            }
            return next((zone for zone in routes if zone in left), None)
    return None
