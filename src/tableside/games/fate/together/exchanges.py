"""An exchange of a contest: each side rolls, all may invoke, and the best effort scores."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Effect, Id, Offer, Play, Sight, named, watch
from tableside.kit.maps import attach

from ..aspect import Aspect
from ..conflict import FateStep
from ..invoking import after_dice
from ..ladder import rung, signed
from ..pausing import deeds_under_way
from ..roll import Effort, Roll, ask_dice
from ..rolling import action_form
from ..rules import ruleset_of
from ..sheet import Sheet
from ..skill_choice import ask_skill
from ..stunt_uses import pay
from . import odds
from .advantage import ContestAdvantage, declare_advantage
from .challenge import own_skill
from .contest import Comparison, Contest, Entrant, Team, entrants_of, teams_of
from .planned_aid import aid_for, give_aid, lead_of
from .teamwork import able_helpers, helped


def _is_waiting(contest: Contest, sight: Sight) -> bool:
    """Says whether a roll or a twist of this contest has yet to be settled."""
    rolls = (
        one for one in deeds_under_way(sight) if isinstance(one, Comparison | ContestAdvantage)
    )
    return any(one.contest == contest.id for one in (*rolls, *sight.all(Twist)))


def exchange_offers(contest: Contest, sight: Sight) -> Iterator[Offer]:
    if contest.hidden or contest.is_won or _is_waiting(contest, sight):
        return
    teams = teams_of(contest.id, sight)
    if len(teams) < 2:
        return
    for team in teams:
        if not team.is_done:
            yield from _team_offers(contest, team, teams, sight)
    if any(team.is_done for team in teams):
        yield Offer(
            "score-exchange",
            "Score the exchange",
            GM,
            partial(_score, contest),
            about=contest.id,
            help="The rolls stand as they are. A side that has not rolled cannot score.",
            weight=None if all(team.is_done for team in teams) else "quiet",
            basis=contest.exchange,
        )


def _team_offers(contest: Contest, team: Team, teams: list[Team], sight: Sight) -> Iterator[Offer]:
    best = team.best(sight, now=True).who
    for entrant, sheet in team.members:
        if entrant.forfeits:
            continue
        offer = partial(Offer, by=sheet.id, about=sheet.id, basis=(contest.id, contest.exchange))
        yield offer(
            "contest-roll",
            f"Roll for {sheet.name}" if sheet.npc else f"Roll for “{contest.called}”",
            about=contest.id if sheet.npc else sheet.id,
            form=partial(_ask_roll, contest, teams, team, entrant, sheet),
            help="One of you rolls for your side. The best effort scores a victory, and three win.",
            weight="quiet" if sheet.npc and sheet.id != best else None,
        )
        yield offer(
            "contest-advantage",
            f"Seek an advantage in “{contest.called}”",
            form=partial(action_form, partial(declare_advantage, entrant, sheet, teams)),
            help="Create an advantage before your roll. If you fail, you are out of this exchange.",
            weight="quiet",
        )


def _ask_roll(
    contest: Contest, teams: list[Team], team: Team, entrant: Entrant, sheet: Sheet, ask: Ask
) -> Effect:
    sight = ask.sight.public()
    skill = own_skill(entrant.skill, sheet, sight)
    skills = dict.fromkeys((skill, *sheet.every_skill(ruleset_of(sight))))
    effort = ask_skill(ask, sheet, "overcome", skills, skill, (skill,)).effort
    if able := able_helpers(effort, team.ready, sight):
        label = "With help from"
        chosen = ask.some_of("helpers", label, named(able), default=able, priced=True, tucked=True)
        effort = helped(effort, chosen)
    if ask.wants_odds:
        _state_odds(contest, teams, team, effort, ask)
    ask.words("What you do")
    ask.confirm = f"Roll {effort.skill} {signed(effort.base)}"
    return partial(_roll, contest, entrant, effort.rolled(ask_dice(ask)))


def _state_odds(contest: Contest, teams: list[Team], team: Team, effort: Effort, ask: Ask) -> None:
    sight, place = ask.sight.public(), teams.index(team)
    now = [lead_of(one, sight) for one in teams]
    later = [one.best(sight, now=False).base for one in teams]
    # A stunt with a price is not counted on for the exchanges to come.
    priced = {price.stunt for price in effort.prices if price.cost or price.limit != "none"}
    now[place] = effort.base + aid_for(effort, sight), False
    later[place] = effort.base - sum(one.value for one in effort.bonuses if one.reason in priced)
    held = tuple(contest.victories.count(one.number) for one in teams)
    aim = "to win the contest"
    ask.odds(odds.contest, place, held, tuple(now), tuple(later), contest.difficulty, aim)


def _roll(contest: Contest, entrant: Entrant, effort: Effort, play: Play) -> None:
    pay(play, effort.who, effort.prices, rolling=False)
    effort.tell(play, play.get(Sheet, effort.who).does(f"roll in “{contest.called}”"))
    for other in entrants_of(contest.id, play):
        # A teammate who rolled and then left play does not bring that roll back with them.
        if other.side == entrant.side and other.effort:
            play.change(other, effort=None, used=())
        elif other.stands:
            play.change(other, stands=False)
    play.change(
        entrant, skill=effort.skill, effort=structs.replace(effort, prices=()), stands=False
    )


def _go_on(play: Play, before: Entrant | None, after: Entrant | None) -> None:
    """Once every side has rolled, sets each against its best rival to invoke, and then scores.

    Only play does this. If an edit leaves nobody to roll, the GM scores the exchange.
    """
    contest = play.public().find(Contest, after.contest) if before and after else None
    if not contest or play.is_edit or contest.is_won or _is_waiting(contest, play):
        return
    teams = teams_of(contest.id, play)
    if len(teams) < 2 or not all(team.is_done for team in teams):
        return
    deed = Comparison(contest.id, contest.exchange, contest.difficulty is not None)
    give_aid(_ranked(teams), deed, play)
    rolls = _ranked(teams_of(contest.id, play))
    for entrant, effort in reversed(rolls):
        if not entrant.stands:
            rival = next((other for _, other in rolls if other.who != effort.who), None)
            used = tuple((one.who, key) for one, _ in rolls for key in one.used)
            roll = Roll(effort, rival, 0 if rival else contest.difficulty or 0, used=used)
            if step := after_dice(roll, deed, play):
                play.put(step)
            return
    if twist := _score(contest, play):
        play.put(twist)


def _ranked(teams: list[Team]) -> list[tuple[Entrant, Effort]]:
    rolls = [(one, one.effort) for team in teams if (one := team.roller) and one.effort]
    return sorted(rolls, key=lambda roll: -roll[1].total)


def _score(contest: Contest, play: Play) -> "Twist | None":
    teams = teams_of(contest.id, play)
    rolls = _ranked(teams)
    for entrant in entrants_of(contest.id, play):
        play.change(entrant, effort=None, used=(), stands=False, forfeits=False)
    contest = play.change(contest, exchange=contest.exchange + 1)
    if not rolls:
        play.announce(f"Nobody rolls in this exchange of “{contest.called}”.")
        return None
    (leader, best), other = rolls[0], rolls[1][1].total if rolls[1:] else None
    scored = odds.victories_for(best.total, other, contest.difficulty)
    if not scored:
        sentence = f"A tie at {rung(best.total)}: nobody scores, and a twist comes."
        play.announce(sentence, style="result", mood="mixed")
        return Twist(contest=contest.id)
    team = next(one for one in teams if one.number == leader.side)
    contest = play.change(contest, victories=(*contest.victories, *[team.number] * scored))
    gain = "Two victories, with style," if scored > 1 else "A victory"
    outcome = f"{gain} for {team.name}"
    against = "" if other is None else f" against {rung(other)}"
    play.announce(f"{outcome}: {rung(best.total)}{against}.", outcome=f"{outcome}.", about=best.who)
    if contest.is_won:
        announce_winner(contest, team, play)
    return None


def announce_winner(contest: Contest, team: Team, play: Play) -> None:
    ours = any(sheet.side == "players" for _, sheet in team.members)
    sentence = f"“{contest.called}” is won by {team.name}."
    play.announce(
        sentence,
        style="result",
        mood="good" if ours else "bad",
        moment="Victory" if ours else "Defeat",
    )


class Twist(FateStep, frozen=True, kw_only=True, tag="fate.twist/1"):
    contest: Id

    holds_result = False

    def heading(self, sight: Sight) -> str:
        return "A tie brings a twist"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        help = "Something changes for everyone. It becomes an aspect of the scene."
        yield Offer("twist", "Name the twist", GM, form=_ask_twist, help=help)

    def skip(self, play: Play) -> None:
        play.announce("The twist leaves no aspect.", style="aside")


def _ask_twist(ask: Ask) -> Effect:
    return partial(
        _twist, ask.text("text", "The twist", required=True, example="A sudden downpour")
    )


def _twist(text: str, play: Play) -> None:
    attach(play, Aspect(text=text, on=""))
    play.announce("A twist, which is a new aspect on the scene.", quote=text, style="stakes")


GO_ON = watch(Entrant, _go_on)
