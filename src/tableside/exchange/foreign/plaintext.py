"""Plain text from the HTML that other tools keep in their fields."""

import html
import re

from tableside.text.typed import tidy

_BREAKING = "blockquote br dd details div dl dt h[1-6] hr li ol p pre section summary table tr ul"
_INLINE = (
    "a b big center code col colgroup del em font i iframe img ins mark meta o:p s small span "
    "strike strong sub sup svg tbody td tfoot th thead u wbr"
)
_UNSEEN = ("script", "style")
_NAMES = "|".join([*_BREAKING.split(), *_INLINE.split(), *_UNSEEN])
# Only tags that an editor writes, so that a name such as <Redacted> stays as it was typed.
_TAG = re.compile(rf"<(/?)({_NAMES})((?:\s[^<>]*)?/?)>|<!--[^<>]*-->|\x1b\[[\d;]*m", re.I)
_BREAKS = re.compile(_BREAKING.replace(" ", "|"))
_ENTITY = re.compile(r"&#?\w{1,30};")
_SECRET = re.compile(r"""class=["'][^"']{0,99}\bsecret\b(?![^"']{0,99}\brevealed\b)""")
_FOUNDRY_LINK = re.compile(r"@\w{1,30}\[[^\[\]]{1,300}\]\{([^{}]{1,300})\}")


def read_html(source: str) -> tuple[str, str]:
    """Its text, and apart from that the text of the sections that it marks as secret.

    >>> read_html('<p>Salt &amp; iron</p><section class="secret">A spy</section>')
    ('Salt & iron', 'A spy')
    """
    told: list[str] = []
    secret: list[str] = []
    depth, skipping, start = 0, "", 0
    for tag in _TAG.finditer(source):
        parts = secret if depth else told
        if not skipping:
            parts.append(source[start : tag.start()])
        start, closes, name = tag.end(), bool(tag[1]), (tag[2] or "").lower()
        if name in _UNSEEN:
            skipping = "" if closes else name
        elif name == "section" and (depth or _SECRET.search(tag[3])):
            depth += -1 if closes and depth else 1
        parts.append(_gap(name, closes))
    if not skipping:
        (secret if depth else told).append(source[start:])
    return _finished(told), _finished(secret)


def _gap(name: str, closes: bool) -> str:
    if name == "li" and not closes:
        return "\n- "
    return "\n" if _BREAKS.fullmatch(name) else " " * (name in ("td", "th"))


def _finished(parts: list[str]) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), "".join(parts))
    lines = tidy(_FOUNDRY_LINK.sub(r"\1", text), long=True).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
