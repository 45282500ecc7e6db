"""The designer's screen: tabs, saving and undo around a list, a form and a preview."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.editing.document import Document
from game.content.editing.folder import Change
from game.errors import BadInputError, RunError
from game.i18n import _
from game.render import palette
from game.render.layout import columns, cut_bottom, cut_right, cut_top, pad
from game.storage import in_checkout, shipped, user_folder
from game.ui.designer.entry_list import TABS, EntryList
from game.ui.designer.form import Form
from game.ui.designer.preview_panel import PreviewPanel
from game.ui.kit.menu import Menu
from game.ui.kit.typed_line import is_shortcut
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.services import GameScreen, Services

_COLUMNS = (20, 43, 37)  # The list, the form and the preview.
_GAP = 8


def folders_to_design(data: Sequence[Path]) -> tuple[Path, list[Path]]:
    """Where the designer saves, and the user's folders beneath that."""
    own = user_folder("data")
    if data:
        return data[-1], [*([own] if own.is_dir() else []), *data[:-1]]
    return shipped("data") if in_checkout() else own, []


def open_designer(services: Services) -> None:
    try:
        services.screens.open(Designer(services))
    except BadInputError as fault:
        services.notices.refuse(_("mend this first: {fault}").format(fault=fault))


class Designer(GameScreen):
    """Edits one data folder, through a `Document`."""

    form: Form | None

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._open_document()
        self._list = self._lists["spells"]
        self.panel = PreviewPanel(self.ui, services.outputs, self.document.content)
        self.update(0)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and is_shortcut(event):
            if event.key == pygame.K_s:
                self._save()
            elif event.key == pygame.K_y or (event.key == pygame.K_z and event.mod & pygame.KMOD_SHIFT):
                self.document.redo()
            elif event.key == pygame.K_z:
                self.document.undo()
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.panel.update(seconds, self.document.content, self._list.table, self._list.chosen)

    def escape(self) -> None:
        self.leave(self.close)

    def leave(self, then: Action) -> None:
        self.ui.entry.end()
        if self.document.unsaved:
            choices = [
                Choice("Save", _("Save"), partial(self._save, then)),
                Choice("Discard", _("Discard"), then),
                Choice("Cancel", _("Cancel"), None),
            ]
            self.screens.open(
                Menu(
                    self.screens,
                    _("Save your changes?"),
                    _("To {folder}").format(folder=self.document.folder.path),
                    choices,
                )
            )
        else:
            then()

    def adopt_content(self) -> None:
        """Another editor saved. With nothing to lose, follow it; otherwise saving will ask."""
        if (
            not self.document.unsaved
            and not self.ui.entry.field_id
            and self.screens.top is self
            and self.document.folder.is_stale()
        ):
            chosen = {table: entries.chosen for table, entries in self._lists.items()}
            try:
                self._open_document()
            except BadInputError:
                return
            self._list = self._lists[self._list.table]
            for table, id_ in chosen.items():
                self._lists[table].choose(id_)

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(palette.VOID)
        header, body = cut_top(pad(self.ui.area, 12, 10), 36, _GAP)
        footer, body = cut_bottom(body, 22, _GAP)
        entries, form, preview = columns(body, _COLUMNS, _GAP)
        self._draw_header(*columns(header, _COLUMNS, _GAP))
        self._list.draw(entries)
        self._draw_form(form)
        self.panel.draw(preview)
        self._draw_footer(footer)

    def _draw_header(self, title: Rect, tabs: Rect, actions: Rect) -> None:
        ui, document = self.ui, self.document
        ui.paint.text(_("Designer"), pad(title, 4, 0), 26, palette.GOLD, bold=True)
        tables = [Choice(name, _(tab.label), partial(self._show_table, name)) for name, tab in TABS.items()]
        ui.buttons(tabs, tables, on=self._list.table, size=16)
        undo, redo, save, leave = columns(actions, (4, 4, 5, 4), gap=6)
        ui.button(undo, "Undo", _("Undo"), document.undo if document.can_undo else None)
        ui.button(redo, "Redo", _("Redo"), document.redo if document.can_redo else None)
        ui.button(save, "Save", _("Save"), self._save, main=document.unsaved)
        ui.button(leave, "Leave", _("Leave"), self.escape)

    def _draw_form(self, panel: Rect) -> None:
        table, id_ = self._list.table, self._list.chosen
        heading, fields = cut_top(self.ui.panel(panel), 20, gap=2)
        if id_:
            if self.form is None or (self.form.table, self.form.id) != (table, id_):
                self.form = Form(self.ui, self.document, table, id_)
            self.ui.paint.text(_("id: {id}").format(id=id_), heading, 13, palette.DIM)
            self.form.draw(fields)

    def _draw_footer(self, footer: Rect) -> None:
        hints = [("Ctrl S", _("save")), ("Ctrl Z", _("undo")), ("Ctrl Y", _("redo"))]
        keys, status = cut_right(footer, self.ui.key_hints_width(hints), gap=16)
        if self.document.unsaved:
            words, colour = _("Unsaved changes  ·  saves to {folder}"), palette.GOLD
        else:
            words, colour = _("No unsaved changes  ·  saves to {folder}"), palette.DIM
        self.ui.paint.text(words.format(folder=self.document.folder.path), status, 14, colour)
        self.ui.key_hints(hints, keys)

    def _show_table(self, table: str) -> None:
        self._list = self._lists[table]

    def _open_document(self) -> None:
        self.document = Document(*folders_to_design(self.services.data))
        self._lists = {table: EntryList(self.screens, self.document, table) for table in TABS}
        self.form = None

    def _save(self, then: Action | None = None) -> None:
        try:
            changes = self.document.plan_save()
        except RunError as error:
            self.services.notices.say(_("Not saved: {cause}").format(cause=error), trouble=True)
            return
        if doubts := " ".join(change.doubt for change in changes if change.doubt):
            choices = [
                Choice("Cancel", _("Cancel"), None),
                Choice(
                    "Keep a copy and save", _("Keep a copy and save"), partial(self._write, changes, then)
                ),
            ]
            self.screens.open(Menu(self.screens, _("Save over it?"), doubts, choices))
        else:
            self._write(changes, then)

    def _write(self, changes: list[Change], then: Action | None) -> None:
        try:
            copies = self.document.save(changes)
        except RunError as error:
            self.services.notices.say(_("Not saved: {cause}").format(cause=error), trouble=True)
            return
        words = [_("Saved {path}").format(path=change.path) for change in changes] + [
            _("The old file is kept as {path}").format(path=copy) for copy in copies
        ]
        self.services.notices.say("\n".join(words) or _("Nothing has changed"))
        if then:
            then()
