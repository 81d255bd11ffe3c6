"""The odds questions that can be asked."""

from typing import Annotated

from msgspec import Meta, Struct

from tableside.engine.plugin.theme import Theme


class OddsParameter(Struct):
    name: str
    label: str
    help: str
    default: str | None
    required: bool
    many: bool
    sweep: bool
    choices: list[str]
    examples: list[str]


class OddsQuestion(Struct):
    name: str
    title: str
    parameters: list[OddsParameter]


class OddsSubject(Struct, omit_defaults=True):
    game: str
    """Blank for any dice."""
    title: str
    questions: Annotated[list[OddsQuestion], Meta(min_length=1)]
    theme: Theme | None = None


class OddsSubjects(Struct):
    subjects: Annotated[list[OddsSubject], Meta(min_length=1)]
