"""A dialog that asks the user to type an id."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect

from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import centre, columns, span, stack
from game.i18n import _
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import Screen, ScreenStack, dim

_WIDTH, _MARGIN, _GAP = 420, 24, 6


class _Layout(NamedTuple):
    """The prompt's parts, from the top down."""

    title: Rect
    label: Rect
    field: Rect
    fault: Rect
    buttons: Rect


class Prompt(Screen):
    """Passes the typed id to `accept`. If that raises `BadInputError`, shows the reason and asks again."""

    see_through = True

    def __init__(self, screens: ScreenStack, title: str, text: str, accept: Callable[[str], object]) -> None:
        super().__init__(screens)
        self._title, self._text, self._accept = title, text, accept
        self._fault = ""
        self._wants_focus = True

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            self._submit()
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        if self._wants_focus:
            self._wants_focus = False
            self.ui.begin_typing(self._layout().field, "Id", self._text, self._set_text, in_dialog=True)

    def draw(self, surface: pygame.Surface) -> None:
        ui, places = self.ui, self._layout()
        dim(surface)
        ui.panel(places.title.union(places.buttons).inflate(2 * _MARGIN, 2 * _MARGIN))
        ui.paint.text(self._title, places.title, 22, palette.GOLD, bold=True)
        ui.paint.text(_("Its id, which wands, waves and scenarios use:"), places.label, 14, palette.DIM)
        ui.field(places.field, "Id", self._text, on_change=self._set_text)
        ui.paint.paragraph(self._fault, places.fault, 14, palette.WARNING)
        accept, cancel = columns(places.buttons, 2, gap=10)
        ui.button(accept, "OK", _("OK"), self._submit, main=True)
        ui.button(cancel, "Cancel", _("Cancel"), self.escape)

    def _layout(self) -> _Layout:
        heights = (34, 22, 32, max(self.ui.paint.height(self._fault, 14, _WIDTH), 14), 40)
        return _Layout(*stack(centre(self.ui.area, _WIDTH, span(heights, _GAP)), heights, _GAP))

    def _set_text(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        self.close()
        try:
            self._accept(self._text.strip())
        except BadInputError as refusal:
            self._fault, self._wants_focus = str(refusal), True
            self.screens.open(self)
