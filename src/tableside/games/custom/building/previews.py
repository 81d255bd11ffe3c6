"""A draft's mistakes, sheets and odds. A mistake in one part leaves the others' previews alone."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tableside.kit import Refusal, Sight
from tableside.kit.builder import KeyPath, Mistake, OddsInput, OddsTrial
from tableside.kit.sheets import PartGroup

from ..design.definition import Definition, Move
from ..design.problems import problems
from ..design.trials import inputs_of, move_odds, values_swept
from ..sheet import sample_sheet
from .picking import move_at

_FIRST_POOL = 2


def mistakes(definition: Definition) -> Iterator[Mistake]:
    return (Mistake(one.path, one.sentence) for one in problems(definition))


def sheet(definition: Definition, path: KeyPath, sight: Sight) -> list[PartGroup] | None:
    if not path or path[0] not in ("character", "opposition"):
        return None
    if problems(Definition(character=definition.sections(str(path[0])))):
        raise Refusal("The sheet is drawn again once its mistakes are mended.")
    return sample_sheet(definition, "character" if path[0] == "character" else "opposition", sight)


def trial(definition: Definition, path: KeyPath) -> OddsTrial | None:
    move = _roll_alone(move_at(definition, path))
    if not move.dice:
        return None
    help = definition.help and replace(definition.help, cost=())
    alone = replace(definition, moves=(move,), help=help, rules=(), wins="", loses="")
    if found := problems(alone):
        raise Refusal(f"The odds wait on a mistake. {found[0].sentence}")
    inputs: list[OddsInput] = []
    for name, meaning in inputs_of(alone, move).items():
        # A stat mostly starts at 0, and a pool of no dice says nothing of a move.
        is_empty_pool = not inputs and move.read != "total" and meaning.usual <= 0
        first = min(_FIRST_POOL, meaning.most) if is_empty_pool else meaning.usual
        values = tuple(sorted({*values_swept(meaning), first}))
        inputs.append(OddsInput(name, values, first, "d" if meaning.is_die else ""))
    return OddsTrial(inputs, partial(move_odds, alone, move))


def _roll_alone(move: Move) -> Move:
    """Leaves out what a move does, which has no bearing on its odds."""
    bands = tuple(replace(band, effects=(), options=(), follow=()) for band in move.bands)
    return replace(move, bands=bands, cost=(), push=None, needs="", only_follows=False)
