"""A server: its socket, its store, its workers, and the loop that carries envelopes between them."""

import os
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_address
from multiprocessing.connection import wait

from game.content.catalog import Content
from game.errors import BadInputError, RunError, printable
from game.net import clock
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode, network_addresses
from game.net.server.envelopes import Envelope, Kind, RoomSettings
from game.net.server.gateway import Gateway
from game.net.server.store import Store, path_of, ports_used
from game.net.server.worker import Punctuality
from game.net.server.worker_process import WorkerProcess

_POLL_TIMEOUT = 0.02  # The most seconds that the loop waits for a packet or an envelope.
_BATCH_DELAY = 0.002  # Seconds of sleep after each step. Packets gather meanwhile, and cost less in a batch.
_GOODBYE_TIME = 0.6  # Seconds that a stopping server spends delivering its `Goodbye` messages.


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
        ready = wait([self._socket, *(worker.pipe for worker in self._workers)], _POLL_TIMEOUT)
        self.step([worker for worker in self._workers if worker.pipe in ready])
        clock.sleep(_BATCH_DELAY)

    def step(self, readable: list[WorkerProcess]) -> None:
        """Moves packets and envelopes once, without waiting. `readable` workers have sent something."""
        gateway, workers, now = self._gateway, self._workers, clock.now()
        gateway.receive(now)
        for place, worker in enumerate(workers):
            if worker in readable:
                if (envelopes := worker.collect()) is None:
                    workers[place] = self._replace(worker, now)
                else:
                    self._handle_envelopes(envelopes, now)
        gateway.flush(now)
        for envelope in gateway.envelopes:
            workers[envelope[1] % len(workers)].waiting.append(envelope)
        gateway.envelopes.clear()
        for worker in workers:
            worker.dispatch()

    def _handle_envelopes(self, envelopes: list[Envelope], now: float) -> None:
        for kind, room, link, body in envelopes:
            if kind == Kind.SAVE:
                self.store.put(room, body)
            else:
                self._gateway.deliver(kind, link, body, now)

    def _replace(self, dead: WorkerProcess, now: float) -> WorkerProcess:
        if not dead.is_ready:
            raise RunError("a worker process could not start")
        print("spellforge: a worker process died; its rooms reopen at their last shops", file=sys.stderr)
        dead.ask_to_stop()
        dead.join()
        self._gateway.drop_all("crashed", now, dead.rooms)
        return self._start_worker(dead.rooms)
