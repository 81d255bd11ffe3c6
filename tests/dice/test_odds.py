from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import Pool, d, highest

from tableside import Refusal, odds, roll
from tableside.dice.faces import faces_of
from tableside.dice.notation.reading import NotationError, parse

KEEPS = st.sampled_from(["", "", "kh1", "kl1", "kh2", "kl2", "kh3", "dl1", "dh1", "dl1dh1", "dh2"])
CONDITIONS = st.sampled_from(["", "", "", ">=2", "<=2", "=1", "<3", ">0"])
DICE = st.builds("{}d{}{}{}".format, st.integers(1, 4), st.sampled_from("F1234"), KEEPS, CONDITIONS)
ENTRIES = st.sampled_from(["d2", "d3", "d4", "dF", "2d2", "d3+1", "2", "-d2", "d2*3"])
GROUPS = st.builds(
    "{{{}}}{}{}".format, st.lists(ENTRIES, min_size=2, max_size=6).map(",".join), KEEPS, CONDITIONS
)
FORMS = st.sampled_from(["{}+{}", "{}-({})", "({})*({})", "({})/2+{}", "({})>=2", "{{{},{}}}kl1"])
EXPRESSIONS = st.recursive(
    DICE | GROUPS | st.sampled_from(["3", "d2*100"]),
    lambda inner: st.builds(str.format, FORMS, inner, inner),
    max_leaves=3,
)


def sizes_of(text):
    try:
        return parse(text).sizes
    except NotationError:
        return assume(False)


@settings(max_examples=400)
@given(EXPRESSIONS | GROUPS)
def test_odds_equal_a_count_of_every_hand(text):
    dice = [faces_of(size) for size in sizes_of(text)]
    hands = prod(map(len, dice))
    assume(hands <= 1500)
    counted = Counter(roll(text, faces=hand).total for hand in product(*dice))
    assert list(odds(text).items()) == [(t, Fraction(n, hands)) for t, n in sorted(counted.items())]


@settings(max_examples=150)
@given(st.integers(1, 3), st.integers(2, 4), st.sampled_from(["!", "!!"]), KEEPS, CONDITIONS)
def test_exploding_odds_equal_a_count_of_every_way_to_explode(number, size, how, keep, condition):
    text = f"{number}d{size}{how}{keep}{condition and 'cs'}{condition}"
    sizes_of(text)
    chains = [(size,) * tops + (face,) for tops in range(3) for face in range(1, size)]
    counted = Counter()
    for hand in product([*chains, (size,) * 3], repeat=number):
        rolls = [face for chain in hand for face in chain]
        faces = rolls if how == "!" else [sum(chain) for chain in hand]
        total = roll(f"{len(faces)}d99{keep}{condition}", faces=faces).total
        counted[total] += Fraction(1, size ** len(rolls))
    assert odds(text, depth=2) == counted


LARGE = {
    "60d6": lambda: 60 @ d(6),
    "41dF-7": lambda: 41 @ (d(3) - 2) - 7,
    "12d6+9d8-3d20": lambda: 12 @ d(6) + 9 @ d(8) - 3 @ d(20),
    "20d10kh5": lambda: d(10).highest(20, 5),
    "20d10kl5": lambda: d(10).lowest(20, 5),
    "25d6dl1": lambda: d(6).highest(25, 24),
    "15d12dh3dl3": lambda: d(12).middle(15, 9),
    "30d100kl1": lambda: d(100).lowest(30, 1),
    "{3d4+3d8+3d12}kh4": lambda: Pool([d(4), d(8), d(12)] * 3).highest(4).sum(),
    "{9d4+9d8+9d12}kh5": lambda: Pool([d(4), d(8), d(12)] * 9).highest(5).sum(),
    "{3d4+3d8+3d12}kl4": lambda: Pool([d(4), d(8), d(12)] * 3).lowest(4).sum(),
    "{3d6,2d10,d20,4d4}kh2": lambda: highest(3 @ d(6), 2 @ d(10), d(20), 4 @ d(4), keep=2),
    "{3d4+3d8+3d12}kl2": lambda: Pool([d(4), d(8), d(12)] * 3).lowest(2).sum(),
    "d6*3+d6*3-d4-d4+2+2": lambda: (2 @ d(6)) * 3 - 2 @ d(4) + 4,
    "300d10>=7": lambda: 300 @ d(10).map(lambda face: int(face >= 7)),
    "4d6!": lambda: 4 @ d(6).explode(depth=9),
    "60d2!": lambda: 60 @ d(2).explode(depth=9),
    "5d10!!kh3": lambda: d(10).explode(depth=9).highest(5, 3),
    "d20*d20": lambda: d(20) * d(20),
}


@pytest.mark.parametrize("text", LARGE)
def test_large_odds_equal_icepools(text):
    die = LARGE[text]()
    assert odds(text) == {total: Fraction(n, die.denominator()) for total, n in die.items() if n}
    assert odds(text).figures["mean"] == die.mean()


def test_exploding_odds_state_their_depth():
    assert max(odds("d6!")) == 60
    assert "depth of 9" in odds("d6!").notes[0]
    assert "cuts short 2.7778% of rolls" in odds("d6!", depth=1).notes[0]


def test_the_odds_of_repeated_rolls_are_those_of_each():
    assert odds("6#4dF") == odds("4dF")
    assert "each one of the 6 rolls" in odds("6#4dF").notes[0]


def test_values_far_apart_cost_no_more_than_close_ones():
    assert len(odds("d6*1000000+d6")) == 36
    assert len(odds("d6*1000000+d6*1000000")) == 11


@pytest.mark.parametrize(
    "text", ["1000d1000", "d1000000*d1000000", "500d100dl1", "1000d6!", "200d6!dl5", "d1000000!"]
)
def test_too_much_work_is_refused_before_any_is_done(text, monkeypatch):
    monkeypatch.setattr("tableside.dice.odds.exact._distribution", None)
    with pytest.raises(Refusal, match="limit of"):
        odds(text)
