"""Asks a form that nobody will see: for the odds of one option, or for a bot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import UNSET, UnsetType

from tableside.dice.faces import faces_of
from tableside.engine.forms.ask import Ask, Respond
from tableside.engine.forms.choices import Choices, listed
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight

V = TypeVar("V")


class UnseenAsk(Ask):
    """Makes no field for a question whose answer is plain.

    `respond` must answer from `given`, and with a field's stand-in where that has nothing.
    Without `roll` the form is run for its odds, and with it for its effect.
    """

    def __init__(
        self,
        sight: Sight,
        seat: Seat,
        given: Mapping[str, object],
        respond: Respond,
        roll: Callable[[Sequence[int]], tuple[int, ...]] | None = None,
    ) -> None:
        super().__init__(sight, seat, respond, roll, wants_odds=roll is None)
        self._given = given

    def one_of(
        self,
        name: str,
        label: str,
        choices: Choices[V],
        *,
        default: V | UnsetType = UNSET,
        **_: Any,
    ) -> V:
        among, given = listed(choices), self._given.get(name)
        for choice in among:
            if (default in (choice.item, UNSET)) if given is None else choice.answer == given:
                return choice.item
        return super().one_of(name, label, among, default=default)

    def some_of(
        self,
        name: str,
        label: str,
        choices: Choices[V],
        *,
        least: int = 0,
        most: int | None = None,
        default: Sequence[V] = (),
        **_: Any,
    ) -> tuple[V, ...]:
        among, given = listed(choices), self._given.get(name)
        if isinstance(given, list):
            picked = [choice.item for choice in among if choice.answer in given]
            is_plain = len(picked) == len(given)
        else:
            picked = [choice.item for choice in among if choice.item in default] if default else []
            is_plain = given is None
        if is_plain and least <= len(picked) and (most is None or len(picked) <= most):
            return tuple(picked)
        return super().some_of(name, label, among, least=least, most=most, default=default)

    def integer(
        self,
        name: str,
        label: str,
        least: int,
        most: int,
        *,
        default: int | UnsetType = UNSET,
        **_: Any,
    ) -> int:
        answer = self._given.get(name, default)
        if type(answer) is int and least <= answer <= most:
            return answer
        return super().integer(name, label, least, most, default=default)

    def yes_no(self, name: str, label: str, *, default: bool = False, **_: Any) -> bool:
        answer = self._given.get(name)
        return answer if isinstance(answer, bool) else default

    def words(
        self, label: str = "", *, name: str = "words", suggestions: Iterable[str] = ()
    ) -> str:
        return super().words(label, name=name) if name in self._given else ""

    def dice(self, name: str, label: str, sizes: Sequence[int], **_: Any) -> tuple[int, ...]:
        if name in self._given:
            return super().dice(name, label, sizes)
        if self._roll and sizes:
            return self._roll(sizes)
        return tuple([faces_of(size)[0] for size in sizes])
