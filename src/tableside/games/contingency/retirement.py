"""The three ways to bow out, and the lifting of Fate's cup."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from tableside.kit import (
    EVERYONE,
    GM,
    Ask,
    Audience,
    Choice,
    Effect,
    Id,
    Offer,
    Play,
    Record,
    Sight,
)

from . import forecasts, handfuls
from .attributes import Attribute
from .hero import Hero, HeroStep, Standing, drop_steps, steps_of
from .reference import REFERENCE
from .tiers import ACTION_DIE, Tier, read

_WAYS = {"exit": "Exit the Scene", "blaze": "Blaze of Glory", "fate": "Leave It To Fate"}


def face_retirement(hero: Hero, play: Play) -> "Retirement | None":
    waiting = [step for step in steps_of(hero, play) if step.id != play.answering]
    drop_steps([step for step in waiting if step.ends_at_retirement], play)
    if hero.standing in (Standing.GAMBLED, Standing.FADING):
        retire(hero, play)
        play.announce(
            f"Fate gives no second chance in a scene. {hero.name} is retired.", mood="bad"
        )
        return None
    return Retirement(hero=hero.id)


def retire(hero: Hero, play: Play) -> None:
    play.change(hero, standing=Standing.RETIRED)


def leave_the_scene(play: Play, before: Hero | None, after: Hero | None) -> None:
    """Ends the open steps of a hero who exits or retires, by the rules or by an edit."""
    if not (before and after) or before.standing is after.standing:
        return
    if after.standing in (Standing.EXITED, Standing.RETIRED):
        play.change(after, adrenaline=False, set_up=False, tokens=0)
        steps = steps_of(after, play)
        drop_steps([step for step in steps if after.retired or not isinstance(step, Reveal)], play)
    if after.retired:
        for cup in play.all(Cup):
            if cup.hero == after.id:
                play.remove(cup)


class Retirement(HeroStep, frozen=True, kw_only=True, tag="contingency.retirement/1"):
    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name} faces Retirement"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        lasts = _can_exit(sight.get(Hero, self.hero))
        help = REFERENCE.help("Retirement")
        help += "" if lasts else " You cannot Exit, since a shield would have no dice left."
        yield Offer(
            "retire", "Choose your end", self.hero, form=self._ask, help=help, ruling=not lasts
        )

    def _ask(self, ask: Ask) -> Effect:
        hero = ask.sight.get(Hero, self.hero)
        ways = [
            Choice(way, term, REFERENCE.help(term))
            for way, term in _WAYS.items()
            if way != "exit" or _can_exit(hero)
        ]
        way = ask.one_of("way", "Retirement", ways, priced=True)
        words = ask.text("words", "How it happens", long=True, tucked=way != "blaze")
        ask.confirm = _WAYS[way]
        if way == "fate":
            ask.odds(forecasts.fate)
            ask.remark("With real dice, roll 3d8 under a cup now, and let nobody look.")
            return partial(_leave_to_fate, hero, words)
        ask.odds(forecasts.certain, way == "exit")
        return partial(_exit if way == "exit" else _blaze, hero, words)


def _can_exit(hero: Hero) -> bool:
    return all(shield.maximum > 1 for shield in hero.shields.values())


def _exit(hero: Hero, words: str, play: Play) -> None:
    play.change(hero, standing=Standing.EXITED)
    play.announce(f"{hero.name} exits the scene, until the next Act.", quote=words, about=hero.id)


def _blaze(hero: Hero, words: str, play: Play) -> None:
    retire(hero, play)
    sentence = f"{hero.name} goes out in a Blaze of Glory: one last Triumph, and then is retired."
    play.announce(
        sentence, quote=words, style="result", mood="good", about=hero.id, moment="Blaze of Glory"
    )


class Cup(Record, frozen=True, kw_only=True, tag="contingency.cup/1"):
    """Fate's cup. Its dice are rolled only when it is lifted, so there is nothing to peek at."""

    hero: Id
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False


class SeenFaces(Record, frozen=True, kw_only=True, tag="contingency.seen-faces/1"):
    """What was under a cup. It outlasts an undo, so that lifting the cup again shows the same."""

    cup: str
    faces: tuple[int, ...]
    audience: Audience = EVERYONE

    lasting: ClassVar[bool] = True
    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


def _leave_to_fate(hero: Hero, words: str, play: Play) -> None:
    shields = {name: shield.regained() for name, shield in hero.shields.items()}
    play.change(hero, standing=Standing.GAMBLED, adrenaline=True, **shields)
    play.put(Cup(hero=hero.id))
    sentence = (
        f"{hero.name} leaves it to Fate. Three dice lie under the cup, and {hero.name} rises with "
        "a die back in each shield and +1d8 for the next roll."
    )
    play.announce(
        sentence, quote=words, style="result", mood="mixed", about=hero.id, moment="Left to Fate"
    )


def cup_offers(sight: Sight) -> Iterator[Offer]:
    if _unlifted(sight):
        help = REFERENCE.help("Altercation")
        yield Offer(
            "end-altercation",
            "End the altercation",
            GM,
            _end_altercation,
            help=help,
        )


def _unlifted(sight: Sight) -> list[Cup]:
    lifting = {reveal.cup for reveal in sight.all(Reveal)}
    return [cup for cup in sight.all(Cup) if cup.id not in lifting]


def _end_altercation(play: Play) -> None:
    play.announce("The altercation is over. It is time to lift the cup.")
    call_for_cups(play)


def call_for_cups(play: Play) -> None:
    for cup in _unlifted(play):
        play.put(Reveal(hero=cup.hero, cup=cup.id))


class Reveal(HeroStep, frozen=True, kw_only=True, tag="contingency.reveal/1"):
    cup: Id

    holds_result = False

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name}'s fate"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        if seen := self._seen(sight):
            help = "These dice have been seen, and an undo does not change them."
            lift = partial(self._lift, seen.faces)
            yield Offer("lift-cup", "Lift the cup again", self.hero, lift, help=help, ruling=True)
            help = "For real dice that were typed in wrongly."
            form = partial(self._ask_correction, seen)
            yield Offer(
                "correct-cup", "Correct the faces", GM, form=form, help=help, weight="option"
            )
        else:
            help = REFERENCE.help("Cup")
            yield Offer(
                "lift-cup", "Lift the cup", self.hero, form=self._ask, help=help, ruling=True
            )

    def _seen(self, sight: Sight) -> SeenFaces | None:
        return next((seen for seen in reversed(sight.all(SeenFaces)) if seen.cup == self.cup), None)

    def _ask(self, ask: Ask) -> Effect:
        ask.odds(forecasts.fate)
        faces = ask.dice("dice", "Under the cup", [ACTION_DIE] * forecasts.FATE_DICE)
        return partial(self._look, faces)

    def _ask_correction(self, seen: SeenFaces, ask: Ask) -> Effect:
        """Asks for numbers and not for dice, since the table would roll any die left blank."""
        faces = [
            ask.integer(name, f"The {name} die", 1, ACTION_DIE, default=face)
            for name, face in zip(("first", "second", "third"), seen.faces, strict=True)
        ]
        return partial(self._look, tuple(faces))

    def _look(self, faces: tuple[int, ...], play: Play) -> None:
        play.put(SeenFaces(cup=self.cup, faces=faces))
        self._lift(faces, play)

    def _lift(self, faces: tuple[int, ...], play: Play) -> None:
        play.revealed = True
        play.remove(play.get(Cup, self.cup))
        hero, reading = play.get(Hero, self.hero), read(faces)
        fate = _meet_fate(hero, reading.tier, play)
        play.announce(
            f"The cup is lifted. {reading.verdict}. {hero.name} {fate}.",
            outcome=f"The cup is lifted. {reading.tier.label}. {hero.name} {fate}.",
            dice=handfuls.rolled("Under the cup", faces),
            moment="The cup is lifted",
            style="result",
            mood="good" if reading.tier.succeeds else "bad",
            about=hero.id,
        )


def _meet_fate(hero: Hero, tier: Tier, play: Play) -> str:
    if tier is Tier.TRIUMPH:
        play.put(hero.marking(*Attribute, by=-1))
        return "lives, and clears a Mark from every attribute"
    if tier.succeeds:
        return "lives"
    # If they no longer stand as having gambled, the scene in which they did is already over.
    if tier is Tier.TIGHT_SPOT and hero.standing is Standing.GAMBLED:
        play.change(hero, standing=Standing.FADING)
        return "will retire when this scene ends"
    retire(hero, play)
    return "is retired, here and now"
