"""Dice as the table draws them."""

from collections.abc import Sequence

from tableside.kit import Die, Handful
from tableside.kit.odds import RollReading

from .forecasts import MOODS
from .tiers import ACTION_DIE, PRESSURE_DIE, read, tension


def unrolled(label: str, dice: int, look: str = "") -> Handful:
    size = PRESSURE_DIE if look == "pressure" else ACTION_DIE
    return Handful(label, (Die(size),) * dice, look)


def rolled(label: str, faces: Sequence[int], pressure: Sequence[int] = ()) -> list[Handful]:
    """Draws an action roll, with the dice that decided it standing out."""
    best, mood = max(faces), MOODS[read(faces).tier]
    d8s = tuple(Die(ACTION_DIE, face, mood if face == best else "dim") for face in faces)
    d6s = tuple(Die(PRESSURE_DIE, face, "bad" if face == 1 else "dim") for face in pressure)
    action = Handful(label, d8s)
    return [action, Handful("Pressure", d6s, "pressure")] if d6s else [action]


def read_roll_box(sizes: Sequence[int], faces: Sequence[int], listed: bool) -> RollReading | None:
    """Reads d8s, with any d6s as Pressure, as an action roll that changes nothing."""
    if ACTION_DIE not in sizes or {*sizes} - {ACTION_DIE, PRESSURE_DIE}:
        return None
    d8s = [face for size, face in zip(sizes, faces, strict=True) if size == ACTION_DIE]
    d6s = [face for size, face in zip(sizes, faces, strict=True) if size == PRESSURE_DIE]
    reading = read(d8s, d6s)
    read_as = f"{len(d8s)}d{ACTION_DIE}" + (f" with {len(d6s)} Pressure" if d6s else "")
    overflow = f" In play the scene would gain {tension(reading.tokens)}." if reading.tokens else ""
    result = f"{reading.headline} ({reading.reason}).{overflow}"
    return RollReading(read_as, result, rolled("", d8s, d6s), MOODS[reading.tier])
