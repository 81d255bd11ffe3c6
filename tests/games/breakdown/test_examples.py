"""The worked examples of the game's Action chapter, with its dice and our own names."""

import pytest

from tableside.games.breakdown.debts import HeldTone
from tableside.kit import GM, Scene


@pytest.mark.parametrize(
    ("ada_pool", "ben_faces", "tones"),
    [
        ("compassion", "6532", ["compassion"]),
        ("fury", "6532", ["fury"]),
        ("compassion", "65321", ["compassion", "fury"]),
    ],
)
def test_three_pools_with_a_six_are_compared_die_by_die(crew, ada_pool, ben_faces, tones):
    ada, ben = crew.pro("Ada", 5, 5, 5), crew.pro("Ben", fury=len(ben_faces))
    crew.start(ada, ada_pool, 3)
    crew.act("approach", by=ben, side="lead", pool="fury")
    crew.roll(Ada="65321", Ben=ben_faces, Darkness="643")
    assert crew.result == ("Ada", *tones)


@pytest.mark.parametrize(
    ("pool", "faces", "darkness", "result"),
    [
        pytest.param("compassion", "5432", "65", ("Ada", "darkness"), id="the impatient parent"),
        pytest.param("compassion", "64", "61", ("Darkness", "compassion"), id="the daughter"),
    ],
)
def test_one_pro_against_darkness(crew, pool, faces, darkness, result):
    crew.start(crew.pro("Ada", **{pool: len(faces)}), pool, len(darkness))
    crew.roll(Ada=faces, Darkness=darkness)
    assert crew.result == result


def test_a_doctor_and_a_helping_nurse_both_gain_focus(crew):
    ada, ben = crew.pro("Ada", focus=4), crew.pro("Ben", focus=2)
    crew.start(ada, "focus", 6)
    crew.act("approach", by=ben, side=ada, pool="focus")
    crew.roll(Ada="6322", Ben="3", Darkness="544321")
    assert crew.result == ("Ada", "focus")
    crew.act("narrate")
    assert (crew.pools(ada), crew.pools(ben)) == ((5, 3, 3), (3, 3, 3))


def test_a_resident_seizes_a_lost_argument_and_the_tone_stays_darkness(crew):
    ada = crew.pro("Ada", compassion=4)
    opening = crew.opening(ada)
    crew.start(ada, "compassion", 6)
    crew.roll(Ada="4432", Darkness="654321")
    assert crew.result == ("Darkness", "darkness")
    crew.act("seize", by=ada)
    assert (crew.result, crew.get(opening).holder) == (("Ada", "darkness"), GM)


def test_a_captive_loses_in_compassion_and_snaps(crew):
    ada = crew.pro("Ada", compassion=5)
    crew.start(ada, "compassion", 6)
    crew.roll(Ada="65532", Darkness="553321")
    assert crew.result == ("Darkness", "compassion")
    crew.act("narrate")
    crew.act("adjust")
    assert (crew.pools(ada), crew.owes(ada)) == ((3, 6, 3), ["a Snap of Compassion"])


def test_a_rescue_with_two_helpers_wins_the_tie_in_focus(crew):
    ada, ben, cy = crew.pro("Ada", 4), crew.pro("Ben", 5), crew.pro("Cy", compassion=6)
    crew.start(ada, "focus", 6)
    crew.act("approach", by=ben, side=ada, pool="focus")
    crew.act("approach", by=cy, side=ada, pool="compassion")
    crew.roll(Ada="6422", Ben="532", Cy="554", Darkness="653221")
    assert crew.told == (
        "Ada wins on initiative, tied at 4 successes. "
        "The Tone is Focus: 6 5 4 beats Darkness’s 6 5 3."
    )
    crew.act("narrate")
    crew.act("adjust", by=cy, shift="lose")
    crew.act("adjust", by=ben, relief="scene")
    assert [crew.pools(pro) for pro in (ada, ben, cy)] == [(5, 3, 3), (5, 3, 3), (3, 5, 3)]
    assert (crew.owes(ben), crew.owes(cy)) == ([], [])


def test_a_seized_trade_leaves_a_darkness_tone_for_later(crew, ada):
    opening = crew.opening(ada)
    crew.start(ada, "focus", 2)
    crew.roll(Ada="544", Darkness="61")
    assert crew.result == ("Darkness", "darkness")
    crew.act("seize", by=ada)
    crew.act("hold")
    assert (crew.winner, crew.get(opening).holder, len(crew.all(HeldTone))) == ("Ada", GM, 1)


def test_a_furious_escape_goes_from_six_to_seven_with_a_snap_to_come(crew):
    ada = crew.pro("Ada", fury=6)
    crew.start(ada, "fury", 4)
    crew.roll(Ada="664321", Darkness="6421")
    assert crew.result == ("Ada", "fury")
    crew.act("narrate")
    crew.act("adjust")
    assert (crew.pools(ada), crew.owes(ada)) == ((3, 3, 7), ["a Snap of Fury"])


def test_darkness_would_let_the_daughters_call_be_compassion(crew):
    crew.start(crew.pro("Ada", compassion=2), "compassion", 3)
    crew.roll(Ada="64", Darkness="651")
    crew.act("set-tone", darkness="drop")
    assert crew.result == ("Darkness", "compassion")


def test_a_detective_browbeats_a_clerk_and_snaps(crew):
    ada = crew.pro("Ada", fury=5)
    crew.start(ada, "fury", 3)
    crew.roll(Darkness="432", Ada="65321")
    assert crew.result == ("Ada", "fury")
    crew.act("narrate")
    crew.act("adjust")
    assert (crew.pools(ada), crew.owes(ada)) == ((3, 3, 6), ["a Snap of Fury"])


def test_a_helping_partner_seizes_the_win_from_the_lead(crew, ada, ben):
    opening = crew.opening(ben, about=ada)
    crew.start(ada, "fury", 1)
    crew.act("approach", by=ben, side=ada)
    crew.roll(Ada="611", Ben="22", Darkness="4")
    crew.act("seize", by=ben, against=ada)
    assert (crew.winner, crew.get(opening).holder) == ("Ben", ada.id)


def test_a_secret_is_kept_by_a_seize_whose_stakes_are_bargained_down(crew, ada, ben):
    crew.opening(ada, about=ben)
    crew.act("seize-first", by=ada, against=ben, stakes="He hides it for good")
    crew.act("approach", by=ben)
    crew.act("stakes", by=ada, stakes="He waits a few days")
    assert "roll-pool" not in crew.verbs(ada)
    crew.roll(Ben="111", Ada="444")
    assert (crew.winner, len(crew.all(Scene))) == ("Ada", 1)


def test_darkness_seizes_an_inquest(crew, ada):
    opening = crew.opening(GM, about=ada)
    crew.act("seize-first", by=GM, dice=6)
    crew.act("approach", by=ada)
    crew.roll(Ada="111", Darkness="444444")
    assert (crew.winner, crew.get(opening).holder) == ("Darkness", ada.id)
