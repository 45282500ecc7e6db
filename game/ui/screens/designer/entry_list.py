"""The designer's list of entries, and creating, duplicating, renaming and deleting them."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pygame import Rect

from game.content.catalog import name_of
from game.content.checking import references_in
from game.content.editing.document import RULES, Document
from game.content.editing.folder import SCENES
from game.content.jsontext import JsonText
from game.content.schema.campaign import Rules
from game.content.schema.keys import Named, keys_of
from game.content.schema.scenario import Scenario
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_top, pad, rows
from game.i18n import _, pgettext
from game.ui.kit.menu import Menu
from game.ui.kit.prompt import Prompt
from game.ui.kit.screen import ScreenStack
from game.ui.kit.widgets import Choice
from game.ui.screens.common.search import Search
from game.ui.screens.designer.badges import draw_badge
from game.ui.screens.designer.tabs import TABS

_ROW = 35
_USES_SHOWN = 7


def _in_two_lines(name: str) -> list[str]:
    """Breaks a name after the space, hyphen or underscore nearest to its middle, if it has one."""
    breaks = [index + 1 for index, letter in enumerate(name[:-1]) if letter in " -_"]
    if not breaks:
        return [name]
    at = min(breaks, key=lambda index: abs(2 * index - len(name)))
    return [name[:at], name[at:]]


class EntryList:
    """The entries of one table, of which one is chosen."""

    def __init__(self, screens: ScreenStack, document: Document, table: str) -> None:
        self._screens, self._document, self.table = screens, document, table
        self._search = Search()
        self._chosen = ""

    @property
    def chosen(self) -> str:
        entries = self._document.models(self.table)
        return self._chosen if self._chosen in entries else next(iter(entries), "")

    @property
    def _entries(self) -> Mapping[str, Named]:
        """The entries with their names. Scenes and sections of the rules have none, so they get stand-ins."""
        models = self._document.models(self.table)
        if self.table == RULES:
            sections = (keys_of(Rules)[id_] for id_ in models)
            return {info.name: Named(display_name=info.translate(info.label)) for info in sections}
        return dict.fromkeys(models, Named()) if self.table == SCENES else models

    def choose(self, id_: str) -> None:
        self._chosen = id_

    def draw(self, panel: Rect) -> None:
        ui, entries, chosen = self._screens.ui, self._entries, self.chosen
        ui.panel(panel)
        search, inside = cut_top(pad(panel, 8), 28, gap=8)
        buttons, listed = cut_bottom(inside, 0 if self.table == RULES else 64, gap=6)
        self._search.draw(ui, search)
        found = self._search.matches(entries)
        for index, row in ui.rows(listed, self._search.scroll, len(found), _ROW):
            self._draw_row(row, entries, found[index])
        if self.table == RULES:
            return
        top, bottom = rows(buttons, 2, gap=6)
        duplicate = Choice("Duplicate", _("Duplicate"), self._duplicate if chosen else None)
        rename = Choice("Rename", _("Rename"), self._rename if chosen else None)
        ui.buttons(top, [Choice("New", _("New"), self._new), duplicate])
        ui.buttons(bottom, [rename, Choice("Delete", _("Delete"), self._delete if chosen else None)])

    def _draw_row(self, row: Rect, entries: Mapping[str, Named], id_: str) -> None:
        ui, is_chosen = self._screens.ui, id_ == self.chosen
        if is_chosen or ui.zones.is_hot(row):
            ui.paint.plate(row, palette.RAISED, palette.GOLD if is_chosen else None, corner=6)
        place, name = draw_badge(ui.paint, pad(row, 4), entries[id_]), name_of(entries, id_)
        size = ui.paint.size_to_fit(name, place.width, 15, least=11)
        lines = [name] if ui.paint.width(name, size) <= place.width else _in_two_lines(name)
        boxes = rows(centre(place, height=row.height), 2) if len(lines) > 1 else [place]
        for line, box in zip(lines, boxes, strict=True):
            ui.paint.text(line, box, size, palette.GOLD if is_chosen else palette.TEXT)
        ui.zone(row, f"entry {id_}", click=partial(self.choose, id_))

    def _new(self) -> None:
        tab = TABS[self.table]
        assert tab.new_entry
        entry = tab.new_entry(self._document.content)
        self._screens.open(Prompt(self._screens, _(tab.new_title), tab.new_id, partial(self._create, entry)))

    def _duplicate(self) -> None:
        id_, entry = self.chosen, self._document.entry(self.table, self.chosen)
        title = _("Duplicate {id}").format(id=id_)
        self._screens.open(Prompt(self._screens, title, f"{id_}_copy", partial(self._create, entry)))

    def _create(self, entry: dict[str, Any], id_: str) -> None:
        self._document.create(self.table, id_, entry)
        self._select_and_scroll_to(id_)

    def _select_and_scroll_to(self, id_: str) -> None:
        self._chosen, self._search = id_, Search()
        self._search.scroll.first = list(self._document.models(self.table)).index(id_) - 4

    def _rename(self) -> None:
        id_ = self.chosen

        def rename(new_id: str) -> None:
            if new_id != id_:
                self._document.rename(self.table, id_, new_id)
                self._select_and_scroll_to(new_id)

        ask = partial(self._screens.open, Prompt(self._screens, _("Rename {id}").format(id=id_), id_, rename))
        parts = {
            _("These will follow the new name:"): self._uses(id_),
            _("These scenarios will not, and will break:"): self._scenarios(id_),
        }
        if words := _listing(parts):
            self._warn(id_, words, Choice("Rename", _("Rename"), ask), Choice("Cancel", _("Cancel"), None))
        else:
            ask()

    def _delete(self) -> None:
        id_ = self.chosen
        try:
            self._document.delete(self.table, id_)
        except BadInputError:
            words = _listing({_("Deleting it would break these. Change them first."): self._uses(id_)})
            self._warn(id_, words, Choice("OK", _("OK"), None))
            return
        if words := _listing({_("These scenarios use it, and will break:"): self._scenarios(id_)}):
            self._document.undo()
            delete = Choice(
                "Delete anyway", _("Delete anyway"), partial(self._document.delete, self.table, id_)
            )
            self._warn(id_, words, Choice("Keep it", pgettext("entry", "Keep it"), None), delete)

    def _warn(self, id_: str, words: str, *choices: Choice) -> None:
        self._screens.open(Menu(self._screens, _("{id} is in use").format(id=id_), words, choices))

    def _uses(self, id_: str) -> list[str]:
        return [str(use) for use in self._document.uses(self.table, id_)]

    def _scenarios(self, id_: str) -> list[str]:
        """Returns the scenario files that use `id_` in the lower folders, which the designer cannot edit."""
        users = []
        for folder in self._document.folders[:-1]:
            for path in sorted(folder.glob("scenarios/*.json")):
                with suppress(BadInputError):
                    references = references_in(Scenario, JsonText.read(path).value)
                    if any((ref.table, ref.id) == (self.table, id_) for ref in references):
                        users.append(path.name)
        return users


def _listing(parts: dict[str, list[str]]) -> str:
    def first_few(items: list[str]) -> str:
        shown, rest = "; ".join(items[:_USES_SHOWN]), len(items) - _USES_SHOWN
        return _("{uses}; and {count} more").format(uses=shown, count=rest) if rest > 0 else shown

    return "\n\n".join(f"{heading}\n{first_few(items)}" for heading, items in parts.items() if items)
