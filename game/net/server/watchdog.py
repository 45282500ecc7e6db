"""Tells the main process when a worker is stuck, and in which room.

The worker writes what it is doing into shared memory. So the main process can read it even while the worker
is in a kernel's endless loop, where none of the worker's own threads can run.
"""

from multiprocessing.sharedctypes import RawArray

STUCK_AFTER = 5.0  # Seconds.
_LONGEST_GAP = 0.25  # The most seconds that one check counts. The whole machine may have been asleep.
_STEPS, _ROOM = 0, 1
_NO_ROOM = -1


class Watchdog:
    """The worker calls `enter` and `leave`. The main process calls `is_stuck` often."""

    def __init__(self) -> None:
        self._shared = RawArray("q", [0, _NO_ROOM])
        self._steps_seen, self._checked_at, self._still_for = 0, 0.0, 0.0

    @property
    def room(self) -> int | None:
        """The room whose code the worker is running, if there is one."""
        room: int = self._shared[_ROOM]
        return None if room == _NO_ROOM else room

    def enter(self, room: int) -> None:
        self._shared[_ROOM] = room
        self._shared[_STEPS] += 1

    def leave(self) -> None:
        self.enter(_NO_ROOM)

    def is_stuck(self, now: float) -> bool:
        steps = self._shared[_STEPS]
        if steps == self._steps_seen and steps:  # Before its first step, a worker may be compiling kernels.
            self._still_for += min(now - self._checked_at, _LONGEST_GAP)
        else:
            self._still_for = 0.0
        self._steps_seen, self._checked_at = steps, now
        return self._still_for > STUCK_AFTER
