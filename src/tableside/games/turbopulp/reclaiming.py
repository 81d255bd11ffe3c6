"""Threat that nobody removed goes back to the bowl, and what it threatened comes true."""

from collections.abc import Iterator, Sequence
from functools import partial

from tableside.kit import GM, Ask, Effect, Offer, Play, Scene, Sight, Step, listed

from .adventure import Threat, reclaim
from .hero import Hero
from .threats import close_incident


def card_offers(threat: Threat, sight: Sight) -> Iterator[Offer]:
    if threat.kind == "temporary":
        help = "Its time is up. Each token that no hero removed goes back."
        yield Offer(
            "run-out",
            "It runs out",
            GM,
            form=partial(_ask_run_out, threat),
            about=threat.id,
            help=help,
        )
    help = "Its token goes back, and nothing comes of it."
    yield Offer(
        "take-back",
        "Take it back",
        GM,
        partial(_take_back, threat),
        about=threat.id,
        help=help,
        weight="quiet",
    )


def _take_back(threat: Threat, play: Play) -> None:
    reclaim(threat, play)
    play.announce(f"The GM takes back “{threat.name}”.", style="aside")


def _ask_run_out(threat: Threat, ask: Ask) -> Effect:
    comes_true = ask.yes_no("comes-true", "What it threatened comes true", default=True)
    cards = [one for one in ask.sight.all(Threat) if _danger(one) == _danger(threat)]

    def run_out(play: Play) -> None:
        for card in cards:
            reclaim(card, play)
        play.announce(f"“{threat.name}” runs out, and {len(cards)} Threat goes back.")
        if comes_true:
            _come_true(_doom(cards, play), play)

    return run_out


def _danger(card: Threat) -> tuple[str, str, str]:
    """What the cards of one Threat have in common."""
    return card.kind, card.name, card.threatens


def _doom(cards: Sequence[Threat], sight: Sight) -> str:
    """What comes true of one Threat, which has a card for each hero if it is temporary."""
    first = cards[0]
    heroes = [sight.find(Hero, card.hero) for card in cards if card.kind == "temporary"]
    victims = listed(hero.name for hero in heroes if hero)
    return (first.threatens or first.name) + f" ({victims})" * bool(victims)


def _come_true(doom: str, play: Play) -> None:
    play.announce("A Threat comes true.", quote=doom, style="result", mood="bad")


def close_scene(play: Play, scene: Scene) -> None:
    threats = play.all(Threat)
    alike: dict[tuple[str, str, str], list[Threat]] = {}
    for threat in threats:
        reclaim(threat, play)
        if threat.tokens:
            alike.setdefault(_danger(threat), []).append(threat)
    if alike:
        play.announce(f"{sum(one.tokens for one in threats)} Threat, still in play, goes back.")
        play.put(Fallout(dooms=tuple(_doom(cards, play) for cards in alike.values())))
    close_incident(play)
    for hero in play.all(Hero):
        play.change(hero, traits_used=())


class Fallout(Step, frozen=True, kw_only=True, tag="turbopulp.fallout/1"):
    dooms: tuple[str, ...]

    def heading(self, sight: Sight) -> str:
        return "Threats that nobody removed"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        help = "What they threatened comes true. Untick any that you waive."
        yield Offer("fallout", "Let it happen", GM, form=self._ask, help=help, ruling=True)

    def _ask(self, ask: Ask) -> Effect:
        dooms = dict(enumerate(self.dooms, 1))
        chosen = ask.some_of("true", "Comes true", dooms, default=list(dooms))
        ask.confirm = "Let it happen" if chosen else "Waive them all"

        def befall(play: Play) -> None:
            for number in chosen:
                _come_true(dooms[number], play)

        return befall
