"""A real server's rooms, played over real sockets through a poor line."""

import pytest

from game.net.client.session import WatcherSession
from game.net.protocol.link import framed
from game.sim.core.columns import ABSENT
from tests.net.proxy import Proxy
from tests.net.servers import bot, confirmed, mod, player, run, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    with serving(folder, "--data", mod(folder / "mod", 600), "--rooms", 12, "--players", 2) as served:
        yield served


def fighting(code, through=None):
    bots = [bot(code, "a", through), bot(code, "b")]
    run(bots, lambda: min(map(confirmed, bots)) > 45)
    return bots


def is_away(viewer, other):
    return bool(viewer.session.match.prediction.confirmed.players.bodies.tags[other.session.seat] & ABSENT)


def test_a_forced_desync_is_counted_and_heals(server):
    with Proxy(server.port) as proxy:
        a, b = bots = fighting(server.next_room()[0], proxy)
        a.session.match.prediction.confirmed.enemies.bodies.hp[0] -= 1
        run(bots, lambda: a.session.tally.desyncs)
        checks = a.session.tally.checks
        run(bots, lambda: a.session.tally.checks > checks + 30)
    assert (a.session.tally.desyncs, b.session.tally.desyncs) == (1, 0)


def test_after_a_ten_second_outage_the_same_seat_fights_on(server):
    with Proxy(server.port) as proxy:
        a, b = bots = fighting(server.next_room()[0], proxy)
        seat, proxy.is_cut = a.session.seat, True
        run(bots, seconds=10)
        assert a.session.connection.is_interrupted and is_away(b, a)
        assert not b.session.party.members[seat].here
        proxy.is_cut = False
        run(bots, lambda: not is_away(b, a))
        checks = a.session.tally.checks
        run(bots, lambda: a.session.tally.checks > checks + 20)
    assert (a.session.seat, a.session.tally.desyncs, b.session.tally.desyncs) == (seat, 0, 0)
    assert b.session.match.snapshot.players["hp"][seat] > 0 and confirmed(a) > 300


def test_a_stalled_client_slows_nobody_and_catches_up(server):
    a, b = bots = fighting(server.next_room()[0])
    stalled_at = confirmed(a)
    run([b], lambda: confirmed(b) > stalled_at + 150)
    assert is_away(b, a) and confirmed(a) == stalled_at
    run(bots, lambda: not is_away(b, a) and confirmed(a) > stalled_at + 160)
    assert a.session.tally.desyncs == 0


def test_a_game_that_was_closed_in_mid_wave_gets_its_seat_back_and_a_stranger_does_not(
    server, tmp_path, monkeypatch
):
    code = server.next_room()[0]
    a, b = fighting(code)
    seat, wand = a.session.seat, a.session.run.state.seats[a.session.seat].wand
    a.session.close()
    run([b], lambda: not b.session.party.members[seat].here)
    again = bot(code, "a")
    monkeypatch.setenv("SPELLFORGE_HOME", str(tmp_path / "elsewhere"))
    stranger = player(code, "a")
    run([b, stranger], lambda: stranger.connection.failure)
    assert (stranger.connection.failure, stranger.party, stranger.content) == ("begun", None, None)
    run([again, b], lambda: confirmed(again) and not is_away(b, again))
    assert (again.session.seat, list(again.session.match.snapshot.loadouts[seat].wand.cards)) == (seat, wand)


def test_a_bad_message_in_a_fight_drops_only_its_sender(server):
    a, b = bots = fighting(server.next_room()[0])
    a.session.connection._link.send(framed(b'{"type": "SetCheats", "player": 0, "invulnerable": true}'))
    run(bots, lambda: a.session.connection.failure)
    tick = confirmed(b)
    run([b], lambda: confirmed(b) > tick + 30)
    assert (a.session.connection.failure, b.session.connection.failure) == ("misbehaved", None)


def test_a_watcher_sees_the_fight_with_no_data_and_no_seat(server, monkeypatch):
    code, watch_code = server.next_room()
    bots = fighting(code)
    monkeypatch.setattr("game.net.client.session.RULES_VERSION", 999)
    with Proxy(server.port) as proxy:
        watcher = WatcherSession(watch_code, proxy.address)
        run([*bots, watcher], lambda: watcher.glimpses > 20)
    ticks = [snapshot.tick for _ in range(30) for snapshot in watcher.match.poll(1 / 60)]
    assert len(ticks) > 20 and ticks == sorted(set(ticks))
    assert len(watcher.match.snapshot.players) == 2
    assert (watcher.party.seat, watcher.party.run) == (None, None)
    assert sorted(member.name for member in watcher.party.members) == ["a", "b"]
