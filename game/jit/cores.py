"""Shares the work on a crowd among the processor's cores. The jobs are kernels that release the GIL."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")

_THINGS_A_CORE = 4000  # With fewer, waking a thread takes about as long as it saves.
_MOST_CORES = 8  # Every band of a picture looks at every thing, so more cores gain little.


@cache
def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def cores_for(things: int) -> int:
    return 1 if things < 2 * _THINGS_A_CORE else min(things // _THINGS_A_CORE, _core_count(), _MOST_CORES)


@cache
def _threads() -> ThreadPoolExecutor:
    """A thread starts only when a job finds all the others busy."""
    return ThreadPoolExecutor(_MOST_CORES - 1, "crowd")


def start_beside(things: int, job: Callable[[], T]) -> Callable[[], T]:
    """Starts `job` on another core if it is about enough things. The returned function finishes it.

    The job needs the GIL to begin, so the caller's next work should release it.
    """
    if cores_for(things) == 1:
        return job
    future = _threads().submit(job)
    # If the other cores are too busy to have begun it, the caller does it and does not wait.
    return lambda: job() if future.cancel() else future.result()
