"""Maneuver: creating an advantage in a conflict, on a character or a zone."""

from msgspec import structs

from tableside.kit import Ask, Choice
from tableside.kit.maps import Zone

from ..aspect import KIND_NAMES, TAGGED_KINDS, AspectKind
from ..dice import chance_of
from ..sheet import Sheet
from .advantage import AIMS, Aim, Maneuver, ask_known, known_aspects
from .stance import Declared, Stance, cached

_KINDS = {kind: KIND_NAMES[kind] for kind in TAGGED_KINDS}


@cached
def _targets(stance: Stance) -> list[Choice[Sheet | Zone]]:
    """Lists all that is in reach. Allies and other zones are seldom chosen, so they are folded."""
    sheet = stance.sheet
    return [
        *stance.targets("maneuver"),
        Choice(sheet, sheet.name, "Yourself", "Your side"),
        *stance.friends("maneuver"),
        *(
            structs.replace(zone, tucked=zone.item.id != stance.here.id)
            for zone in stance.zones("maneuver")
        ),
    ]


@cached
def _likeliest(stance: Stance) -> Sheet:
    """Returns the weakest opponent, unless the actor has a better chance on themselves."""
    foes = [foe.item for foe in stance.targets("maneuver") if foe.item.side != "neither"]
    alone = stance.best_effort("maneuver", stance.here.id) - stance.arena.conflict.difficulty
    if foes:
        against = chance_of(1, stance.lead("maneuver", foes[0]), opposed=True)
        if against >= chance_of(1, alone, opposed=False):
            return foes[0]
    return stance.sheet


def declare_maneuver(stance: Stance, ask: Ask) -> Declared[Maneuver]:
    text = ask.text("text", "The advantage, as an aspect", example="Off balance")
    target = ask.one_of("target", "On", _targets(stance), default=_likeliest(stance), priced=True)
    zone = target if isinstance(target, Zone) else stance.arena.zone_of(target)
    effort, range, step, _ = stance.ask_aim(ask, "maneuver", zone.id)
    if isinstance(target, Sheet) and stance.opposes(target):
        roll, usual = stance.roll(effort, against=target, range=range), "Off balance"
    else:
        # Whoever maneuvers on themselves is never out of range.
        range = 0 if target is stance.sheet else range
        roll = stance.roll(effort, difficulty=stance.arena.conflict.difficulty, range=range)
        usual = "Well prepared"
    aim: Aim = ask.one_of(
        "aim", "Purpose", _aims(stance, target.id), default="new", priced=True, tucked=True
    )
    if aim == "known":
        return Declared(roll, ask_known(ask, target.id, tucked=True), step)
    if aim == "hidden":
        return Declared(roll, Maneuver(target.id, "", aims_at=aim), step)
    kind: AspectKind = "plain"
    if target is zone:
        kind = ask.one_of("kind", "Kind of aspect", _KINDS, default=kind, tucked=True)
    usual = usual if kind == "plain" else KIND_NAMES[kind]
    return Declared(roll, Maneuver(target.id, text or usual, kind), step)


@cached
def _aims(stance: Stance, on: str) -> dict[Aim, str]:
    """Lists what a maneuver can aim to do.

    Discovery is always offered, since its absence would tell that nothing is hidden.
    """
    has_some = known_aspects(on, stance.arena.sight)
    return {aim: label for aim, label in AIMS.items() if aim != "known" or has_some}
