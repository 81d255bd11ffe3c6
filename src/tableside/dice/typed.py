"""Text as it comes from a PDF or a phone's keyboard, made plain."""

import unicodedata

_DASHES = "‐‑‒–—―⁃−➖⸺⸻﹘﹣ー˗"
_PLAIN = {
    **dict.fromkeys(_DASHES, "-"),
    **dict.fromkeys("×✕✖⨯∗·⋅", "*"),
    **dict.fromkeys("÷∕", "/"),
    **dict.fromkeys("≦⩽", "≤"),
    **dict.fromkeys("≧⩾", "≥"),
    "➕": "+",
    "、": ",",
    "،": ",",
}

# Stands for a character that shows as nothing, such as a soft hyphen or a byte order mark.
_UNSEEN = "\0"


def _plain_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if character.isspace():
        return " "
    if kind == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return _UNSEEN
    # Only the full-width block: a wider folding would read "d6²" as "d62".
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return character


def plain(text: str) -> str:
    """`text` with ASCII digits, signs and spaces, and without invisible characters."""
    return text if text.isascii() else "".join(map(_plain_character, text)).replace(_UNSEEN, "")


def plain_with_places(text: str) -> tuple[str, list[int]]:
    """`plain(text)`, and for each of its characters and its end, the place in `text`."""
    characters = [_plain_character(character) for character in text]
    places = [place for place, character in enumerate(characters) if character != _UNSEEN]
    return "".join([characters[place] for place in places]), [*places, len(text)]


def quoted(text: str, most: int = 30) -> str:
    """Someone's text, shortened and made printable, for use in a message."""
    shown = "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in text[:most])
    return f"“{shown}{'…' if len(text) > most else ''}”"
