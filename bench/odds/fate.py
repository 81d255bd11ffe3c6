"""The benchmark's questions of Fate."""

from bench.odds.cold import Row, Timed

PEER = """
from bench.odds import icepool_odds
from icepool import Die, d

def take(state, hit):
    free, slots = state
    if hit <= 0 or slots < 0:
        return state
    box = next((box for box in range(hit, free.bit_length()) if free >> box & 1), None)
    if box:
        return free ^ 1 << box, slots
    return (free, slots - 1) if slots else (0, -1)

def standing(lead, attacks, boxes):
    hit = 8 @ (d(3) - 2) + lead
    end = Die([(2 ** (boxes + 1) - 2, 3)]).map(take, hit, repeat=attacks, star=False)
    return (end.marginals[1] >= 0).probability(True)
"""

OURS = """
from tableside.games.fate.attrition import still_standing
from tableside.games.fate.dice import shift_odds
"""

CASES = {
    "Fate: Good against Fair": ("shift_odds(1, opposed=True)", "icepool_odds.fate(3, 2)"),
} | {
    f"Fate: standing after {attacks} attacks on {boxes} boxes": (
        f"{{True: still_standing(1, {attacks}, {toughness}, 'sotc')}}",
        f"{{True: standing(1, {attacks}, {boxes})}}",
    )
    for attacks, toughness, boxes in [(6, 0, 5), (20, 5, 8)]
}

ROWS = [Row(name, Timed(OURS, ours), Timed(PEER, peer)) for name, (ours, peer) in CASES.items()]
