"""The benchmark's questions of Contingency."""

from bench.odds.cold import Row, Timed

PEER = """
from functools import cache
from bench.odds import icepool_odds
from icepool import Die, d8

def chances(die):
    return {outcome: die.probability(outcome) for outcome in die}

@cache
def left(shield):
    return shield @ (d8 < 6)

@cache
def downed(harms, endurance, morale):
    if 0 in (endurance, morale) or not harms:
        return Die([0 in (endurance, morale)])
    on_endurance = left(endurance).map(lambda e: downed(harms - 1, e, morale))
    on_morale = left(morale).map(lambda m: downed(harms - 1, endurance, m))
    return min(on_endurance, on_morale, key=lambda die: die.probability(True)).simplify()
"""

OURS = """
from tableside.games.contingency import odds

def action(dice, pressure):
    return {(str(tier), n): chance for (tier, n), chance in odds.action(dice, pressure).items()}
"""

ACTIONS = {
    f"{dice}d8, {pressure} Pressure": (
        f"action({dice}, {pressure})",
        f"icepool_odds.contingency({dice}, {pressure})",
    )
    for dice, pressure in [(3, 1), (10, 6), (30, 20), (100, 100)]
}
HARMS = {
    f"Harm on a shield of {shield}": (f"odds.harm({shield})", f"chances(left({shield}))")
    for shield in (4, 100)
}
DOWNED = {
    f"Downed within {harms} Harms, shields of {endurance} and {morale}": (
        f"{{True: odds.downed_within{harms, endurance, morale}}}",
        f"{{True: downed{harms, endurance, morale}.probability(True)}}",
    )
    for harms, endurance, morale in [(3, 4, 3), (6, 6, 5), (12, 10, 10)]
}

ROWS = [
    Row(f"Contingency: {name}", Timed(OURS, ours), Timed(PEER, peer))
    for name, (ours, peer) in (ACTIONS | HARMS | DOWNED).items()
]
