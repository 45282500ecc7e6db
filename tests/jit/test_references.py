from typing import NamedTuple

import numpy as np
import pytest

from game.jit import decorators
from game.jit.cache import CacheFolder


class Inner(NamedTuple):
    table: np.ndarray
    factor: float


class Outer(NamedTuple):
    small: np.ndarray
    inner: Inner
    rows: np.ndarray
    row: int


@decorators.inlined
def last_of_row(inner, row):
    return inner.table[row, -1] * inner.factor


def fill(outer):
    outer.rows[len(outer.small)]["value"] = last_of_row(outer.inner, outer.row) + outer.small[1]


def test_a_kernel_reads_and_writes_the_arrays_of_each_call_through_nested_tuples(monkeypatch, tmp_path):
    monkeypatch.setattr(decorators, "CACHE", CacheFolder(tmp_path))
    monkeypatch.setattr(decorators, "KERNELS", [])
    for compiled in (decorators.tick_kernel(fill), decorators.tick_kernel(fill)):  # The second is loaded.
        for size in (2, 5):
            rows, table = (
                np.zeros(6, [("flag", "?"), ("value", "f8")]),
                np.arange(size * 3.0).reshape(size, 3),
            )
            compiled(Outer(np.full(size, 7, np.uint32), Inner(table, 0.5), rows, size - 1))
            assert rows["value"].tolist() == [table.max() / 2 + 7 if n == size else 0 for n in range(6)]
    assert decorators.KERNELS[1].stats.cache_hits


def test_an_array_with_gaps_is_refused(monkeypatch):
    monkeypatch.setattr(decorators, "KERNELS", [])
    with pytest.raises(TypeError, match=r"Inner\.table must be a contiguous"):
        decorators.tick_kernel(last_of_row)(Inner(np.ones((4, 4))[:, ::2], 1.0), 0)
