"""The title screen."""

from functools import partial
from math import cos, sin

import pygame
from pygame import Rect

from game.match.local import LocalMatch
from game.recording.view import Camera, View
from game.render import palette, shapes, sprites
from game.render.cards import draw_card
from game.render.text import write
from game.scenario.shipped import shipped_scenario
from game.sim.input import Input
from game.sim.snapshot import Snapshot
from game.ui.designer.screen import open_designer
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.lab.screen import Lab
from game.ui.live import Live
from game.ui.menus.settings import SettingsScreen
from game.ui.play.lessons import LessonList
from game.ui.play.sandbox import Sandbox
from game.ui.run.flow import RunFlow
from game.ui.run.results import fighting_time
from game.ui.services import GameScreen, Services
from game.ui.window import HEIGHT

_RESULTS_SHOWN = 3


class Title(GameScreen):
    """The way to every other screen, over a wand that fires by itself."""

    def __init__(self, services: Services, seed: int | None = None) -> None:
        super().__init__(services)
        self._seed = seed
        match = LocalMatch.of_scenario(shipped_scenario("title"), services.content)
        caster = match.snapshot.players[match.seat]
        camera = Camera(float(caster["x"]) - 200, float(caster["y"]) + 50)
        self._backdrop = Live(services.outputs, match, View(camera, layers=frozenset(("arcs",))), quiet=True)
        self._cast_round(match.snapshot)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            first = self._choices()[0]
            if first.action:
                first.action()

    def escape(self) -> None:
        """Nothing, so that one Esc too many does not close the game."""

    def update(self, seconds: float) -> None:
        for snapshot in self._backdrop.poll(seconds):
            self._cast_round(snapshot)

    def draw(self, surface: pygame.Surface) -> None:
        self._backdrop.draw(surface)
        shapes.plate(surface, Rect(0, 0, 420, HEIGHT), palette.VOID, None, 0.88, 0)
        sprites.blit_centred(surface, sprites.picture("emblem", 104), 210, 82)
        write(surface, "SPELLFORGE", (210, 172), 50, palette.GOLD, "center", bold=True)
        write(surface, "Build a wand. Bend its bolts. Cut them off.", (210, 216), 16, palette.DIM, "center")
        for number, choice in enumerate(self._choices()):
            rect = Rect(60, 254 + 52 * number, 300, 44)
            self.ui.button(rect, choice.id, choice.label, choice.action, main=number == 0, size=18)
        if not self.services.profile.records.lessons_passed:
            write(surface, "New here? The lessons take three minutes.", (210, 692), 14, palette.DIM, "center")
        self._draw_best(surface)

    def _choices(self) -> list[Choice]:
        choices = [
            Choice("Run", "Run", self._new_run),
            Choice("Lessons", "Lessons", partial(self._open, LessonList)),
            Choice("Sandbox", "Sandbox", partial(self._open, Sandbox)),
            Choice("Lab", "Lab", partial(self._open, Lab)),
            Choice("Designer", "Designer", partial(open_designer, self.services)),
            Choice("Settings", "Settings", partial(self._open, SettingsScreen)),
            Choice("Quit", "Quit", self.screens.quit),
        ]
        if saved := self.services.profile.saved_run.value:
            resume = partial(RunFlow(self.services).start, saved=saved)
            choices.insert(0, Choice("Continue", f"Continue: wave {saved.waves_cleared + 1}", resume))
        return choices

    def _open(self, screen: type[GameScreen]) -> None:
        self.screens.open(screen(self.services))

    def _new_run(self) -> None:
        start = partial(RunFlow(self.services).start, self._seed)
        if self.services.profile.saved_run.value:
            choices = [
                Choice("Keep it", "Keep it", None),
                Choice("Start a new run", "Start a new run", start),
            ]
            self.screens.open(
                Menu(self.screens, "You have a run in progress", "A new run takes its place.", choices)
            )
        else:
            start()

    def _cast_round(self, snapshot: Snapshot) -> None:
        match = self._backdrop.match
        caster, angle = snapshot.players[match.seat], snapshot.tick / 45
        aim = (float(caster["x"]) + 100 * cos(angle), float(caster["y"]) + 100 * sin(angle))
        match.send(Input(aim=aim, cast=True))

    def _draw_best(self, surface: pygame.Surface) -> None:
        best = self.services.profile.records.best[:_RESULTS_SHOWN]
        if not best:
            return
        panel = Rect(644, HEIGHT - 58 - 34 * len(best), 620, 42 + 34 * len(best))
        self.ui.panel(panel, f"Your best runs  ·  {self.services.profile.records.runs} played", 0.9)
        for number, result in enumerate(best):
            y = panel.top + 50 + 34 * number
            words = (
                f"Victory in {fighting_time(result.figures)}"
                if result.won
                else f"Fell in wave {result.waves_cleared + 1}"
            )
            write(surface, words, (panel.left + 14, y), 15, palette.GOLD if result.won else palette.TEXT)
            write(surface, f"seed {result.seed}", (panel.left + 150, y), 14, palette.DIM, width=110)
            for slot, card in enumerate(result.wand[:12]):
                draw_card(
                    self.ui.paint,
                    Rect(panel.left + 268 + 29 * slot, y - 13, 26, 26),
                    self.services.content.spells.get(card),
                )
