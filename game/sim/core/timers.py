"""One queue of timers, bucketed by tick. A timer holds plain data, so that a world can be saved."""

from collections.abc import Iterator, Sequence
from typing import Any

Handle = Sequence[int]


class Timers:
    def __init__(self) -> None:
        self._buckets: dict[int, dict[int, Sequence[Any]]] = {}
        self._serial = 0

    def add(self, tick: int, *data: Any) -> Handle:
        self._serial += 1
        self._buckets.setdefault(tick, {})[self._serial] = data
        return (tick, self._serial)

    def cancel(self, handle: Handle) -> None:
        """Does nothing to a timer that has fired."""
        self._buckets.get(handle[0], {}).pop(handle[1], None)

    def due(self, tick: int) -> Iterator[Sequence[Any]]:
        """This tick's timers, oldest first. One may cancel another, or add one for the same tick."""
        while bucket := self._buckets.get(tick):
            for serial in list(bucket):
                if (data := bucket.pop(serial, None)) is not None:
                    yield data
        self._buckets.pop(tick, None)

    def state(self) -> dict[str, Any]:
        pending = [(tick, *timer) for tick in sorted(self._buckets) for timer in self._buckets[tick].items()]
        return {"serial": self._serial, "pending": pending}

    def restore(self, state: dict[str, Any]) -> None:
        self._serial = state["serial"]
        for tick, serial, data in state["pending"]:
            self._buckets.setdefault(tick, {})[serial] = data
