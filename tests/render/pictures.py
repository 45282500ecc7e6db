"""Draws scenes from the real world, and finds what is where in the picture."""

from dataclasses import dataclass, replace
from math import tau

import numpy as np
import pygame

from game.gfx.painter import Painter
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.view import Camera, Lens, Notes, View
from tests.scenes import CONTENT, perform

# Neither the window's size nor its zoom, so that a painter that ignores the lens is caught.
SIZE = (960, 600)
CENTRE = (1000, 1000)
CAMERA = Camera(*CENTRE, span=800)
BACKDROP = (0, 90, 0)  # Like nothing in the palette.


def film(content=CONTENT, commands=(), **scenario):
    """Snapshot n is the state after tick n. `commands` join those of the first tick."""
    runner = perform(content, **scenario)
    reel = [runner.world.snapshot()]
    for tick in range(runner.scenario.ticks):
        runner.world.step([*runner.next_commands(), *(commands if tick == 0 else ())])
        reel.append(runner.world.snapshot())
    return reel


def until(reel, event_type, later=0):
    """The reel up to `later` ticks after the first such event."""
    tick = next(snapshot.tick for snapshot in reel if event_type in snapshot.events["type"])
    assert tick + later < len(reel)
    return reel[: tick + later + 1]


def first_event(reel, event_type):
    events = until(reel, event_type)[-1].events
    return events[events["type"] == event_type][0]


def without(reel, *tables):
    return [replace(shot, **{name: getattr(shot, name)[:0] for name in tables}) for shot in reel]


def only_events(reel, *types):
    return [replace(shot, events=shot.events[np.isin(shot.events["type"], types)]) for shot in reel]


def place(row):
    return float(row["x"]), float(row["y"])


@dataclass(frozen=True)
class Patch:
    """Some of a picture's pixels. Its `box` is on the screen; all else is in the world."""

    pixels: np.ndarray  # Rows of x, y.
    lens: Lens

    def __len__(self):
        return len(self.pixels)

    @property
    def points(self):
        return np.column_stack(self.lens.to_world(*(self.pixels + 0.5).T))

    @property
    def centre(self):
        """The middle of its box."""
        return self.lens.to_world(*pygame.FRect(self.box).center)

    @property
    def box(self):
        least, most = self.pixels.min(axis=0), self.pixels.max(axis=0)
        return pygame.Rect(*least.tolist(), *(most - least + 1).tolist())

    def distances(self, point):
        return np.hypot(*(self.points - point).T)

    def where(self, chosen):
        return Patch(self.pixels[chosen], self.lens)

    def near(self, point, reach=3):
        return self.where(self.distances(point) <= reach)

    def beyond(self, point, reach):
        return self.where(self.distances(point) > reach)

    def above(self, y):
        return self.where(self.points[:, 1] < y)

    def below(self, y):
        return self.where(self.points[:, 1] > y)

    def inside(self, rect):
        rect = pygame.Rect(rect)
        return self.where(((self.pixels >= rect.topleft) & (self.pixels < rect.bottomright)).all(axis=1))

    def rings(self, point, radius, sectors=16):
        """Whether it goes all the way round a point at this radius."""
        across, down = (self.near(point, radius + 2).beyond(point, radius - 2).points - point).T
        return len(set(np.floor(np.arctan2(down, across) / tau * sectors) % sectors)) == sectors

    def lines_of_text(self):
        return 1 + int((np.diff(np.unique(self.pixels[:, 1])) > 4).sum()) if len(self) else 0


class Picture:
    """A drawn frame, and the lens that it was drawn through."""

    def __init__(self, surface, camera=CAMERA):
        self.rgb = pygame.surfarray.array3d(surface)
        self.rect = surface.get_rect()
        self.lens = camera.lens(surface.size)
        self._packed = pygame.surfarray.array2d(surface) & 0xFFFFFF

    def at(self, x, y):
        """The colour at a point of the world."""
        column, row = self.lens.to_screen(x, y)
        return tuple(self.rgb[int(column), int(row)].tolist())

    def coloured(self, colour, tolerance=0):
        close = [abs(self.rgb[..., i].astype(np.int16) - colour[i]) <= tolerance for i in range(3)]
        return Patch(np.argwhere(close[0] & close[1] & close[2]), self.lens)

    def changes(self, other):
        return Patch(np.argwhere(self._packed != other._packed), self.lens)

    def painted(self, colour, over, least=0.08):
        """Where it is `over` under a coat of this colour, of at least some opacity."""
        changed = self.changes(over)
        before, after = (picture.rgb[tuple(changed.pixels.T)].astype(float) for picture in (over, self))
        full, actual = colour - before, after - before
        opacity = (full * actual).sum(axis=1) / np.maximum((full * full).sum(axis=1), 1)
        error = abs(actual - opacity[:, None] * full).max(axis=1, initial=0)
        return changed.where((opacity >= least) & (opacity < 1.02) & (error < 4))


def draw(
    reel,
    *layers,
    camera=CAMERA,
    size=SIZE,
    scale=1.0,
    share=1.0,
    aim=None,
    shake=False,
    flashes=True,
    **notes,
):
    """The last tick of a reel, as one who has watched it all sees it."""
    view = View(camera, Notes(**notes), frozenset(layers))
    renderer = Renderer(reel[0], view.notes.whole_paths)
    renderer.shake, renderer.flashes = shake, flashes
    for snapshot in reel[1:]:
        renderer.feed(snapshot)
    surface = new_surface(size)
    renderer.draw(surface, view, share, aim, scale)
    return Picture(surface, camera)


def alone(painter=None, *arguments):
    """What one painter leaves on a plain surface."""
    surface = new_surface(SIZE)
    surface.fill(BACKDROP)
    if painter:
        painter(Painter(surface, 1), *arguments)
    return Picture(surface)


def chart_of(minimap):
    """The rectangle of a minimap that was drawn alone, inside its frame."""
    return minimap.changes(alone()).box.inflate(-4, -4)


def on_chart(chart, scenery, point, side=4):
    """A small square around a point of the world, on a minimap."""
    square = pygame.Rect(0, 0, side, side)
    square.center = (
        round(chart.left + chart.width * point[0] / scenery.width),
        round(chart.top + chart.height * point[1] / scenery.height),
    )
    return square
