"""The title screen."""

from functools import partial
from math import cos, sin

import pygame
from pygame import Rect

from game.campaign.state import NORMAL, Result
from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_right, line_up, pad, rows, span, stack
from game.i18n import _, pgettext
from game.match.local import LocalMatch
from game.render.hud.cards import draw_card
from game.scenario.shipped import shipped_scenario
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot
from game.ui.kit.keys import is_enter
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.designer.screen import open_designer
from game.ui.screens.lab.screen import Lab
from game.ui.screens.menus.recordings import Recordings
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.lesson_list import LessonList
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services.capture import clock_time
from game.ui.services.live import LiveMatch
from game.ui.services.services import GameScreen, Services
from game.view import Camera, View

_COLUMN_SHARE = 0.33
_BUTTON_HEIGHT, _BUTTON_GAP = 44, 7
_RESULTS_SHOWN, _RESULT_HEIGHT, _CARD_SIZE, _CARDS_SHOWN = 3, 32, 26, 12
_MARGIN, _SEED_WIDTH = 16, 120


class Title(GameScreen):
    """The main menu. Once the kernels are ready, a player behind the menu casts in a circle."""

    def __init__(self, services: Services, seed: int | None = None) -> None:
        super().__init__(services)
        self._seed = seed
        self._backdrop: LiveMatch | None = None

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            first = self._button_rows()[0][0]
            if first.action:
                first.action()

    def escape(self) -> None:
        """Does nothing, so that pressing Esc once too often does not close the game."""

    def update(self, seconds: float) -> None:
        if self._backdrop:
            for snapshot in self._backdrop.poll(seconds):
                _cast_in_a_circle(self._backdrop, snapshot)
        elif self.services.kernels.ready:
            self._backdrop = _start_backdrop(self.services)

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        column, beside = cut_left(ui.area, round(ui.area.width * _COLUMN_SHARE))
        if self._backdrop:
            self._backdrop.draw(surface)
            ui.paint.begin_layer()
        else:
            surface.fill(palette.mix(palette.VOID, palette.PANEL, 0.6))
        ui.paint.fill(column, palette.VOID, 0.88)
        self._draw_column(pad(column, 8))
        if self.services.kernels.compiling and not self.services.kernels.ready:
            self._draw_progress(centre(beside, 480, 44))
        self._draw_best_runs(pad(beside, _MARGIN))

    def _draw_column(self, column: Rect) -> None:
        """Draws the emblem and the buttons, scaled to the column's height."""
        ui, paint = self.ui, self.ui.paint
        advice, column = cut_bottom(column, 30, gap=4)
        if not self.services.profile.records.lessons_passed:
            paint.text(_("New here? The lessons take three minutes."), advice, 14, palette.DIM, "center")
        size = column.height // 14
        emblem, name, motto = stack(pad(column, 0, size // 4), (2 * size, size * 4 // 3, 22))
        paint.picture("emblem", emblem)
        paint.text("SPELLFORGE", name, size, palette.GOLD, "center", bold=True)
        paint.text(_("Build a wand. Bend its bolts. Cut them off."), motto, 15, palette.DIM, "center")
        lines = self._button_rows()
        room, _above = cut_bottom(column, column.bottom - motto.bottom - 12)
        room = centre(room, room.width * 3 // 4, span([_BUTTON_HEIGHT] * len(lines), _BUTTON_GAP))
        for line, row in zip(lines, rows(room, len(lines), _BUTTON_GAP), strict=True):
            for choice, place in zip(line, columns(row, len(line), _BUTTON_GAP), strict=True):
                ui.button(place, choice.id, choice.label, choice.action, main=line is lines[0], size=18)

    def _draw_progress(self, box: Rect) -> None:
        words, meter = stack(box, (24, 10), gap=8)
        self.ui.paint.text(_("Compiling for this machine, just this once…"), words, 15, palette.DIM, "center")
        self.ui.paint.meter(centre(meter, 280), self.services.kernels.progress, palette.GOLD)

    def _draw_best_runs(self, room: Rect) -> None:
        records, paint = self.services.profile.records, self.ui.paint
        best, content = records.best[:_RESULTS_SHOWN], self.services.content
        if not best:
            return
        title = _("Your best runs  ·  {count} played").format(count=records.runs)
        outcome_width = max(paint.width(_outcome_text(result, content)) for result in best)
        cards_width = span([_CARD_SIZE] * min(max(len(result.wand) for result in best), _CARDS_SHOWN), 3)
        width = max(
            span((outcome_width, _SEED_WIDTH, cards_width), 12), paint.width(title.upper(), 12, bold=True)
        )
        strip, _rest = cut_bottom(room, 42 + _RESULT_HEIGHT * len(best))
        panel, _rest = cut_right(strip, width + 24)
        for result, row in zip(best, rows(self.ui.panel(panel, title, 0.9), len(best)), strict=True):
            outcome, row = cut_left(row, outcome_width, gap=12)
            cards, seed = cut_right(row, cards_width, gap=8)
            paint.text(
                _outcome_text(result, content), outcome, 15, palette.GOLD if result.won else palette.TEXT
            )
            paint.text(_("seed {seed}").format(seed=result.seed), seed, 13, palette.DIM)
            wand = result.wand[:_CARDS_SHOWN]
            slots = line_up(centre(cards, height=_CARD_SIZE), [_CARD_SIZE] * len(wand), 3)
            for card, slot in zip(wand, slots, strict=True):
                draw_card(paint, slot, content.spells.get(card))

    def _button_rows(self) -> list[list[Choice]]:
        services = self.services

        def later(action: Action) -> Action:
            return partial(services.when_compiled, action)

        def opening(id_: str, label: str, screen: type[GameScreen]) -> Choice:
            return Choice(id_, label, partial(self._open, screen))

        lines = [
            [Choice("Run", pgettext("title", "Run"), self._new_run)],
            [
                Choice("Host", _("Host"), partial(self._go_online, True)),
                Choice("Join", _("Join"), partial(self._go_online, False)),
            ],
            [opening("Lessons", _("Lessons"), LessonList)],
            [Choice("Sandbox", _("Sandbox"), later(partial(self._open, Sandbox)))],
            [Choice("Lab", _("Lab"), later(partial(self._open, Lab)))],
            [Choice("Designer", _("Designer"), later(partial(open_designer, services)))],
            [opening("Recordings", _("Recordings"), Recordings)],
            [
                opening("Settings", _("Settings"), SettingsScreen),
                Choice("Quit", _("Quit"), self.screens.quit),
            ],
        ]
        if saved := services.profile.saved_run.value:
            label = _("Continue: wave {number}").format(number=saved.waves_cleared + 1)
            lines.insert(0, [Choice("Continue", label, later(partial(RunFlow(services).start, saved=saved)))])
        return lines

    def _open(self, screen: type[GameScreen]) -> None:
        self.screens.open(screen(self.services))

    def _go_online(self, as_host: bool) -> None:
        from game.ui.screens.online.entering import HostScreen, JoinScreen  # QUIC is slow to import.

        self._open(HostScreen if as_host else JoinScreen)

    def _new_run(self) -> None:
        start = partial(RunFlow(self.services).set_up, self._seed)
        if self.services.profile.saved_run.value:
            choices = [
                Choice("Keep it", _("Keep it"), None),
                Choice("Start a new run", _("Start a new run"), start),
            ]
            self.open_menu(_("You have a run in progress"), _("A new run takes its place."), choices)
        else:
            start()


def _outcome_text(result: Result, content: Content) -> str:
    if result.won:
        words = _("Victory in {time}").format(time=clock_time(result.figures.ticks))
    else:
        words = _("Fell in wave {number}").format(number=result.waves_cleared + 1)
    if result.difficulty == NORMAL:
        return words
    return f"{words} · {name_of(content.difficulties, result.difficulty)}"


def _start_backdrop(services: Services) -> LiveMatch:
    match = LocalMatch.of_scenario(shipped_scenario("title"), services.content)
    caster = match.snapshot.players[match.seat]
    camera = Camera(float(caster["x"]) - 200, float(caster["y"]) + 50)
    live = LiveMatch(services.outputs, match, View(camera, layers=frozenset(("arcs",))), quiet=True)
    _cast_in_a_circle(live, match.snapshot)
    return live


def _cast_in_a_circle(live: LiveMatch, snapshot: Snapshot) -> None:
    caster, angle = snapshot.players[live.match.seat], snapshot.tick / 45  # 4.7 s for a circle.
    aim = (float(caster["x"]) + 100 * cos(angle), float(caster["y"]) + 100 * sin(angle))
    live.match.send(Input(aim=aim, cast=True))
