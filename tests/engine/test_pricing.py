import gc
from fractions import Fraction
from itertools import product

import pytest
from msgspec import UNSET

from tableside.engine.forms.draft import Draft, OddsWanted
from tableside.engine.forms.trial import Trial, odds_query
from tableside.kit import Choice, Forecast
from tableside.table.pictures.asking import ask_picture


def chance(*_):
    return Forecast(Fraction(1, 2), "to win")


@pytest.fixture
def seated(rig):
    return rig.referee.sight(rig.referee.gm), rig.referee.gm.seat


def test_an_option_is_priced_on_the_answers_that_a_preview_would_take(seated):
    def form(ask):
        choices = [Choice(n, f"d{n}", aliases=(f"d{n}",)) for n in (4, 6, 8)]
        die = ask.one_of("die", "Die", choices, default=usual)
        more = ask.some_of("more", "More", choices, least=least, most=2, default=usuals)
        ask.odds(chance, die, more)

    dice = None, "8", 8, "D8", "12", ["4"]
    mores = None, [], ["8", "4"], ["4", "4"], ["d6"], ["4", "12"], ["4", "6", "8"], ("6",), "6"
    for usual, usuals, least in product((6, 12), ((), (8,), (4, 6, 8)), (0, 1)):  # noqa: B007
        for die, more in product(dice, mores):
            answers = {"die": die, "more": more}
            assert odds_query(form, *seated, answers) == Trial(form, *seated, answers).query


def test_numbers_switches_and_words_are_priced_as_a_preview_would_take_them(seated):
    def form(ask):
        count = ask.integer("count", "Count", 1, 3, default=usual)
        bold = ask.yes_no("bold", "Bold", default=True)
        ask.odds(chance, count, bold, ask.words(), ask.dice("dice", "Dice", [6, 0]))

    counts, bolds = (None, 2, "3", 9, True, 2.0), (None, False, 0, "no")
    for usual, count, bold, words in product((2, 7, UNSET), counts, bolds, (None, " Go ")):  # noqa: B007
        answers = {"count": count, "bold": bold, "words": words, "dice": "4 +"}
        assert odds_query(form, *seated, answers) == Trial(form, *seated, answers).query


def test_a_form_that_asks_for_a_picture_can_be_priced(seated):
    def form(ask):
        ask.odds(chance, *ask_picture(ask, none="No picture"))

    assert odds_query(form, *seated, {}) == (chance, ("", ""))


@pytest.mark.parametrize(
    ("tucked", "answers", "priced"),
    [("bcd", {}, "a"), ("bcd", {"way": "c"}, "ac"), ("d", {}, "abcd"), ("abc", {}, "ad")],
)
def test_an_option_is_priced_if_a_folded_form_shows_it(seated, tucked, answers, priced):
    def form(ask):
        ways = [Choice(way, way, tucked=way in tucked) for way in "abcd"]
        ask.odds(chance, ask.one_of("way", "Way", ways, default="a", priced=True))

    (field,) = Draft(form, *seated, answers, OddsWanted(folded=True)).preview().fields
    assert "".join(option.value for option in field.options if option.odds) == priced


def test_a_preview_leaves_nothing_for_the_collector_of_cycles(seated):
    def form(ask):
        ask.odds(chance, ask.yes_no("bold", "Bold", priced=True))
        return lambda play: ask

    gc.collect(1)
    Draft(form, *seated, {}).preview()
    assert gc.collect(1) == 0
