"""The builder's routes, on the game that is played from a definition."""

import json
from base64 import b64encode

import pytest

from tableside.games.custom.starters import definition_text
from tests.exchange import samples
from tests.exchange.samples import block, boxes, pairs, section
from tests.server.seats import Seat, refusal


def blank_table(server, **more):
    made = server.ask("/api/tables", server.host_key, {"game": "custom", **more})
    return Seat(server, made["table"], made["token"], made["invite"])


@pytest.fixture
def gm(server):
    return blank_table(server)


def load(gm, content, name="game.toml", draft=None):
    text = content if isinstance(content, str) else json.dumps(content)
    draft = draft or gm.ask("definition")["draft"]
    body = {"draft": draft, "name": name, "data": b64encode(text.encode()).decode()}
    return gm.ask("definition/load", body)


def salt_road(gm):
    return load(gm, definition_text("salt-road"))["draft"]


def review(gm, draft, *opened, **more):
    body = {"definition": draft["definition"], "opened": opened or None, **more}
    return gm.ask("definition/review", body)


def values_on_sheet(gm, name):
    about = next(one["about"] for one in gm.ask("view")["panels"] if one["title"] == name)
    groups = gm.ask(f"sheets/{about}")["sheet"]["groups"]
    blocks = [block for group in groups for block in group["blocks"]]
    return {one["label"]: one.get("value", one.get("text")) for one in blocks}


def test_only_the_gm_builds_and_only_a_game_with_a_definition(server, gm):
    sam, draft = gm.seat("Sam"), salt_road(gm)
    for path in ("", "/review", "/changes", "/file", "/load"):
        refusal(sam.call(f"definition{path}", draft), 403)
    assert "no definition" in blank_table(server, game="duel").call("definition").text


@pytest.mark.parametrize("sections", [(), (0, 1, 2, 3, 4)])
def test_every_template_of_the_outline_starts_without_a_mistake(gm, sections):
    draft = gm.ask("definition")["draft"]
    offered = review(gm, draft)["templates"]["character"]
    draft["definition"]["character"] = [offered[at]["value"] for at in sections]
    for key, templates in review(gm, draft)["templates"].items():
        for template in templates if key in ("moves", "clocks", "opposition", "rules") else ():
            tried = {"definition": draft["definition"] | {key: [template["value"]]}}
            found = review(gm, tried, key, 0)
            assert (found["mistakes"], found["no_preview"]) == ([], ""), template
            assert bool(found["trial"]) == ("dice" in template["value"])


def test_a_move_has_exact_odds_at_each_value_of_a_stat(gm):
    trial = review(gm, salt_road(gm), "moves", 0, given={"Stat": 2})["trial"]
    assert trial["odds"]["headline"]["chance"] == "5/6"
    swept = {row["value"]: row["headline"]["chance"] for row in trial["sweep"]}
    assert swept == {-1: "5/12", 0: "7/12", 1: "13/18", 2: "5/6", 3: "11/12"}


def test_a_mistake_is_named_at_its_place_and_stops_only_its_own_odds(gm):
    draft = salt_road(gm)
    draft["definition"]["moves"][0]["bands"][2]["least"] = 11
    found = review(gm, draft, "moves", 0)
    assert [one["path"] for one in found["mistakes"]] == [["moves", 0, "bands", 2, "least"]]
    assert "No band holds 10" in found["no_preview"]
    other = review(gm, draft, "moves", 1)
    assert other["trial"]
    assert "Wounds" in other["names"]["moves.1.bands.1.effects.0.what"]
    assert "1 mistake" in gm.call("definition", draft).json()["error"]
    assert "least = 11" in gm.ask("definition/file", draft)["text"]


def test_a_file_keeps_its_comments_until_it_is_edited(gm):
    text = "# Ours.\n" + definition_text("salt-road")
    draft = gm.ask("definition", load(gm, text)["draft"])["draft"]
    assert gm.ask("definition/file", draft)["text"] == text
    draft["definition"]["name"] = "Dust Road"
    written = gm.ask("definition/file", draft)["text"]
    assert "was =" not in written
    assert load(gm, written)["draft"]["definition"] == draft["definition"]


def test_a_draft_cannot_overwrite_a_change_that_it_has_not_seen(gm):
    first, second = salt_road(gm), load(gm, 'name = "Other"')["draft"]
    gm.ask("definition", first)
    assert "changed elsewhere" in refusal(gm.call("definition", second), 409)
    version = gm.ask("definition/changes", second)["version"]
    assert (
        gm.ask("definition", second | {"version": version})["draft"]["source"] == 'name = "Other"'
    )
    gm.act("undo")
    assert gm.ask("definition")["draft"]["definition"]["name"] == "Salt Road"


FARI = samples.sheet(
    section("Aspects", block("Text", "Trouble", "Owes <b>Oddny</b>"), block("Text", "Trouble")),
    section("Skills", block("Skill", "Help [x]:", "3", commands=["4dF"]), block("Skill", "Help")),
    section("Traits", block("DicePool", "Bold", commands=["1d8"])),
    section("Pools", block("DicePool", "Luck", commands=["1d6", "1d6"])),
    section("Stress", block("SlotTracker", "", boxes(False, True))),
    section("Points", block("PointCounter", "Fate Points", "2", max="3")),
)


def test_a_fari_character_brings_a_sheet_its_rolls_and_its_values(gm):
    loaded = load(gm, FARI, "ines.fari.json")
    assert loaded["remarks"] == ["A track fills from the left, so “Stress” has moved marks."]
    assert "Oddny" not in json.dumps(gm.ask("definition", loaded["draft"]))
    values = values_on_sheet(gm, "Ines")
    wanted = {"Trouble": "Owes Oddny", "Help (x)": 3, "Luck": 2, "Stress": 1, "Fate Points": 2}
    assert values.items() >= wanted.items()
    moves = gm.ask("definition")["draft"]["definition"]["moves"]
    assert {one["name"]: one["dice"] for one in moves} == {
        "Roll Luck": "[Luck]d6",
        "Roll a skill (4dF)": "4dF + [Skill rolled] + [Modifier]",
        "Roll one die": "[First die]",
    }


def test_a_second_fari_sheet_adds_only_what_is_missing(gm):
    flat = {"name": "Bo", "aspects": pairs({"Trouble": "Late"}), "skills": pairs({"Drive": "9"})}
    draft = load(gm, flat, "bo.json", load(gm, FARI, "ines.json")["draft"])["draft"]
    moves = gm.ask("definition", draft)["draft"]["definition"]["moves"]
    assert moves[1]["questions"][0]["among"] == ["Help (x)", "Help 2", "Drive"]
    assert values_on_sheet(gm, "Bo").items() >= {"Trouble": "Late", "Drive": 9}.items()


def test_a_renamed_field_keeps_its_values_when_another_takes_its_name(gm):
    draft = gm.ask("definition", load(gm, FARI, "ines.json")["draft"])["draft"]
    fields = draft["definition"]["character"][0]["fields"]
    fields[0]["name"] = "Debt"
    fields.append({"name": "Trouble", "kind": "text"})
    told = gm.ask("definition/changes", draft)["sentences"]
    assert "Trouble becomes Debt, and keeps its values." in told
    gm.ask("definition", draft)
    assert values_on_sheet(gm, "Ines").items() >= {"Debt": "Owes Oddny", "Trouble": ""}.items()


def test_a_definition_near_its_limit_is_previewed_and_played_through_the_offer(gm):
    offer, text = gm.offer("define"), "# Ours.\n" * 11_000 + definition_text("salt-road")
    with gm.screen() as screen:
        preview = screen.ask("preview", offer=offer, answers={"text": text})["preview"]
        assert "has changed" in screen.ask("preview", offer="0", answers={"text": text})["error"]
    assert gm.ask("preview", {"offer": offer, "answers": {"text": text}}) == preview
    gm.send(offer, text=text).raise_for_status()
    assert "Journey" in [one["title"] for one in gm.ask("view")["panels"]]


def test_the_builder_names_each_limit_that_is_passed_and_changes_nothing(gm):
    before, draft = gm.ask("definition")["draft"], salt_road(gm)

    def with_moves(count, words):
        moves = [{"name": f"Move {number}", "text": "a" * words} for number in range(count)]
        return draft | {"definition": draft["definition"] | {"moves": moves}}

    def loading(data, name):
        body = {"draft": draft, "name": name, "data": b64encode(data.encode()).decode()}
        return refusal(gm.call("definition/load", body), 400)

    assert review(gm, with_moves(101, 1))["mistakes"][0]["sentence"] == "It holds at most 100."
    assert "100,000 characters" in refusal(gm.call("definition", with_moves(30, 4000)), 400)
    assert "400,000 bytes" in refusal(gm.call("definition/review", with_moves(101, 4000)), 400)
    assert "100,000 characters" in loading("#" * 100_001, "game.toml")
    assert "over 50 sheets" in loading(json.dumps({"characters": [samples.fari(6)] * 51}), "a.json")
    assert gm.ask("definition")["draft"] == before


def test_only_the_host_saves_games_and_starts_tables_from_them(server, gm):
    path, key, saving = "/api/saved-games", server.host_key, {"game": "custom"}
    saving["draft"] = salt_road(gm)
    refusal(server.call(path, gm.token, saving), 401)
    refusal(server.call(path, gm.token), 401)
    first = server.ask(path, key, saving)
    saving["draft"]["definition"]["about"] = "Again."
    assert "Another of your games" in refusal(server.call(path, key, saving), 409)
    second = server.ask(path, key, saving | {"replaces": first["id"]})
    assert server.ask(path, key)["games"] == [second]
    table = blank_table(server, saved=second["id"])
    assert table.ask("definition")["draft"]["definition"]["about"] == "Again."
    assert "Journey" in [one["title"] for one in table.ask("view")["panels"]]
    assert "changed the rules" not in str(table.ask("story"))
