"""Finds the mistakes in one move: in its questions, its dice, its bands and its effects."""

from collections.abc import Sequence

from tableside.kit.text import quoted

from .band_problems import coverage_problems
from .definition import (
    HELP,
    LISTS,
    PARTY,
    RESULT,
    Band,
    Change,
    Option,
    Question,
    key_of,
)
from .dice_problems import DiceChecker, Found
from .files import Path
from .formulas import amount, condition
from .names import question_in


class MoveChecker(DiceChecker):
    def problems(self) -> Found:
        move = self._move
        yield from self._repeats("questions", "tallies")
        yield from self._repeats("bands")
        for at, question in enumerate(move.questions):
            yield from self._of_question(question, at)
        needed = self._names.field(move.by, move.needs)
        if move.needs and not (needed and needed.kind in LISTS and not needed.secret):
            yield self._at(("needs",), f"The sheet has no public list called {quoted(move.needs)}.")
        yield from self.of_cost(move.cost, ("cost",))
        yield from (of_dice := list(self._of_dice()))
        for at, band in enumerate(move.bands):
            yield from self._of_band(band, ("bands", at))
        if move.dice and not of_dice:
            yield from coverage_problems(move.bands, self._results, (*self._path, "bands"))
        yield from self._of_push()

    def of_cost(self, changes: Sequence[Change], path: Path) -> Found:
        for at, change in enumerate(changes):
            yield from self._of_change(change, (*path, at), rolled=False)

    def _of_effects(self, changes: Sequence[Change], path: Path) -> Found:
        for at, change in enumerate(changes):
            yield from self._of_change(change, (*path, "effects", at), rolled=True)

    def _repeats(self, *lists: str) -> Found:
        seen = set() if lists == ("bands",) else {HELP, RESULT, PARTY}
        for key in lists:
            for at, one in enumerate(getattr(self._move, key)):
                if key_of(one.name) in seen:
                    yield self._at(
                        (key, at, "name"), f"Something else is called {quoted(one.name)}."
                    )
                seen.add(key_of(one.name))

    def _of_question(self, question: Question, at: int) -> Found:
        path = ("questions", at)
        yield from self.of_cost(question.cost, (*path, "cost"))
        if question.cost and question.kind not in ("number", "yes-no"):
            yield self._at((*path, "cost"), "Only a number or a yes-no question has a cost.")
        if question.kind == "number" and question.least > question.most:
            yield self._at((*path, "least"), f"Its least is above its most, {question.most}.")
        if question.kind == "choice" and not question.options:
            yield self._at((*path, "options"), "A choice needs options.")
        yield from self._of_options(question.options, path)
        for place, option in enumerate(question.options):
            yield from self.of_cost(option.effects, (*path, "options", place, "effects"))
        if question.kind == "field":
            yield from self._of_among(question, at)

    def _of_options(self, options: Sequence[Option], path: Path) -> Found:
        if len({key_of(option.name) for option in options}) < len(options):
            yield self._at((*path, "options"), "Two of them have the same name.")

    def _of_among(self, question: Question, at: int) -> Found:
        path, side = ("questions", at, "among"), self._names.side_of(self._move, question.of)
        if question.of and not (
            side and question_in(self._move, question.of) in self._move.questions[:at]
        ):
            sentence = f"No earlier question called {quoted(question.of)} picks somebody."
            yield self._at(("questions", at, "of"), sentence)
            return
        if not question.among:
            yield self._at(path, "Name the fields, or the section, to pick from.")
        for name in question.among:
            if not self._names.among(side, (name,)):
                parts = (*self._names.definition.sections(side), *self._names.fields.get(side, ()))
                known = [one.name for one in parts]
                yield self._at(path, self._unknown(name, "stat or section of stats", known))
        fields = self._names.among(side, question.among)
        for field in fields:
            if field.secret or field.kind in ("text", "list"):
                yield self._at(path, f"{quoted(field.name)} is not a public number or die.")
        if len({field.kind == "die" for field in fields}) > 1:
            yield self._at(path, "One question cannot pick among both dice and numbers.")

    def _of_band(self, band: Band, path: Path) -> Found:
        yield from self._of_effects(band.effects, path)
        for at, option in enumerate(band.options):
            yield from self._of_effects(option.effects, (*path, "options", at))
        yield from self._of_options(band.options, path)
        if band.options and not 1 <= band.choose <= len(band.options):
            yield self._at((*path, "choose"), f"Choose from 1 to {len(band.options)} of them.")
        if band.tally and key_of(band.tally) not in (key_of(t.name) for t in self._move.tallies):
            yield self._at((*path, "tally"), f"The move has no tally called {quoted(band.tally)}.")
        if band.also and (not band.tally or band.options or band.follow):
            sentence = "A band that comes with another needs a tally, and has no options or follow."
            yield self._at((*path, "also"), sentence)
        for name in band.follow:
            move = self._names.moves.get(key_of(name))
            if move is None:
                yield self._at((*path, "follow"), f"There is no move called {quoted(name)}.")
            elif move.by not in (self._move.by, "gm"):
                yield self._at((*path, "follow"), f"{quoted(name)} is made from another sheet.")

    def _of_push(self) -> Found:
        if push := self._move.push:
            for at, face in enumerate(push.keep):
                yield from self._of_formula(face, ("push", "keep", at), condition)
            yield from self.of_cost(push.cost, ("push", "cost"))
            yield from self._of_effects(push.effects, ("push",))
            for name in push.after:
                if key_of(name) not in (key_of(band.name) for band in self._move.bands):
                    yield self._at(("push", "after"), f"There is no band called {quoted(name)}.")

    def _of_change(self, change: Change, path: Path, *, rolled: bool) -> Found:
        names, move = self._names, self._move
        by = (*path, "by")
        yield from self._of_formula(change.by, by, amount, rolled=rolled, may_be_secret=True)
        side = "character" if key_of(change.on) == PARTY else names.side_of(move, change.on)
        if not side:
            yield self._at((*path, "on"), f"No question called {quoted(change.on)} picks somebody.")
            return
        question, field = question_in(move, change.what), names.field(side, change.what)
        is_picked = question is not None and question.kind in ("field", "clock")
        if change.do in ("add", "remove"):
            if not (field and field.kind in LISTS):
                yield self._at((*path, "what"), self._unknown(change.what, "list"))
            if not change.text:
                yield self._at((*path, "text"), f"Give the words to {change.do}.")
            return
        is_number = field is not None and field.kind not in ("text", *LISTS)
        if not (is_number or (is_picked and not change.on) or names.clock(change.what)):
            known = [one.name for one in names.fields[side] if one.kind not in ("text", *LISTS)]
            if not change.on:
                known += [one.name for one in names.definition.clocks]
                known += [one.name for one in move.questions if one.kind in ("field", "clock")]
            sentence = self._unknown(change.what, "number, track or clock", known)
            yield self._at((*path, "what"), sentence)
