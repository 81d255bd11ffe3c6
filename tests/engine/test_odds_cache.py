from fractions import Fraction

from tableside.engine.forms import odds_cache
from tableside.engine.forms.odds import Forecast, Outcome, Spread
from tableside.engine.forms.odds_cache import is_known, known_odds
from tableside.refusal import Refusal


def coin(number):
    return Forecast(Fraction(1, 2), f"for heads on toss {number}")


def test_spreads_are_worked_out_only_when_they_are_shown_and_then_once():
    made = []

    def spreads():
        made.append("Coin")
        yield Spread("Coin", (Outcome("Heads", Fraction(1, 2)),))

    query = (lambda: Forecast(Fraction(1, 2), "for heads", spreads()), ())
    assert str(known_odds(query).headline) == "50% for heads"
    assert (made, is_known(query), is_known(query, charted=True)) == ([], True, False)
    for _ in range(2):
        assert [chart.title for chart in known_odds(query, charted=True).charts] == ["Coin"]
    assert made == ["Coin"]


def test_odds_in_use_are_kept_while_others_are_forgotten(monkeypatch):
    monkeypatch.setattr(odds_cache, "_GENERATION", 5)
    known_odds((coin, (0,)))
    for number in range(1, 30):
        known_odds((coin, (number,)))
        assert is_known((coin, (0,)))
    assert not is_known((coin, (1,)))


def test_odds_that_are_too_much_work_are_not_tried_again():
    def refuse():
        raise Refusal("Too many dice.")

    assert known_odds((refuse, ())) is None
    assert is_known((refuse, ()), charted=True)
