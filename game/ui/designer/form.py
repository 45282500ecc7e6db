"""The form in which one entry is edited."""

import json
from functools import partial
from itertools import accumulate, islice
from typing import Any

from pygame import Rect

from game.content.catalog import TABLES
from game.content.editing.document import ABSENT, Document, value_at
from game.content.schema.keys import KeyInfo
from game.errors import BadInputError
from game.i18n import _, pgettext
from game.render import palette
from game.render.layout import columns, cut_left, cut_top, pad
from game.ui.designer.fields import TEXTS, Field, fields_of, parsed, shown, stepped
from game.ui.kit.widgets import Scroll, Widgets

_CONTROL, _NOTE_GAP, _ROW_GAP = 27, 1, 6
_NOTE_SIZE, _TALLEST_NOTE = 12, 90
_SCROLL_BAR = 14
_IDS_OFFERED = 24


class Form:
    """Applies each sound value to the document as it is typed, and shows why another is not."""

    def __init__(self, ui: Widgets, document: Document, table: str, id_: str) -> None:
        self._ui, self._document, self.table, self.id = ui, document, table, id_
        self._scroll = Scroll()
        self._last_page = 1  # How many of the last rows fit together.
        self.faults: dict[tuple[str, ...], str] = {}
        entry = document.entry(table, id_)
        # Names first, then what the entry sets. The order is fixed now, so that no field moves while in use.
        self.fields = sorted(
            fields_of(TABLES[table], entry),
            key=lambda f: f.place[0] not in TEXTS and value_at(entry, f.place) in (None, []),
        )

    def draw(self, area: Rect) -> None:
        ui, entry = self._ui, self._document.entry(self.table, self.id)
        width = area.width - _SCROLL_BAR
        notes = [self._note(field, value_at(entry, field.place)) for field in self.fields]
        heights = [
            _CONTROL + _NOTE_GAP + min(ui.paint.height(note, _NOTE_SIZE, width), _TALLEST_NOTE) + _ROW_GAP
            for note in notes
        ]
        if not ui.entry.field_id:  # So that the list does not scroll under a field that is being typed in.
            self._last_page = sum(total <= area.height for total in accumulate(reversed(heights)))
        # Rows differ in height, so the list gives only its scroll bar, which ends at the last page.
        ui.rows(area, self._scroll, len(self.fields), area.height // self._last_page)
        label_width = max(ui.paint.width(field.label, bold=True) for field in self.fields if field.info)
        room, _bar = cut_left(area, width)
        for field, note, height in islice(
            zip(self.fields, notes, heights, strict=True), self._scroll.first, None
        ):
            # A fault is worth showing even if it has to be cut short.
            if room.height < (2 * _CONTROL - _ROW_GAP if field.place in self.faults else height - _ROW_GAP):
                break
            row, room = cut_top(room, height)
            self._draw_row(row, label_width, field, value_at(entry, field.place), note)

    def _note(self, field: Field, value: Any) -> str:
        if fault := self.faults.get(field.place):
            return _("Not applied: {cause}").format(cause=fault)
        return field.help(value)

    def _draw_row(self, row: Rect, label_width: int, field: Field, value: Any, note: str) -> None:
        ui, info = self._ui, field.info
        line, below = cut_top(row, _CONTROL, _NOTE_GAP)
        label, box = cut_left(line, label_width, gap=8)
        tip = [field.key, note]
        if info and info.refers and (ids := self._document.content.tables()[info.refers]):
            tip.append(_("Any of: {ids}").format(ids=", ".join(islice(ids, _IDS_OFFERED))))
        for place in (label, below):
            ui.zone(place, tip=ui.plain_tip("\n".join(tip)))
        ink = palette.WARNING if not info else palette.DIM if value is None else palette.TEXT
        ui.paint.text(field.label, label, 15, ink, bold=value not in (None, []))
        if info:
            self._draw_control(box, field, info, value)
        else:
            ui.paint.plate(box, corner=4)
            ui.paint.text(json.dumps(value, ensure_ascii=False), pad(box, 8, 0), 14, palette.DIM)
        ui.paint.paragraph(
            note, below, _NOTE_SIZE, palette.WARNING if field.place in self.faults else palette.DIM
        )

    def _draw_control(self, box: Rect, field: Field, info: KeyInfo, value: Any) -> None:
        ui, place = self._ui, field.place
        in_force: Any = self._document.content.tables()[self.table][self.id]
        for part in place:
            in_force = getattr(in_force, part)
        if info.kind is bool:
            label = _("yes") if in_force else _("no")
            ui.checkbox(box, field.key, label, in_force, partial(self._set, place, done=True))
            return
        done = partial(self._type, place, info, value, True)
        if info.kind in (int, float) or info.choices:
            box, beside = cut_left(box, min(box.width // 2 - 12, 120), gap=4)
            steppers, meaning = cut_left(beside, 54, gap=8)
            for rect, (id_, sign, way) in zip(
                columns(steppers, 2, gap=4), (("-", "–", -1), ("+", "+", 1)), strict=True
            ):
                ui.button(rect, f"{id_} {field.key}", sign, partial(done, stepped(in_force or 0, info, way)))
            ui.paint.text(_meaning(info, in_force), meaning, 13)
        ui.field(
            box,
            field.key,
            shown(value, info),
            on_change=partial(self._type, place, info, value, False),
            on_done=done,
            empty=shown(info.default, info) or (_("separate with commas") if info.many else _("not set")),
            faulty=place in self.faults,
        )

    def _type(self, place: tuple[str, ...], info: KeyInfo, old: Any, done: bool, text: str) -> None:
        try:
            self._set(
                place, parsed(text, info, old) if text != shown(old, info) or old is None else old, done
            )
        except BadInputError as refusal:
            self.faults[place] = str(refusal).splitlines()[0]
            if done:  # Not left at whatever part of the typing happened to be sound.
                self._document.set_value(self.table, self.id, place, ABSENT if old is None else old)
                self._document.end_edit()

    def _set(self, place: tuple[str, ...], value: Any, done: bool) -> None:
        self._document.set_value(self.table, self.id, place, value)
        self.faults.pop(place, None)
        if done:
            self._document.end_edit()


def _meaning(info: KeyInfo, value: Any) -> str:
    """A number's unit, or a choice's translation: the field itself holds the word that the file does."""
    if not info.choices:
        return pgettext("unit", info.unit)
    translated = pgettext("choice", value) if value else ""
    return "" if translated == value else translated
