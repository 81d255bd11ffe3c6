"""Threats: whatever Darkness sets against the Pros, and the dice that it keeps."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.kit import (
    EVERYONE,
    GM,
    GM_ONLY,
    UNEDITED,
    Ask,
    Audience,
    Choice,
    Effect,
    Id,
    Offer,
    Play,
    Record,
    Sight,
    Strengthen,
    Words,
)
from tableside.kit.table import KeptWith

from . import calculator
from .calculator import MOST_DARKNESS, Guidance
from .reasons import in_dice
from .reference import REFERENCE

USUAL_DICE = 4
MOST_RAISED = 2


class Threat(Record, frozen=True, kw_only=True, tag="breakdown.threat/1"):
    name: str
    text: Annotated[Words, Meta(title="How it seems to the Pros")] = ""
    passing: Annotated[bool, UNEDITED] = False
    """Whether the threat was given no name, and so goes when its Conflict ends."""
    audience: Audience = EVERYONE

    concealable: ClassVar[bool] = True
    is_foe: ClassVar[bool] = True

    @property
    def kept_with(self) -> KeptWith:
        return "scene" if self.passing else "cast"


class Strength(Record, frozen=True, kw_only=True, tag="breakdown.strength/1"):
    """A threat's dice, which are secret until they are first rolled."""

    threat: Annotated[Id, UNEDITED]
    dice: Annotated[int, Meta(ge=1, le=MOST_DARKNESS)]
    audience: Audience = GM_ONLY

    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "a threat’s dice"

    @property
    def reach(self) -> tuple[int, int]:
        """Returns the fewest and most dice that the threat may have next time: half, or a few
        more."""
        return (self.dice + 1) // 2, min(self.dice + MOST_RAISED, MOST_DARKNESS)


def strength_of(threat: str, sight: Sight) -> Strength | None:
    for strength in sight.all(Strength):
        if strength.threat == threat:
            return strength
    return None


def add_threat(play: Play, threat: Threat, dice: int, *, known: bool = False) -> Threat:
    threat = play.put(threat)
    audience = threat.audience if known else GM_ONLY
    play.put(Strength(threat=threat.id, dice=dice, audience=audience))
    return threat


def oppose(play: Play, name: str, concept: str) -> Threat:
    return add_threat(play, Threat(name=name, text=concept), USUAL_DICE)


def ask_strengths(ask: Ask, concept: str) -> Strengthen:
    dice = _ask_dice(ask)

    def strengthen(play: Play, threat: Threat) -> None:
        if strength := strength_of(threat.id, play):
            play.change(strength, dice=dice)

    return strengthen


def set_strength(threat: Threat, strength: Strength, dice: int, play: Play) -> None:
    if dice != strength.dice:
        play.change(strength, dice=dice)
        change = "Worn down" if dice < strength.dice else "Stronger"
        audience = GM_ONLY if threat.hidden else strength.audience
        play.whisper(audience, f"{change}: {threat.name}, from {strength.dice} to {in_dice(dice)}.")


def conceal_dice(play: Play, before: Threat | None, after: Threat | None) -> None:
    """Hides a threat's dice when the threat is hidden again."""
    if after and after.hidden and (strength := strength_of(after.id, play)):
        play.change(strength, audience=GM_ONLY)


def adding(sight: Sight) -> Iterator[Offer]:
    help = REFERENCE.help("Threat")
    yield Offer("add-threat", "Add a threat", GM, form=_ask_new, help=help)


def changing(threat: Threat, sight: Sight) -> Iterator[Offer]:
    strength = strength_of(threat.id, sight)
    if strength is None:
        return
    help = REFERENCE.help("Wear down or raise")
    form = partial(_ask_change, threat, strength)
    label = "Wear down or raise"
    yield Offer("change-threat", label, GM, form=form, about=threat.id, help=help, ruling=True)
    if strength.hidden and not threat.hidden:
        show = partial(_show, threat, strength)
        yield Offer("show-dice", "Show its dice", GM, show, about=threat.id)


def _ask_change(threat: Threat, strength: Strength, ask: Ask) -> Effect:
    dice = ask.integer("dice", "Darkness dice", *strength.reach, default=strength.dice)
    ask.remark(calculator.severity(dice) + ".")
    return partial(set_strength, threat, strength, dice)


def _show(threat: Threat, strength: Strength, play: Play) -> None:
    play.change(strength, audience=EVERYONE)
    play.announce(f"{threat.name}: {in_dice(strength.dice)}.")


def _ask_new(ask: Ask) -> Effect:
    name = ask.text("name", "Name", required=True, example="The landlord")
    text = ask.text("text", "How it seems to the Pros", long=True, example="Tired, but stubborn")
    dice = _ask_dice(ask)
    hidden = ask.yes_no("hidden", "Hidden from the players")
    threat = Threat(name=name, text=text, audience=GM_ONLY if hidden else EVERYONE)
    return partial(_add, threat, dice)


def _ask_dice(ask: Ask) -> int:
    usual = USUAL_DICE
    if ask.yes_no("suggest", "Suggest its dice"):
        suggested = _ask_guidance(ask)
        ask.remark(f"Suggested dice: {suggested.span}. {suggested.label}")
        usual = (suggested.least + suggested.most) // 2
    return ask.integer("dice", "Darkness dice", 1, MOST_DARKNESS, default=usual)


def _add(threat: Threat, dice: int, play: Play) -> None:
    add_threat(play, threat, dice)
    play.whisper(threat.audience, f"A new threat: {threat.name}.", quote=threat.text)


def _ask_guidance(ask: Ask) -> Guidance:
    kind = ask.one_of("kind", "Going by", calculator.KINDS, default="severity")
    if kind in calculator.SCALES:
        usual = "significant" if kind == "severity" else ""
        guides = [_ask_guide(ask, "scale", "Which is closest", calculator.SCALES[kind], usual)]
    else:
        skills = {key: guide.label for key, guide in calculator.SKILLS.items()}
        skill = ask.one_of("skill", "How good", skills, default="skilled")
        number = ask.one_of("number", "How many", calculator.NUMBERS, default="one")
        guides = [calculator.specialists(skill, number)]
    if kind == "trap":
        guides.append(_ask_guide(ask, "planning", "In setting it up", calculator.PLANNING))
    guides.append(_ask_guide(ask, "allies", "Other forces with it", calculator.ALLIES))
    return calculator.suggest(*guides)


def _ask_guide(
    ask: Ask, name: str, label: str, guides: Mapping[str, Guidance], default: str = ""
) -> Guidance:
    choices = [Choice(key, guide.label) for key, guide in guides.items()]
    return guides[ask.one_of(name, label, choices, default=default or choices[0].item)]
