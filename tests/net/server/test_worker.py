"""A worker's loop, on the fake clock."""

import pytest

from game.net.protocol.messages import Hello, Ready
from game.net.server import worker
from game.net.server.envelopes import Kind, RoomSettings
from game.net.server.seating import SavedRoom
from tests.scenes import CONTENT


class Pipe:
    """Notes the time of each tick, and tells the worker to stop after `ticks` of them."""

    def __init__(self, net, ticks, stall):
        self.net, self.ticks, self.stall, self.times, self.sent = net, ticks, stall, [], []

    def poll(self):
        self.times.append(self.net.now)
        self.net.now += self.stall if len(self.times) == 1 else 0
        return len(self.times) > self.ticks

    def recv(self):
        return None

    def send(self, envelopes):
        self.sent += envelopes


def fighting_rooms(now):
    rooms = worker.Rooms(CONTENT, RoomSettings(1, seed=1), {0: SavedRoom().model_dump_json()}, now)
    rooms.deliver([(Kind.PLAYER_JOINED, 0, 1, Hello(protocol=1, rules=1, secret="0" * 32))], now)
    for _phase in ("lobby", "shop"):
        ready = Ready(turn=rooms.rooms[0]._turn, ready=True)
        rooms.deliver([(Kind.MESSAGE, 0, 1, ready.model_dump_json().encode())], now)
        rooms.tick(now)
    return rooms


@pytest.mark.parametrize(
    ("stall", "seconds", "on_time"), [(0, 1, 60), (0.11, 1, 54), (2, 2 - 0.25 + 59 / 60, 44)]
)
def test_a_worker_ticks_sixty_times_a_second_and_catches_up_at_most_a_quarter_second(
    net, stall, seconds, on_time
):
    pipe = Pipe(net, 60, stall)
    punctuality = worker._tick_until_stopped(pipe, fighting_rooms(net.now))
    assert pipe.times[-1] - pipe.times[0] == pytest.approx(seconds)
    assert punctuality.ticks == 60 and on_time <= punctuality.on_time <= on_time + (stall > 1)
    assert Kind.SEND_DATAGRAM in [kind for kind, *_ in pipe.sent]
