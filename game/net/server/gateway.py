"""The server's one socket: it keeps the connections, and lets into a room only those who show its secret."""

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
from game.net.protocol.limits import Allowance
from game.net.protocol.link import (
    CONNECTION_ID_BYTES,
    BadMessageError,
    Link,
    server_configuration,
    surviving_quic,
)
from game.net.server.mail import Kind, Letter
from game.net.server.store import Store
from game.sim.world import RULES_VERSION

_PACKETS_AT_ONCE = 512
_LEAST_FIRST_PACKET = 1200  # QUIC's own rule, so that a reply is never much larger than what drew it.
_LINGER = 2.0  # Seconds for a goodbye to get through.
_SWEEP_GAP, _PINGS_GAP = 0.02, 1.0
_LONG_HEADER = 0x80
_MOST_IDS = 256


@dataclass(eq=False)
class _Guest:
    number: int
    link: Link
    host: str
    deadline: float | None  # For its greeting, or for its goodbye.
    room: int | None = None
    is_leaving: bool = False
    ids: list[bytes] = field(default_factory=list)


class Gateway:
    """Letters for the rooms gather in `letters`. A connection's fault ends that connection alone."""

    def __init__(self, listener: socket.socket, store: Store, now: float) -> None:
        self._socket = listener
        self._configuration = server_configuration(*store.identity)
        # By the digest of each secret, so that the time of a look-up says nothing of the secrets.
        self._doors = {
            sha256(secret).digest(): (number, kind)
            for number, room in enumerate(store.rooms)
            for secret, kind in ((room.secret, Kind.JOINED), (room.watch_secret, Kind.WATCHES))
        }
        self.letters: list[Letter] = []
        self._guests: dict[int, _Guest] = {}
        self._by_id: dict[bytes, _Guest] = {}
        self._numbers = count(1)
        self._handshakes = Allowance(limits.HANDSHAKES_A_SECOND, now, burst_seconds=1)
        self._entries = [Allowance(limits.ENTRIES_A_SECOND, now) for _room in store.rooms]
        self._to_flush: set[_Guest] = set()
        self._swept_at = self._pinged_at = now

    @property
    def is_empty(self) -> bool:
        return not self._guests

    def receive(self, now: float) -> None:
        for _ in range(_PACKETS_AT_ONCE):
            try:
                packet, sender = self._socket.recvfrom(2048)
            except BlockingIOError:
                return
            except OSError:  # Windows reports here that an earlier packet found nobody, or was too long.
                continue
            if packet and (guest := self._guest_for(packet, sender, now)):
                self._hear(guest, packet, sender, now)

    def deliver(self, kind: int, number: int, body: Any, now: float) -> None:
        if (guest := self._guests.get(number)) is None or guest.is_leaving:
            return
        if kind == Kind.POST:
            guest.link.post(body)
        elif kind == Kind.SEND:
            guest.link.send(body)
        else:
            self._dismiss(guest, body, now)
        self._to_flush.add(guest)

    def dismiss_all(self, reason: m.Reason, now: float, rooms: list[int] | None = None) -> None:
        for guest in self._guests.values():
            if rooms is None or guest.room in rooms:
                self._dismiss(guest, reason, now)

    def flush(self, now: float) -> None:
        if now - self._swept_at >= _SWEEP_GAP:
            self._sweep(now)
        for guest in self._to_flush:
            for packet, address in guest.link.outgoing(now):
                with suppress(OSError):  # It is then lost, like any other.
                    self._socket.sendto(packet, address)
        self._to_flush.clear()

    def _guest_for(self, packet: bytes, sender: Any, now: float) -> _Guest | None:
        if not packet[0] & _LONG_HEADER:
            return self._by_id.get(packet[1 : 1 + CONNECTION_ID_BYTES])
        header = None
        with surviving_quic():
            header = pull_quic_header(Buffer(data=packet), CONNECTION_ID_BYTES)
        if header is None:
            return None
        if guest := self._by_id.get(header.destination_cid):
            return guest
        opens = header.packet_type == QuicPacketType.INITIAL and len(packet) >= _LEAST_FIRST_PACKET
        if not (opens and header.version in self._configuration.supported_versions):
            return None
        return self._open(header.destination_cid, sender[0], now) if self._handshakes.spend(now) else None

    def _open(self, first_id: bytes, host: str, now: float) -> _Guest | None:
        strangers = Counter(guest.host for guest in self._guests.values() if guest.room is None)
        if strangers.total() >= limits.STRANGERS or strangers[host] >= limits.STRANGERS_AN_ADDRESS:
            return None
        quic = QuicConnection(configuration=self._configuration, original_destination_connection_id=first_id)
        link = Link(quic, limits.FROM_CLIENT, now)
        link.ids_issued += (first_id, quic.host_cid)
        guest = _Guest(next(self._numbers), link, host, deadline=now + limits.GREETING_TIME)
        self._guests[guest.number] = guest
        return guest

    def _hear(self, guest: _Guest, packet: bytes, sender: Any, now: float) -> None:
        link = guest.link
        try:
            link.receive(packet, sender, now)
            if len(guest.ids) > _MOST_IDS:
                raise BadMessageError("it changes its connection's id too often")
            for body in link.messages:
                if guest.room is not None:
                    self.letters.append((Kind.SAID.value, guest.room, guest.number, body))
                elif not guest.is_leaving:
                    self._greet(guest, m.from_client(body), now)
            if guest.room is not None:
                self.letters += (
                    (Kind.POSTED.value, guest.room, guest.number, data) for data in link.datagrams
                )
        except BadMessageError:
            if guest.is_leaving:
                self._forget(guest)
                return
            self._dismiss(guest, "misbehaved", now)
        self._to_flush.add(guest)
        for id_ in link.ids_issued:
            guest.ids.append(id_)
            self._by_id[id_] = guest
        for taken in (link.messages, link.datagrams, link.ids_issued):
            taken.clear()

    def _greet(self, guest: _Guest, hello: m.FromClient, now: float) -> None:
        if not isinstance(hello, m.Hello):
            raise BadMessageError("it did not say hello")
        door = self._doors.get(sha256(bytes.fromhex(hello.secret)).digest())
        if hello.protocol != m.PROTOCOL:
            self._dismiss(guest, "other_version", now)
        elif door is None:
            self._dismiss(guest, "wrong_code", now)
        elif door[1] == Kind.JOINED and hello.rules != RULES_VERSION:
            self._dismiss(guest, "other_version", now)
        elif not self._entries[door[0]].spend(now):
            raise BadMessageError("its room is entered too often")
        else:
            guest.room, guest.deadline = door[0], None
            self.letters.append((door[1].value, door[0], guest.number, hello))

    def _dismiss(self, guest: _Guest, reason: m.Reason, now: float) -> None:
        if not guest.is_leaving:
            self._leave_room(guest)
            guest.is_leaving, guest.deadline = True, now + _LINGER
            guest.link.send(m.packed(m.Goodbye(reason=reason)))
            self._to_flush.add(guest)

    def _leave_room(self, guest: _Guest) -> None:
        if guest.room is not None:
            self.letters.append((Kind.LEFT.value, guest.room, guest.number, None))
            guest.room = None

    def _forget(self, guest: _Guest) -> None:
        self._leave_room(guest)
        guest.link.close()
        self._to_flush.add(guest)
        del self._guests[guest.number]
        for id_ in guest.ids:
            self._by_id.pop(id_, None)

    def _sweep(self, now: float) -> None:
        self._swept_at, tells_pings = now, now - self._pinged_at >= _PINGS_GAP
        self._pinged_at = now if tells_pings else self._pinged_at
        for guest in list(self._guests.values()):
            link = guest.link
            try:
                if link.keep_time(now):
                    self._to_flush.add(guest)
            except BadMessageError:
                link.ended = 1
            is_late = now > (link.heard_at + limits.SILENCE if guest.deadline is None else guest.deadline)
            if is_late or link.ended is not None or (tells_pings and link.backlog > limits.BACKLOG_BYTES):
                self._forget(guest)
            elif tells_pings and guest.room is not None:
                self.letters.append((Kind.PING.value, guest.room, guest.number, link.ping_ms))
