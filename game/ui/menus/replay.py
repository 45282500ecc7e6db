"""Plays a recording's track, with pause, seek, step and speed."""

from functools import partial

import pygame
from pygame import Rect

from game.export.film import Projector
from game.match.clock import TickClock
from game.recording.reader import Recording
from game.render import palette, shapes
from game.render.text import write
from game.sim.core.maths import TICK_RATE
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.layer_keys import layer_keys
from game.ui.services import GameScreen, Services
from game.ui.window import WIDTH

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
_LEAP = 5 * TICK_RATE


class Replay(GameScreen):
    """Shows a recording without simulating it."""

    steers = True

    def __init__(self, services: Services, recording: Recording) -> None:
        super().__init__(services)
        self._recording, self._last = recording, recording.count - 1
        self.projector = Projector(recording, 0)
        self._wanted = 0  # Reached at the next update, so that a drag costs one seek a frame.
        self._clock = TickClock()
        self.paused, self.speed = False, 1.0
        if recording.warning:
            services.notices.say(recording.warning, trouble=True)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN:
            keys: dict[int, Action] = {
                pygame.K_SPACE: self._toggle,
                pygame.K_PERIOD: partial(self._step, 1),
                pygame.K_COMMA: partial(self._step, -1),
                pygame.K_RIGHT: partial(self._seek, self._wanted + _LEAP),
                pygame.K_LEFT: partial(self._seek, self._wanted - _LEAP),
                pygame.K_HOME: partial(self._seek, 0),
                pygame.K_END: partial(self._seek, self._last),
                pygame.K_UP: partial(self._change_speed, 1),
                pygame.K_DOWN: partial(self._change_speed, -1),
            }
            if event.key in keys:
                keys[event.key]()
            else:
                super().handle(event, action)

    def overrides(self, action: str) -> bool:
        if action == "clip":
            self.services.capture.clip_replay(self._recording.path, self._wanted + 1)
        elif action == "record":
            self.services.notices.say(f"This is already a recording: {self._recording.path}")
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        if not self.paused and not self.ui.zones.pressed:
            self._seek(self._wanted + self._clock.ticks_in(seconds, self.speed))
            self.paused = self._wanted == self._last
        ahead = self._wanted - self.projector.index
        if not 0 <= ahead <= TICK_RATE:
            self.projector = Projector(self._recording, self._wanted)
        elif ahead:
            self.projector.advance_to(self._wanted)
            frame = self._recording.frame(self._wanted)
            self.services.sound.hear(frame.snapshot.events, frame.view.notes.seat)

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        self.projector.renderer.flashes = self.services.settings.flashes
        self.projector.draw(surface, 1.0 if self.paused else self._clock.share, self.services.layers)
        shapes.plate(surface, Rect(780, 0, WIDTH - 780, 40), palette.VOID, None, 0.55, 0)
        layer_keys(self.services, pygame.Rect(700, 8, 564, 24))
        ui.panel(Rect(292, 604, 972, 100), opacity=0.92)
        ui.slider(Rect(304, 610, 948, 24), "Seek", self._wanted, (0, max(self._last, 1), 1), self._seek)
        ui.button(Rect(306, 638, 84, 28), "Play", "Play" if self.paused else "Pause", self._toggle, main=True)
        ui.buttons(
            Rect(398, 638, 150, 28),
            [
                Choice("Step back", "‹ Step", partial(self._step, -1)),
                Choice("Step", "Step ›", partial(self._step, 1)),
            ],
        )
        speeds = [Choice(f"{speed:g}×", f"{speed:g}×", partial(self._set_speed, speed)) for speed in SPEEDS]
        ui.buttons(Rect(570, 638, 330, 28), speeds, on=f"{self.speed:g}×")
        clock = f"{(self._wanted + 1) / TICK_RATE:.2f} of {self._recording.count / TICK_RATE:.2f} s"
        write(
            surface,
            f"{clock}  ·  tick {self.projector.renderer.snapshot.tick}",
            (1250, 652),
            15,
            anchor="midright",
        )
        ui.key_hints(
            [
                ("Space", "pause"),
                (", .", "step"),
                ("← →", "5 s"),
                ("↑ ↓", "speed"),
                (self.services.settings.key_name("clip"), "save a GIF"),
                ("Esc", "leave"),
            ],
            pygame.Rect(306, 675, 950, 20),
        )

    def _seek(self, index: float) -> None:
        self._wanted = min(max(round(index), 0), self._last)

    def _step(self, way: int) -> None:
        self.paused = True
        self._seek(self._wanted + way)

    def _toggle(self) -> None:
        if self.paused and self._wanted == self._last:
            self._seek(0)
        self.paused = not self.paused

    def _set_speed(self, speed: float) -> None:
        self.speed = speed

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]
