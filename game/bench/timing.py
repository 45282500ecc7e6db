"""Times a scene through the real `World.step`, and with `draw` through the real renderer too."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np

from game.bench import extremes
from game.bench.scenes import Crowd, Flights, LateBattle, OutOfRange
from game.content.catalog import Content
from game.scenario.runner import Scene
from game.sim.core.events import END, HIT

# Each scene, and the number of ticks that it runs before the timing starts.
SCENES: dict[str, tuple[Callable[[Content, int], Scene], int]] = {
    "crowd": (Crowd, 60),
    "flights": (Flights, 120),
    "out-of-range": (OutOfRange, 60),
    "battle": (LateBattle, 600),
    "one-cell": (extremes.OneCell, 60),
    "lost-locks": (extremes.LostLocks, 60),
    "growth": (extremes.Growth, 5),
    "triggers": (extremes.Triggers, 240),
}
FRAME = (1280, 720)


@dataclass(frozen=True)
class Result:
    scene: str
    scale: int
    ticks: int
    draw: bool
    enemies: int
    bullets: int
    hits_per_tick: float
    median_ms: float
    p99_ms: float
    worst_ms: float
    peak_mb: float | None
    size: tuple[int, int] | None  # The size of a frame, or None if nothing was drawn.

    def text(self) -> str:
        timed = "frames of {}x{}".format(*self.size) if self.size else "ticks"
        return (
            f"{self.scene} at scale {self.scale}: {self.enemies} enemies, {self.bullets} bullets, "
            f"{self.hits_per_tick:.1f} hits a tick\n"
            f"{self.ticks} {timed}: median {self.median_ms:.3f} ms, "
            f"99th percentile {self.p99_ms:.3f} ms, worst {self.worst_ms:.3f} ms"
        )

    def to_data(self) -> dict[str, Any]:
        return dict(vars(self))


def _peak_mb() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    units_per_mb = 2**20 if sys.platform == "darwin" else 2**10  # macOS counts bytes, and Linux kilobytes.
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_mb, 1)


def _whole_frames(scene: Scene, size: tuple[int, int]) -> Callable[[], None]:
    from game.recording.history import History
    from game.render.raster.pixels import new_surface
    from game.render.renderer import Renderer
    from game.view import Camera, View

    world, surface = scene.world, new_surface(size)
    renderer, history = Renderer(world.snapshot()), History()
    view = View(Camera.framing(0, 0, world.terrain.width, world.terrain.height, size[0] / size[1]))

    def frame() -> None:
        commands = scene.next_commands()
        history.before_tick(world, commands, view)
        world.step(commands)
        renderer.feed(world.snapshot())
        renderer.draw(surface, view, 0.5)

    return frame


def run_bench(
    content: Content, name: str, scale: int, ticks: int, draw: bool, size: tuple[int, int] = FRAME
) -> Result:
    make, settling = SCENES[name]
    scene = make(content, scale)
    world = scene.world
    work = _whole_frames(scene, size) if draw else lambda: world.step(scene.next_commands())
    for _ in range(settling):
        work()
    seconds, hits, bullets, enemies = np.zeros(ticks), 0, 0, 0
    for tick in range(ticks):
        began = perf_counter()
        work()
        seconds[tick] = perf_counter() - began
        types = world.events["type"]
        hits += int(np.count_nonzero(types == HIT))
        bullets += world.bullets.pool.count + int(np.count_nonzero(types == END))
        enemies += world.enemies.pool.count
    median, p99, worst = (round(float(ms), 4) for ms in np.percentile(seconds * 1000, (50, 99, 100)))
    load = (round(enemies / ticks), round(bullets / ticks), hits / ticks)
    return Result(name, scale, ticks, draw, *load, median, p99, worst, _peak_mb(), size if draw else None)
