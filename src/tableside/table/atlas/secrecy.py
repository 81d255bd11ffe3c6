"""The words by which a writer marks something as not for the players.

No list of them can be whole, so they are read generously. A piece that is wrongly secret costs the
GM a tap, and one that is wrongly open may cost the story. The patterns are in lower case.
They are slow to compile, so that is left to their first use.
"""

import re

_GM = r"[gd]\.?m|(?:game|dungeon)[ -]?masters?"
_WHOSE = rf"(?:{_GM}|keeper|referee|narrator|storyteller|judge|warden|director|mc)(?:['’]?s|s['’])?"
_LETTER = "[0-9a-zß-öø-žа-я]"
_LOCKS = "🔒|🔐|🔏|🤫|㊙|:lock:"
_UNSPACED = "秘密|機密|机密|極秘|ネタバレ|剧透|劇透|비밀|기밀|스포일러|ความลับ"
"""In these scripts no space sets a word apart from its neighbours or its endings."""


def _words(pattern: str) -> str:
    """Makes a pattern match whole words only, in a form that Python and a browser read alike."""
    return f"(?={_LETTER})(?<!{_LETTER})(?:{pattern})(?!{_LETTER})"


OUTRIGHT = f"{_LOCKS}|{_UNSPACED}|" + _words(
    rf"(?:{_GM})(?:s|only|notes?|info|secrets?)?|secrets?|spoilers?|confidential"
    rf"|{_WHOSE}[ _-](?:only|notes?|info|information|eyes|section)|for the {_WHOSE}|eyes only"
    r"|behind the (?:screen|scenes|curtain)|not for (?:the )?(?:players?|pcs|party)|no players"
    r"|(?:do not|don['’]?t|never) (?:read|show|share|reveal|tell)|unrevealed"
    r"|(?:players?|pcs|party) (?:do not|don['’]?t|does not|doesn['’]?t|must not) (?:know|see)"
    r"|players?,? (?:keep|stay) out|really (?:going on|happen(?:ed|ing|s))"
    r"|secret[oa]s?|segredos?|segret[oi]|geheim(?:nis(?:se)?)?|sekrety?|секреты?|тайн[аы]"
    r"|spielleiter(?:in|infos?|wissen)?|geheimen|hemlighet(?:er)?|tajemnic[ae]|спойлеры?"
)
"""These mark a secret wherever they stand in a name, a heading or a label."""

HINTED = _words(r"hidden|private|twists?|truths?|solutions?|reveals?|revelations?|clues?|traps?")
"""These mark a secret in a label or a heading, but not in a page's name: "The Hidden Vale"."""

LABEL_PATTERN = f"{OUTRIGHT}|{HINTED}"
"""The editor is sent this, to turn a piece's switch on as its label is typed."""

_FILLER = _words("the|my|our|and|or|for|of|only|notes?|info|stuff|s")


def lowered(words: str) -> str:
    """Puts words in lower case for the patterns, and replaces a web page's no-break spaces."""
    return words.lower().replace("\xa0", " ")


def names_a_secret(name: str) -> bool:
    return re.search(OUTRIGHT, lowered(name)) is not None


def labels_a_secret(label: str) -> bool:
    """
    >>> labels_a_secret("DM’s notes"), labels_a_secret("The truth"), labels_a_secret("Secretary")
    (True, True, False)
    """
    return re.search(LABEL_PATTERN, lowered(label)) is not None


def only_warns(words: str) -> bool:
    """Says whether the words mark a secret and say nothing else.

    >>> only_warns("🔒 Secrets & Clues"), only_warns("The Secret Garden")
    (True, False)
    """
    rest, marks = re.subn(LABEL_PATTERN, " ", lowered(words))
    return bool(marks) and not any(map(str.isalpha, re.sub(_FILLER, "", rest)))
