"""The board: a view of the ground that can be zoomed and panned, on which things are placed and dragged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import dist

from pygame import Rect

from game.content.schema.keys import Point
from game.gfx import palette
from game.gfx.layout import cut_right, cut_top, pad
from game.gfx.palette import Colour
from game.i18n import _
from game.render.renderer import Renderer
from game.ui.kit.widgets import Choice, Widgets
from game.ui.kit.zones import Action
from game.view import Camera, Lens, Notes, View

Drag = Callable[[Point], object]  # Called with the pointer's world position until the button is released.

_GRIP = 9  # A press within this many units of a thing grabs it.
_SNAP, _LEAST_SPAN = 10, 200.0  # In world pixels: the grid's step, and the width of the closest view.
_ZOOM_STEP, _LARGEST_RING = 1.25, 4000
NO_SEAT = 2**31  # A seat that no player has, so that no player is drawn as the viewer's own.


class Board:
    """The wheel zooms at the pointer. If the editor does not use a press, dragging pans the view."""

    def __init__(self, ui: Widgets, on_release: Action) -> None:
        self._ui, self._on_release = ui, on_release
        self.camera: Camera | None = None  # None shows the whole ground.
        self._drag: Drag | None = None
        self._rect, self._size = Rect(0, 0, 1, 1), (1.0, 1.0)

    @property
    def reach(self) -> float:
        """`_GRIP`, converted to world pixels."""
        return _GRIP / self._lens.zoom

    @property
    def _current_camera(self) -> Camera:
        (width, height), rect = self._size, self._rect
        whole_span = 1.05 * max(width, height * rect.width / max(rect.height, 1))
        return self.camera or Camera(width / 2, height / 2, whole_span)

    @property
    def _lens(self) -> Lens:
        zoom, shift_x, shift_y, _scale = self._current_camera.lens(self._rect.size)
        return Lens(zoom, shift_x + self._rect.left, shift_y + self._rect.top)

    def to_units(self, at: Point) -> Point:
        x, y = self._lens.to_screen(*at)
        return min(max(x, -1e5), 1e5), min(max(y, -1e5), 1e5)

    def box(self, left: float, top: float, right: float, bottom: float) -> Rect:
        (x, y), (to_x, to_y) = self.to_units((left, top)), self.to_units((right, bottom))
        return Rect(x, y, max(to_x - x, 1), max(to_y - y, 1)).clip(self._rect.inflate(20, 20))

    def snap(self, at: Point) -> list[int]:
        """Returns the nearest grid point that is on the ground."""
        grid_point = (round(value / _SNAP) * _SNAP for value in at)
        return [int(min(max(value, 0), most)) for value, most in zip(grid_point, self._size, strict=True)]

    def is_near(self, one: Point, other: Point, radius: float = 0) -> bool:
        return dist(one, other) <= max(1.4 * self.reach, radius)

    def ring(self, at: Point, radius: float, colour: Colour) -> None:
        if (seen := radius * self._lens.zoom) < _LARGEST_RING:
            self._ui.paint.circle(self.to_units(at), seen, colour, 1)

    def picture(self, name: str, at: Point, size: int) -> None:
        self._ui.paint.picture(name, Rect(self.to_units(at), (0, 0)).inflate(size, size))

    def halo(self, at: Point, radius: float = 0) -> None:
        """Draws the circle that highlights the selected thing."""
        self._ui.paint.circle(
            self.to_units(at), min(max(radius * self._lens.zoom + 6, 14), 400), palette.GOLD, 2
        )

    @contextmanager
    def showing(
        self,
        rect: Rect,
        renderer: Renderer,
        press: Callable[[Point], Drag | None],
        remove: Callable[[Point], object],
        notes: Notes | None = None,
        share: float = 1.0,
    ) -> Iterator[None]:
        """Draws the board. Whatever the `with` block draws lies over the board and is clipped to it."""
        ui, scenery = self._ui, renderer.snapshot.scenery
        self._rect, self._size = rect, (scenery.width, scenery.height)
        if not ui.zones.pressed:
            self._release()
        with ui.paint.inset(rect) as surface:
            view = View(self._current_camera, notes or Notes(seat=NO_SEAT))
            renderer.draw(surface, view, share, scale=ui.paint.scale)
        ui.zone(
            rect,
            "board",
            slide=lambda pointer: self._slide(pointer, press),
            click=self._release,
            other=lambda: remove(self._lens.to_world(*ui.zones.pointer)),
            scroll=lambda way: self._zoom(way, ui.zones.pointer),
            skip=True,
        )
        ui.surface.set_clip(ui.paint.pixels(rect))
        try:
            yield
        finally:
            ui.surface.set_clip(None)
        ui.paint.plate(rect, None, corner=0)
        choices = [
            Choice("zoom out", "–", lambda: self._zoom(2, rect.center)),
            Choice("zoom in", "+", lambda: self._zoom(-2, rect.center)),
            Choice("zoom all", _("All"), lambda: setattr(self, "camera", None)),
        ]
        ui.paint.begin_layer()
        ui.chips(cut_right(cut_top(pad(rect, 4), 22)[0], ui.chips_width(choices, 12))[0], choices, size=12)

    def _slide(self, pointer: tuple[int, int], press: Callable[[Point], Drag | None]) -> None:
        at = self._lens.to_world(*pointer)
        if self._drag is None:
            self._drag = press(at) or self._pan_from(at)
        else:
            self._drag(at)

    def _release(self) -> None:
        if self._drag:
            self._drag = None
            self._on_release()

    def _pan_from(self, grabbed: Point) -> Drag:
        def pan(at: Point) -> None:
            x, y, span = self._current_camera
            self._move_camera(x + grabbed[0] - at[0], y + grabbed[1] - at[1], span)

        return pan

    def _zoom(self, steps: int, pointer: tuple[int, int]) -> None:
        (at_x, at_y), (x, y, span) = self._lens.to_world(*pointer), self._current_camera
        wanted_span = span * _ZOOM_STEP ** min(max(steps, -20), 20)
        factor = min(max(wanted_span, _LEAST_SPAN), 3 * max(self._size)) / span
        self._move_camera(at_x + (x - at_x) * factor, at_y + (y - at_y) * factor, span * factor)

    def _move_camera(self, x: float, y: float, span: float) -> None:
        self.camera = Camera(min(max(x, 0), self._size[0]), min(max(y, 0), self._size[1]), span)
