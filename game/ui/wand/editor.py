"""The shop's editor, for the sandbox's free wand."""

import pygame
from pygame import Rect

from game.render import palette
from game.render.text import write, write_wrapped
from game.sim.commands import AddPlayer
from game.ui.services import GameScreen, Services
from game.ui.wand.free_wand import FreeWand
from game.ui.wand.inspector import Inspector
from game.ui.wand.wand_row import HOW_WANDS_WORK, draw_carried


class WandEditor(GameScreen):
    """A whole screen for arranging a free wand and seeing what it does."""

    def __init__(self, services: Services, wand: FreeWand) -> None:
        super().__init__(services)
        self._wand = wand
        self.inspector = Inspector(self.ui, services.outputs, services.content, self._player())

    def adopt_content(self) -> None:
        self._wand.adopt(self.services.content)
        self.update(0)

    def update(self, seconds: float) -> None:
        self.inspector.update(seconds, self.services.content, self._player())

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(palette.VOID)
        write(surface, "Wand editor", (16, 34), 26, palette.GOLD, bold=True)
        self.ui.button(
            Rect(786, 16, 180, 38), "Back to the sandbox", "Back to the sandbox", self.escape, main=True
        )
        self.ui.panel(Rect(16, 68, 950, 112), "Wand  ·  drag to reorder, click to remove")
        self._wand.draw_row(self.ui, Rect(28, 106, 926, 60))
        self._wand.draw_clipboard(self.ui, Rect(820, 75, 136, 24))
        self.inspector.draw(surface, Rect(16, 188, 950, 440))
        write_wrapped(surface, HOW_WANDS_WORK, Rect(16, 642, 950, 66), 15)
        self._wand.draw_list(self.ui, Rect(974, 16, 290, 688))
        draw_carried(self.ui, self.services.content)

    def _player(self) -> AddPlayer:
        return AddPlayer((0, 0), self._wand.wand.cards)
