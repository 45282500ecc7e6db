"""The screen for a lesson, which is a scenario with a goal."""

import pygame
from pygame import Rect

from game.campaign.lesson import LESSONS, Lesson
from game.content.schema.scenario import Scenario
from game.gfx import palette
from game.gfx.layout import cut_left, cut_right, cut_top, pad
from game.i18n import _, shipped_text
from game.match.local import LocalMatch
from game.render.hud import panels
from game.scenario.shipped import shipped_scenario
from game.sim.core.maths import TICK_RATE
from game.sim.io.commands import ReplaceContent
from game.sim.io.snapshot import Snapshot
from game.ui.kit.keys import latin_layout
from game.ui.kit.widgets import Choice
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.play.top_bar import draw_top_bar, fight_hints
from game.ui.services.services import GameScreen, Services

_RESULT_DELAY = 1.3  # Seconds from passing or failing until the menu opens.
_MOVES = ("up", "down", "left", "right")
_PANEL_WIDTH, _LONGEST_TITLE = 300, 340


class LessonScreen(GameScreen):
    """Plays a scenario until its goal is met or missed. Time stands still until the player first acts."""

    uses_arrow_keys = is_a_fight = True

    def __init__(self, services: Services, scenario: Scenario, name: str = "") -> None:
        """A pass is saved in the profile under `name`. If `name` is empty, nothing is saved."""
        super().__init__(services)
        self._scenario, self._name = scenario, name
        self._restart()

    def handle(self, event: pygame.Event, action: str) -> None:
        if action in (*_MOVES, "cast", "dash"):
            self.waiting = False
        if action in _MOVES:
            self.area.forced_move = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r and not action:
            self._retreat()
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(0.0 if self.waiting else seconds)
        if self.lesson.passed is not None:
            self._seconds_since_decided += seconds
            if self._seconds_since_decided > _RESULT_DELAY:
                self._show_result()

    def escape(self) -> None:
        self.open_pause_menu(*self._exit_choices())

    def lose_focus(self) -> None:
        self.escape()

    def adopt_content(self) -> None:
        self.match.command(ReplaceContent(self.services.content))

    def draw(self, surface: pygame.Surface) -> None:
        paint = self.ui.paint
        self.area.draw(surface)
        title = shipped_text(self._scenario.title)
        title_width = min(paint.width(title, 17, bold=True), _LONGEST_TITLE)
        clock_width = paint.width(self._seconds_text(self.lesson.ticks), 17, bold=True) + 2 * panels.GAP
        corner, room = draw_top_bar(paint, fight_hints(self.services.settings), title_width + clock_width)
        clock, name = cut_right(corner, clock_width)
        paint.text(title, name, 17, palette.GOLD, bold=True)
        time_left = self._seconds_text(self.lesson.ticks - self.area.live.snapshot.tick)
        paint.text(time_left, clock, 17, align="right", bold=True)
        column, beside = cut_left(pad(room, panels.MARGIN, 12), _PANEL_WIDTH, panels.MARGIN)
        self._draw_instruction(column)
        if self.waiting:
            words = _("Take your time. The lesson starts when you move, or click here.")
            prompt = cut_left(cut_top(beside, 40)[0], self.ui.button_width(words, 17))[0]
            self.ui.button(prompt, "Begin", words, self._begin, main=True, size=17)

    def _begin(self) -> None:
        self.waiting = False

    @staticmethod
    def _seconds_text(ticks: int) -> str:
        return _("{seconds} s").format(seconds=max(ticks, 0) // TICK_RATE)

    def _draw_instruction(self, column: Rect) -> None:
        paint, lesson = self.ui.paint, self.lesson
        words, width = shipped_text(lesson.instruction), column.width - 28
        size = next((n for n in (16, 14) if paint.height(words, n, width) <= column.height // 2), 12)
        height = paint.height(words, size, width)
        note = self._auto_fire_note()
        panel_height = height + paint.height(note, 13, width) + (26 if note else 20)
        panel, column = cut_top(column, panel_height, panels.GAP)
        paint.plate(panel, edge=palette.GOLD, opacity=0.92)
        task, below = cut_top(pad(panel, 14, 10), height, gap=6)
        paint.paragraph(words, task, size, palette.TEXT)
        paint.paragraph(note, below, 13)
        if lesson.goal.retreat and self.area.has_player:
            button, column = cut_top(column, 44, panels.GAP)
            label = _("Retreat!") if self._is_r_bound() else _("Retreat! (R)")
            self.ui.button(button, "Retreat!", label, self._retreat, main=True, size=20)
        if lesson.healed:
            healed = _("It has healed {amount}").format(amount=f"{lesson.healed:,.0f}")
            paint.text(healed, cut_top(column, 28)[0], 18, palette.HEAL, bold=True, outline=True)

    def _is_r_bound(self) -> bool:
        """Whether R has an action, and so does not retreat. On Colemak, for example, it moves down."""
        action_of = self.services.settings.action_of
        return any(action_of(code) for code, character in latin_layout().items() if character == "r")

    def _auto_fire_note(self) -> str:
        if not (self.services.settings.auto_fire and self.lesson.limits_auto_fire):
            return ""
        if self.lesson.goal.passes == "intercept":
            return _("Auto-fire keeps the last blow until you are in its way home.")
        return _("Auto-fire is off in this lesson.")

    def _retreat(self) -> None:
        """Walks the player to safety, in a lesson that offers this. A movement key cancels the walk."""
        if self.area.has_player and self.lesson.goal.retreat:
            self.waiting = False
            self.area.forced_move = self.lesson.way_to_safety(self.area.position)

    def _restart(self) -> None:
        assert self._scenario.goal
        self.lesson, self._seconds_since_decided = Lesson(self._scenario.goal, self._scenario.ticks), 0.0
        self.match = LocalMatch.of_scenario(self._scenario, self.services.content)
        self.area = PlayArea(self.services, self.match, on_tick=self._after_tick)
        self.waiting = self.area.has_player
        self._limit_auto_fire()

    def _limit_auto_fire(self) -> None:
        area, allows = self.area, self.lesson.allows_auto_fire
        area.allows_auto_fire = area.has_player and allows(area.live.snapshot, area.position)

    def _after_tick(self, snapshot: Snapshot) -> None:
        self.lesson.observe(snapshot)
        profile = self.services.profile
        if self.lesson.passed and self._name and self._name not in profile.records.lessons_passed:
            profile.pass_lesson(self._name)  # At once, since the player may leave before the result shows.
        self._limit_auto_fire()
        if self.area.forced_move is not None:
            self._retreat()

    def _exit_choices(self) -> list[Choice]:
        return [Choice("Try again", _("Try again"), self._restart), Choice("Leave", _("Leave"), self.close)]

    def _open_next_lesson(self) -> None:
        name = LESSONS[LESSONS.index(self._name) + 1]
        self.screens.replace(self, LessonScreen(self.services, shipped_scenario(name), name))

    def _show_result(self) -> None:
        services, lesson, choices = self.services, self.lesson, self._exit_choices()
        services.sound.play("wave_clear" if lesson.passed else "defeat")
        if not lesson.passed:
            words = "\n".join(filter(None, (_(lesson.reason), shipped_text(lesson.goal.hint))))
            self.open_menu(_("Not yet"), words, choices, escapable=False)
            return
        if self._name in LESSONS[:-1]:
            choices.insert(0, Choice("Next lesson", _("Next lesson"), self._open_next_lesson))
        else:
            choices.reverse()  # Enter takes the first choice, which should now be "Leave".
        healed = _("It healed {amount}.").format(amount=f"{lesson.healed:,.0f}") if lesson.healed else ""
        words = "\n".join(filter(None, (healed, shipped_text(lesson.goal.moral))))
        self.open_menu(_("Passed"), words, choices, escapable=False)
