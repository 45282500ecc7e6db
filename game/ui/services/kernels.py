"""Loads the Numba kernels in the background while the menus run, and shows a loading screen if needed."""

import gc
import threading
from math import cos, sin
from typing import Protocol

import pygame

from game.gfx import palette
from game.gfx.layout import centre, stack
from game.i18n import _
from game.jit.decorators import KERNELS, count_cached, is_cache_complete
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.zones import Action
from game.warmup.compilers import Compilers
from game.warmup.kernels import warm_up

_EMBLEM_SIZE, _ORBIT_RADIUS, _SPARKS = 140, 96, 24


class KernelLoader:
    """Nothing may step or draw a world until `ready`. Without `start`, each kernel compiles at first use."""

    def __init__(self) -> None:
        self.ready = True
        self.compiling = False  # True if the cache was incomplete at the start, so the wait is long.
        self._compilers: Compilers | None = None
        self._failure: Exception | None = None
        self._stopped = False

    @property
    def progress(self) -> float:
        """A rough estimate, from 0 to 1, of how much has been compiled."""
        return count_cached() / (len(KERNELS) + 2)

    @property
    def why(self) -> str:
        return (
            _("Compiling for this machine. Only the first start takes this long.") if self.compiling else ""
        )

    def start(self) -> None:
        self.ready, self.compiling = False, not is_cache_complete()
        self._compilers = Compilers()
        threading.Thread(target=self._load, args=(self._compilers,), name="kernels", daemon=True).start()

    def check(self) -> None:
        """Raises any exception that stopped the loading thread."""
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        self._stopped = True
        if self._compilers:
            self._compilers.stop()

    def _load(self, compilers: Compilers) -> None:
        try:
            compilers.wait()
            if not self._stopped:
                warm_up()
                gc.freeze()  # Garbage collections during a fight skip the objects that loading created.
                self.ready = True
        except Exception as error:
            self._failure = error


class Job(Protocol):
    """Work that goes on in the background."""

    @property
    def ready(self) -> bool: ...

    @property
    def progress(self) -> float: ...

    @property
    def why(self) -> str:
        """The reason for a long wait, or "" if the wait is short."""


class LoadingScreen(Screen):
    """Shows progress until the job is ready. Then it closes and calls `then`."""

    def __init__(self, screens: ScreenStack, job: Job, then: Action) -> None:
        super().__init__(screens)
        self._job, self._then = job, then
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._job.ready:
            self.close()
            self._then()

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint = self.ui, self.ui.paint
        surface.fill(palette.VOID)
        emblem, heading, meter, words, back = stack(centre(ui.area, 640, 400), (210, 40, 10, 44, 40), gap=14)
        paint.picture("emblem", centre(emblem, _EMBLEM_SIZE, _EMBLEM_SIZE))
        for spark in range(_SPARKS):
            angle, share = 3 * self._seconds + 0.06 * spark, spark / _SPARKS
            at = (emblem.centerx + _ORBIT_RADIUS * cos(angle), emblem.centery + _ORBIT_RADIUS * sin(angle))
            paint.circle(at, 1 + 4 * share, palette.mix(palette.VOID, palette.GOLD, share))
        paint.text(_("Lighting the forge…"), heading, 24, palette.GOLD, "center", bold=True)
        if why := self._job.why:
            paint.meter(centre(meter, 400), self._job.progress, palette.GOLD)
            paint.paragraph(why, words, 15, centred=True)
            label = _("Back") if len(self.screens) > 1 else _("Quit")
            ui.button(centre(back, 180), "Back", label, self.escape)
