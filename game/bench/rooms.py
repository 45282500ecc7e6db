"""A real server held to one core, with late-wave rooms of four whose players are on real connections."""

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
from game.net.protocol.inputs import Row
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode
from game.net.server.mail import RoomSettings
from game.net.server.server import Server
from game.net.server.table import Holder, SavedRoom
from game.sim.core.maths import TICK_RATE
from game.sim.world import RULES_VERSION

ROOMS = 10  # At scale 1.
LEAST_TICKS = 30 * TICK_RATE  # A wave takes a while to thicken.
_LAG = 14  # Ticks that each datagram repeats, as at a round trip of 150 ms.
_JOINING = 30.0
_ROUNDS_APART = 4  # Of a thirtieth of a second.


@dataclass(frozen=True)
class Capacity:
    rooms: int
    ticks: int
    on_time: float  # The share of them.
    one_core: bool  # False where a process cannot be held to one.
    kb_down: float  # A second, to each player, without the IP and UDP headers.

    def text(self) -> str:
        return (
            f"{self.rooms} rooms of four{' on one core' if self.one_core else ''}, {self.ticks:,} ticks: "
            f"{self.on_time:.2%} on time\n{self.kb_down:.1f} kB/s down to each player"
        )

    def to_data(self) -> dict[str, Any]:
        return {"scene": "rooms", **vars(self)}


def _token(seat: int) -> str:
    return f"{seat:032x}"


class _Drone:
    """Plays back a seat's inputs and simulates nothing, so that a hundred fit in one process."""

    def __init__(self, code: JoinCode, seat: int, rows: list[Row], now: float) -> None:
        hello = m.Hello(
            protocol=m.PROTOCOL, rules=RULES_VERSION, secret=code.secret.hex(), tokens=[_token(seat)]
        )
        self.connection, self._keys = Connection(code, None, hello, now), [row[seat] for row in rows]
        self.turn: int | None = None
        self.tick = 0

    def update(self, now: float) -> None:
        said, datagrams = self.connection.poll(now)
        if self.connection.failure:
            raise RunError(f"a benchmark's player failed: {self.connection.trouble}")
        for message in said:
            self.turn = message.turn if isinstance(message, m.Party) else self.turn
        for ticks in map(Ticks.read, datagrams[-1:]):
            self.tick = max(self.tick, ticks.first + len(ticks.rows) - 1)
        if self.turn is not None:
            first = max(self.tick - _LAG // 3, 0)
            inputs = Inputs(
                self.turn, max(self.tick - _LAG, 0), first + 1, now, self._keys[first : first + _LAG]
            )
            self.connection.post(inputs.packed())
            self.connection.flush(now)


def _serve(
    pipe: Pipe, data: dict[str, Any], state: RunState, rooms: int, home: str, core: int | None
) -> None:
    os.environ["SPELLFORGE_HOME"] = home
    if core is not None:
        os.sched_setaffinity(0, {core})  # Its worker inherits that.
    saved = SavedRoom(holders=[Holder(name="", token=_token(seat)) for seat in range(MOST_SEATS)], run=state)
    server = Server(Content.from_data(data), Address(LOOPBACK, 0), RoomSettings(), rooms=rooms, workers=1)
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


def time_rooms(content: Content, rooms: int, ticks: int) -> Capacity:
    state, rows = late_party(content, max(ticks, LEAST_TICKS) / TICK_RATE)
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    with tempfile.TemporaryDirectory() as home:
        arguments = (theirs, content.to_data(), state, rooms, home, cores[-1] if cores else None)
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
    """Rooms begin a moment apart, so their thickest stretches still fall together."""
    began = time.perf_counter()
    drones = [_Drone(code, seat, rows, began) for code in codes for seat in range(MOST_SEATS)]
    while any(drone.turn is None for drone in drones):
        _round(drones)
    for number, drone in enumerate(drones):
        drone.connection.send(m.Ready(turn=drone.turn or 0, ready=True))
        if number % MOST_SEATS == MOST_SEATS - 1:
            for _ in range(_ROUNDS_APART):
                _round(drones)
    began, before = time.perf_counter(), sum(drone.connection.bytes_down for drone in drones)
    while min(drone.tick for drone in drones) < len(rows) - _LAG:
        _round(drones)
        if time.perf_counter() - began > len(rows) / TICK_RATE + _JOINING:
            break
    received = sum(drone.connection.bytes_down for drone in drones) - before
    for drone in drones:
        drone.connection.close(time.perf_counter())
    return received / len(drones) / (time.perf_counter() - began) / 1000


def _round(drones: list[_Drone]) -> None:
    began = time.perf_counter()
    for drone in drones:
        drone.update(time.perf_counter())
    time.sleep(max(began + 2 / TICK_RATE - time.perf_counter(), 0))
