"""The ways into a Conflict: a Pro starts one, Darkness does, or either Seizes Narration."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tableside.kit import (
    GM,
    Ask,
    Choice,
    Effect,
    Offer,
    Play,
    Scene,
    Sight,
    Step,
    named,
    start_scene,
)

from ..debts import forget_unsaid
from ..opening import name_of
from ..pro import Pro, in_play
from ..reasons import in_dice
from ..reference import REFERENCE
from ..threat import Threat, strength_of
from . import seize
from .approach import Approach, Opposition, ask_approach, ask_opposition
from .conflict import Conflict, Part
from .gathering import Gathering


def pro_offers(pro: Pro, sight: Sight) -> Iterator[Offer]:
    if not (pro.npc or pro.must_retire or sight.exists(Step)):
        form = partial(_ask_pro, pro)
        yield Offer(
            "conflict",
            "Start a Conflict",
            pro.id,
            form=form,
            about=pro.id,
            help=REFERENCE.help("Approach"),
        )
        yield from _seizing(pro.id, sight)


def darkness_offers(sight: Sight) -> Iterator[Offer]:
    if not sight.exists(Step) and in_play(sight):
        yield Offer(
            "threaten", "Threaten the Pros", GM, form=_ask_darkness, help=REFERENCE.help("Threat")
        )
        yield from _seizing(GM, sight)


def _ask_pro(pro: Pro, ask: Ask) -> Effect:
    public = ask.sight.public()
    threats = public.all(Threat)[::-1]
    choices = [Choice(c.item.id, c.label, _dice_hint(c.item, public)) for c in named(threats)]
    choices.append(Choice(GM, "Something else" if threats else "Darkness"))
    others = named(other for other in in_play(public) if other.id != pro.id)
    choices += [Choice(other.item.id, other.label, section="Another Pro") for other in others]
    foe = ask.one_of("against", "Against", choices, default=choices[0].item)
    threat = foe if public.find(Threat, foe) else ""
    conflict = Conflict((Part(pro.id), Part(GM if threat else foe)), pro.id, threat)
    ask.confirm = "Start the Conflict"
    return partial(_start, conflict, ask_approach(ask, conflict, pro), None)


def _dice_hint(threat: Threat, sight: Sight) -> str:
    strength = strength_of(threat.id, sight)
    return in_dice(strength.dice) if strength else "Dice unknown"


def _ask_darkness(ask: Ask) -> Effect:
    choices = [Choice("", "Whoever steps up", value="anyone")]
    choices += [Choice(pro.item.id, pro.label) for pro in named(in_play(ask.sight))]
    lead = ask.one_of("lead", "Who faces it", choices, default="")
    conflict = Conflict((Part(GM), Part(lead)) if lead else (Part(GM),))
    shown = ask.sight.public().all(Threat)
    conflict = replace(conflict, threat=shown[-1].id if shown else "")
    ask.confirm = "Start the Conflict"
    opposition = ask_opposition(ask, conflict)
    ask.words("What happens")
    return partial(_start, conflict, opposition, None)


def _seizing(who: str, sight: Sight) -> Iterator[Offer]:
    if against := seize.chances(who, [GM, *(pro.id for pro in in_play(sight))], sight):
        yield Offer(
            "seize-first",
            "Seize Narration",
            who,
            form=partial(_ask_seize, who, against),
            about="" if who == GM else who,
            help=REFERENCE.help("Seize Narration"),
            weight="quiet",
        )


def _ask_seize(who: str, against: seize.Chances, ask: Ask) -> Effect:
    where = None
    if not ask.sight.exists(Scene):
        where = ask.text("where", "First frame a Scene: where", example="The car park, at night")
    seized = replace(seize.ask_seize(ask, who, against), opened=True)
    conflict = Conflict((Part(who), Part(seized.against)), who, seize=seized)
    if who == GM:
        return partial(_start, conflict, ask_opposition(ask, conflict), where)
    return partial(_start, conflict, ask_approach(ask, conflict, ask.sight.get(Pro, who)), where)


def _start(conflict: Conflict, entry: Approach | Opposition, where: str | None, play: Play) -> Step:
    starter = conflict.parts[0].who
    name = name_of(starter, play)
    if where is not None:
        start_scene(play, where or f"{name} forces the issue", about=starter)
    foe = "" if starter == GM else f" with {conflict.called(conflict.parts[1].who, play)}"
    play.announce(f"{name} starts a Conflict{foe}.", about=starter)
    if conflict.seize:
        seize.spend(conflict.seize, conflict, play)
    forget_unsaid(play)
    # The lull is over, and with it any Reflection that was not taken.
    for pro in play.all(Pro):
        if pro.reflections:
            play.change(pro, reflections=0)
    return Gathering.of(entry.take(conflict, play), play)
