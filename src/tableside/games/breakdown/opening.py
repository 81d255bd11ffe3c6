"""Openings: what someone has on a Pro, and can spend to get their way."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Self

from msgspec import Meta, structs

from tableside.kit import (
    ANYONE,
    EVERYONE,
    GM,
    GM_ONLY,
    UNEDITED,
    Ask,
    Audience,
    Choice,
    Effect,
    Id,
    Offer,
    Play,
    Record,
    Sight,
    Words,
    named,
)
from tableside.kit.text import shorten

from .pro import Pro
from .reference import REFERENCE


class Opening(Record, frozen=True, kw_only=True, tag="breakdown.opening/1"):
    text: Annotated[Words, Meta(title="What it is")] = ""
    pro: Annotated[Id, Meta(title="About")]
    """Blank while it is about a Pro who has yet to be named."""
    holder: Annotated[Id, UNEDITED] = GM
    """A Pro, or `GM` for Darkness."""
    audience: Audience = EVERYONE

    @property
    def own(self) -> bool:
        """Ruling: one's own Opening is one about oneself that one holds."""
        return self.pro == self.holder

    def without(self, gone: str) -> Self | None:
        """Keeps what a Pro wrote about one who is deleted, so that they can name another."""
        if gone == self.pro and self.holder not in (gone, GM):
            return structs.replace(self, pro="")
        return super().without(gone)


def tell_of_leftovers(play: Play, before: Opening | None, after: Opening | None) -> None:
    """Says that Darkness gets what a deleted Pro held on others, in the warning and the story."""
    if (
        before
        and after
        and before.holder != after.holder == GM
        and not play.find(Pro, before.holder)
    ):
        play.remarks.append(f"Darkness gets the Opening “{after.called}”.")
        play.announce("Darkness gets an Opening that they held.", quote=after.text, style="aside")


def name_of(who: str, sight: Sight) -> str:
    if who == GM:
        return "Darkness"
    pro = sight.find(Pro, who)
    return pro.name if pro else "Someone"


def held_by(who: str, sight: Sight) -> list[Opening]:
    return [opening for opening in sight.all(Opening) if opening.holder == who]


def subject(opening: Opening, sight: Sight) -> str:
    if not opening.pro:
        return "About a Pro to be named"
    return "Own" if opening.own else f"About {name_of(opening.pro, sight)}"


def ask_opening(ask: Ask, openings: Iterable[Opening]) -> Opening:
    choices = [
        Choice(one, shorten(one.text, 120) or "An Opening", subject(one, ask.sight))
        for one in openings
    ]
    return ask.one_of("opening", "Which Opening", choices, default=choices[0].item)


def parties(ids: Iterable[str], sight: Sight) -> list[Choice[str]]:
    """Makes a choice of each of some Pros, and of Darkness if it is among them."""
    wanted = list(ids)
    pros = named(sight.get(Pro, who) for who in wanted if who != GM)
    darkness = [Choice(GM, "Darkness")] if GM in wanted else []
    return [*darkness, *(Choice(pro.item.id, pro.label) for pro in pros)]


def adding(sight: Sight) -> Iterator[Offer]:
    if sight.party(Pro):
        help = REFERENCE.help("Opening")
        yield Offer("add-opening", "Add an Opening", ANYONE, form=_ask_new, help=help)


def moving(opening: Opening, sight: Sight) -> Iterator[Offer]:
    form = partial(_ask_move, opening)
    yield Offer("move-opening", "Move it", GM, form=form, about=opening.id)
    if opening.holder != GM:
        offer = partial(Offer, form=partial(_ask_words, opening), about=opening.id)
        # Darkness has the editor, which does more.
        yield offer("word-opening", "Reword it", opening.holder, unlisted=sight.sees(GM_ONLY))


def gift_offers(opening: Opening, sight: Sight) -> Iterator[Offer]:
    if opening.own and len(sight.party(Pro)) > 1:
        help = REFERENCE.help("Giving an Opening")
        form = partial(_ask_gift, opening)
        label = "Give it to another Pro"
        yield Offer(
            "give-opening",
            label,
            opening.holder,
            form=form,
            about=opening.id,
            help=help,
            weight="quiet",
        )


def _ask_holder(ask: Ask, default: str) -> str:
    holders = parties([GM, *(pro.id for pro in ask.sight.party(Pro))], ask.sight)
    return ask.one_of("holder", "Held by", holders, default=default)


def _ask_new(ask: Ask) -> Effect:
    pros = ask.sight.party(Pro)
    mine = next((pro for pro in pros if pro.id in ask.seat.characters), pros[0])
    text = ask.text("text", "What it is", long=True, example="Still owes the loan shark")
    pro = ask.one_of("pro", "About", named(pros), default=mine)
    return partial(_add, Opening(text=text, pro=pro.id, holder=_ask_holder(ask, pro.id)))


def _add(opening: Opening, play: Play) -> None:
    play.put(opening)
    holder, pro = name_of(opening.holder, play), name_of(opening.pro, play)
    whose = "of their own" if opening.own else f"about {pro}"
    play.announce(f"{holder} has a new Opening {whose}.", quote=opening.text, style="aside")


def _ask_move(opening: Opening, ask: Ask) -> Effect:
    return partial(_move, opening, _ask_holder(ask, GM))


def _move(opening: Opening, holder: str, play: Play) -> None:
    play.change(opening, holder=holder)
    pro, to = name_of(opening.pro, play), name_of(holder, play)
    play.announce(f"{play.who} moved an Opening about {pro} to {to}.", style="aside")


def _ask_gift(opening: Opening, ask: Ask) -> Effect:
    others = [pro for pro in ask.sight.party(Pro) if pro.id != opening.holder]
    confidant = ask.one_of("confidant", "To whom", named(others), default=others[0])
    ask.words("How you open up")
    return partial(_give, opening, confidant)


def _give(opening: Opening, confidant: Pro, play: Play) -> None:
    play.change(opening, holder=confidant.id)
    sentence = f"{name_of(opening.pro, play)} gives {confidant.name} an Opening."
    play.announce(sentence, quote=opening.text, about=opening.pro)


def _ask_words(opening: Opening, ask: Ask) -> Effect:
    return partial(_word, opening, ask.text("text", "What it is", default=opening.text, long=True))


def _word(opening: Opening, text: str, play: Play) -> None:
    play.change(opening, text=text)
    sentence = f"{play.who} reworded an Opening about {name_of(opening.pro, play)}."
    play.announce(sentence, quote=text, style="aside")
