"""Stakes: stated by each side, accepted by all, and never fought over twice."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tableside.kit import EVERYONE, GM, Ask, Audience, Play, Record, Sight, Words

from ..opening import name_of
from .conflict import Conflict, Part

MOST_REMEMBERED = 50


class Settled(Record, frozen=True, kw_only=True, tag="breakdown.settled/1"):
    """The Stakes of one side of a Conflict that is over."""

    text: Annotated[Words, Meta(title="The Stakes")]
    won: bool
    audience: Audience = EVERYONE

    @property
    def noun(self) -> str:
        return "note of settled Stakes"


def may_state(conflict: Conflict, part: Part) -> bool:
    """Says whether a party may state Stakes now. The side with the initiative goes first, and a
    Seize that starts a Conflict has the only Stakes in it."""
    if conflict.seize and conflict.seize.opened:
        return part.who == conflict.seize.who
    first = conflict.leaders[0]
    if first.who == GM and conflict.initiative != GM:
        return False
    return not part.helps and (first.who == part.who or first.chosen)


def stated(conflict: Conflict, but: str) -> tuple[str, ...]:
    """Returns the Stakes that a party accepts by answering. A change makes that answer stale."""
    return tuple([part.stakes for part in conflict.parts if part.stakes and part.who != but])


def recite_stakes(ask: Ask, conflict: Conflict, part: Part) -> None:
    """Shows a party the Stakes that they accept by answering."""
    for other in conflict.leaders:
        if other.stakes and other.who != part.who:
            ask.remark(f"If {name_of(other.who, ask.sight)} wins: {other.stakes}")


def ask_stakes(ask: Ask, conflict: Conflict, part: Part) -> str:
    recite_stakes(ask, conflict, part)
    if not may_state(conflict, part):
        return "" if part.helps else part.stakes
    label = "If Darkness wins" if part.who == GM else "If you win"
    example = "Optional: what we would see"
    stakes = ask.text("stakes", label, default=part.stakes, long=True, example=example)
    if stakes != part.stakes and _is_settled(stakes, ask.sight):
        # Only the table can tell whether the same words are about the same thing.
        question = "These Stakes were settled already. Is the situation new?"
        if not ask.yes_no("anew", question, default=False):
            ask.remark("Settled Stakes cannot be fought again, so these will be left out.")
            return part.stakes
    return stakes


def _is_settled(stakes: str, sight: Sight) -> bool:
    return bool(stakes) and _gist(stakes) in (_gist(one.text) for one in sight.all(Settled))


def _gist(stakes: str) -> str:
    return " ".join(stakes.casefold().split()).rstrip(".!")


def state(conflict: Conflict, part: Part, play: Play) -> Conflict:
    """Adds a party's choices to the Conflict. If its Stakes are new, all others must accept
    them."""
    before = conflict.part(part.who)
    if part.stakes and part.stakes != (before.stakes if before else ""):
        sentence = f"If {name_of(part.who, play)} wins:"
        play.announce(sentence, quote=part.stakes, style="stakes", about=part.who)
        conflict = replace(
            conflict, parts=tuple(replace(p, accepted=False) for p in conflict.parts)
        )
    return conflict.with_part(replace(part, accepted=True))


def settle_stakes(conflict: Conflict, play: Play) -> None:
    winner = conflict.part(conflict.winner)
    staking = [leader for leader in conflict.leaders if leader.stakes]
    for leader in staking:
        won = winner is not None and winner.side == leader.who
        play.put(Settled(text=leader.stakes, won=won))
        if won:
            sentence = f"{name_of(leader.who, play)} gets the Stakes:"
            play.announce(sentence, quote=leader.stakes, about=leader.who)
    for old in play.all(Settled)[:-MOST_REMEMBERED] if staking else ():
        play.remove(old)
