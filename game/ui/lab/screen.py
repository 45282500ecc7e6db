"""The turn-radius lab."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pygame
from pygame import Rect

from game.recording.view import Camera, Notes, View
from game.render import palette, shapes
from game.render.text import figure, write
from game.sim.core.maths import TICK_RATE
from game.tools.measure.turning import Outcome, Setup, Trial, card_rate, fly, plain_shot
from game.ui.kit.screen import Screen
from game.ui.kit.zones import Action
from game.ui.lab.heat_map import HeatMap
from game.ui.lab.panel import FIELD, SPANS, draw_panel, time_to_hit
from game.ui.live import Live
from game.ui.window import HEIGHT, WIDTH

if TYPE_CHECKING:
    from game.ui.app import App

ORIGIN = (390, 360)  # Where the bolts start, on screen.
_CENTRE = 20_000.0  # The same in the world, with room for the longest flight all round.
_SLOW = 0.2
_REST_TICKS = 50


class Lab(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._defaults = self._from_data()
        self.setup = Setup(
            plain_shot(app.content), (), (-190.0, 220.0)
        )  # Behind, where the rates differ most.
        self._take(self._defaults)
        self.chosen = 1
        self.paused = self.slow = self.show_map = False
        self.map = HeatMap(-ORIGIN[0], -ORIGIN[1], FIELD.width, FIELD.height)
        self._flown: Setup | None = None
        self.outcomes: list[Outcome] = []
        self.update(0)

    def change(self, **changes: Any) -> None:
        self.setup = replace(self.setup, **changes)

    def change_shot(self, name: str, value: Any) -> None:
        self.change(shot=replace(self.setup.shot, **{name: value}))

    def step(self) -> None:
        self.paused = True
        self._tick()

    def fire(self) -> None:
        self.trial = Trial(self.app.content, self.setup, _CENTRE)
        camera = Camera(_CENTRE - ORIGIN[0] + WIDTH / 2, _CENTRE - ORIGIN[1] + HEIGHT / 2)
        self.live = Live(self.app, self.trial.world, View(camera, self._notes()), quiet=True)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN:
            keys: dict[int, Action] = {
                pygame.K_SPACE: partial(setattr, self, "paused", not self.paused),
                pygame.K_PERIOD: self.step,
                pygame.K_s: partial(setattr, self, "slow", not self.slow),
                pygame.K_h: partial(setattr, self, "show_map", not self.show_map),
                pygame.K_f: self.fire,
            }
            keys.get(event.key, partial(super().handle, event, action))()

    def adopt_content(self) -> None:
        """Only what the edit changed moves a slider."""
        before, self._defaults = self._defaults, self._from_data()
        self._take({name: value for name, value in self._defaults.items() if value != before[name]})
        self._flown = None

    def update(self, seconds: float) -> None:
        self.chosen = min(self.chosen, len(self.setup.rates) - 1)
        if self.setup != self._flown:
            self._flown, self.outcomes = self.setup, fly(self.app.content, self.setup)
            self.fire()
        if self.show_map:
            self.map.follow(self.app.content, self.setup, self.setup.rates[self.chosen])
        self.live.view = self.live.view._replace(notes=self._notes(), layers=self.app.layers)
        if self.paused:
            self.live.clock.share = 1.0
        elif self.live.world.tick > max(len(outcome.path) for outcome in self.outcomes) + _REST_TICKS:
            self.fire()
        elif not self.ui.zones.pressed:
            self.live.run(seconds, self._tick, _SLOW if self.slow else 1.0)

    def draw(self, surface: pygame.Surface) -> None:
        self.live.draw(surface)
        for outcome in self.outcomes:  # The whole answer at once, faintly, ahead of the bolts.
            points = outcome.path + ORIGIN
            shapes.lines(surface, np.hstack((points[:-1], points[1:])), outcome.colour, 1.5, 0.4)
        start = (ORIGIN[0] + self.setup.target[0], ORIGIN[1] + self.setup.target[1])
        shapes.ring(surface, start, 30, palette.TEXT, 1.2, 0.6, dashed=True)
        write(surface, "drag me", (start[0], start[1] + 42), 12, palette.DIM, "center", outline=True)
        chosen = self.outcomes[min(self.chosen, len(self.outcomes) - 2)]
        if (radius := chosen.shot.turn_radius or 0) > 50:
            centre = (ORIGIN[0], ORIGIN[1] - min(1.5 * radius, 300))
            write(surface, "blind circle", centre, 13, chosen.colour, "center", outline=True)
        self.ui.zone(FIELD, "Field", slide=self._put_target)
        name = self.app.settings.key_name
        hints = [
            ("Space", "pause"),
            (".", "step"),
            ("S", "slow"),
            ("F", "fire"),
            ("H", "hit map"),
            (name("clip"), "save a GIF"),
        ]
        shapes.plate(surface, Rect(230, HEIGHT - 38, FIELD.width - 238, 32), palette.VOID, None, 0.7)
        self.ui.key_hints([*hints, ("Esc", "leave")], 240, HEIGHT - 22)
        write(
            surface,
            f"{self.live.world.tick / TICK_RATE:.2f} s",
            (FIELD.right - 14, 24),
            16,
            anchor="midright",
            outline=True,
        )
        draw_panel(self, surface)

    def _tick(self) -> None:
        self.live.step(self.trial.next_commands())

    def _put_target(self, at: tuple[int, int]) -> None:
        x, y = Rect(at, (0, 0)).clamp(FIELD).topleft
        self.change(target=(float(x - ORIGIN[0]), float(y - ORIGIN[1])))

    def _notes(self) -> Notes:
        legend = tuple((each.colour, f"{each.name}: {time_to_hit(each)}") for each in self.outcomes)
        title = f"{figure(self.setup.shot.speed)} px/s, target: {self.setup.motion}"
        heat = self.map.heat(_CENTRE) if self.show_map else None
        return Notes(
            title, "", legend, self.trial.circles(self.chosen), heat, scale_bar=True, whole_paths=True
        )

    def _from_data(self) -> dict[str, Any]:
        shot, rate = plain_shot(self.app.content), card_rate(self.app.content)
        sliders = {name: min(getattr(shot, name), 2 * span[1]) for name, (_, _, span) in SPANS.items()}
        return {
            **sliders,
            "radius": shot.radius,
            "damage": shot.damage,
            "rates": (2.0, rate, 2 * rate, 4 * rate),
        }

    def _take(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if name == "rates":
                self.change(rates=value)
            else:
                self.change_shot(name, value)
