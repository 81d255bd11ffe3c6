"""Loads a file into the builder's draft: a definition's TOML, or sheets from Fari."""

from typing import Any

from msgspec import Struct

from tableside.engine.plugin.builder import Builder
from tableside.exchange.decoding import text_of
from tableside.exchange.files import parse_json
from tableside.exchange.foreign.fari_layout import FariLayouts
from tableside.exchange.foreign.lenient_json import LenientJson
from tableside.refusal import Refusal
from tableside.table.building.drafts import (
    MOST_ARRIVALS,
    DefinitionDraft,
    definition_in,
    for_editor,
)
from tableside.text.phrases import quoted


class LoadedDraft(Struct):
    draft: DefinitionDraft
    remarks: list[str]


def load_into(builder: Builder[Any], draft: DefinitionDraft, data: bytes, name: str) -> LoadedDraft:
    """Loads a file into a draft.

    A definition takes the draft's place, and Fari's sheets add to it.
    """
    text = text_of(data, name)
    if not text.strip():
        raise Refusal(f"{quoted(name, 80)} is empty.")
    if not (name.lower().endswith(".json") or text.lstrip().startswith("{")):
        definition = for_editor(builder, builder.read(text))
        return LoadedDraft(DefinitionDraft(definition, text, draft.version), [])
    if builder.extend is None:
        raise Refusal("This game loads only its own definitions, which are TOML files.")
    found = FariLayouts(LenientJson(parse_json(text, name)))
    if len(found.sheets) > MOST_ARRIVALS:
        raise Refusal(f"That file holds over {MOST_ARRIVALS} sheets. Export fewer at a time.")
    extended = definition_in(builder, draft.definition)
    for sheet in found.sheets:
        extended = builder.extend(extended, sheet)
    people = [one for one in found.sheets if not one.is_template and one not in draft.arrivals]
    arrivals = (*draft.arrivals, *people)
    loaded = DefinitionDraft(for_editor(builder, extended), draft.source, draft.version, arrivals)
    definition_in(builder, loaded.definition)  # It may have grown too large to be a draft.
    return LoadedDraft(loaded, list(dict.fromkeys(found.remarks)))
