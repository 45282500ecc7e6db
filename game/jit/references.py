"""Passes a NamedTuple of arrays to a kernel by reference, as C passes a pointer to a struct.

By itself, Numba checks every array at each call and copies all of them into each helper. With a hundred
arrays that takes microseconds to call and many seconds to compile. Here a call copies only each array's
address and shape into a flat list of 64-bit words, and a kernel reads a word when it needs one.

The kernel's source does not change, except that it can read such a tuple's fields only by name.
"""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import typeof
from numba.core import cgutils, types
from numba.core.imputils import lower_getattr_generic
from numba.core.types.containers import BaseNamedTuple
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, models, register_model, unbox
from numpy.typing import NDArray

_MOST_WORDS = 512
_WORD = ir.IntType(64)
_POINTER = _WORD.as_pointer()
# Byte offsets in CPython's tuple and NumPy's array. C extensions are compiled against the same ones.
_TUPLE_ITEMS = tuple.__basicsize__
_ARRAY_DATA, _ARRAY_SHAPE = object.__basicsize__, object.__basicsize__ + 16

# `new_tuple(Point, (x, y))` is `Point(x, y)` in a third of the time. It is for the calls of every tick.
new_tuple = tuple.__new__


def room_for_words() -> NDArray[np.int64]:
    """The value for a tuple's field `kept_words`. The first call fills it, and later calls read no array."""
    return np.zeros(_MOST_WORDS, np.int64)


class Reference(types.Type):
    """The Numba type of a NamedTuple that is passed by reference."""

    def __init__(self, target: Any) -> None:
        self.target, self.size = target, 0
        self.fields: dict[str, tuple[Any, int]] = {}  # Each field's type, and the index of its first word.
        for name, kind in zip(target.fields, map(_as_passed, target.types), strict=True):
            if isinstance(kind, types.Array) and kind.layout != "C":
                raise TypeError(f"{target.instance_class.__name__}.{name} must be a contiguous array")
            self.fields[name] = (kind, self.size)
            self.size += kind.size if isinstance(kind, Reference) else 1 + getattr(kind, "ndim", 0)
        super().__init__(f"Reference({target})")

    @property
    def key(self) -> Any:
        return self.target

    @property
    def mangling_args(self) -> tuple[str, tuple[Any]]:
        return "Reference", (self.target,)


def _as_passed(kind: Any) -> Any:
    return Reference(kind) if isinstance(kind, BaseNamedTuple) else kind


def signature_of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The Numba types of a call. A NamedTuple is a reference, and a `float` may be given a whole number."""
    parameters = inspect.signature(function).parameters.values()
    return tuple(
        types.float64 if parameter.annotation is float else _as_passed(typeof(argument))
        for parameter, argument in zip(parameters, arguments, strict=True)
    )


@register_model(Reference)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: Reference) -> None:
        super().__init__(manager, reference, _POINTER)


@infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        return reference.fields[name][0] if name in reference.fields else None


def _at(builder: Any, pointer: Any, index: int, kind: Any) -> Any:
    """The address of the word at `index`, as a pointer to `kind`."""
    return builder.bitcast(builder.gep(builder.bitcast(pointer, _POINTER), [_WORD(index)]), kind.as_pointer())


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, reference: Reference, words: Any, name: str) -> Any:
    def read(index: int, kind: Any) -> Any:
        value = builder.load(_at(builder, words, index, kind))
        # No word changes during a call, so the compiler need not read it again after each write to an array.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    kind, first = reference.fields[name]
    if isinstance(kind, Reference):
        return _at(builder, words, first, _WORD)
    if not isinstance(kind, types.Array):
        return read(first, context.get_value_type(kind))
    array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
    shape = [read(first + 1 + axis, _WORD) for axis in range(kind.ndim)]
    strides = [_WORD(context.get_abi_sizeof(item))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    data = read(first, item.as_pointer())
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


def _item(builder: Any, items: Any, place: int, call: Any) -> Any:
    return builder.load(_at(builder, items, _TUPLE_ITEMS // 8 + place, call.pyapi.pyobj))


def _words_of(reference: Reference, items: Any, call: Any) -> Iterator[Any]:
    """Emits the code that reads each word from the Python tuple."""
    builder = call.builder
    for place, (kind, _) in enumerate(reference.fields.values()):
        item = _item(builder, items, place, call)
        if isinstance(kind, Reference):
            yield from _words_of(kind, item, call)
        elif isinstance(kind, types.Array):
            yield builder.load(_at(builder, item, _ARRAY_DATA // 8, _WORD))
            shape = builder.load(_at(builder, item, _ARRAY_SHAPE // 8, _POINTER))
            yield from (builder.load(_at(builder, shape, axis, _WORD)) for axis in range(kind.ndim))
        else:
            yield call.unbox(kind, item).value


@unbox(Reference)  # type: ignore[untyped-decorator]
def _pass_by_reference(reference: Reference, items: Any, call: Any) -> Any:
    """The words are on the stack of the call, and the caller's tuple keeps the arrays alive."""
    builder = call.builder
    if "kept_words" in reference.fields:
        assert reference.size <= _MOST_WORDS
        array = _item(builder, items, list(reference.fields).index("kept_words"), call)
        words = builder.load(_at(builder, array, _ARRAY_DATA // 8, _POINTER))
    else:
        words = cgutils.alloca_once(builder, _WORD, size=reference.size)
        builder.store(_WORD(0), words)
    with builder.if_then(cgutils.is_null(builder, builder.load(words))):
        for index, value in enumerate(_words_of(reference, items, call)):
            builder.store(value, _at(builder, words, index, value.type))
    return NativeValue(words)
