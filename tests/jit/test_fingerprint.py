"""Which edits compile a kernel again."""

from types import ModuleType
from typing import NamedTuple

import numba
import pytest

from game.jit.decorators import KERNELS
from game.jit.fingerprint import describe_type, fingerprint
from game.warmup.kernels import warm_up
from tests.scenes import python

SOURCE = """
from typing import NamedTuple
import numpy as np
from game.jit.decorators import inlined

STEP, TABLE, COLOUR, UNUSED = 1, np.array([5, 6]), (10, 20), 30
palette.RED, palette.BLUE = 40, 50

class Pair(NamedTuple):
    left: int
    right: int

def add(x, extra=7):
    return helper(x) + extra + palette.RED + TABLE[0] + COLOUR[1] + Pair(x, 0).left

@inlined
def helper(x):
    return np.floor(x) + [STEP for _ in range(3)][0]
"""


def fingerprint_of(source):
    namespace = {"__name__": "tiny", "palette": ModuleType("palette")}
    exec(source, namespace)
    return fingerprint(namespace["add"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 1,", "= 2,"),
        ("= 1,", "= 1.0,"),
        ("[5, 6]", "[4, 6]"),
        ("(10, 20)", "(10, 21)"),
        ("= 40", "= 41"),
        ("extra=7", "extra=8"),
        ("np.floor", "np.ceil"),
        ("range(3)", "range(4)"),
        ("helper(x) +", "helper(x) -"),
        ("left: int\n    right", "right: int\n    left"),
    ],
)
def test_an_edit_to_anything_that_a_kernel_reads_compiles_it_again(old, new):
    assert fingerprint_of(SOURCE.replace(old, new)) != fingerprint_of(SOURCE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("import numpy", "# A comment.\n\nimport numpy"),
        ("def helper(x):", 'def helper(x):\n    """A docstring."""\n    # A comment.'),
        (", 30", ", 31"),
        (", 50", ", 51"),
    ],
)
def test_a_comment_or_an_unread_constant_compiles_nothing(old, new):
    assert old in SOURCE
    assert fingerprint_of(SOURCE.replace(old, new)) == fingerprint_of(SOURCE)


def test_a_value_that_cannot_be_described_is_refused_rather_than_skipped():
    with pytest.raises(TypeError, match="cannot tell"):
        fingerprint_of(SOURCE.replace("(10, 20)", "object()"))


def test_columns_that_swap_places_make_another_type():
    first = NamedTuple("Pool", [("x", float), ("y", float)])(1.0, 2.0)
    second = NamedTuple("Pool", [("y", float), ("x", float)])(1.0, 2.0)
    assert describe_type((numba.typeof((first, 1)),)) != describe_type((numba.typeof((second, 1)),))


def test_the_kernels_of_the_game_have_the_same_names_in_every_process():
    script = (
        "import game.warmup.kernels; from game.jit.decorators import KERNELS;"
        "print(*(each._cache.name for each in KERNELS))"
    )
    names = set(python("-c", script, PYTHONHASHSEED="7").stdout.splitlines()[-1].split())
    assert warm_up and len(names) > 10
    assert names <= {each._cache.name for each in KERNELS}
