"""Rows of entities, stored as NumPy columns."""

import base64
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, PlainValidator

from game import limits
from game.content.schema.ranges import Count
from game.jit.decorators import inlined, tick_kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Records = NDArray[Any]  # A structured array.
Record = Any  # One of its rows.

C = TypeVar("C", bound=NamedTuple)


class Span(NamedTuple):
    """The values that a column may hold, and the one that it starts with."""

    low: float
    high: float
    default: float = 0


@cache
def _columns_of(layout: type[Any]) -> dict[str, tuple[type[Any], Span]]:
    declared = {name: get_args(annotation) for name, annotation in layout.__annotations__.items()}
    return {name: (np.int64 if kind == Ints else np.float64, span) for name, (kind, span) in declared.items()}


def pack(array: Ints) -> dict[str, Any]:
    return {"$shape": list(array.shape), "$bits": base64.b64encode(array.astype("<i8").tobytes()).decode()}


def unpack(packed: Any) -> Ints:
    try:
        bits = np.frombuffer(base64.b64decode(packed["$bits"]), "<i8")
        return bits.astype(np.int64).reshape(packed["$shape"])
    except (TypeError, LookupError) as error:
        raise ValueError("it is not a packed array") from error


Packed = Annotated[Any, PlainValidator(unpack)]


@dataclass
class SavedPool:
    """`rows` has a row for each column in `names`. With `width`, the last name has that many rows."""

    names: Annotated[tuple[str, ...], Field(max_length=1000)]
    width: Annotated[int, Field(ge=1, le=limits.PLAYERS)] | None
    next_id: Count
    rows: Packed


@inlined
def slot_with(ids: Ints, count: int, id_: int) -> int:
    """The slot of that id among sorted ids. For a missing id, the slot where it would be inserted."""
    slot, end = 0, count
    while slot < end:
        middle = (slot + end) // 2
        slot, end = (middle + 1, end) if ids[middle] < id_ else (slot, middle)
    return slot


@tick_kernel
def _close_gaps(block: Ints, count: int, gone: Ints, kept: NDArray[np.uint32]) -> None:
    """Removes the sorted slots in `gone` by moving the later rows down. `kept` is scratch space."""
    moving = 0
    for gap in range(len(gone)):
        for slot in range(gone[gap] + 1, gone[gap + 1] if gap + 1 < len(gone) else count):
            kept[moving] = slot
            moving += 1
    for column in block:  # One long loop for each, since many short ones would defeat branch prediction.
        target = column[gone[0] :]
        for place in range(moving):
            target[place] = column[kept[place]]


@tick_kernel
def _copy_used_columns(block: Ints, count: int, defaults: Ints, labels: Ints, out: Ints) -> int:
    """Writes the label and the values of each column that is not all defaults. Returns how many it wrote."""
    size = 0
    for n in range(len(block)):
        column, slot = block[n], 0
        while slot < count and column[slot] == defaults[n]:
            slot += 1
        if slot < count:
            out[size], target = labels[n], out[size + 1 :]
            for each in range(np.uint64(count)):
                target[each] = column[each]
            size += 1 + count
    return size


class Pool(Generic[C]):
    """Live rows fill slots 0 to `count`, always in order of creation, so the first column, id, is sorted.

    `columns` is a NamedTuple of `Floats` and `Ints`, all views of one block that doubles when it is full.
    With `width`, the last of them is a table of that many rows: one value for each player, say.
    """

    def __init__(self, layout: type[C], width: int | None = None) -> None:
        self._layout = layout
        self._width = width
        self._block = np.zeros((0, 0), np.int64)
        self.count = 0
        self.next_id = 0
        self._allocate(64)

    def add(self, number: int) -> int:
        """Appends rows of defaults, and returns the first slot. The caller must fill in their ids."""
        first = self._grow(number)
        self._block[:, first : self.count] = self._defaults[:, None]
        return first

    def add_one(self, **values: float) -> int:
        """Appends a row of defaults and `values`, with the next id, and returns its slot."""
        slot = self._grow(1)
        row = self._blank | values | {"id": self.next_id - 1}
        self._block[:, slot] = np.frombuffer(self._packer.pack(*row.values()), np.int64)
        return slot

    def remove(self, slots: Ints) -> None:
        """Drops the rows at `slots`, which must be sorted, and at least one."""
        _close_gaps(self._block, self.count, slots, self._kept)
        self.count -= len(slots)

    def widen(self, width: int) -> None:
        self._width = width
        self._allocate(self._block.shape[1])

    def hash_into(self, update: Callable[[Any], object]) -> None:
        """A column that holds only its default is left out, so adding a column changes no hash."""
        update(struct.pack("<3q", self.count, self.next_id, self._width or 0))
        if self.count:
            out = np.empty(len(self._block) * (self.count + 1), np.int64)
            update(out[: _copy_used_columns(self._block, self.count, self._defaults, self._labels, out)])

    def become(self, other: "Pool[C]") -> None:
        """Copies its rows. The columns stay the same arrays, unless they have to grow."""
        if other.count > self._block.shape[1] or other._width != self._width:
            self._width, self.count, self._block = other._width, 0, self._block[:0]
            self._allocate(other._block.shape[1])
        self.count, self.next_id = other.count, other.next_id
        self._block[:, : self.count] = other._block[:, : self.count]

    def save(self) -> SavedPool:
        return SavedPool(self._layout._fields, self._width, self.next_id, self._block[:, : self.count])

    def restore(self, saved: SavedPool, most: int) -> None:
        """Takes columns by name, and fills absent ones. Raises `ValueError` if any is out of range."""
        if (saved.width is None) != (self._width is None):
            raise ValueError("a pool has the wrong shape")
        plain = len(saved.names) - (saved.width is not None)
        if (
            saved.rows.ndim != 2
            or len(saved.rows) != plain + (saved.width or 0)
            or saved.rows.shape[1] > most
        ):
            raise ValueError("a pool has the wrong size")
        stored = dict(zip(saved.names, [*saved.rows[:plain], saved.rows[plain:]], strict=False))
        self._width, self.count = saved.width, 0
        self._allocate(saved.rows.shape[1] + 64)
        self.count, self.next_id = saved.rows.shape[1], saved.next_id
        for name, (kind, span) in _columns_of(self._layout).items():
            column = getattr(self.columns, name)[..., : self.count]
            column[...] = stored[name].view(kind) if name in stored else span.default
            if not ((column >= span.low) & (column <= span.high)).all():
                raise ValueError(f"the {self._layout.__name__.lower()}' {name} is out of range")
        if (np.diff(self._block[0, : self.count], append=self.next_id) <= 0).any():
            raise ValueError(f"the {self._layout.__name__.lower()}' ids are out of order")

    def _grow(self, number: int) -> int:
        first = self.count
        if first + number > self._block.shape[1]:
            self._allocate(max(2 * self._block.shape[1], first + number))
        self.count += number
        self.next_id += number
        return first

    def _allocate(self, capacity: int) -> None:
        plain = list(_columns_of(self._layout).items())
        if self._width is not None:
            plain.pop()
        kinds = [kind for _, (kind, _) in plain]
        # Columns a power of two apart would all compete for the same lines of the processor's cache.
        block = np.zeros((len(kinds) + (self._width or 0), capacity // 16 * 16 + 24), np.int64)
        block[: len(self._block), : self.count] = self._block[:, : self.count]
        views: list[Any] = [row.view(kind) for row, kind in zip(block, kinds, strict=False)]
        if self._width is not None:
            views.append(block[len(kinds) :].view(np.float64))
        self._block, self._kept = block, np.zeros(block.shape[1], np.uint32)
        self._blank = {name: span.default for name, (_, span) in plain}
        codes = "".join("q" if kind is np.int64 else "d" for kind in kinds)
        self._packer = struct.Struct(f"={codes}{8 * (self._width or 0)}x")
        self._defaults = np.frombuffer(self._packer.pack(*self._blank.values()), np.int64).copy()
        names = [*self._blank, *map(str, range(self._width or 0))]
        self._labels = np.array([zlib.crc32(name.encode()) for name in names], np.int64)
        self.columns: C = self._layout._make(views)
