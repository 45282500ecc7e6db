"""Starting and stopping a server, and what it tells a room's clients."""

import socket

import pytest

from game.campaign.shop import RefusedError, Reroll
from game.errors import BadInputError, RunError
from game.net.client.session import WatcherSession
from game.net.protocol.join_codes import LOOPBACK, Address
from game.net.server.envelopes import RoomSettings
from game.net.server.server import Server
from tests.net.network import bot, confirmed, player
from tests.scenes import CONTENT


def joined(net, code, name, through=None):
    session = player(code, name, through)
    net.cleanup.callback(session.close)
    net.run([session], lambda: session.party)
    return session


def test_a_server_serves_until_it_is_told_to_stop(net, monkeypatch):
    server, steps = net.serve(1), []

    def step():
        steps.append(net.now)
        if len(steps) == 3:
            server.stopping.set()

    monkeypatch.setattr(server, "step", step)
    server.run()
    assert len(steps) == 3


def test_an_address_that_is_wrong_or_taken_is_named():
    with pytest.raises(BadInputError, match="'here' should be an address"):
        Server(CONTENT, Address("here", 0), RoomSettings())
    with socket.socket(type=socket.SOCK_DGRAM) as other:
        other.bind((LOOPBACK, 0))
        address = Address(*other.getsockname())
        with pytest.raises(RunError, match=f"cannot listen on {address}"):
            Server(CONTENT, address, RoomSettings())


def test_players_and_watchers_are_told_who_is_there_who_is_ready_and_their_ping(net):
    server = net.serve(1, 1, players=2)
    (code, watch_code), *_ = server.codes
    ann, bo = joined(net, code, "Ann"), joined(net, code, "Bo", net.proxy(server.address, 0.2, 0))
    clients = [ann, bo, watcher := WatcherSession(watch_code, None)]
    net.cleanup.callback(watcher.close)
    bo.set_ready(True)
    net.run(clients, seconds=4)
    assert [each.party.seat for each in clients] == [0, 1, None]
    for party in (each.party for each in clients):
        assert (party.phase, party.needed, party.wave, party.waves) == ("lobby", 2, 0, 2)
        assert [(each.name, each.ready) for each in party.members] == [("Ann", False), ("Bo", True)]
        assert party.members[0].ping_ms < 40 and 160 <= party.members[1].ping_ms <= 280
    bo.close()
    net.run([ann], lambda: not ann.party.members[1].here, seconds=1)


def test_a_slow_connection_never_shows_the_shop_as_it_was_before_a_deal(net):
    server = net.serve(1)
    ann = joined(net, server.codes[0][0], "Ann", net.proxy(server.address, 0.3, 0))
    ann.set_ready(True)
    net.run([ann], lambda: ann.run)
    for deals in (1, 2):
        ann.run.apply(0, Reroll())
        for _ in range(8 * deals**3):
            net.run([ann], seconds=1 / 60)
            assert ann.run.state.seats[0].rerolls == deals
    assert (ann.party.deals, ann.party.wave) == (2, 1)
    net.stop(server)
    net.run([ann], lambda: not ann.connection.is_joined)
    with pytest.raises(RefusedError, match="cannot be reached"):
        ann.run.apply(0, Reroll())


@pytest.mark.parametrize(("round_trip", "least", "most"), [(0.05, 30, 35), (0.3, 36, 70)])
def test_in_a_fight_acknowledgements_share_the_packets_of_ticks_unless_the_line_is_slow(
    net, monkeypatch, round_trip, least, most
):
    server, sent = net.serve(600), []
    playing = bot(server.codes[0][0], through=net.proxy(server.address, round_trip, 0, 0), policy="idle")
    net.run([playing], lambda: confirmed(playing) > 30)
    (client,) = server._gateway._clients.values()
    outgoing = client.link.outgoing
    monkeypatch.setattr(client.link, "outgoing", lambda now: sent.extend(new := outgoing(now)) or new)
    for _half in range(2):
        net.run([playing], seconds=0.5)
        server._workers[0]._rooms.rooms[0]._ticks += 1  # The room now sends on the other ticks.
    assert least <= len(sent) <= most
