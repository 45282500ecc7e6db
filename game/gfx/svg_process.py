"""Draws a mod's SVG files in a process of its own, with limits on time and memory.

SDL cannot be interrupted while it draws, and an SVG of 200 bytes can cost it minutes and gigabytes: with a
very long dashed line, for example. The process is started when first needed, and serves every later file.
"""

import atexit
import faulthandler
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from game import limits
from game.storage import subprocess_command

Drawn = tuple[tuple[int, int], bytes]  # A picture's size, and its pixels as RGBA.


class TooCostlyError(Exception):
    """The process ended while it drew the file."""


class _Process:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def draw(self, path: Path, side: int) -> Drawn:
        """Draws the file to fit a square. Raises `ValueError` if it is no SVG, or else `TooCostlyError`."""
        with self._lock:
            try:
                drawn = self._ask(path.absolute(), side)
            except (EOFError, pickle.UnpicklingError):
                self._stop()
                raise TooCostlyError from None
            except BaseException:
                self._stop()  # Its answer would be taken for the next file's.
                raise
        if drawn is None:
            raise ValueError(path)
        return drawn

    def _ask(self, path: Path, side: int) -> Drawn | None:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            command, environment = subprocess_command(__name__)
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=nowhere, env=environment
            )
        assert self._process.stdin and self._process.stdout
        pickle.dump((str(path), side), self._process.stdin)
        self._process.stdin.flush()
        drawn: Drawn | None = pickle.load(self._process.stdout)
        return drawn

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Leaving the block closes the pipes, and waits.
                process.kill()


def _serve() -> None:
    sys.modules["numpy"] = None  # type: ignore[assignment]  # pygame starts sooner and smaller without it.
    import pygame

    if sys.platform == "linux":  # Elsewhere only the time limit bounds the memory.
        import resource

        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (limits.SVG_MEMORY, limits.SVG_MEMORY))
    while True:
        try:
            path, side = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        faulthandler.dump_traceback_later(limits.SVG_SECONDS, exit=True)  # This works even inside C code.
        drawn: Drawn | None = None
        # Python opens the file, because pygame cannot open a path that is not UTF-8.
        with suppress(pygame.error, OSError, ValueError), Path(path).open("rb") as file:
            image = pygame.image.load_sized_svg(file, (side, side))
            drawn = image.size, pygame.image.tobytes(image, "RGBA")
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(drawn, sys.stdout.buffer)
        sys.stdout.buffer.flush()


draw_svg = _Process().draw

if __name__ == "__main__":
    _serve()
