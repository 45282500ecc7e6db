"""Plays a recording's track, with pause, seek, step and speed."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.export.film import Projector
from game.match.clock import TickClock
from game.recording.reader import Recording
from game.render import palette, shapes
from game.render.text import write
from game.sim.core.maths import TICK_RATE
from game.ui.kit.screen import Screen
from game.ui.kit.zones import Action
from game.ui.play.play_area import layer_keys
from game.ui.window import WIDTH

if TYPE_CHECKING:
    from game.ui.app import App

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
_LEAP = 5 * TICK_RATE


class Replay(Screen):
    steers = True

    def __init__(self, app: "App", recording: Recording) -> None:
        super().__init__(app)
        self._recording, self._last = recording, recording.count - 1
        self.projector = Projector(recording, 0)
        self._wanted = 0  # Reached at the next update, so that a drag costs one seek a frame.
        self._clock = TickClock()
        self.paused, self.speed = False, 1.0
        if recording.warning:
            app.notices.say(recording.warning, trouble=True)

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
            keys.get(event.key, partial(super().handle, event, action))()

    def clip(self) -> None:
        self.app.capture.clip_replay(self._recording.path, self._wanted + 1)

    def toggle_recording(self) -> None:
        self.app.notices.say(f"This is already a recording: {self._recording.path}")

    def update(self, seconds: float) -> None:
        if not self.paused and not self.ui.zones.pressed:
            self._seek(self._wanted + self._clock.ticks_in(seconds, self.speed))
            self.paused = self._wanted == self._last
        ahead = self._wanted - self.projector.index
        if not 0 <= ahead <= TICK_RATE:
            self.projector = Projector(self._recording, self._wanted)
        elif ahead:
            self.projector.advance_to(self._wanted)
            self.app.sound.hear(self.projector.renderer.snapshot.events)

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        self.projector.renderer.flashes = self.app.settings.flashes
        self.projector.draw(surface, 1.0 if self.paused else self._clock.share, self.app.layers)
        shapes.plate(surface, Rect(780, 0, WIDTH - 780, 40), palette.VOID, None, 0.55, 0)
        layer_keys(self.app, 790, 8)
        ui.panel(Rect(292, 604, 972, 100), opacity=0.92)
        ui.slider(Rect(304, 610, 948, 24), "Seek", self._wanted, (0, max(self._last, 1), 1), self._seek)
        ui.button(Rect(306, 638, 84, 28), "Play" if self.paused else "Pause", self._toggle, main=True)
        ui.buttons(
            Rect(398, 638, 150, 28), {"‹ Step": partial(self._step, -1), "Step ›": partial(self._step, 1)}
        )
        speeds = {f"{speed:g}×": partial(setattr, self, "speed", speed) for speed in SPEEDS}
        ui.buttons(Rect(570, 638, 330, 28), dict(speeds), on=f"{self.speed:g}×")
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
                (self.app.settings.key_name("clip"), "save a GIF"),
                ("Esc", "leave"),
            ],
            306,
            685,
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

    def _change_speed(self, way: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + way, 0), len(SPEEDS) - 1)]
