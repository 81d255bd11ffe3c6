"""How bots play Breakdown: the strongest Pro leads, and others Help only as far as is needed."""

from itertools import takewhile

from tableside.kit import GM, Bot, Move, Policy, Scene, tactic

from .conflicts.conflict import Conflict, Stage
from .opening import Opening, held_by
from .orders import ORDERS
from .pro import BREAK, SNAP, Pro, in_play
from .threat import Threat

_SECRET_DICE = 10
"""How many dice a Pro assumes of a threat that has not been rolled."""


def _pool(bot: Bot, helping: bool) -> str | None:
    """Picks the largest pool. A cautious Helper avoids one that a single die would Snap."""
    pro = bot.sight.get(Pro, bot.who)
    pools = pro.pools_from(2) if helping and not bot.bold else []
    return next((pool for pool in pools if pro.dice(pool) + 1 < SNAP), pro.strongest)


def _strength(pro: Pro) -> int:
    return pro.dice(pool) if (pool := pro.strongest) else -1


def _approach(bot: Bot) -> Move | None:
    stage = bot.at(Stage)
    assert stage
    conflict = stage.conflict
    if len(conflict.parts) == 1:
        free = [pro for pro in in_play(bot.sight) if pro.id in bot.played]
        wanted = _strength(bot.sight.get(Pro, bot.who)) >= max(map(_strength, free), default=0)
    else:
        wanted = conflict.part(bot.who) is not None or _needs_help(conflict, bot)
    return bot.take(pool=_pool(bot, helping=len(conflict.parts) > 1)) if wanted else None


def _needs_help(conflict: Conflict, bot: Bot) -> bool:
    """Says whether to Help. Bold Pros are content with even dice; cautious ones want one more."""
    darkness = conflict.part(GM)
    if not darkness or not bot.sight.get(Pro, bot.who).strongest:
        return False
    if conflict.seize or not all(part.chosen for part in conflict.parts):
        return False
    against = darkness.dice(conflict.threat, bot.sight) or _SECRET_DICE
    ours = sum(part.dice("", bot.sight) or 0 for part in conflict.parts if part is not darkness)
    return ours < against + (0 if bot.bold else 1)


def _seize(bot: Bot) -> Move | None:
    """Spends an Opening when a bold side has lost by one success or less.

    It uses one against a Pro only if it is about them, since a bot cannot invent another link.
    """
    stage = bot.at(Stage)
    assert stage
    conflict = stage.conflict
    part = conflict.part(bot.who)
    if not bot.bold or not part or part.helps or conflict.unrolled:
        return None
    if not all(one.chosen for one in conflict.parts) or conflict.winner == bot.who:
        return None
    successes = conflict.reading.successes
    others = [one.who for one in conflict.parts if one.who != bot.who]
    known = {opening.pro for opening in held_by(bot.who, bot.sight)}
    target = GM if GM in others else next((who for who in others if who in known), None)
    return bot.take(against=target) if target and max(successes) - min(successes) <= 1 else None


def _set_tone(bot: Bot) -> Move | None:
    return bot.take(darkness="stay" if bot.bold else "drop")


def _adjust(bot: Bot) -> Move | None:
    """Chooses relief. A bold Pro lets a Snap come, and seeks relief only from a Break."""
    near_a_break = bot.sight.get(Pro, bot.who).pools_from(BREAK - 1)
    relief = "scene" if near_a_break or not bot.bold else "none"
    return bot.take(relief=relief, here=_relief_is_under_way(bot))


def _relief_is_under_way(bot: Bot) -> bool:
    """Says whether a Pro has just started a Scene of relief, which another can share."""
    latest = takewhile(lambda event: event.verb == "adjust", reversed(bot.past))
    return any(bot.sight.find(Scene, id) for event in latest for id in event.changed)


def _confide(bot: Bot) -> Move | None:
    """Gives a spare Opening to a Pro who has none left to Seize with."""
    holders = [opening.holder for opening in bot.sight.all(Opening)]
    if holders.count(bot.who) < 2:
        return None
    needy = [pro.id for pro in in_play(bot.sight) if pro.id in bot.played and pro.id not in holders]
    return bot.take(confidant=needy[0]) if needy else None


def _relieve(bot: Bot) -> Move | None:
    """Seeks relief outside a Conflict. A bold Pro waits until a Break is one die away."""
    pro = bot.sight.get(Pro, bot.who)
    if bot.bold and not pro.pools_from(BREAK - 1):
        return None
    return bot.take(here=not pro.broken)


def _play_snap(bot: Bot) -> Move | None:
    return bot.take(here=True)


def _reflect(bot: Bot) -> Move | None:
    """Eases a pool that is near a Snap, or else builds up the smallest that has room."""
    pro = bot.sight.get(Pro, bot.who)
    changes = [f"{pool}-down" for pool in pro.pools_from(SNAP - 1)]
    changes += [f"{pool}-up" for pool in reversed(pro.pools_from(0)) if not pro.pools[pool].full]
    return bot.take(change=next(iter(changes), "words"))


def _threaten(bot: Bot) -> Move | None:
    """Starts one Conflict in each Scene, with the threat that came last."""
    fought = any(event.verb == "narrate" for event in bot.past)
    return bot.take() if bot.sight.public().exists(Threat) and not fought else None


POLICY = Policy(
    tactics=(
        tactic(_approach, "approach"),
        tactic(_seize, "seize"),
        tactic(_set_tone, "set-tone"),
        tactic(_adjust, "adjust"),
        tactic(Bot.take, "oppose", "roll-pool", "accept", "narrate", "break"),
        tactic(_relieve, "relieve"),
        tactic(_confide, "give-opening"),
        tactic(_play_snap, "play-snap"),
        tactic(_reflect, "reflect"),
        tactic(_threaten, "threaten"),
    ),
    orders=ORDERS,
    turns=("conflict", "approach"),
)
