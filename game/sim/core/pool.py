"""Rows of entities, stored as NumPy columns."""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from game import limits
from game.content.schema.ranges import Count
from game.jit.decorators import inlined, parallel_tick_kernel, tick_kernel
from game.sim.core.packing import Packed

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


class _RowFormat(NamedTuple):
    kinds: list[type[Any]]  # Of each column but the table of `width` rows.
    defaults: Ints  # A row of the block.
    labels: Ints  # Each column's name as a number, for hashing.


@cache
def _row_format(layout: Any, width: int | None) -> _RowFormat:
    plain = dict(list(_columns_of(layout).items())[: None if width is None else -1])
    defaults = [kind(span.default).view(np.int64) for kind, span in plain.values()] + [0] * (width or 0)
    labels = [zlib.crc32(name.encode()) for name in (*plain, *map(str, range(width or 0)))]
    kinds = [kind for kind, _ in plain.values()]
    return _RowFormat(kinds, np.array(defaults, np.int64), np.array(labels, np.int64))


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


class Storage(NamedTuple):
    block: Ints  # [column, slot]
    defaults: Ints  # [column]
    kept: NDArray[np.uint32]  # Working space for `close_gaps`.


@inlined
def fill_with_defaults(storage: Storage, first: int, end: int) -> None:
    for n in range(len(storage.block)):
        column, default = storage.block[n], storage.defaults[n]
        for slot in range(np.uint64(first), np.uint64(end)):
            column[slot] = default


@inlined
def close_gaps(storage: Storage, columns: int, count: int, gone: Ints) -> None:
    """Removes the sorted slots in `gone`, which are at least one, by moving the later rows down.

    If only the first `columns` columns hold anything but their defaults, the others need not be moved.
    """
    kept, first, moving = storage.kept, np.uint64(gone[0]), np.uint64(0)
    for slot in range(first, np.uint64(count)):
        kept[slot] = 1
    for slot in gone:
        kept[slot] = 0
    for slot in range(first, np.uint64(count)):  # No loop here has a branch that depends on the gaps.
        stays, kept[moving] = kept[slot], slot
        moving += stays
    for n in range(0, columns, 2):  # Two at a time is quicker.
        one, other = storage.block[n], storage.block[min(n + 1, columns - 1)]
        for place in range(moving):
            one[first + place], other[first + place] = one[kept[place]], other[kept[place]]


@tick_kernel
def _remove(storage: Storage, count: int, gone: Ints) -> None:
    close_gaps(storage, len(storage.block), count, gone)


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


@parallel_tick_kernel
def _gather(block: Ints, columns: Ints, out: Ints) -> None:
    """Turns these columns of the block into the rows of `out`. A column of -1 gives zeros."""
    for slot in range(np.uint64(len(out))):
        for field in range(np.uint64(len(columns))):
            out[slot, field] = block[np.uint64(columns[field]), slot] if columns[field] >= 0 else 0


@cache
def _columns_named(layout: type[Any], table: np.dtype[Any]) -> Ints:
    names = layout._fields
    return np.array([names.index(name) if name in names else -1 for name in table.names or ()], np.int64)


class _Cells:
    """Has a `memoryview` of each column, under the column's name."""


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
        self._has_cells = False
        self._allocate(64)

    @cached_property
    def cells(self) -> C:
        """The columns again, for Python to read or write one slot. It stays valid when the pool grows.

        Reading gives a plain number, in a third of NumPy's time.
        """
        self._has_cells = True
        return self._point_at_columns(cast(C, _Cells()))

    def grow(self, number: int) -> int:
        """Appends rows, and returns the first slot. The caller must fill in every column."""
        first = self.count
        if first + number > len(self.storage.kept):
            self._allocate(max(2 * self._block.shape[1], first + number))
        self.count += number
        self.next_id += number
        return first

    def add_one(self, **values: float) -> int:
        """Appends a row of defaults and `values`, with the next id, and returns its slot."""
        slot, cells = self.grow(1), vars(self.cells)
        self._block[:, slot] = self._defaults
        cells["id"][slot] = self.next_id - 1
        for name, value in values.items():
            cells[name][slot] = value
        return slot

    def add_copies(self, of: int, number: int) -> int:
        """Appends copies of the row in that slot, with the next ids, and returns the first slot."""
        first = self.grow(number)
        self._block[:, first : self.count] = self._block[:, of : of + 1]
        self._block[0, first : self.count] = np.arange(self.next_id - number, self.next_id)
        return first

    def remove(self, slots: Ints) -> None:
        """Drops the rows at `slots`, which must be sorted, and at least one."""
        _remove(self.storage, self.count, slots)
        self.count -= len(slots)

    def as_records(self, table: np.dtype[Any]) -> Records:
        """Copies the rows. Each field has the name and type of a column, or is 8 bytes wide and stays 0."""
        columns = _columns_named(self._layout, table)
        words = np.empty((self.count, len(columns)), np.int64)
        _gather(self._block, columns, words)
        return np.frombuffer(words, table)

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

    def _allocate(self, capacity: int) -> None:
        kinds, self._defaults, self._labels = _row_format(self._layout, self._width)
        # Columns a power of two apart would all compete for the same lines of the processor's cache.
        block = np.zeros((len(self._defaults), capacity // 16 * 16 + 24), np.int64)
        if self.count:
            block[: len(self._block), : self.count] = self._block[:, : self.count]
        blocks = {np.int64: block, np.float64: block.view(np.float64)}
        views = [blocks[kind][n] for n, kind in enumerate(kinds)]
        if self._width is not None:
            views.append(blocks[np.float64][len(kinds) :])
        self._block, self.storage = block, Storage(block, self._defaults, np.zeros(block.shape[1], np.uint32))
        self.columns: C = self._layout._make(views)
        if self._has_cells:
            self._point_at_columns(self.cells)

    def _point_at_columns(self, cells: C) -> C:
        cells.__dict__ = {name: column.data for name, column in self.columns._asdict().items()}
        return cells
