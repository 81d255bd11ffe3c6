"""The Conflict Roll: face a Threat, use a Trait, pay in Conditions, and perhaps follow up."""

from collections.abc import Iterator
from functools import partial

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, Step, named

from .adventure import Threat, open_to, threat_remains
from .dice import ask_dice, ask_skill, ask_traits, state_odds, tell_roll, use_traits
from .endings import Ending, accepting_offer, end_cards
from .hero import Hero, HeroStep
from .house_rules import HouseRules
from .reference import REFERENCE
from .results import Result
from .turns import count_turn


def threat_choices(threats: list[Threat]) -> list[Choice[Threat]]:
    return [Choice(one.item, one.label, one.item.threatens) for one in named(threats)]


def ask_faced(hero: Hero, ask: Ask) -> Threat:
    threats = open_to(hero, ask.sight)
    nearest = max(threats, key=lambda one: (one.hero == hero.id, one.kind == "intent"))
    return ask.one_of("threat", "Threat", threat_choices(threats), default=nearest)


class Clash(HeroStep, frozen=True, kw_only=True):
    """Any stage of a Conflict Roll."""

    skill: str
    gm_chose: bool = False
    follows_up: bool = False


class ConflictRoll(Clash, frozen=True, kw_only=True, tag="turbopulp.conflict-roll/1"):
    """A roll whose skill is settled, and whose dice are still to be rolled."""

    first_skill: str = ""
    """If it follows up, the skill of the roll before."""

    holds_result = False

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name} against {sight.get(Threat, self.threat).called}"

    def situation(self, sight: Sight) -> str:
        rank = f"{self.skill} has rank {sight.get(Hero, self.hero).rank(self.skill)}."
        threatens = sight.get(Threat, self.threat).threatens
        return f"{rank} At stake: {threatens}" if threatens else rank

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer(
            "roll-skill",
            f"Roll {self.skill}",
            self.hero,
            form=self._ask,
            help=REFERENCE.help("Conflict Roll"),
            basis=self.threat,
        )
        if not self.follows_up:
            yield accepting_offer(sight.get(Hero, self.hero), sight.get(Threat, self.threat))

    def _ask(self, ask: Ask) -> Effect:
        state_odds(ask, ask.sight.get(Hero, self.hero), self.skill)
        return partial(self.roll, ask_dice(ask, self.skill))

    def roll(self, faces: tuple[int, ...], play: Play) -> Step | None:
        hero, threat = play.get(Hero, self.hero), play.get(Threat, self.threat)
        result = tell_roll(hero, self.skill, faces, f" against “{threat.name}”", play)
        if not self.follows_up:
            count_turn(hero, play)
        reckoning = Reckoning(
            hero=self.hero,
            threat=self.threat,
            skill=self.skill,
            gm_chose=self.gm_chose,
            follows_up=self.follows_up,
            result=result,
        )
        return reckoning.settle(result, "", play) if result is Result.DECISIVE_HIT else reckoning


class Reckoning(Clash, frozen=True, kw_only=True, tag="turbopulp.reckoning/1"):
    """The dice fell short of a Decisive Hit: use a Trait, or mark a Condition."""

    result: Result
    called_in: Ending | None = None
    """How the GM ended the Threat after these dice were rolled. It applies only to a Miss."""

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name}'s {self.result.label}"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer(
            "settle", "Take the result", self.hero, form=self._ask, help=REFERENCE.help("Trait")
        )

    def _ask(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        traits = ask_traits(ask, hero, self.result)
        result = self.result.lifted(len(traits))
        clear = hero.clear_conditions(ask.sight.rules(HouseRules))
        condition = ""
        if clear and result is not Result.DECISIVE_HIT:
            condition = ask.one_of(
                "condition", "Mark a Condition", {c: c for c in clear}, default=clear[0]
            )
        words = ask.words("How it goes")
        if result.hits:
            ask.remark("The Threat is removed.")
        else:
            ask.remark(f"You are out of the conflict.{self._if_missed}")
        ask.confirm = f"Take the {result.label}"
        return lambda play: self.settle(
            use_traits(hero, traits, self.result, words, play), condition, play
        )

    @property
    def _if_missed(self) -> str:
        return "" if self.called_in else " The Threat stays."

    def settle(self, result: Result, condition: str, play: Play) -> Step | None:
        hero, threat = play.get(Hero, self.hero), play.get(Threat, self.threat)
        rules = play.rules(HouseRules)
        suffered = result is not Result.DECISIVE_HIT
        if suffered:
            marked = (*hero.conditions, condition) if condition else hero.conditions
            hero = play.change(hero, conditions=marked, returned=False)
        suffers = f"is {condition}, and " if condition else ""
        if result.hits:
            play.delete(threat)
            play.announce(f"{hero.name} {suffers}removes “{threat.name}”.", mood="good")
        else:
            hero = play.change(hero, withdrawn=True)
            sentence = f"{hero.name} {suffers}is out of the conflict.{self._if_missed}"
            play.announce(sentence, mood="bad")
            if self.called_in:
                end_cards([threat], self.called_in, play)
        if suffered and hero.is_spent(rules):
            play.announce(
                f"With every Condition marked, {hero.name} is out of the scene.",
                mood="bad",
                moment="Out of the scene",
            )
        chance = FollowUp(hero=hero.id, skill=self.skill, gm_chose=self.gm_chose)
        earned = result is Result.CONTESTED_HIT and not self.follows_up
        return chance if earned and chance.can_roll(play) and threat_remains(play) else None


class FollowUp(Clash, frozen=True, kw_only=True, tag="turbopulp.follow-up/1"):
    """A second roll. Whoever did not choose the first skill chooses its skill."""

    holds_result = False

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name} may follow up"

    def situation(self, sight: Sight) -> str:
        if open_to(sight.get(Hero, self.hero), sight):
            return ""
        return "There is no Threat to follow up against, unless the GM places one."

    def can_roll(self, sight: Sight) -> bool:
        hero, rules = sight.get(Hero, self.hero), sight.rules(HouseRules)
        return hero.can_roll(rules) and bool(hero.skill_choices(rules, but=self.skill))

    def offers(self, sight: Sight) -> Iterator[Offer]:
        if self.can_roll(sight) and open_to(sight.get(Hero, self.hero), sight):
            yield Offer(
                "follow-up",
                "Follow up",
                self.hero,
                form=self._ask,
                help=REFERENCE.help("Follow-up"),
            )
        yield Offer("end-turn", "End the turn", self.hero, lambda play: None)

    def _ask(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        threat = ask_faced(hero, ask)
        if self.gm_chose:
            skill = ask_skill(ask, hero, but=self.skill, meant=threat.skill)
            second = ConflictRoll(hero=hero.id, threat=threat.id, skill=skill, follows_up=True)
            return partial(second.roll, ask_dice(ask, skill))
        ask.remark("You chose the first skill, so the GM chooses this one.")

        def press_on(play: Play) -> SkillWanted:
            play.announce(f"{hero.name} follows up.", about=hero.id)
            return SkillWanted(hero=hero.id, threat=threat.id, skill=self.skill)

        return press_on


class SkillWanted(Clash, frozen=True, kw_only=True, tag="turbopulp.skill-wanted/1"):
    holds_result = False

    def heading(self, sight: Sight) -> str:
        hero, threat = sight.get(Hero, self.hero), sight.get(Threat, self.threat)
        return f"{hero.name} follows up against {threat.called}"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        if sight.get(Hero, self.hero).skill_choices(sight.rules(HouseRules), but=self.skill):
            help = f"The player chose {self.skill}, so you choose another skill for the follow-up."
            yield Offer("name-skill", "Name the skill", GM, form=self._ask, help=help)
        yield Offer("end-turn", "End the turn", self.hero, lambda play: None, weight="option")

    def _ask(self, ask: Ask) -> Effect:
        skill = ask_skill(ask, ask.sight.get(Hero, self.hero), but=self.skill)
        second = ConflictRoll(
            hero=self.hero,
            threat=self.threat,
            skill=skill,
            gm_chose=True,
            follows_up=True,
            first_skill=self.skill,
        )

        def name(play: Play) -> ConflictRoll:
            play.announce(f"The GM calls for {skill}.")
            return second

        return name


def unrolled_follow_up(step: Clash) -> FollowUp | None:
    """Returns the follow-up that a hero has back if this step's Threat goes before they roll."""
    if isinstance(step, SkillWanted):
        return FollowUp(hero=step.hero, skill=step.skill)
    if isinstance(step, ConflictRoll) and step.follows_up:
        return FollowUp(hero=step.hero, skill=step.first_skill)
    return None
