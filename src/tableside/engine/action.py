"""Carries out one action on a `Play`, and makes the entry that the log keeps of it."""

from msgspec import structs

from tableside.dice.faces import real_dice_marks
from tableside.engine import losses
from tableside.engine.dependence import reversible
from tableside.engine.forms.ask import Ask
from tableside.engine.forms.fields import Dice
from tableside.engine.forms.trial import Trial
from tableside.engine.ids import Ids
from tableside.engine.narration import tell_words
from tableside.engine.offer import Effect, Step
from tableside.engine.play import Play
from tableside.engine.record import GM, Record
from tableside.engine.seat import Seat, Viewer
from tableside.engine.sections import PlacedOffer
from tableside.engine.undo import History
from tableside.log.entry import Entry
from tableside.log.line import Line
from tableside.refusal import Refusal

_EDITS = ("edit", "table")


class Action:
    """One action, which would be entry `number` of the log. It changes only its `Play`.

    With no `history` nothing is ever undone, so the entry goes without what only undo needs.
    """

    def __init__(
        self, play: Play, ids: Ids, number: int, request: str, history: History | None
    ) -> None:
        self._play, self._ids, self._number, self._request = play, ids, number, request
        self._history = history

    def of_effect(self, verb: str, label: str, effect: Effect) -> Entry[Record]:
        """Runs an effect that no offer stands behind."""
        _carry_out(effect, None, self._play)
        return self._entry(verb, label, "", False)

    def of_offer(
        self, placed: PlacedOffer, ask: Ask | None, seat: Seat, player: Seat | None
    ) -> Entry[Record]:
        """Runs an offer's form with `ask`, and then its effect. `seat` may act for a `player`."""
        offer, play = placed.offer, self._play
        play.is_edit = placed.group in _EDITS
        effect = offer.form(ask) if ask and offer.form else offer.do
        if effect is None:
            raise TypeError(f"The offer “{offer.verb}” has neither `do` nor `form`.")
        if player:
            play.marks = (f"{seat.name} for {player.name}",)
        _carry_out(effect, placed.step, play)
        if ask and ask.narration:
            tell_words(play, ask.narration)
        if player and not play.lines:
            audience = placed.step.audience if placed.step else (player.id, seat.id)
            play.whisper(audience, f"{play.who} answered for {player.name}.", style="aside")
        # The label of an edit or an undo may hold someone's words, where erasing would miss them.
        label = "" if play.undoes or (placed.group == "edit" and play.lines) else offer.label
        told = placed.group == "play" and bool(play.lines)
        if self._history is None:
            return self._entry(offer.verb, label, offer.by, told)
        rolled = False
        if ask and ask.rolled:
            rolled, marks = True, real_dice_marks(ask.typed_faces)
            if self._history.second_tries.is_one(offer, play.lines):
                marks += ("rolled again after an undo",)
            if marks:
                play.lines = [_marked(line, marks) for line in play.lines]
        entry = self._entry(offer.verb, label, offer.by, told)
        keeps_answers = entry.undoable or not offer.all_in_lines
        typed, answers = ask.given() if ask and keeps_answers else ({}, {})
        return structs.replace(
            entry,
            offer=placed.stored_key if keeps_answers else "",
            typed=typed,
            answers=answers,
            rolled=rolled,
            rolled_for=offer.rolls_for if rolled else (),
        )

    def _entry(self, verb: str, label: str, by: str, told: bool) -> Entry[Record]:
        play = self._play
        writes = play.pending.writes()
        changed = told or any(map(reversible, writes))
        undoable = changed and not play.undoes and self._number > 1
        return Entry(
            number=self._number,
            id=self._ids.next(),
            request=self._request,
            seat=play.seat.id if play.seat else "",
            verb=verb,
            label=label,
            by=by,
            reads=tuple(sorted(play.reads)) if undoable and self._history else (),
            writes=writes,
            lines=tuple(play.lines),
            undoable=undoable,
            revealed=play.revealed,
            preparing=play.preparing,
            undoes=play.undoes,
        )


def needs_warnings(placed: PlacedOffer, trial: Trial) -> bool:
    """Says whether to try an offer out for the GM. A move of the rules explains itself."""
    offer = placed.offer
    by_the_rules = placed.group == "play" and offer.by != GM and not offer.grave
    rolls = any(isinstance(field, Dice) for field in trial.fields)
    return not (by_the_rules or rolls or placed.group == "undo") and trial.complete


def warnings_of(placed: PlacedOffer, trial: Trial, gm: Viewer, play: Play) -> list[str]:
    """Lists what else an offer would take away, by running it on a `Play` that is thrown away."""
    play.is_edit = placed.group in _EDITS
    try:
        _carry_out(placed.offer.do or trial.effect, placed.step, play)
    except Refusal:
        return []
    if placed.group == "play":
        return list(losses.drop_warnings(play, placed.step, gm))
    return list(losses.warnings(play, placed.step, placed.offer.about, gm))


def _carry_out(effect: Effect, step: Step | None, play: Play) -> None:
    """Runs an effect, with all that follows from it. `step` is the one that it answers."""
    play.answering = step.id if step else ""
    if following := effect(play):
        play.put(structs.replace(following, id=step.id) if step else following)
    elif step:
        play.remove(step)
    play.settle()
    losses.announce_dropped(play, step)


def _marked(line: Line, marks: tuple[str, ...]) -> Line:
    return structs.replace(line, marks=line.marks + marks) if line.dice else line
