"""The action roll: gather Assists and Pressure, Push or not, and roll."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from msgspec import Struct, structs

from tableside.kit import GM, GM_ONLY, Ask, Effect, Id, Offer, Panel, Play, Sight, Tray, counted
from tableside.kit.text import listed

from . import forecasts, handfuls
from .aftermath import follow_roll
from .attributes import Attribute
from .harm import Harm
from .hero import Hero, HeroStep, is_free, steps_of
from .house_rules import HouseRules
from .pool import Pool, gather
from .reference import REFERENCE
from .tension import MOST_PRESSURE, Tension, add_tokens
from .tiers import ACTION_DIE, PRESSURE_DIE, read, tension

_USUAL_PRESSURE = 6


def _mark_help(ask: Ask) -> str:
    return REFERENCE.help("Mark", ask.sight.rules(HouseRules))


class Assist(Struct, frozen=True):
    ally: Id
    attribute: Attribute


class ActionRoll(HeroStep, frozen=True, kw_only=True, tag="contingency.action-roll/1"):
    """A declared roll. Until the actor rolls, allies may Assist and the GM may add Pressure."""

    attribute: Attribute
    assists: tuple[Assist, ...] = ()
    pressure: int = 0
    strained: bool = False
    """Whether the hero, Downed and with no room for a Mark, has taken Harm in order to act."""

    # No die is rolled yet, and allies get their Marks back however it ends.
    holds_result = False
    ends_at_retirement = True

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name} rolls {self.attribute.label}"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        hero = sight.get(Hero, self.hero)
        if steps_of(hero, sight) == [self]:
            yield self._way_to_roll(hero, sight)
        yield Offer("withdraw", "Never mind", hero.id, self._withdraw, weight="option")
        help = REFERENCE.help("Pressure")
        yield Offer(
            "pressure", "Add Pressure", GM, form=self._ask_pressure, help=help, weight="option"
        )
        help = REFERENCE.help("Call for another attribute")
        label, form = "Call for another attribute", self._ask_attribute
        yield Offer("call-attribute", label, GM, form=form, help=help, weight="option")
        # Our ruling: each ally assists once in a roll.
        taken = {self.hero, *(assist.ally for assist in self.assists)}
        for ally in sight.party(Hero):
            if ally.id not in taken and ally.markable and is_free(ally, sight):
                help = REFERENCE.help("Assist")
                label, assist = f"Assist {hero.name}", partial(self._ask_assist, ally)
                yield Offer("assist", label, ally.id, form=assist, help=help, weight="option")

    def panels(self, sight: Sight) -> Iterator[Panel]:
        # The player who rolls has these dice in their form.
        if sight.sees((self.hero,)) and not sight.sees(GM_ONLY):
            return
        pool = self.pool(sight)
        dice = [handfuls.unrolled(source, n) for source, n in pool.d8s.items() if n]
        dice += [handfuls.unrolled(source, n, "pressure") for source, n in pool.d6s.items() if n]
        allies = listed(sight.get(Hero, assist.ally).name for assist in self.assists)
        title = f"{sight.get(Hero, self.hero).name}'s dice"
        yield Panel(title, "stage", (Tray("", tuple(dice)),), subtitle=allies and f"With {allies}")

    def without(self, gone: str) -> Self | None:
        others = tuple(assist for assist in self.assists if assist.ally != gone)
        return None if gone == self.hero else structs.replace(self, assists=others)

    def cancel(self, play: Play) -> None:
        for assist in self.assists:
            if ally := play.find(Hero, assist.ally):
                play.put(ally.marking(assist.attribute, by=-1))

    def state_odds(self, ask: Ask) -> None:
        if ask.wants_odds:
            ask.odds(forecasts.action, *self.pool(ask.sight).size)

    def pool(self, sight: Sight, push: bool = False, effort: Attribute | None = None) -> Pool:
        return gather(
            sight.get(Hero, self.hero),
            self.attribute,
            sight,
            assists=len(self.assists),
            pressure=self.pressure,
            push=push,
            effort=effort,
        )

    def _needs_effort(self, hero: Hero) -> bool:
        return hero.downed and not (self.assists or self.strained)

    def _way_to_roll(self, hero: Hero, sight: Sight) -> Offer:
        effort = self._needs_effort(hero)
        if effort and not hero.markable:
            help = REFERENCE.help("Take Harm to act")
            return Offer(
                "strain", "Take Harm to act", hero.id, self._strain, help=help, ruling=True
            )
        help = REFERENCE.help("Downed") if effort else REFERENCE.help("Action roll")
        # An Assist or Pressure that arrives as the actor taps is shown before they roll.
        basis = self.attribute, self.pool(sight).size, effort
        return Offer(
            "roll-action",
            "Roll",
            hero.id,
            form=self._ask_roll,
            help=help,
            basis=basis,
        )

    def _withdraw(self, play: Play) -> None:
        self.cancel(play)
        play.announce(f"{play.get(Hero, self.hero).name} holds back.", style="aside")

    def _strain(self, play: Play) -> "ActionRoll":
        play.announce(f"{play.get(Hero, self.hero).name} takes Harm in order to act.", mood="bad")
        play.put(Harm(hero=self.hero))
        return structs.replace(self, strained=True)

    def _ask_assist(self, ally: Hero, ask: Ask) -> Effect:
        choices = ally.choices(ally.markable)
        attribute = ask.one_of(
            "attribute", "Take a Mark on", choices, default=self.attribute, help=_mark_help(ask)
        )
        words = ask.words("How you help")
        joined = structs.replace(self, assists=(*self.assists, Assist(ally.id, attribute)))
        joined.state_odds(ask)

        def assist(play: Play) -> ActionRoll:
            play.put(ally.marking(attribute))
            actor = play.get(Hero, self.hero).name
            sentence = f"{ally.name} assists {actor}, and takes a Mark on {attribute.label}."
            play.announce(sentence, quote=words, about=ally.id)
            return joined

        return assist

    def _ask_attribute(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        others = [way for way in hero.ways() if way.item is not self.attribute]
        attribute = ask.one_of(
            "attribute", "Tap the one that fits", others, priced=True, decisive=True
        )
        called = structs.replace(self, attribute=attribute)
        called.state_odds(ask)

        def call(play: Play) -> ActionRoll:
            play.announce(f"The GM asks {hero.name} for {attribute.label} instead.", about=hero.id)
            return called

        return call

    def _ask_pressure(self, ask: Ask) -> Effect:
        most = min(max(_USUAL_PRESSURE, self.pressure + 2), MOST_PRESSURE)
        dice = ask.integer(
            "dice", "Pressure dice from you", 0, most, default=self.pressure + 1, priced=True
        )
        words = ask.words("Why")
        pressed = structs.replace(self, pressure=dice)
        pressed.state_odds(ask)

        def press(play: Play) -> ActionRoll:
            handed = counted(dice, "Pressure die", "Pressure dice")
            play.announce(
                f"The GM adds {handed} to {play.get(Hero, self.hero).name}'s roll.", quote=words
            )
            return pressed

        return press

    def _ask_roll(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        label = f"Push: +1d8 for a Mark on {self.attribute.label}"
        push = self.attribute in hero.markable and ask.yes_no(
            "push", label, help=_mark_help(ask), priced=True
        )
        effort = None
        # The Mark for a Push is also the one that a Downed hero takes to act.
        if self._needs_effort(hero) and not push:
            choices = hero.choices(hero.markable)
            usual = min(
                hero.markable, key=lambda one: (one is self.attribute, hero.score(one).dice)
            )
            effort = ask.one_of(
                "effort", "Take a Mark to act, on", choices, default=usual, priced=True
            )
        # A tap on an attribute opens the roll with no form, so it has asked for no words.
        ask.words()
        dice, pressure = self.pool(ask.sight, push, effort).size
        ask.odds(forecasts.action, dice, pressure)
        ask.confirm = f"Roll {dice}d8 + {pressure} Pressure" if pressure else f"Roll {dice}d8"
        d8s = ask.dice("dice", self.attribute.label, [ACTION_DIE] * dice)
        d6s = ask.dice("pressure", "Pressure", [PRESSURE_DIE] * pressure, look="pressure")
        return partial(self._roll, push, effort, d8s, d6s)

    def _roll(
        self,
        push: bool,
        effort: Attribute | None,
        d8s: tuple[int, ...],
        d6s: tuple[int, ...],
        play: Play,
    ) -> None:
        hero = play.change(play.get(Hero, self.hero), adrenaline=False, set_up=False)
        if effort:
            hero = play.put(hero.marking(effort))
            play.announce(f"{hero.name} is Downed, and takes a Mark on {effort.label} to act.")
        if push:
            hero = play.put(hero.marking(self.attribute))
            play.announce(f"{hero.name} pushes, and takes a Mark on {self.attribute.label}.")
        add_tokens(hero, 1, play)
        reading = read(d8s, d6s)
        add_tokens(play.only(Tension), reading.tokens, play)
        overflow = f" The scene gains {tension(reading.tokens)}." if reading.tokens else ""
        play.announce(
            f"{hero.name} rolls {self.attribute.label}. {reading.verdict}.{overflow}",
            outcome=f"{hero.name} rolls {self.attribute.label}. {reading.tier.label}.{overflow}",
            missed=not reading.tier.succeeds,
            dice=handfuls.rolled(self.attribute.label, d8s, d6s),
            style="result",
            mood=forecasts.MOODS[reading.tier],
            about=hero.id,
        )
        involved = {hero.id: self.attribute} | {one.ally: one.attribute for one in self.assists}
        follow_roll(play.get(Hero, hero.id), reading.tier, involved, play)
