"""A scenario with a goal, and the list of the three that teach the leash."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign.lesson import LESSONS, Lesson
from game.content.schema.scenario import Scenario
from game.match.local import LocalMatch
from game.render import palette, shapes
from game.render.text import write, write_wrapped
from game.scenario.shipped import shipped_scenario
from game.sim.commands import ReplaceContent
from game.sim.core.maths import TICK_RATE
from game.sim.snapshot import Snapshot
from game.ui.kit.menu import Menu
from game.ui.kit.screen import dim
from game.ui.kit.widgets import Choice
from game.ui.play.play_area import PlayArea
from game.ui.services import GameScreen, Services
from game.ui.window import WIDTH

_PAUSE_FOR_EFFECT = 1.3


class LessonScreen(GameScreen):
    """Plays a scenario until its goal is met or missed."""

    steers = True

    def __init__(self, services: Services, scenario: Scenario, name: str = "") -> None:
        """`name` is that of a shipped lesson."""
        super().__init__(services)
        self._scenario, self._name = scenario, name
        self._restart()

    def handle(self, event: pygame.Event, action: str) -> None:
        if action in ("up", "down", "left", "right"):
            self.area.walk = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r and not action:
            self._retreat()
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        if self.lesson.passed is not None:
            self._decided_for += seconds
            if self._decided_for > _PAUSE_FOR_EFFECT:
                self._conclude()

    def escape(self) -> None:
        self.screens.open(
            Menu(
                self.screens,
                "Paused",
                "",
                [
                    Choice("Resume", "Resume", None),
                    Choice("Try again", "Try again", self._restart),
                    self._leaving(),
                ],
            )
        )

    def lose_focus(self) -> None:
        self.escape()

    def adopt_content(self) -> None:
        self.match.command(ReplaceContent(self.services.content))

    def draw(self, surface: pygame.Surface) -> None:
        lesson = self.lesson
        self.area.draw(surface)
        self.area.draw_controls()
        left = max(lesson.ticks - self.area.live.snapshot.tick, 0) // TICK_RATE
        write(
            surface,
            f"{self._scenario.title}  ·  {left} s",
            (WIDTH - 16, 20),
            17,
            anchor="midright",
            bold=True,
            width=600,
        )
        panel = Rect(16, 52, 300, 136)
        shapes.plate(surface, panel, edge=palette.GOLD, opacity=0.92)
        write_wrapped(surface, lesson.instruction, panel.inflate(-28, -20), 16, palette.TEXT)
        if lesson.healed:
            write(
                surface,
                f"It has healed {lesson.healed:,.0f}",
                (20, panel.bottom + 20),
                18,
                palette.HEAL,
                bold=True,
                outline=True,
            )
        if lesson.goal.retreat and self.area.has_player:
            self.ui.button(
                Rect(WIDTH / 2 - 90, 648, 180, 52),
                "Retreat!",
                "Retreat! (R)",
                self._retreat,
                main=True,
                size=20,
            )

    def _retreat(self) -> None:
        if self.area.has_player:
            self.area.walk = self.lesson.way_to_safety(self.area.position)

    def _restart(self) -> None:
        assert self._scenario.goal
        self.lesson, self._decided_for = Lesson(self._scenario.goal, self._scenario.ticks), 0.0
        self.match = LocalMatch.of_scenario(self._scenario, self.services.content)
        self.area = PlayArea(self.services, self.match, watch=self._after_tick)

    def _after_tick(self, snapshot: Snapshot) -> None:
        self.lesson.observe(snapshot)
        if self.area.walk is not None:
            self._retreat()

    def _leaving(self) -> Choice:
        return Choice("Leave", "Leave", self.close)

    def _conclude(self) -> None:
        services, lesson = self.services, self.lesson
        choices = [Choice("Try again", "Try again", self._restart), self._leaving()]
        services.sound.play("wave_clear" if lesson.passed else "defeat")
        if not lesson.passed:
            services.screens.open(
                Menu(
                    services.screens,
                    "Not yet",
                    f"{lesson.reason} {lesson.goal.hint}",
                    choices,
                    escapable=False,
                )
            )
            return
        if self._name and self._name not in services.profile.records.lessons_passed:
            services.profile.pass_lesson(self._name)
        if self._name in LESSONS[:-1]:
            name = LESSONS[LESSONS.index(self._name) + 1]
            choices.insert(
                0,
                Choice(
                    "Next lesson",
                    "Next lesson",
                    lambda: services.screens.replace(
                        self, LessonScreen(services, shipped_scenario(name), name)
                    ),
                ),
            )
        else:
            choices.reverse()
        healed = f"It healed {lesson.healed:,.0f}. " if lesson.healed else ""
        services.screens.open(
            Menu(services.screens, "Passed", healed + lesson.goal.moral, choices, escapable=False)
        )


class LessonList(GameScreen):
    """The shipped lessons, and which have been passed."""

    see_through = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._lessons = {name: shipped_scenario(name) for name in LESSONS}

    def draw(self, surface: pygame.Surface) -> None:
        dim(surface)
        self.ui.panel(Rect(290, 110, 700, 500))
        write(surface, "Lessons: the home leash", (WIDTH / 2, 152), 28, palette.GOLD, "center", bold=True)
        for number, (name, scenario) in enumerate(self._lessons.items()):
            row = Rect(314, 192 + 114 * number, 652, 104)
            shapes.plate(surface, row, palette.VOID)
            title = write(surface, scenario.title, (row.left + 16, row.top + 24), 19, bold=True)
            passed = name in self.services.profile.records.lessons_passed
            if passed:
                write(surface, "passed", (title.right + 12, row.top + 25), 14, palette.HEAL)
            write_wrapped(
                surface,
                scenario.goal.task if scenario.goal else "",
                Rect(row.left + 16, row.top + 42, 490, 60),
            )
            start = partial(self._start, scenario, name)
            self.ui.button(
                Rect(row.right - 126, row.top + 30, 110, 44),
                name,
                "Again" if passed else "Start",
                start,
                main=not passed,
            )
        self.ui.button(Rect(560, 550, 160, 40), "Back", "Back", self.escape)

    def _start(self, scenario: Scenario, name: str) -> None:
        self.services.when_compiled(lambda: self.screens.open(LessonScreen(self.services, scenario, name)))
