"""Threat that nobody removed goes back to the bowl, and what it threatened comes true."""

from collections.abc import Iterator, Sequence
from functools import partial

from tableside.kit import GM, Ask, Effect, Offer, Play, Scene, Sight, Step
from tableside.kit.text import listed

from .adventure import Prepared, Threat, reclaim
from .conflict import Clash, Reckoning, unrolled_follow_up
from .endings import Ending, cards_like, danger_of, doom_of, end_cards
from .hero import Hero, refresh_heroes
from .reference import REFERENCE
from .threats import close_incident


def card_offers(threat: Threat, sight: Sight) -> Iterator[Offer]:
    if threat.kind == "temporary":
        help = REFERENCE.help("Temporary Threat")
        yield Offer(
            "run-out",
            "It runs out",
            GM,
            form=partial(_ask_run_out, threat),
            about=threat.id,
            help=help,
        )
    elif threat.kind == "lasting":
        yield Offer(
            "come-true",
            "It comes true",
            GM,
            partial(_end, [threat], "comes-true"),
            about=threat.id,
            help=REFERENCE.help("Coming true"),
            weight="quiet",
        )
    hero = sight.find(Hero, threat.hero)
    if hero and hero.withdrawn and threat.kind == "temporary":
        yield Offer(
            "try-again",
            f"Let {hero.name} try again",
            GM,
            partial(_let_back, hero),
            about=threat.id,
            help="There is time for another roll before it runs out.",
            ruling=True,
            weight="quiet",
        )
    help = REFERENCE.help("Taking a Threat back")
    yield Offer(
        "take-back",
        "Take it back",
        GM,
        partial(_end, [threat], "taken-back"),
        about=threat.id,
        help=help,
        weight="quiet",
    )


def _let_back(hero: Hero, play: Play) -> None:
    play.change(hero, withdrawn=False)
    play.announce(f"{hero.name} is back in the conflict.", about=hero.id)


def _ask_run_out(threat: Threat, ask: Ask) -> Effect:
    comes_true = ask.yes_no("comes-true", "What it threatened comes true", default=True)
    ask.words("What happens")
    cards = cards_like(threat, ask.sight)
    for step in ask.sight.all(Reckoning):
        if step.threat in [card.id for card in cards]:
            ask.remark(f"{step.heading(ask.sight)} is already rolled, and stands.")
    return partial(_end, cards, "comes-true" if comes_true else "waived")


def _end(cards: Sequence[Threat], ending: Ending, play: Play) -> None:
    steps = [step for step in play.all(Clash) if step.threat in [card.id for card in cards]]
    if unrolled := _let_dice_stand(cards, ending, play):
        end_cards(unrolled, ending, play)
    for follow_up in filter(None, map(unrolled_follow_up, steps)):
        play.put(follow_up)


def _let_dice_stand(cards: Sequence[Threat], ending: Ending, play: Play) -> list[Threat]:
    """Gives the cards that can end now. One that dice were rolled against waits for the result."""
    steps = {step.threat: step for step in play.all(Clash)}
    for card in cards:
        if step := steps.get(card.id):
            name = play.get(Hero, step.hero).name
            if isinstance(step, Reckoning):
                play.change(step, called_in=ending)
                sentence = f"{name}'s roll stands. “{card.name}” goes back if it ends as a Miss."
            else:
                sentence = f"{name} no longer rolls against “{card.name}”."
            play.announce(sentence, style="aside")
    return [card for card in cards if not isinstance(steps.get(card.id), Reckoning)]


def drop_card_of_nobody(play: Play, before: Threat | None, after: Threat | None) -> None:
    """Takes back a deleted hero's card of a temporary Threat, which nobody else has to face."""
    if before and after and after.kind == "temporary" and before.hero and not after.hero:
        reclaim(after, play, unspent=True)
        play.announce(f"Their card of “{after.name}” goes, and its token goes back.", style="aside")


def close_scene(play: Play, scene: Scene | None = None) -> None:
    threats = _let_dice_stand(play.all(Threat), "comes-true", play)
    alike: dict[tuple[str, str, str], list[Threat]] = {}
    for threat in threats:
        reclaim(threat, play)
        if threat.tokens:
            alike.setdefault(danger_of(threat), []).append(threat)
    if alike:
        left = listed(f"“{name}”" for _, name, _ in alike)
        tokens = sum(one.tokens for one in threats)
        play.announce(f"Nobody dealt with {left}, and {tokens} Threat goes back.")
        dooms = tuple(doom_of(cards, play) for cards in alike.values())
        play.put(Fallout(dooms=dooms, dangers=tuple(alike)))
    close_incident(play)
    refresh_heroes(play)


class Fallout(Step, frozen=True, kw_only=True, tag="turbopulp.fallout/1"):
    dooms: tuple[str, ...]
    dangers: tuple[tuple[str, str, str], ...] = ()
    """Each Threat's kind, name and what it threatened."""

    def heading(self, sight: Sight) -> str:
        return "Threats that nobody removed"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        help = "What they threatened comes true. Untick any that you waive."
        yield Offer("fallout", "Let it happen", GM, form=self._ask, help=help, ruling=True)

    def _ask(self, ask: Ask) -> Effect:
        dooms = dict(enumerate(self.dooms, 1))
        chosen = ask.some_of("true", "Comes true", dooms, default=list(dooms))
        names = {n: name for n, (_, name, _) in enumerate(self.dangers, 1)}
        kept = ask.some_of("keep", "Keep to place again", names, tucked=True) if names else ()
        ask.confirm = "Let it happen" if chosen else "Waive them all"

        def befall(play: Play) -> None:
            for number in chosen:
                # Between sessions, a result would count as play and displace the last recap.
                play.announce(
                    "A Threat from the last scene comes true.",
                    quote=dooms[number],
                    style="result" if play.exists(Scene) else "",
                    mood="bad",
                    moment="Too late",
                )
            for kind, name, threatens in (self.dangers[number - 1] for number in kept):
                temporary = kind == "temporary"
                play.put(
                    Prepared(name=name, threatens=threatens, temporary=temporary, any_scene=True)
                )

        return befall
