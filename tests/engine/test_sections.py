import pytest

from tableside.engine.screen import Screen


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
