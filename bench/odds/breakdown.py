"""The benchmark's questions of Breakdown."""

from random import Random

from bench.odds.cold import Row, Timed

OURS = "from tableside.games.breakdown.odds import outcomes, tone_chances, win_chances"

Sides = list[dict[str, int]]

COMPARED: list[Sides] = [
    [{"fury": 4}, {"darkness": 3}],
    [{"focus": 7}, {"darkness": 18}],
    [{"focus": 7, "fury": 4}, {"darkness": 18}],
    [{"focus": 8, "fury": 7, "compassion": 6}, {"darkness": 18}],
    [{"focus": 6, "fury": 3}, {"fury": 5}, {"darkness": 12}],
]

ALONE: list[Sides] = [
    [{"focus": 5}, {"fury": 4}, {"compassion": 3}, {"darkness": 10}],
    [{"focus": 7, "fury": 4, "compassion": 4}, {"focus": 7}, {"fury": 7}, {"darkness": 18}],
    [{"focus": 7}, {"focus": 7}, {"fury": 7}, {"fury": 7}, {"compassion": 7}, {"darkness": 18}],
    [{"focus": 60}, {"darkness": 60}],
]


TABLE = """
from tableside.games.breakdown import GAME
from tableside.games.breakdown.pro import Pool, Pro
from tableside.testing import Rig

rig = Rig(GAME)
pools = {"focus": Pool(7, 8), "compassion": Pool(6, 8), "fury": Pool(5, 8)}
a, b, c, d, e = (rig.put(Pro(name=name, **pools)) for name in "ABCDE")
rig.act("conflict", by=a)
rig.act("oppose", dice=18, show=True)
rig.act("approach", by=b, side="lead", pool="fury")
rig.act("approach", by=c, side="lead", pool="compassion")
rig.act("approach", by=d, side=a, pool="fury")
"""

PROMPTS = {
    "the fifth Pro's Approach": (TABLE, 'rig.preview("approach", by=e)'),
    "the same, with winner and Tone together": (
        TABLE,
        'rig.preview("approach", by=e, detail=True)',
    ),
    "each of 1 to 18 Darkness dice": (
        TABLE + 'rig.act("approach", by=e, side=b)',
        'rig.preview("rethink", by="gm", threat="new", dice=18)',
    ),
}


def drawn(seed: int) -> Sides:
    """A large Conflict of sizes that nobody chose."""
    rng = Random(seed)
    pools = rng.sample(["focus", "compassion", "fury"], rng.randint(2, 3))
    return [{pool: rng.randint(3, 12) for pool in pools}, {"darkness": rng.randint(10, 24)}]


def named(sides: Sides) -> str:
    return " against ".join(
        " + ".join(f"{pool.title()} {dice}" for pool, dice in side.items()) for side in sides
    )


def _compared(sides: Sides) -> Row:
    """Makes a row that icepool answers too. A large Conflict has three pools or more."""
    large = sum(map(len, sides)) > 2
    return Row(
        f"Breakdown: {named(sides)}",
        Timed(OURS, f"outcomes({sides})"),
        Timed("from bench.odds import icepool_odds", f"icepool_odds.breakdown({sides})"),
        goal=100 if large else 10,
    )


ROWS = [
    *map(_compared, [*COMPARED, *map(drawn, range(4))]),
    *(Row(f"Breakdown: {named(sides)}", Timed(OURS, f"outcomes({sides})")) for sides in ALONE),
    Row(
        "Breakdown: the same, winner and Tone apart",
        Timed(OURS, f"win_chances({ALONE[-1]}), tone_chances({ALONE[-1]})"),
    ),
    *(Row(f"Breakdown, five Pros against 18: {name}", Timed(*PROMPTS[name])) for name in PROMPTS),
]
