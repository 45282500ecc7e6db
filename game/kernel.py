"""The one place that configures Numba.

Numba's cache notices an edit to a kernel's own file, but not to a helper or a constant in another.
So the cache folder is named after a hash of every source that a kernel can draw on.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from game.storage import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_CACHES_KEPT = 4
# Without Numba's runtime a kernel cannot allocate. In return its arrays are not reference-counted, so
# passing a whole pool to a small helper costs nothing. Division by zero goes unchecked when compiled
# and raises when not: guard every divisor.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _sources_hash() -> str:
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        source = path.read_bytes()
        if path.parent.name == "sim" or b"game.kernel" in source:
            digest.update(source)
    return digest.hexdigest()[:16]


def _open_cache() -> str | None:
    folder = cache_folder() / "kernels" / _sources_hash()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
        for stale in sorted(folder.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_CACHES_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
    except OSError:
        return None
    return str(folder)


_CACHE = _open_cache()


def kernel(function: F) -> F:
    """Compiles `function` at its first call from Python."""
    others = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _CACHE or others
    try:
        return cast(F, numba.njit(cache=_CACHE is not None, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = others  # A program that embeds the game keeps its own cache.


def inlined(function: F) -> F:
    """A helper that is compiled into the kernels that call it. Called from Python, it is plain Python."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))
