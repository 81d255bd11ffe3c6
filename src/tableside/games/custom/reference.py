"""The rules reference, which is written from the table's definition."""

import re
from collections.abc import Iterator

from tableside.kit import RuleEntry, Sight
from tableside.kit.text import listed, shorten

from .design.band_problems import span
from .design.definition import Band, Definition, Move, Push, Question
from .records import names_at
from .wording import cost_in_words, effects_in_words, joined

_BLANK = (
    "This table plays a game of your group’s own. Say what your character does. When the GM asks "
    "for a roll, pick a move from your card, or type any dice into the roll box."
)
_READINGS = {
    "total": "",
    "highest": ", and read the highest die",
    "matches": ", and count the most dice that show the same face",
}


def rule_entries(sight: Sight) -> Iterator[RuleEntry]:
    """Yields the rules reference of the table's definition.

    The author's `text` is Markdown. Names and formulas are shown just as they were typed.
    """
    definition = names_at(sight).definition
    yield RuleEntry("How to play", definition.how_to_play or definition.about or _BLANK)
    yield RuleEntry("Summary", _summary(definition))
    for move in definition.moves:
        yield RuleEntry(move.name, "\n\n".join(filter(None, _of_move(move))), chapter="Moves")
    if help := definition.help:
        rule = (
            f"Offer help before the roll. It is worth {help.gives} to a move that has [Help], "
            f"and a roll can have {help.most} at most. {cost_in_words(help.cost)}"
        )
        yield RuleEntry("Helping", joined(help.text, _plain(rule)), chapter="Moves")
    fields = (f for section in definition.character for f in section.fields if f.secret != "gm")
    for field in fields:
        if field.hint or field.full:
            full = f"When it is full: {field.full}" if field.full else ""
            yield RuleEntry(field.name, _plain(joined(field.hint, full)), chapter="The sheet")
    for entry in definition.rules:
        yield RuleEntry(entry.name, entry.text, chapter="Rules")


def _summary(definition: Definition) -> str:
    lines = []
    for move in definition.moves:
        bands = "; ".join(f"{_range(band)}: {band.name}" for band in move.bands if move.dice)
        told = shorten(joined(_dice(move) or move.text, bands), 300)
        lines.append(f"- **{_plain(move.name)}.** {_plain(told)}")
    return "\n\n".join(filter(None, (definition.about or _BLANK, "\n".join(lines))))


def _of_move(move: Move) -> Iterator[str]:
    yield move.text
    needs = f"It must be in your {move.needs}." if move.needs else ""
    yield _plain(joined(needs, cost_in_words(move.cost), _dice(move))) or (
        "" if move.text else "No roll."
    )
    yield "\n".join(f"- {_plain(_of_question(question))}" for question in move.questions)
    for band in move.bands:
        heading = f"{_range(band)}: {band.name}" if move.dice else band.name
        yield joined(f"**{_plain(heading)}.**", band.text, _plain(_of_band(band)))
    if move.push:
        yield f"**{_plain(move.push.name)}.** {_plain(_of_push(move.push))}"


def _dice(move: Move) -> str:
    if not move.dice:
        return ""
    success = f"{move.success} or more" if str(move.success).isdecimal() else move.success
    reading = _READINGS.get(move.read, f", and count the dice that show {success}")
    return joined(
        f"Roll {move.dice}{reading}.",
        f"With no dice, roll {move.if_no_dice}." if move.if_no_dice else "",
        f"Take away {move.against}." if move.against != "" else "",
        *(f"{one.name} counts the dice that show {one.face}." for one in move.tallies),
    )


def _of_question(question: Question) -> str:
    options = [
        joined(f"{one.name} ({one.dice or one.value})", cost_in_words(one.effects)).removesuffix(
            "."
        )
        for one in question.options
    ]
    answer = {
        "field": f"one of {listed(question.among, 'or')}",
        "number": f"from {question.least} to {question.most}",
        "yes-no": f"{question.value} for a yes",
        "choice": listed(options, "or"),
        "foe": "one of the opposition",
    }.get(question.kind, f"a {question.kind}")
    return joined(f"{question.name}: {answer}.", question.hint, cost_in_words(question.cost))


def _of_band(band: Band) -> str:
    options = " ".join(
        joined(f"{one.name}.", effects_in_words(one.effects)) for one in band.options
    )
    return joined(
        effects_in_words(band.effects),
        f"Choose {band.choose}: {options}" if options else "",
        f"It may be followed by {listed(band.follow, 'or')}." if band.follow else "",
    )


def _of_push(push: Push) -> str:
    after = f"After {listed(push.after, 'or')}, you" if push.after else "You"
    kept = f", but for dice that show {listed([*map(str, push.keep)], 'or')}" if push.keep else ""
    costs = cost_in_words(push.cost), cost_in_words(push.effects, "Afterwards")
    return joined(f"{after} may roll again once{kept}.", *costs)


def _range(band: Band) -> str:
    return joined("Also, on" if band.also else "", span(band.least, band.most), band.tally)


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#&~|])", r"\\\1", text.strip())
