"""The gateway's hold on its worker processes."""

import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from game.net.server.mail import Letter, RoomSettings
from game.net.server.worker import Punctuality, work

_MOST_WAITING = 20_000  # Batches. A worker this far behind has hung.
_LAST_WORDS = 20.0  # Seconds for it to end its recordings.


class Worker:
    """A thread does the writing, so that a busy worker never holds up the gateway."""

    def __init__(self, data: dict[str, Any], settings: RoomSettings, saved: dict[int, str]) -> None:
        context = multiprocessing.get_context("spawn")
        self.rooms = list(saved)
        self.pipe: Connection
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs, data, settings, saved), daemon=True)
        self.process.start()
        theirs.close()
        self.is_ready = False
        self.punctuality = Punctuality()
        self.waiting: list[Letter] = []
        self._batches = SimpleQueue[list[Letter] | None]()
        threading.Thread(target=self._write, name="letters", daemon=True).start()

    def dispatch(self) -> None:
        if self.waiting:
            self._batches.put(self.waiting)
            self.waiting = []
        if self._batches.qsize() > _MOST_WAITING:
            self.process.kill()

    def collect(self) -> list[Letter] | None:
        """What it has sent, or None if it has died."""
        letters: list[Letter] = []
        try:
            while self.pipe.poll():
                letters += self.pipe.recv()
                self.is_ready = True
        except (EOFError, OSError):
            return None
        return letters

    def ask_to_stop(self) -> None:
        self.dispatch()
        self._batches.put(None)

    def last_letters(self) -> list[Letter]:
        letters: list[Letter] = []
        with suppress(EOFError, OSError):
            while self.is_ready and self.pipe.poll(_LAST_WORDS):
                if isinstance(said := self.pipe.recv(), Punctuality):
                    self.punctuality = said
                    break
                letters += said
        self.process.kill()
        self.process.join()
        return letters

    def _write(self) -> None:
        with suppress(OSError):
            while (batch := self._batches.get()) is not None:
                self.pipe.send(batch)
            self.pipe.send(None)
