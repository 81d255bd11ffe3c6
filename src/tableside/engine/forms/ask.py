"""How a form asks. The same code describes the fields, previews them and checks the answers."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar, TypeVarTuple, Unpack, cast

from msgspec import UNSET, UnsetType

from tableside.dice.faces import faces_of, roll_the_rest
from tableside.engine.forms import fields
from tableside.engine.forms.choices import Choices, listed
from tableside.engine.forms.fields import Field
from tableside.engine.forms.odds import Forecast
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.refusal import Stale

V = TypeVar("V")
Args = TypeVarTuple("Args")

Respond = Callable[[Field], Any]
"""Gives a field's answer, already checked: a person's, a stand-in for a preview, or a bot's."""

Query = tuple[Callable[..., Forecast], tuple[Hashable, ...]]


class Ask:
    """Each question returns its answer at once, so that later ones can depend on it.

    `priced` puts the odds beside each option of a field. `tucked` folds a seldom-used one away.
    `shared` says that the default is a stored value, which others may change while a form is open.
    """

    def __init__(
        self,
        sight: Sight,
        seat: Seat,
        respond: Respond,
        roll: Callable[[Sequence[int]], tuple[int, ...]] | None = None,
        *,
        wants_odds: bool = True,
    ) -> None:
        self.wants_odds = wants_odds
        """Whether anyone will see the odds. If not, a form may skip the work of stating them."""
        self.sight = sight
        self.seat = seat
        self._respond = respond
        self._roll = roll
        self.fields: list[Field] = []
        self.answers: dict[str, Any] = {}
        """By a field's name, its answer. For dice that is their faces, whoever rolled them."""
        self.priced: list[Field] = []
        self.query: Query | None = None
        self.detail: Query | None = None
        self.remarks: list[str] = []
        self.confirm = ""
        """Set it to word the button that sends the form: "Roll 4d8"."""
        self.shares_defaults = False
        """Whether every question is `shared`, as in the forms of a sheet."""
        self.unlisted = False
        """Set it to keep the questions that follow out of a browser. Each needs a default."""
        self.narration = ""
        """The answer to `words`."""
        self.rolled = False
        self.typed_faces: list[tuple[int, int | None]] = []
        """The size of each die, with its face if it was a real one."""

    def one_of(
        self,
        name: str,
        label: str,
        choices: Choices[V],
        *,
        default: V | UnsetType = UNSET,
        priced: bool = False,
        help: str = "",
        tucked: bool = False,
        decisive: bool = False,
        pictures: bool = False,
    ) -> V:
        among = listed(choices)
        if not among:
            raise Stale(f"There is nothing left to choose for “{label}”.")
        options = [choice.option() for choice in among]
        field = fields.OneOf(name=name, label=label, help=help, tucked=tucked, options=options)
        field.decisive, field.pictures = decisive, pictures
        items, values = [choice.item for choice in among], [option.value for option in options]
        if len(among) == 1:
            field.default = values[0]
        elif default is not UNSET and default in items:
            field.default = values[items.index(default)]
        return items[values.index(self._ask(field, priced))]

    def some_of(
        self,
        name: str,
        label: str,
        choices: Choices[V],
        *,
        least: int = 0,
        most: int | None = None,
        default: Sequence[V] = (),
        priced: bool = False,
        help: str = "",
        tucked: bool = False,
        shared: bool = False,
    ) -> tuple[V, ...]:
        """The chosen items, in the order of the choices."""
        pairs = [(choice.option(), choice.item) for choice in listed(choices)]
        if len(pairs) < least:
            raise Stale(f"There is too little left to choose for “{label}”.")
        field = fields.SomeOf(
            name=name,
            label=label,
            help=help,
            tucked=tucked,
            options=[option for option, _ in pairs],
            min=least,
            max=len(pairs) if most is None else min(most, len(pairs)),
            shared=shared or self.shares_defaults,
        )
        preset = [option.value for option, item in pairs if item in default] if default else []
        if field.min <= len(preset) <= field.max:
            field.default = preset
        picked = set(self._ask(field, priced))
        return tuple(item for option, item in pairs if option.value in picked)

    def integer(
        self,
        name: str,
        label: str,
        least: int,
        most: int,
        *,
        default: int | UnsetType = UNSET,
        priced: bool = False,
        help: str = "",
        tucked: bool = False,
    ) -> int:
        field = fields.Integer(
            name=name, label=label, help=help, tucked=tucked, min=least, max=most
        )
        if default is not UNSET or least == most:
            field.default = least if default is UNSET else min(max(default, least), most)
        return cast("int", self._ask(field, priced))

    def text(
        self,
        name: str,
        label: str,
        *,
        default: str = "",
        required: bool = False,
        long: bool = False,
        limit: int | None = None,
        example: str = "",
        suggestions: Iterable[str] = (),
        file: str = "",
        help: str = "",
        tucked: bool = False,
        shared: bool = False,
    ) -> str:
        """One line, or with `long` paragraphs. It is blank if left out, unless `required`."""
        field = fields.Text(
            name=name,
            label=label,
            help=help,
            tucked=tucked,
            limit=limit or (fields.LONG_TEXT if long else fields.SHORT_TEXT),
            long=long,
            required=required,
            default=UNSET if required and not default else default,
            example=example,
            suggestions=tuple(suggestions),
            file=file,
            shared=shared or self.shares_defaults,
        )
        return cast("str", self._ask(field, False))

    def words(
        self, label: str = "What you do", *, name: str = "words", suggestions: Iterable[str] = ()
    ) -> str:
        """Invites a person's own words for the story. They are never required.

        The story shows them with the action, so an effect need not quote them itself.
        """
        field = fields.Text(
            name=name,
            label=label,
            tucked=True,
            limit=fields.LONG_TEXT,
            long=True,
            default="",
            suggestions=tuple(suggestions),
            narration=True,
        )
        self.narration = cast("str", self._ask(field, False))
        return self.narration

    def yes_no(
        self,
        name: str,
        label: str,
        *,
        default: bool = False,
        priced: bool = False,
        help: str = "",
        tucked: bool = False,
    ) -> bool:
        field = fields.YesNo(name=name, label=label, help=help, tucked=tucked, default=default)
        return cast("bool", self._ask(field, priced))

    def dice(
        self, name: str, label: str, sizes: Sequence[int], *, look: str = ""
    ) -> tuple[int, ...]:
        """A face for each size, rolled or typed in. Ask last: only the effect may use the faces."""
        if not sizes:
            return ()
        typed = self._ask(fields.Dice(name=name, label=label, sizes=tuple(sizes), look=look), False)
        self.rolled = True
        if self._roll is None:
            return tuple(faces_of(size)[0] for size in sizes)
        faces = typed or (None,) * len(sizes)
        self.typed_faces += zip(sizes, faces, strict=True)
        if None in faces:
            rolled = self._roll(sizes)
            faces = self.answers[name] = roll_the_rest(typed, rolled) if typed else rolled
        return cast("tuple[int, ...]", faces)

    def odds(
        self,
        forecast: Callable[[Unpack[Args]], Forecast],
        *args: *Args,
        detail: Callable[[Unpack[Args]], Forecast] | None = None,
    ) -> None:
        """States the odds of the answers so far, as a pure function and its hashable arguments.

        It is called only if someone looks, perhaps in another thread, and its result is kept.
        `detail` is a costlier one, for when they ask for more.
        """
        self.query = (forecast, args)
        self.detail = (detail, args) if detail else None

    def remark(self, sentence: str) -> None:
        """Tells what the answers so far would mean."""
        self.remarks.append(sentence)

    def given(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The answers that are not defaults: the texts, and then all others."""
        typed: dict[str, str] = {}
        others: dict[str, Any] = {}
        for field in self.fields:
            if (answer := self.answers[field.name]) != field.fallback():
                (typed if isinstance(field, fields.Text) else others)[field.name] = answer
        return typed, others

    def _ask(self, field: Field, priced: bool) -> Any:
        field.unlisted = self.unlisted
        self.fields.append(field)
        if priced:
            self.priced.append(field)
        answer = self.answers[field.name] = self._respond(field)
        return answer
