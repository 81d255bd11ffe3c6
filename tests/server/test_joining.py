from tests.server.seats import Seat, new_table, refusal


def code_in(link):
    return link.rpartition(".")[2]


def test_the_door_of_a_groups_own_game_has_its_own_sentence(server):
    gm = new_table(server, "custom")
    door = server.ask(f"{gm.path}/door", body={"invite": gm.invite})
    assert door["game"]["blurb"].startswith("Caravan guards")


def test_the_door_shows_who_is_seated_and_who_is_away(server, gm, sam):
    with sam.screen():
        door = server.ask(f"{gm.path}/door", body={"invite": gm.invite})
    assert [(seat["name"], seat["away"]) for seat in door["seats"]] == [
        ("GM", True),
        ("Sam", False),
    ]


def test_a_wrong_invite_gets_the_same_sentence_whether_or_not_the_table_exists(server, gm):
    nowhere = Seat(server, "nowhere", "")
    assert refusal(gm.knock("Sam", "wrong"), 403) == refusal(nowhere.knock("Sam", "wrong"), 403)


def test_an_invite_may_be_typed_loosely(gm):
    assert gm.knock("Sam", f" {gm.invite[:8].upper()}-{gm.invite[8:]}.\n").status_code == 200


def test_a_name_is_seated_once(gm, sam):
    assert "tap this one" in refusal(gm.knock("sam "), 400)


def test_a_new_invite_ends_the_old_one_and_keeps_the_seats(gm, sam):
    assert gm.ask("links")["invite"] == gm.invite
    links = gm.ask("invite", {})
    refusal(gm.knock("Kim"), 403)
    assert gm.knock("Kim", code_in(links["join"])).status_code == 200
    assert sam.call("view").status_code == 200
    assert len(links["qr"]) == len(links["qr"][0])


def test_links_are_the_gms(gm, sam):
    for response in (
        sam.call("links"),
        sam.call("invite", {}),
        sam.call(f"seats/{gm.id}/move", {}),
    ):
        refusal(response, 403)


def test_moving_a_seat_signs_the_old_device_out(server, gm, sam):
    seat = sam.id
    claim = {"code": code_in(gm.ask(f"seats/{seat}/move", {})["link"])}
    with sam.screen() as old:
        moved = Seat(server, gm.table, server.ask(f"{gm.path}/claim", body=claim)["token"])
        assert "moved" in old.until("bye")["error"]
    assert moved.id == seat
    refusal(sam.call("view"), 401)
    assert "used already" in refusal(server.call(f"{gm.path}/claim", body=claim), 403)


def test_a_removed_seat_is_sent_away(gm, sam):
    with sam.screen() as screen:
        gm.act("remove-seat", "Sam")
        assert "removed" in screen.until("bye")["error"]
    refusal(sam.call("story"), 401)


def test_a_tv_sees_what_is_public_and_can_do_nothing(server, gm):
    tv = Seat(server, gm.table, code_in(gm.ask("links")["tv"]))
    gm.act("note", text="Public")
    gm.act("note", text="Hidden", secret=True)
    assert (tv.notes(), tv.ask("view")["offers"]) == (["Public"], [])
    refusal(tv.send(gm.offer("note"), text="Hello"), 409)
    refusal(tv.call(f"seats/{tv.id}/move", {}), 403)


def test_removing_the_tv_ends_its_link_for_good(server, gm):
    old = gm.ask("links")["tv"]
    assert gm.ask("links")["tv"] == old
    gm.act("remove-seat", "TV")
    assert gm.ask("links")["tv"] != old
    refusal(Seat(server, gm.table, code_in(old)).call("view"), 401)


def test_removing_a_player_ends_the_invite_that_they_knew(gm, sam):
    kim, tv = gm.seat("Kim"), gm.ask("links")["tv"]
    gm.act("remove-seat", "Sam")
    refusal(gm.knock("Sam"), 403)
    links = gm.ask("links")
    assert gm.knock("Lee", links["invite"]).status_code == 200
    assert links["tv"] == tv
    told = [any("invite" in line["text"] for line in s.ask("story")["story"]) for s in (gm, kim)]
    assert told == [True, False]


def test_removing_the_tv_or_a_bot_keeps_the_invite(gm):
    gm.ask("links")
    gm.act("add-bots")
    gm.act("remove-seat", "TV")
    gm.act("remove-seat", "Bold bot")
    assert gm.knock("Kim").status_code == 200
