"""A client's connection to a room: it connects, sends `Hello`, and reconnects after an outage."""

import socket
import threading
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, Literal

from qh3.quic.connection import QuicConnection

from game.i18n import N_, _
from game.net import clock
from game.net.protocol import limits, watcher_frames
from game.net.protocol import messages as m
from game.net.protocol.join_codes import Address, JoinCode
from game.net.protocol.link import BadMessageError, Link, client_configuration

Failure = m.Reason | Literal["no_answer", "no_such_host", "other_server", "lost", "nonsense"]
_FAILURE_TEXTS: dict[Failure, str] = {
    "wrong_code": N_("the server at {address} has no room with that code"),
    "other_version": N_("the server at {address} runs another version of Spellforge"),
    "full": N_("the room is full"),
    "begun": N_("the run in that room has begun without you; a watch code can still watch it"),
    "seat_in_use": N_("the room is full, and your seat in it is held by another copy of the game"),
    "misbehaved": N_("the server dropped this game for a message that it could not accept"),
    "crashed": N_("the room crashed"),
    "stopped": N_("the server has stopped"),
    "closed": N_("the server closed the room, because its game froze twice; a mod may be the cause"),
    "no_answer": N_("no answer from {address}; friends need a shared network, a VPN or a forwarded UDP port"),
    "no_such_host": N_("{address} cannot be found or reached from here"),
    "other_server": N_("the server at {address} is not the one that made this code"),
    "lost": N_("the connection to {address} was lost"),
    "nonsense": N_("the server at {address} sent something unsound: {cause}"),
}
_CONNECT_TIMEOUT = 7.0  # Seconds to wait for the server's first answer.
_RECONNECT_TIMEOUT = 30.0  # Seconds to try to reconnect. A server that was killed may be started again.
_RETRY_DELAY = 3.0  # Seconds before another handshake, when one gets no answer.
_BUSY_SEAT_DELAY = 0.5  # Seconds before another attempt, when the seat is in use or the room has crashed.
_KEEP_ALIVE_INTERVAL = 0.2  # Seconds without a `poll` before `keep_alive` steps in, and between its calls.
_LONGEST_STALL = 120.0  # Seconds without a `poll`, after which the game has hung and should free its seat.
_DATAGRAMS_HELD = 120  # For the next `poll`. The server sends again what the others held.
_PACKETS_AT_ONCE = 512
_TLS_ALERTS = range(0x100, 0x200)  # The QUIC error codes of a failed TLS handshake.


class Connection:
    """Call `poll` on every frame. Nothing blocks, except the look-up of a host name in the constructor."""

    def __init__(self, code: JoinCode, address: Address | None, hello: m.Hello, now: float) -> None:
        self.address = address or code.address
        self.is_joined = False  # The server has sent `Welcome` on the current link.
        self.failure: Failure | None = None
        self.bytes_down = 0
        self._hello, self._configuration = hello, client_configuration(code.fingerprint)
        self._has_joined = self._has_sent_hello = self._seat_was_in_use = False
        self._trying_since, self._connect_at, self._cause = now, now, ""
        self._polled_at = self._kept_alive_at = now
        self._lock, self._closed = threading.RLock(), threading.Event()  # For the thread of `keep_alive`.
        self._link: Link | None = None
        self._target: Any
        self._socket: socket.socket | None = None
        try:
            family, kind, *_rest, self._target = socket.getaddrinfo(*self.address, type=socket.SOCK_DGRAM)[0]
            self._socket = socket.socket(family, kind)
            self._socket.setblocking(False)
            if ip_address(self._target[0]).is_loopback:
                self._socket.bind(("127.0.0.1" if family == socket.AF_INET else "::1", 0))
            self._socket.connect(self._target)
        except (OSError, ValueError):
            self.fail("no_such_host")

    @property
    def is_interrupted(self) -> bool:
        return self._has_joined and not self.is_joined and not self.failure

    @property
    def trouble(self) -> str:
        """The failure as a translated message, or "" if there is none."""
        return (
            _(_FAILURE_TEXTS[self.failure]).format(address=self.address, cause=self._cause)
            if self.failure
            else ""
        )

    def poll(self, now: float) -> tuple[list[m.FromServer | bytes], list[bytes]]:
        """Returns the new messages and the new datagrams. A message of type `bytes` is a watcher's frame."""
        messages: list[m.FromServer | bytes] = []
        datagrams: list[bytes] = []
        with self._lock:
            self._polled_at = now = max(now, self._kept_alive_at)
            if not self.failure and now >= self._connect_at and not (self._link and self._link.is_secure):
                self._connect(now)
            if link := self._link:
                try:
                    self._receive(link, now)
                    messages = [self._handle_message(body, now) for body in link.messages]
                except BadMessageError as error:
                    self.fail("nonsense", str(error))
                datagrams, link.messages, link.datagrams = link.datagrams, [], []
            self._check_timeouts(now)
            self.flush(now)
        return messages, datagrams

    def keep_alive(self, now: float) -> None:
        """Answers the server while nobody calls `poll`. What arrives is held for the next `poll`."""
        with self._lock:
            link = self._link
            if not (link and _KEEP_ALIVE_INTERVAL < now - self._polled_at < _LONGEST_STALL):
                return
            if sum(map(len, link.messages)) > limits.BACKLOG_BYTES:
                return
            self._kept_alive_at = now
            try:
                self._receive(link, now)
            except BadMessageError as error:
                self.fail("nonsense", str(error))
            del link.datagrams[_DATAGRAMS_HELD:]
            self.flush(now)

    def keep_alive_in_background(self) -> None:
        """Calls `keep_alive` until `close`. On Windows, a window has no frames while it is being dragged."""

        def repeat() -> None:
            while not self._closed.wait(_KEEP_ALIVE_INTERVAL):
                self.keep_alive(clock.now())

        threading.Thread(target=repeat, name="keep-alive", daemon=True).start()

    def send(self, message: m.FromClient) -> None:
        with self._lock:
            if self._link and self.is_joined:
                self._link.send(m.packed(message))

    def send_datagram(self, datagram: bytes) -> None:
        with self._lock:
            if self._link and self.is_joined:
                self._link.send_datagram(datagram)

    def flush(self, now: float) -> None:
        with self._lock:
            for packet, _address in self._link.outgoing(max(now, self._kept_alive_at)) if self._link else ():
                assert self._socket
                with suppress(OSError):  # The packet is then lost, which QUIC handles.
                    self._socket.send(packet)

    def fail(self, failure: Failure, cause: str = "") -> None:
        with self._lock:
            if not self.failure:
                self.failure, self._cause = failure, cause
                self.close(self._link.heard_at if self._link else 0.0)

    def close(self, now: float) -> None:
        with self._lock:
            self.send(m.Bye())
            self.flush(now)
            self._disconnect(now)
            self._connect_at = float("inf")
            self._closed.set()
            if self._socket:
                self._socket.close()

    def _connect(self, now: float) -> None:
        self._disconnect(now)
        quic = QuicConnection(configuration=self._configuration)
        quic.connect(self._target, now)
        self._link, self._connect_at = Link(quic, limits.FROM_SERVER, now), now + _RETRY_DELAY
        self._has_sent_hello = False

    def _disconnect(self, now: float) -> None:
        if self._link:
            self._link.close()
            self.flush(now)
        self._link, self.is_joined = None, False

    def _receive(self, link: Link, now: float) -> None:
        assert self._socket
        for _packet in range(_PACKETS_AT_ONCE):
            try:
                packet = self._socket.recv(2048)
            except BlockingIOError:
                break
            except OSError:  # An earlier packet found nobody.
                continue
            self.bytes_down += len(packet)
            link.receive(packet, self._target, now)
        link.run_timers(now)
        if link.is_secure and not self._has_sent_hello:  # Send the secret only to a verified server.
            self._has_sent_hello = True
            link.send(m.packed(self._hello))

    def _handle_message(self, body: bytes, now: float) -> m.FromServer | bytes:
        if body.startswith(watcher_frames.FRAME_TAG):
            return body
        message = m.from_server(body)
        if isinstance(message, m.Welcome) and not self.failure:
            self.is_joined = self._has_joined = True
            self._seat_was_in_use = False
            tokens = [message.token] if message.token else []
            self._hello = self._hello.model_copy(update={"tokens": tokens, "returning": True})
        elif isinstance(message, m.Goodbye) and message.reason in ("seat_in_use", "crashed"):
            # Try again: the server will soon notice that the old link is dead, or reopen the room.
            self._seat_was_in_use = message.reason == "seat_in_use"
            self._trying_since = now if self.is_joined else self._trying_since
            self._disconnect(now)
            self._connect_at = now + _BUSY_SEAT_DELAY
        elif isinstance(message, m.Goodbye):
            self.is_joined = False
            self.fail(message.reason)
        return message

    def _check_timeouts(self, now: float) -> None:
        link = self._link
        if link and link.ended in _TLS_ALERTS and not link.is_secure:
            self.fail("other_server")
        elif (
            link
            and link.is_secure
            and (link.ended is not None or now - link.heard_at > limits.SILENCE_TIMEOUT)
        ):
            if self.is_joined:  # Time in which this machine slept does not count as trying.
                self._trying_since = max(link.heard_at, now - limits.SILENCE_TIMEOUT)
            self._disconnect(now)
        if self.is_joined or self.failure:
            return
        tried = now - self._trying_since
        if self._has_joined and tried > _RECONNECT_TIMEOUT:
            self.fail("lost")
        elif not self._has_joined and tried > _CONNECT_TIMEOUT and self._seat_was_in_use:
            self.fail("seat_in_use")
        elif not self._has_joined:
            # A server that has answered gets more time: its data may be large and the network slow.
            has_answered = self._link and self._link.is_secure
            if tried > (_RECONNECT_TIMEOUT if has_answered else _CONNECT_TIMEOUT):
                self.fail("no_answer")
