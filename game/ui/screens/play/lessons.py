"""The screen for a lesson, which is a scenario with a goal."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

import pygame
from pygame import Rect, Vector2

from game.campaign.coach import nearest_enemy
from game.campaign.lesson import LESSONS, next_lesson
from game.content.schema.scenario import Scenario
from game.gfx import palette
from game.gfx.layout import centre, cut_right, cut_top, pad
from game.i18n import _, shipped_text
from game.match.lesson import LessonMatch
from game.render.hud import bars, panels
from game.scenario.shipped import shipped_scenario
from game.sim.core.maths import TICK_RATE
from game.sim.io.commands import ReplaceContent, SetWand
from game.sim.io.snapshot import Snapshot
from game.ui.kit import prompts
from game.ui.kit.keys import Pad, latin_layout
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.play import lesson_guides as guides
from game.ui.screens.play.edge_markers import draw_edge_markers
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.play.top_bar import draw_top_bar, fight_hints
from game.ui.services.services import GameScreen, Services

_RESULT_DELAY = 1.3  # Seconds from passing or failing until the menu opens.
_MOVES = ("up", "down", "left", "right")
_SIDE_WIDTH, _LONGEST_TITLE = 160, 340
_CAMERA_REACH = (380, 130)  # How far the camera leaves the player, to keep the nearest enemy in view too.
_CAMERA_LIFT = 40  # The camera looks this much higher, so the fight is centred in the room below the band.


class LessonScreen(GameScreen):
    """Plays a scenario until its goal is met or missed. Time stands still until the player first acts."""

    uses_arrow_keys = is_a_fight = True
    pad_shortcuts: ClassVar[Mapping[Pad, str]] = {Pad.Y: "Retreat!"}

    def __init__(
        self, services: Services, scenario: Scenario, name: str = "", start_run: Action | None = None
    ) -> None:
        """A pass is saved under `name`, if one is given. `start_run` is offered after the last lesson."""
        super().__init__(services)
        self._scenario, self._name, self._start_run = scenario, name, start_run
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
        choices = self._exit_choices()
        if self._has_movable_cards and self.lesson.stage != "ready":  # For a player who has no mouse.
            arrange = partial(self._set_cards, self.lesson.goal.wand)
            choices.insert(0, Choice("Move the cards for me", _("Move the cards for me"), arrange))
        self.open_pause_menu(*choices)

    def lose_focus(self) -> None:
        self.escape()

    def adopt_content(self) -> None:
        self.match.command(ReplaceContent(self.services.content))

    def draw(self, surface: pygame.Surface) -> None:
        paint, area, lesson = self.ui.paint, self.area, self.lesson
        snapshot, camera = area.live.snapshot, area.live.view.camera
        view = bars.view_of(paint.area)
        band = cut_top(view, self._band_layout(view)[-1])[0]
        area.draw(surface, with_wand=not self._has_movable_cards, covered=[band], with_map=False)
        room = self._draw_band(self._draw_top_bar())
        if area.has_player and lesson.passed is None:
            lens = camera.lens(paint.area.size)
            if place := lesson.place_to_stand(snapshot, area.position):
                ends = Vector2(lens.to_screen(*area.position)), Vector2(lens.to_screen(*place))
                guides.draw_place_to_stand(paint, *ends, snapshot.tick, room)
            draw_edge_markers(paint, snapshot, camera, room)
        if self._has_movable_cards:
            wand = area.loadout.wand
            move = guides.next_move(wand.cards, lesson.goal.wand) if lesson.stage == "then" else None
            guides.draw_movable_wand(self.ui, self.match.content, wand, move, self._set_cards, snapshot.tick)

    @property
    def _has_movable_cards(self) -> bool:
        return bool(self.lesson.goal.wand) and self.area.has_player

    def _draw_top_bar(self) -> Rect:
        """Returns the area below the bar."""
        paint, title = self.ui.paint, shipped_text(self._scenario.title)
        title_width = min(paint.width(title, 17, bold=True), _LONGEST_TITLE)
        clock_width = paint.width(self._seconds_text(self.lesson.ticks), 17, bold=True) + 2 * panels.GAP
        corner, room = draw_top_bar(paint, fight_hints(self.services.settings), title_width + clock_width)
        clock, name = cut_right(corner, clock_width)
        paint.text(title, name, 17, palette.GOLD, bold=True)
        time_left = self._seconds_text(self.lesson.ticks - self.area.live.snapshot.tick)
        paint.text(time_left, clock, 17, align="right", bold=True)
        return room

    def _band_layout(self, room: Rect) -> tuple[Rect, Rect, int, int]:
        """Returns the columns for the buttons and the words, the words' size, and the band's height."""
        side, words = cut_right(pad(room, panels.MARGIN, 0), _SIDE_WIDTH, panels.MARGIN)
        return side, words, *guides.instruction_layout(self.ui.paint, self.lesson.goal, words.width)

    def _draw_band(self, room: Rect) -> Rect:
        """Draws all the lesson's texts in one band above the fight. Returns the area below the band."""
        ui, lesson = self.ui, self.lesson
        side, words, size, height = self._band_layout(room)
        band, room = cut_top(room, height)
        ui.paint.fill(band, palette.PANEL)
        ui.paint.lines((band.bottomleft, band.bottomright), bars.BRASS, 2)
        advice = shipped_text(lesson.coach.advice) if lesson.passed is None else ""
        instruction, note = shipped_text(lesson.instruction), advice or self._note()
        guides.draw_instruction(ui.paint, words.clip(band), size, instruction, note, bool(advice))
        button, below = cut_top(centre(side.clip(band), height=62), 32, gap=3)
        if lesson.goal.retreat and self.area.has_player:
            label = _("Retreat!") if self._is_r_bound() or prompts.is_for_pad() else _("Retreat! (R)")
            ui.button(button, "Retreat!", label, self._retreat, tip=_("Walks you out of the ring."))
        if self.waiting:
            is_alone = not lesson.goal.retreat
            ui.button(button if is_alone else below, "Begin", _("Begin"), self._begin, main=True)
        elif lesson.healed:
            healed = _("It has healed {amount}").format(amount=f"{lesson.healed:,.0f}")
            ui.paint.text(
                healed, below, ui.paint.size_to_fit(healed, below.width, 16, 10), palette.HEAL, "center"
            )
        elif lesson.goal.times > 1 and not lesson.goal.retreat:
            ui.paint.text(
                f"{lesson.count} / {lesson.goal.times}", button, 22, palette.GOLD, "center", bold=True
            )
            ui.paint.meter(centre(below, height=12), lesson.count / lesson.goal.times, palette.GOLD)
        return room

    def _begin(self) -> None:
        self.waiting = False

    @staticmethod
    def _seconds_text(ticks: int) -> str:
        return _("{seconds} s").format(seconds=max(ticks, 0) // TICK_RATE)

    def _is_r_bound(self) -> bool:
        """Whether R has an action, and so does not retreat. On Colemak, for example, it moves down."""
        action_of = self.services.settings.action_of
        return any(action_of(code) for code, character in latin_layout().items() if character == "r")

    def _note(self) -> str:
        goal, notes = self.lesson.goal, []
        if self.waiting:
            notes.append(_("Take your time. The lesson starts when you move or cast."))
        if self._has_movable_cards and self.lesson.stage == "then":
            for_pad = _("Choose a card with the D-pad, and press {A}.")
            notes.append(prompts.wording(_("Drag a card with the mouse."), for_pad))
        if goal.one_bolt:
            notes.append(_("Here you cast one bolt at a time."))
        if self.services.settings.auto_fire and self.lesson.limits_auto_fire:
            if goal.passes == "intercept":
                notes.append(_("Auto-fire keeps the last blow until you are in its way home."))
            else:
                notes.append(_("Auto-fire is off in this lesson."))
        return " ".join(notes)

    def _set_cards(self, cards: Sequence[str]) -> None:
        self.waiting = False
        self.match.command(SetWand(self.match.seat, tuple(cards)))

    def _retreat(self) -> None:
        """Walks the player to safety, in a lesson that offers this. A movement key cancels the walk."""
        if self.area.has_player and self.lesson.goal.retreat:
            self.waiting = False
            self.area.forced_move = self.lesson.way_to_safety(self.area.position)

    def _restart(self) -> None:
        self.match = LessonMatch(self._scenario, self.services.content)
        self.lesson, self._seconds_since_decided = self.match.lesson, 0.0
        self.area = PlayArea(self.services, self.match, on_tick=self._after_tick)
        self.waiting = self.area.has_player
        self._adjust_area()
        self.area.snap_camera()

    def _adjust_area(self) -> None:
        """Limits auto-fire, and aims the camera between the player and the nearest enemy."""
        area, snapshot = self.area, self.area.live.snapshot
        area.allows_auto_fire = area.has_player and self.lesson.allows_auto_fire(snapshot, area.position)
        if area.has_player and (enemy := nearest_enemy(snapshot, area.position)) is not None:
            x, y = (
                min(max((float(there) - here) / 2, -reach), reach)
                for here, there, reach in zip(
                    area.position, (enemy["x"], enemy["y"]), _CAMERA_REACH, strict=True
                )
            )
            area.camera_offset = (x, y - _CAMERA_LIFT)

    def _after_tick(self, snapshot: Snapshot) -> None:
        self.lesson.observe(snapshot)
        profile = self.services.profile
        if self.lesson.passed and self._name and self._name not in profile.records.lessons_passed:
            profile.pass_lesson(self._name)  # At once, since the player may leave before the result shows.
        self._adjust_area()
        if self.area.forced_move is not None:
            self._retreat()

    def _exit_choices(self) -> list[Choice]:
        return [Choice("Try again", _("Try again"), self._restart), Choice("Leave", _("Leave"), self.close)]

    def _open_lesson(self, name: str) -> None:
        self.screens.replace(self, LessonScreen(self.services, shipped_scenario(name), name, self._start_run))

    def _way_onward(self) -> Choice | None:
        """Returns the next lesson. After the last, it returns one that was skipped, or else a run."""
        if self._name not in LESSONS:
            return None
        later = LESSONS[LESSONS.index(self._name) + 1 :]
        if name := later[0] if later else next_lesson(self.services.profile.records.lessons_passed):
            return Choice("Next lesson", _("Next lesson"), partial(self._open_lesson, name))
        return Choice("Start a run", _("Start a run"), self._start_run) if self._start_run else None

    def _show_result(self) -> None:
        services, lesson, choices = self.services, self.lesson, self._exit_choices()
        services.sound.play("wave_clear" if lesson.passed else "defeat")
        if not lesson.passed:
            words = "\n".join(filter(None, (_(lesson.reason), shipped_text(lesson.hint))))
            self.open_menu(_("Not yet"), words, choices, escapable=False)
            return
        if onward := self._way_onward():
            choices.insert(0, onward)
        else:
            choices.reverse()  # Enter takes the first choice, which should now be "Leave".
        healed = _("It healed {amount}.").format(amount=f"{lesson.healed:,.0f}") if lesson.healed else ""
        words = "\n".join(filter(None, (healed, shipped_text(lesson.goal.moral))))
        self.open_menu(_("Passed"), words, choices, escapable=False)
