"""A server: its socket, its store, its workers, and the loop that carries letters between them."""

import os
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from multiprocessing.connection import wait

from game.content.catalog import Content
from game.errors import BadInputError, RunError, printable
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode, network_addresses
from game.net.server.gateway import Gateway
from game.net.server.mail import Kind, Letter, RoomSettings
from game.net.server.pool import Worker
from game.net.server.store import Store, path_of, ports_used
from game.net.server.worker import Punctuality

_IDLE, _BREATH = 0.02, 0.002  # Seconds. A short rest lets packets gather, and they cost less in batches.
_FAREWELL = 0.6


def _listen(host: str, ports: list[int]) -> socket.socket:
    """On the first of those that is free."""
    try:
        family = socket.AF_INET if ip_address(host).version == 4 else socket.AF_INET6
    except ValueError:
        raise BadInputError(
            f"--bind: {printable(host[:80])!r} should be an address, such as {LOOPBACK}"
        ) from None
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
        """Port 0 is that of the last server like this one if it is free, so that its codes still work."""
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
        self._gateway = Gateway(self._socket, self.store, time.monotonic())
        count = min(workers or os.cpu_count() or 1, rooms)
        self._shares = [list(range(first, rooms, count)) for first in range(count)]
        self._workers: list[Worker] = []
        self.stopping = threading.Event()

    @property
    def codes(self) -> list[tuple[JoinCode, JoinCode]]:
        """For each room, the one to play and the one to watch."""
        address, fingerprint = self.address, self.store.identity.fingerprint
        if ip_address(address.host).is_unspecified:
            address = address._replace(host=next(iter(network_addresses()), LOOPBACK))
        return [
            (
                JoinCode(address, fingerprint, room.secret),
                JoinCode(address, fingerprint, room.watch_secret, True),
            )
            for room in self.store.rooms
        ]

    @property
    def punctuality(self) -> Punctuality:
        """Once it has stopped."""
        return Punctuality(*map(sum, zip(*(worker.punctuality for worker in self._workers), strict=True)))

    def __enter__(self) -> "Server":
        with ExitStack() as undo:
            undo.push(self)
            self._workers += map(self._hire, self._shares)
            while not (all(worker.is_ready for worker in self._workers) or self.stopping.is_set()):
                self._turn()
            undo.pop_all()
        return self

    def run(self) -> None:
        """Until `stopping` is set."""
        while not self.stopping.is_set():
            self._turn()

    def __exit__(self, *_error: object) -> None:
        self._gateway.dismiss_all("stopped", began := time.monotonic())
        for worker in self._workers:
            worker.ask_to_stop()
        while not self._gateway.is_empty and (now := time.monotonic()) < began + _FAREWELL:
            self._gateway.receive(now)
            self._gateway.flush(now)
            time.sleep(_IDLE)
        for worker in self._workers:
            self._carry(worker.last_letters(), time.monotonic())
        self.store.close()
        self._socket.close()

    def _hire(self, rooms: list[int]) -> Worker:
        return Worker(
            self._data, self._settings, {number: self.store.rooms[number].state for number in rooms}
        )

    def _turn(self) -> None:
        ready = wait([self._socket, *(worker.pipe for worker in self._workers)], _IDLE)
        gateway, workers, now = self._gateway, self._workers, time.monotonic()
        gateway.receive(now)
        for place, worker in enumerate(workers):
            if worker.pipe in ready:
                if (letters := worker.collect()) is None:
                    workers[place] = self._replace(worker, now)
                else:
                    self._carry(letters, now)
        gateway.flush(now)
        for letter in gateway.letters:
            workers[letter[1] % len(workers)].waiting.append(letter)
        gateway.letters.clear()
        for worker in workers:
            worker.dispatch()
        time.sleep(_BREATH)

    def _carry(self, letters: list[Letter], now: float) -> None:
        for kind, room, link, body in letters:
            if kind == Kind.SAVE:
                self.store.put(room, body)
            else:
                self._gateway.deliver(kind, link, body, now)

    def _replace(self, dead: Worker, now: float) -> Worker:
        if not dead.is_ready:
            raise RunError("a worker process could not start")
        print("spellforge: a worker process died; its rooms reopen at their last shops", file=sys.stderr)
        dead.ask_to_stop()
        dead.last_letters()
        self._gateway.dismiss_all("crashed", now, dead.rooms)
        return self._hire(dead.rooms)
