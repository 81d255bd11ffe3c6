"""How bots play a definition that they have never seen, and when its rehearsal is over."""

from collections.abc import Iterator
from functools import lru_cache

from tableside.kit import GM, Bot, Policy, Rehearsal, Sight, cost, tactic
from tableside.kit import Move as BotMove
from tableside.kit.bots import Dial, Past, dial

from .clocks import clock_named
from .design.definition import FILLED, Definition, Move, Whose, key_of
from .moves import verb_of
from .options import open_options
from .records import Clock, Foe, Hero, Person, names_at
from .results import Choosing, Exploding, Following, Pushing
from .values import value_of

_WON, _LOST = "The characters win", "The characters lose"
_TOWARDS_THE_GOAL, _ROLLED, _UNROLLED = 12, 2, 1
"""How likely a bot is to pick each kind of move."""
_HELPS = 0.15
"""The chance that a bot who can offer help does so in place of a move."""


def _decide(bot: Bot) -> BotMove | None:
    if pushing := bot.at(Pushing):
        mood = pushing.bands[0].mood
        push = bot.take("push") if mood == "bad" or (bot.bold and mood == "mixed") else None
        return push or bot.take("keep")
    if bot.at(Exploding):
        return bot.take("roll-on")
    if choosing := bot.at(Choosing):
        able = open_options(choosing.band, choosing.rolled, bot.sight)
        options = [key_of(one.name) for one in able]
        chosen = bot.random.sample(options, choosing.band.choose)
        return bot.take("choose", option=chosen[0], options=chosen)
    if bot.who == GM and not bot.at(Following):
        return None
    definition, offered = names_at(bot.sight).definition, {one.verb for one in bot.offers}
    moves = [move for move in definition.moves if verb_of(move) in offered]
    if not moves:
        return bot.take("pass")
    goal = definition.loses if bot.sight.find(Foe, bot.who) else definition.wins
    if "help" in offered and bot.random.random() < _HELPS and _is_safe_to_help(definition):
        others = [one.id for one in bot.sight.public().party(Hero) if one.id != bot.who]
        return bot.take("help", whom=bot.random.choice(others))
    (move,) = bot.random.choices(moves, [_appeal(move, key_of(goal)) for move in moves])
    return bot.best(bot.take(verb_of(move), **_targets(move, goal, bot)))


def _is_safe_to_help(definition: Definition) -> bool:
    costs = definition.help.cost if definition.help else ()
    return not any(one.sign > 0 and key_of(one.what) == key_of(definition.loses) for one in costs)


@lru_cache(maxsize=256)
def _appeal(move: Move, goal: str) -> int:
    clocks = {key_of(one.name) for one in move.questions if one.kind == "clock"}
    effects = [change for band in move.bands for change in band.effects]
    effects += [change for band in move.bands for one in band.options for change in one.effects]
    if any(change.sign > 0 and key_of(change.what) in {goal, *clocks} for change in effects):
        return _TOWARDS_THE_GOAL
    return _ROLLED if move.dice else _UNROLLED


def _targets(move: Move, goal: str, bot: Bot) -> dict[str, object]:
    """Picks people at random, among those whose track is still to be filled."""
    answers: dict[str, object] = {}
    for question in move.questions:
        if kind := {"foe": Foe, "character": Hero}.get(question.kind):
            people = bot.sight.public().all(kind)
            if standing := [one.id for one in people if not _is_full(one, goal, bot.sight)]:
                answers[key_of(question.name)] = bot.random.choice(standing)
    return answers


def _is_full(person: Person, track: str, sight: Sight) -> bool:
    field = names_at(sight).field(person.side, track)
    return bool(field and field.kind in FILLED and value_of(person, field, sight) == field.most)


def _has_come(name: str, whose: Whose, usual: str, sight: Sight) -> bool:
    """Says whether the clock or track that ends a rehearsal is full.

    A track counts once it is full for everyone or for anyone, on the `usual` side if it can.
    """
    names = names_at(sight)
    if shared := names.clock(name):
        clock = clock_named(shared.name, sight)
        return bool(clock and clock.shown == clock.size)
    other = "opposition" if usual == "character" else "character"
    side = usual if names.field(usual, name) else other
    people = [one for one in sight.public().all(Person) if one.side == side and not one.benched]
    enough = all if whose == "everyone" else any
    return bool(people) and enough(_is_full(one, name, sight) for one in people)


def _outcome(sight: Sight, past: Past) -> str:
    definition = names_at(sight).definition
    if definition.wins and _has_come(definition.wins, definition.wins_for, "opposition", sight):
        return _WON
    if definition.loses and _has_come(definition.loses, definition.loses_for, "character", sight):
        return _LOST
    return ""


def _is_ready(sight: Sight) -> bool:
    definition = names_at(sight).definition
    return bool(definition.wins and definition.loses and definition.moves and sight.party(Hero))


def _dials(sight: Sight) -> Iterator[Dial]:
    definition = names_at(sight).definition
    for name in dict.fromkeys((definition.wins, definition.loses)):
        if clock := clock_named(name, sight):
            sizes = range(max(clock.size - 4, 2), min(clock.size + 4, 40) + 1, 2)
            yield dial(f"Size of {clock.name}", clock, "size", sorted({*sizes, clock.size}))


POLICY = Policy(tactics=[tactic(_decide)])

REHEARSAL = Rehearsal(
    outcomes=(_WON, _LOST),
    outcome=_outcome,
    about="Play goes on until the clock or track that wins, or the one that loses, is full. "
    "Everyone acts in turn, most often with a move that advances their side. "
    "Now and then one helps another.",
    needs="It takes a character, a move, and a definition that says what “wins” and what “loses”.",
    ready=_is_ready,
    rounds="Moves",
    costs=(cost("Segments of clocks", Clock, lambda clock: clock.shown),),
    dials=_dials,
)
