"""The full-screen editor of the sandbox's wand."""

import pygame

from game.gfx import palette
from game.gfx.layout import aligned, cut_bottom, cut_right, cut_top, pad
from game.i18n import _
from game.sim.io.commands import AddPlayer
from game.ui.screens.wand.free_wand import FreeWand
from game.ui.screens.wand.inspector import Inspector
from game.ui.screens.wand.wand_row import FIRST_RULE_OF_WANDS, OTHER_RULES_OF_WANDS, draw_dragged_card
from game.ui.services.services import GameScreen, Services

_GAP = 8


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
        ui, paint = self.ui, self.ui.paint
        paint.fill(ui.area, palette.VOID)
        cards, body = cut_right(pad(ui.area, 12), max(ui.area.width * 23 // 100, 260), _GAP)
        header, body = cut_top(body, 38, _GAP)
        wand, body = cut_top(body, ui.area.height // 7, _GAP)
        rules = f"{_(FIRST_RULE_OF_WANDS)}\n{_(OTHER_RULES_OF_WANDS)}"
        footer, body = cut_bottom(body, paint.height(rules, 14, body.width), _GAP)
        label = _("Back to the sandbox")
        back, title = cut_right(header, ui.button_width(label), _GAP)
        paint.text(_("Wand editor"), title, 26, palette.GOLD, bold=True)
        ui.button(back, "Back to the sandbox", label, self.escape, main=True)
        self._wand.draw_row(ui, ui.panel(wand, _("Wand  ·  drag to reorder, click to remove")))
        self._wand.draw_clipboard(ui, aligned(ui.title_bar(wand), 136, "right"))
        self.inspector.draw(body)
        paint.paragraph(rules, footer, 14)
        self._wand.draw_list(ui, cards)
        draw_dragged_card(ui, self.services.content)

    def _player(self) -> AddPlayer:
        return AddPlayer((0, 0), self._wand.wand.cards)
