import pytest
from msgspec.structs import replace

from tableside.engine.keys import content_key
from tableside.engine.layout import Layout, Slot
from tableside.engine.record import ANYONE, EVERYONE, GM_ONLY
from tableside.engine.referee import Referee
from tableside.engine.screen import Screen
from tableside.engine.seat import Seat
from tableside.kit import Offer, Record, once
from tableside.table.scenes.storage import packed
from tests.engine.duel import DUEL


@pytest.fixture
def heard(rig, sam):
    """The news of each later action, as Sam's screen is sent it."""
    screen, news = Screen(rig.referee, sam.id), []
    screen.whole()
    rig.listeners.append(lambda one: news.append(screen.news(one)))
    return news


def test_a_section_that_was_shed_still_hears_of_what_it_read(rig, ben, count, heard):
    rig.referee.sections.shed()
    rig.do(lambda play: (play.remove(ben), play.remove(count)))
    (sections,) = [news.decode() for news in heard]
    assert '"verb":"pray"' in sections
    assert '"verb":"challenge"' not in sections


def test_steps_that_are_over_do_not_pile_up(rig, sam, ada, ben, heard):
    for _ in range(200):
        sam.act("challenge", foe=ben.id)
        sam.act("lunge", die="1")
    news = []
    rig.listeners.append(news.append)
    rig.change(ada, health=9)
    assert len(news[0].places) < 30


class Wound(Record, frozen=True, kw_only=True, tag="test.wound/1"):
    who: str
    depth: int = 1


def table_with(source, *records):
    """A table with one source of offers, and the screens of its GM and a player."""
    seats = Seat(id="1", name="Gil", role="gm"), Seat(id="2", name="Sam")
    referee = Referee(DUEL, Layout([Slot(once(source), "play")]), [*seats, *records], strict=True)
    screens = [Screen(referee, seat.id) for seat in seats]
    for screen in screens:
        screen.whole()

    def write(record):
        news = referee.apply(referee.enact("edit", "Edit", lambda play: play.move(record)))
        return [b"Tend" in (screen.news(news) or b"") for screen in screens]

    return referee, write


def test_a_question_about_a_deleted_record_leaves_the_dependency_index():
    def tending(sight):
        for wound in sight.all(Wound):
            yield Offer("tend", f"Tend {sight.ids_where(Wound, 'who', wound.id)}", ANYONE)

    referee, write = table_with(tending)
    for number in range(50):
        write(wound := Wound(id=f"w{number}", who="Ada", audience=EVERYONE))
        assert referee.offers(referee.gm)
        referee.apply(referee.enact("edit", "Edit", lambda play, one=wound: play.remove(one)))
    assert len(referee.sections._readers) < 10


def test_a_source_that_reads_one_field_of_a_kind_runs_again_only_when_that_changes():
    runs = []

    def tending(sight):
        runs.append(whose := sight.values_of(Wound, "who"))
        yield Offer("tend", f"Tend {whose}", ANYONE)

    wound = Wound(id="w", who="Ada", audience=EVERYONE)
    _, write = table_with(tending, wound)
    write(replace(wound, depth=2))
    assert runs == [{"w": "Ada"}]
    assert write(replace(wound, who="Ben")) == [True, True]
    assert write(Wound(id="x", who="Cy", audience=GM_ONLY)) == [True, False]
    assert write(packed(wound, "scene")) == [True, True]


def test_a_source_that_has_found_one_record_ignores_the_others_until_that_changes():
    runs = []

    def tending(sight):
        runs.append(is_deep := sight.any(Wound, lambda wound: wound.depth > 1))
        yield Offer("tend", f"Tend {is_deep}", ANYONE)

    wound = Wound(id="w", who="Ada", depth=2, audience=EVERYONE)
    _, write = table_with(tending, wound)
    write(Wound(id="x", who="Ben", audience=EVERYONE))
    assert runs == [True]
    assert write(replace(wound, depth=1)) == [True, True]
    assert write(Wound(id="y", who="Cy", depth=2, audience=GM_ONLY)) == [True, False]
    assert write(Wound(id="z", who="Di", depth=2, audience=EVERYONE)) == [False, True]


def test_a_change_of_numbers_leaves_a_characters_menus_alone_but_their_editor_follows(rig, ada):
    gm, news = rig.referee.gm, []
    (edit,) = [
        p for p in rig.referee.offers(gm) if (p.offer.verb, p.offer.about) == ("edit", ada.id)
    ]
    rig.listeners.append(news.append)
    rig.change(ada, health=2)
    assert edit.place not in news[0].places
    rig.commit(rig.referee.decide(gm.seat.id, edit.id, {"name": "Adah"}))
    assert rig.referee.state.get(ada.id).health == 2
    assert edit.place in news[1].places


def test_a_source_that_matches_a_field_runs_again_only_when_the_matches_change():
    runs = []

    def tending(sight):
        runs.append(ids := sight.ids_where(Wound, "who", "Ada"))
        yield Offer("tend", f"Tend {len(ids)}", ANYONE)

    wound = Wound(id="w", who="Ada", audience=EVERYONE)
    referee, write = table_with(tending, wound)
    write(replace(wound, depth=2))
    write(Wound(id="x", who="Ben", audience=EVERYONE))
    assert runs == [["w"]]
    assert write(replace(wound, audience=GM_ONLY)) == [False, True]
    assert write(replace(wound, audience=GM_ONLY, who="Ben")) == [True, False]
    assert write(wound) == [True, True]
    assert write(packed(wound, "scene")) == [True, True]
    placed = referee.offers(referee.gm)[0]
    assert content_key(Wound) in placed.reads, "Undo must know what the offer relied on."


def test_what_only_the_gm_read_runs_no_source_for_a_player():
    runs = []

    def tending(sight):
        runs.append(is_gm := sight.sees(GM_ONLY))
        yield Offer("tend", f"Tend {len(sight.all(Wound)) if is_gm else 0}", ANYONE)

    _, write = table_with(tending)
    runs.clear()
    assert write(Wound(id="w", who="Ada", audience=EVERYONE)) == [True, False]
    assert runs == [True]
