from functools import partial

from msgspec import json

from tableside.engine.screen import Screen
from tableside.table.building.drafts import builder_of, use_text
from tableside.table.house_rules import ruling
from tableside.table.library import Table


def test_a_screen_hears_when_house_rules_change_and_not_when_they_are_spoken_of():
    table = Table("fate")
    referee = table.referee
    screen = Screen(referee, table.join("Sam").id)
    screen.whole()

    def hears_of_rules(entry):
        return json.decode(screen.news(referee.apply(entry))).get("new_rules", False)

    def by_gm(verb, **answers):
        offer = next(one for one in referee.offers(referee.gm) if one.offer.verb == verb)
        return referee.decide(table.gm.id, offer.id, answers)

    assert not hears_of_rules(by_gm("note", text="Shall we change the house rules?"))
    assert hears_of_rules(ruling(referee, {"edition": "core"}))
    assert hears_of_rules(by_gm("undo"))


def test_every_screen_hears_when_a_custom_game_is_redefined():
    table = Table("custom", starter=True)
    referee, builder = table.referee, builder_of(table.game)
    screens = [Screen(referee, seat) for seat in (table.join("Sam").id, table.gm.id)]
    for screen in screens:
        screen.whole()
    text = builder.current(referee.sight(referee.gm))
    text += '\n[[rules]]\nname = "Moonlight"\ntext = "It shows every track."\n'
    news = referee.apply(referee.enact("build", "Build", partial(use_text, builder, text)))
    assert [json.decode(screen.news(news))["new_rules"] for screen in screens] == [True, True]
