"""The climax: once no Threat is left, a successful Decision Roll wins the adventure."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, Self

from msgspec import structs

from tableside.kit import GM, Ask, Effect, Id, Offer, Play, Record, Sight, Step
from tableside.kit.text import listed

from .adventure import Adventure, Phase, Pile
from .decision import Lift
from .dice import ask_dice, ask_skill, tell_roll
from .hero import Hero, company, is_free
from .house_rules import HouseRules
from .reference import REFERENCE
from .results import Result
from .setup import ask_heroes
from .threats import close_incident

Needs = Literal["any", "all"]


def climax_offers(adventure: Adventure, sight: Sight) -> Iterator[Offer]:
    if adventure.phase is Phase.CLIMAX and sight.party(Hero) and not sight.exists(Climax):
        help = REFERENCE.help("Climax")
        yield Offer("begin-climax", "Begin the climax", GM, form=_ask_climax, help=help)


def _ask_climax(ask: Ask) -> Effect:
    party, rules = ask.sight.party(Hero), ask.sight.rules(HouseRules)
    ways: dict[Needs, str] = {"any": "Any one hero", "all": "All who take part"}
    needs = ask.one_of("needs", "Who must succeed", ways, default="any")
    hints = ["Out of this scene" if hero.is_spent(rules) else "" for hero in party]
    # Whoever left a conflict is back for the climax.
    able = [h for h in company(ask.sight) if structs.replace(h, withdrawn=False).can_roll(rules)]
    heroes = ask_heroes(ask, "Taking part", party, hints, able)
    ask.words("How it begins")

    def begin(play: Play) -> Climax:
        close_incident(play)
        who = listed((hero.name for hero in heroes), "or" if needs == "any" else "and")
        objective = play.only(Adventure).objective
        play.announce(f"The climax! {who} must succeed.", quote=objective, style="stakes")
        return Climax(needs=needs, heroes=tuple(hero.id for hero in heroes))

    return begin


class Climax(Step, frozen=True, kw_only=True, tag="turbopulp.climax/1"):
    needs: Needs
    heroes: tuple[Id, ...]
    hits: tuple[Id, ...] = ()
    misses: tuple[Id, ...] = ()
    retrying: tuple[Id, ...] = ()
    """Those who have missed, and been allowed another try."""

    @property
    def holds_result(self) -> bool:
        return bool(self.hits or self.misses)

    @property
    def is_won(self) -> bool:
        return bool(self.hits) and (self.needs == "any" or {*self.heroes} <= {*self.hits})

    def heading(self, sight: Sight) -> str:
        return "The climax"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        waiting = [
            sight.get(Hero, id) for id in self.heroes if id not in (*self.hits, *self.misses)
        ]
        help = (
            "One hero who rolls their rank or less, on either die, wins it for all."
            if self.needs == "any"
            else "Each of you must roll your rank or less, on either die."
        )
        # Whoever has rolled is in it, and cannot dodge a Miss by leaving.
        committed = {*self.retrying, *(chance.hero for chance in sight.all(LastChance))}
        for hero in waiting:
            if is_free(hero, sight):
                yield Offer(
                    "roll-climax",
                    "Roll for it all",
                    hero.id,
                    form=partial(self._ask, hero),
                    help=help,
                    ruling=True,
                )
            if hero.id not in committed:
                yield Offer(
                    "stay-out",
                    "Stay out of it",
                    hero.id,
                    partial(self._stay_out, hero),
                    weight="option",
                )
        if self.is_won:
            help = "Every hero who is left in the climax has succeeded."
            yield Offer("declare-win", "Declare it won", GM, partial(_end, Phase.WON), help=help)
        rules = sight.rules(HouseRules)
        able = any(hero.can_roll(rules) for hero in waiting)
        hopeless = not able or (self.needs == "all" and bool(self.misses))
        weight: Literal["prompt", "option"] = "prompt" if hopeless and not self.is_won else "option"
        if self.misses:
            help = "Whoever missed may roll again. Earlier Hits stand."
            yield Offer(
                "another-try",
                "Allow another try",
                GM,
                self._try_again,
                help=help,
                ruling=True,
                weight=weight,
            )
        yield Offer(
            "declare-loss",
            "Declare it lost",
            GM,
            partial(_end, Phase.LOST),
            weight=weight,
            grave=True,
        )

    def without(self, gone: str) -> Self | None:
        """Drops a deleted hero. The other Hits stand, and if they are now enough the GM says so."""
        return Record.without(self, gone)

    def _ask(self, hero: Hero, ask: Ask) -> Effect:
        skill = ask_skill(ask, hero)
        ask.words("What you try")
        faces = ask_dice(ask, skill)

        def roll(play: Play) -> Climax | None:
            result = tell_roll(hero, skill, faces, " for the climax", play)
            if result.hits or not hero.fresh_traits:
                return self.counting(hero.id, result, play)
            play.put(LastChance(hero=hero.id, result=result))
            return self

        return roll

    def counting(self, hero: str, result: Result, play: Play) -> "Climax | None":
        if result.hits:
            return structs.replace(self, hits=(*self.hits, hero)).unless_won(play)
        return structs.replace(self, misses=(*self.misses, hero))

    def unless_won(self, play: Play) -> "Climax | None":
        if self.is_won:
            _end(Phase.WON, play)
            return None
        return self

    def _stay_out(self, hero: Hero, play: Play) -> "Climax | None":
        play.announce(f"{hero.name} stays out of the climax.", about=hero.id)
        others = tuple(id for id in self.heroes if id != hero.id)
        return structs.replace(self, heroes=others).unless_won(play)

    def _try_again(self, play: Play) -> "Climax":
        play.announce("The GM allows another try.")
        return structs.replace(
            self, misses=(), retrying=tuple(sorted({*self.retrying, *self.misses}))
        )


class LastChance(Lift, frozen=True, kw_only=True, tag="turbopulp.last-chance/1"):
    """A Miss in the climax, which a Trait could still turn into a Hit."""

    trait_preselected = True

    def conclude(self, result: Result, play: Play) -> None:
        # A table that an earlier version saved may hold a last chance after the win.
        if climax := play.first(Climax):
            if after := climax.counting(self.hero, result, play):
                play.put(after)
            else:
                play.conclude(climax)


def _end(phase: Phase, play: Play) -> None:
    adventure = play.change(play.only(Adventure), phase=phase)
    for pile in play.all(Pile):
        play.remove(pile)
    won = phase is Phase.WON
    sentence = "The heroes win the day!" if won else "The adventure is lost."
    quote = adventure.objective if won else ""
    play.announce(
        sentence,
        quote=quote,
        style="result",
        mood="good" if won else "bad",
        moment="Victory" if won else "Defeat",
    )


def call_off_if_locked(play: Play, before: Adventure | None, after: Adventure | None) -> None:
    if after and after.phase is not Phase.CLIMAX:
        for climax in play.all(Climax):
            play.remove(climax)


def drop_last_chances(play: Play, before: Climax | None, after: Climax | None) -> None:
    """Drops last chances when the climax ends. After a win, nothing is lost with them."""
    if not after:
        drop = play.conclude if play.only(Adventure).phase is Phase.WON else play.remove
        for chance in play.all(LastChance):
            drop(chance)
