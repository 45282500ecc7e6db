"""The one place that configures Numba.

Numba's cache notices an edit to a kernel's own file, but not to a helper or a constant in another.
So the cache folder is named after a hash of every source that a kernel can draw on.
"""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from game.storage import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_CACHES_KEPT = 4
# Without Numba's runtime a kernel cannot allocate. In return its arrays are not reference-counted, so
# passing a whole pool to a small helper costs nothing. Division by zero goes unchecked when compiled
# and raises when not: guard every divisor. `_nrt` is private, so pyproject.toml caps Numba's version.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _sources_hash() -> str:
    digest = hashlib.sha256(os.fsencode(f"{numba.__version__} {sys.version} {__file__}"))
    for path in sorted(_PACKAGE.rglob("*.py")):
        source = path.read_bytes()
        if not {"sim", "render"}.isdisjoint(path.relative_to(_PACKAGE).parts) or b"game.kernel" in source:
            digest.update(source)
    return digest.hexdigest()[:16]


def _open_cache() -> Path | None:
    folder = cache_folder() / "kernels" / _sources_hash()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
        for stale in sorted(folder.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_CACHES_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
    except OSError:
        return None
    return folder


CACHE = _open_cache()
KERNELS: list[Any] = []
TRUST_TYPES = True  # The tests turn this off, so that every call of a tick kernel is checked.


def kernel(function: F) -> F:
    """Compiles `function` at its first call from Python."""
    others = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(CACHE) if CACHE else others
    try:
        KERNELS.append(numba.njit(cache=CACHE is not None, **_OPTIONS)(function))
        return cast(F, KERNELS[-1])
    finally:
        numba.config.CACHE_DIR = others  # A program that embeds the game keeps its own cache.


def tick_kernel(function: F) -> F:
    """A kernel that Python calls every tick, always with the same types.

    Numba is slow to find the types of a few pools, so later calls go straight to the first one's code.
    That code would silently misread an array of another type or order.
    """
    dispatcher: Any = kernel(function)
    compiled = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if compiled and TRUST_TYPES:
            return compiled(*arguments)
        known = len(dispatcher.overloads)
        result = dispatcher(*arguments)
        if known and len(dispatcher.overloads) > known:
            raise TypeError(f"{function.__name__} was called with other types than at first")
        compiled = dispatcher.get_overload(dispatcher.signatures[0])
        return result

    return function if numba.config.DISABLE_JIT else cast(F, call)


def inlined(function: F) -> F:
    """A helper that is compiled into the kernels that call it. Called from Python, it is plain Python."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))
