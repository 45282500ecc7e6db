"""Fills the kernel cache from other processes, since compiling holds the GIL and would stall a window."""

import os
import subprocess
from contextlib import suppress

from game.jit.cache import CACHE
from game.jit.decorators import is_cache_complete
from game.storage import own_process
from game.warmup.kernels import ALL, BULLETS


class Compilers:
    """Numba compiles on one core, so a second process takes half of the kernels.

    Whatever they leave undone, for any reason, compiles at its first call.
    """

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        if is_cache_complete() or not CACHE.is_writable():
            return
        command, environment = own_process("game.warmup.kernels")
        for part in (BULLETS, ALL) if (os.cpu_count() or 1) > 1 else (ALL,):
            with suppress(OSError):
                process = subprocess.Popen(
                    [*command, part],
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
                self._processes.append(process)

    def wait(self) -> None:
        """In order: closing the second one's input tells it that the first has finished."""
        for process in self._processes:
            process.communicate()

    def stop(self) -> None:
        """What they have compiled so far is kept."""
        for process in self._processes:
            process.kill()
            process.wait()
