"""One QUIC connection, with no socket of its own: whole messages on one stream, and datagrams beside it."""

import logging
import ssl
import struct
import zlib
from collections import deque
from contextlib import AbstractContextManager
from typing import Any

from qh3.quic import events
from qh3.quic.configuration import QuicConfiguration
from qh3.quic.connection import QuicConnection

from game.net.protocol import limits
from game.net.protocol.limits import Allowance, Intake

CONNECTION_ID_BYTES = 8
_STREAM = 0
_LENGTH = struct.Struct("<I")
_BEAT = struct.Struct("<Bd")
_PING, _PONG = 0, 1  # A datagram's first byte. `game.net.datagrams` has the rest.
_BEAT_SECONDS = 0.4

logging.getLogger("quic").disabled = True  # It would print a peer's own words on the terminal.


class BadMessageError(ValueError):
    """The peer has sent what no honest one does."""


class surviving_quic(AbstractContextManager[None]):
    """Suppresses whatever qh3 raises. A panic of its Rust core is no `Exception`."""

    def __exit__(self, kind: type[BaseException] | None, *_rest: object) -> bool:
        return kind is not None and not issubclass(kind, KeyboardInterrupt | SystemExit)


def _configuration(intake: Intake, **more: Any) -> QuicConfiguration:
    window = min(8 * intake.message_bytes, 2**22)  # Bounds what a peer can make QUIC itself hold.
    return QuicConfiguration(
        alpn_protocols=["spellforge"],
        connection_id_length=CONNECTION_ID_BYTES,
        max_datagram_frame_size=limits.DATAGRAM_BYTES + 16,
        max_data=window,
        max_stream_data=window,
        probe_datagram_size=False,
        initial_rtt=0.15,
        **more,
    )


def server_configuration(certificate: bytes, key: bytes) -> QuicConfiguration:
    configuration = _configuration(limits.FROM_CLIENT, is_client=False)
    configuration.load_cert_chain(certificate, key)
    return configuration


def client_configuration(fingerprint: bytes) -> QuicConfiguration:
    """No authority vouches for a server. The code names the one certificate that will do."""
    return _configuration(
        limits.FROM_SERVER, is_client=True, verify_mode=ssl.CERT_NONE, assert_fingerprint=fingerprint.hex()
    )


def framed(body: bytes) -> bytes:
    packed = zlib.compress(body)
    return _LENGTH.pack(len(packed)) + packed


class Unframer:
    """Cuts a stream into messages, and never holds or unpacks more than the limit."""

    def __init__(self, most: int) -> None:
        self._most, self._held = most, bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        held, bodies = self._held, []
        held += data
        while len(held) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(held)[0]
            if end > self._most:
                raise BadMessageError("a message is too long")
            if len(held) < end:
                break
            unpacker = zlib.decompressobj()
            try:
                bodies.append(unpacker.decompress(held[_LENGTH.size : end], self._most))
            except zlib.error:
                raise BadMessageError("a message cannot be unpacked") from None
            if not unpacker.eof:
                raise BadMessageError("a message is too long")
            del held[:end]
        return bodies


class Link:
    """Holds the peer to an `Intake`, and keeps a heartbeat that gives the round trip."""

    def __init__(self, quic: QuicConnection, intake: Intake, now: float) -> None:
        self.quic = quic
        self.heard_at = now
        self.is_secure = False  # The handshake is done.
        self.ended: int | None = None  # QUIC's error code, once it has.
        self.messages: list[bytes] = []  # These two are for the owner to take.
        self.datagrams: list[bytes] = []
        self.ids_issued: list[bytes] = []
        self._unframer = Unframer(intake.message_bytes)
        self._message_allowance = Allowance(intake.messages, now)
        self._datagram_allowance = Allowance(intake.datagrams, now)
        self._round_trips = deque[float](maxlen=5)
        self._beat_at = now

    @property
    def ping_ms(self) -> int:
        trips = sorted(self._round_trips)
        return round(1000 * trips[len(trips) // 2]) if trips else 0

    @property
    def backlog(self) -> int:
        return self.quic.get_send_buffer_size()

    def receive(self, packet: bytes, sender: Any, now: float) -> None:
        """Raises `BadMessageError`."""
        with surviving_quic():  # Anyone can forge a packet, so one that QUIC chokes on is merely lost.
            self.quic.receive_datagram(packet, sender, now)
        self._take_events(now)

    def send(self, frames: bytes) -> None:
        """What `framed` made, to arrive whole and in order."""
        self._attempt(self.quic.send_stream_data, _STREAM, frames)

    def post(self, datagram: bytes) -> None:
        """It may be lost, or overtaken."""
        assert len(datagram) <= limits.DATAGRAM_BYTES
        if self.is_secure:
            self._attempt(self.quic.send_datagram_frame, datagram)

    def keep_time(self, now: float) -> bool:
        """True if there may be something to send."""
        due = self.quic.get_timer()
        if is_due := due is not None and due <= now:
            self._attempt(self.quic.handle_timer, now)
            self._take_events(now)
        if self.is_secure and now >= self._beat_at:
            self._beat_at = now + _BEAT_SECONDS
            self.post(_BEAT.pack(_PING, now))
            return True
        return is_due

    def outgoing(self, now: float) -> list[tuple[bytes, Any]]:
        packets: list[tuple[bytes, Any]] = self._attempt(self.quic.datagrams_to_send, now) or []
        return packets

    def close(self) -> None:
        self._attempt(self.quic.close)

    def _attempt(self, action: Any, *arguments: Any) -> Any:
        """A connection that the peer has broken, as by stopping the stream, ends and harms nothing else."""
        with surviving_quic():
            return action(*arguments)
        self.ended = self.ended or 1
        return None

    def _take_events(self, now: float) -> None:
        while event := self.quic.next_event():
            match event:
                case events.DatagramFrameReceived():
                    self._take_datagram(event.data, now)
                case events.StreamDataReceived():
                    if event.stream_id != _STREAM:
                        raise BadMessageError("it opened another stream")
                    for body in self._unframer.feed(event.data):
                        if not self._message_allowance.spend(now):
                            raise BadMessageError("its messages come too fast")
                        self.messages.append(body)
                    self.heard_at = now
                case events.HandshakeCompleted():
                    self.is_secure, self.heard_at = True, now
                case events.ConnectionIdIssued():
                    self.ids_issued.append(event.connection_id)
                case events.ConnectionTerminated():
                    self.ended = event.error_code

    def _take_datagram(self, data: bytes, now: float) -> None:
        if not self._datagram_allowance.spend(now):
            raise BadMessageError("its datagrams come too fast")
        self.heard_at = now
        if len(data) != _BEAT.size or data[0] > _PONG:
            self.datagrams.append(data)
        elif data[0] == _PING:
            self.post(bytes([_PONG]) + data[1:])
        elif 0 <= (trip := now - _BEAT.unpack(data)[1]) < limits.SILENCE:
            self._round_trips.append(trip)
