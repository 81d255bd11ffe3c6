"""An offer's form: every question on a line, and the one in hand laid open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import UNSET
from rich.text import Text

from tableside.engine.forms import fields
from tableside.engine.forms.fields import Field, Preview
from tableside.engine.view import OfferView
from tableside.refusal import Refusal
from tableside.terminal.drawing import odds
from tableside.terminal.drawing.text import Lines, joined, styled, wrapped
from tableside.terminal.modes.changes import change_between
from tableside.terminal.modes.form_lines import answered, asked, foot_of, rule_of
from tableside.terminal.modes.inputs import Input, in_brief, input_for
from tableside.terminal.modes.mode import Keys, Mode
from tableside.terminal.modes.picker import PickerRow
from tableside.terminal.seat_session import SeatSession

_MOVES = {"tab": 1, "down": 1, "s-tab": -1, "up": -1}
_LONG = 12
"""A form of more questions takes the whole screen."""


class Form(Mode):
    """An offer's form. Enter goes to the next question that matters, and finally sends."""

    def __init__(
        self,
        session: SeatSession,
        offer: OfferView,
        sent: Callable[[], None],
        others: Sequence[str] = (),
    ) -> None:
        """`others` are the menu's rows that the form hides, if it opened by itself."""
        self._others = others
        self._session = session
        self._sent = sent
        self.offer = offer
        self._answers: dict[str, object] = {}
        self._found: dict[str, str] = {}
        """What each shared text was before it was typed in."""
        self._input: Input[Any] | None = None
        self._change = ""
        """What others have changed about the form. The next Enter only acknowledges the change."""
        self._look()
        self.whole = len(self._fields) > _LONG
        first = self._next_stop(-1)
        self.asks = first is not None
        """False if most people want nothing but the form's defaults."""
        self._focus(
            first or next((f for f in self._fields if not isinstance(f, fields.Dice)), None)
        )

    @property
    def invites_words(self) -> bool:
        """Whether there is something to narrate, and no roll that should not wait for it."""
        texts = (field for field in self._fields if isinstance(field, fields.Text))
        return not self.rolls and any(not field.tucked for field in texts)

    @property
    def warns(self) -> bool:
        """Says whether the offer is an edit that would do more than its label says."""
        return self.offer.group == "edit" and bool(self._preview.remarks)

    @property
    def rolls(self) -> bool:
        return any(isinstance(field, fields.Dice) for field in self._fields)

    def character(self) -> str:
        return self.offer.character

    def title(self) -> Text:
        offer = self.offer
        behalf = f"for {offer.behalf}" if offer.behalf else ""
        actor = "" if offer.actor in offer.label else offer.actor
        return joined((styled(offer.label, "heading"), actor, behalf), " · ")

    def keys(self) -> Keys:
        own = self._input.keys() if self._input else {}
        if self._change:
            keys = {"Enter": "look again", **own}
        elif self._next_stop(self._place):
            keys = {"Enter": "next", **own, "^S": self._confirm}
        else:
            keys = {"Enter": self._confirm, **own}
        if len(self._fields) > bool(self._input):
            keys["Tab"] = "question"
        if self.whole:
            keys["^F"] = "find"
        typing = self._input and self._input.takes_letters
        explained = "odds" if self._preview.odds else "help"
        return {**keys, "Esc": "back", "F1" if typing else "?": explained}

    def press(self, key: str) -> bool:
        input = self._input
        if self._change and key in ("enter", "c-s"):
            self._change = ""
        elif (input and input.settles(key)) or key in ("enter", "c-s"):
            self._settle(at_once=key == "c-s")
        elif input and input.press(key):
            if input.answer is not None:
                self._answers[input.field.name] = input.answer
            self._look()
        elif key in _MOVES and self._fields:
            # An arrow that runs off the end of a list has only passed over its last choice.
            self._move(_MOVES[key], keep=key.endswith("tab"))
        else:
            return False
        return True

    def questions(self) -> list[PickerRow[Callable[[], object]]]:
        """Makes a menu row for each question, which jumps to it."""
        self._keep()
        self._look()
        return [
            PickerRow(
                f.name, partial(self._go_to, f.name), f.label, in_brief(f, self._value(f)).plain
            )
            for f in self._fields
        ]

    def refresh(self) -> None:
        offered = (*self._session.offers, *self._session.sheet_offers)
        offer = next((one for one in offered if one.key == self.offer.key), None)
        if offer is None:
            self.closed = True
        else:
            self._follow(offer)

    def send(self) -> None:
        # Others may have acted since the screen was last drawn.
        self._session.campaign.catch_up()
        self._follow(self.offer)
        if self._change:
            return
        self._session.act(self.offer, self._preview.answers)
        self.closed = True
        self._sent()

    def explain(self, width: int) -> Lines:
        shown = self._session.preview(self.offer, self._preview.answers, detail=True).odds
        lines = wrapped(self.title(), width) + wrapped(rule_of(self.offer), width)
        if self._input and (field := self._input.field).help:
            lines += wrapped(Text(f"{field.label}: {field.help}"), width)
        for remark in self._preview.remarks:
            lines += wrapped(Text(remark), width)
        return lines + ([Text(), *odds.charts(shown, width)] if shown else [])

    def draw(self, width: int, height: int) -> Lines:
        foot = foot_of(self.offer, self._preview, self._change, width, height)
        if self._others:
            foot.append(styled(f"  Or Esc for: {' · '.join(self._others)}", "dim"))
        rows = [answered(field, self._value(field), width) for field in self._fields]
        if self._input is None:
            rule = wrapped(rule_of(self.offer), width, "  ") if self.offer.help else []
            return [*rule, *rows][: max(height - len(foot), 1)] + foot
        place, room = self._place, max(height - len(foot), 3)
        opened = self._input.draw(width - 2, max(room - min(len(rows), 4), 2))
        rows[place] = asked(self._input.field, width)
        others = max(room - len(opened), 1)
        start = max(0, min(place - others // 2, len(rows) - others))
        before, after = rows[start : place + 1], rows[place + 1 : start + others]
        if (left := len(rows) - start - others) > 0 and after:
            after[-1] = styled(f"  … {left + 1} more questions", "dim")
        return [*before, *(Text("  ") + line for line in opened), *after, *foot]

    @property
    def _fields(self) -> list[Field]:
        preview = self._preview
        shown = [
            f for f in preview.fields if getattr(f, "options", True) or f.name in preview.problems
        ]
        return sorted(shown, key=lambda field: (isinstance(field, fields.Dice), field.tucked))

    @property
    def _place(self) -> int:
        names = [field.name for field in self._fields]
        return names.index(self._input.field.name) if self._input else -1

    @property
    def _confirm(self) -> str:
        return self._preview.confirm or (
            "confirm" if len(self.offer.label) > 24 else self.offer.label
        )

    def _follow(self, offer: OfferView) -> None:
        """Takes in what others have done, and notes if that changes what the form would do."""
        before = self.offer, self._preview
        self.offer = offer
        self._look()
        self._change = change_between(*before, offer, self._preview) or self._change

    def _look(self) -> None:
        """Narrows the form by its answers, and by the one under the cursor."""
        input = self._input
        tried = {input.field.name: input.tentative()} if input else {}
        answers = self._answers | {name: a for name, a in tried.items() if a is not None}
        answers |= {n: [was, answers[n]] for n, was in self._found.items() if n in answers}
        self._preview: Preview = self._session.preview(self.offer, answers)
        if input:
            same = (f for f in self._fields if (f.name, type(f)) == _identity(input.field))
            input.field = next(same, None)
            self._input = input if input.field else None

    def _focus(self, field: Field | None) -> None:
        if isinstance(field, fields.Text) and field.shared and field.name not in self._answers:
            self._found[field.name] = field.stand_in()
        self._input = input_for(field, self._value(field)) if field else None
        self._look()

    def _go_to(self, name: str) -> None:
        self._focus(next((field for field in self._fields if field.name == name), None))

    def _move(self, step: int, *, keep: bool) -> None:
        place = self._place
        if keep:
            self._keep()
        self._focus(None)
        place = max(place, 0) - 1 if step < 0 else place + 1
        self._focus(self._fields[place % len(self._fields)])

    def _keep(self) -> None:
        if self._input and (answer := self._input.tentative()) is not None:
            self._answers[self._input.field.name] = answer

    def _value(self, field: Field) -> object:
        value = self._preview.answers.get(field.name, field.fallback())
        if field.name in self._found and isinstance(value, list):
            return value[1]
        return None if value is UNSET else value

    def _settle(self, *, at_once: bool) -> None:
        if input := self._input:
            self._keep()
            self._look()
            if problem := self._problem(input.field):
                name = input.field.name
                match self._preview.answers.get(name):
                    case [str(was), _] if name in self._found:
                        self._found[name] = was
                raise Refusal(problem)
        later = self._fields[self._place + 1 :]
        following = next(filter(_is_file if at_once else self._is_stop, later), None)
        if following := following or next(filter(self._problem, self._fields), None):
            self._focus(following)
            if following.name in self._preview.problems:
                raise Refusal(self._problem(following))
        else:
            self.send()

    def _problem(self, field: Field) -> str:
        if self._value(field) is None and not isinstance(field, fields.Dice):
            return f"“{field.label}” needs an answer."
        return self._preview.problems.get(field.name, "")

    def _next_stop(self, place: int) -> Field | None:
        return next(filter(self._is_stop, self._fields[place + 1 :]), None)

    def _is_stop(self, field: Field) -> bool:
        if isinstance(field, fields.Dice):
            return self._session.real_dice
        if field.fallback() is UNSET or _is_file(field):
            return True
        if field.tucked or self.offer.group == "table" or self.offer.verb == "edit":
            return False
        match field:
            case fields.OneOf():
                return len(field.options) > 1
            case fields.Integer():
                return field.min < field.max
            case fields.Text():
                return self.offer.group == "edit"
        return True


def _is_file(field: Field) -> bool:
    return isinstance(field, fields.Text) and bool(field.file)


def _identity(field: Field) -> tuple[str, type[Field]]:
    return field.name, type(field)
