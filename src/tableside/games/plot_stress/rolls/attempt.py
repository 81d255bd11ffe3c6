"""A Test, in playing order: the GM rolls, the roller rolls, and Plot Points may turn it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from msgspec import structs

from tableside.kit import GM, Ask, Effect, Offer, Panel, Play, Record, Sight, Step

from ..reading import RESULTS, result
from ..reference import REFERENCE
from ..sheet import Sheet
from ..theme import OPPOSITION
from . import chances
from .aim import NOTHING, ROLLER
from .pool import PoolBuilder
from .pool_die import PoolDie
from .reroll import reroll_offers, rerolls
from .roll import Roll, Throw, add_die, ask_throw
from .stakes import Stakes, ask_hidden_stakes, keep_hidden
from .testing import Testing, likely_dice


class Opposing(Testing, frozen=True, kw_only=True, tag="plot-stress.opposing/1"):
    holds_result: ClassVar[bool] = False

    def heading(self, sight: Sight) -> str:
        return self.test.title(sight)

    def panels(self, sight: Sight) -> Iterator[Panel]:
        if self.helpers:
            yield Panel("Together", "stage", tuple(self.helper_trays(sight)))

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield from self.dropping_offers(sight)
        if sight.get(Sheet, self.test.roller).out:
            return
        help = REFERENCE.help("Difficulty")
        yield Offer("oppose", "Roll the opposition", GM, form=self.ask_pool, help=help, ruling=True)
        yield from self.helping_offers(sight, self.test.aim, self._price_help)

    def _price_help(self, ask: Ask, helpers: Sequence[PoolDie]) -> None:
        sight = ask.sight.public()
        theirs = [PoolDie(size, "", GM) for size in self.test.likely_opposition(sight)]
        self.test.price(ask, [*likely_dice(self.test, sight), *helpers], theirs, ROLLER)

    def ask_pool(self, ask: Ask) -> Effect:
        builder = PoolBuilder(ask, GM, self.test.aim)
        risk = self.test.ask_opposition(builder, self.helpers)
        hidden = ask_hidden_stakes(ask, self.test.roller)

        def price(ask: Ask, dice: Sequence[PoolDie]) -> None:
            mine = [*likely_dice(self.test, builder.sight), *self.helpers]
            self.test.price(ask, mine, dice, risk, for_gm=True, hidden=hidden)

        return partial(self._oppose, ask_throw(builder, (), price, OPPOSITION), risk, hidden)

    def _oppose(self, throw: Throw, risk: str, hidden: Stakes, play: Play) -> Step:
        roll = throw.land(play, "The GM")
        play.announce(
            f"The GM rolls {roll.reading.working}.",
            outcome=f"The GM rolls {roll.total}.",
            dice=roll.handfuls(OPPOSITION),
        )
        keep_hidden(hidden, play)
        return Attempting(
            test=self.test,
            helpers=self.helpers,
            helpers_paid=self.helpers_paid,
            opposition=roll,
            risk=risk,
        )


class Attempting(Testing, frozen=True, kw_only=True, tag="plot-stress.attempting/1"):
    opposition: Roll
    risk: str

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.opposition,)

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Sheet, self.test.roller).name} must beat {self.opposition.total}"

    def situation(self, sight: Sight) -> str:
        goal = self.test.goal(sight.public())
        gain = f"A success works on “{goal.name}”" if goal else ""
        if self.test.is_pointless(sight):
            gain = "What this Test was aimed at is over"
        parts = (gain, self._stakes(sight))
        return " ".join(f"{part}." for part in parts if part)

    def panels(self, sight: Sight) -> Iterator[Panel]:
        theirs = self.opposition.tray(OPPOSITION, deals_stress=self.risk != NOTHING)
        blocks = (theirs, *self.helper_trays(sight))
        yield Panel(self.test.title(sight), "stage", blocks)

    def _stakes(self, sight: Sight) -> str:
        risked = sight.public().find(Record, self.test.roller if self.risk == ROLLER else self.risk)
        if not risked:
            return ""
        name = risked.called if self.risk == ROLLER else f"“{risked.called}”"
        return f"A failure deals Stress to {name}"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield from self.dropping_offers(sight)
        if sight.get(Sheet, self.test.roller).out:
            return
        total = self.opposition.total
        yield Offer(
            "attempt",
            "Roll",
            self.test.roller,
            form=self._ask,
            help=REFERENCE.help("Pool"),
            basis=total,
        )
        yield from self.helping_offers(sight, self.test.aim, self._price_help)
        if self.opposition.spenders(sight):
            label = f"Spend a Plot Point: make it {self.opposition.plus(GM).total}"
            yield Offer(
                "add-die",
                label,
                GM,
                form=self._ask_add,
                help=REFERENCE.help("Plot Point"),
                weight="option",
            )

    def _price(self, ask: Ask, dice: Sequence[PoolDie]) -> None:
        self.test.price(ask, dice, self.opposition, self.risk)

    def _price_help(self, ask: Ask, helpers: Sequence[PoolDie]) -> None:
        self._price(ask, [*likely_dice(self.test, ask.sight.public()), *helpers])

    def _ask_add(self, ask: Ask) -> Effect:
        if ask.wants_odds:
            mine = [*likely_dice(self.test, ask.sight.public()), *self.helpers]
            self.test.price(ask, mine, self.opposition.plus(GM), self.risk, for_gm=True)
        return lambda play: structs.replace(self, opposition=add_die(play, self.opposition, GM))

    def _ask(self, ask: Ask) -> Effect:
        builder = PoolBuilder(ask, self.test.roller, self.test.aim)
        sheet = builder.sight.get(Sheet, self.test.roller)
        builder.ask_traits(sheet)
        if goal := self.test.goal(builder.sight):
            builder.ask_stress([goal.track])
        ask.words("How you go about it")
        return partial(self._attempt, sheet.name, ask_throw(builder, self.helpers, self._price))

    def _attempt(self, name: str, throw: Throw, play: Play) -> Step | None:
        roll = throw.land(play, name, self.helpers_paid)
        step = Weighing(test=self.test, opposition=self.opposition, risk=self.risk, roll=roll)
        if not step.could_improve(play):
            return step.stand(play)
        sentence = f"{name} rolls {roll.reading.working}."
        outcome = f"{name} rolls {roll.total}."
        play.announce(sentence, outcome=outcome, dice=roll.handfuls(), about=self.test.roller)
        return step


class Weighing(Testing, frozen=True, kw_only=True, tag="plot-stress.weighing/1"):
    """The choice to spend Plot Points or reroll. It is open only while that could help."""

    opposition: Roll
    risk: str
    roll: Roll

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return (self.opposition, self.roll)

    def heading(self, sight: Sight) -> str:
        return self.roll.question(self.opposition, can_spend=bool(self._spenders(sight)))

    def panels(self, sight: Sight) -> Iterator[Panel]:
        theirs = self.opposition.tray(OPPOSITION, deals_stress=self.risk != NOTHING)
        mine = self.roll.tray(deals_stress=bool(self.test.goal(sight.public())))
        yield Panel(self.test.title(sight), "stage", (theirs, mine))

    def offers(self, sight: Sight) -> Iterator[Offer]:
        for owner in self._spenders(sight):
            after = self.roll.plus(owner)
            needed = after.points_to_beat(self.opposition.total, sight, len(self.roll.added))
            hope = f"; {needed} would succeed" if needed > 1 else ""
            yield Offer(
                "add-die",
                f"Spend one for {after.total}: {self._meaning(after, sight)}{hope}",
                owner,
                partial(self._add, owner),
                help=REFERENCE.help("Plot Point"),
                weight="prompt" if owner == self.test.roller else "option",
            )
        label = f"Keep {self.roll.total}: {self._meaning(self.roll, sight)}"
        yield Offer("stand", label, self.test.roller, self.stand)
        to_beat = self.opposition.total
        yield from reroll_offers(self.roll, to_beat, self.test.roller, self._with_roll, sight)

    def _meaning(self, roll: Roll, sight: Sight) -> str:
        outcome, goal = result(roll.total, self.opposition.total), self.test.goal(sight.public())
        if outcome == "failure" or not goal or goal.track.overcome:
            return RESULTS[outcome]
        after = goal.track.take(roll.reading.effect, extraordinary=outcome == "extraordinary")
        reached = "finishing it" if after.overcome else f"track at d{after.rating}"
        return f"{RESULTS[outcome]}, {reached}"

    def _worth(self, roll: Roll, sight: Sight) -> tuple[int, int]:
        """Ranks a roll by its result, and then by how far it moves the track that is aimed at."""
        outcome, effect = result(roll.total, self.opposition.total), roll.reading.effect
        if outcome == "failure":
            return 0, 0
        rank, goal = list(RESULTS).index(outcome), self.test.goal(sight.public())
        if goal:
            return rank, goal.track.take(effect, extraordinary=outcome == "extraordinary").rating
        ailment = self.test.ailment(sight)
        return rank, int(ailment is not None and effect > ailment.rating)

    def _best(self, sight: Sight) -> Roll:
        """Returns the best that Plot Points could make of the roll, with the fewest of them."""
        rolls = (self.roll, *self.roll.could_become(sight))
        return max(rolls, key=lambda roll: self._worth(roll, sight))

    def _spenders(self, sight: Sight) -> list[str]:
        return [owner for owner in self.roll.spenders(sight) if self._gains(owner, sight)]

    def _gains(self, owner: str, sight: Sight) -> bool:
        """Says whether this person's Plot Point betters the roll, alone or with further ones."""
        to_beat = self.opposition.total
        if self.roll.total <= to_beat:
            return self.roll.plus(owner).points_to_beat(to_beat, sight, len(self.roll.added)) > 0
        is_needed = owner in self._best(sight).added[len(self.roll.added) :]
        now = self._worth(self.roll, sight)
        return is_needed or self._worth(self.roll.plus(owner), sight) > now

    def could_improve(self, sight: Sight) -> bool:
        can_reroll = any(rerolls(self.roll, self.opposition.total, sight))
        return can_reroll or self._best(sight) is not self.roll

    def _add(self, owner: str, play: Play) -> Step | None:
        return self._with_roll(add_die(play, self.roll, owner), play)

    def _with_roll(self, roll: Roll, play: Play) -> Step | None:
        step = structs.replace(self, roll=roll)
        return step if step.could_improve(play) else step.stand(play)

    def stand(self, play: Play) -> Step | None:
        roll, to_beat = self.roll, self.opposition.total
        outcome = result(roll.total, to_beat)
        how = (
            "beats" if roll.total > to_beat else "only ties" if roll.total == to_beat else "misses"
        )
        # A recap has this line without the Test's start, so it names what was tackled.
        goal = self.test.goal(play.public())
        aim = f", on “{goal.name}”" if goal else ""
        play.announce(
            f"{RESULTS[outcome]}: {roll.name}'s {roll.reading.working} {how} {to_beat}.",
            outcome=f"{RESULTS[outcome]} for {roll.name}{aim}.",
            missed=roll.total <= to_beat,
            dice=roll.handfuls(),
            style="result",
            mood=chances.MOODS[outcome],
            about=self.test.roller,
        )
        return self.test.settle(play, roll, self.opposition, self.risk)

    def skip(self, play: Play) -> Step | None:
        return self.stand(play)
