"""Compels: an aspect makes trouble, for a Fate point either way. A player may propose one."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Id, Offer, Play, Sight, named, watch
from tableside.kit.maps import Token

from ..aspect import Boost, Taggable
from ..conflict import FateStep
from ..own_aspects import headed_aspects
from ..sheet import Sheet
from .pool import earn, spend, spendable

_LAPSES = "The compel lapses, since its character is out of play."


def ask_compel(sheet: Sheet, ask: Ask) -> Effect:
    return partial(_compel, _ask_trouble(sheet, ask))


def ask_proposal(proposer: Sheet, ask: Ask) -> Effect:
    everyone = ask.sight.public().all(Sheet) if proposer.fate_points else []
    others = [one for one in everyone if one.id != proposer.id and one.in_play and not one.minions]
    choices = [
        Choice(proposer, proposer.name, "Free"),
        *(structs.replace(one, hint="1 Fate point") for one in named(others)),
    ]
    target = ask.one_of("target", "On", choices, default=proposer)
    compel = structs.replace(_ask_trouble(target, ask), proposer=proposer.id)
    ask.confirm = "Propose it for 1 Fate point" if compel.is_paid_for else "Propose it"
    return partial(_compel, compel)


def _ask_trouble(sheet: Sheet, ask: Ask) -> "Compel":
    sight = ask.sight.public()
    near = {"", sheet.id, *(token.zone for token in sight.all(Token) if token.who == sheet.id)}
    placed = (a.text for a in sight.all(Taggable) if a.on in near and not isinstance(a, Boost))
    texts = dict.fromkeys((*sheet.aspects, *placed))
    choices = [Choice(text, text, value=str(number)) for number, text in enumerate(texts)]
    if choices:
        usual = headed_aspects(sheet).trouble or choices[0].item
        aspect = ask.one_of("aspect", "Aspect", choices, default=usual)
    else:
        aspect = ask.text("aspect", "Aspect", required=True)
    trouble = ask.text("text", "The trouble that it makes", long=True)
    return Compel(who=sheet.id, aspect=aspect, text=trouble)


def _compel(compel: "Compel", play: Play) -> "Compel":
    price = ", for 1 Fate point" if compel.is_paid_for else ""
    if compel.is_paid_for:
        spend(play, compel.proposer, 1)
    sentence = f"{compel.heading(play)}{price}."
    play.announce(sentence, quote=compel.text, style="stakes", about=compel.who)
    return compel


class Compel(FateStep, frozen=True, kw_only=True, tag="fate.compel/1"):
    who: Id
    aspect: str
    text: str = ""
    proposer: Id = ""
    """The character whose player proposed it. It is blank for the GM's own."""

    holds_result = False

    @property
    def is_paid_for(self) -> bool:
        return self.proposer not in ("", self.who)

    def needed_characters(self) -> tuple[str, ...]:
        return (self.who, self.proposer) if self.proposer else (self.who,)

    def without(self, gone: str) -> Self | None:
        """A compel whose proposer is deleted goes on as the GM's own."""
        if gone == self.proposer != self.who:
            return structs.replace(self, proposer="")
        return super().without(gone)

    def lapse(self, play: Play) -> None:
        super().lapse(play)
        play.announce(_LAPSES, style="aside")

    def heading(self, sight: Sight) -> str:
        name = sight.get(Sheet, self.who).name
        if self.proposer == self.who:
            return f"{name} asks to be compelled by “{self.aspect}”"
        if self.proposer:
            return f"{sight.get(Sheet, self.proposer).name} compels {name} by “{self.aspect}”"
        return f"{name} is compelled by “{self.aspect}”"

    def situation(self, sight: Sight) -> str:
        return self.text

    def offers(self, sight: Sight) -> Iterator[Offer]:
        sheet = sight.get(Sheet, self.who)
        if self.proposer == self.who:
            help = f"The trouble happens, and {sheet.name} gains 1 Fate point."
            yield Offer("allow-compel", "Allow it", GM, self._accept, help=help)
        else:
            help = "Your aspect gets you into this trouble."
            label = "Accept: gain 1 Fate point"
            yield Offer("accept-compel", label, self.who, self._accept, help=help)
            if spendable(sheet, sight):
                yield Offer("refuse-compel", "Refuse: pay 1", self.who, self._refuse)
        if self.proposer:
            yield Offer("veto-compel", "Veto", GM, _veto, weight="option")

    def _accept(self, play: Play) -> None:
        self._tell(play, earn(play, self.who, 1), "accepts the compel, and gains")

    def _refuse(self, play: Play) -> None:
        self._tell(play, spend(play, self.who, 1), "refuses the compel, and pays")

    def _tell(self, play: Play, sheet: Sheet, deed: str) -> None:
        play.conclude(self)
        play.announce(f"{sheet.name} {deed} 1 Fate point.", style="result", about=self.who)


def _veto(play: Play) -> None:
    play.announce("The GM vetoes the compel.")


def _refund(play: Play, before: Compel | None, after: Compel | None) -> None:
    """Gives the proposer's Fate point back if a compel ends unanswered, however that came about."""
    if not before or after or not before.is_paid_for or before.id in play.concluded:
        return
    if sheet := play.find(Sheet, before.proposer):
        play.put(sheet.paid(1))
        play.whisper(sheet.audience, f"{sheet.name} gets the Fate point back.", style="aside")


def _tell_of_deletion(play: Play, before: Compel | None, after: Compel | None) -> None:
    if before and not after and not play.undoes and not play.find(Sheet, before.who):
        play.announce(_LAPSES, style="aside")


WATCHES = (watch(Compel, _tell_of_deletion), watch(Compel, _refund))
