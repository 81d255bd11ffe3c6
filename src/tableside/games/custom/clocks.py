"""Clocks: those that the definition names, and any that the GM adds."""

from collections.abc import Iterator
from functools import partial

from tableside.kit import (
    EVERYONE,
    GM,
    GM_ONLY,
    Ask,
    Counter,
    Effect,
    Offer,
    Panel,
    Play,
    Sight,
    Tap,
)
from tableside.kit.panels import Mood

from .design.definition import Definition, SharedClock, key_of
from .design.limits import MOST_BOXES
from .records import Clock, names_at


def clock_named(name: str, sight: Sight) -> Clock | None:
    """Finds the clock that is tied to a name of the definition, or else a free one of that name."""
    key = key_of(name)
    found = [one for one in sight.all(Clock) if key_of(one.defined_as or one.name) == key]
    return min(found, key=lambda one: not one.defined_as, default=None)


def follow_name(play: Play, before: Clock | None, after: Clock | None) -> None:
    """Ties a free clock to a clock of the definition that has its name, and no other on the table.

    A clock that is renamed goes by its old name first, since one stored long ago may have no tie.
    """
    if not after or after.defined_as or (before and before.name == after.name):
        return
    tied = {key_of(one.defined_as) for one in play.all(Clock)}
    free = {key_of(one.name) for one in names_at(play).definition.clocks} - tied
    names = [one.name for one in (before, after) if one and key_of(one.name) in free]
    if names and play.find(Clock, after.id):
        play.change(after, defined_as=names[0])


def restore_clock(name: str, play: Play) -> None:
    """Starts a clock of the definition again if the GM has deleted it."""
    shared = names_at(play).clock(name)
    if shared and not clock_named(shared.name, play):
        _add(_new_clock(shared), play)


def _new_clock(shared: SharedClock) -> Clock:
    audience = GM_ONLY if shared.secret else EVERYONE
    name = shared.name
    return Clock(name=name, defined_as=name, size=shared.size, with_scene=False, audience=audience)


def set_clock(clock: Clock, play: Play, filled: int) -> None:
    if filled == clock.shown:
        return
    play.change(clock, filled=filled)
    sentence = f"{clock.name}: {clock.shown} → {filled} of {clock.size}."
    play.whisper(clock.audience, sentence, style="aside")
    if filled == clock.size:
        names = names_at(play)
        name = clock.defined_as or clock.name
        shared, key = names.clock(name), key_of(name)
        moods: dict[str, Mood] = {key_of(names.definition.wins): "good"}
        moods[key_of(names.definition.loses)] = "bad"
        play.whisper(
            clock.audience,
            f"{clock.name} is full.",
            quote=shared.full if shared else "",
            style="result",
            mood=moods.get(key, ""),
            moment=clock.name if shared else "",
        )


def lay_clocks(old: Definition, new: Definition, play: Play) -> None:
    """Puts down the clocks that are missing, and changes those whose definition has changed.

    One that the definition no longer names stays on the table, with its count.
    """
    before = {key_of(one.was or one.name): one for one in old.clocks}
    earliers = [before.get(key_of(one.was or one.name)) for one in new.clocks]
    # All are found before any is renamed, since one may take the name that another gives up.
    found = [clock_named(one.name, play) if one else None for one in earliers]
    taken = {one.id for one in found if one}
    for shared, earlier, clock in zip(new.clocks, earliers, found, strict=True):
        namesakes = (clock_named(name, play) for name in (shared.name, shared.was) if name)
        clock = clock or next((one for one in namesakes if one and one.id not in taken), None)
        if clock is None:
            play.put(_new_clock(shared))
            continue
        play.change(clock, defined_as=shared.name)
        if not earlier or earlier.name != shared.name:
            play.change(clock, name=shared.name)
        if earlier and earlier.size != shared.size:
            play.change(clock, size=shared.size)
        if earlier.secret != shared.secret if earlier else shared.secret and not clock.filled:
            play.change(clock, audience=GM_ONLY if shared.secret else EVERYONE)
    defined = {key_of(one.name) for one in new.clocks}
    for clock in play.all(Clock):
        if clock.defined_as and key_of(clock.defined_as) not in defined:
            play.change(clock, defined_as="")


def new_clock_offers(sight: Sight) -> Iterator[Offer]:
    yield Offer("add-clock", "Add a clock", GM, form=_ask_clock)


def tick_offers(clock: Clock, sight: Sight) -> Iterator[Offer]:
    form = partial(_ask_tick, clock)
    yield Offer("tick", f"Tick {clock.name}", GM, form=form, about=clock.id, unlisted=True)


def clock_panel(clock: Clock, sight: Sight) -> Iterator[Panel]:
    less, more = (Tap("tick", clock.id, {"step": step}, at_once=True) for step in (-1, 1))
    block = Counter("", clock.shown, clock.size, "pips", less=less, more=more, vital=True)
    yield Panel(clock.name, "board", (block,), about=clock.id, secret=clock.hidden)


def _ask_clock(ask: Ask) -> Effect:
    clock = Clock(
        name=ask.text("name", "What it counts down to", required=True, example="The guards arrive"),
        size=ask.integer("size", "Segments", 1, MOST_BOXES, default=6),
        with_scene=ask.yes_no("with_scene", "Stays with this scene", default=True),
        audience=GM_ONLY if ask.yes_no("secret", "Hidden from the players") else EVERYONE,
    )
    return partial(_add, clock)


def _add(clock: Clock, play: Play) -> None:
    play.put(clock)
    play.whisper(clock.audience, f"A clock of {clock.size} starts: {clock.name}.", style="aside")


def _ask_tick(clock: Clock, ask: Ask) -> Effect:
    step = ask.integer("step", "By how many", -MOST_BOXES, MOST_BOXES, default=1)
    return partial(set_clock, clock, filled=min(max(clock.shown + step, 0), clock.size))
