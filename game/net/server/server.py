"""A server: its socket, its store, its workers, and the loop that carries envelopes between them."""

import gc
import os
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_address
from select import select

from game.content.catalog import Content
from game.errors import BadInputError, RunError, printable
from game.net import clock
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode, network_addresses
from game.net.server.envelopes import Envelope, Kind, Punctuality, RoomSettings
from game.net.server.gateway import Gateway
from game.net.server.store import Store, path_of, ports_used
from game.net.server.watchdog import STUCK_AFTER
from game.net.server.worker_process import WorkerProcess

_POLL_TIMEOUT = 0.02  # The most seconds that a server with no clients waits for a packet.
_BATCH_DELAY = 0.002  # Seconds of sleep after each step. Packets gather meanwhile, and cost less in a batch.
_GOODBYE_TIME = 0.6  # Seconds that a stopping server spends delivering its `Goodbye` messages.


def _log(line: str) -> None:
    print(f"spellforge: {line}", file=sys.stderr)


def _listen(host: str, ports: list[int]) -> socket.socket:
    """Returns a socket that is bound to the first free one of `ports`."""
    try:
        family = socket.AF_INET if ip_address(host).version == 4 else socket.AF_INET6
    except ValueError:
        shown = printable(host[:80])
        raise BadInputError(f"--bind: {shown!r} should be an address, such as {LOOPBACK}") from None
    listener = socket.socket(family, socket.SOCK_DGRAM)
    listener.setblocking(False)
    with suppress(OSError):
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**21)
    for port in ports:
        try:
            if family == socket.AF_INET6 and ip_address(host).is_unspecified:
                # The join codes will hold an IPv4 address. On Windows, "::" is only IPv6 by default.
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            listener.bind((host, port))
        except OSError as error:
            cause = error.strerror
        else:
            return listener
    listener.close()
    raise RunError(f"cannot listen on {Address(host, ports[-1])}: {cause}")


class Server:
    """A context manager. Once it is entered, its rooms can be joined."""

    def __init__(
        self,
        content: Content,
        address: Address,
        settings: RoomSettings,
        *,
        rooms: int = 1,
        workers: int | None = None,
        fresh: bool = False,
    ) -> None:
        """With port 0, it first tries the ports of earlier such servers, so that their codes still work."""
        if not content.waves:
            raise BadInputError("waves.json has no waves")
        earlier = [] if address.port or fresh else ports_used(address.host, settings.players)
        self._socket = _listen(address.host, [*earlier, address.port])
        self.address = Address(*self._socket.getsockname()[:2])
        with ExitStack() as undo:
            undo.callback(self._socket.close)
            self.store = Store(path_of(self.address), rooms, settings.players, fresh)
            undo.pop_all()
        self._data, self._settings = content.to_data(), settings
        self._gateway = Gateway(self._socket, self.store, clock.now())
        count = min(workers or os.cpu_count() or 1, rooms)
        self._rooms_by_worker = [list(range(first, rooms, count)) for first in range(count)]
        self._workers: list[WorkerProcess] = []
        self._stuck_before: set[int] = set()  # Rooms.
        self.stopping = threading.Event()

    @property
    def codes(self) -> list[tuple[JoinCode, JoinCode]]:
        """For each room, the code to play and the code to watch."""
        address, fingerprint = self.address, self.store.identity.fingerprint
        if ip_address(address.host).is_unspecified:
            address = address._replace(host=next(iter(network_addresses()), LOOPBACK))
        code = partial(JoinCode, address, fingerprint)
        return [(code(room.secret), code(room.watch_secret, watches=True)) for room in self.store.rooms]

    @property
    def punctuality(self) -> Punctuality:
        """The sum over all workers. It is known only after the server has stopped."""
        return Punctuality(*map(sum, zip(*(worker.punctuality for worker in self._workers), strict=True)))

    def __enter__(self) -> "Server":
        with ExitStack() as undo:
            undo.push(self)
            self._workers += map(self._start_worker, self._rooms_by_worker)
            while not (all(worker.is_ready for worker in self._workers) or self.stopping.is_set()):
                self._wait_and_step()
            undo.pop_all()
        return self

    def run(self) -> None:
        """Serves until `stopping` is set."""
        gc.freeze()  # A full collection of the objects that the imports created would stall every room.
        while not self.stopping.is_set():
            self._wait_and_step()

    def __exit__(self, *_error: object) -> None:
        self._gateway.drop_all("stopped", began := clock.now())
        for worker in self._workers:
            worker.ask_to_stop()
        while not self._gateway.is_empty and (now := clock.now()) < began + _GOODBYE_TIME:
            self._gateway.receive(now)
            self._gateway.flush(now)
            clock.sleep(_POLL_TIMEOUT)
        for worker in self._workers:
            self._handle_envelopes(worker.join(), clock.now())
        self.store.close()
        self._socket.close()

    def _start_worker(self, rooms: list[int]) -> WorkerProcess:
        saved = {number: self.store.rooms[number].state for number in rooms}
        return WorkerProcess(self._data, self._settings, saved)

    def _wait_and_step(self) -> None:
        # No one call waits for both the socket and the pipes on Windows: `select` takes no pipes there, and
        # `multiprocessing.connection.wait` discards datagrams. So a server with clients polls both.
        if self._gateway.is_empty:
            select([self._socket], [], [], _POLL_TIMEOUT)
        self.step()
        clock.sleep(_BATCH_DELAY)

    def step(self) -> None:
        """Moves packets and envelopes once, without waiting, and replaces workers that are dead or stuck."""
        gateway, workers, now = self._gateway, self._workers, clock.now()
        gateway.receive(now)
        for place, worker in enumerate(workers):
            envelopes = worker.collect()
            self._handle_envelopes(envelopes or [], now)
            if envelopes is None:
                workers[place] = self._replace_dead(worker, now)
            elif worker.watchdog.is_stuck(now):
                workers[place] = self._replace_stuck(worker, now)
        gateway.flush(now)
        for envelope in gateway.envelopes:
            if (room := envelope[1]) not in gateway.closed_rooms:
                workers[room % len(workers)].waiting.append(envelope)
        gateway.envelopes.clear()
        for worker in workers:
            worker.dispatch()

    def _handle_envelopes(self, envelopes: list[Envelope], now: float) -> None:
        for kind, room, link, body in envelopes:
            if kind == Kind.SAVE:
                self.store.put(room, body)
            else:
                self._gateway.deliver(kind, link, body, now)

    def _replace_dead(self, dead: WorkerProcess, now: float) -> WorkerProcess:
        if self.stopping.is_set():
            return dead
        if not dead.is_ready:
            raise RunError("a worker process could not start")
        _log("a worker process died; its rooms reopen at their last shops")
        return self._replace(dead, now)

    def _replace_stuck(self, stuck: WorkerProcess, now: float) -> WorkerProcess:
        room = stuck.watchdog.room
        where = "" if room is None else f" in room {room + 1}"
        _log(f"a worker process was stuck{where} for {STUCK_AFTER:g} s; its rooms reopen at their last shops")
        if room in self._stuck_before:
            _log(f"room {room + 1} has been stuck twice, so it is closed until the server starts again")
            self._gateway.close_room(room, now)
        elif room is not None:
            self._stuck_before.add(room)
        return self._replace(stuck, now)

    def _replace(self, worker: WorkerProcess, now: float) -> WorkerProcess:
        worker.kill()
        self._gateway.drop_all("crashed", now, worker.rooms)
        return self._start_worker([room for room in worker.rooms if room not in self._gateway.closed_rooms])
