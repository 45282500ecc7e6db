"""Shares the drawing of a crowd among the processor's cores. Each core paints one horizontal band.

Every band runs the same kernel on the same things in the same order, and the helpers in `pixels.py` write
only the band's own rows. A kernel takes its budgets from the whole canvas, never from the band. So the
picture is the same for any number of bands. Such a kernel must write nothing that another band reads.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Concatenate, ParamSpec

from game.jit import cores
from game.render.raster.pixels import Canvas

P = ParamSpec("P")


def in_bands(
    things: int,
    draw: Callable[Concatenate[Canvas, P], None],
    canvas: Canvas,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Calls `draw`, a `parallel_kernel`, for each band. `things` is about how many things it draws."""
    count = cores.cores_for(things)
    if count == 1:
        draw(canvas, *args, **kwargs)
        return
    edges = [canvas.height * number // count for number in range(count + 1)]
    bands = [canvas._replace(top=top, bottom=bottom) for top, bottom in pairwise(edges)]

    def draw_band(number: int) -> None:
        draw(bands[number], *args, **kwargs)

    others = [cores.start_beside(things, partial(draw_band, number)) for number in range(1, count)]
    draw_band(0)
    for finish in others:
        finish()
