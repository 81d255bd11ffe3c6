"""Every seat making random moves, edits and undos, with the table checked after each."""

from collections import Counter
from random import Random

from msgspec import json

from tableside.bots.whim import whim
from tableside.engine.forms import fields
from tableside.engine.forms.fields import Field
from tableside.engine.record import Record
from tableside.engine.seat import Viewer
from tableside.engine.sections import Held
from tableside.log.entry import Entry
from tableside.testing.invariants import Invariants, check_no_hidden_id, check_undone
from tableside.testing.rig import Rig

# These would end the test, not the game.
_LEFT_ALONE = {"remove-seat", "pause", "rename"}


def play_at_random(rig: Rig, actions: int, *, seed: int = 0) -> Counter[str]:
    """The checked random play of `conforms`, from wherever a table stands."""
    random = Random(seed)
    verbs: Counter[str] = Counter()
    invariants = Invariants(rig)
    for _ in range(actions):
        viewer, held = _pick(rig, random)
        try:
            entry = _answer(rig, viewer, held, random)
            before = dict(rig.referee.state.records)
            rig.commit(entry)
            invariants.check()
            if entry.undoable and random.random() < 0.08:
                rig.act("undo")
                check_undone(rig, entry, before)
                invariants.check()
        except Exception as error:
            recent = " > ".join(entry.verb for entry in rig.entries[-8:])
            error.add_note(
                f"Seed {seed}, at “{held.offer.label}” ({held.offer.verb}), after {recent}"
            )
            raise
        verbs[entry.verb] += 1
    return verbs


def _pick(rig: Rig, random: Random) -> tuple[Viewer, Held]:
    referee = rig.referee
    offered = [
        (viewer, held)
        for viewer in referee.viewers.values()
        for held in referee.offers(viewer)
        if held.offer.verb not in _LEFT_ALONE
        # A player's undo may be blocked by something that they cannot see.
        and (held.group != "undo" or viewer.is_gm)
    ]
    luck = random.random()
    pools = [
        [pair for pair in offered if luck < 0.65 and pair[1].group == "play" and pair[1].step],
        [pair for pair in offered if luck < 0.85 and pair[1].group == "play"],
        offered,
    ]
    pool = next(filter(None, pools))
    # By verb first, so that a verb with many offers does not crowd out the others.
    verb = random.choice(sorted({held.offer.verb for _, held in pool}))
    return random.choice([pair for pair in pool if pair[1].offer.verb == verb])


def _answer(rig: Rig, viewer: Viewer, held: Held, random: Random) -> Entry[Record]:
    """Answers an offer three ways, which must agree: as asked, in a preview, and all at once."""
    answers: dict[str, object] = {}
    choose = _edit if held.offer.verb == "edit" else whim

    def respond(field: Field) -> object:
        assert field.name not in answers, f"Two fields are called {field.name}."
        if isinstance(field, fields.OneOf | fields.SomeOf):
            values = [option.value for option in field.options]
            assert len(set(values)) == len(values), f"Options of {field.name} share a value."
        answers[field.name] = choose(random, field)
        return answers[field.name]

    referee = rig.referee
    referee.perform(viewer, held, respond)
    preview = referee.draft(viewer.seat.id, held.id, answers).preview()
    assert [field.name for field in preview.fields] == list(answers), "The preview asks otherwise."
    assert not preview.problems, preview.problems
    check_no_hidden_id(rig, viewer, json.encode(preview))
    return referee.decide(viewer.seat.id, held.id, answers)


def _edit(random: Random, field: Field) -> object:
    """Leaves most of a record alone, and takes some numbers to the ends of what it can store."""
    if isinstance(field, fields.Text) or random.random() < 0.1:
        if isinstance(field, fields.Integer) and random.random() < 0.5:
            return random.choice([field.min, field.max])
        return whim(random, field)
    return field.stand_in()
