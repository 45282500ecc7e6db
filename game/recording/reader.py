"""Reads a recording, one chunk at a time."""

import json
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from game.errors import BadInputError, printable
from game.recording import container, track
from game.recording.container import Chunk, DamagedError
from game.recording.schema import describe_first_error
from game.recording.track import Frame, RecordedTick
from game.sim.core.maths import TICK_RATE

_CHUNKS_KEPT = 3
_GARBLED = (LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, struct.error, zlib.error)


class Recording:
    """An open recording. Raises `BadInputError` unless the file has at least one frame to play."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.reading(), path.open("rb") as file:
            self.chunks = list(container.scan(file, path))
        self._tracks = [
            (chunk, before.kind == container.START)
            for before, chunk in pairwise(self.chunks)
            if chunk.kind == container.TRACK
        ]
        *self._firsts, self.count = accumulate((chunk.frames for chunk, _ in self._tracks), initial=0)
        if not self.count:
            ended = self.chunks and self.chunks[-1].kind == container.END
            cause = "holds no ticks" if ended else "is cut off before its first whole chunk"
            raise BadInputError(f"{path}: the recording {cause}")
        if self.chunks[0].kind != container.START:
            raise DamagedError(path, "it does not begin with a world")
        self._decoded: dict[int, list[RecordedTick]] = {}
        self.frame(0)

    @property
    def warning(self) -> str:
        if self.chunks[-1].kind == container.END:
            return ""
        return f"{self.path}: the recording is cut off; its first {self.count / TICK_RATE:.1f} s are whole"

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turns any error that the file's content causes in the `with` block into a `BadInputError`."""
        try:
            yield
        except OSError as error:
            raise BadInputError(f"{self.path}: cannot be read: {error.strerror}") from None
        except ValueError as error:
            raise DamagedError(self.path, describe_first_error(error)) from None
        except _GARBLED as error:
            raise DamagedError(self.path, f"a chunk makes no sense ({printable(str(error)[:160])})") from None

    def read_json(self, chunk: Chunk) -> Any:
        with self.reading():
            return json.loads(self._body(chunk))

    def recorded_ticks(self, chunk: Chunk, fresh: bool = False) -> list[RecordedTick]:
        with self.reading():
            ticks = track.decode(self._body(chunk), fresh)
            if len(ticks) != chunk.frames:
                raise ValueError("it miscounts its ticks")
            return ticks

    def frame(self, index: int) -> Frame:
        number = bisect_right(self._firsts, index) - 1
        if number not in self._decoded:
            if len(self._decoded) >= _CHUNKS_KEPT:
                del self._decoded[next(iter(self._decoded))]
            self._decoded[number] = self.recorded_ticks(*self._tracks[number])
        return self._decoded[number][index - self._firsts[number]].frame

    def frames(self, first: int = 0) -> Iterator[Frame]:
        return map(self.frame, range(first, self.count))

    def _body(self, chunk: Chunk) -> bytes:
        with self.path.open("rb") as file:
            return container.unpack(file, chunk)
