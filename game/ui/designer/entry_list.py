"""The designer's list of entries, and creating, duplicating, renaming and deleting them."""

from contextlib import suppress
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.content.catalog import name_of
from game.content.checking import references_in
from game.content.editing.document import Document
from game.content.jsontext import JsonText
from game.content.schema.scenario import Scenario
from game.errors import BadInputError
from game.render import palette, shapes, sprites
from game.render.cards import draw_card
from game.render.text import write
from game.storage import shipped
from game.ui.designer.prompt import Prompt
from game.ui.kit.menu import Menu
from game.ui.kit.screen import ScreenStack
from game.ui.kit.widgets import Choice
from game.ui.search import Search

_NEW: dict[str, tuple[str, dict[str, Any]]] = {
    "spells": ("spell", {"type": 0, "meta": {"speed": 350, "damage": 10, "mana_cost": 5, "shop_cost": 15}}),
    "enemies": ("enemy", {"hp": 100, "speed": 60, "touch_damage": 10}),
    "effects": ("effect", {"duration": 2}),
}
TABS = tuple(_NEW)
_USES_SHOWN = 7


class EntryList:
    """The entries of one table, of which one is chosen."""

    def __init__(self, screens: ScreenStack, document: Document, table: str) -> None:
        self._screens, self._document, self.table = screens, document, table
        self._search = Search()
        self._chosen = ""

    @property
    def chosen(self) -> str:
        entries = self._document.content.tables()[self.table]
        return self._chosen if self._chosen in entries else next(iter(entries), "")

    def choose(self, id_: str) -> None:
        self._chosen = id_

    def draw(self, surface: pygame.Surface, panel: Rect) -> None:
        ui, entries, chosen = self._screens.ui, self._document.content.tables()[self.table], self.chosen
        ui.panel(panel)
        self._search.draw(ui, Rect(panel.left + 10, panel.top + 10, panel.width - 20, 28))
        found = self._search.matches(entries)
        for index, row in ui.rows(
            Rect(panel.left + 6, panel.top + 46, panel.width - 10, panel.height - 128),
            self._search.scroll,
            len(found),
            35,
        ):
            id_, badge = found[index], Rect(row.left + 4, row.top + 4, 27, 27)
            if id_ == chosen or ui.zones.is_hot(row):
                shapes.plate(surface, row, palette.RAISED, palette.GOLD if id_ == chosen else None, corner=6)
            if self.table == "spells":
                draw_card(ui.paint, badge, entries[id_])
            elif self.table == "enemies":
                surface.blit(sprites.picture(entries[id_].sprite, badge.width), badge)
            left = row.left + (10 if self.table == "effects" else 38)
            write(
                surface,
                name_of(entries, id_),
                (left, row.centery),
                15,
                palette.GOLD if id_ == chosen else palette.TEXT,
                width=row.right - left - 4,
            )
            ui.zone(row, f"entry {id_}", click=partial(self.choose, id_))
        buttons = Rect(panel.left + 10, panel.bottom - 74, panel.width - 20, 29)
        ui.buttons(
            buttons,
            [
                Choice("New", "New", self._new),
                Choice("Duplicate", "Duplicate", self._duplicate if chosen else None),
            ],
        )
        ui.buttons(
            buttons.move(0, 35),
            [
                Choice("Rename", "Rename", self._rename if chosen else None),
                Choice("Delete", "Delete", self._delete if chosen else None),
            ],
        )

    def _new(self) -> None:
        noun, entry = _NEW[self.table]
        self._screens.open(Prompt(self._screens, f"New {noun}", f"my_{noun}", partial(self._create, entry)))

    def _duplicate(self) -> None:
        entry = self._document.entry(self.table, self.chosen)
        self._screens.open(
            Prompt(
                self._screens, f"Duplicate {self.chosen}", f"{self.chosen}_copy", partial(self._create, entry)
            )
        )

    def _create(self, entry: dict[str, Any], id_: str) -> None:
        self._document.create(self.table, id_, entry)
        self._reveal(id_)

    def _reveal(self, id_: str) -> None:
        self._chosen, self._search = id_, Search()
        self._search.scroll.first = list(self._document.content.tables()[self.table]).index(id_) - 4

    def _rename(self) -> None:
        id_ = self.chosen

        def rename(new_id: str) -> None:
            if new_id != id_:
                self._document.rename(self.table, id_, new_id)
                self._reveal(new_id)

        ask = partial(self._screens.open, Prompt(self._screens, f"Rename {id_}", id_, rename))
        parts = {
            "These will follow the new name:": self._uses(id_),
            "These scenarios will not, and will break:": self._scenarios(id_),
        }
        if words := _listing(parts):
            self._screens.open(
                Menu(
                    self._screens,
                    f"{id_} is in use",
                    words,
                    [Choice("Rename", "Rename", ask), Choice("Cancel", "Cancel", None)],
                )
            )
        else:
            ask()

    def _delete(self) -> None:
        id_ = self.chosen
        try:
            self._document.delete(self.table, id_)
        except BadInputError:
            words = _listing({"Deleting it would break these. Change them first.": self._uses(id_)})
            self._screens.open(Menu(self._screens, f"{id_} is in use", words, [Choice("OK", "OK", None)]))
            return
        if words := _listing({"These scenarios use it, and will break:": self._scenarios(id_)}):
            self._document.undo()
            choices = [
                Choice("Keep it", "Keep it", None),
                Choice("Delete anyway", "Delete anyway", partial(self._document.delete, self.table, id_)),
            ]
            self._screens.open(Menu(self._screens, f"{id_} is in use", words, choices))

    def _uses(self, id_: str) -> list[str]:
        return [str(use) for use in self._document.uses(self.table, id_)]

    def _scenarios(self, id_: str) -> list[str]:
        users = []
        for folder in dict.fromkeys((shipped("data"), self._document.folder.path)):
            for path in sorted(folder.glob("scenarios/*.json")):
                with suppress(BadInputError):
                    if any(
                        ref[1:] == (self.table, id_)
                        for ref in references_in(Scenario, JsonText.read(path).value)
                    ):
                        users.append(path.name)
        return users


def _listing(parts: dict[str, list[str]]) -> str:
    def some(items: list[str]) -> str:
        shown, rest = "; ".join(items[:_USES_SHOWN]), len(items) - _USES_SHOWN
        return f"{shown}; and {rest} more" if rest > 0 else shown

    return "\n\n".join(f"{heading}\n{some(items)}" for heading, items in parts.items() if items)
