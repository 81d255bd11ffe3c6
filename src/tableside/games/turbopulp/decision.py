"""The Decision Roll, which settles a question at a stroke unless the GM spends Threat on it."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, Step, named

from .adventure import Prepared, Threat, can_threaten, open_to
from .conflict import ConflictRoll, threat_choices
from .dice import (
    aim,
    ask_dice,
    ask_skill,
    ask_traits,
    state_odds,
    tell_roll,
    use_traits,
)
from .hero import Hero, HeroStep, is_free
from .reference import REFERENCE
from .results import Result
from .threats import ask_new_threat, ask_threat, ask_to_exceed, pay_for, put_in_the_way, tell_threat

_MEANINGS = {
    Result.CONTESTED_HIT: "As it stands, it works, but not cleanly.",
    Result.MISS: "As it stands, it fails.",
}


def decision_offers(hero: Hero, sight: Sight) -> Iterator[Offer]:
    if is_free(hero, sight):
        help = REFERENCE.help("Decision Roll")
        yield Offer(
            "act", "Act", hero.id, form=partial(_ask_action, hero), about=hero.id, help=help
        )


def _ask_action(hero: Hero, ask: Ask) -> Effect:
    skill = ask_skill(ask, hero, decisive=True)
    words = ask.words("What you try")
    ask.confirm = "Pick up the dice"

    def declare(play: Play) -> DecisionRoll:
        play.announce(f"{hero.name} tries {skill}.", quote=words, about=hero.id)
        return DecisionRoll(hero=hero.id, skill=skill, intent=words)

    return declare


def call_offers(sight: Sight) -> Iterator[Offer]:
    if sight.any(Hero, lambda hero: not hero.npc and is_free(hero, sight)):
        help = "You name the skill, for a Decision Roll or against a Threat in play."
        yield Offer("call-roll", "Call for a roll", GM, form=_ask_call, help=help)


def _free_heroes(sight: Sight) -> list[Hero]:
    return [hero for hero in sight.party(Hero) if is_free(hero, sight)]


def _ask_call(ask: Ask) -> Effect:
    hero = ask.one_of("hero", "Who", named(_free_heroes(ask.sight)))
    threat: Threat | None = None
    if threats := open_to(hero, ask.sight):
        nothing = Choice(None, "Nothing: a Decision Roll", value="none")
        choices: list[Choice[Threat | None]] = [*threat_choices(threats), nothing]
        threat = ask.one_of("threat", "Against", choices, default=threats[0])
    skill = ask_skill(ask, hero, meant=threat.skill if threat else "")
    ask.words("What happens")

    def call(play: Play) -> Step:
        play.announce(f"The GM calls for {skill} from {hero.name}.")
        if threat:
            return ConflictRoll(hero=hero.id, threat=threat.id, skill=skill, gm_chose=True)
        return DecisionRoll(hero=hero.id, skill=skill, gm_chose=True)

    return call


class DecisionRoll(HeroStep, frozen=True, kw_only=True, tag="turbopulp.decision-roll/1"):
    skill: str
    intent: str = ""
    gm_chose: bool = False

    holds_result = False

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name}'s Decision Roll"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        help = aim(sight.get(Hero, self.hero), self.skill)
        yield Offer("roll-skill", f"Roll {self.skill}", self.hero, form=self._ask_roll, help=help)
        yield Offer("withdraw", "Never mind", self.hero, self._withdraw, weight="option")
        if can_threaten(self.hero, sight):
            help = REFERENCE.help("Make it a Conflict")
            yield Offer(
                "convert",
                "Make it a Conflict",
                GM,
                form=self._ask_convert,
                help=help,
                ruling=True,
                weight="option",
            )
            help = REFERENCE.help("Threat in the way")
            yield Offer(
                "interrupt",
                "Put a Threat in the way",
                GM,
                form=self._ask_interrupt,
                help=help,
                ruling=True,
                weight="option",
            )

    def _ask_roll(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        state_odds(ask, hero, self.skill)
        if self.gm_chose:
            ask.words("What you try")
        return partial(_decide, hero, self.skill, ask_dice(ask, self.skill))

    def _withdraw(self, play: Play) -> None:
        play.announce(f"{play.get(Hero, self.hero).name} thinks better of it.", style="aside")

    def _ask_convert(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        idea = ask_new_threat(ask, self.intent)
        ask_to_exceed(ask, 1)

        def convert(play: Play) -> ConflictRoll:
            threat = pay_for(idea, hero.id, play)
            tell_threat(idea, f"{hero.name}'s roll becomes a Conflict Roll", play)
            return ConflictRoll(
                hero=hero.id, threat=threat.id, skill=self.skill, gm_chose=self.gm_chose
            )

        return convert

    def _ask_interrupt(self, ask: Ask) -> Effect:
        idea = ask_threat(ask, [one for one in ask.sight.all(Prepared) if not one.temporary])
        ask_to_exceed(ask, 1)
        hero = ask.sight.get(Hero, self.hero)
        return partial(put_in_the_way, idea, hero, self.intent, self.skill)


def _decide(hero: Hero, skill: str, faces: tuple[int, ...], play: Play) -> Step | None:
    result = tell_roll(hero, skill, faces, "", play)
    if hero.fresh_traits and result is not Result.DECISIVE_HIT:
        return Lift(hero=hero.id, result=result)
    return None


class Lift(HeroStep, frozen=True, kw_only=True, tag="turbopulp.lift/1"):
    """The choice to lift a Decision Roll with a Trait."""

    result: Result

    trait_preselected: ClassVar[bool] = False

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name}'s {self.result.label}"

    def situation(self, sight: Sight) -> str:
        return _MEANINGS.get(self.result, "")

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer(
            "settle", "Take the result", self.hero, form=self._ask, help=REFERENCE.help("Trait")
        )

    def _ask(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        traits = ask_traits(ask, hero, self.result, usually=self.trait_preselected)
        words = ask.words("How it goes")
        ask.confirm = f"Take the {self.result.lifted(len(traits)).label}"
        return lambda play: self.conclude(use_traits(hero, traits, self.result, words, play), play)

    def conclude(self, result: Result, play: Play) -> None:
        """Applies the result. An ordinary Decision Roll changes nothing but the story."""
