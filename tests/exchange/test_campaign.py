import json
import re
from functools import partial
from hashlib import sha256
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tableside.bots.random_answers import random_answer
from tableside.engine.plugin.installed import game_names
from tableside.exchange.campaign import store_campaign, write_campaign
from tableside.exchange.formats import FORMAT
from tableside.log.opening import open_store
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.journal.rewriting import written_text
from tableside.table.seat_api import SeatApi
from tableside.testing import Rig
from tests.exchange.samples import read


@pytest.fixture
def home(tmp_path):
    with open_store(tmp_path / "home") as store:
        yield store


@pytest.fixture
def away(tmp_path):
    with open_store(tmp_path / "away") as store:
        yield store


def played(store, game, seed=0, actions=30, words="Hm."):
    rig, random = Rig(game, starter=True, seed=seed), Random(seed)
    sam = rig.seat("Sam")
    sam.act("note", text=words, secret=True)
    for _ in range(actions):
        viewer = rig.referee.viewer(rig.gm.id)
        if moves := rig.referee.moves(viewer):
            rig.commit(
                rig.referee.perform(viewer, random.choice(moves), partial(random_answer, random))
            )
    return Campaign(store, store.create(game, rig.referee.settings.title, rig.entries))


def exported(campaign):
    return "".join(write_campaign(campaign))


def unsealed(text):
    """Without its checksum, as a person leaves a file that they edit on purpose."""
    return re.sub(r',"checksum":"\w+"', "", text)


def imported(text, store):
    return Campaign(store, store_campaign(read(text), store))


def test_stars_and_a_written_recap_travel_with_a_campaign(home, away):
    rig = Rig("contingency", starter=True)
    sam = rig.seat("Sam")
    sam.star(sam.act("note", text="The bell is cracked.")[0])
    rig.gm.rewrite_recap("The bell is cracked. Nobody slept.")
    campaign = Campaign(home, home.create("contingency", "Bell", rig.entries))
    journal = imported(exported(campaign), away).journal({"all"})
    assert [line.stars for line in journal.starred(journal.sessions[0], 5)] == [(sam.id,)]
    assert written_text(journal, journal.sessions[0]) == "The bell is cracked. Nobody slept."


def assert_same(one, other):
    assert exported(one) == exported(other)
    for seat in one.referee.viewers:
        assert SeatApi(one, seat).view() == SeatApi(other, seat).view()
        assert one.story(seat) == other.story(seat)


@pytest.mark.parametrize("game", game_names())
@settings(
    max_examples=8,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(seed=st.integers(0, 999), actions=st.integers(0, 40), words=st.text(max_size=2000))
def test_export_then_import_gives_the_same_campaign(home, away, game, seed, actions, words):
    campaign = played(home, game, seed, actions, f"é 🎲 \\u0000\n{words}")
    assert_same(campaign, imported(exported(campaign), away))


def test_it_is_the_same_on_either_database_and_in_any_number_of_parts(
    home, tmp_path, url, monkeypatch
):
    monkeypatch.setattr("tableside.text.parts._PART_CHARACTERS", 1000)
    campaign = played(home, "fate")
    with open_store(tmp_path / "away", url) as away:
        assert_same(campaign, imported(exported(campaign), away))


def test_undo_reaches_back_past_the_import(home, away):
    campaign = played(home, "contingency")
    copy = imported(exported(campaign), away)
    before = dict(copy.referee.state.records)
    for one in (campaign, copy):
        for _ in range(5):
            offers = SeatApi(one, one.gm).view().offers
            one.act(one.gm, next(offer.id for offer in offers if offer.verb == "undo"), {})
    assert copy.referee.state.records == campaign.referee.state.records != before


def test_a_file_that_was_laid_out_afresh_is_the_same_campaign(home, away):
    campaign = played(home, "breakdown")
    text = json.dumps(json.loads(exported(campaign)), indent=2, sort_keys=True)
    copy = imported("\ufeff" + text.replace("\n", "\r\n"), away)
    assert copy.referee.state.records == campaign.referee.state.records


def test_erased_words_are_in_no_export(home):
    campaign = played(home, "fate", actions=0, words="My address is 4 Reed Lane")
    campaign.erase(campaign.gm, campaign.story(campaign.gm).lines[-1].id)
    assert "Reed Lane" not in exported(campaign)


def test_control_characters_do_not_come_in(home, away):
    text = unsealed(exported(played(home, "fate", actions=0, words="PLACE")))
    copy = imported(text.replace("PLACE", r"a\u001b\u0000b"), away)
    assert copy.story(copy.gm).lines[-1].quote == "ab"


def test_the_checksum_is_as_the_manual_describes_it(home):
    file = json.loads(exported(played(home, "fate", words="é 🎲\n“x”")))
    compact = partial(json.dumps, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    text = "".join(compact(entry) + "\n" for entry in file["entries"])
    assert file["checksum"] == sha256(text.encode()).hexdigest()


def test_long_entries_give_the_same_file_when_taken_a_write_at_a_time(home, away, monkeypatch):
    campaign = played(home, "fate", words="é 🎲\n“x”")
    whole = exported(campaign)
    for name in ("log.rows.LONG_ENTRY", "log.rows._MANY_WRITES", "exchange.campaign.LONG_ENTRY"):
        monkeypatch.setattr(f"tableside.{name}", 0)
    assert exported(campaign) == whole == exported(imported(whole, away))


def test_a_changed_value_is_refused(home):
    text = exported(played(home, "fate", actions=0, words="We owe 300."))
    with pytest.raises(Refusal, match="changed since it was exported"):
        read(text.replace("300.", "800."))


def test_no_flipped_bit_in_an_entry_comes_in(home):
    data, random = exported(played(home, "contingency", actions=5)).encode(), Random(1)
    for place in random.sample(range(data.index(b"\n{") + 1, data.rindex(b"}\n]")), 200):
        with pytest.raises(Refusal):
            read(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])


def without_entry(text):
    rows = text.split("\n")
    return "\n".join(rows[:3] + rows[4:])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (without_entry, "it has .* of its .* entries"),
        (lambda text: text.replace('"number":3,', '"number":4,'), "entry 3 is missing"),
        (lambda text: text.replace('"verb":"join"', '"verb":7'), "in entry 2"),
        (lambda text: text.replace('"number":2,"id":"', '"number":2,"id":"x'), "malformed id"),
        (lambda text: text.replace('"role":"gm"', '"role":"player"'), "no GM’s seat"),
        (lambda text: text.replace('[["0', '[["1', 1), "does not follow"),
        (lambda text: text.replace(f'"format":{FORMAT}', '"format":99'), "newer tableside"),
        (lambda text: text.replace("fate.sheet/1", "fate.sheet/99"), "newer version"),
        (lambda text: text.replace('"game":"fate"', '"game":"chess"'), "no game called “chess”"),
        (lambda text: text.replace('"all"', "[" * 999_999, 1), "nested too deeply"),
        (lambda text: text.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_damaged_campaign_is_refused_with_its_cause(home, away, damage, cause):
    with pytest.raises(Refusal, match=cause):
        imported(damage(unsealed(exported(played(home, "fate", actions=5)))), away)
    assert not away.tables()
