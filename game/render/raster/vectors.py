"""Lets a kernel blend eight pixels at once. The compiler does not do that for the short rows of a sprite.

Each function here is written twice: with NumPy, which says what it does, and as the vector instructions that
a kernel gets in its place. Kernels are cached by the first, so change both together.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.types.misc import VarArg
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]  # 0xAARRGGBB.

LANES = 8
ONE = 1 << 16  # A whole pixel, as a fixed-point number.
_OPAQUE = 0xFF000000
_INTS, _HALVES = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.IntType(16), 2 * LANES)


def blend_image(pixels: Pixels, at: int, image: Pixels, source: int) -> None:
    """Blends the pixels from `image[source]` on, by their alpha, over those from `pixels[at]` on."""
    over = image[source : source + LANES]
    _mix(pixels[at : at + LANES], over, (over >> 24) + (over >> 31))


def blend_stroke(
    pixels: Pixels, at: int, colour: int, share: int, edge: int, step: int, width: int, first: int, stop: int
) -> None:
    """Blends a part of a line over the pixels from `pixels[at]` on, in the lanes from `first` up to `stop`.

    In lane n the line begins `edge + n * step` past the pixel's own edge. Those and `width` count in `ONE`s.
    A pixel that is fully covered gets `share` out of 256.
    """
    lanes = np.arange(LANES)
    begins = edge + lanes * step
    cover = (np.minimum(begins + width, ONE) - np.maximum(begins, 0)).clip(0)
    shares = np.where((first <= lanes) & (lanes < stop), cover * share >> 16, 0)
    _mix(pixels[at : at + LANES], np.full(LANES, colour, np.uint32), shares)


def _mix(under: Pixels, over: Pixels, shares: NDArray[Any]) -> None:
    channels, share = under.view(np.uint8), shares.astype(np.int64).repeat(4)
    channels[:] = (over.view(np.uint8) * share + channels * (256 - share)) >> 8
    under |= _OPAQUE


def _compiled_as(function: Callable[..., None]) -> Callable[[Callable[..., None]], None]:
    """The decorated function gets the builder, then a pointer for each array and an int64 for each number."""

    def register(emit: Callable[..., None]) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else context.cast(builder, value, kind, types.int64)
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            emit(builder, *values)
            return context.get_dummy_value()

        type_callable(function)(lambda context: wraps(function)(lambda *arguments: types.none))
        lower_builtin(function, VarArg(types.Any))(lower)

    return register


def _address(builder: Any, pixels: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(pixels, [at]), _INTS.as_pointer())


def _emit_mix(builder: Any, target: Any, over: Any, shares: Any) -> None:
    """A channel is multiplied in 16 bits, so each half of a pixel holds its low byte, then its high one."""
    both_halves = builder.or_(shares, builder.shl(shares, _INTS(16)))
    colours = (builder.load(target, align=4), over, both_halves)
    under, over, share = (builder.bitcast(each, _HALVES) for each in colours)
    rest, byte = builder.sub(_HALVES(256), share), _HALVES(8)
    low, high = (
        builder.add(builder.mul(take(over, by), share), builder.mul(take(under, by), rest))
        for take, by in ((builder.and_, _HALVES(255)), (builder.lshr, byte))
    )
    mixed = builder.or_(builder.lshr(low, byte), builder.and_(high, _HALVES(0xFF00)))
    builder.store(builder.or_(builder.bitcast(mixed, _INTS), _INTS(_OPAQUE)), target, align=4)


@_compiled_as(blend_image)
def _emit_image(builder: Any, pixels: Any, at: Any, image: Any, source: Any) -> None:
    over = builder.load(_address(builder, image, source), align=4)
    shares = builder.add(builder.lshr(over, _INTS(24)), builder.lshr(over, _INTS(31)))
    _emit_mix(builder, _address(builder, pixels, at), over, shares)


@_compiled_as(blend_stroke)
def _emit_stroke(builder: Any, pixels: Any, at: Any, *numbers: Any) -> None:
    def in_every_lane(number: Any) -> Any:
        in_first = builder.insert_element(_INTS(0), builder.trunc(number, _INTS.element), _INTS.element(0))
        return builder.shuffle_vector(in_first, in_first, _INTS(0))

    def pick(one: Any, comparison: str, other: Any) -> Any:
        return builder.select(builder.icmp_signed(comparison, one, other), one, other)

    colour, share, edge, step, width, first, stop = map(in_every_lane, numbers)
    lanes = _INTS(list(range(LANES)))
    begins = builder.add(edge, builder.mul(lanes, step))
    cover = builder.sub(pick(builder.add(begins, width), "<", _INTS(ONE)), pick(begins, ">", _INTS(0)))
    shares = builder.lshr(builder.mul(pick(cover, ">", _INTS(0)), share), _INTS(16))
    is_drawn = builder.and_(builder.icmp_signed("<=", first, lanes), builder.icmp_signed("<", lanes, stop))
    _emit_mix(builder, _address(builder, pixels, at), colour, builder.select(is_drawn, shares, _INTS(0)))
