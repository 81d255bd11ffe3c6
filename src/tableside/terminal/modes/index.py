"""A whole-screen list that is searched as the person types: the atlas's, and the rules'."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tableside.terminal.modes.menu import Action, Menu
from tableside.terminal.modes.picker import Picker, PickerRow

Search = Callable[[str], Sequence[PickerRow[Action]]]


class _Results(Picker[Action]):
    def __init__(self, search: Search) -> None:
        super().__init__(searching=True)
        self._search = lru_cache(maxsize=1)(search)

    @property
    def found(self) -> Sequence[PickerRow[Action]]:
        return self._search(self.sought or "")


class Index(Menu):
    """Lists what a search finds, and stays open beneath the page that is being read."""

    whole = True

    def __init__(self, name: str, new_search: Callable[[], Search]) -> None:
        """`new_search` gives a search of the table as it stands, and is called at each change."""
        super().__init__(name, (), search=True)
        self._new_search = new_search
        self.refresh()

    def refresh(self) -> None:
        results = _Results(self._new_search())
        results.at, results.sought = self._picker.at, self._picker.sought
        self._picker = results

    def _chosen(self, row: PickerRow[Action]) -> None:
        row.item()
