"""Stated limits of the network, all far above real play. Past one, the sender is dropped."""

from typing import NamedTuple

DEFAULT_PORT = 47800
DATAGRAM_BYTES = 1100  # qh3 never recovers from one above about 1,250.
NAME_LENGTH = 20
TOKENS = 8  # In one greeting.
ROOMS = 256
WATCHERS = 16  # Of one room.
STRANGERS, STRANGERS_AN_ADDRESS = 128, 64  # Connections that have not yet shown a secret.
HANDSHAKES_A_SECOND = 100
ENTRIES_A_SECOND = 4  # Into one room, since each is sent its data.
BACKLOG_BYTES = 16 * 2**20  # Waiting for one client.
SILENCE = 5.0  # Seconds, after which either side gives a connection up.
GREETING_TIME = 8.0  # Seconds from the first packet to a seat.
INPUT_HORIZON = 120  # Ticks ahead of the server for which an input is kept.


class Intake(NamedTuple):
    """What one side accepts of the other. Each rate is for a second, and a burst may be ten times it."""

    message_bytes: int  # Packed or not.
    messages: float
    datagrams: float


FROM_CLIENT = Intake(message_bytes=8 * 2**10, messages=40, datagrams=120)
FROM_SERVER = Intake(message_bytes=16 * 2**20, messages=120, datagrams=240)


class Allowance:
    """A token bucket."""

    def __init__(self, rate: float, now: float, burst_seconds: float = 10.0) -> None:
        self._rate, self._most = rate, rate * burst_seconds
        self._left, self._at = self._most, now

    def spend(self, now: float) -> bool:
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
