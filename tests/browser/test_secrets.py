import gzip
import json
from base64 import b64decode

from playwright.sync_api import expect


def unzipped(frame):
    message = json.loads(frame)
    return (
        gzip.decompress(b64decode(message["data"])).decode() if message["is"] == "gzip" else frame
    )


def heard_by(device):
    """Reloads the page, and collects all that its browser receives from then on."""
    heard = []

    def hear(frame):
        heard.append(unzipped(frame))

    device.page.on("websocket", lambda socket: socket.on("framereceived", hear))
    device.page.on("requestfinished", lambda request: heard.append(request.response().text()))
    device.page.reload()
    device.expect_text("The village green").settle()
    return heard


def test_secrets_are_in_no_byte_that_a_player_or_the_tv_receives(tug, sam):
    kim, tv = tug.join("Kim", "Bo"), tug.tv()
    wires = [heard_by(sam), heard_by(tv)]
    gm = tug.gm.tap("Who reads it").pick("Secret").note("The rope is greased.")
    gm.menu("Edit The Ringer", on="The Ringer").fill("Wins", 9).confirm().undo()
    kim.tab("Story").tap("Who reads it").pick("GM").note("I bet against Ada.")
    gm.expect_story("I bet against Ada.")
    sam.tap("Challenge")
    gm.confirm()
    sam.pick("One hand").confirm()
    tv.expect_text("the pull.")
    for wire in wires:
        heard = "".join(wire)
        assert "the pull." in heard
        assert not [word for word in ("greased", "Ringer", "I bet") if word in heard]


def test_revealing_takes_one_tap(tug, sam):
    tug.gm.tap("Reveal", on="The Ringer")
    expect(sam.tab("Table").panel("The Ringer")).to_be_visible()


def test_the_gm_sees_just_what_a_player_sees_and_cannot_act_there(tug, sam):
    gm = tug.gm.expect_text("The Ringer").tap("Seat of Sam").tap("View as Sam")
    gm.expect_text("what Sam sees").tap("Challenge").expect_text("You are only looking")
    expect(gm.page.get_by_text("The Ringer")).to_have_count(0)
    gm.tap("Back to my screen").expect_text("The Ringer")


def test_a_whisper_keeps_its_readers_and_never_turns_public(tug, sam):
    kim = tug.join("Kim", "Bo")
    sam.tab("Story").tap("Who reads it").pick("Kim").note("First.").note("Second.")
    expect(kim.line("Second.")).to_have_attribute("data-private", "true")
    tug.gm.tap("Seat of Kim").tap("Remove Kim").confirm()
    sam.expect_story("Kim left").expect_text("has gone").note("Third.").tap("Send the note")
    sam.pick("Secret", "Secret").tap("Send the note").page.reload()
    sam.tab("Story").expect_text("has gone").tap("Send the note")
    expect(sam.line("Third.")).to_have_count(0)
    sam.pick("(gone)").expect_accessible().tap("Send the note").expect_story("Third.")


def test_a_form_that_keeps_its_words_keeps_who_may_read_them(tug, sam):
    tug.gm.tap("Roll dice").fill("Dice", "1d20").pick("Secret").tap("Close")
    tug.gm.tap("Roll dice").confirm()
    expect(tug.gm.line("1d20")).to_have_attribute("data-private", "true")


def test_a_name_is_chosen_in_the_dialog_and_erased(tug, sam):
    sam.tab("Story").line("Sam joined").click()
    sam.line("Sam joined").get_by_role("button", name="Erase").click()
    dialog = sam.page.get_by_role("dialog")
    expect(dialog).to_contain_text("of your story and the seat “Sam”")
    dialog.get_by_label("Sam").uncheck()
    expect(dialog.get_by_role("button", name="Erase for good")).to_be_disabled()
    dialog.get_by_label("Sam").check()
    sam.tap("Erase for good")
    tug.gm.expect_story("[erased] joined the table.")


def test_erased_words_leave_every_screen(tug, sam):
    sam.tab("Story").note("My card number is 1234.")
    tug.gm.expect_story("card number")
    sam.line("card number").get_by_role("button", name="Erase").click()
    sam.tap("Erase for good")
    for device in (sam, tug.gm):
        expect(device.page.get_by_text("card number")).to_have_count(0)
