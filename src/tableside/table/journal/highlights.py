"""Picks the lines that sum up a session: its stars, scenes, turning points and people's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import islice, zip_longest

from msgspec.structs import replace

from tableside.log.line import Line
from tableside.table.journal.chapters import Chapter, Chapters, StorySession
from tableside.table.notes.formatting import plain_quote
from tableside.table.scenes.records import CONTINUED
from tableside.text.phrases import shorten_lines

MOST_SCENES = 12
MOST_STARS = 20
MOST_MOMENTS = 8
"""The lines that are picked besides stars and headings. They are shared among the scenes."""
LONGEST_QUOTE = 280
_LINES_READ = 300
"""How much of the end of each scene is read, so that a recap is quick however long a scene ran."""
_SHORTEST_NOTE = 25
_WORKING = re.compile(r"\([+−]?\d")


class Worth(IntEnum):
    """How well a line sums up a session. The best come first."""

    NARRATED = 0
    TURNING_POINT = 1
    NOTE = 2
    SUCCESS = 3
    REMARK = 4


def worth_of(line: Line) -> Worth | None:
    """Ranks a line, or gives None for one that only a star brings into a recap."""
    if line.missed or line.style in ("aside", "scene", "session") or _is_only_sums(line):
        return None
    if line.style == "stakes" and line.lead.endswith(":"):
        # "If Ada wins:" leads to words that may never have come true.
        return None
    if line.style == "note":
        return Worth.NOTE if len(line.quote) >= _SHORTEST_NOTE else Worth.REMARK
    if line.moment:
        return Worth.NARRATED
    if line.quote:
        return Worth.NARRATED if line.style or line.outcome or not line.dice else None
    if line.style == "result":
        return Worth.SUCCESS if line.dice or line.outcome else Worth.TURNING_POINT
    return Worth.TURNING_POINT if line.style == "stakes" else None


def _is_only_sums(line: Line) -> bool:
    """Whether a roll was told with its numbers, and with no `outcome` to stand in for that."""
    if line.outcome or line.style == "note":
        return False
    return any(map(str.isdigit, line.lead)) if line.dice else bool(_WORKING.search(line.lead))


def latest_lines(journal: Chapters, chapter: Chapter) -> list[Line]:
    return list(islice(journal.lines(chapter.places, backwards=True), _LINES_READ))


def highlights(journal: Chapters, session: StorySession) -> list[Line]:
    """The lines of a session's automatic recap, in the story's order."""
    starred = journal.starred(session, MOST_STARS)
    chapters = session.chapters[-MOST_SCENES:]
    stars = {line.id for line in starred}
    scenes = [latest_lines(journal, chapter) for chapter in chapters]
    results = {id: result for lines in scenes for id, result in _results(reversed(lines))}
    unstarred = (
        [line for line in lines if line.id not in stars and _came_off(line, results.get(line.id))]
        for lines in scenes
    )
    picked = [*starred, *_best(unstarred)]
    picked += [results[line.id] for line in picked if line.id in results]
    told = {line.id: line for line in picked if line.style != "session"}
    for chapter, following in zip_longest(session.chapters, session.chapters[1:]):
        heading, end = chapter.heading, following.heading.id if following else None
        has_lines = any(heading.id < id and (end is None or id < end) for id in told)
        is_new = chapter in chapters and not _repeats(heading, chapters)
        if heading.style == "scene" and (has_lines or is_new):
            told.setdefault(heading.id, heading)
    return [_brief(told[id]) for id in sorted(told)]


def _is_a_start(line: Line) -> bool:
    """Whether it tells what a character is trying, and leaves the result to a later line."""
    return line.style == "stakes" and bool(line.about) and not line.moment


def _results(lines: Iterable[Line]) -> Iterator[tuple[str, Line]]:
    """Pairs the id of each start, and of each worded roll after it, with the line of its result.

    A result with dice is its roller's. One without may name the other side, and then it ends the
    latest start.
    """
    waiting: list[Line] = []
    for line in lines:
        starters = [one.about for one in waiting if _is_a_start(one)]
        if _is_a_start(line):
            waiting = [*(one for one in waiting if one.about != line.about), line]
        elif line.dice and line.quote and not line.style:
            waiting.append(line)
        elif line.style == "result" and line.about:
            is_own = line.dice or line.about in starters or not starters
            whose = line.about if is_own else starters[-1]
            for one in list(waiting):
                if one.about == whose or not (line.dice or one.about in starters):
                    waiting.remove(one)
                    yield one.id, line


def _came_off(line: Line, result: Line | None) -> bool:
    """A start that was called off, or that led to a miss, is left out as a miss is."""
    return not result.missed if result else not _is_a_start(line)


def _repeats(heading: Line, chapters: Sequence[Chapter]) -> bool:
    """Whether it only takes up a scene that the recap has named already."""
    title = heading.lead.removesuffix(CONTINUED)
    earlier = (one.heading.lead for one in chapters if one.heading.id < heading.id)
    return title != heading.lead and any(lead in (title, heading.lead) for lead in earlier)


def _best(scenes: Iterable[list[Line]]) -> list[Line]:
    """Takes each scene's best line, then each one's next best, and so on. Of lines that are worth
    the same, the latest is best. Short remarks are taken only if there is nothing else."""
    ranked = []
    for lines in scenes:
        worthy = [(worth, line) for line in lines if (worth := worth_of(line)) is not None]
        worthy.sort(key=lambda pair: pair[0])
        ranked += [(turn, worth, line) for turn, (worth, line) in enumerate(worthy)]
    ranked = [one for one in ranked if one[1] is not Worth.REMARK] or ranked
    ranked.sort(key=lambda one: one[:2])
    return [line for _, _, line in ranked[:MOST_MOMENTS]]


def _brief(line: Line) -> Line:
    """Shortens a line's quote. Unless it is starred, it also loses its arithmetic."""
    line = replace(line, text=f"{line.lead}\n{plain_quote(line)}", markdown=False)
    if not line.stars:
        line = replace(line, text=f"{line.outcome or line.lead}\n{line.quote}", outcome="", dice=())
    quote = shorten_lines(line.quote, LONGEST_QUOTE)
    return replace(line, text=f"{line.lead}\n{quote}" if quote else line.lead, marks=())
