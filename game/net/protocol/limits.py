"""The network's limits, all far above real play. A peer that exceeds one is disconnected."""

from typing import NamedTuple

DEFAULT_PORT = 47800
DATAGRAM_BYTES = 1100  # qh3 never recovers from a datagram of more than about 1,250 bytes.
NAME_LENGTH = 20
TOKENS = 8  # Seat tokens in one `Hello`.
ROOMS = 256
WATCHERS = 16  # In one room.
UNVERIFIED, UNVERIFIED_PER_ADDRESS = 128, 64  # Connections that have not yet shown a secret.
HANDSHAKES_A_SECOND = 100
JOINS_A_SECOND = 4  # Joins of one room. They are limited because each is sent all the game's data.
BACKLOG_BYTES = 16 * 2**20  # Unsent bytes for one client.
SILENCE_TIMEOUT = 5.0  # Seconds without a packet, after which either side closes a connection.
HELLO_TIMEOUT = 8.0  # Seconds from a client's first packet until it must have joined a room.
INPUT_HORIZON = 120  # The server ignores an input that is more than this many ticks early.


class ReceiveLimits(NamedTuple):
    """What one side accepts from the other. Rates are per second, and a burst may be ten times the rate."""

    message_bytes: int  # The limit applies both before and after decompression.
    messages: float
    datagrams: float


FROM_CLIENT = ReceiveLimits(message_bytes=8 * 2**10, messages=40, datagrams=120)
FROM_SERVER = ReceiveLimits(message_bytes=16 * 2**20, messages=120, datagrams=240)


class TokenBucket:
    """A rate limiter: `spend` returns False when it is called too often."""

    def __init__(self, rate: float, now: float, burst_seconds: float = 10.0) -> None:
        self._rate, self._most = rate, rate * burst_seconds
        self._left, self._at = self._most, now

    def spend(self, now: float) -> bool:
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
