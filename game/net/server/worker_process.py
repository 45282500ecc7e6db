"""The main process's handle on a worker process."""

import multiprocessing
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from game.net.server.envelopes import Envelope, RoomSettings
from game.net.server.worker import Punctuality, work

_MOST_WAITING = 20_000  # Batches. A worker this far behind has hung.
_STOP_TIMEOUT = 20.0  # Seconds that a stopping worker gets to finish its recordings.


class WorkerProcess:
    """A thread writes to the pipe, so that a busy worker never blocks the gateway."""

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
        self.waiting: list[Envelope] = []
        self._batches = SimpleQueue[list[Envelope] | None]()
        threading.Thread(target=self._write, name="envelopes", daemon=True).start()

    def dispatch(self) -> None:
        if self.waiting:
            self._batches.put(self.waiting)
            self.waiting = []
        if self._batches.qsize() > _MOST_WAITING:
            self.process.kill()

    def collect(self) -> list[Envelope] | None:
        """Returns the envelopes that the worker has sent, or None if it has died."""
        envelopes: list[Envelope] = []
        try:
            while self.pipe.poll():
                envelopes += self.pipe.recv()
                self.is_ready = True
        except (EOFError, OSError):
            return None
        return envelopes

    def ask_to_stop(self) -> None:
        self.dispatch()
        self._batches.put(None)

    def join(self) -> list[Envelope]:
        """Waits for the worker to stop, and returns its last envelopes."""
        envelopes: list[Envelope] = []
        with suppress(EOFError, OSError):
            while self.is_ready and self.pipe.poll(_STOP_TIMEOUT):
                if isinstance(received := self.pipe.recv(), Punctuality):
                    self.punctuality = received
                    break
                envelopes += received
        self.process.kill()
        self.process.join()
        return envelopes

    def _write(self) -> None:
        with suppress(OSError):
            while (batch := self._batches.get()) is not None:
                self.pipe.send(batch)
            self.pipe.send(None)
