"""The decorators that turn a function into a kernel. This is the one place that configures Numba."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from game.jit.cache import CACHE, CachedKernel
from game.jit.compilers import HelperCompiler, KernelCompiler, replaced
from game.jit.fingerprint import digest_of
from game.jit.references import signature_of

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime a kernel cannot allocate. In return its arrays are not reference-counted, so
# passing a whole pool to a small helper costs nothing. Division by zero goes unchecked when compiled
# and raises when not: guard every divisor. `_nrt` is private, so pyproject.toml caps Numba's version.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

KERNELS: list[Any] = []  # Numba's dispatcher for each kernel that has been imported.
_TICK_KERNELS: list[tuple[Any, Any]] = []
TRUST_TYPES = True  # The tests turn this off, so that every call of a tick kernel is checked.


def _dispatcher(function: Callable[..., Any], vectors: bool, **extra: bool) -> Any:
    options = _OPTIONS | extra
    dispatcher = numba.njit(pipeline_class=KernelCompiler, **options)(function)
    if not numba.config.DISABLE_JIT:
        # This is where `cache=True` would put Numba's own cache.
        dispatcher._cache = CachedKernel(function, (options, vectors), CACHE)
        KERNELS.append(dispatcher)
    return dispatcher


def kernel(function: F) -> F:
    """Compiles `function` at its first call from Python."""
    return cast(F, _dispatcher(function, vectors=True))


def parallel_kernel(function: F) -> F:
    """A kernel that releases the GIL, so that several threads can run it at once."""
    return cast(F, _dispatcher(function, vectors=True, nogil=True))


def count_cached() -> int:
    """How many of the kernels are loaded, or have a file in the cache."""
    stored = {name.rpartition("-")[0] for name in CACHE.names()}
    return sum(bool(each.signatures) or each._cache.name in stored for each in KERNELS)


def _marker() -> str:
    return f"complete-{digest_of(sorted(each._cache.name for each in KERNELS))}"


def is_cache_complete() -> bool:
    """Whether `mark_cache_complete` was called for exactly the kernels that are imported now."""
    return CACHE.read(_marker()) is not None


def mark_cache_complete() -> None:
    if not is_cache_complete():
        CACHE.write(_marker(), b"")


def _alike(new: Any, old: Any) -> bool:
    """True only if Numba would give both the same type. Most arguments are the very same objects."""
    if new is old:
        return True
    if type(new) is not type(old):
        return False
    if isinstance(new, tuple):
        return len(new) == len(old) and all(map(_alike, new, old))
    if isinstance(new, np.ndarray):
        layouts = [(a.dtype, a.ndim, a.flags.c_contiguous, a.flags.writeable) for a in (new, old)]
        return layouts[0] == layouts[1] and new.flags.c_contiguous
    return isinstance(new, int | float)


def _redirect(call: Any, to: Callable[..., Any]) -> None:
    """Changes the function of a `partial`, which passes a call on more quickly than Python code can."""
    call.__setstate__((to, (), {}, vars(call)))


def check_next_calls() -> None:
    """Makes each tick kernel read `TRUST_TYPES` again."""
    for call, check_and_call in _TICK_KERNELS:
        _redirect(call, check_and_call)


def tick_kernel(function: F, **options: bool) -> F:
    """A kernel that Python calls every tick, always with the same types. It takes NamedTuples by reference.

    Numba is slow to work out the types of whole pools, so later calls reuse the code of the first.
    That code would silently misread an array of another type or order.
    """
    dispatcher = _dispatcher(function, vectors=False, **options)
    compiled, checked = None, None

    def check_and_call(*arguments: Any) -> Any:
        nonlocal compiled, checked
        if not (compiled and _alike(arguments, checked)):
            signature = signature_of(function, arguments)
            if compiled and signature not in dispatcher.overloads:
                raise TypeError(f"{function.__name__} was called with other types than at first")
            # Wide vectors gain nothing on a tick's short loops, and make an Intel server lower its clock.
            with replaced(numba.config, "LOOP_VECTORIZE", 0):
                compiled = dispatcher.compile(signature)
        if TRUST_TYPES:  # From now on, a call goes straight to the machine code.
            _redirect(call, compiled)
        checked = None if TRUST_TYPES else arguments
        return compiled(*arguments)

    call: Any = wraps(function)(partial(check_and_call))
    _TICK_KERNELS.append((call, check_and_call))
    return function if numba.config.DISABLE_JIT else cast(F, call)


def parallel_tick_kernel(function: F) -> F:
    """A `tick_kernel` that releases the GIL."""
    return tick_kernel(function, nogil=True)


def inlined(function: F) -> F:
    """A helper that is compiled into the kernels that call it. Called from Python, it is plain Python."""
    return cast(F, register_jitable(forceinline=True, pipeline_class=HelperCompiler, **_OPTIONS)(function))


def outlined(function: F) -> F:
    """Like `inlined`, for a helper so large that it is quicker to compile and to run as a call."""
    return cast(F, register_jitable(pipeline_class=HelperCompiler, **_OPTIONS)(function))
