"""The table on which the rulebook's worked examples are played. The game never imports it."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from tableside.kit import EVERYONE, GM_ONLY, Play, Record
from tableside.kit.maps import Attached, Map, Zone, add_zones, attach, link_zones, place_token
from tableside.testing import Rig

from . import GAME
from .aspect import Aspect
from .conflict import Conflict
from .sheet import Sheet
from .turn import Turn

Fields = dict[str, Any]


def dice(total: int) -> list[int]:
    """Returns four Fate dice that add up to this."""
    return [1 if total > 0 else -1] * abs(total) + [0] * (4 - abs(total))


def lay_conflict(
    play: Play, name: str, zones: str, *, hidden: bool = False, track: bool = False, **fields: Any
) -> Conflict:
    """Adds a conflict whose map has a zone for each letter of `zones`, in a row."""
    map = play.put(Map(name=name, track=track, audience=GM_ONLY if hidden else EVERYONE))
    laid = add_zones(play, map.id, [Zone(map=map.id, name=z, x=x) for x, z in enumerate(zones)])
    link_zones(play, map.id, pairwise(zone.id for zone in laid))
    return attach(play, Conflict(name=name, map=map.id, **{"kind": "physical", **fields}))


class Yard(Rig):
    """A conflict in five zones, with Ada and Bram in the first, and Ada to act."""

    def __init__(
        self,
        ada: Fields | None = None,
        bram: Fields | None = None,
        *,
        at: str = "A",
        begin: bool = True,
        conflict: Fields | None = None,
        **rules: Any,
    ) -> None:
        """`ada` and `bram` are fields of their sheets, and Bram stands `at` a zone.

        The GM has no pool unless `rules` give one, so that Bram is not asked to invoke.
        """
        super().__init__(GAME, **{"pool": "no", **rules})
        self.conflict = self.do(lambda play: lay_conflict(play, "Yard", "ABCDE", **conflict or {}))
        self.ada = self.hero("Ada", "A", **ada or {})
        self.bram = self.foe("Bram", at, **bram or {})
        if begin:
            self.begin()

    def hero(self, name: str, zone: str, **fields: Any) -> Sheet:
        return self.stand(self.put(Sheet(name=name, **fields)), zone)

    def foe(self, name: str, zone: str, side: str = "opposition", **fields: Any) -> Sheet:
        return self.hero(name, zone, npc=True, side=side, **fields)

    def stand(self, sheet: Sheet, zone: str) -> Sheet:
        self.do(lambda play: place_token(play, sheet.id, self.zone(zone).id))
        return sheet

    def begin(self) -> None:
        self.act("begin", about=self.conflict)
        self.initiative(Ada=4, Bram=-1)

    def initiative(self, **totals: int) -> None:
        """Rolls these totals for initiative. Whoever is not named rolls -4."""
        fields = [f for f in self.preview("initiative").fields if f.name.startswith("dice")]
        self.act(
            "initiative", {f.name: dice(totals.get(f.label.split(":")[0], -4)) for f in fields}
        )

    def zone(self, name: str) -> Zone:
        return self.named(Zone, name)

    def aspect(self, on: Record | str, text: str = "Smoke", **fields: Any) -> Aspect:
        """Puts an aspect on a record, on the zone of that name, or with "" on the scene."""
        id = self.zone(on).id if isinstance(on, str) and on else getattr(on, "id", "")
        return self.do(lambda play: attach(play, Aspect(text=text, on=id, **fields)))

    def victory(self, kind: Callable[..., Attached], **fields: Any) -> Attached:
        return self.do(lambda play: attach(play, kind(conflict=self.conflict.id, **fields)))

    @property
    def turn(self) -> str:
        return self.sight.get(Sheet, self.only(Turn).who).name
