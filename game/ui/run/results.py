"""Victory or defeat: the build, the seed and the run's figures."""

import pygame
from pygame import Rect

from game.campaign.run import Run
from game.campaign.state import Figures
from game.render import palette, sprites
from game.render.cards import draw_card
from game.render.text import write
from game.sim.core.maths import TICK_RATE
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.services import GameScreen, Services
from game.ui.wand.clipboard import copy_wand
from game.ui.wand.wand_row import card_tip
from game.ui.window import WIDTH


def fighting_time(figures: Figures) -> str:
    minutes, seconds = divmod(figures.ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


class Results(GameScreen):
    """The end of a run, for one seat."""

    def __init__(
        self, services: Services, run: Run, seat: int, is_best: bool, new_run: Action, same_seed: Action
    ) -> None:
        super().__init__(services)
        self._wand = run.state.seats[seat].wand
        self._run, self._is_best, self._new_run, self._same_seed = run, is_best, new_run, same_seed

    def draw(self, surface: pygame.Surface) -> None:
        run, state, ui, middle = self._run, self._run.state, self.ui, WIDTH // 2
        won, figures = state.outcome == "won", state.figures
        surface.fill(palette.VOID)
        sprites.blit_centred(
            surface,
            sprites.glow(420, palette.GOLD if won else palette.MANA, 0.3),
            middle,
            90,
            pygame.BLEND_RGB_ADD,
        )
        write(
            surface,
            "Victory" if won else "Defeat",
            (middle, 84),
            60,
            palette.GOLD if won else palette.TEXT,
            "center",
            bold=True,
        )
        story = "The forge is yours" if won else f"You fell in wave {run.wave_number} of {len(run.wave_ids)}"
        praise = "  ·  your best run yet!" if self._is_best else ""
        write(
            surface,
            f"{story}  ·  seed {state.seed}{praise}",
            (middle, 146),
            19,
            anchor="center",
        )
        ui.panel(Rect(240, 184, 800, 118), "Your wand")
        for slot, card in enumerate(self._wand):
            rect = Rect(middle - 32 * len(self._wand) + 64 * slot + 3, 226, 58, 58)
            draw_card(ui.paint, rect, run.content.spells[card])
            ui.zone(rect, tip=card_tip(run.content, card))
        shown = {
            "Waves cleared": state.waves_cleared,
            "Time fighting": fighting_time(figures),
            "Kills": figures.kills,
            "Interceptions": figures.interceptions,
            "Camps looted": figures.camps_looted,
            "Gold earned": f"{figures.gold_earned:,}",
            "Damage dealt": f"{figures.damage_dealt:,.0f}",
            "Damage taken": f"{figures.damage_taken:,.0f}",
        }
        for number, (name, value) in enumerate(shown.items()):
            tile = Rect(240 + 202 * (number % 4), 310 + 108 * (number // 4), 194, 100)
            ui.panel(tile, name)
            write(surface, str(value), (tile.left + 14, tile.top + 62), 32, bold=True, width=170)
        ui.button(Rect(240, 560, 290, 56), "New run", "New run", self._new_run, main=True, size=20)
        ui.buttons(
            Rect(540, 560, 500, 56),
            [
                Choice("Same seed", "Same seed", self._same_seed),
                Choice("Copy wand", "Copy wand", lambda: copy_wand(self.services.notices, self._wand)),
                Choice("Title", "Title", self.escape),
            ],
            size=17,
        )
