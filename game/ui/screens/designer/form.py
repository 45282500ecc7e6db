"""The form in which one entry is edited."""

import json
from functools import partial
from itertools import accumulate, islice
from typing import Any

from pygame import Rect

from game.content.editing.document import Document, model_of
from game.content.editing.values import ABSENT, value_at
from game.content.idle_keys import NOT_FOR_A_VOLLEY
from game.content.jsontext import KeyPath
from game.content.schema.keys import KeyInfo
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import columns, cut_left, cut_right, cut_top, pad
from game.i18n import _
from game.ui.kit.screen import ScreenStack
from game.ui.kit.widgets import Scroll
from game.ui.screens.designer.fields import TEXTS, Field, as_text, fields_at, parse, stepped, uses_picker
from game.ui.screens.designer.picker import Picker, picked_words
from game.ui.screens.designer.tuning.dialog import TuningDialog
from game.ui.screens.designer.tuning.suggestions import suggestions

_CONTROL, _NOTE_GAP, _ROW_GAP = 27, 1, 6
_NOTE_SIZE, _TALLEST_NOTE = 12, 90
_SCROLL_BAR = 14
_ALWAYS_NEAR_THE_TOP = (*TEXTS, "sprite", "glyph", "abilities", "leash", "on", "cards")
_STEPPERS, _LEAST_NUMBER, _MOST_NUMBER = 46, 56, 120
_ROOM_FOR_A_TUNE_LABEL = 220


def _suits(field: Field, kind: str) -> bool:
    """Whether an ability or an objective of this kind reads the field."""
    if field.place[0] == "meta":
        return kind == "volley" and field.place[-1] not in NOT_FOR_A_VOLLEY
    return not (field.info and field.info.only) or kind in field.info.only


class Form:
    """Applies each valid value to the document as it is typed, and shows why an invalid value is refused."""

    def __init__(
        self, screens: ScreenStack, document: Document, table: str, id_: str, part: KeyPath = ()
    ) -> None:
        """If `part` is given, the form edits only that part of the entry, such as one wall or one group."""
        self._screens, self._ui, self._document = screens, screens.ui, document
        self.table, self.id, self.part = table, id_, part
        self._scroll = Scroll()
        self._last_page = 1  # How many of the last rows fit together.
        self.faults: dict[KeyPath, str] = {}
        self._can_tune = bool(suggestions(document.played, (table, id_)))
        entry = document.entry(table, id_)
        # Names and keys that are set come first. The order is fixed here, so no field moves while in use.
        self._all_fields = sorted(
            fields_at(model_of(table, id_), entry, part),
            key=lambda f: f.place[0] not in _ALWAYS_NEAR_THE_TOP and value_at(entry, f.place) in (None, []),
        )

    @property
    def fields(self) -> list[Field]:
        """The visible fields. A key for another kind of ability or objective is visible only if it is set."""
        entry = self._document.entry(self.table, self.id)
        kind = getattr(self._effective_value(self.part), "kind", None)
        return [
            field
            for field in self._all_fields
            if not kind or _suits(field, kind) or value_at(entry, field.place) is not None
        ]

    def draw(self, area: Rect) -> None:
        ui, entry, fields = self._ui, self._document.entry(self.table, self.id), self.fields
        width = area.width - _SCROLL_BAR
        notes = [self._note(field, value_at(entry, field.place)) for field in fields]
        heights = [
            _CONTROL + _NOTE_GAP + min(ui.paint.height(note, _NOTE_SIZE, width), _TALLEST_NOTE) + _ROW_GAP
            for note in notes
        ]
        if not ui.entry.field_id:  # The list must not scroll under a field that is being typed in.
            self._last_page = sum(total <= area.height for total in accumulate(reversed(heights)))
        # Rows differ in height, so `ui.rows` is used only for its scroll bar, which ends at the last page.
        ui.rows(area, self._scroll, len(fields), area.height // self._last_page)
        label_width = max(ui.paint.width(field.label, bold=True) for field in fields if field.info)
        room, _bar = cut_left(area, width)
        for field, note, height in islice(zip(fields, notes, heights, strict=True), self._scroll.first, None):
            # A row with an error is shown even if its message must be cut short.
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
        for place in (label, below):
            ui.zone(place, tip=ui.plain_tip(f"{field.key}\n{note}"))
        ink = palette.WARNING if not info else palette.DIM if value is None else palette.TEXT
        ui.paint.text(field.label, label, 15, ink, bold=value not in (None, []))
        if info:
            self._draw_control(box, field, info, value)
        else:
            ui.paint.plate(box, corner=4)
            ui.paint.text(json.dumps(value, ensure_ascii=False), pad(box, 8, 0), 14, palette.DIM)
        note_colour = palette.WARNING if field.place in self.faults else palette.DIM
        ui.paint.paragraph(note, below, _NOTE_SIZE, note_colour)

    def _effective_value(self, place: KeyPath) -> Any:
        """Returns the value that the game uses at `place`: the one in the file, or else the default."""
        value: Any = self._document.models(self.table)[self.id]
        for part in place:
            value = value[part] if isinstance(part, int) else getattr(value, part)
        return value

    def _draw_picked(self, box: Rect, field: Field, info: KeyInfo, value: Any) -> None:
        ui, content, current = self._ui, self._document.content, self._effective_value(field.place)
        apply = partial(self._set, field.place, done=True)
        picker = partial(Picker, self._screens, field.label, info, content, current, apply)
        words = picked_words(current, info, content) if current else _("choose…")
        ui.button(box, field.key, "", lambda: self._screens.open(picker()), tip=words if info.many else "")
        arrow, place = cut_right(pad(box, 8, 0), 12, gap=4)
        x, y = arrow.center
        ui.paint.lines(((x - 4, y - 2), (x, y + 2), (x + 4, y - 2)), palette.DIM, 1.6)
        if ui.paint.width(words, 14) > place.width and info.many and current:
            words = _("{count} chosen").format(count=len(current))
        size = ui.paint.size_to_fit(words, place.width, 14, least=11)
        ui.paint.text(words, place, size, palette.DIM if value is None else palette.TEXT)

    def _draw_control(self, box: Rect, field: Field, info: KeyInfo, value: Any) -> None:
        ui, place, current = self._ui, field.place, self._effective_value(field.place)
        if uses_picker(info):
            self._draw_picked(box, field, info, value)
            return
        if info.kind is bool:
            label = _("yes") if current else _("no")
            ui.checkbox(box, field.key, label, current, partial(self._set, place, done=True))
            return
        done = partial(self._apply_text, place, info, value, True)
        if info.kind in (int, float):
            unit = info.translate(info.unit)
            if self._can_tune and (unit or info.kind is float):  # Other whole numbers are codes or ranks.
                box = self._draw_tune_button(box, field, info)
            room = box.width - _STEPPERS - 10 - max(ui.paint.width(unit, 13), 44)
            box, beside = cut_left(box, min(max(room, _LEAST_NUMBER), _MOST_NUMBER), gap=4)
            steppers, beside = cut_left(beside, _STEPPERS, gap=6)
            minus, plus = columns(steppers, 2, gap=4)
            for rect, id_, sign, way in ((minus, "-", "–", -1), (plus, "+", "+", 1)):
                ui.button(rect, f"{id_} {field.key}", sign, partial(done, stepped(current or 0, info, way)))
            ui.paint.text(unit, beside, ui.paint.size_to_fit(unit, beside.width, 13, least=10))
        ui.field(
            box,
            field.key,
            as_text(value, info),
            on_change=partial(self._apply_text, place, info, value, False),
            on_done=done,
            empty=as_text(info.default, info) or _("not set"),
            faulty=place in self.faults,
        )

    def _draw_tune_button(self, box: Rect, field: Field, info: KeyInfo) -> Rect:
        """Returns the rest of the box. In a narrow form, the button shows a target in place of its label."""
        ui, label = self._ui, _("Tune") if box.width >= _ROOM_FOR_A_TUNE_LABEL else ""
        button, rest = cut_right(box, ui.button_width(label, 12) - 4, gap=2)
        tip = _("Tune: find the value that meets a goal, such as a hit rate or a win rate.")
        ui.button(
            button, f"tune {field.key}", label, partial(self._tune, field.place, info), tip=tip, size=12
        )
        if not label:
            ui.paint.circle(button.center, 6, palette.TEXT, 1.4)
            ui.paint.circle(button.center, 2, palette.TEXT)
        return rest

    def _tune(self, place: KeyPath, info: KeyInfo) -> None:
        def apply(value: float) -> None:
            self._document.end_edit()
            old = value_at(self._document.entry(self.table, self.id), place)
            self._apply_text(place, info, old, True, str(value))

        whole_place = (self.table, self.id, *place)
        self._screens.open(TuningDialog(self._screens, self._document.played, whole_place, info, apply))

    def _apply_text(self, place: KeyPath, info: KeyInfo, old: Any, done: bool, text: str) -> None:
        try:
            self._set(place, self._typed_value(text, place, info, old), done)
        except BadInputError as refusal:
            self.faults[place] = str(refusal).splitlines()[0]
            if done:  # Restore the old value. Otherwise typing "4x" would leave the valid prefix, 4.
                self._document.set_value(self.table, self.id, place, ABSENT if old is None else old)
                self._document.end_edit()

    def _set(self, place: KeyPath, value: Any, done: bool) -> None:
        self._document.set_value(self.table, self.id, place, value)
        self.faults.pop(place, None)
        if done:
            self._document.end_edit()

    @staticmethod
    def _typed_value(text: str, place: KeyPath, info: KeyInfo, old: Any) -> Any:
        if old is not None and text == as_text(old, info):
            return old
        value = parse(text, info, old)
        # An emptied list item, such as a wall, must be refused as invalid instead of being deleted.
        return [] if value is ABSENT and isinstance(place[-1], int) else value
