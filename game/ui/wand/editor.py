"""The shop's editor, for the sandbox's free wand."""

from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.render import palette
from game.render.text import write, write_wrapped
from game.sim.commands import AddPlayer
from game.spells.evaluator import usable_part
from game.ui.kit.screen import Screen
from game.ui.wand.free_wand import FreeWand
from game.ui.wand.inspector import Inspector, clipboard_buttons
from game.ui.wand.wand_row import HOW_WANDS_WORK, draw_carried

if TYPE_CHECKING:
    from game.ui.app import App


class WandEditor(Screen):
    def __init__(self, app: "App", wand: FreeWand) -> None:
        super().__init__(app)
        self._wand = wand
        self.inspector = Inspector(app, app.content, self._player())

    def adopt_content(self) -> None:
        self._wand.wand = usable_part(self._wand.wand.cards, self.app.content)
        self.update(0)

    def update(self, seconds: float) -> None:
        self.inspector.update(seconds, self.app.content, self._player())

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(palette.VOID)
        write(surface, "Wand editor", (16, 34), 26, palette.GOLD, bold=True)
        self.ui.button(Rect(786, 16, 180, 38), "Back to the sandbox", self.escape, main=True)
        self.ui.panel(Rect(16, 68, 950, 112), "Wand  ·  drag to reorder, click to remove")
        self._wand.draw_row(Rect(28, 106, 926, 60))
        clipboard_buttons(self.app, Rect(820, 75, 136, 24), self._wand.wand.cards, self._wand.set_cards)
        self.inspector.draw(surface, Rect(16, 188, 950, 440))
        write_wrapped(surface, HOW_WANDS_WORK, Rect(16, 642, 950, 66), 15)
        self._wand.draw_list(Rect(974, 16, 290, 688))
        draw_carried(self.ui, self.app.content)

    def _player(self) -> AddPlayer:
        return AddPlayer((0, 0), self._wand.wand.cards)
