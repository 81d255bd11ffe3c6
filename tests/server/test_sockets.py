import gzip
import json
import time
from base64 import b64decode

from tests.server.seats import Seat, new_table


def test_an_action_reaches_every_screen_and_its_news_comes_before_its_reply(gm, sam):
    with gm.screen() as watching, sam.screen() as acting:
        acting.tell("act", n=7, request="1", offer=sam.offer("note"), answers={"text": "Hello"})
        assert acting.next()["story"][0]["text"] == "Sam:\nHello"
        assert acting.next() == {"is": "reply", "n": 7}
        assert watching.until("news")["story"][0]["text"] == "Sam:\nHello"


def test_the_forms_of_a_seats_own_prompts_follow_its_action_if_it_asks(gm, sam):
    sam.act("claim", "Ada")
    [challenge] = (one for one in sam.ask("view")["offers"] if one["verb"] == "challenge")
    answers = {one["name"]: one["options"][0]["value"] for one in challenge["fields"]}
    with gm.screen() as watching, sam.screen() as acting:
        reply = acting.ask("act", n=7, offer=challenge["id"], answers=answers, prompts=8)
        assert reply["prompts"] == [sam.offer("lunge")]
        assert acting.next() == acting.ask("preview", n=8, offer=sam.offer("lunge"), folded=True)
        note = {"offer": gm.offer("note"), "answers": {"text": "Hi"}}
        assert "prompts" not in watching.ask("act", prompts=8, **note)


def test_an_action_is_stale_if_its_remarks_are_not_those_that_were_read(sam):
    note = {"offer": sam.offer("note"), "answers": {"text": "Hi"}}
    with sam.screen() as acting:
        assert acting.ask("act", remarks=["This also ends the scene."], **note)["stale"]
        assert "Hi" not in str(sam.ask("story"))
        assert "error" not in acting.ask("act", remarks=[], **note)


def test_a_compressed_hello_says_the_same(sam):
    with sam.screen() as plain, sam.screen(gzip=True) as packed:
        assert json.loads(gzip.decompress(b64decode(packed.first["data"]))) == plain.first


def test_a_screen_that_follows_the_news_equals_a_fresh_one(gm, sam):
    with sam.screen() as screen:
        sam.act("claim", "Ada")
        # Long enough for the server to shed the sections that it made.
        time.sleep(2.5)
        sam.act("pray")
        gm.act("pray", "")
        gm.act("undo")
        screen.ask("ping")
    sections = {}
    for frame in screen.frames:
        sections |= json.loads(frame).get("sections", {})
    with sam.screen() as fresh:
        assert {key: shown for key, shown in sections.items() if shown} == fresh.first["sections"]


def test_a_request_sent_again_after_a_reconnect_acts_once(gm):
    for _ in range(2):
        with gm.screen() as screen:
            reply = screen.ask("act", request="1", offer=gm.offer("note"), answers={"text": "Hi"})
            assert "error" not in reply
    assert gm.notes() == ["Hi"]


def test_a_stale_action_is_marked_as_such(gm):
    with gm.screen() as screen:
        assert screen.ask("act", offer="000..gone.0")["stale"]


def test_a_malformed_message_is_answered_and_the_socket_lives(gm):
    with gm.screen() as screen:
        assert "shape" in screen.ask("act", n=5, offer=3)["error"]
        screen.socket.send(b"\xff")
        assert "could not be read" in screen.next()["error"]
        assert screen.ask("ping", n=6) == {"is": "reply", "n": 6}


def test_messages_may_come_in_pieces_and_are_answered_in_order(gm):
    note = gm.offer("note")
    with gm.screen() as screen:
        for n in range(20):
            act = json.dumps({"do": "act", "n": n, "offer": note, "answers": {"text": f"é{n}"}})
            screen.socket.send([act[:9], "", act[9:]])
        assert screen.socket.ping().wait(20)
        assert [screen.until("reply")["n"] for _ in range(20)] == list(range(20))
    assert gm.notes() == [f"é{n}" for n in range(20)]


def test_a_player_is_away_only_once_their_last_screen_has_closed(gm, sam):
    with gm.screen() as screen:
        with sam.screen(), sam.screen():
            assert screen.next()["present"] == [gm.id, sam.id]
        assert screen.next()["present"] == [gm.id]


def test_the_gm_views_as_a_player_and_cannot_act_as_them(gm, sam):
    gm.act("note", text="Hidden", secret=True)
    with gm.screen(**{"as": sam.id}) as viewing, sam.screen() as own:
        for part in ("seat", "role", "sections", "story"):
            assert viewing.first[part] == own.first[part]
        reply = viewing.ask("act", offer=sam.offer("note"), answers={"text": "Forged"})
    assert "only viewing" in reply["error"]


def test_a_player_cannot_view_as_the_gm(gm, sam):
    with sam.screen(**{"as": gm.id}) as screen:
        assert screen.first["is"] == "bye"


def test_a_wrong_token_is_told_not_to_come_back(server, gm):
    with Seat(server, gm.table, "wrong").screen() as screen:
        assert screen.first["is"] == "bye"


def test_slow_odds_hold_up_neither_the_table_nor_their_own_screen(gm, tmp_path):
    signal = tmp_path / "go"
    with gm.screen() as screen:
        screen.tell("preview", n=1, offer=gm.offer("ponder"), answers={"signal": str(signal)})
        try:
            acted = screen.ask("act", n=2, offer=gm.offer("note"), answers={"text": "Meanwhile"})
        finally:
            signal.touch()
        assert acted == {"is": "reply", "n": 2}
        assert screen.until("reply")["preview"]["odds"]["headline"]["chance"] == "1/3"


def test_a_folded_preview_leaves_out_only_the_odds_of_what_is_tucked(server):
    gm = new_table(server, "fate")

    def priced(**more):
        with gm.screen() as screen:
            fields = screen.ask("preview", offer=gm.offer("contest"), **more)["preview"]["fields"]
        return [(one, o) for one in fields for o in one.get("options", ()) if "odds" in o]

    whole, folded = priced(), priced(folded=True)
    in_sight = [o for field, o in whole if not (field.get("tucked") or o.get("tucked"))]
    assert any(o.get("tucked") and not field.get("tucked") for field, o in whole)
    assert [o for _, o in folded] == in_sight != []


def test_a_closed_preview_has_its_own_odds_and_none_beside_its_options(server):
    gm = new_table(server, "fate")
    with gm.screen() as screen:
        look = {"offer": gm.offer("contest")}
        whole, closed = (screen.ask("preview", closed=c, **look)["preview"] for c in (False, True))
    assert closed["odds"] == whole["odds"] is not None
    assert not any("odds" in o for field in closed["fields"] for o in field.get("options", ()))
