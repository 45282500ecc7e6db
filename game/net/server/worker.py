"""A worker process: it runs some of the rooms, 60 ticks a second."""

import gc
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection

from game.content.catalog import Content
from game.errors import printable
from game.match.warmup import warm_up_simulation
from game.net import clock
from game.net.protocol import messages
from game.net.server.envelopes import Envelope, Kind, Outbox, Punctuality, RoomSettings
from game.net.server.room import Room
from game.net.server.seating import SavedRoom
from game.net.server.watchdog import Watchdog
from game.sim.core.maths import TICK_RATE

_MOST_BACKLOG = 0.25  # Seconds. After a longer stall, the lost time is dropped instead of caught up.


class Rooms:
    """A worker's rooms. An exception in one room reopens that room at its last shop, and affects no other."""

    def __init__(
        self,
        content: Content,
        settings: RoomSettings,
        saved: dict[int, str],
        now: float,
        watchdog: Watchdog | None = None,
    ) -> None:
        self._content, self._settings, self._saved = content, settings, dict(saved)
        self._watchdog = watchdog or Watchdog()
        self._welcome = messages.Welcome(content=content.to_data())
        self._envelopes: list[Envelope] = []
        self.rooms = {number: self._open(number, now) for number in saved}
        self._watchdog.leave()

    def deliver(self, envelopes: Iterable[Envelope], now: float) -> None:
        for kind, number, link, body in envelopes:
            self._watchdog.enter(number)
            try:
                self.rooms[number].receive(kind, link, body, now)
            except Exception as error:
                self._reopen(number, error, now)
        self._watchdog.leave()

    def tick(self, now: float, after_each: Callable[[Room], None] | None = None) -> None:
        for number, room in self.rooms.items():
            self._watchdog.enter(number)
            try:
                room.tick(now)
            except Exception as error:
                self._reopen(number, error, now)
            if after_each:
                after_each(room)
        self._watchdog.leave()

    def take_envelopes(self) -> list[Envelope]:
        envelopes = self._envelopes.copy()
        self._envelopes.clear()
        self._saved.update((number, body) for kind, number, _link, body in envelopes if kind == Kind.SAVE)
        return envelopes

    def finish(self) -> None:
        for room in self.rooms.values():
            room.save()
            room.recorder.finish()

    def _open(self, number: int, now: float) -> Room:
        self._watchdog.enter(number)
        saved, outbox = SavedRoom.model_validate_json(self._saved[number]), Outbox(number, self._envelopes)
        return Room(self._content, self._welcome, self._settings, saved, outbox, now)

    def _reopen(self, number: int, error: Exception, now: float) -> None:
        print(printable(f"spellforge: room {number + 1} crashed with {error!r}; it reopens"), file=sys.stderr)
        self.rooms[number].recorder.end()
        self._envelopes += ((Kind.DROP.value, number, link, "crashed") for link in self.rooms[number].links)
        self.rooms[number] = self._open(number, now)


def work(pipe: Connection, watchdog: Watchdog) -> None:
    """Runs until it receives None or the pipe closes. It sends lists of envelopes, then its `Punctuality`."""
    try:
        data, settings, saved = pipe.recv()
    except (EOFError, OSError):
        return
    _warm_up()
    rooms = Rooms(Content.from_data(data), settings, saved, clock.now(), watchdog)
    gc.freeze()
    try:
        with suppress(EOFError, OSError):
            pipe.send([])
            punctuality = _tick_until_stopped(pipe, rooms)
            rooms.finish()
            pipe.send(rooms.take_envelopes())
            pipe.send(punctuality)
    finally:
        rooms.finish()


def _warm_up() -> None:
    """Kernels and pydantic validators are built on first use. Use them now, so that no fight stalls."""
    messages.packed(messages.Kickoff(turn=0, world=warm_up_simulation().save()))
    messages.from_client(messages.Bye().model_dump_json().encode())
    messages.packed(messages.Party(phase="lobby", turn=0, members=[], needed=None, difficulty=""))


def _tick_until_stopped(pipe: Connection, rooms: Rooms) -> Punctuality:
    due, ticks, on_time = clock.now(), 0, 0

    def count(room: Room) -> None:
        nonlocal ticks, on_time
        if room.authority:
            ticks, on_time = ticks + 1, on_time + (clock.now() < due)

    while True:
        clock.sleep(max(due - clock.now(), 0))
        now = clock.now()
        while pipe.poll():
            if (envelopes := pipe.recv()) is None:
                return Punctuality(ticks, on_time)
            rooms.deliver(envelopes, now)
        due += 1 / TICK_RATE
        rooms.tick(now, count)
        if envelopes := rooms.take_envelopes():
            pipe.send(envelopes)
        due = max(due, clock.now() - _MOST_BACKLOG)
