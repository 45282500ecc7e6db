"""The wave editor's timeline, with a row for the budget and for each group, camp, flag and objective."""

from collections.abc import Iterator
from typing import NamedTuple

from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.jsontext import KeyPath
from game.content.schema.campaign import Objective, Wave
from game.content.schema.keys import keys_of
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_right, cut_top, pad
from game.gfx.palette import Colour
from game.i18n import _
from game.ui.kit.widgets import Scroll
from game.ui.screens.designer.editor import Editor

_ROW, _LABEL_SHARE = 26, 0.36
_RULER_STEPS = (5, 10, 20, 30, 60, 120, 300, 600, 1200)


class _Lane(NamedTuple):
    part: KeyPath
    sprite: str
    label: str
    colour: Colour
    seconds: float
    is_bar: bool  # True for a bar from 0 to `seconds`, and False for a single moment.
    time_key: KeyPath = ()  # The key path of `seconds`, if the user can drag it.


def _lanes(wave: Wave, content: Content) -> Iterator[_Lane]:
    kinds, limit = content.enemies, wave.time_limit
    if wave.budget:
        label = _("Budget: {health:,.0f}").format(health=wave.budget)
        sprite = kinds[wave.pool[0]].sprite if wave.pool else ""
        yield _Lane((), sprite, label, palette.WARNING, wave.span, True, ("span",))
    for n, group in enumerate(wave.hunters):
        label, part = f"{name_of(kinds, group.kind)} ×{group.count}", ("hunters", n)
        yield _Lane(part, kinds[group.kind].sprite, label, palette.DANGER, group.time, False, (*part, "time"))
    for n, camp in enumerate(wave.camps):
        label = _("Camp: {kind}").format(kind=name_of(kinds, camp.kind))
        yield _Lane(("camps", n), kinds[camp.kind].sprite, label, palette.LEASH, limit, True)
    for n in range(len(wave.flags)):
        yield _Lane(("flags", n), "flag", _("Flag"), palette.FLAG, limit, True)
    for n, goal in enumerate(wave.objectives):
        kind = keys_of(Objective)["kind"].translate(goal.kind)
        label, part = _("Objective: {kind}").format(kind=kind), ("objectives", n)
        seconds, time_key = (goal.time, (*part, "time")) if goal.kind == "survive" else (limit, ())
        yield _Lane(part, "chest", label, palette.GOLD, seconds, True, time_key)


class Timeline:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._scroll = editor, Scroll()
        self._length = 1.0  # The seconds that the ruler spans. It does not change during a drag.
        self._is_dragging = False
        self._shown: KeyPath = ()

    def draw(self, area: Rect) -> None:
        editor, ui = self._editor, self._editor.ui
        lanes = list(_lanes(editor.model, editor.document.content))
        if not ui.zones.pressed:
            self._length = 1.05 * max([editor.model.time_limit, *(lane.seconds for lane in lanes)])
            self._release()
        ui.paint.plate(area, palette.VOID, None, corner=4)
        ruler, body = cut_top(pad(area, 4), 18)
        self._scroll_to_selection([lane.part for lane in lanes], body.height // _ROW)
        rows = ui.rows(body, self._scroll, len(lanes), _ROW)
        track = cut_right(cut_left(body, round(body.width * _LABEL_SHARE))[1], 26)[1]
        self._draw_ruler(ruler, track)
        for index, row in rows:
            self._draw_lane(row, Rect(track.left, row.top, track.width, row.height), lanes[index])
        if not lanes:
            words = _("Nothing comes yet. Add a group, a budget or a camp.")
            ui.paint.paragraph(words, pad(body, 12, 24), 14, centred=True)

    def _scroll_to_selection(self, parts: list[KeyPath], fit: int) -> None:
        if (part := self._editor.part) != self._shown and part in parts:
            self._scroll.first = min(max(self._scroll.first, parts.index(part) - fit + 1), parts.index(part))
        self._shown = part

    def _draw_ruler(self, ruler: Rect, track: Rect) -> None:
        paint, step = self._editor.ui.paint, next((n for n in _RULER_STEPS if self._length / n <= 6), 3600)
        for second in range(0, int(self._length) + 1, step):
            x = track.left + track.width * second / self._length
            paint.lines(((x, ruler.bottom), (x, track.bottom)), palette.RAISED)
            paint.text_at(_("{seconds} s").format(seconds=second), (x, ruler.centery), 11, palette.DIM)

    def _draw_lane(self, row: Rect, track: Rect, lane: _Lane) -> None:
        editor, ui = self._editor, self._editor.ui
        if lane.part == editor.part and lane.part:
            ui.paint.plate(row, None, palette.GOLD, corner=4)
        picture, label = cut_left(cut_left(row, track.left - row.left - 10)[0], _ROW, gap=4)
        if lane.sprite:
            ui.paint.picture(lane.sprite, pad(picture, 2))
        ui.paint.text(lane.label, label, ui.paint.size_to_fit(lane.label, label.width, 13, least=10))
        x = track.left + track.width * lane.seconds / self._length
        if lane.is_bar:
            band = cut_left(centre(track, height=8), round(x - track.left))[0]
            ui.paint.plate(band, palette.mix(palette.PANEL, lane.colour, 0.5), None, corner=3)
        if lane.time_key:
            ui.paint.circle((x, track.centery), 7, lane.colour)
        id_ = "lane " + ".".join(map(str, lane.part))
        remove = (lambda: editor.remove(lane.part)) if lane.part else None
        ui.zone(row, id_, click=lambda: editor.choose(lane.part), other=remove)
        if lane.time_key:
            grip = Rect(0, 0, 22, row.height).move_to(center=(x, track.centery))
            ui.zone(grip, f"time {id_}", slide=lambda at: self._drag(lane, track, at[0]), other=remove)

    def _drag(self, lane: _Lane, track: Rect, x: int) -> None:
        self._editor.choose(lane.part)
        if self._is_dragging:
            seconds = round(min(max((x - track.left) / track.width, 0), 1) * self._length)
            self._editor.dragging(lane.time_key, lambda _at: seconds)((0, 0))
        self._is_dragging = True

    def _release(self) -> None:
        if self._is_dragging:
            self._is_dragging = False
            self._editor.document.end_edit()
