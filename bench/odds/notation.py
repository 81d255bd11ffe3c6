"""The benchmark's questions in dice notation."""

from bench.odds.cold import Row, Timed

PEER = """
from icepool import Pool, d, highest
from bench.odds.icepool_odds import chances
"""

# Each with the fastest way that we know to ask icepool.
CASES = {
    "100d6": "100 @ d(6)",
    "300d6": "300 @ d(6)",
    "100dF": "100 @ (d(3) - 2)",
    "10d100": "10 @ d(100)",
    "2d1000": "2 @ d(1000)",
    "d10000": "d(10000)",
    "30d6 + 30d8 - 10d20": "30 @ d(6) + 30 @ d(8) - 10 @ d(20)",
    "20d10kh5": "d(10).highest(20, 5)",
    "50d20kh10": "d(20).highest(50, 10)",
    "10d100kh3": "d(100).highest(10, 3)",
    "100d100kh1": "d(100).highest(100, 1)",
    "2d1000kl1": "d(1000).lowest(2, 1)",
    "2d10000kl1": "d(10000).lowest(2, 1)",
    "1000d1000kh1": "d(1000).highest(1000, 1)",
    "30d6dl1": "d(6).highest(30, 29)",
    "60d6dl10": "d(6).highest(60, 50)",
    "15d12dh3dl3": "d(12).middle(15, 9)",
    "{3d4+3d6+3d8+3d10+3d12}kh3": "Pool([d(s) for s in (4, 6, 8, 10, 12)] * 3).highest(3).sum()",
    "{3d6,2d10,d20,4d4}kh2": "highest(3 @ d(6), 2 @ d(10), d(20), 4 @ d(4), keep=2)",
    "200d10>=7": "200 @ d(10).map(lambda face: int(face >= 7), star=False)",
    "10d6!": "10 @ d(6).explode(depth=9)",
    "3d20!": "3 @ d(20).explode(depth=9)",
    "10d10!!kh5": "d(10).explode(depth=9).highest(10, 5)",
    "d100 * d100": "d(100) * d(100)",
    "5d20 * 5d20": "(5 @ d(20)) * (5 @ d(20))",
    "(20d20 - 10d20) / 3": "(20 @ d(20) - 10 @ d(20)) // 3",
}

ROWS = [
    Row(
        f"`{dice}`",
        Timed("from tableside import odds", f"odds({dice!r})"),
        Timed(PEER, f"chances({peer})"),
    )
    for dice, peer in CASES.items()
]
