"""A room whose code never returns."""

import pytest

from game.net.server.room import Room
from game.net.server.watchdog import Watchdog
from tests.net.network import EndlessLoop, bot, confirmed, player


def stick_in_fights(monkeypatch, number, method):
    """From now on, `method` of that room never returns during a fight."""
    whole = getattr(Room, method)

    def stuck(room, *arguments):
        if room._outbox.room == number and room.authority:
            raise EndlessLoop
        whole(room, *arguments)

    monkeypatch.setattr(Room, method, stuck)


@pytest.mark.parametrize("method", ["tick", "receive"])
def test_a_stuck_worker_is_replaced_and_a_room_that_sticks_again_is_closed(net, monkeypatch, capsys, method):
    server = net.serve(600, rooms=2, workers=1)
    stick_in_fights(monkeypatch, 1, method)
    neighbour, victim = bots = [bot(codes[0], policy="idle") for codes in server.codes]
    net.run(bots, lambda: neighbour.session.join_count == victim.session.join_count == 2, seconds=10)
    (line,) = capsys.readouterr().err.splitlines()
    assert "stuck in room 2" in line

    net.run(bots, lambda: victim.session.connection.failure, seconds=10)
    assert "closed the room" in victim.session.connection.trouble
    assert "room 2 has been stuck twice" in capsys.readouterr().err
    late = player(server.codes[1][0])
    net.run([neighbour, late], lambda: neighbour.session.join_count == 3 and confirmed(neighbour) > 60)
    assert (late.connection.failure, capsys.readouterr().err) == ("closed", "")


def test_a_worker_that_is_still_starting_is_not_stuck():
    watchdog = Watchdog()
    assert not any(watchdog.is_stuck(tenths / 10) for tenths in range(600))


def test_time_in_which_the_whole_server_slept_does_not_count():
    watchdog = Watchdog()
    watchdog.enter(0)
    assert not any(map(watchdog.is_stuck, (1, 1.1, 3600, 3600.1)))
