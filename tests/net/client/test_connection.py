"""A connection whose server goes away, or whose game stops polling it."""

import threading
from types import SimpleNamespace

import pytest

from game.net.client.connection import Connection
from tests.net.network import bot, confirmed, player

START_THE_THREAD = Connection.keep_alive_in_background  # The `net` fixture turns it off.


def joined(net, server):
    session = player(server.codes[0][0])
    net.run([session], lambda: session.party)
    return session


def dragged(net, session):
    """A client for `net.run` whose window has no frames."""
    return SimpleNamespace(update=lambda: session.connection.keep_alive(net.now), session=session)


@pytest.mark.parametrize("asleep", [0, 600])
def test_after_its_server_is_killed_a_client_tries_for_thirty_seconds_of_waking_time(net, asleep):
    server = net.serve(5)
    session = joined(net, server)
    net.kill(server)
    session.update()
    net.frame(asleep)
    net.run([session], seconds=24 if asleep else 29)
    assert session.connection.is_interrupted
    net.run([session], seconds=2)
    assert "was lost" in session.connection.trouble


def test_a_player_whose_window_is_dragged_keeps_the_connection_and_misses_no_message(net):
    server = net.serve(600, players=2)
    held, other = joined(net, server), bot(server.codes[0][0], policy="idle")
    held.set_ready(True)
    net.run([dragged(net, held), other], seconds=8)
    assert other.session.party.members[held.seat].here and held.party.phase == "lobby"
    held.update()
    assert (held.join_count, held.party.phase) == (1, "shop") and held.run


def test_after_a_drag_in_a_fight_a_player_catches_up_on_the_same_connection(net):
    server = net.serve(600, players=2)
    held, other = bots = [bot(server.codes[0][0], policy="idle") for _ in range(2)]
    net.run(bots, lambda: confirmed(held) > 10)
    net.run([dragged(net, held.session), other], seconds=7)
    net.run(bots, lambda: confirmed(held) >= confirmed(other) - 2, seconds=2)
    assert (held.session.join_count, held.session.stats.desyncs) == (1, 0) and confirmed(held) > 400


def test_a_game_that_has_hung_frees_its_seat(net):
    server = net.serve(5)
    hung = dragged(net, joined(net, server))
    for _second in range(130):
        net.frame(1)
        hung.update()
    assert server._gateway.is_empty


def test_the_thread_keeps_a_connection_alive_until_it_is_closed(net, monkeypatch):
    session, called = joined(net, net.serve(5)), threading.Event()
    monkeypatch.setattr("game.net.client.connection._KEEP_ALIVE_INTERVAL", 0.001)
    session.connection.keep_alive = lambda _now: called.set()
    before = set(threading.enumerate())
    START_THE_THREAD(session.connection)
    (thread,) = set(threading.enumerate()) - before
    assert called.wait(60)
    session.close()
    thread.join(60)
    assert not thread.is_alive()
