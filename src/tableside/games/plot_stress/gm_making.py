"""The GM makes NPCs and mobs, Plot Stress tracks, Complex Actions and Complications."""

from collections.abc import Iterator
from functools import partial

from tableside.kit import (
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Audience,
    Choice,
    Effect,
    Offer,
    Play,
    Sight,
    Strengthen,
    named,
)
from tableside.kit.text import shorten

from .complication import Complication
from .ladder import DEFAULT_CAP, LONGEST_CAP, Track, rungs
from .plot_track import PlotTrack, Toward, running
from .reference import REFERENCE
from .rolls import chances
from .rolls.aim import USUAL_DIFFICULTY
from .rolls.ones import NEW_COMPLICATION, complicate
from .sheet import Detail, Npc, Sheet
from .traits import MOST_ALIKE, Lasts, Rated, ask_size, dice_of, size_choice

_MOST_ASKED = 8
_GRIT = Rated("Grit", 6, 2)

_OPEN = "Anyone who sees the track can read this."


def workbench_offers(sight: Sight) -> Iterator[Offer]:
    yield Offer(
        "add-action",
        "Add a Complex Action",
        GM,
        form=_ask_action,
        help=REFERENCE.help("Complex Action"),
        # With no job in hand, making one is the GM's next move.
        weight=None if running(sight, Toward.SUCCESS) else "move",
    )
    yield Offer(
        "add-track",
        "Add a Plot Stress track",
        GM,
        form=_ask_track,
        help=REFERENCE.help("Plot Stress"),
    )
    yield Offer("add-npc", "Add an NPC or mob", GM, form=_ask_npc)
    yield Offer("add-complication", "Add a Complication", GM, form=_ask_complication)


def _ask_audience(ask: Ask) -> Audience:
    return GM_ONLY if ask.yes_no("hidden", "Hidden from the players", tucked=True) else EVERYONE


def _ask_traits(ask: Ask, example: str, *, least: int) -> tuple[Rated, ...]:
    traits = []
    for n in range(
        1, ask.integer("traits", "How many traits", least, _MOST_ASKED, default=least) + 1
    ):
        name = ask.text(f"trait-{n}", f"Trait {n}", example=example) or "Difficulty"
        die = ask_size(ask, f"die-{n}", f"Trait {n}: die", USUAL_DIFFICULTY)
        count = ask.integer(f"count-{n}", f"Trait {n}: how many dice", 1, MOST_ALIKE, default=1)
        traits.append(Rated(name, die, count))
    return tuple(traits)


def _ask_action(ask: Ask) -> Effect:
    name = ask.text("name", "The job", required=True, example="Crack the vault")
    traits = _ask_traits(ask, "Vault door", least=1)
    return _ask_rest_of_track(ask, name, Toward.SUCCESS, traits)


def _ask_track(ask: Ask) -> Effect:
    name = ask.text("name", "What it stands for", required=True, example="The guards grow wary")
    ends = {Toward.RUIN: "The crew's ruin", Toward.SUCCESS: "The crew's success"}
    toward = ask.one_of("toward", "It builds toward", ends, default=Toward.RUIN)
    return _ask_rest_of_track(ask, name, toward, ())


def _ask_rest_of_track(ask: Ask, name: str, toward: Toward, traits: tuple[Rated, ...]) -> Effect:
    spans = {lasts: f"The {lasts}" for lasts in Lasts}
    track = PlotTrack(
        name=name,
        toward=toward,
        traits=traits,
        lasts=ask.one_of("lasts", "It lasts for", spans, default=Lasts.SCENE),
        cap=_ask_cap(ask, traits, ask.sight.party(Sheet) if toward is Toward.SUCCESS else []),
        outcome=ask.text(
            "outcome", "What happens when it is overcome", help=_OPEN, long=True, tucked=True
        ),
        audience=_ask_audience(ask),
    )
    return partial(_add, track, f"A new track: {name}, capped at d{track.cap}.")


def _ask_cap(ask: Ask, traits: tuple[Rated, ...], crew: list[Sheet]) -> int:
    """Asks for a cap, and shows how many rolls each would take, since long tracks are dull."""
    caps = map(size_choice, rungs(LONGEST_CAP))
    help = REFERENCE.help("Cap")
    cap = ask.one_of("cap", "Cap", caps, default=DEFAULT_CAP, priced=True, help=help)
    if crew:
        sheet = ask.one_of("roller", "Odds for", named(crew), default=crew[0], tucked=True)
        against = dice_of(traits) or (USUAL_DIFFICULTY,) * 2
        goal = Track("", cap=cap)
        ask.odds(chances.whole_action, sheet.likely_pool(ask.sight), against, goal, sheet.worst)
    return cap


def _ask_npc(ask: Ask) -> Effect:
    name = ask.text("name", "Name", required=True)
    details = [Choice(detail, detail.label) for detail in Detail]
    detail = ask.one_of("kind", "How much do they matter?", details, default=Detail.ONE_TRACK)
    minions: tuple[int, ...] = ()
    if detail in (Detail.THINNING_MOB, Detail.STANDING_MOB):
        count = ask.integer("minions", "How many", 1, MOST_ALIKE, default=4)
        minions = (ask_size(ask, "minion-die", "Each rolls", 6),) * count
    traits = _ask_traits(ask, "Hired gun", least=0 if minions else 1)
    cap = max(minions + dice_of(traits))
    if detail.tracked:
        cap = ask_size(ask, "cap", "Stress cap: their highest die, or their defining one", cap)
    npc = Npc(
        name=name,
        detail=detail,
        cap=cap,
        traits=traits,
        minions=minions,
        audience=_ask_audience(ask),
    )
    return partial(_add, npc, f"Enter {name}.")


def _ask_complication(ask: Ask) -> Effect:
    name = ask.text("name", "What is wrong?", required=True, example="A jammed hatch")
    die = ask_size(ask, "die", "Die", NEW_COMPLICATION)
    return partial(complicate, Complication(name=name, die=die, audience=_ask_audience(ask)))


def _add(record: PlotTrack | Npc, sentence: str, play: Play) -> None:
    play.put(record)
    play.whisper(record.audience, sentence)


def _trade(concept: str) -> str:
    """Names a first trait. Their name is not used, since it may be changed to hide who they are."""
    return shorten(concept, 60) or "Their trade"


def ordinary_npc(name: str, concept: str) -> Npc:
    traits = (Rated(_trade(concept), USUAL_DIFFICULTY), _GRIT)
    return Npc(name=name, concept=concept, cap=USUAL_DIFFICULTY, traits=traits)


def oppose(play: Play, name: str, concept: str) -> Npc:
    return play.put(ordinary_npc(name, concept))


def ask_strengths(ask: Ask, concept: str) -> Strengthen:
    usual = _trade(concept)
    good_at = ask.text("trait", "What they are good at", default=usual, required=True)
    traits = (Rated(good_at, ask_size(ask, "die", "How good", USUAL_DIFFICULTY)), _GRIT)
    return lambda play, npc: play.change(npc, traits=traits, cap=max(dice_of(traits)))


def set_aspect(play: Play, phrase: str) -> None:
    complicate(Complication(name=phrase), play)
