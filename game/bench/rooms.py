"""Times a real server, with rooms of four players in a late wave, over real connections."""

import multiprocessing
import os
import tempfile
import threading
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection as Pipe
from typing import Any

from game.bench.late_party import late_party
from game.campaign.state import MOST_SEATS, RunState
from game.content.catalog import Content
from game.errors import RunError
from game.net.client.connection import Connection
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Inputs, Ticks
from game.net.protocol.inputs import Row, write_column
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode
from game.net.server.envelopes import RoomSettings
from game.net.server.seating import Holder, SavedRoom
from game.net.server.server import Server
from game.sim.core.maths import TICK_RATE
from game.sim.world import RULES_VERSION

ROOMS = 10  # The number of rooms at scale 1.
LEAST_TICKS = 30 * TICK_RATE  # A wave takes a while to get crowded.
_LAG = 14  # Ticks that each datagram repeats, as at a round trip of 150 ms.
_GRACE_SECONDS = 30.0
_UPDATES_APART = 4  # The rooms start this many updates apart. There are 30 updates a second.


@dataclass(frozen=True)
class Capacity:
    rooms: int
    ticks: int
    on_time: float  # The share of the ticks that ran on time.
    one_core: bool  # False with several workers, and on a system that cannot pin a process to one core.
    kb_down: float  # Kilobytes per second to each player, without the IP and UDP headers.

    def text(self) -> str:
        return (
            f"{self.rooms} rooms of four{' on one core' if self.one_core else ''}, {self.ticks:,} ticks: "
            f"{self.on_time:.2%} on time\n{self.kb_down:.1f} kB/s down to each player"
        )

    def to_data(self) -> dict[str, Any]:
        return {"scene": "rooms", **vars(self)}


def _token(seat: int) -> str:
    return f"{seat:032x}"


def _windows(rows: list[Row], seat: int) -> list[bytes]:
    """Encodes the seat's `_LAG` inputs from each tick on. All rooms share them. The last one is empty."""
    controls = [row[seat] for row in rows]
    return [write_column(controls[first : first + _LAG]) for first in range(len(rows) + 1)]


class _ReplayClient:
    """Plays back a seat's inputs and simulates nothing, so that a hundred fit in one process."""

    def __init__(self, code: JoinCode, seat: int, windows: list[bytes], now: float) -> None:
        hello = m.Hello(
            protocol=m.PROTOCOL, rules=RULES_VERSION, secret=code.secret.hex(), tokens=[_token(seat)]
        )
        self.connection, self._windows = Connection(code, None, hello, now), windows
        self.turn: int | None = None
        self.tick = 0

    def update(self, now: float) -> None:
        messages, datagrams = self.connection.poll(now)
        if self.connection.failure:
            raise RunError(f"a benchmark's player failed: {self.connection.trouble}")
        for message in messages:
            self.turn = message.turn if isinstance(message, m.Party) else self.turn
        if datagrams:
            self.tick = max(self.tick, Ticks.last_tick(datagrams[-1]))
        if self.turn is not None:
            first = max(self.tick - _LAG // 3, 0)
            head = Inputs(self.turn, max(self.tick - _LAG, 0), first + 1, now, []).head()
            self.connection.send_datagram(head + self._windows[min(first, len(self._windows) - 1)])
            self.connection.flush(now)


def _serve(
    pipe: Pipe, data: dict[str, Any], state: RunState, rooms: int, workers: int, home: str, core: int | None
) -> None:
    os.environ["SPELLFORGE_HOME"] = home
    if core is not None:
        os.sched_setaffinity(0, {core})  # The server's worker process inherits this.
    saved = SavedRoom(holders=[Holder(name="", token=_token(seat)) for seat in range(MOST_SEATS)], run=state)
    server = Server(
        Content.from_data(data), Address(LOOPBACK, 0), RoomSettings(), rooms=rooms, workers=workers
    )
    for number in range(rooms):
        server.store.put(number, saved.model_dump_json())
    with server:
        pipe.send([code for code, _watch_code in server.codes])
        threading.Thread(target=_stop_when_told, args=(pipe, server), daemon=True).start()
        server.run()
    pipe.send(server.punctuality)


def _stop_when_told(pipe: Pipe, server: Server) -> None:
    pipe.poll(None)
    server.stopping.set()


def time_rooms(content: Content, rooms: int, ticks: int, workers: int = 1) -> Capacity:
    """With one worker, the whole server is kept on one core and the players on the others."""
    state, rows = late_party(content, max(ticks, LEAST_TICKS) / TICK_RATE)
    cores = sorted(os.sched_getaffinity(0)) if workers == 1 and hasattr(os, "sched_getaffinity") else []
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    with tempfile.TemporaryDirectory() as home:
        arguments = (theirs, content.to_data(), state, rooms, workers, home, cores[-1] if cores else None)
        process = context.Process(target=_serve, args=arguments)
        process.start()
        theirs.close()
        try:
            if len(cores) > 1:
                os.sched_setaffinity(0, cores[:-1])
            kb_down = _play(pipe.recv(), rows)
            pipe.send(None)
            fought, on_time = pipe.recv()
        except EOFError:
            raise RunError("the benchmark's server died") from None
        finally:
            pipe.close()
            process.join()
            if cores:
                os.sched_setaffinity(0, cores)
    return Capacity(rooms, fought, round(on_time / max(fought, 1), 4), bool(cores), round(kb_down, 2))


def _play(codes: list[JoinCode], rows: list[Row]) -> float:
    """Plays the wave and returns `kb_down`. Rooms start close together, so their busiest times overlap."""
    windows = [_windows(rows, seat) for seat in range(MOST_SEATS)]
    began = time.perf_counter()
    clients = [
        _ReplayClient(code, seat, windows[seat], began) for code in codes for seat in range(MOST_SEATS)
    ]
    while any(client.turn is None for client in clients):
        _update_all(clients)
    for number, client in enumerate(clients):
        client.connection.send(m.Ready(turn=client.turn or 0, ready=True))
        if number % MOST_SEATS == MOST_SEATS - 1:
            for _ in range(_UPDATES_APART):
                _update_all(clients)
    began, before = time.perf_counter(), sum(client.connection.bytes_down for client in clients)
    while min(client.tick for client in clients) < len(rows) - _LAG:
        _update_all(clients)
        if time.perf_counter() - began > len(rows) / TICK_RATE + _GRACE_SECONDS:
            break
    received = sum(client.connection.bytes_down for client in clients) - before
    for client in clients:
        client.connection.close(time.perf_counter())
    return received / len(clients) / (time.perf_counter() - began) / 1000


def _update_all(clients: list[_ReplayClient]) -> None:
    began = time.perf_counter()
    for client in clients:
        client.update(time.perf_counter())
    time.sleep(max(began + 2 / TICK_RATE - time.perf_counter(), 0))
