"""Asking for one text, outside any form."""

from collections.abc import Callable
from typing import Any

from rich.text import Text

from tableside.terminal.drawing.text import Lines, styled
from tableside.terminal.modes.inputs.typed import TextInput
from tableside.terminal.modes.mode import Keys, Mode


class TextPrompt(Mode):
    """Enter hands the text to `take`, and closes the prompt unless that refuses it."""

    def __init__(
        self, name: str, input: TextInput[Any], verb: str, take: Callable[[str], None]
    ) -> None:
        self._name, self._input, self._verb, self._take = name, input, verb, take

    def title(self) -> Text:
        return styled(self._name, "heading")

    def draw(self, width: int, height: int) -> Lines:
        return self._input.draw(width, height)

    def keys(self) -> Keys:
        return {"Enter": self._verb, **self._input.keys(), "Esc": "back"}

    def press(self, key: str) -> bool:
        if key != "enter":
            return self._input.press(key)
        self._take(self._input.buffer.text)
        self.closed = True
        return True
