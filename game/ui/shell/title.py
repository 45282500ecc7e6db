"""The title screen."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign.lesson import LESSONS
from game.campaign.state import NORMAL, Result
from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_right, line_up, pad, rows, span, stack
from game.i18n import N_, _, pgettext
from game.render.hud.cards import draw_card
from game.ui.kit.keys import is_enter
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.designer.screen import open_designer
from game.ui.screens.lab.screen import Lab
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.lesson_list import LessonList
from game.ui.screens.replays.recordings import Recordings
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services.capture import clock_time
from game.ui.services.services import GameScreen, Services
from game.ui.shell.title_backdrop import TitleBackdrop

_COLUMN_SHARE = 0.33
_BUTTON_GAP, _RULE_HEIGHT, _ROOMY_HEIGHT = 7, 6, 640
_FADE_STEPS, _FADE_STEP = 12, 5  # The column fades into the fight in strips.
_RESULTS_SHOWN, _RESULT_HEIGHT, _CARD_SIZE, _CARDS_SHOWN = 3, 32, 26, 12
_MARGIN, _SEED_WIDTH = 16, 120
_TIPS = {
    "Host": N_("Start a run for up to four players, and get a code for your friends."),
    "Join": N_("Play or watch with a code from a friend."),
    "Sandbox": N_("Try any card against any enemy, for free."),
    "Lab": N_("Compare homing rates side by side."),
    "Designer": N_("Make your own spells, enemies and waves."),
    "Recordings": N_("Watch and export the fights that you recorded."),
}


class Title(GameScreen):
    """The main menu. Once the kernels are ready, a fight goes on behind it."""

    def __init__(self, services: Services, seed: int | None = None) -> None:
        super().__init__(services)
        self._seed = seed
        self._backdrop: TitleBackdrop | None = None

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            first = self._leading_buttons()[0][0]
            if first.action:
                first.action()

    def escape(self) -> None:
        """Does nothing, so that pressing Esc once too often does not close the game."""

    def update(self, seconds: float) -> None:
        if self._backdrop:
            self._backdrop.update(seconds)
        elif self.services.kernels.ready:
            self._backdrop = TitleBackdrop(self.services)

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        column, beside = cut_left(ui.area, round(ui.area.width * _COLUMN_SHARE))
        if self._backdrop:
            self._backdrop.live.draw(surface)
            ui.paint.begin_layer()
        else:
            surface.fill(palette.mix(palette.VOID, palette.PANEL, 0.6))
            ui.paint.picture("emblem", centre(beside, 200, 200).move(0, -70))
        ui.paint.fill(column, palette.VOID, 0.88)
        for step, strip in enumerate(line_up(beside, [_FADE_STEP] * _FADE_STEPS), 1):
            ui.paint.fill(strip, palette.VOID, 0.88 * (1 - step / (_FADE_STEPS + 1)) ** 2)
        self._draw_column(pad(column, 8))
        if self.services.kernels.compiling and not self.services.kernels.ready:
            self._draw_progress(centre(beside, 480, 44).move(0, 70))
        self._draw_best_runs(pad(beside, _MARGIN))

    def _draw_column(self, column: Rect) -> None:
        """Draws the buttons, from the most used down, and the logo in the room that they leave."""
        ui, paint = self.ui, self.ui.paint
        is_roomy = column.height >= _ROOMY_HEIGHT
        large, small = (62, 38) if is_roomy else (52, 32)
        leading, lines = self._leading_buttons(), self._other_buttons()
        heights = [*[large] * len(leading), small, _RULE_HEIGHT, *[small] * (len(lines) - 1)]
        menu, above = cut_bottom(pad(column, 0, 18 if is_roomy else 4), span(heights, _BUTTON_GAP), gap=8)
        self._draw_logo(above)
        places = stack(centre(menu, menu.width * 5 // 6), heights, _BUTTON_GAP)
        for number, (choice, words) in enumerate(leading):
            self._draw_large_button(places.pop(0), choice, words, is_main=number == 0)
        rule = places.pop(1)  # Above it are the ways to play, and below it the tools.
        paint.lines((rule.midleft, rule.midright), palette.RAISED)
        for line, row in zip(lines, places, strict=True):
            widths = [ui.button_width(choice.label, 16) for choice in line]
            for choice, place in zip(line, columns(row, widths, _BUTTON_GAP), strict=True):
                tip = _(_TIPS[choice.id]) if choice.id in _TIPS else ""
                ui.button(place, choice.id, choice.label, choice.action, tip=tip, size=16)

    def _draw_logo(self, room: Rect) -> None:
        paint = self.ui.paint
        width = min(room.width * 5 // 6, 2 * (room.height - 22))
        letters, motto = stack(centre(room, height=width // 2 + 22), (width // 2, 22))
        # The picture is a square, and the letters fill the middle half of its height.
        paint.picture("logo", Rect(0, 0, width, width).move_to(center=letters.center))
        paint.text(_("Build a wand. Bend its bolts. Cut them off."), motto, 15, palette.DIM, "center")

    def _draw_large_button(self, place: Rect, choice: Choice, words: str, is_main: bool) -> None:
        """Draws a button with a line that explains it. The lessons' button is lit for a new player."""
        paint, is_lit = self.ui.paint, choice.id == "Lessons" and self._is_new_player
        self.ui.button(place, choice.id, "", choice.action, main=is_main, on=is_lit)
        name, line = stack(centre(pad(place, 6, 0), height=46), (27, 19))
        ink = palette.VOID if is_main else palette.GOLD if is_lit else palette.TEXT
        paint.text(choice.label, name, 21, ink, "center", bold=True)
        size = paint.size_to_fit(words, line.width, 13, 11)
        paint.text(words, line, size, ink if is_main or is_lit else palette.DIM, "center")

    @property
    def _is_new_player(self) -> bool:
        records = self.services.profile.records
        return not (records.lessons_passed or records.runs)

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

    def _leading_buttons(self) -> list[tuple[Choice, str]]:
        """Returns the large buttons, each with the line that explains it. Enter takes the first."""
        services = self.services
        passed = len(set(LESSONS).intersection(services.profile.records.lessons_passed))
        progress = _("{passed} of {count} passed").format(passed=passed, count=len(LESSONS))
        lessons = Choice("Lessons", _("Lessons"), self._open_lessons)
        buttons = [
            (
                Choice("Run", pgettext("title", "Run"), self._new_run),
                _("Buy cards, and fight wave after wave"),
            ),
            (lessons, _("New here? Start with these five minutes") if self._is_new_player else progress),
        ]
        if saved := services.profile.saved_run.value:
            label = _("Continue: wave {number}").format(number=saved.waves_cleared + 1)
            resume = partial(services.when_compiled, partial(RunFlow(services).start, saved=saved))
            buttons.insert(0, (Choice("Continue", label, resume), _("Go back to your run")))
        return buttons

    def _other_buttons(self) -> list[list[Choice]]:
        """Returns the rows of small buttons."""
        services = self.services

        def later(action: Action) -> Action:
            return partial(services.when_compiled, action)

        def opening(id_: str, label: str, screen: type[GameScreen]) -> Choice:
            return Choice(id_, label, partial(self._open, screen))

        return [
            [
                Choice("Host", _("Host co-op"), partial(self._go_online, True)),
                Choice("Join", _("Join co-op"), partial(self._go_online, False)),
            ],
            [
                Choice("Sandbox", _("Sandbox"), later(partial(self._open, Sandbox))),
                Choice("Lab", _("Lab"), later(partial(self._open, Lab))),
                Choice("Designer", _("Designer"), later(partial(open_designer, services))),
            ],
            [
                opening("Recordings", _("Recordings"), Recordings),
                opening("Settings", _("Settings"), SettingsScreen),
                Choice("Quit", _("Quit"), self.screens.quit),
            ],
        ]

    def _open_lessons(self) -> None:
        self.screens.open(LessonList(self.services, self._new_run))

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
