"""What a recap picks, and the GM's own."""

import pytest

from tableside.log.line import Die, Handful
from tableside.refusal import Refusal
from tableside.table.campaign import Campaign
from tableside.table.journal.discord import messages_of
from tableside.table.journal.rewriting import draft_of
from tableside.table.journal.transcript import as_html, as_markdown
from tableside.table.library import Table
from tableside.table.player import Player
from tableside.testing import Rig

DICE = [Handful("Daring 5", (Die(10, 7), Die(10, 9)))]


@pytest.fixture
def rig():
    rig = Rig("contingency")
    rig.sam = rig.join("Sam")
    rig.act("scene", title="The mill")
    return rig


def say(rig, sentence, **telling):
    rig.do(lambda play: play.announce(sentence, **telling))
    return rig.entries[-1].lines[0]


def roll(rig, outcome, **telling):
    sentence = f"{outcome} 7 and 9 against 5."
    return say(rig, sentence, outcome=outcome, dice=DICE, style="result", **telling)


def texts(recap):
    return [line.text for line in recap.lines]


def test_a_session_of_scenes_and_notes_has_a_recap_though_an_earlier_one_had_rolls(rig):
    roll(rig, "Ada hits.")
    rig.act("end-session")
    rig.act("scene", title="The wake", text="Rain on the shutters.")
    rig.sam.act("note", text="Ada tells the widow about the debt.")
    rig.sam.act("note", text="brb")
    rig.act("end-session")
    rig.sam.act("note", text="Evening, all, and sorry that I am late.")
    assert str(rig.sam.recap()) == (
        "Session 2\nThe wake\nRain on the shutters.\nSam:\nAda tells the widow about the debt."
    )


def test_a_miss_and_its_arithmetic_are_told_only_if_starred(rig):
    miss = roll(rig, "Ada misses.", missed=True, quote="She lunges.")
    roll(rig, "Ada hits.")
    assert texts(rig.sam.recap()) == ["The mill", "Ada hits."]
    assert not any(line.dice for line in rig.sam.recap().lines)
    rig.gm.star(miss)
    assert [line.dice for line in rig.sam.recap().lines] == [(), tuple(DICE), ()]


def test_a_roll_stored_with_only_its_arithmetic_is_left_out(rig):
    say(rig, "Ada fails to hit: Poor (−1) against Good (+3).", style="result")
    say(rig, "Ada rolls 12.", style="result", dice=DICE)
    assert texts(rig.sam.recap()) == ["The mill"]


def test_words_and_turning_points_are_picked_before_successes(rig):
    say(rig, "Ada acts.", quote="She jams the wheel.")
    say(rig, "The miller is taken out.", style="result")
    for _ in range(20):
        roll(rig, "Ada hits.")
    told = str(rig.sam.recap()).split("\n")
    assert told[2:6] == [
        "She jams the wheel.",
        "Ada acts.",
        "The miller is taken out.",
        "Ada hits.",
    ]


def test_a_great_moment_is_not_crowded_out_by_earlier_words(rig):
    for _ in range(10):
        say(rig, "Ada acts.", quote="She jams the wheel.")
    say(rig, "Ada concedes.", style="result", moment="Conceded")
    assert "Ada concedes." in texts(rig.sam.recap())


def test_a_star_is_told_under_its_scene_however_long_ago_that_was(rig):
    rig.sam.star(say(rig, "The wheel stops."))
    for number in range(20):
        rig.act("scene", title=f"Road {number}")
    assert texts(rig.sam.recap())[:3] == ["The mill", "The wheel stops.", "Road 8"]


def test_a_scene_that_is_returned_to_says_so_and_is_not_set_again(rig):
    rig.act("scene", title="The weir", text="White water.")
    rig.act("scene", title="A memory")
    [heading] = rig.act("return-to-scene", label="The weir")
    assert (heading.text, heading.style) == ("The weir (continued)", "scene")
    assert texts(rig.sam.recap())[-1] == "A memory"
    say(rig, "The weir breaks.", style="result")
    assert texts(rig.sam.recap())[-2:] == ["The weir (continued)", "The weir breaks."]


def test_the_gm_rewrites_any_sessions_recap_and_goes_back_to_the_automatic_one(rig):
    roll(rig, "Ada hits.")
    rig.act("end-session")
    rig.act("scene", title="The wake")
    roll(rig, "Ada grieves.")
    rig.gm.rewrite_recap("The mill burned.\r\n\r\nAda hits. Hard.", session=1)
    assert str(rig.sam.recap(1)) == "Session 1\nThe mill burned.\n\nAda hits. Hard."
    assert not rig.sam.recap().written
    rig.gm.rewrite_recap(" ", session=1)
    assert texts(rig.sam.recap(1)) == ["The mill", "Ada hits."]


def test_only_the_gm_rewrites_a_recap_and_only_of_a_session_that_there_is(rig):
    with pytest.raises(Refusal, match="Only the GM"):
        rig.sam.rewrite_recap("We won.")
    with pytest.raises(Refusal, match="only reached session 1"):
        rig.gm.rewrite_recap("We won.", session=2)
    with pytest.raises(Refusal, match="at most 20,000"):
        rig.gm.rewrite_recap("x" * 20_001)


def test_a_written_recap_is_in_the_discord_copy_and_the_downloads_as_plain_text(rig, store):
    rig.gm.rewrite_recap("<b>@everyone</b> fled.\n\n" + "A long night. " * 400 + "Dawn.")
    messages = messages_of("Mill", rig.sam.recap())
    assert "\\<b\\>@\u200beveryone\\</b\\> fled.\n\nA long" in messages[0]
    assert messages[-1].endswith("Dawn.")
    assert max(map(len, messages)) <= 2000
    journal = Campaign(store, store.create("contingency", "Mill", rig.entries)).journal({"all"})
    assert "> \\<b\\>@everyone" in "".join(as_markdown(journal, journal.sessions, "Mill"))
    assert "&lt;b&gt;@everyone" in "".join(as_html(journal, journal.sessions, "Mill", rig.game))


def test_a_download_has_words_first_and_dice_apart_from_totals(rig, store):
    rig.sam.star(roll(rig, "Ada misses.", quote="She lunges."))
    rig.do(lambda play: (setattr(play, "marks", ("atlas",)), play.announce("A new page: Mill.")))
    journal = Campaign(store, store.create("contingency", "Mill", rig.entries)).journal({"all"})
    assert "".join(as_markdown(journal, journal.sessions, "Mill")).endswith(
        "> She lunges.  \n\n**★ Ada misses.**  \n"
        "*Ada misses. 7 and 9 against 5\\. Dice: Daring 5 \\[7, 9\\]*\n\nA new page: Mill.\n"
    )


@pytest.fixture
def saved(rig, tmp_path):
    rig.sam.act("note", text="Ada lives at 12 Juniper Close, by the way.")
    with Table.open(rig.save(tmp_path), tmp_path) as table:
        yield table


def erase(table, player: Player, line):
    table._campaign.erase(player.id, line.id)


def test_erased_words_leave_a_recap_that_the_gm_wrote_around_them(saved):
    sam = saved.player("Sam")
    note = sam.story()[-1]
    sam.star(note)
    saved.gm.rewrite_recap(f"Last week: {draft_of(sam.recap().lines)} Then we left.")
    assert "Juniper" in sam.recap().written
    erase(saved, sam, note)
    assert sam.recap().written.endswith("] Then we left.")
    assert "Juniper" not in repr([*saved._campaign.store.entries(saved._campaign.table)])
    assert next(line for line in sam.story() if line.id == note.id).stars == (sam.id,)


def test_the_gm_erases_their_own_words_from_a_recap(saved):
    saved.gm.rewrite_recap("Ring me on 555 0199.")
    line, campaign = saved.gm.story()[-1], saved._campaign
    texts = campaign.preview_erasure(saved.gm.id, line.id, []).texts
    campaign.erase(saved.gm.id, line.id, [one.id for one in texts if "555" in one.text])
    assert "0199" not in repr([*campaign.store.entries(campaign.table)]) + saved.gm.recap().written


def test_erasure_reaches_an_actions_words_and_a_name_in_its_outcome(tmp_path):
    rig = Rig("turbopulp")
    made = rig.act("create-character", name="Juniper Vale")[0]
    said = rig.act("act", skill="Daring", words="She vaults the rail.")[0]
    assert any("Juniper" in line.outcome for line in rig.act("roll-skill"))
    with Table.open(rig.save(tmp_path), tmp_path) as table:
        erase(table, table.gm, said)
        erase(table, table.gm, made)
        story = repr(table.gm.story())
    assert "vaults" not in story
    assert "Juniper" not in story


def test_a_recap_keeps_the_lines_of_a_scenes_opening_apart(rig):
    rig.act("scene", title="The weir", text="Rain falls\n\n# Nobody comes")
    recap = rig.sam.recap()
    assert "The weir\nRain falls\n# Nobody comes" in texts(recap)
    assert "Rain falls\n# Nobody comes" in draft_of(recap.lines)
    assert "> Rain falls\n> \\# Nobody comes" in messages_of("Reeds", recap)[0]
