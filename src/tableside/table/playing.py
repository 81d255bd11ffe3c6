"""The offers by which a character is claimed, handed to another seat or a bot, or benched."""

from collections.abc import Iterator
from functools import partial

from msgspec import UNSET

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice, named
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.record import PLAYERS, Character
from tableside.engine.seat import Seat
from tableside.engine.sight import Sight
from tableside.engine.view import Weight
from tableside.table.bot_seats import ask_bot_for, can_go_to_bot
from tableside.table.seats import give


def character_offers(character: Character, sight: Sight) -> Iterator[Offer]:
    if character.hidden or character.retired:
        return
    name, id = character.name, character.id
    if holder := sight.player_of(id):
        release = partial(give, character, None)
        yield Offer("release", f"Stop playing {name}", id, release, about=id, unlisted=True)
    if not character.npc and (holder is None or holder.bot):
        claim = partial(_claim, character)
        weight: Weight = "quiet" if holder else "move"
        yield Offer("claim", f"Play {name}", PLAYERS, claim, about=id, weight=weight)
    if any(seat.role == "player" for seat in sight.all(Seat)):
        form = partial(_ask_seat, character)
        yield Offer("lend", f"Change who plays {name}", id, form=form, about=id)
    if not character.npc:
        label = f"Bring {name} back" if character.benched else f"Bench {name}"
        help = "A benched character is left out of play while their player is away."
        weight = "move" if character.benched else "quiet"
        bench = partial(_bench, character)
        yield Offer("bench", label, id, bench, about=id, help=help, weight=weight)


def _claim(character: Character, play: Play) -> None:
    give(character, play.seat, play)


def _ask_seat(character: Character, ask: Ask) -> Effect:
    holder = ask.sight.player_of(character.id)
    others = [s for s in ask.sight.all(Seat) if s.role != "screen" and s != holder]
    seats = named(s for s in others if holder or s.role != "gm")
    free = "" if character.npc else "Until a player picks them"
    choices: list[Choice[Seat | None]] = [
        Choice(one.item, one.label, free if one.item.role == "gm" else "", value=one.item.id)
        for one in seats
    ]
    if can_go_to_bot(character, holder):
        choices.append(Choice(None, "A bot", value="bot"))
    default = seats[0].item if len(seats) == 1 else UNSET
    seat = ask.one_of("seat", "Who plays them", choices, default=default)
    if seat is None:
        return ask_bot_for(character, ask)
    return partial(give, character, seat if seat.role == "player" else None)


def _bench(character: Character, play: Play) -> None:
    play.change(character, benched=not character.benched)
    news = "is back in play" if character.benched else "sits out for now"
    play.announce(f"{character.name} {news}.", style="aside")
