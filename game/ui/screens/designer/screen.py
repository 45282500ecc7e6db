"""The designer's screen: tabs over a list and a form, with a preview or an editor beside them."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.audio.files import read_sound
from game.content.editing.adding import add_media
from game.content.editing.document import Document
from game.content.editing.folder import SCENES
from game.content.jsontext import describe_place
from game.content.media import ENDINGS, PICTURE_KEYS, Media, shipped_names, size_fault
from game.content.schema.keys import plain_key
from game.content.warnings import entry_warnings
from game.errors import BadInputError, RunError
from game.gfx import art, palette
from game.gfx.layout import columns, cut_bottom, cut_right, cut_top, line_up, pad, span
from game.i18n import _
from game.ui.kit.menu import Menu
from game.ui.kit.typed_line import is_shortcut
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.designer.arena_editor import ArenaEditor
from game.ui.screens.designer.editor import Editor
from game.ui.screens.designer.entry_list import EntryList
from game.ui.screens.designer.form import Form
from game.ui.screens.designer.look_editor import LookEditor
from game.ui.screens.designer.picker import Picker
from game.ui.screens.designer.preview_panel import PreviewPanel
from game.ui.screens.designer.saving import ask_to_export, folders_to_design, save
from game.ui.screens.designer.scene_editor import SceneEditor
from game.ui.screens.designer.tabs import TABS
from game.ui.screens.designer.wave_editor import WaveEditor
from game.ui.services.services import GameScreen, Services

_EDITORS = {editor.table: editor for editor in (ArenaEditor, LookEditor, WaveEditor, SceneEditor)}
_WITH_PREVIEW, _WITH_EDITOR = (20, 43, 37), (17, 47, 36)  # The three columns' widths, in per cent.
_GAP, _TALLEST_WARNING = 8, 54


def open_designer(services: Services) -> None:
    try:
        services.screens.open(Designer(services))
    except BadInputError as fault:
        services.notices.refuse(_("mend this first: {fault}").format(fault=fault))


class Designer(GameScreen):
    """Edits one data folder through a `Document`."""

    form: Form | None

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.editor: Editor | None = None
        self._open_document()
        self._list = self._lists["spells"]
        self.panel = PreviewPanel(self.ui, services.outputs, self.document.played)
        if services.content.changes:
            services.notices.say(_("The values of --set apply in previews, but are not listed or saved."))
        self.update(0)

    def handle(self, event: pygame.Event, action: str) -> None:
        if self.ui.zones.pressed:  # Ignore keys during a drag: an undo could remove the part being dragged.
            return
        if event.type == pygame.DROPFILE:
            self.ui.entry.end()
            add_dropped_file(
                self.services, self.document, self._list.table, self._list.chosen, Path(event.file)
            )
        elif event.type == pygame.KEYDOWN and is_shortcut(event):
            if event.key == pygame.K_s:
                save(self.services, self.document)
            elif event.key == pygame.K_y or (event.key == pygame.K_z and event.mod & pygame.KMOD_SHIFT):
                self.document.redo()
            elif event.key == pygame.K_z:
                self.document.undo()
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            if (editor := self._current_editor()) and editor.part:
                editor.remove(editor.part)
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        if editor := self._current_editor():
            editor.update(seconds)
        elif self._list.table not in _EDITORS:
            self.panel.update(seconds, self.document.played, self._list.table, self._list.chosen)

    def update_behind(self, seconds: float) -> None:
        if isinstance(self.screens.top, Picker):  # The preview keeps running, so each pick shows at once.
            self.update(seconds)

    def escape(self) -> None:
        self.leave(self.close)

    def after_closing(self) -> None:
        self._set_editor(None)

    def leave(self, then: Action) -> None:
        self.ui.entry.end()
        if not self.document.unsaved:
            then()
            return
        choices = [
            Choice("Save", _("Save"), partial(save, self.services, self.document, then)),
            Choice("Discard", _("Discard"), then),
            Choice("Cancel", _("Cancel"), None),
        ]
        words = _("To {folder}").format(folder=self.document.folder.path)
        self.screens.open(Menu(self.screens, _("Save your changes?"), words, choices))

    def adopt_content(self) -> None:
        """Reloads files that another editor saved. With unsaved changes it does not, and saving will ask."""
        is_busy = self.document.unsaved or self.ui.entry.field_id or self.screens.top is not self
        if not is_busy and self.document.folder.is_stale():
            chosen = {table: entries.chosen for table, entries in self._lists.items()}
            try:
                self._open_document()
            except BadInputError:
                return
            self._list = self._lists[self._list.table]
            for table, id_ in chosen.items():
                self._lists[table].choose(id_)

    def draw(self, surface: pygame.Surface) -> None:
        ui, table = self.ui, self._list.table
        surface.fill(palette.VOID)
        header, body = cut_top(pad(ui.area, 12, 8), 32, _GAP)
        footer, body = cut_bottom(body, 30, _GAP)
        tabs = [Choice(name, _(tab.label), partial(self._show_table, name)) for name, tab in TABS.items()]
        ui.buttons(header, tabs, on=table, size=15)
        if table in _EDITORS:
            entries, middle, form = columns(body, _WITH_EDITOR, _GAP)
            if editor := self._current_editor():
                editor.draw(middle)
            else:
                words = _("There is none yet. Click New.")
                ui.paint.paragraph(words, pad(ui.panel(middle), 0, 60), 16, centred=True)
        else:
            entries, form, preview = columns(body, _WITH_PREVIEW, _GAP)
            self.panel.draw(preview)
        self._list.draw(entries)
        self._draw_form(form)
        self._draw_footer(footer)

    def _current_editor(self) -> Editor | None:
        """Returns the selected entry's editor. A click, an undo or a rename may have changed the entry."""
        table, id_, editor = self._list.table, self._list.chosen, self.editor
        if table not in _EDITORS or not id_:
            self._set_editor(None)
        elif editor is None or (editor.table, editor.id) != (table, id_):
            self._set_editor(_EDITORS[table](self.services, self.document, id_))
        return self.editor

    def _set_editor(self, editor: Editor | None) -> None:
        if self.editor:
            self.editor.stop()
        self.editor = editor

    def _draw_form(self, panel: Rect) -> None:
        ui, table, id_, editor = self.ui, self._list.table, self._list.chosen, self._current_editor()
        heading, fields = cut_top(ui.panel(panel), 24 if editor else 20, gap=4 if editor else 2)
        if not id_:
            return
        part = editor.part if editor else ()
        if self.form is None or (self.form.table, self.form.id, self.form.part) != (table, id_, part):
            self.form = Form(self.screens, self.document, table, id_, part)
        if editor and part:
            choices = [
                Choice("Remove", _("Remove"), partial(editor.remove, part)),
                Choice("Whole", _("Back"), partial(editor.choose, ())),
            ]
            buttons, heading = cut_right(heading, ui.chips_width(choices), _GAP)
            ui.chips(buttons, choices)
        title = describe_place(part) if part else _("id: {id}").format(id=id_)
        ui.paint.text(title, heading, 13, palette.DIM)
        if warning := self._warning(table, id_):
            height = min(ui.paint.height(warning, 12, fields.width), _TALLEST_WARNING)
            foot, fields = cut_bottom(fields, height, 4)
            ui.paint.paragraph(warning, foot, 12, palette.WARNING)
        self.form.draw(fields)

    def _warning(self, table: str, id_: str) -> str:
        for place, cause in entry_warnings(self.document.models(table)[id_], self.document.content.tables()):
            return f"{describe_place(place)}: {cause}" if place else cause
        return self.editor.warning() if self.editor else ""

    def _draw_footer(self, footer: Rect) -> None:
        ui, document, table = self.ui, self.document, self._list.table
        export = None if table == SCENES else partial(ask_to_export, self.services, document, table)
        buttons = [
            ("Undo", _("Undo"), document.undo if document.can_undo else None, "Ctrl Z"),
            ("Redo", _("Redo"), document.redo if document.can_redo else None, "Ctrl Y"),
            ("Export", _("Export"), export, ""),
            ("Save", _("Save"), partial(save, self.services, document), "Ctrl S"),
            ("Leave", _("Leave"), self.escape, "Esc"),
        ]
        widths = [max(ui.button_width(label), 72) for _id, label, _action, _keys in buttons]
        row, status = cut_right(footer, span(widths, 6), gap=16)
        for (id_, label, action, keys), place in zip(buttons, line_up(row, widths, 6), strict=True):
            ui.button(place, id_, label, action, main=id_ == "Save" and document.unsaved, tip=keys)
        if document.unsaved:
            words, colour = _("Unsaved changes  ·  saves to {folder}"), palette.GOLD
        else:
            words, colour = _("No unsaved changes  ·  saves to {folder}"), palette.DIM
        ui.paint.text(words.format(folder=document.folder.path), status, 14, colour)

    def _show_table(self, table: str) -> None:
        self._list = self._lists[table]

    def _open_document(self) -> None:
        self.document = Document(*folders_to_design(self.services.data), self.services.content.changes)
        self._lists = {table: EntryList(self.screens, self.document, table) for table in TABS}
        self.form = None
        self._set_editor(None)


def add_dropped_file(services: Services, document: Document, table: str, id_: str, path: Path) -> None:
    """Adds a dropped picture or sound to the folder. The open entry uses the picture, if it can have one."""
    key, kind = PICTURE_KEYS.get(table, ("", "props" if table == "looks" else "sprites"))
    kind = "sounds" if path.suffix.lower() in ENDINGS["sounds"] else kind
    try:
        _check_media(path, kind)
        name = add_media(path, document.folder.path, kind, Media.of(document.folders))
    except (BadInputError, RunError, OSError, pygame.error) as error:
        services.notices.refuse(f"{path.name}: {error}")
        return
    services.use_media(Media.of(document.folders))
    if key and id_ and kind != "sounds":
        document.end_edit()
        document.set_value(table, id_, (key,), name)
        document.end_edit()
    services.notices.say(_('Added to {kind}/ as "{name}"').format(kind=kind, name=name))


def _check_media(path: Path, kind: str) -> None:
    if path.suffix.lower() not in ENDINGS[kind] or not path.is_file():
        raise BadInputError(_("drop an SVG or a PNG for a picture, or a WAV or an Ogg for a sound"))
    if cause := size_fault(path):
        raise BadInputError(cause)
    if kind != "sounds":
        art.check_picture(path)
    elif plain_key(path.stem) in shipped_names(kind):
        read_sound(path)
    else:
        names = ", ".join(sorted(shipped_names(kind)))
        raise BadInputError(_("name it after the sound that it replaces: {names}").format(names=names))
