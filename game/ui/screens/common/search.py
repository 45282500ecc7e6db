"""Searching a long list of entries."""

from collections.abc import Callable, Mapping
from typing import Any

from pygame import Rect

from game.content.schema.keys import Named, keys_of
from game.content.schema.spell import Meta
from game.i18n import _, language, shipped_text
from game.ui.kit.widgets import Scroll, Widgets

_WAYS_OF_FLYING = (
    *("homing", "bounce", "pierce", "curve", "ricochet", "turn_back"),
    *("orbit", "rehit", "weave", "homing_delay", "beam"),
)


def _searchable(id_: str, entry: Named) -> str:
    """Returns the text to search in: the entry's id, name and description, also as translated.

    An entry with a `meta` is also found by the ways of flying in it, so "beam" finds every beam.
    """
    typed, meta = (entry.display_name, entry.description), getattr(entry, "meta", None)
    infos = [keys_of(Meta)[key] for key in _WAYS_OF_FLYING if getattr(meta, key, None)]
    keys = (words for info in infos for words in (info.name, info.label, info.translate(info.label)))
    return " ".join((id_, *typed, *map(shipped_text, typed), *keys)).casefold()


class Search:
    """A search field, with its results and the scroll position of their list."""

    def __init__(self, order: Callable[[Any], int] = lambda entry: 0) -> None:
        self.scroll = Scroll()
        self.found: list[str] = []
        self._order, self.words = order, ""
        self._searched_table: Mapping[str, Named] = {}
        self._searched_for = ("", "")  # The words, and the language.

    def draw(self, ui: Widgets, rect: Rect, in_dialog: bool = False) -> None:
        """In a dialog, typing goes to the search with no click on it."""
        ui.field(
            rect, "Search", self.words, on_change=self._look_for, empty=_("Search…"), in_dialog=in_dialog
        )

    def best(self, table: Mapping[str, Named]) -> str:
        """Returns the result that Enter picks: the typed id, or else the first. With no words it is ""."""
        typed = self.words.strip()
        return typed if not typed or typed in table else next(iter(self.matches(table)), "")

    def matches(self, table: Mapping[str, Named]) -> list[str]:
        if self._searched_table is not table or self._searched_for != (self.words, language()):
            self._searched_table, self._searched_for = table, (self.words, language())
            wanted = self.words.strip().casefold()
            found = (id_ for id_, entry in table.items() if wanted in _searchable(id_, entry))
            self.found = sorted(found, key=lambda id_: self._order(table[id_]))
        return self.found

    def _look_for(self, words: str) -> None:
        self.words, self.scroll.first = words, 0
