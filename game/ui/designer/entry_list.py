"""The designer's list of entries, and creating, duplicating, renaming and deleting them."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from game.content.catalog import name_of
from game.content.checking import references_in
from game.content.editing.document import Document
from game.content.jsontext import JsonText
from game.content.schema.scenario import Scenario
from game.errors import BadInputError
from game.i18n import N_, _
from game.render import palette
from game.render.cards import draw_card
from game.render.layout import cut_bottom, cut_left, cut_top, pad, rows
from game.storage import shipped
from game.ui.designer.prompt import Prompt
from game.ui.kit.menu import Menu
from game.ui.kit.screen import ScreenStack
from game.ui.kit.widgets import Choice
from game.ui.search import Search


class Tab(NamedTuple):
    """One table that the designer edits, and how a new entry of it begins."""

    label: str
    new_title: str
    new_id: str
    new_entry: dict[str, Any]


_NEW_SPELL = {"type": 0, "meta": {"speed": 350, "damage": 10, "mana_cost": 5, "shop_cost": 15}}
TABS = {
    "spells": Tab(N_("Spells"), N_("New spell"), "my_spell", _NEW_SPELL),
    "enemies": Tab(N_("Enemies"), N_("New enemy"), "my_enemy", {"hp": 100, "speed": 60, "touch_damage": 10}),
    "effects": Tab(N_("Effects"), N_("New effect"), "my_effect", {"duration": 2}),
}
_ROW = 35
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

    def draw(self, panel: Rect) -> None:
        ui, entries, chosen = self._screens.ui, self._document.content.tables()[self.table], self.chosen
        ui.panel(panel)
        search, inside = cut_top(pad(panel, 8), 28, gap=8)
        buttons, listed = cut_bottom(inside, 64, gap=6)
        self._search.draw(ui, search)
        found = self._search.matches(entries)
        for index, row in ui.rows(listed, self._search.scroll, len(found), _ROW):
            self._draw_row(row, found[index])
        making, changing = rows(buttons, 2, gap=6)
        ui.buttons(
            making,
            [
                Choice("New", _("New"), self._new),
                Choice("Duplicate", _("Duplicate"), self._duplicate if chosen else None),
            ],
        )
        ui.buttons(
            changing,
            [
                Choice("Rename", _("Rename"), self._rename if chosen else None),
                Choice("Delete", _("Delete"), self._delete if chosen else None),
            ],
        )

    def _draw_row(self, row: Rect, id_: str) -> None:
        ui, entries, is_chosen = (
            self._screens.ui,
            self._document.content.tables()[self.table],
            id_ == self.chosen,
        )
        if is_chosen or ui.zones.is_hot(row):
            ui.paint.plate(row, palette.RAISED, palette.GOLD if is_chosen else None, corner=6)
        badge, name = cut_left(pad(row, 4), 0 if self.table == "effects" else _ROW - 8, gap=7)
        if self.table == "spells":
            draw_card(ui.paint, badge, entries[id_])
        elif self.table == "enemies":
            ui.paint.picture(entries[id_].sprite, badge)
        ui.paint.text(name_of(entries, id_), name, 15, palette.GOLD if is_chosen else palette.TEXT)
        ui.zone(row, f"entry {id_}", click=partial(self.choose, id_))

    def _new(self) -> None:
        tab = TABS[self.table]
        self._screens.open(
            Prompt(self._screens, _(tab.new_title), tab.new_id, partial(self._create, tab.new_entry))
        )

    def _duplicate(self) -> None:
        entry = self._document.entry(self.table, self.chosen)
        self._screens.open(
            Prompt(
                self._screens,
                _("Duplicate {id}").format(id=self.chosen),
                f"{self.chosen}_copy",
                partial(self._create, entry),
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

        ask = partial(self._screens.open, Prompt(self._screens, _("Rename {id}").format(id=id_), id_, rename))
        parts = {
            _("These will follow the new name:"): self._uses(id_),
            _("These scenarios will not, and will break:"): self._scenarios(id_),
        }
        if words := _listing(parts):
            self._screens.open(
                Menu(
                    self._screens,
                    _("{id} is in use").format(id=id_),
                    words,
                    [Choice("Rename", _("Rename"), ask), Choice("Cancel", _("Cancel"), None)],
                )
            )
        else:
            ask()

    def _delete(self) -> None:
        id_ = self.chosen
        try:
            self._document.delete(self.table, id_)
        except BadInputError:
            words = _listing({_("Deleting it would break these. Change them first."): self._uses(id_)})
            self._screens.open(
                Menu(self._screens, _("{id} is in use").format(id=id_), words, [Choice("OK", _("OK"), None)])
            )
            return
        if words := _listing({_("These scenarios use it, and will break:"): self._scenarios(id_)}):
            self._document.undo()
            choices = [
                Choice("Keep it", _("Keep it"), None),
                Choice("Delete anyway", _("Delete anyway"), partial(self._document.delete, self.table, id_)),
            ]
            self._screens.open(Menu(self._screens, _("{id} is in use").format(id=id_), words, choices))

    def _uses(self, id_: str) -> list[str]:
        return [str(use) for use in self._document.uses(self.table, id_)]

    def _scenarios(self, id_: str) -> list[str]:
        users = []
        for folder in dict.fromkeys((shipped("data"), self._document.folder.path)):
            for path in sorted(folder.glob("scenarios/*.json")):
                with suppress(BadInputError):
                    if any(
                        (ref.table, ref.id) == (self.table, id_)
                        for ref in references_in(Scenario, JsonText.read(path).value)
                    ):
                        users.append(path.name)
        return users


def _listing(parts: dict[str, list[str]]) -> str:
    def some(items: list[str]) -> str:
        shown, rest = "; ".join(items[:_USES_SHOWN]), len(items) - _USES_SHOWN
        return _("{uses}; and {count} more").format(uses=shown, count=rest) if rest > 0 else shown

    return "\n\n".join(f"{heading}\n{some(items)}" for heading, items in parts.items() if items)
