"""Sets a table up to be rehearsed: its scene, its house rules, its dials, and bots in the seats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random

from msgspec import inspect, structs

from tableside.bots.stand_in import StandIn
from tableside.bots.table_bots import TableBots
from tableside.engine import override
from tableside.engine.forms.field_info import in_words, unwrapped
from tableside.engine.offer import Effect, Step
from tableside.engine.play import Play
from tableside.engine.plugin.game import Game
from tableside.engine.plugin.rehearsal import Dial, dial
from tableside.engine.record import Character, Record, Rules, mentioned_in
from tableside.engine.referee import Referee
from tableside.engine.seat import Seat, Settings
from tableside.engine.sight import Sight
from tableside.engine.state import State
from tableside.refusal import Refusal
from tableside.table.adventures.beginning import begin
from tableside.table.adventures.reading import read_adventure
from tableside.table.house_rules import ruling
from tableside.table.layout import layout_of
from tableside.table.opening import new_referee
from tableside.table.scenes.changing import start_planned
from tableside.table.scenes.records import KeptScene, Scene, scenes_left, scenes_to_come
from tableside.table.scenes.storage import UNTITLED
from tableside.table.zones.records import Map
from tableside.table.zones.secrecy import reveal_map
from tableside.text.phrases import listed, quoted

# Ids are times. These clocks stand still, so that a seed gives the same ids, and the same game.
_LAID, _STAGED, PLAYED = 1 << 20, 14 << 48, 15 << 48

_NEARBY = 4
_DEEPEST_STEP = 5


class RehearsalTable:
    """A copy of what is on a table. Nothing that is done to it reaches the table or its log.

    Other scenes, people who are offstage and the atlas are left out of what the bots play, so a
    run takes no longer in a large campaign.
    """

    def __init__(self, game: Game, records: Iterable[Record], time: int = _STAGED) -> None:
        self.game = game
        self._time = time
        self._aside: list[Record] = []
        self._lay(records)

    @classmethod
    def of_starter(cls, game: Game, starter: str | bool) -> "RehearsalTable":
        referee, _, _ = new_referee(game, starter, clock=lambda: _LAID)
        return cls(game, referee.state.records.values())

    @classmethod
    def of_file(cls, game: Game, text: str, rules: Mapping[str, str]) -> "RehearsalTable":
        """Starts an adventure's first scene."""
        adventure, stage = read_adventure(game, text), cls.of_starter(game, False)
        stage.set_rules(rules)
        stage._do(partial(begin, game, adventure))
        stage._lay(stage.records)
        return stage

    @property
    def records(self) -> list[Record]:
        return list(self._referee.state.records.values())

    @property
    def title(self) -> str:
        scene = self._sight.first(Scene)
        return scene.title if scene else self._referee.settings.title

    @property
    def scene_id(self) -> str:
        scene = self._sight.first(Scene)
        return scene.id if scene else UNTITLED

    @property
    def scenes(self) -> list[KeptScene]:
        """The scenes to come, in order, and then those that were left, the latest first."""
        sight = Sight(State(one for one in self._aside if isinstance(one, KeptScene)), None)
        return [*scenes_to_come(sight), *reversed(scenes_left(sight))]

    @property
    def hidden(self) -> list[Record]:
        """The pieces and people on the table that the GM could reveal."""
        things = (one for one in self._sight.all(Record) if one.kept_with != "table")
        return [one for one in things if one.hidden and (one.concealable or isinstance(one, Map))]

    def made(self, id: str) -> bool:
        """Says whether a record was made in this copy, and so is on no real table."""
        return id.isalnum() and f"{_STAGED:013x}" <= id < f"{PLAYED:013x}"

    def skip_to(self, scene: KeptScene) -> None:
        """Starts a scene as the GM would. A prompt in the way is called off; its costs stand."""

        def skip(play: Play) -> None:
            # Calling off a roll may open the turn that it was part of.
            for _ in range(_DEEPEST_STEP):
                for step in play.all(Step):
                    if not step.waits_with_scene:
                        play.remove(step)
                        step.cancel(play)
                play.settle()
            start_planned(scene, play)

        holders = {scene.id, *scene.cast}
        own = [one for one in self._aside if one.stored_with in holders]
        named = mentioned_in([scene, own])
        shelved = (one for one in self._aside if one.id in named and not one.stored_with)
        brought = {one.id: one for one in (*own, *shelved)}
        self._aside = [one for one in self._aside if one.id not in brought]
        self._referee = self._referee_of([*self.records, *brought.values()])
        self._do(skip)
        self._lay(self.records)

    def reveal(self, things: Sequence[Record]) -> None:
        def reveal(play: Play) -> None:
            for thing in things:
                if isinstance(thing, Map):
                    reveal_map(play, thing.id)
                elif (now := play.find(Record, thing.id)) and now.hidden:
                    override.reveal(now, play)

        if things:
            self._do(reveal)

    def reveal_if_needed(self) -> None:
        """While nothing in sight can be rehearsed, reveals each map, the pieces, then people."""
        maps: list[list[Record]] = [[one] for one in self.hidden if isinstance(one, Map)]
        pieces = [one for one in self.hidden if one.kept_with == "scene"]
        for things in [*maps, pieces, self.hidden]:
            if things and self.lacking:
                self.reveal(things)

    @property
    def lacking(self) -> str:
        """Why the bots would have nothing to play, or blank."""
        try:
            self.cast("bold", "bold")
        except Refusal as refusal:
            return str(refusal)
        return ""

    def set_rules(self, given: Mapping[str, str]) -> None:
        if given:
            self._referee.apply(ruling(self._referee, given))

    def dials(self) -> dict[str, Dial]:
        rehearsal, sight = self.game.rehearsal, self._sight
        own = rehearsal.dials(sight) if rehearsal and rehearsal.dials else ()
        dials: dict[str, Dial] = {}
        for one in (*own, *_rule_dials(sight)):
            name = one.name
            while name in dials:
                name += "+"
            dials[name] = one
        return dials

    def dial(self, name: str) -> Dial:
        dials = self.dials()
        if name not in dials:
            there = f"There are {listed(dials)}." if dials else "This conflict has none."
            raise Refusal(f"There is no number called {quoted(name)} to change. {there}")
        return dials[name]

    def turned(self, name: str, value: int) -> "RehearsalTable":
        """Makes a copy with one dial at another value."""
        turning, stage = (
            self.dial(name),
            RehearsalTable(self.game, self.records, self._time),
        )
        if value not in (*turning.values, turning.now):
            values = listed(map(str, turning.values), "or")
            raise Refusal(f"“{turning.label}” can be {values}.")

        def turn(play: Play) -> None:
            turning.turn(value, play)

        stage._do(turn)
        return stage

    def with_bots(self, players: str, opposition: str) -> list[Record]:
        """Gives the records, with a bot of one of these tempers in each seat that plays anyone.

        The seats stay as they are, since rules count them and secrets are addressed to them.
        """
        party, claimed = self._sight.party(Character), self._sight.claimed()
        unclaimed = tuple(one.id for one in party if one.id not in claimed and not one.hidden)

        def recast(record: Record) -> Record:
            if isinstance(record, Settings):
                return structs.replace(record, paused=False, solo=True)
            if isinstance(record, Seat) and (record.role == "gm" or record.characters):
                return structs.replace(record, bot=opposition if record.role == "gm" else players)
            return record

        return [*map(recast, self.records), StandIn(characters=unclaimed, temper=players)]

    def cast(self, players: str, opposition: str) -> list[Record]:
        """Gives the records `with_bots`, and refuses if the bots would have nothing to play."""
        sight, records = self._sight, self.with_bots(players, opposition)
        bots = TableBots(Referee(self.game, layout_of(self.game), records), Random(0))
        rehearsal = self.game.rehearsal
        ready = rehearsal is None or rehearsal.ready(sight)
        if not sight.party(Character) or not ready or bots.outcome or bots.choose() is None:
            needs = rehearsal.needs if rehearsal else ""
            raise Refusal(f"There is nothing to rehearse in “{self.title}”. {needs}".strip())
        return records

    @property
    def _sight(self) -> Sight:
        return Sight(self._referee.state, None)

    def _lay(self, records: Iterable[Record]) -> None:
        """Puts on the copy those records that are on the table, and sets the rest aside."""
        on_the_table = []
        for record in records:
            if record.shelved or record.stored_with:
                self._aside.append(record)
            else:
                on_the_table.append(record)
        self._referee = self._referee_of(on_the_table)

    def _referee_of(self, records: Iterable[Record]) -> Referee:
        # Each referee has a later clock, so that it gives out none of the last one's ids.
        time = self._time = self._time + _LAID
        return Referee(self.game, layout_of(self.game), records, clock=lambda: time)

    def _do(self, effect: Effect) -> None:
        self._referee.apply(self._referee.enact("stage", "Stage", effect))


def _rule_dials(sight: Sight) -> Iterator[Dial]:
    """Each house rule that is a number, over the values near its own."""
    rules = sight.first(Rules)
    info = inspect.type_info(type(rules)) if rules else None
    for field in info.fields if rules and isinstance(info, inspect.StructType) else ():
        shape, schema, _ = unwrapped(field.type)
        label = schema.get("title", in_words(field.name))
        if rules and isinstance(shape, inspect.IntType):
            now = getattr(rules, field.name)
            least = max(now - _NEARBY, min(now, 0) if shape.ge is None else shape.ge)
            most = now + _NEARBY if shape.le is None else min(now + _NEARBY, shape.le)
            yield dial(label, rules, field.name, range(least, most + 1))
