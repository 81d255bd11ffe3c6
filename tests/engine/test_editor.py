import pytest
from msgspec import Struct, field, json

from tableside.kit import EVERYONE, Audience, Record, Refusal, Words


class Tool(Struct, frozen=True):
    name: str


class Rumour(Record, frozen=True, kw_only=True, tag="test.rumour/1"):
    text: Words
    weight: int = 0
    title: str = ""
    tellers: tuple[str, ...] = ()
    tools: tuple[Tool, ...] = ()
    ranks: dict[str, int] = field(default_factory=dict)
    audience: Audience = EVERYONE


def test_a_renaming_tells_the_old_name(rig, ada):
    rig.act("edit", about=ada, name="Ida")
    assert rig.told == "GM changed Ida: Name (was Ada)."


def test_a_thing_that_is_added_needs_its_name(rig):
    rumour = rig.put(Rumour(text="Wolves"))
    with pytest.raises(Refusal, match="needs an answer"):
        rig.act("edit", {"tools+": True}, about=rumour)


def test_adding_a_name_in_another_case_changes_the_one_that_is_there(rig):
    rumour = rig.put(Rumour(text="Wolves", ranks={"Fear": 1}))
    rig.act("edit", {"ranks+": "fear", "ranks.new": 3}, about=rumour)
    assert rig.get(rumour).ranks == {"Fear": 3}


def test_an_overlong_text_does_not_block_the_rest_of_a_record(rig):
    rumour = rig.put(Rumour(text="x" * 30_000))
    rig.act("edit", about=rumour, text=rumour.text, weight=2)
    assert rig.get(rumour).weight == 2


@pytest.mark.parametrize(("verb", "answers"), [("edit", {"weight": 1}), ("delete", {})])
def test_a_persons_words_are_logged_only_where_they_can_be_erased(rig, verb, answers):
    rumour = rig.put(Rumour(text="Call 555 0100"))
    (line,) = rig.act(verb, answers, about=rumour)
    assert line.quote == rumour.text
    assert b"555" not in json.encode([line.lead, rig.entries[-1].label])


def test_an_edit_finds_its_item_after_an_earlier_one_is_removed(rig):
    rumour = rig.put(Rumour(text="Wolves", tools=(Tool("Saw"), Tool("Awl"), Tool("Axe"))))
    name = [
        one.name for one in rig.preview("edit", about=rumour).fields if one.label == "Awl: name"
    ]
    rig.act("edit", {"tools-": ["Saw"]}, about=rumour)
    rig.act("edit", {name[0]: "Pin"}, about=rumour)
    assert rig.get(rumour).tools == (Tool("Pin"), Tool("Axe"))


@pytest.mark.parametrize("names", [("Saw", "Awl"), ("Saw", "saw"), ("", "", "Awl")])
def test_removing_an_item_twice_takes_no_other(rig, names):
    rumour = rig.put(Rumour(text="Wolves", tools=tuple(map(Tool, names))))
    answers = {"tools-": rig.options("edit", "tools-", about=rumour)[:1]}
    rig.act("edit", answers, about=rumour)
    with pytest.raises(Refusal, match="no such choice now"):
        rig.act("edit", answers, about=rumour)
    assert rig.get(rumour).tools == tuple(map(Tool, names[1:]))


def test_an_edit_to_a_namesake_is_refused_once_the_list_has_changed(rig):
    rumour = rig.put(Rumour(text="Wolves", tools=(Tool("Saw"),) * 3))
    first, second, _ = rig.options("edit", "tools-", about=rumour)
    rig.act("edit", {"tools-": [first]}, about=rumour)
    with pytest.raises(Refusal, match="Have another look"):
        rig.act("edit", {f"tools[{second}].name": "Pin"}, about=rumour)


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("abcd", "Abc", "Abcd"),
        ("abcd", "abce", "abcde"),
        ("ac", "abC", "aC"),
        ("abC", "bc", "bC"),
        ("aBc", "abc", "aBc"),
        ("aBc", "aBc", "aBc"),
        ("abc", "", ""),
    ],
)
def test_a_list_typed_as_lines_keeps_what_another_changed_meanwhile(rig, theirs, mine, both):
    rumour = rig.put(Rumour(text="Wolves", tellers=tuple(theirs)))
    rig.act("edit", {"tellers": ["a\nb\nc", "\n".join(mine)]}, about=rumour)
    assert rig.get(rumour).tellers == tuple(both)


@pytest.mark.parametrize(("name", "was"), [("text", "Dogs"), ("title", "Dogs"), ("title", "")])
def test_a_change_to_words_that_another_has_changed_is_refused_until_insisted_on(rig, name, was):
    rumour = rig.put(Rumour(text="Wolves", title="Wolves"))
    with pytest.raises(Refusal, match=r"Someone else has just changed .* to “Wolves”"):
        rig.act("edit", {name: [was, "Bears"]}, about=rumour)
    rig.act("edit", rig.preview("edit", {name: [was, "Bears"]}, about=rumour).answers, about=rumour)
    assert getattr(rig.get(rumour), name) == "Bears"


ODD = ("a.b", "a", "a].name", "[", " ", "", "李", "new", "0", "x" * 50 + "1", "x" * 50 + "2", "A")


@pytest.mark.parametrize("place", range(len(ODD)))
def test_an_item_is_renamed_and_removed_whatever_its_name(rig, place):
    rumour = rig.put(Rumour(text="Wolves", tools=tuple(map(Tool, ODD))))
    key = rig.options("edit", "tools-", about=rumour)[place]
    rig.act("edit", {f"tools[{key}].name": "Pin"}, about=rumour)
    assert rig.get(rumour).tools[place] == Tool("Pin")
    rig.act("edit", {"tools-": ["Pin"]}, about=rumour)
    assert rig.get(rumour).tools == tuple(map(Tool, ODD[:place] + ODD[place + 1 :]))


def test_something_called_new_is_not_taken_for_the_one_being_added(rig):
    rumour = rig.put(Rumour(text="Wolves", ranks={"new": 1}))
    rig.act("edit", {"ranks+": "old", "ranks.new": 3}, about=rumour)
    assert rig.get(rumour).ranks == {"new": 1, "old": 3}
