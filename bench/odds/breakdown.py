"""Breakdown's odds against icepool's, cold, in CPU time: python -m bench.odds.breakdown"""

from random import Random

from bench.odds.cold import cold_ms, compare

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
    "The fifth Pro's Approach": (TABLE, 'rig.preview("approach", by=e)'),
    "The same, with winner and Tone together": (
        TABLE,
        'rig.preview("approach", by=e, detail=True)',
    ),
    "Each of 1 to 18 Darkness dice": (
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


if __name__ == "__main__":
    cases = {
        named(sides): (f"outcomes({sides})", f"icepool_odds.breakdown({sides})")
        for sides in [*COMPARED, *map(drawn, range(4))]
    }
    compare(OURS, "from bench.odds import icepool_odds", cases)
    print("\n| Conflict | Winner and Tone together, ms | Apart, ms |\n|---|--:|--:|")
    for sides in ALONE:
        together = cold_ms(OURS, f"outcomes({sides})")
        apart = cold_ms(OURS, f"win_chances({sides}), tone_chances({sides})")
        print(f"| {named(sides)} | {together:,.1f} | {apart:,.1f} |")
    print("\n| Five Pros, two competing, against 18: all options of | ms |\n|---|--:|")
    for name, (setup, call) in PROMPTS.items():
        print(f"| {name} | {cold_ms(setup, call):,.1f} |")
