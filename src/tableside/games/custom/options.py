"""Which of a band's options can be chosen, and what a player is told of each.

Only public values count, so that the choice tells no secret.
"""

from collections.abc import Iterator

from msgspec import structs

from tableside.kit import Choice, Sight

from .answers import choice_of
from .attempt import Attempt
from .changes import can_pay, is_at_its_limit, once_each
from .design.definition import Band, Change, Option
from .design.formulas import Value
from .records import names_at
from .rolled import Rolled
from .wording import joined, limit_in_words


def open_options(band: Band, rolled: Rolled, sight: Sight) -> list[Option]:
    """Returns the options that the actor can pay for, or all of them if too few would be left."""
    public, attempt = sight.public(), rolled.attempt

    def look_up(name: str) -> Value:
        # Against a secret number this raises NotKnown, and `can_pay` then allows the option.
        return rolled.look_ups(public)(name)

    able = [
        one
        for one in band.options
        if can_pay(once_each(_spent(one, attempt, public)), attempt, public, look_up)
    ]
    return able if len(able) >= band.choose else list(band.options)


def option_choice(option: Option, attempt: Attempt, sight: Sight) -> Choice[Option]:
    """Says what an option does, and which of its effects would do nothing now."""
    answered = attempt.answered(sight)
    choice = choice_of(option, (*answered.items(),))
    idle = (one for one in option.effects if is_at_its_limit(one, attempt, sight.public()))
    hint = joined(choice.hint, *(limit_in_words(one, answered) for one in idle))
    return structs.replace(choice, hint=hint)


def _spent(option: Option, attempt: Attempt, sight: Sight) -> Iterator[Change]:
    """Yields what an option takes from the actor's own counters, which is its price."""
    for change in option.effects:
        field = names_at(sight).field(attempt.move.by, change.what)
        if change.do == "lower" and not change.on and field and field.kind == "counter":
            yield change
