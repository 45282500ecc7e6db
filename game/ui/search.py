"""Searching a long list of entries."""

from collections.abc import Callable, Mapping
from typing import Any

from pygame import Rect

from game.content.schema.keys import Named
from game.ui.kit.widgets import Scroll, Widgets


class Search:
    """A search field, the scroll of its list, and what it finds."""

    def __init__(self, order: Callable[[Any], int] = lambda entry: 0) -> None:
        self.scroll = Scroll()
        self.found: list[str] = []
        self._order, self._words = order, ""
        self._searched_table: Mapping[str, Named] = {}
        self._searched_words = ""

    def draw(self, ui: Widgets, rect: Rect) -> None:
        ui.field(rect, "Search", self._words, on_change=self._look_for, empty="Search…")

    def matches(self, table: Mapping[str, Named]) -> list[str]:
        if self._searched_table is not table or self._searched_words != self._words:
            self._searched_table, self._searched_words = table, self._words
            wanted = self._words.strip().casefold()
            found = (
                id_
                for id_, e in table.items()
                if wanted in f"{id_} {e.display_name} {e.description}".casefold()
            )
            self.found = sorted(found, key=lambda id_: self._order(table[id_]))
        return self.found

    def _look_for(self, words: str) -> None:
        self._words, self.scroll.first = words, 0
