"""Gets the kernels ready behind the menus, and holds back what needs them until then."""

import gc
import threading
from math import cos, sin

import pygame

from game.gfx import palette
from game.gfx.layout import centre, stack
from game.i18n import _
from game.jit.decorators import KERNELS, count_cached, is_cache_complete
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.zones import Action
from game.warmup.compilers import Compilers
from game.warmup.kernels import warm_up

_EMBLEM, _ORBIT, _SPARKS = 140, 96, 24


class Kernels:
    """Until `ready`, nothing may step a world or draw one. With no `start`, they compile when called."""

    def __init__(self) -> None:
        self.ready = True
        self.cold = False  # They are being compiled, and not just read from the cache.
        self._compilers: Compilers | None = None
        self._failure: Exception | None = None
        self._stopped = False

    @property
    def share(self) -> float:
        """Roughly how much is done."""
        return count_cached() / (len(KERNELS) + 2)

    def start(self) -> None:
        self.ready, self.cold = False, not is_cache_complete()
        self._compilers = Compilers()
        threading.Thread(target=self._load, args=(self._compilers,), name="kernels", daemon=True).start()

    def check(self) -> None:
        """Raises whatever stopped the loading."""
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
                gc.freeze()  # A collection in mid-fight should not look at all that loading made.
                self.ready = True
        except Exception as error:
            self._failure = error


class Waiting(Screen):
    """Stands in for something that needs the kernels, and goes on to it once they are ready."""

    def __init__(self, screens: ScreenStack, kernels: Kernels, then: Action) -> None:
        super().__init__(screens)
        self._kernels, self._then = kernels, then
        self._seconds = 0.0

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        if self._kernels.ready:
            self.close()
            self._then()

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint = self.ui, self.ui.paint
        surface.fill(palette.VOID)
        emblem, heading, meter, words, back = stack(centre(ui.area, 640, 400), (210, 40, 10, 44, 40), gap=14)
        paint.picture("emblem", centre(emblem, _EMBLEM, _EMBLEM))
        for spark in range(_SPARKS):
            angle, share = 3 * self._seconds + 0.06 * spark, spark / _SPARKS
            at = (emblem.centerx + _ORBIT * cos(angle), emblem.centery + _ORBIT * sin(angle))
            paint.circle(at, 1 + 4 * share, palette.mix(palette.VOID, palette.GOLD, share))
        paint.text(_("Lighting the forge…"), heading, 24, palette.GOLD, "center", bold=True)
        if self._kernels.cold:
            paint.meter(centre(meter, 400), self._kernels.share, palette.GOLD)
            why = _("Compiling for this machine. Only the first start takes this long.")
            paint.paragraph(why, words, 15, centred=True)
            label = _("Back") if len(self.screens) > 1 else _("Quit")
            ui.button(centre(back, 180), "Back", label, self.escape)
