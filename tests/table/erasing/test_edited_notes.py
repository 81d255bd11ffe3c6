"""Erasure reaches every version of a note, and the name of whoever spoke it."""

import pytest


@pytest.mark.parametrize("by_choice", [False, True])
def test_erasing_a_note_takes_every_version(table, sam, by_choice):
    note, _ = sam.act("note", text="I live at Quince Row. /roll d6 [Zanzibar] for Yonder")
    versions = ["I live at Quince Row, by Xebec Wharf.", "Wombat", "I live by Xebec Wharf."]
    for text in versions:
        sam.edit_note(note, text)
    table.erase(sam, note, *versions[-1:] if by_choice else ())
    left = table.everything
    assert [one for one in ("Quince", "Zanzibar", "Yonder", "Xebec", "Wombat") if one in left] == []
    assert table.text(note) == "Sam:\n[erased]"


def test_erasing_a_name_takes_it_from_the_notes_that_they_spoke(table, sam):
    made = sam.act("create-character", name="Quillon")[0]
    sam.act("note", text="Halt. /roll d6", speaker="Quillon")
    table.erase(sam, made, "Quillon")
    assert "Quillon" not in table.everything


def test_erasing_a_speakers_name_leaves_a_seat_of_the_same_name(table, sam):
    made = sam.act("create-character", name="Sam")[0]
    (note,) = sam.act("note", text="Halt.", speaker="Sam")
    table.erase(sam, made)
    assert table.text(note) == "[erased] (Sam):\nHalt."


def test_the_preview_counts_an_edited_note_as_one_line(table, sam):
    (note,) = sam.act("note", text="Teh hag waits")
    sam.edit_note(note, "The hag waits")
    summary = table.campaign.preview_erasure(sam.id, note.id).summary
    assert summary.startswith("They go from 1 line of your story, and from anywhere else")
