"""The list of lessons: the three that teach the leash, and any that the loaded mods add."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import Rect

from game.campaign.lesson import LESSONS
from game.content.catalog import Content
from game.content.checking import Report
from game.content.folders import survey
from game.content.schema.scenario import Scenario
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_right, cut_top, pad
from game.i18n import _, pgettext, shipped_text
from game.scenario.checks import read_scenarios
from game.scenario.shipped import shipped_scenario
from game.ui.kit.screen import dim
from game.ui.kit.widgets import Scroll
from game.ui.screens.play.lessons import LessonScreen
from game.ui.services.services import GameScreen, Services

_ROW_HEIGHT = 104


def _find_lessons(content: Content) -> dict[str, Scenario]:
    """Returns the lessons by file name. A faulty file is left out; the `check` command explains why."""
    lessons = {name: shipped_scenario(name) for name in LESSONS}
    for folder in content.media.folders:
        with suppress(BadInputError):
            valid = read_scenarios(survey(folder).scenarios, content, content.tables(), Report())
            lessons |= {path.stem: scenario for path, scenario in valid.items() if scenario.goal}
    return lessons


class LessonList(GameScreen):
    """Lists the lessons, and marks those that the player has passed."""

    see_through = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._scroll = Scroll()
        self.adopt_content()

    def adopt_content(self) -> None:
        self._lessons = _find_lessons(self.services.content)

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        dim(surface)
        names = list(self._lessons)
        inside = pad(ui.panel(centre(pad(ui.area, 8), 720, 124 + _ROW_HEIGHT * len(names))), 12, 6)
        title, inside = cut_top(inside, 44, gap=4)
        footer, inside = cut_bottom(inside, 40, gap=8)
        ui.paint.text(_("Lessons"), title, 28, palette.GOLD, "center", bold=True)
        for index, row in ui.rows(inside, self._scroll, len(names), _ROW_HEIGHT):
            self._draw_lesson(names[index], pad(row, 0, 3))
        ui.button(centre(footer, 160), "Back", _("Back"), self.escape)

    def _draw_lesson(self, name: str, row: Rect) -> None:
        paint, scenario = self.ui.paint, self._lessons[name]
        passed = name in self.services.profile.records.lessons_passed
        paint.plate(row, palette.VOID)
        button, words = cut_right(pad(row, 16, 6), 110, gap=16)
        heading, task = cut_top(words, 28, gap=2)
        title = paint.text(shipped_text(scenario.title) or name, heading, 19, bold=True)
        if passed:
            paint.text(_("passed"), cut_left(heading, title.width, gap=12)[1], 14, palette.HEAL)
        paint.paragraph(shipped_text(scenario.goal.task) if scenario.goal else "", task)
        label = pgettext("lesson", "Again") if passed else pgettext("lesson", "Start")
        self.ui.button(
            centre(button, height=44), name, label, partial(self._start, scenario, name), main=not passed
        )

    def _start(self, scenario: Scenario, name: str) -> None:
        self.services.when_compiled(lambda: self.screens.open(LessonScreen(self.services, scenario, name)))
