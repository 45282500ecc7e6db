"""Records one player's part in a scene: the user plays it while the other players replay their scripts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pygame

from game.gfx import palette
from game.gfx.layout import centre, cut_top, pad
from game.i18n import _, pgettext
from game.match.local import LocalMatch
from game.render.hud import panels
from game.scenario.staging import InputRecorder
from game.sim.core.maths import TICK_RATE
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.play.top_bar import draw_top_bar, fight_hints
from game.ui.services.services import GameScreen, Services

_STARTING_ACTIONS = ("up", "down", "left", "right", "cast", "dash")


class _ActingMatch(LocalMatch):
    """Sends the input to an `InputRecorder`, which records it as script steps. Stops at the end."""

    def __init__(self, part: InputRecorder, seat: int, ticks: int) -> None:
        super().__init__(part.world, seat, part.next_commands)
        self.part, self._ticks = part, ticks

    def send(self, input_: Input) -> None:
        self.part.input = input_

    def step(self) -> None:
        super().step()
        self.part.after_tick()

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        return super().poll(min(seconds, (self._ticks - self.tick - self.share) / TICK_RATE + 1e-9))


class Acting(GameScreen):
    """The scene is paused until the user first moves or casts. `keep` receives the scene's new script."""

    uses_arrow_keys = is_a_fight = True

    def __init__(
        self,
        services: Services,
        new_part: Callable[[], InputRecorder],
        seat: int,
        ticks: int,
        keep: Callable[[list[Any]], object],
    ) -> None:
        super().__init__(services)
        self._new_part, self._seat, self._ticks, self._keep = new_part, seat, ticks, keep
        self._restart()

    def handle(self, event: pygame.Event, action: str) -> None:
        self.waiting &= action not in _STARTING_ACTIONS
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(0.0 if self.waiting else seconds)
        if self._match.tick >= self._ticks:
            self._ask(_("That is the end of the scene"), [])

    def escape(self) -> None:
        self._ask(_("Paused"), [Choice("Resume", pgettext("take", "Resume"), None)])

    def lose_focus(self) -> None:
        self.escape()

    def leave(self, then: Action) -> None:
        if not self._match.tick:
            then()
            return

        def keep() -> None:
            self._finish()
            then()

        choices = [
            Choice("Keep", _("Keep this take"), keep),
            Choice("Discard", pgettext("take", "Discard"), then),
            Choice("Cancel", _("Cancel"), None),
        ]
        self.screens.open(Menu(self.screens, _("Keep the take before closing?"), "", choices))

    def draw(self, surface: pygame.Surface) -> None:
        paint = self.ui.paint
        self.area.draw(surface)
        title = _("Acting player {number}").format(number=self._seat + 1)
        hints = fight_hints(self.services.settings)
        corner, room = draw_top_bar(paint, hints, paint.width(title, 17, bold=True) + 8)
        paint.text(title, corner, 17, palette.GOLD, "right", bold=True)
        meter, room = cut_top(pad(room, panels.MARGIN, 4), 10, panels.GAP)
        paint.meter(meter, self._match.tick / max(self._ticks, 1), palette.DANGER)
        if self.waiting:
            words = _("The scene starts when you move or cast, or click here.")
            prompt = centre(cut_top(room, 40)[0], self.ui.button_width(words, 17))
            begin = partial(setattr, self, "waiting", False)
            self.ui.button(prompt, "Begin", words, begin, main=True, size=17)

    def _ask(self, title: str, resume: list[Choice]) -> None:
        choices = [
            Choice("Keep", _("Keep this take"), self._finish),
            *resume,
            Choice("Again", _("Act it again"), self._restart),
            Choice("Discard", pgettext("take", "Discard"), self.close),
        ]
        self.screens.open(Menu(self.screens, title, "", choices, escapable=bool(resume)))

    def _finish(self) -> None:
        self.close()
        self._keep(self._match.part.script())

    def _restart(self) -> None:
        self._match = _ActingMatch(self._new_part(), self._seat, self._ticks)
        self.area, self.waiting = PlayArea(self.services, self._match), True
        self.area.allows_auto_fire = False
