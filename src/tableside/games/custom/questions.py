"""What `tableside odds custom` and the odds page can be asked: the odds of a move's bands."""

import re
from fractions import Fraction

from tableside.kit import Question, Refusal, number
from tableside.kit.odds import Odds, Parameter
from tableside.kit.text import listed, quoted

from .design.definition import Definition, key_of
from .design.limits import LARGEST_NUMBER
from .design.problems import checked
from .design.trials import inputs_of, move_odds
from .starters import NAMES, definition_text

_GIVEN = re.compile(r"(.+?)\s*=\s*d?([+-]?[0-9]{1,3})")


def _read_definition(text: str) -> Definition:
    """Reads a definition from its text or its starter's name.

    Only the command line reads a path, since a server's visitors can ask too.
    """
    if "=" not in text and text.lower() not in NAMES:
        raise Refusal(f"Give a definition’s file or its text, or one of {listed(NAMES, 'or')}.")
    return checked(text if "=" in text else definition_text(text.lower()))


def _read_given(text: str) -> dict[str, int]:
    found = [_GIVEN.fullmatch(part.strip()) for part in text.split(",") if part.strip()]
    if not all(found):
        raise Refusal(f"Write numbers as in “Stat=2, Help=1”, not {quoted(text)}.")
    return {one[1]: int(one[2]) for one in found if one}


def _odds(
    definition: Definition, move: str | None, stat: int | None, given: dict[str, int]
) -> Odds:
    moves = {key_of(one.name): one for one in definition.moves if one.dice}
    chosen = moves.get(key_of(move)) if move else next(iter(moves.values()), None)
    if chosen is None:
        known = listed([one.name for one in moves.values()]) or "none"
        raise Refusal(f"There is no such move with dice. The definition has {known}.")
    inputs = inputs_of(definition, chosen)
    spelled = {key_of(name): name for name in inputs}
    numbers = {name: meaning.usual for name, meaning in inputs.items()}
    for name, value in given.items():
        if key_of(name) not in spelled:
            raise Refusal(
                f"{chosen.name} uses {listed([*inputs]) or 'no names'}, not {quoted(name)}."
            )
        numbers[spelled[key_of(name)]] = value
    swept = {next(iter(inputs)): stat} if stat is not None and inputs else {}
    odds = move_odds(definition, chosen, numbers | swept)
    spread = next(iter(odds.spreads), None)
    if spread is None:
        raise Refusal(odds.covers)
    chances: dict[str, Fraction] = {one.label: one.chance for one in spread.outcomes}
    told = ", ".join(
        f"{name} {inputs[name].value(value)}"
        for name, value in numbers.items()
        if name not in swept
    )
    return Odds(
        chances,
        figures={one.label: one.chance for one in odds.risks},
        notes=[
            f"The move is {chosen.name}, with {told}." if told else f"The move is {chosen.name}."
        ],
    )


QUESTIONS = (
    Question(
        name="move",
        title="The band of a move",
        parameters=(
            Parameter(
                "definition",
                f"The text of a definition, or one of {listed(NAMES, 'or')}.",
                _read_definition,
                default=NAMES[0],
                file=True,
            ),
            Parameter("move", "The move’s name. By default it is the first.", str, optional=True),
            number(
                "stat",
                "The value of the first [name] in its dice.",
                -LARGEST_NUMBER,
                LARGEST_NUMBER,
                example=1,
                optional=True,
            ),
            Parameter(
                "given",
                "Other names’ values, as in “Help=1, Edge=2”.",
                _read_given,
                lambda given: ", ".join(f"{name}={value}" for name, value in given.items()),
                default="",
            ),
        ),
        columns=("band",),
        answer=_odds,
        notes=("These are the odds before any push.",),
    ),
)
