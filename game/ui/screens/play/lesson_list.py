"""The list of lessons: those that teach wands and the leash, and any that the loaded mods add."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import Rect

from game.campaign.lesson import LESSONS, next_lesson
from game.content.catalog import Content
from game.content.checking import Report
from game.content.folders import survey
from game.content.schema.scenario import Scenario
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_right, cut_top, line_up, pad
from game.i18n import _, pgettext, shipped_text
from game.render.hud.cards import draw_card
from game.scenario.checks import read_scenarios
from game.scenario.shipped import shipped_scenario
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import dim
from game.ui.kit.widgets import Scroll
from game.ui.kit.zones import Action
from game.ui.screens.play.lessons import LessonScreen
from game.ui.services.services import GameScreen, Services

_ROW_HEIGHT, _PICTURE_SIZE = 80, 54
_LEASH_ICONS = {"leash_break": "pull", "home": "home", "intercept": "head_on"}  # By the event that passes.


def _find_lessons(content: Content) -> dict[str, Scenario]:
    """Returns the lessons by file name. A faulty file is left out; the `check` command explains why."""
    lessons = {name: shipped_scenario(name) for name in LESSONS}
    for folder in content.media.folders:
        with suppress(BadInputError):
            valid = read_scenarios(survey(folder).scenarios, content, content.tables(), Report())
            lessons |= {path.stem: scenario for path, scenario in valid.items() if scenario.goal}
    return lessons


class LessonList(GameScreen):
    """Lists the lessons, marks those that the player has passed, and highlights the one to take next."""

    see_through = True

    def __init__(self, services: Services, start_run: Action | None = None) -> None:
        super().__init__(services)
        self._start_run = partial(self._leave_for, start_run) if start_run else None
        self._scroll = Scroll()
        self.adopt_content()

    def adopt_content(self) -> None:
        self._lessons = _find_lessons(self.services.content)

    def handle(self, event: pygame.Event, action: str) -> None:
        if not is_enter(event):
            super().handle(event, action)
        elif self._next:
            self._start(self._next)
        elif self._start_run:
            self._start_run()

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
        back, *run = line_up(footer, [160] * (2 if self._start_run else 1), 8, "center")
        ui.button(back, "Back", _("Back"), self.escape)
        for place in run:
            ui.button(place, "Start a run", _("Start a run"), self._start_run, main=not self._next)

    @property
    def _next(self) -> str:
        return next_lesson(self.services.profile.records.lessons_passed)

    def _draw_lesson(self, name: str, row: Rect) -> None:
        paint, scenario, is_next = self.ui.paint, self._lessons[name], name == self._next
        passed = name in self.services.profile.records.lessons_passed
        paint.plate(row, palette.VOID, palette.GOLD if is_next else palette.EDGE)
        button, rest = cut_right(pad(row, 12, 4), 110, gap=16)
        picture, words = cut_left(rest, _PICTURE_SIZE, gap=14)
        self._draw_picture(scenario, centre(picture, height=_PICTURE_SIZE))
        summary = shipped_text(scenario.goal.summary or scenario.goal.task) if scenario.goal else ""
        size = 14 if paint.height(summary, 14, words.width) <= words.height - 26 else 11
        heading, below = cut_top(centre(words, height=26 + paint.height(summary, size, words.width)), 26)
        title = paint.text(shipped_text(scenario.title) or name, heading, 19, bold=True)
        if passed:
            paint.text(_("passed"), cut_left(heading, title.width, gap=12)[1], 14, palette.HEAL)
        paint.paragraph(summary, below, size)
        label = pgettext("lesson", "Again") if passed else pgettext("lesson", "Start")
        self.ui.button(centre(button, height=44), name, label, partial(self._start, name), main=is_next)

    def _draw_picture(self, scenario: Scenario, box: Rect) -> None:
        """Shows the first card of the lesson's wand, or what it teaches of the leash, or its first enemy."""
        content = self.services.content
        if scenario.goal and scenario.goal.wand:
            draw_card(self.ui.paint, box, content.spells.get(scenario.goal.wand[0]))
        elif scenario.goal and (icon := _LEASH_ICONS.get(scenario.goal.passes)):
            face = palette.mix(palette.PANEL, palette.LEASH, 0.14)
            self.ui.paint.plate(box, face, palette.LEASH, corner=box.width // 3, border=2)
            self.ui.paint.icon(icon, box, palette.LEASH_HINT, 0.66)
        elif scenario.enemies and (kind := content.enemies.get(scenario.enemies[0].kind)):
            self.ui.paint.picture(kind.sprite, box)

    def _start(self, name: str) -> None:
        screen = partial(LessonScreen, self.services, self._lessons[name], name, self._start_run)
        self.services.when_compiled(lambda: self.screens.open(screen()))

    def _leave_for(self, action: Action) -> None:
        self.close()
        action()
