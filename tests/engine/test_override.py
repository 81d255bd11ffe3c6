from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct, field

from tableside.kit import EVERYONE, Record, Refusal, Step
from tests.engine.duel import DuelRules


class Tool(Struct, frozen=True):
    name: str
    die: Annotated[int, Meta(extra={"choices": {6: "d6", 8: "d8"}})] = 6


class Pack(Record, frozen=True, kw_only=True, tag="test.pack/1"):
    size: Literal["small", "very-large"] = "small"
    labels: tuple[str, ...] = ("red",)
    tools: tuple[Tool, ...] = (Tool("Saw"), Tool("Awl"))
    coins: dict[str, int] = field(default_factory=dict)
    charm: Tool | None = None


def test_the_gm_edits_any_number_and_the_story_shows_it(rig, sam, ada):
    rig.act("edit", about=ada, health=0)
    assert [line.text for line in sam.story()[-2:]] == [
        "GM changed Ada: Health 3 → 0.",
        "Ada falls.",
    ]


def test_a_player_edits_only_their_own_sheet(sam, kim, ada):
    assert [head.about for head in sam.offers("edit")] == [ada.id]


def test_a_character_cannot_lose_their_name(rig, ada):
    with pytest.raises(Refusal, match="cannot be blank"):
        rig.act("edit", about=ada, name=" ")


@pytest.mark.parametrize(
    ("answers", "name", "value"),
    [
        ({"size": "very-large"}, "size", "very-large"),
        ({"labels": "blue\r\n\r\n green"}, "labels", ("blue", "green")),
        ({"tools[Awl].die": 8}, "tools", (Tool("Saw"), Tool("Awl", 8))),
        ({"tools-": ["Saw"]}, "tools", (Tool("Awl"),)),
        (
            {"tools-": ["Saw", "Awl"], "tools+": True, "tools.new.name": "Axe"},
            "tools",
            (Tool("Axe"),),
        ),
        ({"coins+": "gold", "coins.new": 4}, "coins", {"gold": 4}),
        ({"charm?": True, "charm.name": "Bell"}, "charm", Tool("Bell")),
    ],
)
def test_the_editor_reaches_into_any_shape(rig, answers, name, value):
    pack = rig.put(Pack(audience=EVERYONE))
    rig.act("edit", answers, about=pack)
    assert getattr(rig.get(pack), name) == value


def test_house_rules_are_edited_like_any_record(rig, sam, ben):
    rig.act("house-rules", damage=2)
    assert rig.only(DuelRules).damage == 2


@pytest.mark.parametrize("verb", ["skip", "cancel"])
def test_the_gm_ends_a_step(rig, sam, ben, verb):
    sam.act("challenge", foe=ben)
    assert not sam.offers(verb)
    rig.act(verb)
    assert rig.all(Step) == []


def test_a_hidden_character_is_revealed_in_one_tap(rig, sam, count):
    rig.act("hide", about=count)
    assert "The Count" not in [panel.title for panel in sam.panels()]
    rig.act("reveal", about=count)
    assert "The Count" in [panel.title for panel in sam.panels()]
