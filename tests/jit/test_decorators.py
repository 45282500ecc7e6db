import numpy as np
import pytest

from game.jit import decorators
from game.jit.cache import CacheFolder


def first(rows):
    return rows[0, 1]


@pytest.mark.parametrize("other", [np.ones((2, 2), np.float32), np.ones((2, 2), order="F")])
def test_a_tick_kernel_refuses_an_array_of_another_type_or_order(other, monkeypatch):
    monkeypatch.setattr(decorators, "KERNELS", [])
    compiled = decorators.tick_kernel(first)
    assert compiled(np.ones((2, 2))) == compiled(np.ones((3, 3))) == 1
    with pytest.raises(TypeError, match="other types"):
        compiled(other)


def scale(values):
    for i in range(len(values)):
        values[i] *= 3


def test_a_tick_kernel_has_no_wide_vectors_and_one_compiled_after_it_has(monkeypatch, tmp_path):
    monkeypatch.setattr(decorators, "CACHE", CacheFolder(tmp_path))  # Cached code cannot be inspected.
    monkeypatch.setattr(decorators, "KERNELS", [])
    for compiled in (decorators.tick_kernel(scale), decorators.kernel(scale)):
        compiled(np.ones(100))
    assert ["x double>" in each.inspect_llvm(each.signatures[0]) for each in decorators.KERNELS] == [
        False,
        True,
    ]
