"""The panel of frame and tick times by system, with object counts."""

from collections import defaultdict, deque
from statistics import median
from time import perf_counter

import pygame

from game.gfx import palette
from game.gfx.layout import aligned, columns, cut_bottom, cut_left, cut_top, pad, rows
from game.gfx.painter import Painter
from game.i18n import _, pgettext
from game.sim.io.snapshot import Snapshot

_SAMPLES = 120  # Two seconds at 60 a second.
_TICK_SYSTEMS = ("timers", "commands", "enemies", "bullets", "settling")
_ROW_HEIGHT, _WIDTH, _MARGIN, _TOP = 18, 250, 16, 48


def _system_names() -> dict[str, str]:
    """Returns the translated name of each timed system, in the order of the panel's rows."""
    return {
        "frame": pgettext("timings", "frame"),
        "drawing": pgettext("timings", "drawing"),
        "tick": pgettext("timings", "tick"),
        "timers": pgettext("timings", "timers"),
        "commands": pgettext("timings", "commands"),
        "enemies": pgettext("timings", "enemies"),
        "bullets": pgettext("timings", "bullets"),
        "settling": pgettext("timings", "settling"),
        "snapshot": pgettext("timings", "snapshot"),
        "trails": pgettext("timings", "trails"),
        "recording": pgettext("timings", "recording"),
    }


class Timings:
    """A stopwatch that keeps the latest times of each system."""

    def __init__(self) -> None:
        self.shown = False
        self.samples: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_SAMPLES))
        self._enemies = self._bullets = 0
        self._lap_start = 0.0

    def begin(self) -> None:
        self._lap_start = perf_counter()

    def lap(self, name: str) -> None:
        """Records the time since `begin` or the last lap as a sample of `name`."""
        before, self._lap_start = self._lap_start, perf_counter()
        self.samples[name].append(self._lap_start - before)

    def count(self, snapshot: Snapshot) -> None:
        """Records the whole time of the tick that just ended, and its numbers of enemies and bullets."""
        self.samples["tick"].append(sum(self.samples[system][-1] for system in _TICK_SYSTEMS))
        self._enemies, self._bullets = len(snapshot.enemies), len(snapshot.bullets)

    def draw(self, surface: pygame.Surface) -> None:
        if not self.shown:
            return
        paint = Painter(surface)
        table = [("", _("ms"), _("median"), _("worst"))]
        for system, name in _system_names().items():
            times = self.samples[system] or [0.0]
            table.append((system, name, f"{median(times) * 1000:.2f}", f"{max(times) * 1000:.2f}"))
        corner = aligned(pad(paint.area, _MARGIN, _TOP), _WIDTH, "right")
        panel = cut_top(corner, _ROW_HEIGHT * (len(table) + 2) + 22)[0]
        paint.begin_layer()
        paint.plate(panel, palette.VOID, opacity=0.92)
        footer, body = cut_bottom(pad(panel, 12, 8), 2 * _ROW_HEIGHT, gap=6)
        for (system, name, usual, worst), row in zip(table, rows(body, len(table)), strict=True):
            ink = palette.TEXT if system else palette.DIM
            left, middle, right = columns(row, (5, 3, 3))
            paint.text(name, cut_left(left, 14 if system in _TICK_SYSTEMS else 0)[1], 13, ink)
            paint.text(usual, middle, 13, ink, "right")
            paint.text(worst, right, 13, ink, "right")
        rate = 1 / max(median(self.samples["interval"] or [1.0]), 1e-4)
        counts = _("{enemies} enemies  ·  {bullets} bullets")
        counts = counts.format(enemies=f"{self._enemies:,}", bullets=f"{self._bullets:,}")
        upper, lower = rows(footer, 2)
        paint.text(_("{rate} frames a second").format(rate=round(rate)), upper, 13, palette.GOLD)
        paint.text(counts, lower, 13, palette.GOLD)
