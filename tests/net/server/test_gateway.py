"""The limits on connections that have shown no secret. The gateway's socket is a queue in memory."""

from collections import deque
from functools import cache
from types import SimpleNamespace

from qh3.quic.connection import QuicConnection

from game.net.protocol.link import client_configuration
from game.net.server.gateway import Gateway
from game.net.server.store import Identity

IDENTITY = Identity.new()


@cache
def first_packets(_client):
    quic = QuicConnection(configuration=client_configuration(IDENTITY.fingerprint))
    quic.connect(("127.0.0.1", 1), 0.0)
    return [packet for packet, _ in quic.datagrams_to_send(0.0)]


class Door:
    def __init__(self):
        self.arriving, self.answered = deque(), set()
        self.gateway = Gateway(self, SimpleNamespace(identity=IDENTITY, rooms=[]), 0.0)

    def recvfrom(self, _size):
        if not self.arriving:
            raise BlockingIOError
        return self.arriving.popleft()

    def sendto(self, _packet, address):
        self.answered.add(address[1])

    def knock(self, clients, now, host="127.0.0.1"):
        """Returns how many of these clients get an answer to their handshake."""
        self.arriving += ((packet, (host, client)) for client in clients for packet in first_packets(client))
        self.gateway.receive(now)
        self.gateway.flush(now)
        return len(self.answered & set(clients))


def test_handshakes_are_limited_for_each_address_for_each_second_and_in_all():
    door = Door()
    assert door.knock(range(64), 0.0) == 64
    assert door.knock(range(64, 105), 0.0, "127.0.0.2") == 100 - 64
    assert door.knock([105], 1.0) == 0
    assert door.knock(range(106, 140), 1.0, "127.0.0.3") == 128 - 100


def test_a_connection_that_shows_no_secret_is_kept_for_eight_seconds():
    door = Door()
    assert door.knock([0], 1.0) == 1
    door.gateway.flush(8.9)
    assert not door.gateway.is_empty
    door.gateway.flush(9.1)
    assert door.gateway.is_empty


def test_a_short_first_packet_opens_no_connection():
    door = Door()
    door.arriving.append((first_packets(0)[0][:1199], ("127.0.0.1", 0)))
    assert door.knock([], 0.0) == 0 and door.gateway.is_empty
