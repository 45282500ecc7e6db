"""The designer's screen: tabs, saving and undo around a list, a form and a preview."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.editing.document import Document
from game.content.editing.folder import Change
from game.errors import BadInputError, RunError
from game.render import palette
from game.render.text import write
from game.storage import in_checkout, shipped, user_folder
from game.ui.designer.entry_list import TABS, EntryList
from game.ui.designer.form import Form
from game.ui.designer.preview_panel import PreviewPanel
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.services import GameScreen, Services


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
        services.notices.refuse(f"mend this first: {fault}")


class Designer(GameScreen):
    """Edits one data folder, through a `Document`."""

    form: Form | None

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._open_document()
        self._list = self._lists[TABS[0]]
        self.panel = PreviewPanel(self.ui, services.outputs, self.document.content)
        self.update(0)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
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
                Choice("Save", "Save", partial(self._save, then)),
                Choice("Discard", "Discard", then),
                Choice("Cancel", "Cancel", None),
            ]
            self.screens.open(
                Menu(self.screens, "Save your changes?", f"To {self.document.folder.path}", choices)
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
        ui, document, table, id_ = self.ui, self.document, self._list.table, self._list.chosen
        surface.fill(palette.VOID)
        write(surface, "Designer", (16, 30), 26, palette.GOLD, bold=True)
        tabs = [Choice(name, name.capitalize(), partial(self._show_table, name)) for name in TABS]
        ui.buttons(Rect(256, 12, 360, 36), tabs, on=table, size=16)
        ui.buttons(
            Rect(784, 12, 200, 36),
            [
                Choice("Undo", "Undo", document.undo if document.can_undo else None),
                Choice("Redo", "Redo", document.redo if document.can_redo else None),
            ],
        )
        ui.button(Rect(1018, 12, 140, 36), "Save", "Save", self._save, main=document.unsaved, size=16)
        ui.button(Rect(1164, 12, 100, 36), "Leave", "Leave", self.escape)
        self._list.draw(surface, Rect(16, 60, 232, 620))
        ui.panel(Rect(256, 60, 520, 620))
        if id_:
            if self.form is None or (self.form.table, self.form.id) != (table, id_):
                self.form = Form(ui, document, table, id_)
            write(surface, f"id: {id_}", (270, 76), 13, palette.DIM, width=490)
            self.form.draw(surface, Rect(270, 90, 500, 588))
        self.panel.draw(surface)
        state = "Unsaved changes" if document.unsaved else "No unsaved changes"
        write(
            surface,
            f"{state}  ·  saves to {document.folder.path}",
            (16, 700),
            14,
            palette.GOLD if document.unsaved else palette.DIM,
            width=900,
        )
        ui.key_hints(
            [("Ctrl S", "save"), ("Ctrl Z", "undo"), ("Ctrl Y", "redo")], pygame.Rect(984, 690, 290, 20)
        )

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
            self.services.notices.say(f"Not saved: {error}", trouble=True)
            return
        if doubts := " ".join(change.doubt for change in changes if change.doubt):
            choices = [
                Choice("Cancel", "Cancel", None),
                Choice("Keep a copy and save", "Keep a copy and save", partial(self._write, changes, then)),
            ]
            self.screens.open(Menu(self.screens, "Save over it?", doubts, choices))
        else:
            self._write(changes, then)

    def _write(self, changes: list[Change], then: Action | None) -> None:
        try:
            copies = self.document.save(changes)
        except RunError as error:
            self.services.notices.say(f"Not saved: {error}", trouble=True)
            return
        words = [f"Saved {change.path}" for change in changes] + [
            f"The old file is kept as {copy}" for copy in copies
        ]
        self.services.notices.say("\n".join(words) or "Nothing has changed")
        if then:
            then()
