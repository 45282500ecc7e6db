"""Buttons, sliders, lists and fields. Each draws itself and declares its zone. Sizes are in design units."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import Align, centre, columns, cut_left, cut_right, cut_top, line_up, pad, span, stack
from game.gfx.painter import Painter
from game.ui.kit.keys import Pad
from game.ui.kit.notices import Notices
from game.ui.kit.prompts import draw_badge
from game.ui.kit.text_entry import TextEntry
from game.ui.kit.tips import Tip, draw_tip
from game.ui.kit.zones import Action, Zone, Zones

_GAP = 6
_LABEL_MARGIN, _LEAST_LABEL_MARGIN = 13, 3
_CHECK, _CHECK_GAP = 18, 9
_CAP_HEIGHT, _CAP_GAP, _HINT_GAP = 20, 5, 14


@dataclass
class Scroll:
    """The first row that a list shows."""

    first: int = 0


class Choice(NamedTuple):
    """One button of a row or a menu."""

    id: str
    label: str
    action: Action | None


class Widgets:
    """Draws controls. Each has an `id_`, which is never shown and does not change with its label."""

    def __init__(self, surface: pygame.Surface, notices: Notices, on_click: Action) -> None:
        self.paint = Painter(surface)
        self.zones = Zones(self.paint)
        self.entry = TextEntry(notices)
        self.aiming = False  # Set while drawing, by a screen that wants a crosshair.
        self.badges: dict[Pad, Rect] = {}  # The controls that a gamepad's buttons press, for one frame.
        self._on_click = on_click

    @property
    def surface(self) -> pygame.Surface:
        """The stage, in real pixels."""
        return self.paint.surface

    @property
    def area(self) -> Rect:
        """The whole screen: from 1000 × 562 to 1280 × 720."""
        return self.paint.area

    def resize(self, surface: pygame.Surface) -> None:
        """Switches to a new stage. A change of size ends any typing or drag, because the layout moves."""
        resized = surface.size != self.surface.size
        self.paint = self.zones.paint = Painter(surface)
        if resized:
            self.entry.end()
            self.zones.reset()

    def zone(self, rect: Rect, id_: str = "", **behaviour: Any) -> None:
        self.zones.all.append(Zone(Rect(rect), id_, **behaviour))

    def finish(self) -> None:
        """Draws what lies above the screen: the field being typed in, the focus outline and a tooltip."""
        zones = self.zones
        zones.stale = False
        self.entry.draw(self.surface, self.paint.scale)
        if focused := zones.focused():
            zones.focus = focused.rect.center
            self.paint.plate(focused.rect.inflate(6, 6), None, palette.WHITE, border=2)
        for button, control in self.badges.items():
            draw_badge(self.paint, control, button)
        self.badges = {}
        hot = focused or zones.at_pointer()
        if hot and hot.tip and not zones.pressed and (self.entry.in_dialog or not self.entry.field_id):
            hot.tip(self.paint, hot.rect)

    def panel(self, rect: Rect, title: str = "", opacity: float = 1.0) -> Rect:
        """Draws a panel, and returns the free area inside it, below the title."""
        self.paint.plate(rect, opacity=opacity)
        self.zone(rect)
        if title:
            self.heading(title, self.title_bar(rect))
        return cut_top(pad(rect, 12, 8), 26)[1] if title else pad(rect, 12, 8)

    @staticmethod
    def title_bar(panel: Rect) -> Rect:
        """Returns the strip of a panel that holds its title, with room for small buttons at the right."""
        return cut_top(pad(panel, 12, 7), 24)[0]

    def heading(self, words: str, box: Rect) -> Rect:
        return self.paint.text(words.upper(), box, 12, palette.DIM, bold=True)

    def button_width(self, label: str, size: int = 15) -> int:
        """Measures the label in bold, as on a lit button, so that nothing moves when the button lights."""
        return self.paint.width(label, size, bold=True) + 2 * _LABEL_MARGIN

    def button(
        self,
        rect: Rect,
        id_: str,
        label: str,
        action: Action | None,
        *,
        on: bool = False,
        main: bool = False,
        tip: str = "",
        size: int = 15,
        stop: bool = False,
    ) -> None:
        """Draws a button. `on` lights a toggle or a tab, and `main` highlights the default choice.

        A button with no action is greyed out, and the keyboard focus skips it unless `stop` is set.
        """
        hot = action is not None and self.zones.is_hot(rect)
        fill, ink = palette.HOVER if hot else palette.RAISED, palette.TEXT if action else palette.FAINT
        if main and action:
            fill, ink = palette.mix(palette.GOLD, palette.WHITE, 0.35 * hot), palette.VOID
        elif on:
            fill, ink = palette.mix(fill, palette.GOLD, 0.16), palette.GOLD
        self.paint.plate(
            rect, fill if action else palette.PANEL, palette.GOLD if on else palette.EDGE, corner=6
        )
        self.paint.text(label, pad(rect, _LEAST_LABEL_MARGIN, 0), size, ink, "center", bold=main or on)
        click = action and partial(self._press, action)
        self.zone(rect, id_, click=click, tip=self.plain_tip(tip), stop=stop, main=main)

    def _least_widths(self, choices: Sequence[Choice], size: int) -> list[int]:
        return [self.paint.width(choice.label, size, True) + 2 * _LEAST_LABEL_MARGIN for choice in choices]

    def buttons_width(self, choices: Sequence[Choice], size: int = 14) -> int:
        """Returns the least width in which `buttons` cuts no label."""
        return span(self._least_widths(choices, size), _GAP)

    def buttons(self, rect: Rect, choices: Sequence[Choice], on: str = "", size: int = 14) -> None:
        """Fills `rect` with buttons, of equal width if every label fits. `on` is the id of the lit one."""
        widths = self._least_widths(choices, size)
        places = columns(rect, len(choices), _GAP)
        if any(width > place.width for width, place in zip(widths, places, strict=True)):
            spare = max(rect.width - span(widths, _GAP), 0) / len(widths)
            places = columns(rect, [width + spare for width in widths], _GAP)
        for choice, place in zip(choices, places, strict=True):
            self.button(place, choice.id, choice.label, choice.action, on=choice.id == on, size=size)

    def chips_width(self, choices: Sequence[Choice], size: int = 13) -> int:
        return span([self.button_width(choice.label, size) for choice in choices], _GAP)

    def chips(
        self,
        rect: Rect,
        choices: Sequence[Choice],
        lit: Collection[str] = (),
        size: int = 13,
        align: Align = "left",
    ) -> None:
        """Draws a row of buttons, each as wide as its label. `lit` holds the ids of the lit ones."""
        places = line_up(rect, [self.button_width(choice.label, size) for choice in choices], _GAP, align)
        for choice, place in zip(choices, places, strict=True):
            self.button(place, choice.id, choice.label, choice.action, on=choice.id in lit, size=size)

    def checkbox(
        self, rect: Rect, id_: str, label: str, value: bool, set_value: Callable[[bool], object]
    ) -> None:
        box, beside = cut_left(rect, _CHECK, _CHECK_GAP)
        box = centre(box, height=_CHECK)
        unticked = palette.HOVER if self.zones.is_hot(rect) else palette.VOID
        self.paint.plate(box, palette.GOLD if value else unticked, corner=4)
        if value:
            tick = ((box.left + 4, box.centery), (box.left + 7, box.bottom - 6), (box.right - 5, box.top + 5))
            self.paint.lines(tick, palette.VOID, 2.4)
        self.paint.text(label, beside)
        self.zone(rect, id_, click=partial(self._press, partial(set_value, not value)))

    def slider(
        self,
        rect: Rect,
        id_: str,
        value: float,
        span: tuple[float, float, float],
        set_value: Callable[[float], object],
    ) -> None:
        """`span` is the lowest value, the highest and the step."""
        low, high, step = span
        track = centre(pad(rect, 8, 0), height=5)
        filled, _ = cut_left(track, round(track.width * min(max((value - low) / (high - low), 0), 1)))
        self.paint.plate(track, palette.HOVER, None, corner=2)
        self.paint.plate(filled, palette.GOLD, None, corner=2)
        self.paint.circle(filled.midright, 7, palette.WHITE if self.zones.is_hot(rect) else palette.TEXT)

        def snap_and_set(wanted: float) -> None:
            set_value(round(min(max(round(wanted / step) * step, low), high), 6))

        def follow(at: tuple[int, int]) -> None:
            snap_and_set(low + (high - low) * (at[0] - track.left) / track.width)

        self.zone(rect, id_, slide=follow, nudge=lambda way: snap_and_set(value + way * step))

    def field(
        self,
        rect: Rect,
        id_: str,
        text: str,
        *,
        on_change: Callable[[str], object] | None = None,
        on_done: Callable[[str], object] | None = None,
        empty: str = "",
        faulty: bool = False,
        in_dialog: bool = False,
    ) -> None:
        """With `in_dialog`, the field has the keyboard whenever the arrow keys have not focused a control."""
        edge = palette.WARNING if faulty else palette.DIM if self.zones.is_hot(rect) else palette.EDGE
        self.paint.plate(rect, palette.VOID, edge, corner=4)
        self.paint.text(text or empty, pad(rect, 8, 0), 14, palette.TEXT if text else palette.FAINT)
        begin = partial(self.begin_typing, Rect(rect), id_, text, on_change, on_done, in_dialog)
        self.zone(rect, id_, click=begin, skip=in_dialog)
        if in_dialog and not self.entry.field_id and not self.zones.focus:
            begin()

    def begin_typing(
        self,
        rect: Rect,
        id_: str,
        text: str,
        on_change: Callable[[str], object] | None = None,
        on_done: Callable[[str], object] | None = None,
        in_dialog: bool = False,
    ) -> None:
        """Gives the keyboard to a field, as a click on it does."""
        self.entry.begin(id_, self.paint.pixels(rect), text, on_change, on_done, in_dialog)

    def rows(self, rect: Rect, scroll: Scroll, count: int, height: int) -> list[tuple[int, Rect]]:
        """Handles a list's scrolling, and returns the index and the rectangle of each visible row."""
        fit = rect.height // height
        last = max(count - fit, 0)

        def move_to(first: float) -> None:
            scroll.first = min(max(round(first), 0), last)

        def step(way: int) -> bool:
            before = scroll.first
            move_to(before + way)
            return scroll.first != before

        move_to(scroll.first)
        self.zone(rect, scroll=lambda way: move_to(scroll.first + 2 * way), step=step if last else None)
        if last:
            rail, rect = cut_right(rect, 10, gap=4)
            length = max(rail.height * fit // count, 28)
            travel = max(rail.height - length, 1)
            thumb = Rect(rail.left, rail.top + travel * scroll.first // last, rail.width, length)
            self.paint.plate(pad(rail, 2, 0), palette.VOID, None, corner=3)
            self.paint.plate(pad(thumb, 2, 0), palette.DIM, None, corner=3)
            self.zone(rail, slide=lambda at: move_to(last * (at[1] - rail.top - length / 2) / travel))
        return list(enumerate(stack(rect, [height] * min(fit, count)), scroll.first))

    def key_hints_width(self, hints: Sequence[tuple[str, str]]) -> int:
        widths = [self._cap_width(key) + _CAP_GAP + self.paint.width(meaning, 13) for key, meaning in hints]
        return span(widths, _HINT_GAP)

    def key_hints(self, hints: Sequence[tuple[str, str]], box: Rect) -> Rect:
        """Draws a row of key caps, each with its meaning. Returns the unused part of `box`."""
        for key, meaning in hints:
            cap, box = cut_left(box, self._cap_width(key), _CAP_GAP)
            self.paint.plate(centre(cap, height=_CAP_HEIGHT), palette.RAISED, corner=4)
            self.paint.text(key, cap, 12, align="center", bold=True)
            words, box = cut_left(box, self.paint.width(meaning, 13), _HINT_GAP)
            self.paint.text(meaning, words, 13, palette.DIM, outline=True)
        return box

    @staticmethod
    def plain_tip(words: str) -> Tip | None:
        return (lambda paint, rect: draw_tip(paint, rect, (words, 14, palette.TEXT))) if words else None

    def _cap_width(self, key: str) -> int:
        return max(self.paint.width(key, 12, bold=True) + 12, _CAP_HEIGHT)

    def _press(self, action: Action) -> None:
        self._on_click()
        action()
