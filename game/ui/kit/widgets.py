"""Buttons, sliders, lists and fields: each draws itself and declares its zone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import Rect

from game.render import palette, shapes
from game.render.palette import Colour
from game.render.text import line, paragraph, write
from game.ui.kit.text_entry import TextEntry
from game.ui.kit.zones import Action, Zone, Zones

_TIP_WIDTH = 270


@dataclass
class Scroll:
    """The first row that a list shows."""

    first: int = 0


class Choice(NamedTuple):
    """One button of a row or a menu."""

    id: str
    label: str
    action: Action | None


def draw_tip(surface: pygame.Surface, beside: Rect, *parts: tuple[str, int, Colour]) -> None:
    """A box of paragraphs, each (text, size, colour), placed where it fits."""
    images = [paragraph(text[:400], size, colour, _TIP_WIDTH) for text, size, colour in parts if text]
    box = Rect(
        0, 0, max(image.width for image in images) + 24, sum(image.height + 4 for image in images) + 14
    )
    box.midbottom = (beside.centerx, beside.top - 8)
    if box.top < 0:
        box.top = beside.bottom + 8
    if beside.width > 150 and beside.left > box.width + 10:
        box.midright = (beside.left - 10, beside.centery)
    box.clamp_ip(surface.get_rect())
    shapes.plate(surface, box, palette.VOID, palette.FAINT)
    y = box.top + 9
    for image in images:
        y = surface.blit(image, (box.left + 12, y)).bottom + 4


class Widgets:
    """Draws controls. Each has an `id_`, which is never shown and does not change with its label."""

    def __init__(self, surface: pygame.Surface, on_click: Action) -> None:
        self.surface = surface
        self.zones = Zones()
        self.entry = TextEntry()
        self.aiming = False  # Set while drawing, by a screen that wants a crosshair.
        self._on_click = on_click

    def zone(self, rect: Rect, id_: str = "", **behaviour: Any) -> None:
        self.zones.all.append(Zone(Rect(rect), id_, **behaviour))

    def finish(self) -> None:
        """Draws what lies above the screen: the field being typed in, the keyboard's place and a tip."""
        zones = self.zones
        zones.stale = False
        if composing := self.entry.draw(self.surface):
            field = next((zone.rect for zone in zones.all if zone.id == self.entry.field_id), Rect())
            draw_tip(self.surface, Rect(field.topleft, (80, field.height)), (composing, 16, palette.TEXT))
        if focused := zones.focused():
            zones.focus = focused.rect.center
            pygame.draw.rect(self.surface, palette.WHITE, focused.rect.inflate(6, 6), 2, border_radius=8)
        hot = focused or zones.at_pointer()
        if hot and hot.tip and not zones.pressed and not self.entry.field_id:
            hot.tip(self.surface, hot.rect)

    def panel(self, rect: Rect, title: str = "", opacity: float = 1.0) -> None:
        shapes.plate(self.surface, rect, opacity=opacity)
        self.zone(rect)
        if title:
            self.heading(title, rect.left + 14, rect.top + 19)

    def heading(self, words: str, x: int, y: int) -> Rect:
        return write(self.surface, words.upper(), (x, y), 12, palette.DIM, bold=True)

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
    ) -> None:
        """With no action it is greyed out. `on` lights a toggle or a tab."""
        hot = action is not None and self.zones.is_hot(rect)
        fill, ink = palette.HOVER if hot else palette.RAISED, palette.TEXT if action else palette.FAINT
        if main and action:
            fill, ink = palette.mix(palette.GOLD, palette.WHITE, 0.35 * hot), palette.VOID
        elif on:
            fill, ink = palette.mix(fill, palette.GOLD, 0.16), palette.GOLD
        shapes.plate(
            self.surface,
            rect,
            fill if action else palette.PANEL,
            palette.GOLD if on else palette.EDGE,
            corner=6,
        )
        write(self.surface, label, rect.center, size, ink, "center", bold=main or on, width=rect.width - 6)
        click = action and partial(self._press, action)
        self.zone(rect, id_, click=click, tip=self.plain_tip(tip))

    def buttons(self, rect: Rect, choices: Sequence[Choice], on: str = "", size: int = 14) -> None:
        """A row that shares `rect` evenly. `on` is the id of the one that is lit."""
        step = (rect.width + 6) / max(len(choices), 1)
        for number, choice in enumerate(choices):
            place = Rect(rect.left + number * step, rect.top, step - 6, rect.height)
            self.button(place, choice.id, choice.label, choice.action, on=choice.id == on, size=size)

    def checkbox(
        self, rect: Rect, id_: str, label: str, value: bool, set_value: Callable[[bool], object]
    ) -> None:
        box = Rect(rect.left, rect.centery - 9, 18, 18)
        shapes.plate(
            self.surface,
            box,
            palette.GOLD if value else palette.HOVER if self.zones.is_hot(rect) else palette.VOID,
            corner=4,
        )
        if value:
            tick = ((box.left + 4, box.centery), (box.left + 7, box.bottom - 6), (box.right - 5, box.top + 5))
            pygame.draw.lines(self.surface, palette.VOID, False, tick, 3)
        write(self.surface, label, (box.right + 9, rect.centery), 15)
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
        track = Rect(rect.left + 8, rect.centery - 2, rect.width - 16, 5)
        knob = track.left + track.width * min(max((value - low) / (high - low), 0), 1)
        pygame.draw.rect(self.surface, palette.HOVER, track, border_radius=2)
        pygame.draw.rect(
            self.surface, palette.GOLD, (track.left, track.top, knob - track.left, 5), border_radius=2
        )
        pygame.draw.aacircle(
            self.surface, palette.WHITE if self.zones.is_hot(rect) else palette.TEXT, (knob, rect.centery), 7
        )

        def settle(wanted: float) -> None:
            set_value(round(min(max(round(wanted / step) * step, low), high), 6))

        def follow(at: tuple[int, int]) -> None:
            settle(low + (high - low) * (at[0] - track.left) / track.width)

        self.zone(rect, id_, slide=follow, nudge=lambda way: settle(value + way * step))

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
    ) -> None:
        edge = palette.WARNING if faulty else palette.DIM if self.zones.is_hot(rect) else palette.EDGE
        shapes.plate(self.surface, rect, palette.VOID, edge, corner=4)
        write(
            self.surface,
            text or empty,
            (rect.left + 8, rect.centery),
            14,
            palette.TEXT if text else palette.FAINT,
            width=rect.width - 14,
        )
        self.zone(rect, id_, click=partial(self.entry.begin, id_, Rect(rect), text, on_change, on_done))

    def rows(self, rect: Rect, scroll: Scroll, count: int, height: int) -> list[tuple[int, Rect]]:
        """The rows of a list that are in view, with their places. Only those need drawing."""
        fit = rect.height // height
        last = max(count - fit, 0)

        def move_to(first: float) -> None:
            scroll.first = min(max(round(first), 0), last)

        move_to(scroll.first)
        self.zone(rect, scroll=lambda way: move_to(scroll.first + 2 * way))
        if last:
            rail = Rect(rect.right - 10, rect.top, 10, rect.height)
            length = max(rail.height * fit // count, 28)
            thumb = Rect(rail.left + 2, rail.top + (rail.height - length) * scroll.first // last, 6, length)
            pygame.draw.rect(self.surface, palette.VOID, rail.inflate(-4, 0), border_radius=3)
            pygame.draw.rect(self.surface, palette.DIM, thumb, border_radius=3)
            self.zone(
                rail,
                slide=lambda at: move_to(last * (at[1] - rail.top - length / 2) / (rail.height - length)),
            )
        shown = range(scroll.first, min(scroll.first + fit, count))
        width = rect.width - (14 if last else 0)
        return [(n, Rect(rect.left, rect.top + (n - scroll.first) * height, width, height)) for n in shown]

    def key_hints(self, hints: list[tuple[str, str]], x: int, y: int) -> int:
        """A row of key caps, each with what it does. Returns the x after it."""
        for key, meaning in hints:
            cap = line(key, 12, palette.TEXT, True)
            box = Rect(x, y - 10, max(cap.width + 12, 20), 20)
            shapes.plate(self.surface, box, palette.RAISED, corner=4)
            self.surface.blit(cap, cap.get_rect(center=box.center))
            x = write(self.surface, meaning, (box.right + 5, y), 13, palette.DIM, outline=True).right + 14
        return x

    @staticmethod
    def plain_tip(words: str) -> Callable[[pygame.Surface, Rect], object] | None:
        return (lambda surface, rect: draw_tip(surface, rect, (words, 14, palette.TEXT))) if words else None

    def _press(self, action: Action) -> None:
        self._on_click()
        action()
