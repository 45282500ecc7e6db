"""Victory or defeat: the build, the seed and the run's figures."""

import pygame
from pygame import Rect

from game.campaign.run import Run
from game.campaign.state import Figures
from game.i18n import _, pgettext
from game.render import palette, sprites
from game.render.cards import draw_card
from game.render.layout import centre, columns, cut_bottom, line_up, pad, rows
from game.sim.core.maths import TICK_RATE
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.services import GameScreen, Services
from game.ui.wand.clipboard import copy_wand
from game.ui.wand.wand_row import card_tip

_GAP = 8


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
        ui, paint, won = self.ui, self.ui.paint, self._run.state.outcome == "won"
        body = centre(pad(ui.area, 16), 800, 590)
        title, story, wand, figures, buttons = rows(body, (84, 44, 118, 216, 70), _GAP)
        surface.fill(palette.VOID)
        glow = sprites.glow(paint.px(420), palette.GOLD if won else palette.MANA, 0.3)
        sprites.blit_centred(surface, glow, *paint.to_pixels(title.center), pygame.BLEND_RGB_ADD)
        headline, ink = (_("Victory"), palette.GOLD) if won else (_("Defeat"), palette.TEXT)
        paint.text(headline, title, 60, ink, "center", bold=True)
        paint.text(self._story(won), story, 19, align="center")
        self._draw_wand(ui.panel(wand, _("Your wand")))
        tiles = [tile for row in rows(figures, 2, _GAP) for tile in columns(row, 4, _GAP)]
        for (name, value), tile in zip(self._figures(), tiles, strict=True):
            inside = ui.panel(tile, name)
            paint.text(value, inside, paint.size_to_fit(value, inside.width, 32, 14, bold=True), bold=True)
        main, others = columns(cut_bottom(buttons, 56)[0], (3, 5), _GAP)
        ui.button(main, "New run", _("New run"), self._new_run, main=True, size=20)
        choices = [
            Choice("Same seed", _("Same seed"), self._same_seed),
            Choice("Copy wand", _("Copy wand"), lambda: copy_wand(self.services.notices, self._wand)),
            Choice("Title", pgettext("results", "Title"), self.escape),
        ]
        ui.buttons(others, choices, size=17)

    def _story(self, won: bool) -> str:
        run = self._run
        fell = _("You fell in wave {number} of {count}").format(
            number=run.wave_number, count=len(run.wave_ids)
        )
        parts = [_("The forge is yours") if won else fell, _("seed {seed}").format(seed=run.state.seed)]
        if self._is_best:
            parts.append(_("your best run yet!"))
        return "  ·  ".join(parts)

    def _draw_wand(self, area: Rect) -> None:
        content = self._run.content
        places = line_up(area, [min(area.height, 58)] * len(self._wand), 6, "center")
        for card, place in zip(self._wand, places, strict=True):
            rect = centre(place, height=place.width)
            draw_card(self.ui.paint, rect, content.spells[card])
            self.ui.zone(rect, tip=card_tip(content, card))

    def _figures(self) -> list[tuple[str, str]]:
        state, figures = self._run.state, self._run.state.figures
        return [
            (_("Waves cleared"), str(state.waves_cleared)),
            (_("Time fighting"), fighting_time(figures)),
            (_("Kills"), f"{figures.kills:,}"),
            (_("Interceptions"), f"{figures.interceptions:,}"),
            (_("Camps looted"), f"{figures.camps_looted:,}"),
            (_("Gold earned"), f"{figures.gold_earned:,}"),
            (_("Damage dealt"), f"{figures.damage_dealt:,.0f}"),
            (_("Damage taken"), f"{figures.damage_taken:,.0f}"),
        ]
