"""A character's sheet, for a player's hero, a named opponent or a group of minions."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, field, structs

from tableside.kit import UNEDITED, Ask, Character
from tableside.kit.text import is_plural

from .biography import Growth, Heading, Phase
from .ladder import Rank
from .ranks import Ranks, WrittenSkills, all_ranks, best_among, rank_of, ranks_among
from .ruleset import Ruleset
from .skills import Kind, Skill, meant
from .stress import Boxes, Track, TrackRule
from .stunt import Stunt
from .typed_lists import read_tracks, write_tracks
from .weapon import Weapon

MOST = 99
"""The limit of any count: Fate points, minions, a rating."""
BEST_MINIONS = 3
CROWD = 30
"""With more characters in sight than this, those whom nobody plays share the offers whose forms
list much of the table. One each would make the GM's view grow with the square of their number."""

Side = Literal["players", "opposition", "neither"]
Count = Annotated[int, Meta(ge=0, le=MOST)]

SIDE_NAMES: dict[Side, str] = {
    "players": "The players",
    "opposition": "The opposition",
    "neither": "Neither",
}
CORE_REFRESH, LEAST_REFRESH = 3, 1
FREE_STUNTS = 3

# The smallest groups of minions that earn +1, +2, +3 and +4.
_GROUP_SIZES = (2, 4, 7, 10)
_SINGULAR = {"are": "is", "have": "has", "try": "tries", "study": "studies"}


class Minions(Struct, frozen=True):
    """A group that rolls once. Each has `quality` as every skill, and takes that much stress."""

    quality: Annotated[int, Meta(ge=1, le=BEST_MINIONS)] = 1
    count: Annotated[int, Meta(ge=1, le=MOST)] = 1
    stress: Annotated[int, Meta(ge=0, le=999)] = 0

    @property
    def standing(self) -> int:
        return max(self.count - self.stress // self.quality, 0)

    @property
    def bonus(self) -> int:
        return bisect_right(_GROUP_SIZES, self.standing)


def _ask_tracks(ask: Ask, sheet: "Sheet") -> tuple[TrackRule, ...]:
    label, before = "Stress tracks of its own", write_tracks(sheet.own_tracks)
    help = "One on each line, such as “Corruption: 4 boxes”."
    text = ask.text("own_tracks", label, default=before, long=True, help=help, tucked=True)
    return sheet.own_tracks if text == before else read_tracks(text, (), tuple(sheet.skills))


class Sheet(Character, frozen=True, kw_only=True, dict=True, tag="fate.sheet/1"):
    side: Side = "players"
    aspects: tuple[str, ...] = ()
    skills: dict[str, Rank] = field(default_factory=dict)
    stunts: tuple[Stunt, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    fate_points: Annotated[Count, Meta(title="Fate points")] = 0
    refresh: Annotated[Count | None, Meta(title="A refresh of its own")] = None
    condensed: Annotated[bool, Meta(title="Stress boxes of one point each (Condensed)")] = False
    minions: Minions | None = None
    state: Literal["standing", "taken-out", "conceded"] = "standing"
    """Conceding in play makes a `Withdrawal` from one conflict. Set here, it holds for all that
    are running, until the scene ends or they begin another."""
    health: Annotated[tuple[int, ...], UNEDITED] = ()
    """The numbers of the marked boxes; likewise `composure`."""
    composure: Annotated[tuple[int, ...], UNEDITED] = ()
    stress: Annotated[dict[Track, tuple[int, ...]], UNEDITED] = field(default_factory=dict)
    """The marked boxes of any other track."""
    own_skills: Annotated[tuple[Skill, ...], UNEDITED] = ()
    """What the skills that came with an imported sheet serve for, unless the table's list says."""
    own_tracks: Annotated[
        tuple[TrackRule, ...], Meta(title="Stress tracks of its own", extra={"ask": _ask_tracks})
    ] = ()
    owed: Annotated[int, UNEDITED] = 0
    """Fate points that others paid to use this character's aspects, not yet handed over."""
    unwritten: Annotated[tuple[Heading, ...], UNEDITED] = ()
    """The first aspect is the high concept and the next the trouble, unless they are named here."""
    extreme: Annotated[str, UNEDITED] = ""
    """The aspect that is an extreme consequence, until the next major milestone."""
    phases: Annotated[tuple[Phase, ...], UNEDITED] = ()
    growth: Annotated[Growth, UNEDITED] = Growth()

    @property
    def standing(self) -> bool:
        return self.state == "standing" and (not self.minions or self.minions.standing > 0)

    @property
    def in_play(self) -> bool:
        return self.standing and not self.benched

    def does(self, deed: str) -> str:
        """Makes a sentence about this character: "Ada attacks", but "Guards attack"."""
        verb = deed.partition(" ")[0].rstrip(".,:")
        rest = deed.removeprefix(verb)
        if not (self.minions and self.minions.count > 1 and is_plural(self.name)):
            verb = _SINGULAR.get(verb) or verb + ("es" if verb.endswith(("s", "ch", "o")) else "s")
        return f"{self.name} {verb}{rest}"

    def grown(self, **added: int) -> Self:
        """Returns the sheet with these numbers added to those of its `growth`."""
        totals = {name: getattr(self.growth, name) + more for name, more in added.items()}
        return structs.replace(self, growth=structs.replace(self.growth, **totals))

    @cached_property
    def _written(self) -> WrittenSkills:
        return WrittenSkills(tuple(self.skills.items()), self.npc)

    def own(self, ruleset: Ruleset) -> Ruleset:
        """Returns the table's rules with this sheet's own skills among them."""
        return ruleset.with_skills(self.own_skills)

    def ranks(self, ruleset: Ruleset) -> dict[str, int]:
        return all_ranks(self._written, self.own(ruleset))

    def rated(self, ruleset: Ruleset) -> dict[str, int]:
        """Returns what the sheet shows: every approach, or the skills that are not Mediocre."""
        ranks = self.ranks(ruleset)
        if ruleset.by_approach:
            return {name: ranks.get(name, 0) for name in self.every_skill(ruleset)}
        return {name: rank for name, rank in ranks.items() if rank}

    def reranked(self, ranks: Mapping[str, int], ruleset: Ruleset) -> Self:
        """Returns the sheet with these ranks. Choosing approaches keeps its skills for another
        edition, and the reverse."""
        kept = self.own(ruleset).foreign(self.skills)
        others = {name: rank for name, rank in self.skills.items() if name in kept}
        return structs.replace(self, skills={**ranks, **others})

    def every_skill(self, ruleset: Ruleset) -> tuple[str, ...]:
        """Returns the sheet's skills, and then the rest of the table's."""
        return tuple(dict.fromkeys((*self.ranks(ruleset), *self.own(ruleset).skills)))

    def rank(self, skill: str, ruleset: Ruleset) -> int:
        """Returns the rank of a skill named in any edition. An unlisted skill is Mediocre."""
        if self.minions:
            return self.minions.quality
        return rank_of(self._written, skill, self.own(ruleset))

    def ranked(self, skills: tuple[str, ...], ruleset: Ruleset) -> Ranks:
        """Pairs each of these skills with its rank."""
        if self.minions:
            return tuple([(skill, self.minions.quality) for skill in skills])
        return ranks_among(self._written, skills, self.own(ruleset))

    def best(self, skills: tuple[str, ...], ruleset: Ruleset) -> str:
        """Returns the highest of these skills, and of equals the first."""
        if self.minions:
            return skills[0]
        return best_among(self._written, skills, self.own(ruleset))

    @property
    def refresh_before_stunts(self) -> int:
        return CORE_REFRESH + self.growth.refresh

    @property
    def bought_stunts(self) -> int:
        return max(len(self.stunts) - FREE_STUNTS, 0)

    def refresh_in(self, ruleset: Ruleset) -> int:
        if self.refresh is not None:
            return self.refresh
        if ruleset.edition == "sotc":
            return len(self.aspects)
        return max(self.refresh_before_stunts - self.bought_stunts, LEAST_REFRESH)

    def paid(self, points: int) -> Self:
        """Returns the sheet with these Fate points added, or taken if the number is negative."""
        return structs.replace(self, fate_points=min(self.fate_points + points, MOST))

    def tracks(self, ruleset: Ruleset) -> tuple[TrackRule, ...]:
        """Returns the table's tracks, less those whose place its own take, and then its own."""
        if not self.own_tracks:
            return ruleset.tracks
        own = {one.key: one for one in self.own_tracks}
        taken = {kind for one in own.values() for kind in one.kinds}
        kept = {
            one.key: one
            for one in ruleset.tracks
            if one.key in own or not one.kinds or not taken.issuperset(one.kinds)
        }
        return tuple((kept | own).values())

    def track(self, key: Track, kind: Kind | None, ruleset: Ruleset) -> TrackRule:
        """Returns the track with this key, or else the one that takes this kind of harm."""
        tracks = self.tracks(ruleset)
        named = [one for one in tracks if one.key == key]
        fitting = [one for one in (*self.own_tracks, *tracks) if kind in one.kinds]
        return (named or fitting or tracks)[0]

    def box_rule(self, track: TrackRule, ruleset: Ruleset) -> Boxes:
        if ruleset.edition == "sotc":
            return "condensed" if track.ones else "sotc"
        return "condensed" if track.ones or self.condensed else "core"

    def toughness(self, track: TrackRule, ruleset: Ruleset) -> int:
        """Returns the rank of the skill that lengthens a track."""
        return self.rank(track.skill, ruleset) if track.skill else 0

    def boxes(self, track: TrackRule, ruleset: Ruleset) -> range:
        """Returns the numbers of a track's boxes."""
        length = track.length(self.toughness(track, ruleset), self.box_rule(track, ruleset))
        return range(1, length + 1)

    @property
    def marks(self) -> dict[Track, tuple[int, ...]]:
        """Returns the marked boxes of each track that has any, whether or not it is in play."""
        marks = {"health": self.health, "composure": self.composure, **self.stress}
        return {track: boxes for track, boxes in marks.items() if boxes}

    def marked(self, track: Track) -> tuple[int, ...]:
        return self.marks.get(track, ())

    def marking(self, track: Track, boxes: Iterable[int]) -> Self:
        """Returns the sheet with just these boxes of a track marked."""
        marks = self.marks | {track: tuple(sorted(boxes))}
        health, composure = marks.pop("health", ()), marks.pop("composure", ())
        stress = {key: some for key, some in marks.items() if some}
        return structs.replace(self, health=health, composure=composure, stress=stress)

    def skill_meant(self, name: str, ruleset: Ruleset) -> str:
        """Returns the skill that a stunt or weapon names, allowing for a typo; blank if none."""
        return meant(name, (*self.skills, *ruleset.skills)) if name else ""

    def rolled_as(self, name: str, ruleset: Ruleset) -> tuple[str, ...]:
        """Returns this table's names for the skill that a stunt or weapon names."""
        return self.own(ruleset).translated(self.skill_meant(name, ruleset) or name)

    def suits(self, gear: Stunt | Weapon, skill: str, ruleset: Ruleset) -> bool:
        """Says whether a stunt or a weapon can be used with a skill.

        A stunt whose skill is unknown is offered on every roll, since its player switches it on.
        """
        unknown = isinstance(gear, Stunt) and not self.skill_meant(gear.skill, ruleset)
        if not gear.skill or unknown:
            return True
        names = (gear.skill, *self.rolled_as(gear.skill, ruleset))
        return skill.casefold() in map(str.casefold, names)


def opposite(side: Side) -> Side:
    return "opposition" if side == "players" else "players"
