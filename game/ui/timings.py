"""The panel of frame and tick times by system, with object counts."""

from collections import defaultdict, deque
from statistics import median
from time import perf_counter

import pygame
from pygame import Rect

from game.render import palette, shapes
from game.render.text import write
from game.sim.snapshot import Snapshot

_SAMPLES = 120
_TICK = ("timers", "commands", "enemies", "bullets", "settling")
_ROWS = ("frame", "drawing", "tick", *_TICK, "snapshot", "trails", "recording")


class Timings:
    """A stopwatch with a short memory for each system."""

    def __init__(self) -> None:
        self.shown = False
        self.samples: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_SAMPLES))
        self._counts = ""
        self._mark = 0.0

    def begin(self) -> None:
        self._mark = perf_counter()

    def lap(self, name: str) -> None:
        """Charges the time since the last lap to `name`."""
        before, self._mark = self._mark, perf_counter()
        self.samples[name].append(self._mark - before)

    def count(self, snapshot: Snapshot) -> None:
        self.samples["tick"].append(sum(self.samples[system][-1] for system in _TICK))
        self._counts = f"{len(snapshot.enemies):,} enemies  ·  {len(snapshot.bullets):,} bullets"

    def draw(self, surface: pygame.Surface) -> None:
        if not self.shown:
            return
        panel = Rect(surface.width - 256, 48, 240, 78 + 18 * len(_ROWS))
        shapes.plate(surface, panel, palette.VOID, opacity=0.92)
        rows = [("ms", "median", "worst")]
        for name in _ROWS:
            times = self.samples[name] or [0.0]
            rows.append(
                (
                    f"    {name}" if name in _TICK else name,
                    f"{median(times) * 1000:.2f}",
                    f"{max(times) * 1000:.2f}",
                )
            )
        for number, (name, usual, worst) in enumerate(rows):
            y, ink = panel.top + 16 + 18 * number, palette.TEXT if number else palette.DIM
            write(surface, name, (panel.left + 12, y), 13, ink)
            write(surface, usual, (panel.right - 72, y), 13, ink, "midright")
            write(surface, worst, (panel.right - 12, y), 13, ink, "midright")
        rate = 1 / max(median(self.samples["interval"] or [1.0]), 1e-4)
        write(surface, f"{rate:.0f} frames a second", (panel.left + 12, panel.bottom - 36), 13, palette.GOLD)
        write(surface, self._counts, (panel.left + 12, panel.bottom - 18), 13, palette.GOLD)
