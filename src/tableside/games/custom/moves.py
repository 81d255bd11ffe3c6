"""Declaring a move: whether it is open, its questions, and the throw of its dice."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from msgspec import Struct

from tableside.kit import Ask, Sight
from tableside.kit.notation import Condition

from .answers import Answers
from .attempt import Attempt
from .changes import can_pay, has_entry, once_each
from .design.definition import HELP, Move, key_of
from .design.formulas import condition, names_in
from .design.names import Names
from .design.rolls import Roll, Throw, roll_of, throw_of
from .helping import ask_helpers
from .records import Foe, Hero, Person, names_at
from .rolled import Rolled
from .wording import cost_in_words, joined


class Declared(Struct):
    """A move whose form has been answered, and which has not yet been told or paid for."""

    rolled: Rolled
    answers: Answers
    helpers: Sequence[Hero]
    keep: list[Condition]
    """The faces that a push would not roll again."""


def verb_of(move: Move) -> str:
    return f"do-{key_of(move.name)}"


@lru_cache(maxsize=256)
def help_of(move: Move) -> str:
    return joined(move.text, cost_in_words(move.cost))


def is_open(move: Move, actor: str, sight: Sight) -> bool:
    return is_known(move, actor, sight) and not what_is_lacking(move, actor, sight)


def is_known(move: Move, actor: str, sight: Sight) -> bool:
    """Whether the actor has the move, which some have only if it is written in a list."""
    if move.needs and (field := names_at(sight).field(move.by, move.needs)):
        person = sight.find(Person, actor)
        return person is not None and has_entry(person, field, move.name, sight)
    return True


def what_is_lacking(move: Move, actor: str, sight: Sight) -> str:
    """Says why a move cannot be made now, or is blank. A hidden foe makes no difference to it."""
    for question in move.questions:
        kind = {"foe": Foe, "character": Hero}.get(question.kind)
        if kind and not sight.public().exists(kind):
            return f"Needs a {question.kind} in sight"
    if move.cost and not can_pay(once_each(move.cost), Attempt(move, actor), sight):
        return "Cannot pay for"
    return ""


def ask_move(move: Move, actor: str, earlier: Mapping[str, str], ask: Ask) -> Declared:
    ask.words()
    answers = Answers(move, actor, earlier, ask)
    for question in move.questions:
        answers.ask(question)
    attempt = answers.attempt
    helpers: Sequence[Hero] = ()
    if (help := answers.names.definition.help) and _takes_help(move, answers.dice):
        helpers = ask_helpers(help, actor, ask)
        attempt.values[HELP] = help.gives * len(helpers)
    look_up = partial(attempt.look_up, answers.sight)
    is_secret = _is_against_a_secret(move, answers.names)
    against = None if is_secret else throw_of(move.against, move, look_up)
    roll = roll_of(move, look_up, answers.dice) if move.dice else Roll(Throw())
    rolled = Rolled(attempt, roll, against)
    if move.dice:
        rolled.state_odds(ask)
        ask.confirm = "Roll"
        faces = ask.dice("dice", "Your dice", roll.throw.sizes)
        theirs = ask.dice(
            "against", "Against you", against.sizes if against else (), look="against"
        )
        rolled = Rolled(attempt, roll, against, faces, theirs)
    keep = [condition(face, look_up) for face in move.push.keep] if move.push else []
    return Declared(rolled, answers, helpers, keep)


@lru_cache(maxsize=256)
def _is_against_a_secret(move: Move, names: Names) -> bool:
    meanings = (names.meaning(move, name) for name in names_in(move.against))
    return any(one and one.is_secret for one in meanings)


@lru_cache(maxsize=256)
def _takes_help(move: Move, dice: str) -> bool:
    formulas = (dice or move.dice, move.against, move.success)
    return any(key_of(name) == HELP for formula in formulas for name in names_in(formula))
