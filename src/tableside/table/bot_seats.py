"""Giving characters, or the opposition, to a bot."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from tableside.engine.forms.ask import Ask
from tableside.engine.forms.choices import Choice, named
from tableside.engine.offer import Effect, Offer
from tableside.engine.play import Play
from tableside.engine.plugin.policy import TEMPERS
from tableside.engine.record import GM, Character
from tableside.engine.seat import Seat, Settings
from tableside.engine.sight import Sight
from tableside.refusal import Refusal
from tableside.table.seats import MOST_SEATS, give, sit


def bot_offers(sight: Sight) -> Iterator[Offer]:
    if sight.exists(Character):
        help = "A bot sees what a player would. Anyone can take its character back."
        yield Offer("add-bots", "Give characters to a bot", GM, form=_ask_characters, help=help)
    gm = _gm(sight)
    if gm.bot:
        yield Offer("dismiss-bot", "Take back the opposition", GM, _dismiss, about=gm.id)
    else:
        help = "It makes your moves in the rules, and those of your side. The story stays yours."
        label = "Give the opposition to a bot"
        yield Offer("bot-opposition", label, GM, form=_ask_opposition, help=help)


def character_bot_offers(character: Character, sight: Sight) -> Iterator[Offer]:
    if can_go_to_bot(character, sight.player_of(character.id)):
        label, id = f"Give {character.name} to a bot", character.id
        yield Offer("bot", label, id, form=partial(ask_bot_for, character), about=id, unlisted=True)


def can_go_to_bot(character: Character, holder: Seat | None) -> bool:
    return not (character.hidden or character.npc or character.retired or (holder and holder.bot))


def go_solo(name: str, play: Play) -> None:
    """Seats one player, and leaves all else to bots. They then pick a character."""
    if len(play.all(Seat)) > 1:
        raise Refusal("Others have joined this table. Give characters to bots from the menu.")
    gm = _gm(play)
    play.change(gm, name="Bot", bot="bold")
    sit(name, "player", play)
    if party := play.public().party(Character):
        play.put(_bot_seat("bold", party))
    play.change(play.only(Settings), solo=True)


def _gm(sight: Sight) -> Seat:
    return next(seat for seat in sight.all(Seat) if seat.role == "gm")


def _bot_seat(temper: str, characters: Sequence[Character] = ()) -> Seat:
    ids = tuple(character.id for character in characters)
    return Seat(name=f"{temper.title()} bot", bot=temper, characters=ids)


def _ask_temper(ask: Ask) -> str:
    choices = [Choice(str(temper), temper.title(), hint) for temper, hint in TEMPERS.items()]
    return ask.one_of("temper", "Its temper", choices, default="bold")


def ask_bot_for(character: Character, ask: Ask) -> Effect:
    return partial(_hand_over, [character], _ask_temper(ask))


def _ask_characters(ask: Ask) -> Effect:
    party = ask.sight.public().party(Character)
    if not party:
        ask.remark("There are no players’ characters yet.")
        return lambda play: None
    holders = {one.id: ask.sight.player_of(one.id) for one in party}
    choices = [
        structs.replace(choice, hint=holder.name if (holder := holders[choice.item.id]) else "")
        for choice in named(party)
    ]
    free = [one for one in party if not holders[one.id]]
    characters = ask.some_of("characters", "Characters", choices, least=1, default=free)
    return partial(_hand_over, characters, _ask_temper(ask))


def _hand_over(characters: Sequence[Character], temper: str, play: Play) -> None:
    seats = play.all(Seat)
    seat = next((one for one in seats if one.role == "player" and one.bot == temper), None)
    if seat is None and len(seats) >= MOST_SEATS:
        raise Refusal(f"A table has up to {MOST_SEATS} seats, and a bot needs one.")
    seat = seat or play.put(_bot_seat(temper))
    for character in characters:
        if character.id not in seat.characters:
            give(character, play.get(Seat, seat.id), play)


def _ask_opposition(ask: Ask) -> Effect:
    return partial(_oppose, _ask_temper(ask))


def _oppose(temper: str, play: Play) -> None:
    play.change(_gm(play), bot=temper)
    play.announce(f"A {temper} bot plays the opposition.", style="aside")


def _dismiss(play: Play) -> None:
    play.change(_gm(play), bot="")
    play.change(play.only(Settings), solo=False)
    play.announce(f"{play.who} takes back the opposition.", style="aside")
