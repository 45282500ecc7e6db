"""Shares the drawing of a crowd among the processor's cores. Each core paints one horizontal band.

Every band runs the same kernel on the same things in the same order, and the helpers in `pixels.py` write
only the band's own rows. A kernel takes its budgets from the whole canvas, never from the band. So the
picture is the same for any number of bands. Such a kernel must write nothing that another band reads.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise
from typing import Concatenate, ParamSpec, TypeVar

from game.render.raster.pixels import Canvas

P = ParamSpec("P")
T = TypeVar("T")

_THINGS_A_BAND = 4000  # With fewer, waking a thread takes about as long as it saves.
_MOST_BANDS = 8  # Every band looks at every thing, so more bands gain little.


@cache
def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def band_count(things: int) -> int:
    return max(min(things // _THINGS_A_BAND, _core_count(), _MOST_BANDS), 1)


@cache
def _threads() -> ThreadPoolExecutor:
    """A thread starts only when a crowd first needs it."""
    return ThreadPoolExecutor(_MOST_BANDS - 1, "band")


def start_beside(things: int, job: Callable[[], T]) -> Callable[[], T]:
    """Starts `job` on another core if it is about enough things. The returned function finishes it."""
    if band_count(things) == 1:
        return job
    future = _threads().submit(job)
    # If the other cores are too busy to have begun it, the caller does it and does not wait.
    return lambda: job() if future.cancel() else future.result()


def in_bands(
    things: int,
    draw: Callable[Concatenate[Canvas, P], None],
    canvas: Canvas,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Calls `draw`, a `parallel_kernel`, for each band. `things` is about how many things it draws."""
    count = band_count(things)
    if count == 1:
        draw(canvas, *args, **kwargs)
        return
    edges = [canvas.height * number // count for number in range(count + 1)]
    bands = [canvas._replace(top=top, bottom=bottom) for top, bottom in pairwise(edges)]

    def draw_band(number: int) -> None:
        draw(bands[number], *args, **kwargs)

    others = [start_beside(things, partial(draw_band, number)) for number in range(1, count)]
    draw_band(0)
    for finish in others:
        finish()
