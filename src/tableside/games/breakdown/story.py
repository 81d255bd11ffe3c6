"""Framing Scenes, sharing out the turns to do so, and the Story Guide."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from tableside.kit import (
    ANYONE,
    EVERYONE,
    GM_ONLY,
    Ask,
    Audience,
    Effect,
    Id,
    Item,
    Listing,
    Offer,
    Panel,
    Play,
    Record,
    Scene,
    Sight,
    Step,
    Words,
    named,
    start_scene,
)
from tableside.kit.panels import Badge
from tableside.kit.table import Seat, end_scene
from tableside.kit.text import listed

from .conflicts.stakes import Settled
from .pro import Pro
from .reference import REFERENCE


class Framing(Record, frozen=True, kw_only=True, tag="breakdown.framing/1"):
    """How many Scenes one seat has framed."""

    seat: Id
    scenes: int = 0
    audience: Audience = EVERYONE

    editable: ClassVar[bool] = False
    removable: ClassVar[bool] = False


class GuideNote(Record, frozen=True, kw_only=True, tag="breakdown.guide-note/1"):
    text: Words
    audience: Audience = EVERYONE

    concealable: ClassVar[bool] = True


def scene_offers(sight: Sight) -> Iterator[Offer]:
    if sight.exists(Step):
        return
    help = REFERENCE.help("Scene")
    scene = sight.first(Scene)
    # Of two who frame at the same moment, the second must not end the first's Scene unseen.
    basis = scene and scene.id
    yield Offer("frame-scene", "Frame a Scene", ANYONE, form=_ask_scene, help=help, basis=basis)
    if scene:
        help = REFERENCE.help("Free Narration")
        label = "End the Scene"
        yield Offer("end-scene", label, ANYONE, _end, about=scene.id, help=help, weight="quiet")


def _ask_scene(ask: Ask) -> Effect:
    where = ask.text("where", "Where", example="The staff kitchen, after midnight")
    pros = ask.sight.party(Pro)
    mine = [pro for pro in pros if pro.id in ask.seat.characters]
    who = ask.some_of("who", "Who", named(pros), default=mine) if pros else ()
    why = ask.text("why", "Why", long=True, example="What led here, and what they want")
    cast = f"With {listed(pro.name for pro in who)}." if who else ""
    text = "\n".join(filter(None, [why, cast]))
    return partial(_frame, where or "A new Scene", text, mine[0].id if mine else "")


def _frame(title: str, text: str, framer: str, play: Play) -> None:
    start_scene(play, title, text, about=framer)


def _end(play: Play) -> None:
    end_scene(play)
    play.announce("The Scene ends. Free Narration.", style="aside")


def count_framing(play: Play, scene: Scene) -> None:
    if seat := play.seat:
        earlier = next((one for one in play.all(Framing) if one.seat == seat.id), None)
        framing = earlier or play.put(Framing(seat=seat.id))
        play.change(framing, scenes=framing.scenes + 1)


def framing_panels(sight: Sight) -> Iterator[Panel]:
    seats = [seat for seat in sight.all(Seat) if seat.role != "screen"]
    framed = {one.seat: one.scenes for one in sight.all(Framing)}
    counts = [framed.get(seat.id, 0) for seat in seats]
    if len(set(counts)) > 1:
        fewest = (Badge("fewest", "mixed"),)
        items = tuple(
            Item(seat.name, value=str(count), badges=fewest if count == min(counts) else ())
            for seat, count in zip(seats, counts, strict=True)
        )
        yield Panel("Scenes framed", "board", (Listing("", items, "chips"),))


def guide_offers(sight: Sight) -> Iterator[Offer]:
    help = REFERENCE.help("Story Guide")
    yield Offer("add-to-guide", "Add to the Story Guide", ANYONE, form=_ask_note, help=help)


def _ask_note(ask: Ask) -> Effect:
    text = ask.text("text", "An idea or a loose end", long=True, required=True)
    secret = ask.seat.role == "gm" and ask.yes_no("secret", "For Darkness only")
    return partial(_note, GuideNote(text=text, audience=GM_ONLY if secret else EVERYONE))


def _note(note: GuideNote, play: Play) -> None:
    play.put(note)
    sentence = f"{play.who} added to the Story Guide."
    play.whisper(note.audience, sentence, quote=note.text, style="aside")


def guide_panels(sight: Sight) -> Iterator[Panel]:
    notes = tuple(
        Item(note.text, badges=(Badge("Secret", "dim"),) if note.hidden else (), about=note.id)
        for note in sight.all(GuideNote)
    )
    settled = tuple(
        Item(one.text, value="Won" if one.won else "Lost", about=one.id)
        for one in reversed(sight.all(Settled))
    )
    blocks = (
        Listing("", notes, empty="No ideas yet."),
        Listing("Stakes that are settled", settled, folded=True),
    )
    yield Panel("Story Guide", "guide", blocks)
