"""Choosing the colour and the emblem that stand for someone who has no portrait.

Nothing is stored until someone chooses. A screen then draws a default from the names in its view,
which costs the server nothing and says nothing of anyone hidden.
"""

from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files
from typing import get_args

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice
from tableside.engine.forms.fields import SHORT_TEXT
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import GM, Character, Record, has_sheet
from tableside.engine.sight import Sight
from tableside.refusal import Refusal
from tableside.table.pictures.appearances import appearance_of, has_appearance
from tableside.table.pictures.records import Appearance, Colour
from tableside.table.zones.secrecy import attach
from tableside.text.phrases import listed

_COLOURS = [
    Choice(one, one.title() or "Default", value=one or "default") for one in get_args(Colour)
]


def emblem_offers(who: Record, sight: Sight) -> Iterator[Offer]:
    if has_appearance(who):
        actor = who.id if isinstance(who, Character) else GM
        label, form = f"Colour and emblem of {who.called}", partial(_ask_emblem, who)
        # A sheet has its own button for this.
        yield Offer("emblem", label, actor, form=form, about=who.id, unlisted=has_sheet(who))


@cache
def emblems() -> tuple[str, ...]:
    lines = (files(__package__) / "emblems.txt").read_text(encoding="utf-8").splitlines()
    return tuple(name for line in lines if line.startswith(" ") for name in line.split())


def _ask_emblem(who: Record, ask: Ask) -> Effect:
    look = appearance_of(who.id, ask.sight)
    colour = ask.one_of("colour", "Colour", _COLOURS, default=look.colour)
    # As a list of options, the emblems would add hundreds to a whole view for each character.
    help = "A name such as “owl” or “anchor”. Leave it blank for the default."
    typed = ask.text("emblem", "Emblem", default=look.emblem, limit=SHORT_TEXT, help=help)
    emblem = typed if typed == look.emblem else _emblem_named(typed)
    return partial(_set_emblem, who, structs.replace(look, colour=colour, emblem=emblem))


def _emblem_named(typed: str) -> str:
    name = "-".join(typed.lower().split())
    if not name or name in emblems():
        return name
    near = [one for one in emblems() if name in one][:5]
    advice = f"Those like it: {listed(near)}." if near else "Try “owl”, “anchor” or “crown”."
    raise Refusal(f"There is no emblem called “{typed}”. {advice}")


def _set_emblem(who: Record, look: Appearance, play: Play) -> None:
    look = attach(play, look)
    play.whisper(look.audience, f"{play.who} changed {who.called}’s emblem.", style="aside")
