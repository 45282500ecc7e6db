"""One entry's fields, generated from the schema that checks it."""

import json
from collections.abc import Iterator
from functools import partial
from math import floor, isfinite, log10
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from game.content.catalog import TABLES
from game.content.editing.document import ABSENT, Document, value_at
from game.content.hints import key_hint
from game.content.jsontext import plain_key
from game.content.schema.keys import Entry, KeyInfo, keys_of
from game.errors import BadInputError
from game.render import palette, shapes
from game.render.text import write
from game.ui.kit.widgets import Scroll, Widgets

_ROW = 49


class Field(NamedTuple):
    place: tuple[str, ...]
    info: KeyInfo | None  # None for a key that the game does not know.
    note: str = ""


def fields_of(model: type[Entry], entry: Any, place: tuple[str, ...] = ()) -> Iterator[Field]:
    known = keys_of(model)
    for name, info in known.items():
        if issubclass(info.kind, Entry):
            yield from fields_of(info.kind, value_at(entry, (name,)), (*place, name))
        else:
            yield Field((*place, name), info)
    for name in entry or ():
        if plain_key(name) not in known:
            yield Field((*place, name), None, f"Unknown key, kept as it is{key_hint(name, model) or '.'}")


def shown(value: Any, info: KeyInfo) -> str:
    if value is None:
        return ""
    return ", ".join(map(str, value)) if info.many else str(value)


def parsed(text: str, info: KeyInfo, old: Any) -> Any:
    """What typing this means. A number keeps the type that it had in the file where it can."""
    if not text.strip():
        return ABSENT
    if info.many:
        return [item.strip() for item in text.replace("，", ",").split(",") if item.strip()]
    if info.kind not in (int, float):
        return text
    try:
        number = float(text)
    except ValueError:
        raise BadInputError("should be a number, such as 4.5") from None
    whole = isfinite(number) and number.is_integer() and (info.kind is int or isinstance(old, int))
    return int(number) if whole and not (isinstance(old, float) and old == number) else number


def _stepped(value: Any, info: KeyInfo, way: int) -> str:
    if info.choices:
        index = info.choices.index(value) + way if value in info.choices else min(way, 0)
        return info.choices[index % len(info.choices)]
    size = abs(value) + way * 1e-6
    step = 0.1 if size < 1 else 0.5 if size < 10 else 10 ** floor(log10(size) - 0.7)
    wanted = round(value + way * (max(step, 1) if info.kind is int else step), 6)
    return f"{min(max(wanted, info.low or 0), info.high or 0):.12g}"


def _range(info: KeyInfo) -> str:
    if info.low is None or info.high is None:
        return ""
    low, high = (
        f"{v:,.10g}" if abs(v) < 1e6 else f"{v:.0e}".replace("+0", "").replace("+", "")
        for v in (info.low, info.high)
    )
    return f"{low} to {high}"


class Form:
    """Applies each sound value to the document as it is typed, and shows why another is not."""

    def __init__(self, ui: Widgets, document: Document, table: str, id_: str) -> None:
        self._ui, self._document, self.table, self.id = ui, document, table, id_
        self._scroll = Scroll()
        self.faults: dict[tuple[str, ...], str] = {}
        entry = document.entry(table, id_)
        # Names first, then what the entry sets. The order is fixed now, so that no field moves while in use.
        self.fields = sorted(
            fields_of(TABLES[table], entry),
            key=lambda f: (
                f.place[0] not in ("display_name", "description") and value_at(entry, f.place) in (None, [])
            ),
        )

    def draw(self, surface: pygame.Surface, area: Rect) -> None:
        entry = self._document.entry(self.table, self.id)
        for index, row in self._ui.rows(area, self._scroll, len(self.fields), _ROW):
            field = self.fields[index]
            value, info = value_at(entry, field.place), field.info
            label = field.place[-1].replace("_", " ").capitalize() if info else ".".join(field.place)
            ink = palette.WARNING if not info else palette.DIM if value is None else palette.TEXT
            write(surface, label, (row.left, row.top + 14), 15, ink, bold=value not in (None, []), width=146)
            box = Rect(row.left + 152, row.top + 1, row.width - 156, 27)
            if info:
                self._draw_control(surface, box, field.place, info, value)
                words = info.help + (f" For: {', '.join(info.only)}." if info.only else "")
            else:
                shapes.plate(surface, box, corner=4)
                write(
                    surface,
                    json.dumps(value, ensure_ascii=False),
                    (box.left + 8, box.centery),
                    14,
                    palette.DIM,
                    width=box.width - 14,
                )
                words = field.note
            fault = self.faults.get(field.place)
            line = Rect(row.left, row.top + 29, row.width, 18)
            write(
                surface,
                f"Not applied: {fault}" if fault else words,
                line.midleft,
                12,
                palette.WARNING if fault else palette.DIM,
                width=line.width,
            )
            choices = list(self._document.content.tables()[info.refers])[:24] if info and info.refers else []
            self._ui.zone(
                line,
                tip=self._ui.plain_tip(
                    (fault or words) + (f"\nAny of: {', '.join(choices)}" if choices else "")
                ),
            )

    def _draw_control(
        self, surface: pygame.Surface, box: Rect, place: tuple[str, ...], info: KeyInfo, value: Any
    ) -> None:
        ui, name = self._ui, ".".join(place)
        model: Any = self._document.content.tables()[self.table][self.id]
        for part in place:
            model = getattr(model, part)
        if info.kind is bool:
            ui.checkbox(box, name, "yes" if model else "no", model, partial(self._set, place, done=True))
            return
        stepping = info.kind in (int, float) or bool(info.choices)
        field = Rect(box.topleft, (112 if stepping else box.width, box.height))
        usual = shown(info.default, info) or ("separate with commas" if info.many else "not set")
        typing, done = (
            partial(self._type, place, info, value, False),
            partial(self._type, place, info, value, True),
        )
        ui.field(
            field,
            name,
            shown(value, info),
            on_change=typing,
            on_done=done,
            empty=usual,
            faulty=place in self.faults,
        )
        if stepping:
            for number, (id_, sign, way) in enumerate((("-", "–", -1), ("+", "+", 1))):
                rect = Rect(field.right + 4 + 28 * number, box.top, 25, box.height)
                ui.button(rect, f"{id_} {name}", sign, partial(done, _stepped(model or 0, info, way)))
            unit = write(surface, info.unit, (field.right + 64, box.centery), 13)
            write(
                surface,
                _range(info),
                (box.right, box.centery),
                12,
                palette.DIM,
                "midright",
                width=box.right - unit.right - 4,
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
