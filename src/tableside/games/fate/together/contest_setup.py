"""Framing a contest, and the GM's changes to one."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Choice, Effect, Offer, Play, Sight, counted, named
from tableside.kit.maps import attach

from ..actions.check import ask_difficulty
from ..reference import REFERENCE
from ..rules import borrowed, ruleset_of
from ..sheet import Sheet
from . import odds
from .contest import MOST_SIDES, Contest, Entrant, Team, entrants_of, teams_among, teams_of
from .exchanges import announce_winner
from .planned_aid import lead_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def frame_offers(sight: Sight) -> Iterator[Offer]:
    if _candidates(sight)[1:]:
        help = REFERENCE.help("Contest")
        help = borrowed(help, sight, "core", "accelerated")
        yield Offer("frame-contest", "Frame a contest", GM, form=_ask_contest, help=help)


def _candidates(sight: Sight) -> list[Sheet]:
    return [one for one in sight.all(Sheet) if one.in_play]


def _ask_contest(ask: Ask) -> Effect:
    ruleset = ruleset_of(ask.sight)
    name = ask.text("name", "What is at stake", example="The race to the docks")
    sides = _ask_sides(ask)
    known = {skill for side in sides for sheet in side for skill in sheet.rated(ruleset)}
    skills = [Choice(one, one, tucked=one not in known) for one in ruleset.skills]
    usual = (*ruleset.translated("Athletics"), *ruleset.skills)
    default = next(one for one in usual if one in ruleset.skills)
    help = "Anyone may choose another when they roll."
    skill = ask.one_of(
        "skill", ruleset.noun.title(), skills, default=default, priced=True, help=help
    )
    help = "As on an obstacle course. It decides only who succeeds with style."
    difficulty = None
    if ask.yes_no("passive", "All roll against a difficulty", help=help, tucked=True):
        difficulty = ask_difficulty(ask)
    entrants = [
        Entrant(contest="", who=sheet.id, side=number, skill=skill)
        for number, side in enumerate(sides, 1)
        for sheet in side
    ]
    if ask.wants_odds and (teams := teams_among(entrants, ask.sight))[1:]:
        bases = tuple(one.best(ask.sight, now=True).base for one in teams)
        now, aim = tuple(lead_of(one, ask.sight) for one in teams), "that the first side wins"
        ask.odds(odds.contest, 0, (0,) * len(teams), now, bases, difficulty, aim)
    secret = ask.yes_no("hidden", "Hidden from the players", tucked=True)
    return partial(
        _frame, Contest(name=name or skill, difficulty=difficulty, secret=secret), entrants
    )


def _ask_sides(ask: Ask) -> list[tuple[Sheet, ...]]:
    """Asks for two sides, and for a further one for as long as the last has anyone on it."""
    left = _candidates(ask.sight)
    sides: list[tuple[Sheet, ...]] = []
    while left and len(sides) < MOST_SIDES:
        number, needed = len(sides) + 1, len(sides) < 2
        side = ask.some_of(
            f"side{number}",
            f"The {_ORDINALS[number - 1]} side",
            named(left),
            least=int(needed),
            most=len(left) if sides else len(left) - 1,
            default=_usual_side(left, first=not sides) if needed else (),
            tucked=not needed,
        )
        if not side:
            break
        sides.append(side)
        left = [one for one in left if one not in side]
    return sides


def _usual_side(left: list[Sheet], *, first: bool) -> list[Sheet]:
    """Sets the players against the opposition, or with none, one character against another."""
    side = [one for one in left if one.side == ("players" if first else "opposition")]
    side = [one for one in side if not one.hidden] or side
    return side if side and not (first and side == left) else left[:1]


def _frame(contest: Contest, entrants: list[Entrant], play: Play) -> None:
    contest = attach(play, contest)
    for entrant in entrants:
        attach(play, structs.replace(entrant, contest=contest.id))
    play.whisper(contest.audience, f"A contest: “{contest.called}”.", style="stakes")


def contest_offers(contest: Contest, sight: Sight) -> Iterator[Offer]:
    offer = partial(Offer, by=GM, about=contest.id)
    entered = {one.who for one in entrants_of(contest.id, sight)}
    outside = [one for one in _candidates(sight) if one.id not in entered]
    if outside and not contest.is_won:
        yield offer("enter-contest", "Bring someone in", form=partial(_ask_entry, contest, outside))
    if teams := teams_of(contest.id, sight):
        help = "To correct the score, or with three, to name the winner."
        form = partial(_ask_victories, contest, teams)
        yield offer("set-victories", "Change the victories", form=form, help=help)


def _ask_entry(contest: Contest, outside: list[Sheet], ask: Ask) -> Effect:
    sheet = ask.one_of("who", "Who", named(outside))
    entrants = entrants_of(contest.id, ask.sight)
    sides = {one.number: f"With {one.name}" for one in teams_among(entrants, ask.sight)}
    free = [number for number in range(1, MOST_SIDES + 1) if number not in sides]
    # A new side starts with no victories, if there is a number that has none.
    free.sort(key=contest.victories.count)
    sides |= dict.fromkeys(free[:1], "A side of their own")
    side = ask.one_of("side", "Side", sides)
    skills = [one.skill for one in entrants] or ruleset_of(ask.sight).skills
    return partial(
        _enter, contest, Entrant(contest=contest.id, who=sheet.id, side=side, skill=skills[0])
    )


def _enter(contest: Contest, entrant: Entrant, play: Play) -> None:
    sentence = play.get(Sheet, entrant.who).does(f"join “{contest.called}”.")
    play.whisper(attach(play, entrant).audience, sentence)


def _ask_victories(contest: Contest, teams: list[Team], ask: Ask) -> Effect:
    choices = [Choice(one, one.name, value=str(one.number)) for one in teams]
    team = ask.one_of("side", "Side", choices, default=teams[0])
    held = contest.victories.count(team.number)
    count = ask.integer("victories", "Victories", 0, odds.VICTORIES, default=held)
    return partial(_set_victories, contest, team, count)


def _set_victories(contest: Contest, team: Team, count: int, play: Play) -> None:
    others = [number for number in contest.victories if number != team.number]
    play.change(contest, victories=(*others, *[team.number] * count))
    score = counted(count, "victory", "victories")
    play.announce(f"The GM sets the score of {team.name} to {score}.", style="aside")
    if count >= odds.VICTORIES and not contest.is_won:
        announce_winner(contest, team, play)
