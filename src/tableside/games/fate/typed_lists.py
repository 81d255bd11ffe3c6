"""Reads a list of skills or of stress tracks as a GM types it, and writes one in the same way.

A line has names and, after a colon, their details: "Swords, Axes: physical attack, close".
"""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from tableside.kit import Refusal, counted
from tableside.kit.text import listed, shorten

from .skills import BOOK_SKILLS, KINDS, OF_THE_MIND, ROLES, USES, Kind, Role, Skill, meant, spelled
from .stress import MOST_BOXES, TrackRule
from .translations import is_plain_stress, skill_called, usual_track

MOST_SKILLS, MOST_TRACKS, LONGEST_NAME = 100, 8, 60

_THE_USUAL = ("the usual", "usual")
_KINDS: dict[str, tuple[Kind, ...]] = {
    **{kind: (kind,) for kind in KINDS},
    "mental": OF_THE_MIND,
    "chase": ("vehicle",),
    "any": KINDS,
    "all": KINDS,
}
_ROLES: dict[str, Role] = {
    **{role: role for role in ROLES},
    "defend": "block",
    "defence": "block",
    "defense": "block",
    "manoeuvre": "maneuver",
}
_FILLERS = {"and", "or", "in", "for", "to", "a", "of", "kind", "conflict", "harm"}
_BULLET = re.compile(r"^\s*(?:[-*•+–]|\d+[.)])\s+")


def _entries(text: str) -> Iterator[tuple[str, list[str]]]:
    """Yields each name with its details. "Lutar = Fight" is short for "Lutar: like Fight"."""
    for line in re.split(r"[\n;]", text):
        line = _BULLET.sub("", line).replace("：", ":")
        names, _, details = (line if ":" in line else line.replace("=", ": like ", 1)).partition(
            ":"
        )
        if details.strip() and not _parts(names):
            raise Refusal(f"“{shorten(line.strip(), 60)}” needs a name before its colon.")
        for name in _parts(names):
            if len(name) > LONGEST_NAME:
                raise Refusal(
                    f"“{shorten(name, 40)}” is over {LONGEST_NAME} characters. Put commas "
                    "between the names, or each on its own line."
                )
            yield name, _parts(details)


def _parts(text: str) -> list[str]:
    parts = (" ".join(part.split()).rstrip(".") for part in re.split(r"[,\t、，]", text))
    return [part for part in parts if part]


def _words(detail: str) -> list[str]:
    words = re.findall(r"[^\s/&]+", detail.casefold())
    known = (*_KINDS, *_ROLES, *_FILLERS)
    singular = (word[:-1] if word[:-1] in known and word.endswith("s") else word for word in words)
    return [word for word in singular if word not in _FILLERS]


def _kinds_in(words: Iterable[str]) -> tuple[Kind, ...]:
    found = {kind for word in words for kind in _KINDS.get(word, ())}
    return tuple(kind for kind in KINDS if kind in found)


def read_skills(text: str, usual: tuple[str, ...]) -> tuple[Skill, ...]:
    """Reads a list, in which "the usual" stands for `usual`. A name may come up more than once."""
    skills: dict[str, Skill] = {}
    for typed, details in _entries(text):
        for name in usual if typed.casefold() in _THE_USUAL else (typed,):
            key = name.casefold()
            skills[key] = _described(skills.get(key) or skill_called(name), details)
        if len(skills) > MOST_SKILLS:
            raise Refusal(f"A list takes up to {MOST_SKILLS} skills.")
    return tuple(skills.values())


def _described(skill: Skill, details: list[str]) -> Skill:
    uses: list[tuple[tuple[Kind, ...], list[Role]]] = []
    likes: list[str] = []
    for detail in details:
        words = _words(detail)
        if words[:1] == ["like"] or (likes and spelled(detail) in BOOK_SKILLS):
            names = re.split(r" and | or ", re.sub(r"^like\b", "", detail, flags=re.I))
            likes += [_book_skill(skill, name.strip()) for name in names]
            continue
        if unknown := [w for w in words if w not in (*_KINDS, *_ROLES, "close", "only")]:
            raise Refusal(
                f"{skill.name}: “{shorten(unknown[0], 40)}” is not a kind of conflict "
                f"({', '.join(KINDS)}) or a use ({', '.join(ROLES)}). You can also say “like” "
                "and a skill of the books. Put the next skill on a new line."
            )
        close, only = skill.close or "close" in words, skill.only or "only" in words
        skill = structs.replace(skill, close=close, only=only)
        kinds, roles = _kinds_in(words), [_ROLES[word] for word in words if word in _ROLES]
        if kinds or roles:
            uses.append((kinds, roles))
    # In "physical attack, block" and in "attack, block in physical", the kind is for both.
    shared = next((kinds for kinds, roles in uses if kinds and roles), KINDS)
    for kinds, roles in uses:
        shared = kinds or shared
        more = {role: _kinds_in((*skill.kinds(role), *shared)) for role in roles or USES}
        skill = structs.replace(skill, **more)
    return structs.replace(skill, like=tuple(dict.fromkeys(likes))) if likes else skill


def _book_skill(skill: Skill, name: str) -> str:
    if found := meant(name, ()):
        return found
    raise Refusal(
        f"{skill.name}: “like” takes a skill or an approach of one of the three editions, and "
        f"“{shorten(name, 40)}” is none."
    )


def write_skills(skills: Iterable[Skill]) -> str:
    """Gives each skill with details a line. Neighbours without any share one."""
    lines: list[str] = []
    for skill in skills:
        if details := ", ".join(_details(skill)):
            lines.append(f"{skill.name}: {details}")
        elif lines and ":" not in lines[-1]:
            lines[-1] += f", {skill.name}"
        else:
            lines.append(skill.name)
    return "\n".join(lines)


def _details(skill: Skill) -> Iterator[str]:
    if skill.like:
        yield f"like {' and '.join(skill.like)}"
    by_kinds: dict[tuple[Kind, ...], list[Role]] = {}
    for role in ROLES:
        if kinds := skill.kinds(role):
            by_kinds.setdefault(kinds, []).append(role)
    for kinds, roles in by_kinds.items():
        where = "any" if kinds == KINDS else " and ".join(kinds)
        yield where if tuple(roles) == USES else f"{where} {' and '.join(roles)}"
    if skill.close:
        yield "close"
    if skill.only:
        yield "only"


def read_tracks(
    text: str, usual: tuple[TrackRule, ...], skills: tuple[str, ...]
) -> tuple[TrackRule, ...]:
    """Reads a list, in which "the usual" stands for `usual`. `skills` are the table's."""
    tracks: dict[str, TrackRule] = {}
    for name, details in _entries(text):
        if name.casefold() in _THE_USUAL:
            tracks |= {one.key: one for one in usual}
            continue
        if sized := re.fullmatch(r"(.*\D) \(?(\d+(?: box(?:es)?)?)\)?", name):
            name, details = sized[1].strip(), [sized[2], *details]
        tracks[name.casefold()] = _track(name, details, skills)
        if len(tracks) > MOST_TRACKS:
            raise Refusal(f"A list takes up to {MOST_TRACKS} stress tracks.")
    return tuple(tracks.values())


def _track(name: str, details: list[str], skills: tuple[str, ...]) -> TrackRule:
    """Reads one track. A name such as Physical or Mental says what the details leave unsaid."""
    boxes, skill, ones = 0, "", False
    kinds: tuple[Kind, ...] = ()
    for detail in details:
        words, named = _words(detail), re.sub(r"^(longer )?(by|with) ", "", detail, flags=re.I)
        if number := re.fullmatch(r"(\d+)( ?box(?:es)?)?( of (?:one|1) point)?", detail, re.I):
            if len(number[1]) > len(str(MOST_BOXES)) or not 1 <= int(number[1]) <= MOST_BOXES:
                raise Refusal(f"{name}: a track has 1 to {MOST_BOXES} boxes.")
            boxes, ones = int(number[1]), ones or bool(number[3])
        elif detail.casefold() in ("one point each", "1 point each", "condensed"):
            ones = True
        elif words and all(word in _KINDS for word in words):
            kinds = _kinds_in((*kinds, *words))
        elif not (skill := meant(named, skills)):
            raise Refusal(
                f"{name}: “{shorten(detail, 40)}” is not a number of boxes, a skill or a kind of "
                f"conflict ({listed(KINDS, 'or')}). Put the next track on a new line."
            )
    like = usual_track(name) or TrackRule(name, kinds=KINDS if is_plain_stress(name) else ())
    return TrackRule(
        name, boxes, skill or ("" if boxes or kinds else like.skill), kinds or like.kinds, ones
    )


def write_tracks(tracks: Iterable[TrackRule]) -> str:
    lines = []
    for track in tracks:
        details = (
            counted(track.boxes, "box", "boxes") if track.boxes else "",
            "one point each" if track.ones else "",
            f"longer with {track.skill}" if track.skill else "",
            *(("any conflict",) if track.kinds == KINDS else track.kinds),
        )
        lines.append(": ".join(filter(None, (track.name, ", ".join(filter(None, details))))))
    return "\n".join(lines)
