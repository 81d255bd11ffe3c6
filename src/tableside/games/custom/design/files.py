"""Reads and writes a definition's TOML, and names the places in it."""

import re
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from tableside.kit import Refusal
from tableside.kit.sheets import read_toml
from tableside.kit.text import quoted, tidy

from .definition import Definition
from .limits import LONGEST_FILE

Path = tuple[str | int, ...]
"""The keys and indexes that lead to a place in a definition: `("moves", 0, "bands", 1)`."""

_TYPES = {
    "str": "text in quotes",
    "int": "a whole number",
    "int | null": "a whole number",
    "int | str": "a whole number, or text in quotes",
    "bool": "true or false",
    "array": "a list in [square brackets]",
    "object": "a table of keys",
    "object | null": "a table of keys",
}


class Problem(Struct, frozen=True):
    path: Path
    sentence: str


class Misshapen(Refusal):
    """The data is no definition at all, as when a key is unknown or has the wrong type."""

    def __init__(self, problem: Problem, data: object) -> None:
        super().__init__(in_words(problem, data))
        self.problem = problem


def read_definition(text: str) -> Definition:
    """Reads a file's text. The result has the right shape, and may still have `problems`."""
    if len(text) > LONGEST_FILE:
        raise Refusal(f"A definition holds at most {LONGEST_FILE:,} characters.")
    return definition_from(read_toml(text))


def definition_from(data: object) -> Definition:
    """Makes a definition of parsed TOML or JSON, or raises `Misshapen`."""
    try:
        shaped = msgspec.convert(data, Definition, strict=False)
    except msgspec.ValidationError as error:
        raise Misshapen(_problem_in(str(error)), data) from None
    return msgspec.convert(_tidied(msgspec.to_builtins(shaped)), Definition)


def write_definition(definition: Definition) -> str:
    return tomli_w.dumps(msgspec.to_builtins(definition), multiline_strings=True)


def in_words(problem: Problem, definition: object) -> str:
    """Describes a problem and where it lies.

    For example: "In moves 1 (“Sneak”), dice: there is no field called “Gril”.".
    """
    here: Any = msgspec.to_builtins(definition)
    words: list[str] = []
    for step in problem.path:
        if isinstance(step, str):
            here = here.get(step) if isinstance(here, dict) else None
            words.append(step)
        else:
            here = here[step]
            name = here.get("name") if isinstance(here, dict) else None
            words[-1] += f" {step + 1}" + (f" ({quoted(name)})" if isinstance(name, str) else "")
    sentence = problem.sentence
    return f"In {', '.join(words) or 'the definition'}: {sentence[:1].lower()}{sentence[1:]}"


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_tidied(item) for item in value]
    return tidy(value, long=True) if isinstance(value, str) else value


def _problem_in(error: str) -> Problem:
    """Rewords one of msgspec's errors for someone who writes no programs."""
    what, at, where = error.rpartition(" - at `$")
    what, where = (what, where) if at else (error, "")
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", where)
    path = tuple(key or int(index) for key, index in steps)
    if found := re.match(r"Object contains unknown field `(.*)`", what, re.DOTALL):
        return Problem(path, f"There is no key {quoted(found[1])} here.")
    if found := re.match(r"Object missing required field `(.*)`", what):
        return Problem(path, f"The key “{found[1]}” is missing.")
    if found := re.match(r"Invalid enum value '?(.*?)'?$", what, re.DOTALL):
        return Problem(path, f"It cannot be {quoted(found[1])}.{_choices(path)}")
    if (found := re.match(r"Expected `(.*?)`", what)) and found[1] in _TYPES:
        return Problem(path, f"It takes {_TYPES[found[1]]}.")
    return Problem(path, "This cannot be read.")


def _choices(path: Path) -> str:
    shape: Any = msgspec.inspect.type_info(Definition)
    for step in path:
        if isinstance(shape, msgspec.inspect.UnionType):
            shape = shape.types[0]
        if isinstance(step, int):
            shape = shape.item_type
        else:
            shape = next(field.type for field in shape.fields if field.name == step)
    return f" It can be: {', '.join(filter(None, shape.values))}."
