"""A note's front matter, read as YAML."""

PROPERTIES = "Properties"
"""The label of the secret piece that holds it."""

FILING_PROPERTIES = frozenset({"type", "alias", "aliases", "tag", "tags", "cssclass", "cssclasses"})
"""These say how a note is filed, and nothing of the world."""

LONGEST_FRONT_MATTER = 50_000
DEEPEST_FRONT_MATTER = 20


def as_piece_text(front_matter: str) -> str:
    return f"~~~yaml\n{front_matter}\n~~~"


def is_front_matter(label: str, text: str) -> bool:
    return label == PROPERTIES and text.startswith("~~~yaml")


def properties_in(piece_text: str) -> dict[str, list[str]] | None:
    """Returns each property with all the texts in its value, or None if it is not such YAML.

    Only the parser's events are read, so no tag builds an object and no anchor is expanded.
    """
    # Imported here, since the YAML parser would slow the start of every command.
    import yaml

    text = piece_text.removeprefix("~~~yaml\n").removesuffix("\n~~~")
    if len(text) > LONGEST_FRONT_MATTER:
        return None
    found: dict[str, list[str]] = {}
    values: list[str] | None = None
    depth = 0
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if not depth and isinstance(event, yaml.ScalarEvent | yaml.SequenceStartEvent):
                return None
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
                if depth > DEEPEST_FRONT_MATTER:
                    return None
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            elif isinstance(event, yaml.ScalarEvent):
                if values is None:
                    values = found.setdefault(event.value, [])
                    continue
                if event.value and (event.style or event.value not in ("~", "null")):
                    values.append(event.value)
            if depth == 1:
                values = None
    except (yaml.YAMLError, UnicodeError):
        return None
    return found
