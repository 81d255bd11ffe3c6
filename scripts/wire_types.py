"""Writes the client's TypeScript types from the structs that the server sends and takes.

Run `python scripts/wire_types.py` after changing one of them. With `--check` it writes nothing,
and fails if the file is out of date.
"""

import json
import pkgutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin

from msgspec import NODEFAULT, Struct, inspect

from tableside.bots.simulation import Report as RehearsalReport
from tableside.engine.record import Record
from tableside.engine.screen import Update, View
from tableside.engine.view import Section
from tableside.exchange.copying.copier import CopyReport
from tableside.exchange.definitions import LoadedDraft
from tableside.exchange.report import ImportReport
from tableside.server import responses
from tableside.server.messages import (
    ActionMessage,
    Bye,
    Compressed,
    Greeting,
    Hello,
    NextRoll,
    Ping,
    Present,
    PreviewMessage,
    Reply,
    SheetMessage,
)
from tableside.server.routes.odds_answers import OddsAnswer
from tableside.table.building.drafts import DraftChanges, OpenedBuilder
from tableside.table.building.review import DraftReview
from tableside.table.erasing.choices import ErasurePreview
from tableside.table.journal.charts import Charts
from tableside.table.outline import Outline
from tableside.table.zones.block import ZoneMap

FILE = Path(__file__).parents[1] / "web/src/wire/types.ts"
COMMAND = ".venv/bin/python scripts/wire_types.py"

UNIONS = {
    "ClientMessage": [ActionMessage, PreviewMessage, SheetMessage, Ping],
    "ServerMessage": [Hello, Update, Outline, Present, NextRoll, Reply, Bye, Compressed],
}
TAKEN = [Greeting, *UNIONS["ClientMessage"]]
"""What the client sends, in which any field with a default may be left out."""
OTHERS = [
    View,
    CopyReport,
    DraftChanges,
    DraftReview,
    LoadedDraft,
    OpenedBuilder,
    ErasurePreview,
    Charts,
    OddsAnswer,
    ImportReport,
    RehearsalReport,
    ZoneMap,
]
"""The answers, and the one block, that cannot be found from `responses` or the messages."""
RAW = {"sections": Section}
"""What the `Raw` in a field of each name is the encoding of."""

PLAIN = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
}


def union(members: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(members))


class Declarations:
    """Collects the TypeScript for each type that it meets."""

    def __init__(self) -> None:
        self.bodies: dict[tuple[str, str], str] = {}
        """By the Python module and name."""

    def struct(self, cls: type[Struct]) -> str:
        if issubclass(cls, Record):
            return "unknown"
        key = cls.__module__, cls.__name__
        if key not in self.bodies:
            self.bodies[key] = ""
            # A base class with a tag field, such as Block, stands for any of its subclasses.
            if cls.__struct_config__.tag_field and (kinds := cls.__subclasses__()):
                kinds.sort(key=lambda kind: kind.__name__)
                self.bodies[key] = union(map(self.struct, kinds))
            else:
                self.bodies[key] = "{\n" + "".join(f"  {m};\n" for m in self.members(cls)) + "}"
        return cls.__name__

    def members(self, cls: type[Struct]) -> Iterator[str]:
        info = inspect.type_info(cls)
        assert isinstance(info, inspect.StructType)
        if info.tag_field:
            yield f"{info.tag_field}: {json.dumps(info.tag)}"
        omits = cls.__struct_config__.omit_defaults
        for field in info.fields:
            # A default of UNSET is reported as no default, on a field that is not required.
            unset = field.default is NODEFAULT and field.default_factory is NODEFAULT
            optional = not field.required and (omits or unset or cls in TAKEN)
            text = self.type(field.type, cls, field.name)
            if optional and field.default is None:
                text = text.removesuffix(" | null")
            yield f"{field.encode_name}{'?' if optional else ''}: {text}"

    def type(self, info: inspect.Type, owner: type, field: str) -> str:
        def of(inner: inspect.Type) -> str:
            return self.type(inner, owner, field)

        match info:
            case inspect.StructType():
                return self.struct(info.cls)
            case inspect.RawType():
                return self.struct(RAW[field])
            case inspect.LiteralType():
                return self.literal(info.values, owner)
            case inspect.UnionType():
                return union(map(of, info.types))
            case inspect.TupleType():
                return f"[{', '.join(map(of, info.item_types))}]"
            case inspect.CollectionType():
                item = of(info.item_type)
                items = f"({item})[]" if " | " in item else f"{item}[]"
                return f"[{item}, ...{items}]" if info.min_length else items
            case inspect.DictType():
                return f"Record<{of(info.key_type)}, {of(info.value_type)}>"
            case inspect.CustomType() if info.cls is object:
                return "unknown"
        return PLAIN[type(info)]

    def literal(self, values: tuple[object, ...], owner: type) -> str:
        """Gives the name, such as `Mood`, that the owner's module has for these values, if any."""
        text = union(map(json.dumps, values))
        for name, alias in vars(sys.modules[owner.__module__]).items():
            if get_origin(alias) is Literal and set(get_args(alias)) == set(values):
                known = (key for key, body in self.bodies.items() if (key[1], body) == (name, text))
                key = next(known, (owner.__module__, name))
                self.bodies[key] = text
                return name
        return text

    def text(self) -> str:
        bodies = {name: body for (_, name), body in self.bodies.items()}
        uses = Counter(name for _, name in self.bodies)
        shared = [name for name, count in uses.items() if count > 1]
        assert not shared, f"Several types are called {', '.join(shared)}. Give each its own name."
        return "".join(f"export type {name} = {bodies[name]};\n" for name in sorted(bodies))


def generate() -> str:
    declarations = Declarations()
    names = pkgutil.iter_modules(responses.__path__, f"{responses.__name__}.")
    subjects = (import_module(one.name) for one in names)
    defined = [
        one
        for module in (responses, *subjects)
        for one in vars(module).values()
        if getattr(one, "__module__", "") == module.__name__
    ]
    for cls in (*defined, *OTHERS, *TAKEN):
        declarations.struct(cls)
    for name, members in UNIONS.items():
        declarations.bodies[__name__, name] = union(map(declarations.struct, members))
    header = f"// Generated from the Python structs of the same names. To renew it:\n// {COMMAND}\n"
    return f"{header}\n{declarations.text()}"


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_text(generate(), encoding="utf-8")
    elif FILE.read_text(encoding="utf-8") != generate():
        sys.exit(f"{FILE.name} differs from the Python structs. Renew it with: {COMMAND}")
