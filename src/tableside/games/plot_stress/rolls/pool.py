"""Building a pool by tapping traits, for the crew and for whatever opposes them."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from tableside.kit import (
    GM,
    Ask,
    Choice,
    Play,
    Sight,
    counted,
    named,
)
from tableside.kit.text import listed

from ..complication import Complication
from ..ladder import Track, as_die, step_down
from ..plot_points import held, in_points, pay
from ..reading import NO_SPARE_DIE
from ..sheet import Sheet
from ..traits import NO_TRAIT, Rated, Trait, TraitSets, keys_for
from .distinction_use import ask_use, ask_uses, needed_traits
from .habit import Habit
from .payment import Payment
from .pool_die import PoolDie, changed_by
from .trait_choices import NO_VALUE, TraitChoices, trait_choices

EXTRA_DIE = 6
HINDERING_DIE = 4
CHALLENGE_DICE = 3
_MOST_EXTRA_DICE = 5


class PoolBuilder:
    """One roller's pool while a form is asking about it. `commit` pays for it."""

    def __init__(self, ask: Ask, owner: str, against: str) -> None:
        self.ask = ask
        self.sight: Sight = ask.sight.public()
        self.owner = owner
        self.against = against
        self.dice: list[PoolDie] = []
        self.complications: list[str] = []
        self.picks: list[str] = []
        self._needed: list[str] = []
        self._challenged: dict[int, str] = {}
        self._distinctions: dict[int, str] = {}
        self._spent = self._earned = 0
        self._reasons: list[str] = []
        self._held = held(self.sight, owner)
        habit = self.sight.find(Habit, f"habit-{owner}") if against else None
        self.habit = habit.picks if habit and habit.against == against else ()

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple([die.size for die in self.dice])

    @property
    def _points(self) -> int:
        return self._held + self._earned - self._spent

    def add(self, trait: str, sizes: Iterable[int]) -> None:
        self.dice += [PoolDie(size, trait, self.owner) for size in sizes]

    def ask_traits(self, sheet: Sheet) -> None:
        """Asks for one Style, at most one Value, and whatever else fits.

        Distinctions come first, where a phone shows them, and preselect the traits that they need.
        """
        asked = ask_uses(self.ask, sheet, self._points)
        wanted = [place for place, yes in asked.items() if yes]
        self._needed = needed_traits(sheet, wanted)
        traits = trait_choices(sheet.traits, self.sight.only(TraitSets).sets)
        styles = [""]
        for n, (title, choices) in enumerate(traits.styles):
            usual = self._usual(choices)
            key = self.ask.one_of(_numbered("style", n), title, choices, default=usual, priced=True)
            styles.append(self._take(key, sheet, traits).name)
        for n, (title, choices) in enumerate(traits.values):
            if (key := self._ask_value(n, title, choices)) != NO_TRAIT:
                self._ask_challenge(n, self._take(key, sheet, traits), traits.places[key])
        if fitting := [choice for choice, style in traits.others if style in styles]:
            label, liked = "What else fits", (*self.habit, *self._needed)
            for key in self.ask.some_of("traits", label, fitting, default=liked, priced=True):
                self._take(key, sheet, traits)
        self._ask_hindrances([one for one in traits.aspects if one.item not in self.picks])
        for place, one in enumerate(sheet.distinctions):
            # A Plot Point that this pool earns may pay for one that was out of reach at first.
            now_affordable = place not in asked and one.is_usable(self._points)
            if place in wanted or (now_affordable and ask_use(self.ask, sheet, place)):
                self._use_distinction(sheet, place)

    def _usual(self, choices: list[Choice[str]]) -> str:
        """Returns the largest of the traits that are needed, or else of habit, or else of all."""
        needed = [one for one in choices if one.item in self._needed] or choices
        habitual = [one for one in needed if one.item in self.habit] or needed
        return max(habitual, key=attrgetter("die")).item

    def _use_distinction(self, sheet: Sheet, place: int) -> None:
        one = sheet.distinctions[place]
        changed = changed_by(one, self.dice, self.owner)
        if not changed or not one.is_usable(self._points):
            lack = "a Plot Point" if changed else one.trait or "a die that it can step"
            self.ask.remark(f"{one.name} is not used, since it needs {lack}.")
            return
        self.dice = changed.dice
        self._distinctions[place] = sheet.distinction_keys[place]
        self._earned += one.plot_points
        price = f" ({in_points(-one.plot_points)})" if one.plot_points else ""
        self._reasons.append(f"uses {one.name} to {changed.how}{price}")

    def _ask_value(self, n: int, title: str, choices: list[Choice[str]]) -> str:
        if not choices:
            return NO_TRAIT
        usual = self._usual(choices)
        if self.habit and usual not in self.habit and usual not in self._needed:
            usual = NO_TRAIT
        name = _numbered("value", n)
        return self.ask.one_of(name, title, [*choices, NO_VALUE], default=usual, priced=True)

    def _ask_challenge(self, n: int, value: Trait, place: int) -> None:
        after = f"is d{step_down(value.die)}" if value.die > 4 else "is locked"
        if self.ask.yes_no(
            _numbered("challenge", n),
            f"Challenge {value.name}: roll {CHALLENGE_DICE}d{value.die}",
            help=f"Act against it. It then {after} until the session ends.",
            priced=True,
            tucked=True,
        ):
            self.add(value.name, [value.die] * (CHALLENGE_DICE - 1))
            self._challenged[place] = value.name

    def _ask_hindrances(self, aspects: list[Choice[str]]) -> None:
        if not aspects:
            return
        choices = [Choice(one, one.label, die=HINDERING_DIE, value=one.value) for one in aspects]
        label = "Or let one hinder you, for a Plot Point"
        for aspect in self.ask.some_of("hindering", label, choices, priced=True, tucked=True):
            self.add(aspect.label, [HINDERING_DIE])
            self._earned += 1
            self._reasons.append(f"{in_points(-1)} for {aspect.label}")

    def _take(self, key: str, sheet: Sheet, traits: TraitChoices) -> Trait:
        trait = sheet.traits[traits.places[key]]
        self.picks.append(key)
        self.dice.append(PoolDie(trait.die, trait.name, self.owner))
        return trait

    def ask_rated(self, traits: Sequence[Rated]) -> None:
        """Asks for the opposition's own traits, which are all rolled unless the GM leaves some
        out."""
        keyed = dict(zip(keys_for(trait.name for trait in traits), traits, strict=True))
        choices = [
            Choice(key, f"{one.name} ×{one.count}" if one.count > 1 else one.name, die=one.die)
            for key, one in keyed.items()
        ]
        if choices:
            for key in self.ask.some_of("traits", "Traits", choices, default=[*keyed], priced=True):
                self.add(keyed[key].name, keyed[key].dice)

    def ask_complications(self, complications: Sequence[Complication]) -> None:
        choices = [Choice(one.item, one.label, die=one.item.die) for one in named(complications)]
        if not choices:
            return
        usual = [one for one in complications if one.id in self.habit]
        label = "Complications that apply"
        for one in self.ask.some_of("complications", label, choices, default=usual, priced=True):
            self.add(one.name, [one.die])
            self.complications.append(one.id)
            self.picks.append(one.id)

    def ask_stress(self, tracks: Sequence[Track], *, usually: bool = True) -> None:
        """Asks for the other side's Stress dice. One is free, and each further one is a Plot
        Point."""
        rated = [track for track in tracks if track.rating]
        keyed = dict(zip(keys_for(track.name for track in rated), rated, strict=True))
        if not keyed:
            return
        price = ": one is free, more cost a Plot Point each" if len(keyed) > 1 else ""
        chosen = self.ask.some_of(
            "stress",
            f"Their Stress{price}",
            [Choice(key, track.name, die=as_die(track.rating)) for key, track in keyed.items()],
            most=1 + self._points,
            default=[max(keyed, key=lambda key: keyed[key].rating)] if usually else [],
            priced=True,
        )
        for key in chosen:
            self.add(keyed[key].die_name, [as_die(keyed[key].rating)])
        self._spend(len(chosen[1:]), "more Stress dice")

    def ask_extra(self) -> None:
        """Asks the last question about any pool. Ruling: with nothing that fits, one rolls a d4."""
        if most := min(self._points, _MOST_EXTRA_DICE):
            label = f"Extra d{EXTRA_DIE}s, a Plot Point each"
            count = self.ask.integer("extra", label, 0, most, default=0, priced=True, tucked=True)
            if count:
                self.add("Plot Point", [EXTRA_DIE] * count)
                self._spend(count, counted(count, "extra die", "extra dice"))
        if not self.dice:
            self.add("Nothing fits", [NO_SPARE_DIE])

    def _spend(self, cost: int, on: str) -> None:
        if cost:
            self._spent += cost
            self._reasons.append(f"{in_points(cost)} on {on}")

    def commit(self, play: Play) -> tuple[Payment, ...]:
        """Pays for the pool, and gives what was paid, if anything was."""
        points, challenged = self._spent - self._earned, self._challenged
        pay(play, self.owner, points)
        reasons = [*self._reasons, *(self._challenge(play, place) for place in self._challenged)]
        if self._distinctions:
            sheet = play.get(Sheet, self.owner)
            play.change(sheet, distinctions=sheet.having_used(*self._distinctions))
        crew = play.find(Sheet, self.owner)
        if reasons:
            play.announce(f"{crew.name if crew else 'The GM'} {listed(reasons)}.", about=self.owner)
        if self.against:
            id, picks = f"habit-{self.owner}", tuple(self.picks)
            play.put(Habit(id=id, owner=self.owner, against=self.against, picks=picks))
        if not points and not challenged and not self._distinctions:
            return ()
        payer = self.owner if crew else GM
        values, used = tuple(challenged.values()), tuple(self._distinctions.values())
        return (Payment(payer, points, tuple(challenged), values, used),)

    def _challenge(self, play: Play, place: int) -> str:
        sheet = play.get(Sheet, self.owner)
        value = sheet.traits[place]
        if lower := step_down(value.die):
            play.change(sheet, traits=sheet.traits_with(place, die=lower, lost=value.lost + 1))
            return f"challenges {value.name}, which drops to d{lower}"
        play.change(sheet, traits=sheet.traits_with(place, locked=True))
        return f"challenges {value.name}, which is now locked"


def _numbered(field: str, n: int) -> str:
    return f"{field}-{n + 1}" if n else field
