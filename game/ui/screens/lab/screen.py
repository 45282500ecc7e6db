"""The lab's screen: the flying bolts at the left, and the panel at the right."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.content.catalog import name_of
from game.content.schema.combat import Enemy
from game.gfx import palette
from game.gfx.layout import aligned, centre, cut_bottom, cut_left, cut_right, cut_top, pad
from game.gfx.palette import Colour
from game.gfx.text import figure
from game.i18n import _, pgettext, shipped_text
from game.lab.turning import Trial
from game.match.local import LocalMatch
from game.render.raster import shapes
from game.sim.core.maths import TICK_RATE
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.kit.zones import Action
from game.ui.screens.common.search import Search
from game.ui.screens.lab.hit_map import HitMap
from game.ui.screens.lab.model import FLIGHT_SLIDERS, LabModel
from game.ui.screens.lab.panel import MOTION_NAMES, PANEL_WIDTH, PanelActions, draw_panel
from game.ui.screens.lab.table import lane_name, time_to_hit
from game.ui.services.live import LiveMatch
from game.ui.services.services import GameScreen, Services
from game.view import Camera, Notes, View

_VIEW_SIZE = (1280, 720)  # The size of the part of the world that the screen shows.
ORIGIN = (390, 360)  # Where the bolts start, measured from the top left of that part.
_CENTRE = 40_000.0  # The start's x and y in an open field, which is wide enough for the longest flight.
_PLATE_OPACITY = 0.85  # Text lies on a plate, so that it can be read over the hit map.
_SLOW_SPEED = 0.2
_REST_TICKS = 50  # The pause between the end of one volley and the next.


class Lab(GameScreen):
    """Fires the model's setup again and again, beside the panel that edits it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        # The map continues under the panel, because a saved clip shows the whole view.
        self.model = LabModel(services.content, HitMap(-ORIGIN[0], -ORIGIN[1], *_VIEW_SIZE))
        self._actions = PanelActions(
            leave=self.escape,
            step=self._step,
            fire=self._fire,
            clip=services.capture.clip,
            pick_kind=self._pick_kind,
            refuse=services.notices.refuse,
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
        setup = self.model.setup
        if self.model.update() or (setup.kind and self.trial.lanes != [setup.lanes()[self.model.chosen]]):
            self._fire()
        self.live.view = self.live.view._replace(notes=self._notes(), layers=self.services.layers)
        if self.model.paused:
            self.match.clock.share = 1.0
        elif self.match.tick > self._volley_ticks() + _REST_TICKS:
            self._fire()
        elif not self.ui.zones.pressed:
            self.match.speed = _SLOW_SPEED if self.model.slow else 1.0
            self.live.run(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        panel, field = cut_right(self.ui.area, PANEL_WIDTH)
        self.live.draw(surface)
        self._draw_paths(surface)
        self.ui.zone(field, "Field", slide=partial(self._put_target, field))
        clock = aligned(cut_top(pad(field, 8), 28)[0], self.ui.paint.width("00.00 s", 16) + 16, "right")
        self.ui.paint.plate(clock, palette.VOID, None, _PLATE_OPACITY)
        self.ui.paint.text(f"{self.match.tick / TICK_RATE:.2f} s", clock, 16, align="center")
        self._draw_keys(field)
        kind_name = name_of(self.services.content.enemies, self.model.setup.kind)
        draw_panel(self.ui, panel, self.model, self._actions, kind_name)

    @property
    def _camera(self) -> Camera:
        left, top = self.trial.centre - ORIGIN[0], self.trial.centre - ORIGIN[1]
        return Camera(left + _VIEW_SIZE[0] / 2, top + _VIEW_SIZE[1] / 2, _VIEW_SIZE[0])

    def in_units(self, x: float, y: float) -> tuple[int, int]:
        """Converts a position relative to the bolts' start into screen units."""
        lens = self._camera.lens(self.ui.surface.size)
        return self.ui.paint.to_units(lens.to_screen(self.trial.centre + x, self.trial.centre + y))

    def _volley_ticks(self) -> int:
        return 1 if self.model.setup.shot.beam else max(len(outcome.path) for outcome in self.model.outcomes)

    def _label(self, words: str, x: float, y: float, colour: Colour) -> None:
        """Draws a label that is centred on a position relative to the bolts' start."""
        plate = Rect(0, 0, self.ui.paint.width(words, 13) + 12, 20)
        plate.center = self.in_units(x, y)
        if cut_right(self.ui.area, PANEL_WIDTH)[1].contains(plate):
            self.ui.paint.plate(plate, palette.VOID, None, _PLATE_OPACITY, corner=6)
            self.ui.paint.text(words, plate, 13, colour, "center")

    def _draw_paths(self, surface: pygame.Surface) -> None:
        """Draws every bolt's whole path faintly, so that the result shows before the bolts arrive."""
        paint, lens, (x, y) = self.ui.paint, self._camera.lens(surface.size), self.model.setup.target
        for outcome in self.model.outcomes:
            points = (outcome.path + self.trial.centre) * lens.zoom + (lens.shift_x, lens.shift_y)
            segments = np.hstack((points[:-1], points[1:]))
            shapes.lines(surface, segments, outcome.colour, 1.5, 0.4, scale=paint.scale)
        start = lens.to_screen(self.trial.centre + x, self.trial.centre + y)
        shapes.ring(surface, start, 30 * lens.zoom, palette.TEXT, 1.2, 0.6, dashed=True, scale=paint.scale)
        self._label(_("drag me"), x, y + 46, palette.DIM)
        chosen = self.model.outcomes[min(self.model.chosen, len(self.model.outcomes) - 2)]
        if self.model.setup.can_home and (radius := chosen.shot.turn_radius or 0) > 50:
            x, y = self.model.setup.blind_circles_x, -min(1.5 * radius, 280)
            self._label(_("blind circle"), x, y, chosen.colour)

    def _draw_keys(self, field: Rect) -> None:
        hints = [
            (pgettext("keyboard", "Space"), pgettext("lab", "pause")),
            (".", pgettext("lab", "step")),
            ("S", pgettext("lab", "slow")),
            ("F", pgettext("lab", "fire")),
            ("H", _("hit map")),
        ]
        strip, _rest = cut_bottom(pad(field, 8, 6), 32)
        bar = aligned(strip, self.ui.key_hints_width(hints) + 20, "right")
        self.ui.paint.plate(bar, palette.VOID, None, _PLATE_OPACITY)
        self.ui.key_hints(hints, pad(bar, 10, 0))

    def _step(self) -> None:
        self.model.paused = True
        self.match.step()
        self.live.show(self.match.snapshot)

    def _fire(self) -> None:
        setup = self.model.setup
        only = self.model.chosen if setup.kind else None
        self.trial = Trial(self.services.content, setup, _CENTRE, only)
        self.match = LocalMatch.of(self.trial)
        self.live = LiveMatch(
            self.services.outputs, self.match, View(self._camera, self._notes()), quiet=True
        )

    def _pick_kind(self) -> None:
        kinds = self.services.content.enemies
        self.screens.open(KindPicker(self.screens, kinds, lambda kind: self.model.change(kind=kind)))

    def _put_target(self, field: Rect, at: tuple[int, int]) -> None:
        pixel = self.ui.paint.to_pixels(Rect(at, (0, 0)).clamp(field).topleft)
        x, y = self._camera.lens(self.ui.surface.size).to_world(*pixel)
        self.model.change(target=(float(round(x - self.trial.centre)), float(round(y - self.trial.centre))))

    def _notes(self) -> Notes:
        setup = self.model.setup
        target = name_of(self.services.content.enemies, setup.kind) or _(MOTION_NAMES[setup.motion])
        lanes = [
            (o.colour, _("{lane}: {time}").format(lane=lane_name(o), time=time_to_hit(o)))
            for o in self.model.outcomes
        ]
        flights = [  # They are in the legend so that a clip names them.
            (palette.PANEL, f"{_(FLIGHT_SLIDERS[name].label)} {value:g} {FLIGHT_SLIDERS[name].unit}")
            for name, value in self.model.flights_in_use.items()
        ]
        return Notes(
            title=_("{speed} px/s, target: {target}").format(speed=figure(setup.shot.speed), target=target),
            legend=(*lanes, *flights),
            circles=self.trial.circles(self.model.chosen),
            heat=self.model.map.heat(self.trial.centre) if self.model.map_is_shown else None,
            scale_bar=True,
            whole_paths=True,
        )


class KindPicker(Screen):
    """A searchable list of the enemies that the lab can shoot at. A click chooses one and closes the list."""

    see_through = True

    def __init__(
        self, screens: ScreenStack, kinds: Mapping[str, Enemy], choose: Callable[[str], object]
    ) -> None:
        super().__init__(screens)
        self._kinds, self._choose, self._search = kinds, choose, Search()

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event) and (best := self._search.best(self._kinds)):
            self._pick(best)
        else:
            super().handle(event, action)

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        dim(surface)
        search, rest = cut_top(ui.panel(centre(ui.area, 340, 430), _("Choose the target")), 28, gap=8)
        cancel, rest = cut_bottom(rest, 32, gap=8)
        self._search.draw(ui, search, in_dialog=True)
        found = self._search.matches(self._kinds)
        for index, row in ui.rows(rest, self._search.scroll, len(found), 38):
            id_ = found[index]
            if ui.zones.is_hot(row) or id_ == self._search.best(self._kinds):
                ui.paint.plate(row, palette.RAISED, None, corner=6)
            picture, name = cut_left(pad(row, 4), 30, gap=10)
            ui.paint.picture(self._kinds[id_].sprite, picture)
            ui.paint.text(name_of(self._kinds, id_), name)
            tip = ui.plain_tip(shipped_text(self._kinds[id_].description))
            ui.zone(row, f"kind {id_}", click=partial(self._pick, id_), tip=tip)
        ui.button(cancel, "Cancel", _("Cancel"), self.close)

    def _pick(self, id_: str) -> None:
        self.close()
        self._choose(id_)
