"""The main process's handle on a worker process."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from game.limits import ONE_THREAD
from game.net.server.envelopes import Envelope, Punctuality, RoomSettings
from game.net.server.watchdog import Watchdog

_STOP_TIMEOUT = 20.0  # Seconds that a stopping worker gets to finish its recordings.


def _work(pipe: Connection, watchdog: Watchdog) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process decides when to stop.
    os.environ.update(ONE_THREAD)  # This module must not import NumPy before this line.
    from game.net.server.worker import work  # This takes seconds, in which Ctrl+C must already be ignored.

    work(pipe, watchdog)


class WorkerProcess:
    """A thread writes to the pipe, so that a starting or busy worker never blocks the gateway."""

    def __init__(self, data: dict[str, Any], settings: RoomSettings, saved: dict[int, str]) -> None:
        context = multiprocessing.get_context("spawn")
        self.rooms, self.watchdog = list(saved), Watchdog()
        self.pipe: Connection
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, self.watchdog), daemon=True)
        self.process.start()
        theirs.close()
        self.is_ready = False
        self.punctuality = Punctuality()
        self.waiting: list[Envelope] = []
        self._batches = SimpleQueue[list[Envelope] | None]()
        setup = (data, settings, saved)
        threading.Thread(target=self._write, args=(setup,), name="envelopes", daemon=True).start()

    def dispatch(self) -> None:
        if self.waiting:
            self._batches.put(self.waiting)
            self.waiting = []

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
        self.kill()
        return envelopes

    def kill(self) -> None:
        self._batches.put(None)  # This ends the writing thread.
        self.process.kill()
        self.process.join()

    def _write(self, setup: object) -> None:
        with suppress(OSError):
            self.pipe.send(setup)
            while (batch := self._batches.get()) is not None:
                self.pipe.send(batch)
            self.pipe.send(None)
