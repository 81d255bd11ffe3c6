"""The conflict of the rulebook's examples, with what only tests ask of it."""

from tableside.games.fate import examples
from tableside.games.fate.examples import dice, lay_conflict
from tableside.kit.maps import ZoneGraph
from tableside.table.zones.block import ZoneMap

__all__ = ["Yard", "dice", "lay_conflict"]


class Yard(examples.Yard):
    def leave_and_return(self):
        self.act("scene")
        self.act("return-to-scene")

    def border(self, name, enter, leave):
        self.change(self.zone(name), enter=enter, leave=leave)

    def where(self, sheet):
        graph = ZoneGraph.seen(self.sight, self.conflict.map)
        return graph.zones[graph.tokens[sheet.id].zone].name

    def contest(self, verb, total, defence=0, **answers):
        """An opposed action and its defence, with these totals on the dice. An actor who has
        nothing to invoke lets it stand."""
        self.act(verb, dice=dice(total), **answers)
        self.act("defend", dice=dice(defence))
        if self.verbs() & {"keep", "invoke"} == {"keep"}:
            self.act("keep")

    def finish_exchange(self):
        exchanges = self.get(self.conflict).exchanges
        while self.get(self.conflict).exchanges == exchanges:
            self.act("pass")

    @property
    def drawn(self):
        """The map block."""
        panel = next(one for one in self.gm.panels() if one.about == self.conflict.id)
        return next(block for block in panel.blocks if isinstance(block, ZoneMap))

    @property
    def winner(self):
        return self.get(self.conflict).winner
