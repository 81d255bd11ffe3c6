"""The faces of dice: rolled, or typed in from real dice."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import prod
from random import Random

from tableside.refusal import Refusal
from tableside.text.phrases import counted, quoted
from tableside.text.typed import plain

FUDGE = 0
"""The size that means a Fudge die, whose faces are -1, 0 and 1."""

_FUDGE_FACES = {"+": 1, "+1": 1, "1": 1, "-": -1, "-1": -1}
_FUDGE_FACES |= dict.fromkeys(["0", "o", "_", "b", "blank"], 0)
_SEPARATORS = re.compile(r"[\s,;/|\[\]()]+")
_NUMBER = re.compile(r"[0-9]{1,7}")
_MOST_CHARACTERS = 20_000


def faces_of(size: int) -> range:
    """Every face of a die, from the lowest."""
    return range(-1, 2) if size == FUDGE else range(1, size + 1)


def die_name(size: int) -> str:
    """A die as players write it: "d8", "dF"."""
    return "dF" if size == FUDGE else f"d{size}"


def describe_dice(sizes: Sequence[int]) -> str:
    """Dice in their order, as players write them: "3d8 + 1d6", "4dF"."""
    runs = [f"{len(list(run))}{die_name(size)}" for size, run in groupby(sizes)]
    return " + ".join(runs) or "no dice"


def roll_faces(sizes: Sequence[int], rng: Random) -> tuple[int, ...]:
    """One fair face for each of `sizes`."""
    # One draw for the whole handful, since each draw from the system's generator is a system call.
    ways = prod(sizes) or prod([size or 3 for size in sizes])
    bits = ways.bit_length() + 16
    draw = rng.getrandbits(bits)
    # The last, incomplete run of `ways` draws would favour low faces.
    while draw - draw % ways + ways > 1 << bits:
        draw = rng.getrandbits(bits)
    faces = []
    for size in sizes:
        faces.append(draw % size + 1 if size else draw % 3 - 1)
        draw //= size or 3
    return tuple(faces)


def read_faces(typed: str | Sequence[str | int], sizes: Sequence[int]) -> tuple[int, ...]:
    """The faces of real dice of these `sizes`, as people type them.

    >>> read_faces("764", [8, 8, 8]), read_faces("++-0", [FUDGE] * 4), read_faces("0", [10])
    ((7, 6, 4), (1, 1, -1, 0), (10,))
    """
    words = split_faces(typed, sizes) if isinstance(typed, str) else list(typed)
    if len(words) != len(sizes):
        wanted = counted(len(sizes), "face")
        raise Refusal(f"Give {wanted} for {describe_dice(sizes)}, not {len(words)}.")
    return tuple(map(read_face, words, sizes))


def split_faces(typed: str, sizes: Sequence[int]) -> list[str | int]:
    """One word for each die. Faces that run together are parted if `sizes` allow just one way."""
    if len(typed) > _MOST_CHARACTERS:
        raise Refusal(f"Faces can take up to {_MOST_CHARACTERS:,} characters.")
    # A phone turns two hyphens into one long dash.
    long_dashes = "—" in typed
    words = _SEPARATORS.sub(" ", plain(typed).lower()).split()
    if len(words) >= len(sizes):
        return [*words]
    parted = _parted(words, sizes)
    if parted is None and long_dashes:
        return split_faces(typed.replace("—", "--"), sizes)
    return [*(parted or words)]


def read_face(word: str | int, size: int) -> int:
    """One face of one die."""
    face = _face(word, size)
    if face is None:
        shows = "+, - or 0" if size == FUDGE else f"1 to {size}"
        raise Refusal(f"A {die_name(size)} shows {shows}, not {quoted(str(word))}.")
    return face


def _face(word: object, size: int) -> int | None:
    if isinstance(word, str):
        if size == FUDGE:
            return _FUDGE_FACES.get(word)
        if not _NUMBER.fullmatch(word):
            return None
        # Real dice print their top face as 0 on a d10, and as 00 on a d100.
        top = (word == "0" and size == 10) or (word in ("00", "000") and size == 100)
        word = size if top else int(word)
    return word if type(word) is int and word in faces_of(size) else None


def _parted(words: list[str], sizes: Sequence[int]) -> list[str] | None:
    """The one way to cut `words` into a face for each die, or None if there is none."""
    text = " ".join(words)
    if len(text) > 200:
        return None
    # For each place reached in the text, up to two ways to have come there.
    ways: dict[int, list[list[str]]] = {0: [[]]}
    for size in sizes:
        further: dict[int, list[list[str]]] = {}
        for start, earlier in ways.items():
            for end in range(start + 1, min(start + max(2, len(str(size))), len(text)) + 1):
                word = text[start:end]
                padded = size != FUDGE and word[0] == "0" and len(word) > 1 and size != 100
                if not padded and _face(word, size) is not None:
                    found = further.setdefault(end + text.startswith(" ", end), [])
                    found[:] = [*found, *([*way, word] for way in earlier)][:2]
        ways = further
    whole = ways.get(len(text), [])
    if len(whole) > 1:
        first, second = (" ".join(way) for way in whole)
        raise Refusal(f"That could be {first} or {second}. Put spaces between the faces.")
    if whole:
        return whole[0]
    # One character for each die was surely meant, so that the message can name the bad face.
    return list(text) if len(text) == len(sizes) and " " not in text else None
