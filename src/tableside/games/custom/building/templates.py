"""What each new part of a definition starts as. Each fits the sheet that is there so far."""

from collections.abc import Iterator

from tableside.kit.builder import KeyPath, Template

from ..design import definition as d
from ..design.definition import Band, Change, Definition, Field, Move, Question, Section
from ..design.limits import MOST_IN_OTHER_LISTS
from ..design.names import Names
from .picking import move_at


def _stat(name: str) -> Field:
    return Field(name, least=0, most=3, start=1)


_HARM = Field("Harm", "track", most=5, vital=True)
_BLANK_SECTION = Template("An empty section", Section("Section"), "Add its fields yourself.")
_FIXED = {
    "character": (
        Template(
            "Stats",
            Section("Stats", tuple(map(_stat, ("Might", "Wits", "Heart")))),
            "Three numbers to roll with. Rename them as you like.",
        ),
        Template(
            "Condition",
            Section("Condition", (_HARM, Field("Conditions", "list"))),
            "A track for harm, and a list of conditions.",
        ),
        Template(
            "Who they are",
            Section("Who they are", (Field("Concept", "text"), Field("Gear", "list"))),
            "A concept, and a list of gear.",
        ),
        Template(
            "Traits as dice",
            Section("Traits", tuple(Field(n, "die", start=6) for n in ("Body", "Mind", "Soul"))),
            "Three dice, from d4 to d12.",
        ),
        _BLANK_SECTION,
    ),
    "opposition": (
        Template(
            "A threat",
            Section("Threat", (Field("Wants", "text", secret="gm"), _stat("Danger"), _HARM)),
            "A secret want, a number for danger, and a track for harm.",
        ),
        _BLANK_SECTION,
    ),
    "fields": (
        Template("Stat", _stat("New stat"), "A number to roll with."),
        Template("Track", Field("New track", "track", most=5), "Boxes to mark."),
        Template("Counter", Field("New counter", "counter"), "Something to gain and spend."),
        Template("Die", Field("New die", "die", start=6), "A trait that is a die."),
        Template("Text", Field("New text", "text")),
        Template("List", Field("New list", "list"), "Gear, conditions or contacts."),
        Template("Rated list", Field("Skills", "ratings", most=3), "Skills that players name."),
    ),
    "clocks": (Template("Clock", d.SharedClock("New clock")),),
    "rules": (Template("Rule", d.Rule("New rule")),),
    "options": (Template("Option", d.Option("New option")),),
    "tallies": (Template("Tally", d.Tally("Sixes", 6)),),
    "push": (Template("Push", d.Push(keep=(6,))),),
    "help": (Template("Help", d.Help()),),
}


def templates(definition: Definition, path: KeyPath) -> Iterator[Template]:
    names, move = Names(definition), move_at(definition, path)
    match path[-1]:
        case "moves":
            yield from _moves(names)
        case "questions":
            yield Template("Stat", _which_stat(names, move.by, ("number", "ratings")))
            yield Template("Number", Question("Bonus", "number"))
            yield Template("Yes or no", Question("Prepared", "yes-no"))
            options = (d.Option("Easy", 1), d.Option("Hard", -1))
            yield Template("Options", Question("Difficulty", "choice", options=options))
            yield Template("Foe", Question("Foe", "foe"))
        case "bands":
            yield Template("Result", _next_band(move))
        case "effects" | "cost":
            yield from _effects(names, move)
        case key:
            yield from _FIXED.get(str(key), ())


def _which_stat(names: Names, side: str, kinds: tuple[str, ...]) -> Question:
    """Asks for one of the sheet's stats, or for a plain number if it has none yet."""
    for section in names.definition.sections(side):
        stats = names.among(side, (section.name,))
        if stats and all(one.kind in kinds for one in stats):
            return Question("Stat", among=(section.name,))
    if "number" in kinds:
        public = [one for one in names.fields[side] if not one.secret]
        for wanted in (kinds, ("counter",)):
            if among := tuple(one.name for one in public if one.kind in wanted):
                return Question("Stat", among=among[:MOST_IN_OTHER_LISTS])
    return Question("Stat", "number", start=1)


def _bands(mixed: int, good: int) -> tuple[Band, ...]:
    return (
        Band("Miss", most=mixed - 1, mood="bad", text="It goes wrong. The GM says how."),
        Band("At a cost", mixed, good - 1, mood="mixed", text="You do it, at a cost."),
        Band("Success", good, mood="good", text="You do it."),
    )


def _moves(names: Names) -> Iterator[Template]:
    asked = (_which_stat(names, "character", ("number", "ratings")),)
    helped = " + [Help]" if names.definition.help else ""
    pool = f"([Stat]{helped})d6" if helped else "[Stat]d6"

    def move(dice: str, bands: tuple[Band, ...], read: d.Reading = "total") -> Move:
        success = 5 if read == "successes" else ""
        return Move(
            "Take a risk",
            questions=asked,
            dice=dice,
            read=read,
            success=success,
            if_no_dice="2d6kl1" if read == "highest" else "",
            bands=bands,
        )

    hint = "10 or more succeeds, and 7 to 9 succeeds at a cost."
    yield Template("2d6 plus a stat", move(f"2d6 + [Stat]{helped}", _bands(7, 10)), hint)
    hint = "A die for each point. A 6 succeeds, and 4 or 5 succeeds at a cost."
    yield Template("A pool’s highest die", move(pool, _bands(4, 6), "highest"), hint)
    hint = "A die for each point. Each 5 or 6 is a success."
    yield Template("Count successes", move(pool, _bands(1, 2), "successes"), hint)
    outcomes = (Band("Failure", most=-1, mood="bad"), Band("Success", 0, mood="good"))
    target = Question("Target", "number", least=5, most=25, start=12)
    check = Move(
        "Make a check",
        questions=(*asked, target),
        dice=f"d20 + [Stat]{helped}",
        against="[Target]",
        bands=outcomes,
    )
    yield Template("d20 against a target", check, "Meet or beat a number.")
    yield from _rolls_under(names, asked)
    if (trait := _which_stat(names, "character", ("die",))).among:
        roll = Move("Test a trait", questions=(trait,), dice="[Stat]", bands=_bands(3, 5))
        yield Template("A trait’s die", roll, "5 or more succeeds, and 3 or 4 at a cost.")
    rest = Move("Rest", bands=(Band("Done"),))
    yield Template("No dice", rest, "A move that just has its effects.")


def _rolls_under(names: Names, asked: tuple[Question, ...]) -> Iterator[Template]:
    """Yields the templates for rolling under a stat.

    The die is the smallest of the usual ones that can show the highest stat.
    """
    most = max((one.most for one in names.among("character", asked[0].among)), default=6)
    size = next((size for size in (6, 10, 20) if most <= size), 100)
    helped = " + [Help]" if names.definition.help else ""
    bands = (Band("Success", most=0, mood="good"), Band("Failure", 1, mood="bad"))
    against = f"[Stat]{helped}"
    roll = Move("Test a stat", questions=asked, dice=f"d{size}", against=against, bands=bands)
    yield Template("Roll under a stat", roll, f"A d{size} succeeds if it shows the stat or less.")
    pool = Move(
        "Test a stat",
        questions=(*asked, Question("Pool", "number", least=1, start=1)),
        dice=f"([Pool]{helped})d{size}",
        read="successes",
        success="<=[Stat]",
        bands=_bands(1, 2),
    )
    yield Template("A pool under a stat", pool, "Each die that shows the stat or less succeeds.")


def _next_band(move: Move) -> Band:
    ends = [n for band in move.bands for n in (band.least, band.most) if n is not None]
    is_open = any(band.most is None for band in move.bands)
    return Band("New result", max(ends) + (2 if is_open else 1) if ends else None)


def _effects(names: Names, move: Move) -> Iterator[Template]:
    first = {field.kind: field.name for field in reversed(names.fields[move.by])}
    if track := first.get("track"):
        yield Template("Mark a track", Change("mark", track))
    if clocks := names.definition.clocks:
        yield Template("Tick a clock", Change("mark", clocks[0].name))
    number = first.get("counter") or first.get("number") or ""
    yield Template("Change a number", Change("lower", number))
    if lines := first.get("list"):
        yield Template("Add a condition", Change("add", lines, text="Shaken"))
