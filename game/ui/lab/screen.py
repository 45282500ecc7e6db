"""The turn-radius lab."""

import numpy as np
import pygame
from pygame import Rect

from game.match.local import LocalMatch
from game.recording.view import Camera, Notes, View
from game.render import palette, shapes
from game.render.text import figure, write
from game.sim.core.maths import TICK_RATE
from game.tools.measure.turning import Trial
from game.ui.kit.zones import Action
from game.ui.lab.heat_map import HeatMap
from game.ui.lab.model import LabModel
from game.ui.lab.panel import FIELD, PanelActions, draw_panel, time_to_hit
from game.ui.live import Live
from game.ui.services import GameScreen, Services
from game.ui.window import HEIGHT, WIDTH

ORIGIN = (390, 360)  # Where the bolts start, on screen.
_CENTRE = 20_000.0  # The same in the world, with room for the longest flight all round.
_SLOW = 0.2
_REST_TICKS = 50


class Lab(GameScreen):
    """Flies the model's setup again and again, beside the panel that changes it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # The map runs on under the panel, since a clip shows the whole view.
        self.model = LabModel(services.content, HeatMap(-ORIGIN[0], -ORIGIN[1], WIDTH, HEIGHT))
        self._actions = PanelActions(
            leave=self.escape, step=self._step, fire=self._fire, clip=services.capture.clip
        )
        self.update(0)

    def handle(self, event: pygame.Event, action: str) -> None:
        keys: dict[int, Action] = {
            pygame.K_SPACE: self.model.toggle_pause,
            pygame.K_PERIOD: self._step,
            pygame.K_s: self.model.toggle_slow,
            pygame.K_h: self.model.toggle_map,
            pygame.K_f: self._fire,
        }
        if event.type == pygame.KEYDOWN and event.key in keys:
            keys[event.key]()
        else:
            super().handle(event, action)

    def adopt_content(self) -> None:
        self.model.adopt(self.services.content)

    def update(self, seconds: float) -> None:
        if self.model.update():
            self._fire()
        self.live.view = self.live.view._replace(notes=self._notes(), layers=self.services.layers)
        if self.model.paused:
            self.match.clock.share = 1.0
        elif self.match.tick > max(len(outcome.path) for outcome in self.model.outcomes) + _REST_TICKS:
            self._fire()
        elif not self.ui.zones.pressed:
            self.match.speed = _SLOW if self.model.slow else 1.0
            self.live.run(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        self.live.draw(surface)
        for outcome in self.model.outcomes:  # The whole answer at once, faintly, ahead of the bolts.
            points = outcome.path + ORIGIN
            shapes.lines(surface, np.hstack((points[:-1], points[1:])), outcome.colour, 1.5, 0.4)
        start = (ORIGIN[0] + self.model.setup.target[0], ORIGIN[1] + self.model.setup.target[1])
        shapes.ring(surface, start, 30, palette.TEXT, 1.2, 0.6, dashed=True)
        write(surface, "drag me", (start[0], start[1] + 42), 12, palette.DIM, "center", outline=True)
        chosen = self.model.outcomes[min(self.model.chosen, len(self.model.outcomes) - 2)]
        if (radius := chosen.shot.turn_radius or 0) > 50:
            centre = (ORIGIN[0], ORIGIN[1] - min(1.5 * radius, 300))
            write(surface, "blind circle", centre, 13, chosen.colour, "center", outline=True)
        self.ui.zone(FIELD, "Field", slide=self._put_target)
        name = self.services.settings.key_name
        hints = [
            ("Space", "pause"),
            (".", "step"),
            ("S", "slow"),
            ("F", "fire"),
            ("H", "hit map"),
            (name("clip"), "save a GIF"),
        ]
        shapes.plate(surface, Rect(230, HEIGHT - 38, FIELD.width - 238, 32), palette.VOID, None, 0.7)
        self.ui.key_hints([*hints, ("Esc", "leave")], pygame.Rect(240, HEIGHT - 32, 1000, 20))
        write(
            surface,
            f"{self.match.tick / TICK_RATE:.2f} s",
            (FIELD.right - 14, 24),
            16,
            anchor="midright",
            outline=True,
        )
        draw_panel(self.ui, self.model, self._actions)

    def _step(self) -> None:
        self.model.paused = True
        self.match.step()
        self.live.show(self.match.snapshot)

    def _fire(self) -> None:
        self.trial = Trial(self.services.content, self.model.setup, _CENTRE)
        camera = Camera(_CENTRE - ORIGIN[0] + WIDTH / 2, _CENTRE - ORIGIN[1] + HEIGHT / 2)
        self.match = LocalMatch.of(self.trial)
        self.live = Live(self.services.outputs, self.match, View(camera, self._notes()), quiet=True)

    def _put_target(self, at: tuple[int, int]) -> None:
        x, y = Rect(at, (0, 0)).clamp(FIELD).topleft
        self.model.change(target=(float(x - ORIGIN[0]), float(y - ORIGIN[1])))

    def _notes(self) -> Notes:
        legend = tuple((each.colour, f"{each.name}: {time_to_hit(each)}") for each in self.model.outcomes)
        title = f"{figure(self.model.setup.shot.speed)} px/s, target: {self.model.setup.motion}"
        heat = self.model.map.heat(_CENTRE) if self.model.show_map else None
        return Notes(
            title, "", legend, self.trial.circles(self.model.chosen), heat, scale_bar=True, whole_paths=True
        )
