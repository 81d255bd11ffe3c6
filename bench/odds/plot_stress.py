"""The benchmark's questions of Plot Stress."""

from bench.odds.cold import Row, Timed

OURS = """
from tableside.games.plot_stress.outlook import outlook
from tableside.games.plot_stress.ladder import Track
from tableside.games.plot_stress.odds import Opposition, results, stress_dealt

def opposed(pool, against):
    names = {"failure": "lose", "success": "win", "extraordinary": "extraordinary"}
    return {names[k]: p for k, p in results(pool, Opposition.pool(against)).items()}
"""

TEN = [12, 10, 10, 8, 8, 8, 6, 6, 4, 4]
OTHER_TEN = [12, 12, 10, 8, 8, 6, 6, 6, 6, 4]
OPPOSED = {
    "d10 d8 d6 against 2d8": ([10, 8, 6], [8, 8]),
    "10 mixed dice a side": (TEN, OTHER_TEN),
    "60 mixed dice a side": (TEN * 6, OTHER_TEN * 6),
}
VAULT = "[10, 8, 8, 6], [10, 8, 6, 6]"
ALONE = {
    "Stress dealt, 10 mixed dice a side": f"stress_dealt({TEN}, Opposition.pool({OTHER_TEN}))",
    "The same with a Plot Point": f"stress_dealt({TEN}, Opposition.pool({OTHER_TEN}), 3)",
    "60 dice a side, 4 Plot Points": f"stress_dealt({TEN * 6}, Opposition.pool({TEN * 6}), 6)",
    "A Complex Action to d16, 4 dice a side": (
        f"outlook({VAULT}, Track('', cap=16), Track(''), stress_dice=False)"
    ),
    "The same with Stress dice rolled": f"outlook({VAULT}, Track('', cap=16), Track(''))",
    "The largest: two d30 tracks, 60 dice a side": (
        f"outlook({TEN * 6}, {OTHER_TEN * 6}, Track('', cap=30), Track('', cap=30))"
    ),
}

PEER = "from bench.odds.icepool_odds import cortex_opposed"

ROWS = [
    *(
        Row(
            f"Plot Stress: {name}",
            Timed(OURS, f"opposed({pool}, {against})"),
            Timed(PEER, f"cortex_opposed({pool}, {against})"),
        )
        for name, (pool, against) in OPPOSED.items()
    ),
    *(Row(f"Plot Stress: {name}", Timed(OURS, call)) for name, call in ALONE.items()),
]
