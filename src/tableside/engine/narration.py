"""Puts the words that came with an action into its story, unless its rule has quoted them."""

from msgspec.structs import replace

from tableside.engine.play import Play
from tableside.engine.record import GM, Audience
from tableside.log.line import Line


def tell_words(play: Play, words: str) -> None:
    """Adds the words to the action's main line, so they reach only those who hear of the action."""
    if any(f"\n{words}\n" in f"\n{line.quote}\n" for line in play.lines):
        return
    main = min(play.lines, key=_rank, default=None)
    if main and not main.quote and main.style != "aside":
        play.lines[play.lines.index(main)] = replace(main, text=f"{main.text}\n{words}")
    else:
        audience = main.audience if main else _actor_and_gm(play)
        play.whisper(audience, f"{play.who}:", quote=words, about=main.about if main else "")


def _rank(line: Line) -> tuple[bool, bool]:
    """Ranks a line as its action's main one.

    The main line is the first with dice, or else the first that is not an aside.
    """
    return not line.dice, line.style == "aside"


def _actor_and_gm(play: Play) -> Audience:
    return (GM, play.seat.id) if play.seat else (GM,)
