"""The people of the story: the crew's sheets, and NPCs at each level of detail."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta, Struct, structs

from tableside.kit import UNEDITED, Character, Sight
from tableside.kit.text import is_plural

from .distinction import Distinction, Limit
from .ladder import DEFAULT_CAP, Track, as_die
from .reading import NO_SPARE_DIE
from .traits import Rated, Rating, Size, Trait, TraitSet, TraitSets, Use, dice_of, in_sets, keys_for

STRESS_TRACKS = 5
COMBINED = "Stress"


class Stress(Struct, frozen=True):
    name: str
    rating: Rating = 0


class Person(Character, frozen=True, kw_only=True, dict=True):
    """Anyone who can take part in a Contest."""

    concept: str = ""
    stress: tuple[Stress, ...] = ()

    def cap_on(self, stress: str) -> int:
        raise NotImplementedError

    def likely_pool(self, sight: Sight) -> tuple[int, ...]:
        """Returns the dice that odds assume for this person, before they have chosen."""
        raise NotImplementedError

    @cached_property
    def tracks(self) -> tuple[Track, ...]:
        return tuple(Track(one.name, one.rating, self.cap_on(one.name)) for one in self.stress)

    @cached_property
    def out(self) -> bool:
        return any(track.overcome for track in self.tracks)

    @cached_property
    def worst(self) -> Track:
        """Returns their highest track, or an empty one."""
        return max(self.tracks, key=lambda track: track.rating, default=self.track(COMBINED))

    @property
    def open_tracks(self) -> tuple[Track, ...]:
        """Returns the tracks on which Stress could land, with an empty one while they have room for
        it."""
        room = len(self.stress) < STRESS_TRACKS
        return (*self.tracks, self.track(COMBINED)) if room else self.tracks

    @property
    def free_die(self) -> tuple[int, ...]:
        """Returns the Stress die, if any, that their opposition is likely to roll."""
        return (as_die(self.worst.rating),) if self.worst.rating else ()

    def does(self, one: str, many: str) -> str:
        """Joins this person's name to a verb that agrees with it."""
        return f"{self.name} {one}"

    def track(self, name: str) -> Track:
        """Returns the track of that name, which is empty if it has not been used."""
        known = (track for track in self.tracks if track.name.casefold() == name.casefold())
        return next(known, Track(name, cap=self.cap_on(name)))

    def stress_with(self, track: Track) -> tuple[Stress, ...]:
        ratings = {one.name: one.rating for one in self.stress} | {track.name: track.rating}
        return tuple(Stress(name, rating) for name, rating in ratings.items())


class Sheet(Person, frozen=True, kw_only=True, tag="plot-stress.sheet/1"):
    plot_points: Annotated[int, Meta(ge=0, title="Plot Points")] = 1
    traits: tuple[Trait, ...] = ()
    distinctions: tuple[Distinction, ...] = ()
    achievements: Annotated[int, Meta(ge=0, title="Achievements to spend")] = 0

    def cap_on(self, stress: str) -> int:
        endured = (one.endures.casefold() for one in self.distinctions)
        return 12 if stress and stress.casefold() in endured else DEFAULT_CAP

    def by_set(self, sight: Sight) -> Sequence[tuple[TraitSet, dict[int, Trait]]]:
        """Returns each set that the sheet has traits in, with those traits by their index."""
        return in_sets(self.traits, sight.only(TraitSets).sets)

    @cached_property
    def keys(self) -> list[str]:
        """Returns the answer that picks each trait for a pool."""
        return keys_for(trait.name for trait in self.traits)

    @cached_property
    def distinction_keys(self) -> list[str]:
        return keys_for(one.name for one in self.distinctions)

    def having_used(self, *places: int) -> tuple[Distinction, ...]:
        """Returns the Distinctions after a use of some. Only one with a limit is marked."""
        return tuple(
            structs.replace(one, used=True) if n in places and one.limit is not Limit.NONE else one
            for n, one in enumerate(self.distinctions)
        )

    def likely_pool(self, sight: Sight) -> tuple[int, ...]:
        return _likely_pool(self.traits, sight.only(TraitSets).sets)

    def traits_with(self, place: int, **changes: object) -> tuple[Trait, ...]:
        changed = structs.replace(self.traits[place], **changes)
        return (*self.traits[:place], changed, *self.traits[place + 1 :])


@lru_cache(maxsize=256)
def _likely_pool(traits: tuple[Trait, ...], sets: tuple[TraitSet, ...]) -> tuple[int, ...]:
    """Returns a sheet's best Style, best Value and one Aspect."""
    best = (
        max((trait.die for trait in some.values() if not trait.locked), default=0)
        for kind, some in in_sets(traits, sets)
        if kind.use in (Use.STYLE, Use.VALUE, Use.ASPECT)
    )
    return tuple(filter(None, best)) or (NO_SPARE_DIE,)


class Detail(StrEnum):
    """How much Stress an NPC is worth keeping."""

    FIVE_TRACKS = "five-tracks"
    ONE_TRACK = "one-track"
    NO_TRACK = "no-track"
    THINNING_MOB = "thinning-mob"
    STANDING_MOB = "standing-mob"

    @property
    def label(self) -> str:
        return {
            Detail.FIVE_TRACKS: "Five Stress tracks",
            Detail.ONE_TRACK: "One Stress track",
            Detail.NO_TRACK: "Out at the first Stress",
            Detail.THINNING_MOB: "A mob that drops one by one",
            Detail.STANDING_MOB: "A mob with one Stress track",
        }[self]

    @property
    def tracked(self) -> bool:
        return self not in (Detail.NO_TRACK, Detail.THINNING_MOB)


class Npc(Person, frozen=True, kw_only=True, tag="plot-stress.npc/1"):
    npc: Annotated[bool, UNEDITED] = True
    detail: Detail = Detail.ONE_TRACK
    cap: Size = DEFAULT_CAP
    traits: tuple[Rated, ...] = ()
    minions: tuple[Size, ...] = ()
    beaten: Annotated[bool, Meta(title="Taken out")] = False

    def cap_on(self, stress: str) -> int:
        return self.cap

    def likely_pool(self, sight: Sight) -> tuple[int, ...]:
        return (*self.minions, *dice_of(self.traits)) or (NO_SPARE_DIE,)

    @property
    def open_tracks(self) -> tuple[Track, ...]:
        if self.detail is Detail.FIVE_TRACKS:
            return super().open_tracks
        return (self.worst,) if self.detail.tracked else ()

    def does(self, one: str, many: str) -> str:
        """Takes a name such as "Silas" for one person's, unless it is a mob's or follows "The"."""
        is_mob = self.detail in (Detail.THINNING_MOB, Detail.STANDING_MOB)
        may_be_many = is_mob or self.minions or self.name.casefold().startswith("the ")
        return f"{self.name} {many if may_be_many and is_plural(self.name) else one}"

    @cached_property
    def out(self) -> bool:
        return self.beaten or any(track.overcome for track in self.tracks)
