"""Darkness's say over a Darkness Tone: how it plays out, and when."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tableside.kit import GM, Ask, Effect, Offer, Play, Sight

from ..debts import UnsaidTone, hold
from ..reference import REFERENCE
from .verdict import Verdict


def shadow_offers(sight: Sight) -> Iterator[Offer]:
    """Offers the say from the roll onward.

    The offers belong to no step, so that a Pro's answer cannot close a form that Darkness is in.
    """
    dark = (one for one in sight.all(Verdict) if one.awaits_darkness)
    if source := next(dark, None) or next(iter(sight.all(UnsaidTone)), None):
        help = REFERENCE.help("Darkness Tone")
        yield Offer("dictate", "Say how it hurts", GM, form=partial(_ask_words, source), help=help)
        help = "It stays on your list until you play it."
        yield Offer("hold", "Hold it for later", GM, partial(_hold, source), help=help)


def _ask_words(source: Verdict | UnsaidTone, ask: Ask) -> Effect:
    return partial(_dictate, source, ask.text("words", "What goes wrong", long=True))


def _dictate(source: Verdict | UnsaidTone, words: str, play: Play) -> None:
    play.announce("Darkness says how the Tone plays out.", quote=words, mood="bad")
    _close(source, play)


def _hold(source: Verdict | UnsaidTone, play: Play) -> None:
    hold(source.conflict.title(play) if isinstance(source, Verdict) else source.title, play)
    _close(source, play)


def _close(source: Verdict | UnsaidTone, play: Play) -> None:
    if isinstance(source, Verdict):
        play.change(source, conflict=replace(source.conflict, held=True))
    else:
        play.remove(source)
