"""Every seat making random moves, edits and undos, with the table checked after each."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from msgspec import json

from tableside.bots.random_answers import random_answer
from tableside.engine.forms import fields
from tableside.engine.forms.fields import Field, Preview
from tableside.engine.offer import Step
from tableside.engine.record import Character
from tableside.engine.referee import Referee
from tableside.engine.seat import Viewer
from tableside.engine.sections import PlacedOffer
from tableside.refusal import Refusal
from tableside.testing import scene_checks
from tableside.testing.invariants import (
    Invariants,
    check_no_hidden_id,
    check_nothing_vanished,
    concluded_by,
)
from tableside.testing.random_preparing import SCENE_CHANGES, pick_preparing
from tableside.testing.rig import Rig
from tableside.testing.secret_words import SecretWords
from tableside.testing.sheet_checks import check_verbs_are_distinct
from tableside.testing.undo_check import Played, UndoCheck

# These would end the test, not the game.
_LEFT_ALONE = {"pause", "rename"}
_UPSETS = {"hide", "reveal", "delete", "edit", "bench", "release", "remove-seat"}
_ENOUGH_CHARACTERS = 2
_PREPARING = 0.2
"""The chance that the GM prepares something before an action."""
_ON_SHEETS = 0.75


def play_at_random(rig: Rig, actions: int, *, seed: int = 0) -> Counter[str]:
    """The checked random play of `conforms`, from wherever a table stands."""
    random = Random(seed)
    play = RandomPlay(rig, random)
    verbs: Counter[str] = Counter()
    for _ in range(actions):
        if random.random() < _PREPARING:
            referee, placed = pick_preparing(rig, random)
            with _noting(rig, f"Seed {seed}, preparing", placed):
                play.prepare(referee, placed)
        viewer, placed = play.pick()
        with _noting(rig, f"Seed {seed},", placed):
            play.act(viewer, placed)
        verbs[placed.offer.verb] += 1
    return verbs


def change_sheets_at_random(rig: Rig, actions: int, *, seed: int = 0) -> Counter[str]:
    """The same checked play, in which most actions are answers to the offers on sheets."""
    random = Random(seed)
    play = RandomPlay(rig, random)
    verbs: Counter[str] = Counter()
    for _ in range(actions):
        check_verbs_are_distinct(rig.referee)
        viewer, placed = (random.random() < _ON_SHEETS and play.pick_on_sheet()) or play.pick()
        with _noting(rig, f"Seed {seed}, on sheets,", placed):
            play.act(viewer, placed)
        verbs[placed.offer.verb] += 1
    return verbs


@contextmanager
def _noting(rig: Rig, where: str, placed: PlacedOffer) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        recent = " > ".join(entry.verb for entry in rig.entries[-8:])
        error.add_note(f"{where} at “{placed.offer.label}” ({placed.offer.verb}), after {recent}")
        raise


class RandomPlay:
    def __init__(self, rig: Rig, random: Random, *, undoing: bool = True) -> None:
        self._rig, self._random, self._undoing = rig, random, undoing
        self._invariants = Invariants(rig)
        self._words = SecretWords(rig)
        self._undo = UndoCheck(rig)

    def pick(self) -> tuple[Viewer, PlacedOffer]:
        """Mostly the game's moves. It also makes things, and upsets procedures half-way."""
        rig, random = self._rig, self._random
        has_prepared = any(entry.preparing for entry in rig.referee.recent)
        offered = [
            (viewer, placed)
            for viewer in rig.referee.viewers.values()
            for placed in rig.referee.offers(viewer)
            if placed.offer.verb not in _LEFT_ALONE
            # An undo may be blocked by a later action: a secret one, or one that prepared a scene.
            and (placed.offer.verb != "undo" or (viewer.is_gm and not has_prepared))
        ]
        few = len(rig.sight.party(Character)) < _ENOUGH_CHARACTERS
        upsetting, luck = rig.sight.exists(Step), random.random()
        kinds: list[tuple[bool, Callable[[PlacedOffer], object]]] = [
            (few and luck < 0.5, lambda placed: placed.offer.verb == "create-character"),
            (upsetting and luck < 0.12, lambda placed: placed.offer.verb in _UPSETS),
            (0.6 < luck < 0.66, lambda placed: placed.offer.verb in SCENE_CHANGES),
            (luck < 0.65, lambda placed: placed.group == "play" and placed.step),
            (
                luck < 0.2,
                lambda placed: placed.group == "edit" and placed.offer.verb not in _UPSETS,
            ),
            (luck < 0.85, lambda placed: placed.group == "play"),
        ]
        pools = ([pair for pair in offered if fits(pair[1])] for wanted, fits in kinds if wanted)
        return self._any_of(next(filter(None, pools), offered))

    def pick_on_sheet(self) -> tuple[Viewer, PlacedOffer] | None:
        referee = self._rig.referee
        viewers = referee.viewers.values()
        pool = [(viewer, placed) for viewer in viewers for placed in referee.sheet_offers(viewer)]
        return self._any_of(pool) if pool else None

    def _any_of(self, pool: list[tuple[Viewer, PlacedOffer]]) -> tuple[Viewer, PlacedOffer]:
        random = self._random
        # By verb first, so that a verb with many offers does not crowd out the others.
        verb = random.choice(sorted({placed.offer.verb for _, placed in pool}))
        return random.choice([pair for pair in pool if pair[1].offer.verb == verb])

    def act(self, viewer: Viewer, placed: PlacedOffer) -> None:
        """Answers an offer three ways, which must agree: as asked, in a preview, and at once."""
        rig = self._rig
        answers = self._any_answers(rig.referee, viewer, placed)
        preview = self._preview(rig.referee, viewer, placed, answers)
        concluded = concluded_by(rig.referee, viewer, placed, answers)
        if placed.offer.verb in SCENE_CHANGES:
            scene_checks.check_leaving_and_returning(rig)
        rig.wait()
        now, dice = rig.now, rig.referee.random.getstate()
        rig.commit(entry := rig.referee.decide(viewer.seat.id, placed.id, answers))
        self._invariants.check()
        check_nothing_vanished(entry, viewer, placed, preview.remarks, concluded)
        scene_checks.check_nothing_prepared_is_lost(entry, rig.referee.state)
        self._words.check(entry, (placed.offer.label, preview))
        self._undo.add(Played(entry, now, dice))
        if placed.offer.verb == "remove-seat":
            self._replace_player()
        else:
            self._sometimes_undo()

    def prepare(self, scene: Referee, placed: PlacedOffer) -> None:
        """Answers an offer in a scene that is being prepared. No player may hear of it."""
        rig = self._rig
        answers = self._any_answers(scene, scene.gm, placed)
        self._preview(scene, scene.gm, placed, answers)
        rig.wait()
        now, dice = rig.now, rig.referee.random.getstate()
        entry = scene.decide(rig.gm.id, placed.id, answers)
        scene_checks.check_only_prepared(entry)
        sent = self._invariants.sent_to_players
        rig.commit(entry)
        assert self._invariants.sent_to_players == sent, "Preparing sent a player something."
        self._invariants.check()
        self._undo.add(Played(entry, now, dice))
        self._sometimes_undo()

    def _sometimes_undo(self) -> None:
        if self._undoing and self._random.random() < 0.08:
            self._undo.undo_one(self._random)
            self._invariants.check()
            self._words.check(self._rig.entries[-1], ())

    def _any_answers(
        self, referee: Referee, viewer: Viewer, placed: PlacedOffer
    ) -> dict[str, object]:
        try:
            return self._answers(referee, viewer, placed, marked=True)
        except Refusal:  # One of its texts has a notation, as dice do.
            return self._answers(referee, viewer, placed, marked=False)

    def _answers(
        self, referee: Referee, viewer: Viewer, placed: PlacedOffer, *, marked: bool
    ) -> dict[str, object]:
        random, answers = self._random, dict[str, object]()
        choose = _edit if placed.offer.verb == "edit" else random_answer

        def respond(field: Field) -> object:
            assert field.name not in answers, f"Two fields are called {field.name}."
            if isinstance(field, fields.OneOf | fields.SomeOf):
                values = [option.value for option in field.options]
                assert len(set(values)) == len(values), f"Options of {field.name} share a value."
            free = isinstance(field, fields.Text) and not (field.suggestions or field.file)
            mark = marked and free and random.random() < (0.2 if field.stand_in() else 0.7)
            answers[field.name] = self._words.new() if mark else choose(random, field)
            return answers[field.name]

        (self._rig.referee if placed.group == "table" else referee).perform(viewer, placed, respond)
        return answers

    def _preview(
        self, referee: Referee, viewer: Viewer, placed: PlacedOffer, answers: dict[str, object]
    ) -> Preview:
        preview = referee.draft(viewer.seat.id, placed.id, answers).preview()
        asked = [field.name for field in preview.fields]
        assert asked == list(answers), "The preview asks otherwise."
        assert not preview.problems, preview.problems
        check_no_hidden_id(self._rig, viewer, json.encode(preview))
        return preview

    def _replace_player(self) -> None:
        self._rig.join(f"Player {len(self._rig.entries)}")
        self._invariants.check()
        self._undo.restart()


def _edit(random: Random, field: Field) -> object:
    """Leaves most of a record alone, and takes some numbers to the ends of what it can store."""
    if isinstance(field, fields.Text) or random.random() < 0.1:
        if isinstance(field, fields.Integer) and random.random() < 0.5:
            return random.choice([field.min, field.max])
        return random_answer(random, field)
    return field.stand_in()
