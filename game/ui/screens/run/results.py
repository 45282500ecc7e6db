"""The screen after a victory or a defeat. It shows the build, the seed and the run's statistics."""

import pygame
from pygame import Rect

from game.campaign.run import Run
from game.content.catalog import Content, name_of
from game.gfx import palette, sprites
from game.gfx.layout import centre, columns, cut_bottom, line_up, pad, rows
from game.i18n import _, pgettext
from game.render.hud.cards import draw_card
from game.sim.io.cause import Cause
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.run.relics import draw_relic_row
from game.ui.screens.wand.clipboard import copy_wand
from game.ui.screens.wand.wand_row import card_tip
from game.ui.services.capture import clock_time
from game.ui.services.services import GameScreen, Services

_GAP = 8


def cause_of_death(cause: Cause, content: Content) -> str:
    enemy = name_of(content.enemies, cause.enemy)
    if cause.ability:
        attack = name_of(content.abilities, cause.ability)
        return _("Killed by {enemy}: {attack}").format(enemy=enemy, attack=attack)
    if cause.enemy or cause.effect:
        return _("Killed by {cause}").format(cause=enemy or name_of(content.effects, cause.effect))
    return _("Burned by the forge, in overtime")


class Results(GameScreen):
    """Shows a finished run to the player in one seat."""

    def __init__(
        self, services: Services, run: Run, seat: int, is_best: bool, new_run: Action, same_seed: Action
    ) -> None:
        super().__init__(services)
        self._seat, self._relics = run.state.seats[seat], run.relics(seat)
        self._wand = run.state.seats[seat].wand
        self._run, self._is_best, self._new_run, self._same_seed = run, is_best, new_run, same_seed

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint, won = self.ui, self.ui.paint, self._run.state.outcome == "won"
        body = centre(pad(ui.area, 16), 900, 610)
        title, summary, cause, build, figures, buttons = rows(body, (84, 30, 30, 108, 216, 70), _GAP)
        surface.fill(palette.VOID)
        glow = sprites.glow(paint.px(420), palette.GOLD if won else palette.MANA, 0.3)
        sprites.blit_centred(surface, glow, *paint.to_pixels(title.center), pygame.BLEND_RGB_ADD)
        headline, ink = (_("Victory"), palette.GOLD) if won else (_("Defeat"), palette.TEXT)
        paint.text(headline, title, 60, ink, "center", bold=True)
        words = self._summary(won)
        paint.text(words, summary, paint.size_to_fit(words, summary.width, 19, 13), align="center")
        if self._seat.killed_by and not won:
            words = cause_of_death(self._seat.killed_by, self._run.content)
            paint.text(words, cause, 19, palette.WARNING, "center", bold=True)
        wand, relics = columns(build, (3, 2), _GAP) if self._relics else (build, None)
        self._draw_wand(ui.panel(wand, _("Your wand")))
        if relics:
            row = centre(ui.panel(relics, _("Relics")), height=44)
            draw_relic_row(ui, row, self._run.content, self._relics, "center")
        tiles = [tile for row in rows(figures, 2, _GAP) for tile in columns(row, 5, _GAP)]
        for (name, value), tile in zip(self._figures(), tiles, strict=True):
            inside = ui.panel(tile, name)
            paint.text(value, inside, paint.size_to_fit(value, inside.width, 32, 14, bold=True), bold=True)
        self._draw_buttons(cut_bottom(buttons, 56)[0])

    def _draw_buttons(self, row: Rect) -> None:
        ui, (main, others) = self.ui, columns(row, (3, 5), _GAP)
        ui.button(main, "New run", _("New run"), self._new_run, main=True, size=20)
        choices = [
            Choice("Same seed", _("Same seed"), self._same_seed),
            Choice("Copy wand", _("Copy wand"), lambda: copy_wand(self.services.notices, self._wand)),
            Choice("Title", pgettext("results", "Title"), self.escape),
        ]
        ui.buttons(others, choices, size=17)

    def _summary(self, won: bool) -> str:
        run = self._run
        fell = _("You fell in wave {number} of {count}").format(
            number=run.wave_number, count=len(run.wave_ids)
        )
        parts = [_("The forge is yours") if won else fell, name_of(run.content.starts, self._seat.start)]
        parts.append(_("seed {seed}").format(seed=run.state.seed))
        if self._is_best:
            parts.append(_("your best run yet!"))
        return "  ·  ".join(filter(None, parts))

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
            (_("Difficulty"), name_of(self._run.content.difficulties, state.difficulty)),
            (_("Waves cleared"), str(state.waves_cleared)),
            (_("Time fighting"), clock_time(figures.ticks)),
            (_("Kills"), f"{figures.kills:,}"),
            (_("Interceptions"), f"{figures.interceptions:,}"),
            (_("Camps looted"), f"{figures.camps_looted:,}"),
            (_("Gold earned"), f"{figures.gold_earned:,}"),
            (_("Damage dealt"), f"{figures.damage_dealt:,.0f}"),
            (_("Damage taken"), f"{figures.damage_taken:,.0f}"),
            (_("Retries"), f"{figures.retries:,}"),
        ]
