"""A character or a campaign that is exported and imported again equals its original."""

import json
from functools import cache
from random import Random

import msgspec
import pytest

from tableside.engine.plugin.dossier import Dossier, Note
from tableside.engine.plugin.installed import game_names
from tableside.engine.record import mentions
from tableside.exchange.campaign import store_campaign, write_campaign
from tableside.exchange.leftover_notes import as_notes
from tableside.games.breakdown.opening import Opening
from tableside.games.breakdown.pro import Pro
from tableside.games.fate.aspect import Aspect, Consequence, Taggable, keep_secret
from tableside.games.fate.sheet import Sheet
from tableside.kit import GM_ONLY, Character, Refusal
from tableside.kit.maps import attach
from tableside.log.opening import open_store
from tableside.table.campaign import Campaign
from tableside.table.cast.people import cast_of
from tableside.table.seat_api import SeatApi
from tableside.testing import Rig
from tableside.testing.conformance import play_at_random
from tests.exchange.samples import bring, exported, fari, read

every_game = pytest.mark.parametrize("game", game_names())
every_start = pytest.mark.parametrize("starter", [False, True], ids=["empty", "starter"])
SEEDS = range(2)


@cache
def after_random_play(game, starter, seed):
    """With hiding, deleting and undo between the moves. Tests share the table, and only read it."""
    rig, random = Rig(game, starter, seed=seed), Random(seed)
    sam = rig.seat("Sam")
    bring(rig, fari(6), seat=sam)
    for turn in range(4):
        play_at_random(rig, 8, seed=seed * 10 + turn)
        rig.listeners.clear()
        if game == "fate" and (sheets := rig.all(Sheet)):
            sheet = random.choice(sheets)
            rig.do(lambda play, sheet=sheet: keep_secret(play, sheet, "A spy"))
        verb, gm = random.choice(["hide", "hide", "delete", "undo"]), rig.referee.gm
        offers = [placed for placed in rig.referee.offers(gm) if placed.offer.verb == verb]
        if offers and not (placed := random.choice(offers)).offer.form:
            rig.commit(rig.referee.decide(gm.seat.id, placed.id, {}))
    return rig, sam


def parts_of(character, rig):
    """The sheet and all that is on it, without the ids and the seating of their table."""
    kinds = (Taggable, *rig.game.adoption.belongings)
    found = {one.id: one for kind in kinds for one in rig.all(kind)}
    own = [
        one
        for one in found.values()
        if character.id in (getattr(one, "on", ""), getattr(one, "pro", ""))
    ]
    parts = []
    for record in (character, *own):
        fields = msgspec.to_builtins(record)
        for tie in ("id", "on", "pro", "holder", "conflict", "toward", "benched"):
            fields.pop(tie, None)
        parts.append(fields | {"audience": GM_ONLY if character.hidden else record.audience})
    return sorted(parts, key=json.dumps)


@every_game
@every_start
def test_a_character_comes_back_with_every_part_and_its_audience(game, starter):
    for seed in SEEDS:
        source, _ = after_random_play(game, starter, seed)
        for character in source.all(Character):
            rig = Rig(game)
            bring(rig, exported(source, character))
            for foe in (one for one in cast_of(rig.sight) if one.stored_with):
                rig.gm.prepare(foe).act("bring-on", hidden=True)
            back = rig.only(Character)
            assert parts_of(back, rig) == parts_of(character, source)
            assert not back.hidden or not mentions(rig.seat("Sam").view(), back.id)


@every_game
def test_a_hidden_hero_stays_hidden_in_every_game(game):
    source = Rig(game, starter=True)
    hero = source.change(source.sight.party(Character)[0], audience=GM_ONLY)
    for other in game_names():
        rig = Rig(other)
        report = bring(rig, exported(source, hero))
        assert rig.only(Character).hidden
        assert "stay hidden" in report.characters[0].remarks[-1]


@pytest.mark.parametrize("hidden", [False, True])
@every_game
def test_a_secret_aspect_travels_in_the_gms_file_alone_and_stays_secret(game, hidden):
    source, rig = Rig("fate"), Rig(game)
    foe = source.put(Sheet(name="Vey", npc=True))
    source.do(lambda play: keep_secret(play, foe, "A spy"))
    source.do(lambda play: attach(play, Aspect(text="Soaked", on=foe.id)))
    source.do(lambda play: attach(play, Consequence(text="Limp", on=foe.id, severity="mild")))
    assert "A spy" not in exported(source, foe, frozenset(["all"]))
    if hidden:
        foe = source.change(foe, audience=GM_ONLY)
    bring(rig, exported(source, foe))
    assert all(one.hidden == hidden for one in rig.all(Character))
    for one in rig.all(Character):
        rig.change(one, audience=("all",))
    records = rig.referee.state.records.values()
    table = msgspec.json.encode(list(records)).decode()
    assert all(words in table for words in ("A spy", "Soaked", "Limp"))
    assert b"A spy" not in msgspec.json.encode([one for one in records if not one.hidden])


def test_a_foe_who_was_in_sight_can_be_brought_in_hidden_but_not_by_a_player():
    source, rig = Rig("fate"), Rig("fate")
    file = exported(source, source.put(Sheet(name="Vey", npc=True)))
    bring(rig, file, roles=["opposition"])
    assert [one.hidden for one in cast_of(rig.sight)] == [True]
    with pytest.raises(Refusal, match="The rest is for the GM"):
        bring(rig, file, seat=rig.seat("Sam"), roles=["in-sight"])


@every_game
@every_start
def test_a_campaign_comes_back_with_every_entry_record_and_screen(game, starter, tmp_path):
    for seed in SEEDS:
        rig, _ = after_random_play(game, starter, seed)
        with open_store(tmp_path) as store:
            original = Campaign(store, store.create(game, "Reeds", rig.entries))
            file = "".join(write_campaign(original))
            copy = Campaign(store, store_campaign(read(file), store))
            played = json.loads(msgspec.json.encode(rig.entries))
            assert json.loads(msgspec.json.encode([*store.entries(copy.table)])) == played
            assert any("offer" in entry for entry in played)
            assert copy.referee.state.records == rig.referee.state.records
            for seat in rig.referee.viewers:
                assert SeatApi(copy, seat).view() == SeatApi(rig, seat).view()
                assert copy.story(seat) == original.story(seat)


@every_game
def test_an_opening_that_a_pro_holds_about_another_travels_with_its_holder(game):
    source, rig = Rig("breakdown"), Rig(game)
    ada, ben = source.put(Pro(name="Ada")), source.put(Pro(name="Ben"))
    source.put(Opening(text="Sold the van", pro=ben.id, holder=ada.id))
    bring(rig, exported(source, ada))
    if game == "breakdown":
        opening = rig.only(Opening)
        assert (opening.text, opening.pro) == ("Sold the van", "")
        assert opening.holder == rig.only(Pro).id
    else:
        assert "Opening about Ben: Sold the van" in rig.only(Character).notes


def test_having_no_points_makes_no_note():
    assert as_notes(Dossier(points=0, refresh=2)) == [Note("Refresh", "2")]
