import pytest

from tableside.games.breakdown import odds
from tableside.games.breakdown.questions import QUESTIONS, RESOLVER
from tableside.refusal import Refusal

CONFLICT, WINNER, TONE = QUESTIONS


@pytest.mark.parametrize(
    "side",
    [
        "focus:3,fury:2",
        "Focus 3, Fury 2",
        "focus=3 fury=2",
        "3 focus + 2 fury",
        "focus:3d6; fury:2d",
        "focus:2,fury:2,focus:1,compassion:0",
        "ｆｏｃｕｓ：３，\u00a0fury：２",
        {"focus": 3, "fury": 2},
    ],
)
def test_a_side_is_read_as_people_write_it(side):
    expected = odds.outcomes([{"focus": 3, "fury": 2}, {"darkness": 4}])
    assert CONFLICT.ask(sides=[side, "darkness:4"]) == expected


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("rage:3", "focus, compassion, fury or darkness, not “rage”"),
        ("fury", "Write a side as in"),
        ("3", "Write a side as in"),
        ("2 fury 3", "Write a side as in"),
        ("fury:-1", "number of d6"),
        ("fury:3d8", "number of d6"),
        ({"fury": 2.5}, "number of d6"),
        ("fury:1," * 500, "2,000 characters"),
    ],
)
def test_a_bad_side_is_refused_with_the_cause(side, message):
    with pytest.raises(Refusal, match=message):
        CONFLICT.ask(sides=[side, "darkness:4"])


def test_the_winner_and_the_tone_can_be_asked_apart():
    sides = ["fury:1", "darkness:1"]
    assert {side: str(p) for side, p in WINNER.ask(sides=sides).items()} == {1: "3/4", 2: "1/4"}
    assert str(TONE.ask(sides=sides)["fury"]) == "5/12"


@pytest.mark.parametrize(
    ("sides", "winner", "tones", "words"),
    [
        (
            ["focus=6,4,2,2 compassion=5,5,4", "darkness=6,5,3"],
            1,
            ["darkness"],
            "Side 1 wins, 2 successes to 1. The Tone is Darkness: 6 5 beats Focus’s 6 4. "
            "If Darkness drops out, it is Focus.",
        ),
        (
            ["fury=6,2 fury=5", "darkness=6,5"],
            1,
            ["fury"],
            "Side 1 wins, 1 success to 0. "
            "The Tone is Fury: 6 5 2 beats Darkness’s 6 5, which runs out.",
        ),
        (
            [{"fury": [5, 1]}, "Focus: 51"],
            1,
            ["focus", "fury"],
            "Side 1 wins on initiative, tied at 1 success. "
            "Focus and Fury tie for the Tone to the last die.",
        ),
        (
            ["fury=4", "fury=1", "fury=2"],
            2,
            ["fury"],
            "Side 2 wins for joining first, tied at 1 success. "
            "The Tone is Fury, the only pool rolled.",
        ),
    ],
)
def test_resolving_gives_the_winner_the_tone_and_the_reason(sides, winner, tones, words):
    result = RESOLVER.ask(sides=sides)
    assert (result.data["winner"], result.data["tones"], result.words) == (winner, tones, words)


@pytest.mark.parametrize(
    ("sides", "message"),
    [(["fury=7", "darkness=1"], "1 to 6, not “7”"), (["fury=1"], "at least 2 sides")],
)
def test_faces_that_make_no_conflict_are_refused(sides, message):
    with pytest.raises(Refusal, match=message):
        RESOLVER.ask(sides=sides)
