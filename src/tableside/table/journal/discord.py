"""A recap in pieces that each fit a Discord message, in which nobody's words ping or format."""

import re
from collections.abc import Iterator

from tableside.table.journal.recap import Recap
from tableside.text.phrases import shorten

LONGEST_MESSAGE = 2000
_LONGEST_ROW = 450
"""Even if each character takes a backslash and two code units, a row fits in a message."""

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=[\w/])|^[-+]|(?<=\d)\.(?= )")


def messages_of(title: str, recap: Recap) -> list[str]:
    messages = [""]
    for row in _rows(title, recap):
        if _length(f"{messages[-1]}\n{row}") > LONGEST_MESSAGE:
            messages.append("")
        messages[-1] = f"{messages[-1]}\n{row}".strip()
    return messages


def _rows(title: str, recap: Recap) -> Iterator[str]:
    yield f"**{_inert(f'{title}: {recap.title}')}**"
    for line in recap.lines:
        lead = _inert(line.lead)
        row = f"\n**{lead}**" if line.style == "scene" else f"• {lead}"
        yield f"{row}\n> {_inert(line.quote)}" if line.quote else row
    if recap.owed:
        yield "\n**Still open**"
        yield from (f"• {_inert(sentence)}" for sentence in recap.owed)


def _inert(text: str) -> str:
    # A backslash does not stop a mention. A space of no width does.
    return _MARKUP.sub(r"\\\g<0>", shorten(text, _LONGEST_ROW)).replace("@", "@\u200b")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
