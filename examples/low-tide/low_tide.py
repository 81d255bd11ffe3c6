"""Low Tide: carry the cargo over the causeway before the sea comes back.

A walker hurries with one to four d6. Each 4 or more is a pace for the whole party. The tide rises
by one for each roll, and by one more for each 1 unless the walker drops a crate.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from tableside import kit
from tableside.kit import Ask, Effect, Offer, Panel, Play, Sight
from tableside.kit.bots import order

ASHORE, DROWNED = "The party is ashore", "The sea takes the road"
REFERENCE = kit.Reference(Path(__file__).with_name("low_tide.md"))


class Rules(kit.Rules, frozen=True, kw_only=True, tag="low-tide.rules/1"):
    length: Annotated[int, Meta(ge=1, le=40, title="Paces to cross")] = 14
    flood: Annotated[int, Meta(ge=1, le=40, title="Tide that drowns the road")] = 10


class Walker(kit.Character, frozen=True, kw_only=True, tag="low-tide.walker/1"):
    crates: int = 1


class Crossing(kit.Record, frozen=True, kw_only=True, tag="low-tide.crossing/1"):
    paces: int = 0
    tide: int = 0
    audience: kit.Audience = kit.EVERYONE


def read(faces: Sequence[int]) -> tuple[int, int]:
    """The paces gained, and the slips."""
    return sum(face >= 4 for face in faces), faces.count(1)


def paces(dice: int) -> dict[int, Fraction]:
    return kit.Distribution.die(6).map(lambda face: read([face])[0]).repeated(dice).chances()


def forecast(dice: int) -> kit.Forecast:
    outcomes = tuple(kit.Outcome(kit.counted(n, "pace"), p) for n, p in paces(dice).items())
    chance = sum((p for n, p in paces(dice).items() if n >= 2), Fraction())
    return kit.Forecast(chance, "for two paces or more", (kit.Spread("Paces", outcomes),))


def ending(sight: Sight) -> str:
    crossing, rules = sight.first(Crossing), sight.rules(Rules)
    if crossing and crossing.paces >= rules.length:
        return ASHORE
    return DROWNED if not crossing or crossing.tide >= rules.flood else ""


def moves(walker: Walker, sight: Sight) -> Iterator[Offer]:
    if not ending(sight) and not sight.exists(kit.Step):
        help = REFERENCE.help("Hurry")
        yield Offer("hurry", "Hurry", walker.id, form=partial(ask_hurry, walker), help=help)


def ask_hurry(walker: Walker, ask: Ask) -> Effect:
    dice = ask.integer("haste", "How many dice", 1, 4, default=3, priced=True)
    ask.odds(forecast, dice)
    return partial(hurry, walker, ask.dice("dice", "Your dice", [6] * dice))


def hurry(walker: Walker, faces: Sequence[int], play: Play) -> kit.Step | None:
    gained, slips = read(faces)
    dice = tuple(kit.Die(6, f, "good" if f >= 4 else "bad" if f == 1 else "") for f in faces)
    told = f"{walker.name} gains {kit.counted(gained, 'pace')}, with {kit.counted(slips, 'slip')}."
    play.announce(told, dice=[kit.Handful("", dice)], about=walker.id)
    if slips and walker.crates > 0:
        return Slip(walker=walker.id, gained=gained, slips=slips)
    advance(gained, slips, play)
    return None


class Slip(kit.Step, frozen=True, kw_only=True, tag="low-tide.slip/1"):
    walker: kit.Id
    gained: int
    slips: int

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer("drop", "Drop a crate", self.walker, self.drop)
        label = f"Hold on: {self.slips} more tide"
        yield Offer("hold", label, self.walker, partial(advance, self.gained, self.slips))

    def drop(self, play: Play) -> None:
        walker = play.get(Walker, self.walker)
        play.change(walker, crates=walker.crates - 1)
        play.announce(f"{walker.name} lets a crate go.")
        advance(self.gained, 0, play)


def advance(gained: int, slips: int, play: Play) -> None:
    if crossing := play.first(Crossing):
        play.change(crossing, paces=crossing.paces + gained, tide=crossing.tide + 1 + slips)
    if end := ending(play):
        won = end == ASHORE
        moment = "Ashore" if won else "High tide"
        play.announce(f"{end}.", style="result", mood="good" if won else "bad", moment=moment)


def hold_on(bot: kit.Bot) -> kit.Move | None:
    """Keeps the crate, unless the tide that follows would drown the road."""
    slip, crossing = bot.at(Slip), bot.sight.only(Crossing)
    is_safe = slip and crossing.tide + 1 + slip.slips < bot.sight.rules(Rules).flood
    return bot.take() if is_safe else None


def set_out(play: Play, scene: kit.Scene) -> None:
    old = play.first(Crossing)
    play.put(Crossing(id=old.id if old else ""))


def edits(sight: Sight) -> Iterator[Offer]:
    yield Offer("create-character", "Make a walker", kit.ANYONE, form=ask_walker)


def ask_walker(ask: Ask) -> Effect:
    return partial(arrive, Walker(name=ask.text("name", "Name", required=True)))


def arrive(walker: Walker, play: Play) -> None:
    play.announce(f"{play.introduce(walker).name} comes down to the shore.")


def sheet(walker: Walker, sight: Sight) -> Iterator[Panel]:
    crates = kit.Counter("Crates", walker.crates, look="tokens", vital=True)
    yield Panel(walker.name, "cast", (crates,), about=walker.id)


def causeway(crossing: Crossing, sight: Sight) -> Iterator[Panel]:
    rules = sight.rules(Rules)
    way = kit.Counter("Paces", crossing.paces, rules.length, "pips", mood="good")
    tide = kit.Counter("Tide", crossing.tide, rules.flood, "pips", mood="bad")
    yield Panel("The causeway", "board", (way, tide), about=crossing.id, subtitle=ending(sight))


def walkers_entry(sight: Sight) -> Iterator[kit.RuleEntry]:
    party = kit.counted(len(sight.all(Walker)), "walker")
    yield kit.RuleEntry("Walker", f"A walker carries the cargo. This party has {party}.")


def lay(play: Play) -> None:
    for name in ("Old Nance", "Pell", "The Curate"):
        play.put(Walker(name=name))
    kit.start_scene(play, "The causeway at dusk", "A mile of wet stones, and no moon.")


GAME = kit.Game(
    name="low-tide",
    title="Low Tide",
    blurb="Carry the cargo over the causeway before the sea comes back.",
    credit="An example game, written for tableside.",
    theme=kit.Theme(
        light=kit.Palette(page="#e8f1f0", card="#ffffff", ink="#14282b", accent="#0b6470"),
        dark=kit.Palette(page="#0b1719", card="#15272b", ink="#e2f0ef", accent="#6fd3df"),
        emblem="M2 9q3-4 5 0t5 0 5 0 5 0M2 16q3-4 5 0t5 0 5 0 5 0",
        pattern="waves",
    ),
    rules=Rules,
    reference=REFERENCE,
    rule_entries=walkers_entry,
    moves=[kit.each(Walker, moves)],
    edits=[kit.once(edits)],
    panels=[kit.each(Crossing, causeway), kit.each(Walker, sheet)],
    watches=[kit.on_scene_start(set_out)],
    starters=[kit.Starter("dusk", "The causeway at dusk", "Three walkers, three crates.", lay)],
    policy=kit.Policy(orders=[order("hold", "Hold on while the road is safe", hold_on, "hold")]),
    rehearsal=kit.Rehearsal(
        outcomes=(ASHORE, DROWNED),
        outcome=lambda sight, past: ending(sight),
        costs=[kit.cost("Crates dropped", Walker, lambda walker: -walker.crates)],
    ),
    odds=(
        kit.Question(
            name="paces",
            title="Paces from one roll",
            parameters=(kit.number("dice", "How many d6 are rolled.", 1, 4, example=3),),
            columns=("paces",),
            answer=paces,
        ),
    ),
)
