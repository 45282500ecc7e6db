"""The screen after a victory or a defeat. It shows the wand, what each card dealt, and the run's figures."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign.breakdown import breakdown
from game.campaign.run import Run
from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import Align, centre, columns, cut_bottom, cut_left, cut_top, pad, rows
from game.i18n import _, pgettext
from game.render.hud.cards import card_colour, draw_card
from game.sim.io.cause import Cause
from game.ui.kit.widgets import Choice, Scroll
from game.ui.kit.zones import Action
from game.ui.screens.run.damage_table import draw_damage_table, percent
from game.ui.screens.run.ending import draw_headline, draw_sky, draw_staff
from game.ui.screens.run.records import best_words
from game.ui.screens.run.relics import draw_relic_row
from game.ui.screens.wand.clipboard import copy_wand
from game.ui.screens.wand.wand_row import card_tip
from game.ui.services.capture import clock_time
from game.ui.services.services import GameScreen, Services

_GAP = 8
_LEAST_TWO_LINES = 42  # In a lower tile, a figure stands beside its name.
_GROWING_SECONDS = 1.2
_LEAST_LABELLED = 40  # A smaller card has no room for its share.


def cause_of_death(cause: Cause, content: Content) -> str:
    enemy = name_of(content.enemies, cause.enemy)
    if cause.ability:
        attack = name_of(content.abilities, cause.ability)
        return _("Killed by {enemy}: {attack}").format(enemy=enemy, attack=attack)
    if cause.enemy or cause.effect:
        return _("Killed by {cause}").format(cause=enemy or name_of(content.effects, cause.effect))
    return _("Burned by the forge, in overtime")


class Results(GameScreen):
    """Shows a finished run to the player in one seat, who can also see each teammate's damage."""

    def __init__(
        self,
        services: Services,
        run: Run,
        seat: int,
        is_best: bool,
        new_run: Action,
        same_seed: Action,
        go_on: Action | None = None,
    ) -> None:
        super().__init__(services)
        self._run, self._is_best, self._new_run, self._same_seed = run, is_best, new_run, same_seed
        self._seat, self._won = run.state.seats[seat], run.state.outcome == "won"
        self.names = [_("Player {number}").format(number=n + 1) for n in range(len(run.state.seats))]
        self._go_on, self._seconds = go_on, 0.0
        # Only an endless run is held against the record, which is this run's own if nothing went farther.
        self._record = services.profile.records.record_for(run.state, seat) if run.state.won_after else None
        self._is_record = (
            self._record is not None
            and (self._record.seed, self._record.waves_cleared) == (run.state.seed, run.state.waves_cleared)
            and run.state.waves_cleared > run.state.won_after
        )
        self._show_seat(seat)
        if self._won and (self._is_record or not run.state.won_after):
            services.sound.play("ending")

    @property
    def _has_fallen(self) -> bool:
        state = self._run.state
        return not self._won or 0 < state.won_after <= state.waves_cleared < self._run.wave_number

    def _headline(self) -> str:
        if self._is_record:
            return _("A new record: {count} waves").format(count=self._run.state.waves_cleared)
        return _("Victory") if self._won else _("Defeat")

    def _show_seat(self, seat: int) -> None:
        self._shown, self._shown_at, self._scroll = seat, self._seconds, Scroll()
        self._wand, self._relics = self._run.state.seats[seat].wand, self._run.relics(seat)
        self._shares = breakdown(self._run, seat)

    def escape(self) -> None:
        """Leaving gives up the endless waves for good, so a slip of one key must not do it."""
        if not (self._go_on and self._run.can_go_on):
            self.close()
            return
        choices = [
            Choice("Go on", _("Go on: endless waves"), self._go_on),
            Choice("End the run", _("End the run"), self.close),
        ]
        self.open_menu(_("End the run?"), _("Your win is saved, but this wand cannot go on later."), choices)

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint, won = self.ui, self.ui.paint, self._won
        buttons, body = cut_bottom(centre(pad(ui.area, 10), 980, 680), 48, _GAP)
        title, body = cut_top(body, 66)
        draw_sky(paint, title.center, self._seconds, won)
        draw_headline(paint, title, self._headline(), won)
        (summary, body), words = cut_top(body, 26), self._summary(won)
        size = paint.size_to_fit(words, summary.width, 18, 13)
        paint.text(words, summary, size, align="center", outline=True)
        if self._seat.killed_by and self._has_fallen:
            (cause, body), words = cut_top(body, 24), cause_of_death(self._seat.killed_by, self._run.content)
            paint.text(words, cause, 18, palette.WARNING, "center", bold=True)
        wand, body = cut_top(body, body.height * 23 // 100, gap=2)
        self._draw_wand(pad(wand, 0, 4))
        damage, side = columns(body, (3, 2), _GAP)
        self._draw_damage(ui.panel(damage, _("What dealt the damage")))
        if self._relics:
            relics, side = cut_bottom(side, 78, _GAP)
            draw_relic_row(ui, ui.panel(relics, _("Relics")), self._run.content, self._relics, "left")
        self._draw_figures(ui.panel(side, _("The run")))
        self._draw_buttons(buttons)

    def _draw_damage(self, area: Rect) -> None:
        if len(self.names) > 1:
            tabs, area = cut_top(area, 26, gap=4)
            seats = [
                Choice(f"Seat {n}", name, partial(self._show_seat, n)) for n, name in enumerate(self.names)
            ]
            self.ui.buttons(tabs, seats, on=f"Seat {self._shown}")
        grown = 1 - max(1 - (self._seconds - self._shown_at) / _GROWING_SECONDS, 0.0) ** 3
        draw_damage_table(self.ui, area, self._run.content, self._shares, self._scroll, grown)

    def _draw_figures(self, area: Rect) -> None:
        paint = self.ui.paint
        align: Align
        tiles = [tile for row in rows(area, 5) for tile in columns(row, 2, 2 * _GAP)]
        for (name, value), tile in zip(self._figures(), tiles, strict=True):
            if tile.height >= _LEAST_TWO_LINES:
                label, number = rows(centre(tile, height=48), (9, 11))
                size, align = paint.size_to_fit(value, number.width, 20, 12, bold=True), "left"
            else:  # A plate joins each number to its own label, since the next label is nearer.
                paint.plate(tile.inflate(10, -4), palette.RAISED, None, corner=5)
                label, number = cut_left(tile, paint.width(name, 13), gap=4)
                size, align = paint.size_to_fit(value, number.width, 16, 9, bold=True), "right"
            paint.text(name, label, 13, palette.DIM)
            paint.text(value, number, size, palette.TEXT, align, bold=True)

    def _draw_buttons(self, row: Rect) -> None:
        ui, (main, others) = self.ui, columns(row, (3, 5), _GAP)
        choices = [
            Choice("Same seed", _("Same seed"), self._same_seed),
            Choice("Copy wand", _("Copy wand"), lambda: copy_wand(self.services.notices, self._wand)),
            Choice("Title", pgettext("results", "Title"), self.close),
        ]
        if self._go_on and self._run.can_go_on:
            self._draw_go_on(main, self._go_on)
            choices.insert(0, Choice("New run", _("New run"), self._new_run))
        else:
            ui.button(main, "New run", _("New run"), self._new_run, main=True, size=20)
        ui.buttons(others, choices, size=17)

    def _draw_go_on(self, place: Rect, go_on: Action) -> None:
        tip = _("Fight ever harder waves, with a shop before each. The win stays a win.")
        self.ui.button(place, "Go on", _("Go on: endless waves"), go_on, main=True, size=20, tip=tip)

    def _summary(self, won: bool) -> str:
        run = self._run
        fell = _("You fell in wave {number} of {count}").format(
            number=run.wave_number, count=len(run.wave_ids)
        )
        parts = [_("The forge is yours") if won else fell, name_of(run.content.starts, self._seat.start)]
        if run.state.won_after and self._has_fallen:
            parts.insert(1, _("You fell in endless wave {number}").format(number=run.wave_number))
        if self._record and not self._is_record:
            parts.append(best_words(self._record))
        parts.append(_("seed {seed}").format(seed=run.state.seed))
        if self._is_best:
            parts.append(_("your best run yet!"))
        return "  ·  ".join(filter(None, parts))

    def _draw_wand(self, area: Rect) -> None:
        """Under each action stands its share of the damage. Copies of a card are counted together."""
        paint, content = self.ui.paint, self._run.content
        labels, row = cut_bottom(area, 22)
        total = sum(share.damage for share in self._shares)
        dealt = {share.id: share.damage for share in self._shares if share.table == "spells"}
        places = draw_staff(
            paint, centre(row, height=68), self._shown, len(self._wand), self._seconds, self._won
        )
        for card, place in zip(self._wand, places, strict=True):
            draw_card(paint, place, content.spells[card])
            self.ui.zone(place, tip=card_tip(content, card))
            if card in dealt and place.width >= _LEAST_LABELLED:
                words, colour = percent(dealt.pop(card), total), card_colour(content.spells[card])
                words = _("{share} in all").format(share=words) if self._wand.count(card) > 1 else words
                box = Rect(place.left - 4, place.bottom, place.width + 8, labels.height)
                size = paint.size_to_fit(words, box.width, 15, 9, bold=True)
                paint.text(words, box, size, colour, "center", bold=True, outline=True)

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
