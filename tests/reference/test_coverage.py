"""What a game puts on the screen is in its reference, unless it is plain English."""

import pytest

from tableside.engine.plugin.installed import load_game
from tests.reference.shown_words import shown_words, terms_of, unexplained

# An underscore stands for a name or a number.
EVERYWHERE = {"_", "_ wins", "Act", "In play", "Never mind", "Notes", "Roll", "Who they are"}
PLAIN_ENGLISH = {
    "breakdown": {
        "Bring back into play",
        "Dice",
        "Face it",
        "Roll _ _",
        "Roll for everyone",
        "Say how it hurts",
        "Their life",
        "_ dice",
        "_ or not?",
    },
    "contingency": {"Choose your end", "What the players see", "_ lives"},
    "fate": {
        "Allow it",
        "Free",
        "How many",
        "Refuse: pay _",
        "Weapons",
        "Withdraw",
        "_ fail to hit _",
        "_ fails by _",
        "_ fails to hit _",
        "_ fails to remove _",
        "_ fails to see through _",
        "_ fails to see through the scene",
        "_ finds nothing hidden about _",
        "_ hold _ back",
        "_ remove _",
    },
    "turbopulp": {
        "Allow another try",
        "Begin a new adventure",
        "Call for a roll",
        "Declare it lost",
        "Let _ try again",
        "Stay out of it",
        "Take the result",
        "The adventure is lost",
    },
    "plot-stress": {
        "Keep _ and lose",
        "Leave it",
        "Spend one for _: a raise",
        "To spend",
        "_: down to d_",
    },
}


@pytest.mark.parametrize("name", PLAIN_ENGLISH)
def test_each_label_and_result_holds_a_term_or_is_plain_english(name):
    game = load_game(name)
    plain = EVERYWHERE | PLAIN_ENGLISH[name]
    assert unexplained(shown_words(game, seed=0), terms_of(game)) - plain == set()


def test_a_word_whose_entry_is_lost_is_noticed():
    game = load_game("contingency")
    shown, terms = shown_words(game, seed=0), terms_of(game)
    lost = unexplained(shown, terms - {"Grace", "Cost"}) - unexplained(shown, terms)
    assert {"Grace", "Cost"} <= lost
