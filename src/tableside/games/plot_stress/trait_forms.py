"""The questions that make or change one trait, with examples for each kind."""

from msgspec import structs

from tableside.kit import Ask, Choice, Sight

from .sheet import Sheet
from .traits import Trait, TraitSet, TraitSets, Use, ask_size

_EXAMPLES = {
    Use.REFINEMENT: ("Old engines", "Card tables", "Bar fights", "Forged papers"),
    Use.ASPECT: ("Never leaves a debt", "Talks to machines", "Wanted on two moons"),
    Use.ANY: ("A cousin in customs", "A well-kept toolbox", "Last year's star charts"),
}
_ASSET_EXAMPLES = ("A borrowed uniform", "The high ground", "A stolen passkey")
STATEMENT_EXAMPLE = "Nobody eats until everybody eats."
_ANY_STYLE = "(any)"


def _examples(kind: TraitSet, sight: Sight) -> tuple[str, ...]:
    if kind.name == sight.only(TraitSets).for_assets:
        return _ASSET_EXAMPLES
    return _EXAMPLES.get(kind.use, ())


def example_of(kind: TraitSet, sight: Sight) -> str:
    return (_examples(kind, sight) or _EXAMPLES[Use.ANY])[0]


def ask_name(kind: TraitSet, old: str, ask: Ask) -> str:
    suggestions = () if old else kind.usual or _examples(kind, ask.sight)
    example = example_of(kind, ask.sight)
    return ask.text(
        "name", "Name", default=old, required=True, example=example, suggestions=suggestions
    )


def ask_style(sheet: Sheet, kind: TraitSet, old: str, ask: Ask) -> str:
    """Asks which Style a Refinement is under. A trait of another kind keeps what it had."""
    if kind.use is not Use.REFINEMENT:
        return old
    sets = sheet.by_set(ask.sight)
    styles = [one.name for of, traits in sets if of.use is Use.STYLE for one in traits.values()]
    choices = [Choice(name, name) for name in dict.fromkeys([*styles, old]) if name]
    choices.append(Choice("", "Any Style", value=_ANY_STYLE))
    return ask.one_of("under", "Refines", choices, default=old)


def ask_trait(sheet: Sheet, kind: TraitSet, ask: Ask, old: Trait | None) -> Trait:
    was = old or Trait("", kind.name, kind.new_die)
    name, under = ask_name(kind, was.name, ask), ask_style(sheet, kind, was.under, ask)
    is_plain_aspect = kind.use is Use.ASPECT and was.die == kind.new_die
    die = was.die if is_plain_aspect else ask_size(ask, "die", "Die", was.die)
    statement = ask.text(
        "statement", "In their words", default=was.statement, tucked=not was.statement
    )
    return structs.replace(was, name=name, under=under, die=die, statement=statement)
