"""What must hold of any game, checked while bots play it at random."""

from collections import Counter
from functools import partial
from random import Random

from msgspec import json

from tableside.bots.whim import whim
from tableside.engine import fields
from tableside.engine.fields import Field
from tableside.engine.game import Game
from tableside.engine.offer import Step
from tableside.engine.play import Play
from tableside.engine.record import GM_ONLY, Character, Record
from tableside.engine.referee import News
from tableside.engine.screen import Screen
from tableside.engine.seat import Viewer
from tableside.engine.sections import Held
from tableside.engine.undo import reversible
from tableside.engine.upgrade import tag_of
from tableside.log.entry import Entry
from tableside.testing.rig import Rig
from tableside.testing.twins import Twins

# These would end the test, not the game.
_LEFT_ALONE = {"remove-seat", "pause", "rename"}


def conforms(
    game: Game, starter: str | bool = True, *, seed: int = 0, actions: int = 120, **rules: object
) -> Counter[str]:
    """Plays at random, with undo and override, and counts the verbs that were used.

    After every entry: the table is stored and reopened unchanged; every open step can be answered;
    each screen, kept up by news alone, equals a fresh one; and no player was sent a hidden id.
    Every offered answer must be accepted. Last, twins check that the GM's secrets do not show.
    """
    rig = Rig(game, starter, seed=seed, **rules)
    party = rig.sight.public().party(Character)
    rig.seat("Sam", *party[:1])
    rig.seat("李", *party[1:3])
    verbs = play_at_random(rig, actions, seed=seed)
    twins = Twins(game, starter, seed=seed, **rules)
    twins.differ(_keep_secrets, lambda rig: None)
    twins.play(actions // 8, seed)
    return verbs


def _keep_secrets(rig: Rig) -> None:
    rig.act("note", text="The butler did it.", secret=True)
    rig.act("add-counter", name="Doom", secret=True)
    rig.act("plan-scene", title="The cellar")
    if oppose := rig.game.oppose:

        def hide_a_foe(play: Play) -> None:
            oppose(play, "Lurker", "Waits in the dark")
            play.lines.clear()
            for write in play.pending.writes():
                if write.before is None and write.after:
                    play.change(write.after, audience=GM_ONLY)

        rig.do(hide_a_foe)


def play_at_random(rig: Rig, actions: int, *, seed: int = 0) -> Counter[str]:
    """The checked random play of `conforms`, from wherever a table stands."""
    random = Random(seed)
    verbs: Counter[str] = Counter()
    mirrors = [_Mirror(rig, seat) for seat in rig.referee.viewers]
    for _ in range(actions):
        viewer, held = _pick(rig, random)
        try:
            entry = _answer(rig, viewer, held, random)
            before = dict(rig.referee.state.records)
            rig.commit(entry)
            _check(rig, mirrors)
            if entry.undoable and random.random() < 0.08:
                rig.act("undo")
                _check_undone(rig, entry, before)
                _check(rig, mirrors)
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
    answers: dict[str, object] = {}
    sparing = held.offer.verb == "edit"

    def respond(field: Field) -> object:
        assert field.name not in answers, f"Two fields are called {field.name}."
        if isinstance(field, fields.OneOf | fields.SomeOf):
            values = [option.value for option in field.options]
            assert len(set(values)) == len(values), f"Options of {field.name} share a value."
        untouched = sparing and random.random() < 0.9
        answers[field.name] = field.stand_in() if untouched else whim(random, field)
        if answers[field.name] == "" and isinstance(field, fields.Text) and field.required:
            answers[field.name] = whim(random, field)
        return answers[field.name]

    referee = rig.referee
    referee.perform(viewer, held, respond)
    preview = referee.draft(viewer.seat.id, held.id, answers).preview()
    assert [field.name for field in preview.fields] == list(answers), "The preview asks otherwise."
    assert not preview.problems, preview.problems
    _check_no_hidden_id(rig, viewer, json.encode(preview))
    return referee.decide(viewer.seat.id, held.id, answers)


class _Mirror:
    """A screen as a client holds it: one whole, and then only news."""

    def __init__(self, rig: Rig, seat: str) -> None:
        self.seat = seat
        screen = Screen(rig.referee, seat)
        self.sections = json.decode(json.encode(screen.whole().sections))
        rig.listeners.append(partial(self._hear, screen))

    def _hear(self, screen: Screen, news: News) -> None:
        changed = json.decode(screen.news(news) or b"{}").get("sections", {})
        self.sections = {key: one for key, one in (self.sections | changed).items() if one}


def _check(rig: Rig, mirrors: list[_Mirror]) -> None:
    live = rig.referee
    for write in rig.entries[-1].writes:
        if write.after:
            assert "/" in tag_of(type(write.after)), f"{type(write.after)} needs a versioned tag."
    rig.reload()
    fresh, rig.referee = rig.referee, live
    assert fresh.state.records == live.state.records, "The table changed in being stored."
    for mirror in mirrors:
        viewer = fresh.viewer(mirror.seat)
        whole = json.encode(Screen(fresh, mirror.seat).whole().sections)
        expected = json.decode(whole)
        for key in expected.keys() | mirror.sections.keys():
            have, want = mirror.sections.get(key), expected.get(key)
            assert have == want or key.startswith("999"), f"A screen has\n{have}\nand not\n{want}"
        _check_no_hidden_id(rig, viewer, whole + json.encode(fresh.sight(viewer).all(Record)))
    gm = fresh.viewer(rig.gm.id)
    answerable = {
        held.place[1]
        for viewer in fresh.viewers.values()
        for held in fresh.moves(viewer)
        if held.step
    }
    for step in rig.all(Step):
        assert step.id in answerable, f"Nobody can answer {step}."
        assert gm.sees(step.audience), f"The GM cannot see {step}."


def _check_no_hidden_id(rig: Rig, viewer: Viewer, sent: bytes) -> None:
    """An id may linger once its record is hidden again; one that was never shown may not appear."""
    for record in rig.all(Record):
        if not viewer.sees(record.audience) and record.id.encode() in sent:
            writes = (w for entry in rig.entries for w in entry.writes if w.id == record.id)
            shown = any(w.after and w.after.audience != record.audience for w in writes)
            assert shown or not record.id[0].isdigit(), (
                f"{viewer.seat.name} is sent the id of {record}."
            )


def _check_undone(rig: Rig, entry: Entry[Record], before: dict[str, Record]) -> None:
    lasting = {write.id for write in entry.writes if not reversible(write)}
    after = rig.referee.state.records
    for id in (before.keys() | after.keys()) - lasting:
        assert before.get(id) == after.get(id), f"Undo left {after.get(id)}, not {before.get(id)}."
