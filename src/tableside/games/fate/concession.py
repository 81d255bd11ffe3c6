"""Conceding a conflict, and the offer to concede that the attacker may refuse."""

from collections.abc import Iterator
from functools import partial

from tableside.kit import Ask, Effect, Id, Offer, Play, Sight, counted
from tableside.kit.maps import attach

from .conflict import Conflict, FateStep, Withdrawal
from .consequences import consequences_of
from .points.pool import save_for_next_scene
from .rules import edition_of
from .sheet import Sheet


class Concession(FateStep, frozen=True, kw_only=True, tag="fate.concession/1"):
    who: Id
    to: Id
    terms: str = ""

    holds_result = False

    def needed_characters(self) -> tuple[str, ...]:
        return self.who, self.to

    def lapse(self, play: Play) -> None:
        super().lapse(play)
        play.announce("The offer to concede lapses.", style="aside")

    def heading(self, sight: Sight) -> str:
        return f"{sight.get(Sheet, self.who).name} offers to concede"

    def situation(self, sight: Sight) -> str:
        return self.terms

    def offers(self, sight: Sight) -> Iterator[Offer]:
        help = "They leave the conflict, on their own terms."
        accept = partial(_concede, self.conflict, self.who, "")
        yield Offer("accept-concession", "Accept", self.to, accept, help=help)
        yield Offer("refuse-concession", "Fight on", self.to, self.skip)

    def skip(self, play: Play) -> None:
        play.announce(play.get(Sheet, self.to).does("refuse the concession."))


def ask_terms(ask: Ask) -> str:
    return ask.text("terms", "On what terms", example="They take the map, and I slip away")


def ask_concession(conflict: str, who: str, ask: Ask) -> Effect:
    return partial(_concede, conflict, who, ask_terms(ask))


def _concede(conflict: str, who: str, terms: str, play: Play) -> None:
    """Withdraws a character. Fate Core pays 1 Fate point, and 1 for each new consequence."""
    sheet, pay = play.get(Sheet, who), ""
    if edition_of(play) != "sotc":
        earlier = fight.inflicted if (fight := play.find(Conflict, conflict)) else ()
        harm = consequences_of(sheet, play)
        points = 1 + sum(one.conflict == conflict or one.id in earlier for one in harm)
        points += earlier.count(who)
        pay = f", and gains {counted(points, 'Fate point')}"
        if save_for_next_scene(play, sheet, points):
            pay += " for the GM’s next pool"
        else:
            play.put(sheet.paid(points))
    attach(play, Withdrawal(conflict=conflict, who=who))
    sentence = f"{sheet.name} concedes{pay}."
    play.announce(sentence, quote=terms, style="result", mood="mixed", about=who, moment="Conceded")
