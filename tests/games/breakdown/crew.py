"""A Breakdown table on which a Conflict is set up in a line."""

from tableside.games.breakdown import GAME
from tableside.games.breakdown.conflicts.conflict import Stage
from tableside.games.breakdown.debts import Snap
from tableside.games.breakdown.opening import Opening
from tableside.games.breakdown.pro import Pool, Pro
from tableside.kit import GM
from tableside.testing import Rig


class Crew(Rig):
    def __init__(self, **rules):
        super().__init__(GAME, **rules)

    def pro(self, name, focus=3, compassion=3, fury=3, maximum=8):
        pools = {"focus": focus, "compassion": compassion, "fury": fury}
        return self.put(Pro(name=name, **{p: Pool(dice, maximum) for p, dice in pools.items()}))

    def opening(self, holder, about=None):
        holder_id = GM if holder == GM else holder.id
        return self.put(Opening(pro=(about or holder).id, holder=holder_id))

    def start(self, pro, pool, darkness, **opposition):
        """A Pro starts a Conflict with so many Darkness dice."""
        self.act("conflict", by=pro, against=GM, pool=pool)
        self.act("oppose", dice=darkness, **opposition)

    def roll(self, **faces):
        """Each party's real dice, by name."""
        for name, dice in faces.items():
            self.act("roll-pool", by=GM if name == "Darkness" else name, dice=dice)

    def fight(self, pro, pool, faces, darkness):
        """A whole Conflict of one Pro, up to its narration."""
        self.start(pro, pool, len(darkness))
        self.roll(**{pro.name: faces, "Darkness": darkness})
        self.act("narrate")

    @property
    def winner(self):
        who = self.only(Stage).conflict.winner
        return "Darkness" if who == GM else self.sight.get(Pro, who).name

    @property
    def result(self):
        """The winner, then the Tone or the Tones that tie."""
        return self.winner, *self.only(Stage).tones

    def pools(self, pro):
        """Focus, Compassion and Fury."""
        return tuple(pool.dice for pool in self.get(pro).pools.values())

    def owes(self, pro):
        return [snap.called for snap in self.all(Snap) if snap.pro == pro.id]
