"""Taking Harm: a shield burns, or with none left the hero stands on the Brink."""

from collections.abc import Iterator
from functools import partial

from tableside.kit import Ask, Choice, Die, Effect, Handful, Offer, Play, Sight, Step, counted

from . import forecasts
from .hero import Hero, HeroStep, Shield, steps_of
from .house_rules import HouseRules
from .reference import REFERENCE
from .retirement import Retirement, face_retirement
from .shields import BRINK_DICE, HIGH, burned, survives_brink
from .tiers import ACTION_DIE


def can_be_hurt(hero: Hero, sight: Sight) -> bool:
    return hero.present and not any(isinstance(step, Retirement) for step in steps_of(hero, sight))


class Harm(HeroStep, frozen=True, kw_only=True, tag="contingency.harm/1"):
    holds_result = False
    ends_at_retirement = True

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Hero, self.hero).name} takes Harm"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        hero = sight.get(Hero, self.hero)
        basis = hero.endurance, hero.morale
        if _is_unshielded(hero, sight):
            help = REFERENCE.help("Brink")
            form = partial(_ask_brink, hero)
            yield Offer("brink", "Roll on the Brink", hero.id, form=form, help=help)
        else:
            help = REFERENCE.help("Harm")
            form = partial(_ask_shield, hero)
            yield Offer("take-harm", "Take Harm", hero.id, form=form, help=help, basis=basis)


def _is_unshielded(hero: Hero, sight: Sight) -> bool:
    if sight.rules(HouseRules).brink == "while-downed":
        return hero.downed
    return not (hero.endurance.dice or hero.morale.dice)


def _ask_shield(hero: Hero, ask: Ask) -> Effect:
    choices = [
        Choice(name, name.title(), f"{shield.dice}d8" if shield.dice else "Empty: the Brink")
        for name, shield in hero.shields.items()
    ]
    fuller = max(hero.shields, key=lambda name: hero.shields[name].dice)
    name = ask.one_of("shield", "Shield", choices, default=fuller, priced=True)
    ask.words("How you bear it")
    dice = hero.shields[name].dice
    if not dice:
        return _ask_brink(hero, ask)
    ask.odds(forecasts.harm, dice, hero.endurance.dice + hero.morale.dice - dice)
    ask.confirm = f"Roll {name.title()}"
    return partial(
        _burn, hero, name, ask.dice("dice", name.title(), [ACTION_DIE] * dice, look=name)
    )


def _burn(hero: Hero, name: str, faces: tuple[int, ...], play: Play) -> None:
    lost, shield = burned(faces), hero.shields[name]
    after = play.change(hero, **{name: Shield(shield.dice - lost, shield.maximum)})
    left = shield.dice - lost
    result = f"{counted(lost, 'die burns', 'dice burn')}, {left} left" if lost else "it holds"
    downed = f" {hero.name} is Downed." if after.downed and not hero.downed else ""
    dice = tuple(Die(ACTION_DIE, face, "bad" if face >= HIGH else "") for face in faces)
    play.announce(
        f"{hero.name} takes Harm on {name.title()}: {result}.{downed}",
        dice=[Handful(name.title(), dice, name)],
        style="result",
        moment="Downed" if downed else "",
        mood="good" if not lost else "mixed" if left else "bad",
        about=hero.id,
    )


def _ask_brink(hero: Hero, ask: Ask) -> Effect:
    ask.odds(forecasts.brink)
    ask.confirm = "Roll on the Brink"
    return partial(_stand_on_brink, hero, ask.dice("dice", "The Brink", [ACTION_DIE] * BRINK_DICE))


def _stand_on_brink(hero: Hero, faces: tuple[int, ...], play: Play) -> Step | None:
    survives = survives_brink(faces)
    dice = tuple(Die(ACTION_DIE, face, "good" if face >= HIGH else "bad") for face in faces)
    result = "survives the Brink" if survives else "falls at the Brink"
    play.announce(
        f"{hero.name} {result}: the lower die shows {min(faces)}.",
        outcome=f"{hero.name} {result}.",
        dice=[Handful("The Brink", dice)],
        moment="The Brink",
        style="result",
        mood="good" if survives else "bad",
        about=hero.id,
    )
    return None if survives else face_retirement(hero, play)
