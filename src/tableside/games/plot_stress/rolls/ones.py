"""1s: the GM may buy the crew's as Complications, and the crew may buy the GM's to ease one."""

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
    Offer,
    Play,
    Record,
    Sight,
    named,
)

from ..complication import Complication, in_play
from ..ladder import as_die, step_up
from ..plot_points import in_points, pay
from ..reference import REFERENCE
from ..sheet import Sheet

NEW_COMPLICATION = 6


class Ones(Record, frozen=True, kw_only=True, tag="plot-stress.ones/1"):
    """The 1s of someone's last roll. Nobody waits for them: they lapse if they are not bought."""

    owner: str
    count: int
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


def note_ones(play: Play, roller: str, count: int) -> None:
    """Keeps a roller's 1s for sale. Those of every NPC are the GM's."""
    owner = roller if play.find(Sheet, roller) else GM
    ones = Ones(id=f"ones-{owner}", owner=owner, count=count)
    if count:
        play.put(ones)
    else:
        play.remove(ones)


def lapse(play: Play) -> None:
    for ones in play.all(Ones):
        play.remove(ones)


def ones_offers(ones: Ones, sight: Sight) -> Iterator[Offer]:
    if sheet := sight.find(Sheet, ones.owner):
        yield Offer(
            "buy-ones",
            f"Buy {sheet.name}'s {'1' if ones.count == 1 else '1s'}",
            GM,
            form=partial(_ask_trouble, ones, sheet),
            help=REFERENCE.help("Rolling a 1"),
            ruling=True,
            basis=ones.count,
        )
    elif in_play(sight):
        for sheet in sight.party(Sheet):
            if sheet.plot_points:
                yield Offer(
                    "use-one",
                    "Use the GM's 1",
                    sheet.id,
                    form=partial(_ask_relief, ones, sheet),
                    help=REFERENCE.help("The GM's 1s"),
                    ruling=True,
                    basis=ones.count,
                )


def _ask_trouble(ones: Ones, sheet: Sheet, ask: Ask) -> Effect:
    die = as_die(step_up(NEW_COMPLICATION, ones.count - 1))
    choices: list[Choice[Complication | None]] = [Choice(None, "A new one", die=die, value="new")]
    choices += (
        Choice(one.item, one.label, f"from d{was}", die=as_die(step_up(was, ones.count)))
        for one in named(in_play(ask.sight))
        if (was := one.item.die) < 12
    )
    worse = ask.one_of("complication", "Complication", choices, default=None)
    ask.confirm = f"Pay {sheet.name} a Plot Point"
    ask.words("How it happens")
    if worse:
        return partial(_buy, ones, sheet, partial(worse.step_up, ones.count))
    name = ask.text("name", "What goes wrong?", example="A jammed hatch") or "Trouble"
    return partial(_buy, ones, sheet, partial(complicate, Complication(name=name, die=die)))


def complicate(complication: Complication, play: Play) -> None:
    play.put(complication)
    sentence = f"A new Complication: {complication.name} d{complication.die}."
    play.whisper(complication.audience, sentence, mood="bad")


def _buy(ones: Ones, sheet: Sheet, trouble: Effect, play: Play) -> None:
    play.remove(ones)
    pay(play, sheet.id, -1)
    sold = "a 1" if ones.count == 1 else f"{ones.count} dice that show 1"
    play.announce(f"{sheet.name} {in_points(-1)} for {sold}.")
    trouble(play)


def _ask_relief(ones: Ones, sheet: Sheet, ask: Ask) -> Effect:
    choices = [Choice(one.item, one.label, die=one.item.die) for one in named(in_play(ask.sight))]
    complication = ask.one_of("complication", "Step down", choices)
    ask.words("How it eases")
    ask.confirm = "Spend a Plot Point"
    return partial(_relieve, ones, sheet, complication)


def _relieve(ones: Ones, sheet: Sheet, complication: Complication, play: Play) -> None:
    note_ones(play, GM, ones.count - 1)
    pay(play, sheet.id, 1)
    play.announce(f"{sheet.name} {in_points(1)} on the GM's 1.", about=sheet.id)
    complication.step_down(play, keep_stress=True)
