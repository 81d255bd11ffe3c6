"""What a character can do at any time, with or without a conflict."""

from collections.abc import Iterator, Sequence
from functools import partial

from tableside.kit import FUDGE, Die, Handful, Offer, Reading, Sight, counted

from .actions.check import declare_contest, declare_test, rivals
from .aspect import Consequence
from .compel import compel_offer
from .conflict import Conflict, Order
from .dice import DICE, read
from .ladder import rung
from .rolling import action_form
from .sheet import Sheet


def sheet_moves(sheet: Sheet, sight: Sight) -> Iterator[Offer]:
    if sheet.hidden or not sheet.standing:
        return
    # In a conflict these give way to the turn's own actions.
    aside = sheet.npc or sight.exists(Order)
    offer = partial(Offer, by=sheet.id, about=sheet.id, weight="quiet" if aside else None)
    help = "Your skill and four Fate dice, against a difficulty. Meet it to succeed."
    form = partial(action_form, partial(declare_test, sheet))
    yield offer("test", "Test a skill", form=form, help=help)
    if rivals(sheet, sight):
        help = "Both of you roll, and the higher effort wins."
        form = partial(action_form, partial(declare_contest, sheet))
        yield offer("contest", "Contest", form=form, help=help)
    if not sheet.minions:
        yield compel_offer(sheet)


def read_roll(sizes: Sequence[int], faces: Sequence[int], listed: bool) -> Reading | None:
    """Four Fate dice from the roll box land on the ladder."""
    if [*sizes] != [FUDGE] * DICE:
        return None
    return Reading("4dF", rung(read(faces)), [Handful("", tuple(Die(FUDGE, f) for f in faces))])


def owed(sight: Sight) -> Iterator[str]:
    for conflict in sight.all(Conflict):
        if conflict.state == "running":
            yield f"“{conflict.name}” is in exchange {conflict.exchanges + 1}."
    party = {sheet.id: sheet for sheet in sight.party(Sheet)}
    for one in sight.all(Consequence):
        if one.on in party:
            yield f"{party[one.on].name} has a {one.severity} consequence: {one.called}."
    for sheet in party.values():
        if sheet.owed:
            yield f"{sheet.name} is owed {counted(sheet.owed, 'Fate point')}."
