"""Fills the kernel cache from other processes, since compiling holds the GIL and would stall a window."""

import os
import subprocess
from contextlib import suppress

from game.jit.cache import CACHE
from game.jit.decorators import is_cache_complete
from game.storage import subprocess_command
from game.warmup.kernels import ALL, BULLETS


class Compilers:
    """Starts the processes. Numba compiles on one core, so a second process takes half of the kernels.

    If a process fails, each kernel that it did not finish is compiled at its first call.
    """

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        if is_cache_complete() or not CACHE.is_writable():
            return
        command, environment = subprocess_command("game.warmup.kernels")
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
        """Waits in order, because closing the second process's input tells it that the first has finished."""
        for process in self._processes:
            process.communicate()

    def stop(self) -> None:
        """Kills the processes. The kernels that they have compiled so far stay in the cache."""
        for process in self._processes:
            process.kill()
            process.wait()
