"""A seeded UDP proxy on 127.0.0.1 that delays, drops, repeats and reorders.

By hand: `python -m tests.net.proxy SERVER_PORT [ROUND_TRIP_MS [LOSS]]` prints what to give `--address`.
"""

import heapq
import itertools
import random
import selectors
import socket
import sys
from contextlib import suppress

from game.net import clock
from game.net.protocol.join_codes import Address


def _socket():
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.bind(("127.0.0.1", 0))
    made.setblocking(False)
    return made


class Proxy:
    """In each direction, a packet is lost with the chance `loss`, or takes half the round trip ± 20%."""

    def __init__(self, port, round_trip=0.15, loss=0.05, repeats=0.02, seed=1):
        self.server, self.round_trip, self.loss, self.repeats = ("127.0.0.1", port), round_trip, loss, repeats
        self.is_cut = False
        self.seen = []
        self._random, self._order, self._queue = random.Random(seed), itertools.count(), []
        self._front, self._backs = _socket(), {}
        self.address = Address(*self._front.getsockname())
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._front, selectors.EVENT_READ)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._selector.close()
        for each in (self._front, *self._backs.values()):
            each.close()

    def step(self, now):
        """Takes in every waiting packet, and passes on those that are due."""
        while ready := self._selector.select(0):
            for key, _ in ready:
                with suppress(OSError):
                    self._take(key.data, *key.fileobj.recvfrom(65536), now)
        while self._queue and self._queue[0][0] <= now:
            _, _, way, packet, to = heapq.heappop(self._queue)
            with suppress(OSError):
                way.sendto(packet, to)

    def _take(self, client, packet, sender, now):
        if client:
            way, to = self._front, client
        else:
            if sender not in self._backs:
                self._backs[sender] = _socket()
                self._selector.register(self._backs[sender], selectors.EVENT_READ, sender)
            way, to = self._backs[sender], self.server
        if len(self.seen) < 200:
            self.seen.append(packet)
        if self.is_cut or self._random.random() < self.loss:
            return
        for _ in range(1 + (self._random.random() < self.repeats)):
            due = now + self.round_trip / 2 * self._random.uniform(0.8, 1.2)
            heapq.heappush(self._queue, (due, next(self._order), way, packet, to))


if __name__ == "__main__":
    port, milliseconds, loss = (*sys.argv[1:], *(None, 150, 0.05)[len(sys.argv) - 1 :])
    with Proxy(int(port), float(milliseconds) / 1000, float(loss)) as proxy, suppress(KeyboardInterrupt):
        print(proxy.address, flush=True)
        while True:
            proxy.step(clock.now())
            clock.sleep(0.001)
