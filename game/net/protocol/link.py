"""One QUIC connection: reliable messages on a stream, and unreliable datagrams. It has no socket."""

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
from game.net.protocol.limits import ReceiveLimits, TokenBucket

CONNECTION_ID_BYTES = 8
_STREAM = 0
_LENGTH = struct.Struct("<I")
_HEARTBEAT = struct.Struct("<Bd")
_PING, _PONG = 0, 1  # A datagram's first byte. `datagrams` defines the other values.
_HEARTBEAT_INTERVAL = 0.4

logging.getLogger("quic").disabled = True  # qh3 would print text from the peer on the terminal.


class BadMessageError(ValueError):
    """The peer sent something that a correct client or server never sends."""


class no_quic_errors(AbstractContextManager[None]):
    """Suppresses whatever qh3 raises, including a panic of its Rust core, which is not an `Exception`."""

    def __exit__(self, kind: type[BaseException] | None, *_rest: object) -> bool:
        return kind is not None and not issubclass(kind, KeyboardInterrupt | SystemExit)


def _configuration(accepted: ReceiveLimits, **more: Any) -> QuicConfiguration:
    window = min(8 * accepted.message_bytes, 2**22)  # Limits how much a peer can make QUIC buffer.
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
    """No authority signs a server's certificate. The client accepts only the one in the join code."""
    return _configuration(
        limits.FROM_SERVER, is_client=True, verify_mode=ssl.CERT_NONE, assert_fingerprint=fingerprint.hex()
    )


def encode_for_stream(body: bytes) -> bytes:
    packed = zlib.compress(body)
    return _LENGTH.pack(len(packed)) + packed


class StreamDecoder:
    """Splits a stream into messages. It never buffers or decompresses more than `most` bytes for one."""

    def __init__(self, most: int) -> None:
        self._most, self._buffer = most, bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        buffer, bodies = self._buffer, []
        buffer += data
        while len(buffer) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(buffer)[0]
            if end > self._most:
                raise BadMessageError("a message is too long")
            if len(buffer) < end:
                break
            unpacker = zlib.decompressobj()
            try:
                bodies.append(unpacker.decompress(buffer[_LENGTH.size : end], self._most))
            except zlib.error:
                raise BadMessageError("a message cannot be unpacked") from None
            if not unpacker.eof:
                raise BadMessageError("a message is too long")
            del buffer[:end]
        return bodies


class Link:
    """Enforces `ReceiveLimits` on the peer, and sends a heartbeat that measures the round-trip time."""

    def __init__(self, quic: QuicConnection, accepted: ReceiveLimits, now: float) -> None:
        self.quic = quic
        self.heard_at = now
        self.is_secure = False  # The handshake is done.
        self.has_unsent = False  # A message or a datagram has been queued since `outgoing` was called.
        self.ended: int | None = None  # QUIC's error code, once the connection has ended.
        self.messages: list[bytes] = []  # The owner reads and clears this list and the next two.
        self.datagrams: list[bytes] = []
        self.ids_issued: list[bytes] = []
        self._decoder = StreamDecoder(accepted.message_bytes)
        self._message_rate = TokenBucket(accepted.messages, now)
        self._datagram_rate = TokenBucket(accepted.datagrams, now)
        self._round_trips = deque[float](maxlen=5)
        self._next_heartbeat = now

    @property
    def ping_ms(self) -> int:
        trips = sorted(self._round_trips)
        return round(1000 * trips[len(trips) // 2]) if trips else 0

    @property
    def backlog(self) -> int:
        return self.quic.get_send_buffer_size()

    def receive(self, packet: bytes, sender: Any, now: float) -> None:
        """Processes one UDP packet. Raises `BadMessageError` if the peer breaks a limit."""
        with no_quic_errors():  # Anyone can forge a packet, so one that QUIC fails on counts as lost.
            self.quic.receive_datagram(packet, sender, now)
        self._handle_events(now)

    def send(self, data: bytes) -> None:
        """Sends the output of `encode_for_stream`, which arrives whole and in order."""
        self.has_unsent = True
        self._call_quic(self.quic.send_stream_data, _STREAM, data)

    def send_datagram(self, datagram: bytes) -> None:
        """Sends a datagram, which may be lost or arrive out of order."""
        assert len(datagram) <= limits.DATAGRAM_BYTES
        if self.is_secure:
            self.has_unsent = True
            self._call_quic(self.quic.send_datagram_frame, datagram)

    def run_timers(self, now: float) -> bool:
        """Runs QUIC's timers and the heartbeat. Returns True if there may be packets to send."""
        due = self.quic.get_timer()
        if is_due := due is not None and due <= now:
            self._call_quic(self.quic.handle_timer, now)
            self._handle_events(now)
        if self.is_secure and now >= self._next_heartbeat:
            self._next_heartbeat = now + _HEARTBEAT_INTERVAL
            self.send_datagram(_HEARTBEAT.pack(_PING, now))
            return True
        return is_due

    def outgoing(self, now: float) -> list[tuple[bytes, Any]]:
        self.has_unsent = False
        packets: list[tuple[bytes, Any]] = self._call_quic(self.quic.datagrams_to_send, now) or []
        return packets

    def close(self) -> None:
        self._call_quic(self.quic.close)

    def _call_quic(self, action: Any, *arguments: Any) -> Any:
        """Calls qh3. If the call fails, as when the peer has stopped the stream, only this link ends."""
        try:  # This does the same as `no_quic_errors`, which would cost as much as many of the calls.
            return action(*arguments)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:
            self.ended = self.ended or 1
            return None

    def _handle_events(self, now: float) -> None:
        while event := self.quic.next_event():
            match event:
                case events.DatagramFrameReceived():
                    self._handle_datagram(event.data, now)
                case events.StreamDataReceived():
                    if event.stream_id != _STREAM:
                        raise BadMessageError("it opened another stream")
                    for body in self._decoder.feed(event.data):
                        if not self._message_rate.spend(now):
                            raise BadMessageError("its messages come too fast")
                        self.messages.append(body)
                    self.heard_at = now
                case events.HandshakeCompleted():
                    self.is_secure, self.heard_at = True, now
                case events.ConnectionIdIssued():
                    self.ids_issued.append(event.connection_id)
                case events.ConnectionTerminated():
                    self.ended = event.error_code

    def _handle_datagram(self, data: bytes, now: float) -> None:
        if not self._datagram_rate.spend(now):
            raise BadMessageError("its datagrams come too fast")
        self.heard_at = now
        if len(data) != _HEARTBEAT.size or data[0] > _PONG:
            self.datagrams.append(data)
        elif data[0] == _PING:
            self.send_datagram(bytes([_PONG]) + data[1:])
        elif 0 <= (trip := now - _HEARTBEAT.unpack(data)[1]) < limits.SILENCE_TIMEOUT:
            self._round_trips.append(trip)
