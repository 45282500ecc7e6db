"""The server's one socket. It keeps the connections, and admits only clients that know a room's secret."""

import socket
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from typing import Any

from qh3._hazmat import Buffer
from qh3.quic.connection import QuicConnection
from qh3.quic.packet import QuicPacketType, pull_quic_header

from game.net.protocol import limits
from game.net.protocol import messages as m
from game.net.protocol.limits import TokenBucket
from game.net.protocol.link import (
    CONNECTION_ID_BYTES,
    BadMessageError,
    Link,
    no_quic_errors,
    server_configuration,
)
from game.net.server.envelopes import Envelope, Kind
from game.net.server.store import Store
from game.sim.world import RULES_VERSION

_PACKETS_AT_ONCE = 512
_LEAST_FIRST_PACKET = 1200  # Bytes. QUIC requires this, so a reply is never much larger than its request.
_LINGER = 2.0  # Seconds that a dropped client is kept, so that its `Goodbye` can arrive.
_TIMER_INTERVAL, _PING_INTERVAL = 0.02, 1.0  # Seconds between timer checks, and between ping reports.
_LONG_HEADER = 0x80  # This bit of the first byte marks a handshake packet.
_MOST_IDS = 256  # QUIC connection ids for one client.
_ACK_WAIT = 0.04  # Seconds after a fight's datagram, in which the next one is expected.
_SLOW_PING_MS = 200  # From this round trip on, a late acknowledgement could let QUIC's send window fill up.


@dataclass(eq=False)
class _Client:
    number: int
    link: Link
    host: str
    deadline: float | None  # When to give up waiting for its `Hello`, or delivering its `Goodbye`.
    room: int | None = None
    is_leaving: bool = False
    is_near: bool = True  # Its round trip is under `_SLOW_PING_MS`.
    waits_until: float = 0.0  # Until then, an acknowledgement waits for the fight's next datagram.
    is_waiting: bool = False
    ids: list[bytes] = field(default_factory=list)


class Gateway:
    """Collects what clients send to rooms in `envelopes`. An error on one connection ends only that one."""

    def __init__(self, listener: socket.socket, store: Store, now: float) -> None:
        self._socket = listener
        self._configuration = server_configuration(*store.identity)
        # Keyed by a hash of each secret, so that the time a look-up takes reveals nothing about a secret.
        self._rooms_by_secret = {
            sha256(secret).digest(): (number, kind)
            for number, room in enumerate(store.rooms)
            for secret, kind in ((room.secret, Kind.PLAYER_JOINED), (room.watch_secret, Kind.WATCHER_JOINED))
        }
        self.envelopes: list[Envelope] = []
        self.closed_rooms: set[int] = set()
        self._clients: dict[int, _Client] = {}
        self._by_id: dict[bytes, _Client] = {}
        self._numbers = count(1)
        self._handshake_rate = TokenBucket(limits.HANDSHAKES_A_SECOND, now, burst_seconds=1)
        self._join_rates = [TokenBucket(limits.JOINS_A_SECOND, now) for _room in store.rooms]
        self._to_flush: set[_Client] = set()
        self._checked_at = self._pinged_at = now

    @property
    def is_empty(self) -> bool:
        return not self._clients

    def receive(self, now: float) -> None:
        for _ in range(_PACKETS_AT_ONCE):
            try:
                packet, sender = self._socket.recvfrom(2048)
            except BlockingIOError:
                return
            except OSError:  # Windows reports here that an earlier packet found nobody, or was too long.
                continue
            if packet and (client := self._client_for(packet, sender, now)):
                self._handle_packet(client, packet, sender, now)

    def deliver(self, kind: int, number: int, body: Any, now: float) -> None:
        if (client := self._clients.get(number)) is None or client.is_leaving:
            return
        if kind == Kind.SEND_DATAGRAM:
            client.link.send_datagram(body)
            client.waits_until = now + _ACK_WAIT if client.is_near else now
        elif kind == Kind.SEND_MESSAGE:
            client.link.send(body)
        else:
            self._drop(client, body, now)
        self._to_flush.add(client)

    def drop_all(self, reason: m.Reason, now: float, rooms: list[int] | None = None) -> None:
        for client in self._clients.values():
            if rooms is None or client.room in rooms:
                self._drop(client, reason, now)

    def close_room(self, room: int, now: float) -> None:
        """Tells the room's clients that it is closed, and from now on tells the same to all who come."""
        self.closed_rooms.add(room)
        self.drop_all("closed", now, [room])

    def flush(self, now: float) -> None:
        if now - self._checked_at >= _TIMER_INTERVAL:
            self._check_timers(now)
        for client in self._to_flush:
            client.is_waiting = False
            for packet, address in client.link.outgoing(now):
                with suppress(OSError):  # The packet is then lost, which QUIC handles.
                    self._socket.sendto(packet, address)
        self._to_flush.clear()

    def _flush_or_wait(self, client: _Client, now: float) -> None:
        """In a fight, an acknowledgement goes with the next datagram, which halves the number of packets."""
        if now < client.waits_until and not (client.link.has_unsent or client.link.backlog):
            client.is_waiting = True
        else:
            self._to_flush.add(client)

    def _client_for(self, packet: bytes, sender: Any, now: float) -> _Client | None:
        if not packet[0] & _LONG_HEADER:
            return self._by_id.get(packet[1 : 1 + CONNECTION_ID_BYTES])
        header = None
        with no_quic_errors():
            header = pull_quic_header(Buffer(data=packet), CONNECTION_ID_BYTES)
        if header is None:
            return None
        if client := self._by_id.get(header.destination_cid):
            return client
        opens = header.packet_type == QuicPacketType.INITIAL and len(packet) >= _LEAST_FIRST_PACKET
        if not (opens and header.version in self._configuration.supported_versions):
            return None
        return self._open(header.destination_cid, sender[0], now) if self._handshake_rate.spend(now) else None

    def _open(self, first_id: bytes, host: str, now: float) -> _Client | None:
        unverified = Counter(client.host for client in self._clients.values() if client.room is None)
        if unverified.total() >= limits.UNVERIFIED or unverified[host] >= limits.UNVERIFIED_PER_ADDRESS:
            return None
        quic = QuicConnection(configuration=self._configuration, original_destination_connection_id=first_id)
        link = Link(quic, limits.FROM_CLIENT, now)
        link.ids_issued += (first_id, quic.host_cid)
        client = _Client(next(self._numbers), link, host, deadline=now + limits.HELLO_TIMEOUT)
        self._clients[client.number] = client
        return client

    def _handle_packet(self, client: _Client, packet: bytes, sender: Any, now: float) -> None:
        link = client.link
        try:
            link.receive(packet, sender, now)
            if len(client.ids) > _MOST_IDS:
                raise BadMessageError("it changes its connection's id too often")
            for body in link.messages:
                if client.room is not None:
                    self.envelopes.append((Kind.MESSAGE.value, client.room, client.number, body))
                elif not client.is_leaving:
                    self._handle_hello(client, m.from_client(body), now)
            if client.room is not None:
                for data in link.datagrams:
                    self.envelopes.append((Kind.DATAGRAM.value, client.room, client.number, data))
        except BadMessageError:
            if client.is_leaving:
                self._remove(client)
                return
            self._drop(client, "misbehaved", now)
        self._flush_or_wait(client, now)
        for id_ in link.ids_issued:
            client.ids.append(id_)
            self._by_id[id_] = client
        for taken in (link.messages, link.datagrams, link.ids_issued):
            taken.clear()

    def _handle_hello(self, client: _Client, hello: m.FromClient, now: float) -> None:
        if not isinstance(hello, m.Hello):
            raise BadMessageError("it did not say hello")
        entry = self._rooms_by_secret.get(sha256(bytes.fromhex(hello.secret)).digest())
        if hello.protocol != m.PROTOCOL:
            self._drop(client, "other_version", now)
        elif entry is None:
            self._drop(client, "wrong_code", now)
        elif entry[1] == Kind.PLAYER_JOINED and hello.rules != RULES_VERSION:
            self._drop(client, "other_version", now)
        elif entry[0] in self.closed_rooms:
            self._drop(client, "closed", now)
        elif not self._join_rates[entry[0]].spend(now):
            raise BadMessageError("its room is entered too often")
        else:
            client.room, client.deadline = entry[0], None
            self.envelopes.append((entry[1].value, entry[0], client.number, hello))

    def _drop(self, client: _Client, reason: m.Reason, now: float) -> None:
        if not client.is_leaving:
            self._leave_room(client)
            client.is_leaving, client.deadline = True, now + _LINGER
            client.link.send(m.packed(m.Goodbye(reason=reason)))
            self._to_flush.add(client)

    def _leave_room(self, client: _Client) -> None:
        if client.room is not None:
            self.envelopes.append((Kind.LEFT.value, client.room, client.number, None))
            client.room = None

    def _remove(self, client: _Client) -> None:
        self._leave_room(client)
        client.link.close()
        self._to_flush.add(client)
        del self._clients[client.number]
        for id_ in client.ids:
            self._by_id.pop(id_, None)

    def _check_timers(self, now: float) -> None:
        self._checked_at, reports_pings = now, now - self._pinged_at >= _PING_INTERVAL
        self._pinged_at = now if reports_pings else self._pinged_at
        for client in list(self._clients.values()):
            link = client.link
            try:
                if link.run_timers(now) or (client.is_waiting and now >= client.waits_until):
                    self._flush_or_wait(client, now)
            except BadMessageError:
                link.ended = 1
            deadline = link.heard_at + limits.SILENCE_TIMEOUT if client.deadline is None else client.deadline
            is_late = now > deadline
            if is_late or link.ended is not None or (reports_pings and link.backlog > limits.BACKLOG_BYTES):
                self._remove(client)
            elif reports_pings and client.room is not None:
                client.is_near = link.ping_ms < _SLOW_PING_MS
                self.envelopes.append((Kind.PING.value, client.room, client.number, link.ping_ms))
