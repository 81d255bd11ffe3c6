"""The builder's words for each key of a definition."""

from collections.abc import Mapping

from msgspec import Struct

from tableside.kit.builder import Label

from ..design import definition as d

ADVICE = (
    "Add sections to the character sheet: some stats, and a track for harm.",
    "Add a clock for anything that the whole table races against.",
    "Add a move. Pick its dice, and say what each band of results does. Its odds appear here.",
    "Choose “Use at the table”. You can change all of it later, and no sheet loses a value.",
)

_NAME = Label("Name")
_WAS = Label("First name", look="hidden")
_FULL = "What the story says when a move fills it."
_WHOSE = {"everyone": "Everyone who has it", "anyone": "Any one of them"}
_RANGED = {"kind": ("number", "counter", "ratings")}
_MOST = {"kind": ("number", "counter", "track", "ratings")}
_NUMBER = {"kind": ("number",)}

_DEFINITION = {
    "name": Label("Name of the game"),
    "about": Label("In a sentence", look="prose"),
    "how_to_play": Label("How to play", "New players are shown this.", "prose"),
    "help": Label("Characters can help each other", "Put [Help] in a move’s dice to allow it."),
    "wins": Label("A rehearsal is won by filling", "", "name", {"": "Nothing"}, tucked=True),
    "loses": Label("It is lost by filling", "", "name", {"": "Nothing"}, tucked=True),
    "wins_for": Label(
        "A track wins once it is full for", options=_WHOSE, when={"wins": ()}, tucked=True
    ),
    "loses_for": Label(
        "A track loses once it is full for", options=_WHOSE, when={"loses": ()}, tucked=True
    ),
    "character": Label("Character sheet", "Start here: stats, harm, gear."),
    "opposition": Label("Opposition sheet", "For the GM’s foes, if they need one."),
    "clocks": Label("Clocks", "Dangers and goals that all share.", named="everywhere"),
    "moves": Label("Moves", "What people do, and the dice for it.", named="everywhere"),
    "rules": Label("Further rules", "Entries for the rules reference."),
}
_SECTION = {
    "name": Label("Name of the section"),
    "fields": Label("Fields", named="everywhere"),
    "hint": Label("Hint", look="prose", tucked=True),
    "points": Label("Points to spend", "The sheet counts its numbers against this.", tucked=True),
}
_FIELD = {
    "name": _NAME,
    "kind": Label(
        "Kind",
        options={
            "number": "A stat",
            "track": "A track of boxes",
            "counter": "A counter",
            "die": "A die",
            "text": "A text",
            "list": "A list",
            "ratings": "A list with ratings",
        },
    ),
    "sizes": Label("Sizes", "For example: 4, 6, 8", when={"kind": ("die",)}),
    "least": Label("Least", when=_RANGED),
    "most": Label("Most", when=_MOST),
    "start": Label("Starts at", when={"kind": (*_MOST["kind"], "die")}),
    "suggestions": Label(
        "Suggestions", "One to a line.", when={"kind": ("text", *d.LISTS)}, tucked=True
    ),
    "long": Label("Takes several lines", when={"kind": ("text",)}),
    "secret": Label(
        "Seen by",
        options={"": "Everyone", "player": "Its player and the GM", "gm": "Only the GM"},
        tucked=True,
    ),
    "vital": Label("Always shown on their card", tucked=True),
    "hint": Label("Hint", look="prose", tucked=True),
    "full": Label("When it is full", _FULL, "prose", when={"kind": d.NUMERIC}, tucked=True),
    "was": _WAS,
}
_CLOCK = {
    "name": _NAME,
    "size": Label("Segments"),
    "full": Label("When it is full", _FULL, "prose"),
    "secret": Label("Only the GM sees it"),
    "was": _WAS,
}
_MOVE = {
    "name": _NAME,
    "by": Label(
        "Made by", options={"character": "A character", "opposition": "A foe", "gm": "The GM"}
    ),
    "text": Label("When to use it", look="prose"),
    "dice": Label("Dice", "Tap a name to add it. [Stat]d6 is a pool.", "formula"),
    "read": Label(
        "Read by",
        options={
            "total": "The total",
            "highest": "The highest die",
            "successes": "Counting successes",
            "matches": "The most dice alike",
        },
    ),
    "success": Label(
        "A success is", "5 means five or more. Or: <=3", "formula", when={"read": ("successes",)}
    ),
    "against": Label("Against", "Optional: a number or a roll, taken off the result.", "formula"),
    "bands": Label("Results", named="nearby"),
    "questions": Label("Asked before the roll", named="nearby"),
    "if_no_dice": Label("With no dice, roll", "For example: 2d6kl1", "formula", tucked=True),
    "cost": Label("Cost of making it", tucked=True),
    "tallies": Label(
        "Tallies", "Count the dice that show a face, for criticals.", tucked=True, named="nearby"
    ),
    "push": Label("Can be pushed", "One reroll, at a cost.", tucked=True),
    "needs": Label("Must be written in", "", "name", {"": "No list: anyone has it"}, tucked=True),
    "only_follows": Label("Only as a follow-up to another move", tucked=True),
}
_QUESTION = {
    "name": _NAME,
    "kind": Label(
        "Asks for",
        options={
            "field": "One of their stats",
            "number": "A number",
            "yes-no": "Yes or no",
            "choice": "One of some options",
            "foe": "A foe",
            "character": "A character",
            "clock": "A clock",
        },
    ),
    "among": Label("Picked from", look="name", when={"kind": ("field",)}),
    "least": Label("Least", when=_NUMBER),
    "most": Label("Most", when=_NUMBER),
    "start": Label("Starts at", when=_NUMBER),
    "value": Label("A yes is worth", when={"kind": ("yes-no",)}),
    "options": Label("Options", when={"kind": ("choice",)}),
    "cost": Label("Cost, for each point or a yes", when={"kind": ("number", "yes-no")}),
    "of": Label("Whose stats", "", "name", {"": "Their own"}, {"kind": ("field",)}, tucked=True),
    "hint": Label("Hint", look="prose", tucked=True),
}
_BAND = {
    "name": _NAME,
    "least": Label("From"),
    "most": Label("Up to"),
    "mood": Label("It is", options={"good": "Good", "mixed": "Mixed", "bad": "Bad", "": "Neither"}),
    "text": Label("What happens", look="prose"),
    "effects": Label("Effects"),
    "options": Label("Choices for the player", tucked=True),
    "choose": Label("How many they choose", when={"options": ()}, tucked=True),
    "follow": Label("They may then make", look="name", tucked=True),
    "tally": Label("Reads", "", "name", {"": "The roll’s result"}, tucked=True),
    "also": Label("It comes as well as the usual result", when={"tally": ()}, tucked=True),
    "moment": Label("Flourish", "A word that fills every screen.", tucked=True),
}
_CHANGE = {
    "do": Label(
        "Do",
        options={
            "mark": "Mark",
            "clear": "Clear",
            "raise": "Raise",
            "lower": "Lower",
            "set": "Set",
            "add": "Add a line to",
            "remove": "Remove a line from",
        },
    ),
    "what": Label("What", look="name"),
    "on": Label("Whose", "", "name", {"": "Their own", d.PARTY: "Every character’s"}),
    "by": Label("Amount", "", "formula", when={"do": ("mark", "clear", "raise", "lower", "set")}),
    "text": Label("The line", when={"do": ("add", "remove")}),
}

LABELS: Mapping[type[Struct], Mapping[str, Label]] = {
    d.Definition: _DEFINITION,
    d.Section: _SECTION,
    d.Field: _FIELD,
    d.SharedClock: _CLOCK,
    d.Move: _MOVE,
    d.Question: _QUESTION,
    d.Band: _BAND,
    d.Change: _CHANGE,
    d.Option: {
        "name": _NAME,
        "effects": Label("Effects"),
        "value": Label("Worth, as an answer", tucked=True),
        "dice": Label("As an answer, it rolls", look="formula", tucked=True),
    },
    d.Tally: {"name": _NAME, "face": Label("Face", "For example: 6, or <=2", "formula")},
    d.Push: {
        "name": Label("Called"),
        "keep": Label("Faces that stay", "For example: 1, 6", "formula"),
        "after": Label("Offered after", "With none picked, after any result.", "name"),
        "cost": Label("Cost of pushing"),
        "effects": Label("After the reroll"),
    },
    d.Help: {
        "gives": Label("Each gives"),
        "most": Label("Most helpers"),
        "text": Label("How to help", look="prose"),
        "cost": Label("Cost to the helper"),
    },
    d.Rule: {"name": _NAME, "text": Label("The rule", "You can use Markdown.", "prose")},
}
