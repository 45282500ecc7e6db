"""A cache whose limit is in bytes, for pictures that may be tiny or as large as the screen."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")
_OVERHEAD = 1024  # Bytes counted for each entry, so that even empty pictures cannot pile up.


class SizedCache(Generic[T]):
    """Wraps a function as `lru_cache` does. Several threads may call it."""

    def __init__(self, function: Callable[..., T], most_bytes: int, bytes_of: Callable[[T], int]) -> None:
        self._function, self._most_bytes, self._bytes_of = function, most_bytes, bytes_of
        self._kept = OrderedDict[tuple[Hashable, ...], T]()
        self._bytes = 0
        self._lock = Lock()

    def __call__(self, *arguments: Hashable) -> T:
        with self._lock:
            if arguments in self._kept:
                self._kept.move_to_end(arguments)
                return self._kept[arguments]
        made = self._function(*arguments)
        with self._lock:
            if arguments not in self._kept:  # Another thread may have made it meanwhile.
                self._kept[arguments] = made
                self._bytes += self._bytes_of(made) + _OVERHEAD
            while self._bytes > self._most_bytes:
                self._bytes -= self._bytes_of(self._kept.popitem(last=False)[1]) + _OVERHEAD
        return made

    def cache_clear(self) -> None:
        with self._lock:
            self._kept.clear()
            self._bytes = 0
