"""Fills the kernel cache from other processes, since compiling holds the GIL and would stall a window."""

import os
import subprocess
from contextlib import suppress

from game.jit.cache import CACHE
from game.jit.decorators import is_cache_complete
from game.storage import subprocess_command
from game.warmup.kernels import ALL, STEP


class Compilers:
    """Starts the compiling processes. Numba uses one core, so two processes share the work if they can.

    The first (STEP) compiles the kernels of a world's step. The second (ALL) compiles the rest. It
    waits for the first before it needs those kernels, so it loads them instead of compiling them again.
    If a process fails, each kernel that it did not finish is compiled at its first call.
    """

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        if is_cache_complete() or not CACHE.is_writable():
            return
        command, environment = subprocess_command("game.warmup.kernels")
        for part in (STEP, ALL) if (os.cpu_count() or 1) > 1 else (ALL,):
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
        """Waits for each in turn. This closes the second's stdin once the first ends, which lets it go on."""
        for process in self._processes:
            process.communicate()

    def stop(self) -> None:
        """Kills the processes. The kernels that they have compiled so far stay in the cache."""
        for process in self._processes:
            process.kill()
            process.wait()
