"""A client that knows the API and no game."""

from random import Random

import pytest

from tableside.engine.plugin.installed import game_names
from tests.server.seats import new_table

TEXTS = ("x", "Guard", "A long way round", "李 <b>&", "42")


def answer_to(field, chance):
    match field["kind"]:
        case "one-of":
            return chance.choice(field["options"])["value"]
        case "some-of":
            picked = chance.sample(field["options"], field[chance.choice(["min", "max"])])
            return [option["value"] for option in picked]
        case "integer":
            return field[chance.choice(["min", "max"])]
        case "text":
            return chance.choice(TEXTS)
        case "yes-no":
            return chance.random() < 0.5


def filled(seat, offer, chance):
    """Answers in order, each to the field as the earlier ones have narrowed it."""
    answers, passed, fields = {}, set(), offer["fields"]
    while field := next((one for one in fields if one["name"] not in passed), None):
        passed.add(field["name"])
        if field["kind"] != "dice" and ("default" not in field or chance.random() < 0.5):
            answers[field["name"]] = answer_to(field, chance)
            fields = seat.ask("preview", {"offer": offer["id"], "answers": answers})["fields"]
    return answers


def move(seats, chance):
    """Take any move of the game's rules, and give its seat and its request."""
    offers = [(seat, offer) for seat in seats for offer in seat.ask("view")["offers"]]
    seat, offer = chance.choice([pair for pair in offers if pair[1]["group"] == "play"])
    action = {"offer": offer["id"], "answers": filled(seat, offer, chance)}
    action["request"] = str(chance.random())
    response = seat.call("actions", action)
    assert response.status_code == 200, (offer["verb"], action["answers"], response.text)
    return seat, action, offer["verb"]


@pytest.mark.parametrize("game", game_names())
def test_any_answer_that_is_offered_is_taken_and_taken_once(server, game):
    chance, gm = Random(game), new_table(server, game)
    seats = [gm, gm.seat("Sam")]
    taken = [move(seats, chance) for _ in range(40)]
    assert len({verb for *_, verb in taken}) > 2
    before = gm.ask("view")
    for seat, action, _ in taken[::8]:
        seat.ask("actions", action)
    assert gm.ask("view") == before
