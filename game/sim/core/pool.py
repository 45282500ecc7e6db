"""Rows of entities, stored as NumPy columns."""

import struct
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.kernel import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Records = NDArray[Any]  # A structured array.
Record = Any  # One of its rows.

C = TypeVar("C", bound=NamedTuple)


@kernel
def _close_gaps(block: Ints, count: int, gone: Ints) -> None:
    """Slides the rows between the slots in `gone`, which is sorted, down over them."""
    for column in block:
        for gap in range(len(gone)):
            end = gone[gap + 1] if gap + 1 < len(gone) else count
            # Unsigned, so that Numba does not check each index for being negative.
            shift = np.uint64(gap + 1)
            for slot in range(np.uint64(gone[gap] + 1), np.uint64(end)):
                column[slot - shift] = column[slot]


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

    def add(self, number: int = 1) -> int:
        """Appends rows, for the caller to fill, and returns the first slot. Only `add_one` sets an id."""
        first = self.count
        if first + number > self._block.shape[1]:
            self._allocate(max(2 * self._block.shape[1], first + number))
        self.count += number
        self.next_id += number
        return first

    def add_one(self, **values: float) -> int:
        """Appends a row of zeros and `values`, with the next id, and returns its slot."""
        slot = self.add()
        row = self._blank | values | {"id": self.next_id - 1}
        self._block[:, slot] = np.frombuffer(self._packer.pack(*row.values()), np.int64)
        return slot

    def remove(self, slots: Ints) -> None:
        """Drops the rows at `slots`, which must be sorted."""
        _close_gaps(self._block, self.count, slots)
        self.count -= len(slots)

    def widen(self, width: int) -> None:
        self._width = width
        self._allocate(self._block.shape[1])

    def state(self) -> dict[str, Any]:
        rows = self._block[:, : self.count]
        return {"names": self._layout._fields, "width": self._width, "next_id": self.next_id, "rows": rows}

    def restore(self, state: dict[str, Any]) -> None:
        if tuple(state["names"]) != self._layout._fields:
            raise ValueError("the saved world has other columns")
        self._width = state["width"]
        self._block = state["rows"]
        self.count, self.next_id = self._block.shape[1], state["next_id"]
        self._allocate(self.count + 64)

    def _allocate(self, capacity: int) -> None:
        kinds = [np.int64 if kind == Ints else np.float64 for kind in self._layout.__annotations__.values()]
        if self._width is not None:
            kinds.pop()
        # Columns a power of two apart would all compete for the same lines of the processor's cache.
        block = np.zeros((len(kinds) + (self._width or 0), capacity // 16 * 16 + 24), np.int64)
        block[: len(self._block), : self.count] = self._block[:, : self.count]
        views: list[Any] = [row.view(kind) for row, kind in zip(block, kinds, strict=False)]
        if self._width is not None:
            views.append(block[len(kinds) :].view(np.float64))
        self._block = block
        self._blank: dict[str, float] = dict.fromkeys(self._layout._fields[: len(kinds)], 0)
        codes = "".join("q" if kind is np.int64 else "d" for kind in kinds)
        self._packer = struct.Struct(f"={codes}{8 * (self._width or 0)}x")
        self.columns: C = self._layout._make(views)
