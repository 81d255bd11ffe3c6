"""One use of a move: who makes it, what they answered, and what its names then stand for."""

from typing import Annotated

from msgspec import Struct

from tableside.kit import GM_ONLY, UNERASED, Id, Sight

from .clocks import clock_named
from .design.definition import LISTS, Field, Move, key_of
from .design.formulas import Value
from .design.names import Names, owner_and_field, question_in
from .records import Clock, Design, Person, names_at
from .values import sees, value_of


class NotKnown(Exception):
    """A number is secret from this viewer, or is the answer to a question that is still to come."""


class Place(Struct, frozen=True):
    """The field that a question has picked, or one `entry` of it."""

    on: str
    field: str
    entry: str = ""


class Attempt(Struct, frozen=True, omit_defaults=True):
    """It holds its own copy of the move, so it ends by the rules under which it began."""

    move: Move
    actor: Id
    """The id of a person, or `GM`."""
    values: dict[str, Value] = {}
    """By a question's key, the number or the die that its answer is worth."""
    picked: dict[str, Id] = {}
    """By a question's key, the person or the clock that it picked."""
    places: dict[str, Place] = {}
    id: Annotated[str, UNERASED] = ""
    """Tells it from the other attempts that are under way."""

    def whole_move(self, sight: Sight) -> Move:
        """Returns the move as it began, with those of its secrets that this viewer may know."""
        if self.id and (design := sight.first(Design)) and self.id in design.under_way:
            return design.under_way[self.id]
        return names_at(sight).moves.get(key_of(self.move.name), self.move)

    def name(self, sight: Sight) -> str:
        actor = sight.find(Person, self.actor)
        return actor.name if actor else "The GM"

    def person(self, who: str, sight: Sight) -> Person | None:
        """Returns the answer to the question `who`, or the actor if that is blank."""
        return sight.find(Person, self.picked.get(key_of(who), "") if who else self.actor)

    def answered(self, sight: Sight) -> dict[str, str]:
        """Names what each question picked, by its key. One that has been hidden is left out."""
        public, names = sight.public(), dict[str, str]()
        for key, id in self.picked.items():
            if one := public.find(Person, id) or public.find(Clock, id):
                names[key] = one.name
        for key, place in self.places.items():
            owner, field = names.get(key_of(place.on), place.on), place.entry or place.field
            names[key] = f"{owner}’s {field}" if owner else field
        return names

    def clock(self, name: str, names: Names, sight: Sight) -> Clock | None:
        if question_in(self.move, name):
            return sight.find(Clock, self.picked.get(key_of(name), ""))
        shared = names.clock(name)
        return clock_named(shared.name, sight) if shared else None

    def look_up(self, sight: Sight, name: str) -> Value:
        """Returns what a name in a formula stands for. One that is no longer defined is 0."""
        if (key := key_of(name)) in self.values:
            return self.values[key]
        who, field_name = owner_and_field(self.move, name)
        if question_in(self.move, name) or (who and key_of(who) not in self.picked):
            raise NotKnown
        names, person = names_at(sight), self.person(who, sight)
        if person and (field := names.field(person.side, field_name)):
            if not sees(sight, person, field):
                raise NotKnown
            return worth(person, field, sight)
        if shared := names.clock(name):
            clock = clock_named(shared.name, sight)
            if clock is None and shared.secret and not sight.sees(GM_ONLY):
                raise NotKnown
            return clock.shown if clock else 0
        return 0


def worth(person: Person, field: Field, sight: Sight) -> Value:
    """Returns what a field adds to a roll. A list is worth the number of its entries."""
    value = value_of(person, field, sight)
    if field.kind in LISTS:
        return len(value)
    return f"d{value}" if field.kind == "die" else 0 if field.kind == "text" else int(value)
