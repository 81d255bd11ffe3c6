"""What a character can do at any time, with or without a conflict."""

from collections.abc import Iterator, Sequence
from functools import partial

from tableside.kit import GM, Ask, Die, Handful, Offer, Sight, counted, named
from tableside.kit.odds import FUDGE, RollReading

from .actions.check import declare_contest, declare_test
from .aspect import Consequence
from .conflict import Conflict, Order
from .dice import DICE, read
from .ladder import rung
from .points.compel import ask_compel
from .reference import REFERENCE
from .rolling import action_form
from .rules import ruleset_of
from .sheet import CROWD, Sheet
from .together.challenge import Task
from .together.contest import Contest


def sheet_moves(sheet: Sheet, sight: Sight) -> Iterator[Offer]:
    if sheet.hidden or not sheet.standing:
        return
    # These offers go into the menu while a conflict, a contest or a challenge has its own.
    aside = sheet.npc or sight.exists(Order) or _is_engaged(sight.public())
    offer = partial(Offer, by=sheet.id, about=sheet.id, weight="quiet" if aside else None)
    ruleset = ruleset_of(sight)
    label = "Test an approach" if ruleset.by_approach else "Test a skill"
    help = REFERENCE.help("Roll")
    form = partial(action_form, partial(declare_test, sheet))
    yield offer("test", label, form=form, help=help)
    if _is_crowded(sight) and not sight.player_of(sheet.id):
        return
    if any(id != sheet.id for id in sight.public().ids_where(Sheet, "in_play", True)):
        form = partial(action_form, partial(declare_contest, sheet))
        yield offer("contest", "Opposed roll", form=form, help=REFERENCE.help("Opposed roll"))
    if not sheet.minions:
        form = partial(ask_compel, sheet)
        yield Offer(
            "compel",
            "Compel",
            GM,
            form=form,
            about=sheet.id,
            help=REFERENCE.help("Compel"),
            weight="quiet",
        )


def _is_engaged(sight: Sight) -> bool:
    contested = any(not one.is_won for one in sight.all(Contest))
    return contested or any(one.result == "open" for one in sight.all(Task))


def _is_crowded(sight: Sight) -> bool:
    return len(sight.public().values_of(Sheet, "id")) > CROWD


def crowd_moves(sight: Sight) -> Iterator[Offer]:
    if not _is_crowded(sight):
        return
    played = sight.claimed()
    able = [one for one in sight.public().all(Sheet) if one.in_play]
    unplayed = [one for one in able if one.id not in played]
    offer = partial(Offer, by=GM, weight="quiet")
    if unplayed and able[1:]:
        form = partial(action_form, lambda ask: declare_contest(_ask_who(unplayed, ask), ask))
        help = REFERENCE.help("Opposed roll")
        yield offer("contest", "Make an opposed roll", form=form, help=help)
    if persons := [one for one in unplayed if not one.minions]:
        yield offer(
            "compel",
            "Compel someone",
            form=lambda ask: ask_compel(_ask_who(persons, ask), ask),
            help=REFERENCE.help("Compel"),
        )


def _ask_who(sheets: list[Sheet], ask: Ask) -> Sheet:
    return ask.one_of("who", "Who", named(sheets))


def read_roll(sizes: Sequence[int], faces: Sequence[int], listed: bool) -> RollReading | None:
    """Reads four Fate dice from the roll box as a rung of the ladder."""
    if [*sizes] != [FUDGE] * DICE:
        return None
    return RollReading("4dF", rung(read(faces)), [Handful("", tuple(Die(FUDGE, f) for f in faces))])


def owed(sight: Sight) -> Iterator[str]:
    for conflict in sight.all(Conflict):
        if conflict.state == "running":
            yield f"“{conflict.name}” is in exchange {conflict.exchanges + 1}."
    for contest in sight.all(Contest):
        if not contest.is_won:
            yield f"“{contest.name}” is in exchange {contest.exchange}."
    party = {sheet.id: sheet for sheet in sight.party(Sheet)}
    for one in sight.all(Consequence):
        if one.on in party:
            yield f"{party[one.on].name} has a {one.severity} consequence: {one.called}."
    for sheet in party.values():
        if sheet.owed:
            yield f"{sheet.name} is owed {counted(sheet.owed, 'Fate point')}."
