"""A worker process: some rooms, their letters, and the clock that they tick by."""

import gc
import signal
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from game.content.catalog import Content
from game.errors import printable
from game.match.warmup import warm_up_simulation
from game.net.protocol import messages
from game.net.server.mail import Kind, Letter, Outbox, RoomSettings
from game.net.server.room import Room
from game.net.server.table import SavedRoom
from game.sim.core.maths import TICK_RATE

_MOST_BACKLOG = 0.25  # Seconds. After a longer stall the rooms go on, instead of racing to catch up.


class Punctuality(NamedTuple):
    """Of the ticks that rooms fought. One is on time if it is done before the next is due."""

    ticks: int = 0
    on_time: int = 0


class Rooms:
    """Whatever goes wrong in one of them sends that one back to its last shop, and no other."""

    def __init__(self, content: Content, settings: RoomSettings, saved: dict[int, str], now: float) -> None:
        self._content, self._settings, self._saved = content, settings, dict(saved)
        self._welcome = messages.Welcome(content=content.to_data())
        self._letters: list[Letter] = []
        self.rooms = {number: self._open(number, now) for number in saved}

    def deliver(self, letters: Iterable[Letter], now: float) -> None:
        for kind, number, link, body in letters:
            try:
                self.rooms[number].receive(kind, link, body, now)
            except Exception as error:
                self._reopen(number, error, now)

    def tick(self, now: float, after_each: Callable[[Room], None] | None = None) -> None:
        for number, room in self.rooms.items():
            try:
                room.tick(now)
            except Exception as error:
                self._reopen(number, error, now)
            if after_each:
                after_each(room)

    def take_letters(self) -> list[Letter]:
        letters = self._letters.copy()
        self._letters.clear()
        self._saved.update((number, body) for kind, number, _link, body in letters if kind == Kind.SAVE)
        return letters

    def finish(self) -> None:
        for room in self.rooms.values():
            room.save()
            room.filming.finish()

    def _open(self, number: int, now: float) -> Room:
        saved, outbox = SavedRoom.model_validate_json(self._saved[number]), Outbox(number, self._letters)
        return Room(self._content, self._welcome, self._settings, saved, outbox, now)

    def _reopen(self, number: int, error: Exception, now: float) -> None:
        print(printable(f"spellforge: room {number + 1} crashed with {error!r}; it reopens"), file=sys.stderr)
        self.rooms[number].filming.end()
        self._letters += ((Kind.DROP.value, number, link, "crashed") for link in self.rooms[number].links)
        self.rooms[number] = self._open(number, now)


def work(pipe: Connection, data: dict[str, Any], settings: RoomSettings, saved: dict[int, str]) -> None:
    """Until it is sent None, or its gateway is gone. It sends lists of letters, then its `Punctuality`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The gateway says when to stop.
    _warm_up()
    rooms = Rooms(Content.from_data(data), settings, saved, time.monotonic())
    gc.freeze()
    try:
        with suppress(EOFError, OSError):
            pipe.send([])
            punctuality = _keep_time(pipe, rooms)
            rooms.finish()
            pipe.send(rooms.take_letters())
            pipe.send(punctuality)
    finally:
        rooms.finish()


def _warm_up() -> None:
    """Kernels and checkers are made at their first use, which would otherwise stall a room in a fight."""
    messages.packed(messages.Kickoff(turn=0, world=warm_up_simulation().save()))
    messages.from_client(messages.Bye().model_dump_json().encode())
    messages.packed(messages.Party(phase="lobby", turn=0, members=[], needed=None, difficulty=""))


def _keep_time(pipe: Connection, rooms: Rooms) -> Punctuality:
    due, ticks, on_time = time.monotonic(), 0, 0

    def count(room: Room) -> None:
        nonlocal ticks, on_time
        if room.authority:
            ticks, on_time = ticks + 1, on_time + (time.monotonic() < due)

    while True:
        time.sleep(max(due - time.monotonic(), 0))
        now = time.monotonic()
        while pipe.poll():
            if (letters := pipe.recv()) is None:
                return Punctuality(ticks, on_time)
            rooms.deliver(letters, now)
        due += 1 / TICK_RATE
        rooms.tick(now, count)
        if letters := rooms.take_letters():
            pipe.send(letters)
        due = max(due, time.monotonic() - _MOST_BACKLOG)
