"""The answers about the rules reference."""

from msgspec import Struct


class RuleTerm(Struct):
    anchor: str
    words: tuple[str, ...]
    """The term, and then its other forms."""
    lead: str
    """The first paragraph, by which a screen knows the entry that some help was drawn from."""


class RuleTerms(Struct):
    terms: list[RuleTerm]


class RulePage(Struct):
    anchor: str
    term: str
    chapter: str
    basis: str
    html: str


class RulePages(Struct):
    pages: list[RulePage]
