"""What the story owes: Snaps to be played, and Darkness Tones that were held for later."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import Meta

from tableside.kit import (
    EVERYONE,
    GM,
    UNEDITED,
    Ask,
    Audience,
    Effect,
    Id,
    Offer,
    Play,
    Record,
    Scene,
    Sight,
    Step,
    start_scene,
)

from .pro import Pro
from .reading import Emotion
from .reference import REFERENCE


class Snap(Record, frozen=True, kw_only=True, tag="breakdown.snap/1"):
    pro: Annotated[Id, UNEDITED]
    pool: Emotion
    broke: Annotated[bool, Meta(title="It is the larger Snap of a Break")] = False
    audience: Audience = EVERYONE

    @property
    def called(self) -> str:
        return f"a {'Break' if self.broke else 'Snap'} of {self.pool.title()}"


class HeldTone(Record, frozen=True, kw_only=True, tag="breakdown.held-tone/1"):
    title: Annotated[str, Meta(title="From which Conflict")]
    audience: Audience = EVERYONE


class UnsaidTone(Record, frozen=True, kw_only=True, tag="breakdown.unsaid-tone/1"):
    """The last Conflict's Darkness Tone, which Darkness has neither told nor held."""

    title: str
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False

    @property
    def called(self) -> str:
        return "the last Darkness Tone"


def forget_unsaid(play: Play) -> None:
    """Ends the chance to tell or hold the last Darkness Tone, which was probably told aloud."""
    for unsaid in play.all(UnsaidTone):
        play.remove(unsaid)


def owed(sight: Sight) -> Iterator[str]:
    for snap in sight.all(Snap):
        yield f"{sight.get(Pro, snap.pro).name} owes a Scene for {snap.called}."
    for held in sight.all(HeldTone):
        yield f"Darkness holds a consequence from {held.title}."


def snap_offers(snap: Snap, sight: Sight) -> Iterator[Offer]:
    if sight.exists(Step):
        return
    help = REFERENCE.help("Break") if snap.broke else REFERENCE.help("Snap")
    label = "Play the Break" if snap.broke else "Play the Snap"
    form = partial(_ask_snap, snap)
    # The oldest is among the Pro's own moves, where it is not overlooked. Others wait in a list.
    oldest = next(one for one in sight.all(Snap) if one.pro == snap.pro)
    about = snap.pro if oldest is snap else snap.id
    scene = sight.first(Scene)
    basis = scene and scene.id
    yield Offer("play-snap", label, snap.pro, form=form, about=about, help=help, basis=basis)


def _ask_snap(snap: Snap, ask: Ask) -> Effect:
    words = ask.text("words", "What happens", long=True)
    here = ask.yes_no("here", "It happens in this Scene", tucked=True)
    return partial(_play_snap, snap, words, here)


def _play_snap(snap: Snap, words: str, here: bool, play: Play) -> None:
    play.remove(snap)
    title = f"{play.get(Pro, snap.pro).name} {'Breaks' if snap.broke else 'Snaps'}"
    if here:
        play.announce(f"{title}.", quote=words, style="result", mood="bad", about=snap.pro)
    else:
        start_scene(play, title, words, about=snap.pro)


def held_offers(held: HeldTone, sight: Sight) -> Iterator[Offer]:
    help = REFERENCE.help("Darkness Tone")
    form = partial(_ask_due, held)
    yield Offer("play-held", "Play it", GM, form=form, about=held.id, help=help)


def _ask_due(held: HeldTone, ask: Ask) -> Effect:
    ask.remark(f"This is the Darkness Tone from {held.title}.")
    return partial(_come_due, held, ask.text("words", "What happens", long=True))


def _come_due(held: HeldTone, words: str, play: Play) -> None:
    play.remove(held)
    sentence = f"The Darkness Tone from {held.title} comes due."
    play.announce(sentence, quote=words, style="result", mood="bad")


def holding(sight: Sight) -> Iterator[Offer]:
    help = "For a Darkness Tone that you decide to save after its Conflict has ended."
    yield Offer("add-held", "Hold a Darkness Tone", GM, form=_ask_held, help=help)


def _ask_held(ask: Ask) -> Effect:
    title = ask.text("title", "From which Conflict", example="the ambush")
    return partial(hold, title or "an earlier Conflict")


def hold(title: str, play: Play) -> None:
    play.put(HeldTone(title=title))
    play.announce("Darkness holds the consequence for later.", mood="dim")
