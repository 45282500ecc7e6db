"""Lets a kernel ask the processor to load an item of an array before it is needed."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

_BYTES, _INT = ir.IntType(8).as_pointer(), ir.IntType(32)
_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA = _INT(0), _INT(3), _INT(1)


def prefetch(array: NDArray[Any], index: int) -> None:
    """It is only a hint. It changes nothing, and an index outside the array does no harm."""


@type_callable(prefetch)  # type: ignore[untyped-decorator]
def _type_of_call(context: Any) -> Any:
    return lambda array, index: types.none


@lower_builtin(prefetch, types.Array, types.Integer)  # type: ignore[untyped-decorator]
def _emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    item = builder.gep(data, [context.cast(builder, arguments[1], signature.args[1], types.intp)])
    kind = ir.FunctionType(ir.VoidType(), [_BYTES, _INT, _INT, _INT])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(hint, [builder.bitcast(item, _BYTES), _FOR_READING, _INTO_EVERY_CACHE, _AS_DATA])
    return context.get_dummy_value()
