"""How bots play Plot Stress: the crew works through what is in sight, and the GM buys their 1s."""

from tableside.kit import GM, Bot, Move, Policy, Sight, item_keys, tactic

from .complication import in_play
from .distinction import SUGGESTED_STRESS, DiceEffect
from .growth import SPENDING_VERBS, affordable_steps
from .ladder import SIZES, step_down
from .orders import ORDERS
from .plot_points import held
from .plot_track import Toward, running
from .rolls.aftermath import Stressing
from .rolls.attempt import Attempting, Weighing
from .rolls.contest import Raising, Straining
from .rolls.stakes import hidden_stakes, hidden_tracks
from .sheet import Npc, Person, Sheet
from .traits import Use

_LONG_ODDS = 0.3
_WORTH_A_POINT = 4
_POINT_IN_ODDS = 0.1
_TOO_HARD_ALONE = 18


def foes(sight: Sight) -> list[Npc]:
    return [npc for npc in sight.public().all(Npc) if not (npc.out or npc.benched)]


def _troubles(bot: Bot) -> int:
    """Returns how many Complications the GM keeps in play."""
    return 3 if bot.bold else 2


def _build(bot: Bot, verb: str) -> Move | None:
    """Builds a pool. The crew roll the better of two Styles, as the story seldom allows the best,
    with their best Value and an Aspect. NPCs roll all that they have."""
    sheet = bot.sight.find(Sheet, bot.who)
    if sheet is None:
        return bot.take(verb, complications=lambda all: all[: _troubles(bot)])
    sets = {kind.use: list(traits.values()) for kind, traits in sheet.by_set(bot.sight)}
    styles = sets.get(Use.STYLE, [])
    style = max(bot.random.sample(styles, min(len(styles), 2)), key=lambda t: t.die, default=None)
    aspects = [aspect.name for aspect in sets.get(Use.ASPECT, [])[:1]]
    move = bot.take(verb, style=style and style.name, traits=aspects)
    return move and _with_distinctions(bot, sheet, move)


def _with_distinctions(bot: Bot, sheet: Sheet, move: Move) -> Move:
    """Uses each Distinction that clearly helps, and one that earns a Plot Point at little risk."""
    so_far = None
    for place, one in enumerate(sheet.distinctions, 1):
        if one.effect in (DiceEffect.NONE, DiceEffect.REROLL):
            continue
        if so_far is None:
            so_far = bot.chance(move) or 0
        using = Move(move.offer, {**move.answers, f"distinction-{place}": True})
        chance = bot.chance(using) or 0
        worth_of_a_point = _POINT_IN_ODDS / 2 if bot.bold else _POINT_IN_ODDS
        if chance - so_far + one.plot_points * worth_of_a_point > 0:
            move, so_far = using, chance
    return move


def _reroll(bot: Bot) -> Move | None:
    """Rerolls the likeliest die. A cautious bot does not pay for long odds."""
    move = bot.take()
    return move if (bot.chance(move) or 0) > (0 if bot.bold else _LONG_ODDS) else None


def _grow(bot: Bot) -> Move | None:
    """Spends Achievements on the largest die that they can raise, or else on something new."""
    sheet = bot.sight.get(Sheet, bot.who)
    if steps := affordable_steps(sheet, bot.sight):
        place = max(steps, key=lambda place: sheet.traits[place].whole)
        return bot.take("raise-trait", trait=item_keys(sheet.traits)[place])
    return bot.take(effect=DiceEffect.ADD.value)


def _attempt(bot: Bot) -> Move | None:
    return _build(bot, "attempt")


def _raise(bot: Bot) -> Move | None:
    """Raises the stakes. A cautious crew member near their limit gives in to long odds."""
    move, sheet = _build(bot, "raise"), bot.sight.find(Sheet, bot.who)
    frail = sheet and not bot.bold and sheet.worst.rating >= step_down(sheet.worst.cap)
    if move is None or (frail and (bot.chance(move) or 0) < _LONG_ODDS):
        return bot.take("give-in") or move
    return move


def _add_die(bot: Bot) -> Move | None:
    """Spends Plot Points to turn a failure. A bold GM also spends one to set a much higher mark."""
    if step := bot.at(Weighing) or bot.at(Straining):
        mark = (step.opposition if isinstance(step, Weighing) else step.standing).total
        turns = any(roll.total > mark for roll in step.roll.could_become(bot.sight))
        return bot.take() if step.roll.total <= mark and turns else None
    attempt = bot.at(Attempting)
    if not attempt or not bot.bold or attempt.opposition.added:
        return None
    gain = attempt.opposition.plus(GM).total - attempt.opposition.total
    return bot.take() if gain >= _WORTH_A_POINT else None


def _help(bot: Bot) -> Move | None:
    """Has one of a cautious crew join a roll that is too hard to make alone."""
    step = None if bot.bold else bot.at(Attempting) or bot.at(Raising)
    mark = step and (step.opposition if isinstance(step, Attempting) else step.standing)
    hard = step and mark and mark.total >= _TOO_HARD_ALONE and not step.helpers
    return _build(bot, "help") if hard else None


def _oppose(bot: Bot) -> Move | None:
    """Rolls the opposition, and puts either the roller or a track of ruin at risk."""
    risks = ["roller", *(track.id for track in running(bot.sight, Toward.RUIN))]
    return bot.take(
        risk=bot.random.choice(risks),
        complications=lambda all: all[: _troubles(bot)],
        **_hidden_risk(bot),
    )


def _hidden_risk(bot: Bot) -> dict[str, str]:
    """Lets the first hidden track of ruin ride on every roll."""
    ruins = hidden_tracks(bot.sight, Toward.RUIN)
    return {"hidden-risk": ruins[0].id} if ruins else {}


def _set_stakes(bot: Bot) -> Move | None:
    """Puts a hidden track of ruin at risk in a Contest. A bold GM puts an open one at risk too."""
    step = bot.at(Raising)
    if not step or not step.stakes.side:
        return None
    answers = {} if hidden_stakes(step.stakes.side, bot.sight).risk else _hidden_risk(bot)
    if bot.bold and not step.stakes.risk and (ruins := running(bot.sight, Toward.RUIN)):
        answers["risk"] = ruins[0].id
    return bot.take(**answers) if answers else None


def _name_stress(bot: Bot) -> Move | None:
    """Puts Stress on the loser's highest track. A first track is named at random."""
    step = bot.at(Stressing)
    assert step
    worst = bot.sight.get(Person, step.loser).worst
    return bot.take(track=worst.name if worst.rating else bot.random.choice(SUGGESTED_STRESS))


def _buy_ones(bot: Bot) -> Move | None:
    """Buys 1s for a new Complication, or else for a step on an old one."""
    troubles = in_play(bot.sight)
    if len(troubles) < _troubles(bot):
        return bot.take(name="A turn for the worse")
    return next((bot.take(complication=one.id) for one in troubles if one.die < max(SIZES)), None)


def _use_one(bot: Bot) -> Move | None:
    return bot.take() if held(bot.sight, bot.who) > 1 else None


def _tackle(bot: Bot) -> Move | None:
    """Picks a Test's aim. A cautious crew first clears away any Complication of d8 or more.

    While there are foes, a track with no opposition of its own is left for a Contest with them.
    """
    goals = running(bot.sight, Toward.SUCCESS)
    if not goals or (foes(bot.sight) and not any(goal.traits for goal in goals)):
        return None
    worries = [one for one in in_play(bot.sight) if one.die >= 8 and not bot.bold]
    return bot.take("tackle", (worries or goals)[0].id)


def _contest(bot: Bot) -> Move | None:
    """Takes on a foe, and aims the Contest at a track that has no opposition of its own."""
    rivals = foes(bot.sight) if bot.sight.find(Sheet, bot.who) else []
    aims = [one.id for one in running(bot.sight, Toward.SUCCESS) if not one.traits]
    return bot.take(rival=rivals[0].id, aim=next(iter(aims), None)) if rivals else None


POLICY = Policy(
    tactics=(
        tactic(Bot.take, "drop-test"),
        tactic(_add_die, "add-die"),
        tactic(_reroll, "reroll"),
        tactic(_help, "help"),
        tactic(_set_stakes, "set-stakes"),
        tactic(_oppose, "oppose"),
        tactic(_attempt, "attempt"),
        tactic(_raise, "raise", "give-in"),
        tactic(Bot.take, "stand"),
        tactic(_name_stress, "stress"),
        tactic(Bot.take, "ease-die"),
        tactic(_buy_ones, "buy-ones"),
        tactic(_use_one, "use-one"),
        tactic(_grow, *SPENDING_VERBS),
        tactic(_tackle, "tackle"),
        tactic(_contest, "contest"),
    ),
    orders=ORDERS,
    turns=("test", "tackle", "contest"),
)
