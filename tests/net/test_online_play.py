"""A server's rooms, played over real sockets through a slow line that loses packets."""

import pytest

from game.net.client.session import WatcherSession
from game.net.protocol.link import encode_for_stream
from game.sim.core.columns import ABSENT
from tests.net.network import FRAME, bot, confirmed, player


@pytest.fixture
def server(net):
    return net.serve(600, players=2)


def fighting(net, server, through=None):
    code = server.codes[0][0]
    bots = [bot(code, "a", through), bot(code, "b")]
    net.run(bots, lambda: min(map(confirmed, bots)) > 45)
    return bots


def is_away(viewer, other):
    return bool(viewer.session.match.prediction.confirmed.players.bodies.tags[other.session.seat] & ABSENT)


def test_a_forced_desync_is_counted_and_heals(net, server):
    proxy = net.proxy(server.address)
    a, b = bots = fighting(net, server, proxy)
    a.session.match.prediction.confirmed.enemies.bodies.hp[0] -= 1
    net.run(bots, lambda: a.session.stats.desyncs)
    checks = a.session.stats.checks
    net.run(bots, lambda: a.session.stats.checks > checks + 30)
    assert (a.session.stats.desyncs, b.session.stats.desyncs) == (1, 0)


def test_after_a_ten_second_outage_the_same_seat_fights_on(net, server):
    proxy = net.proxy(server.address)
    a, b = bots = fighting(net, server, proxy)
    seat, proxy.is_cut = a.session.seat, True
    net.run(bots, seconds=10)
    assert a.session.connection.is_interrupted and is_away(b, a)
    assert not b.session.party.members[seat].here
    proxy.is_cut = False
    net.run(bots, lambda: not is_away(b, a))
    checks = a.session.stats.checks
    net.run(bots, lambda: a.session.stats.checks > checks + 20)
    assert (a.session.seat, a.session.stats.desyncs, b.session.stats.desyncs) == (seat, 0, 0)
    assert b.session.match.snapshot.players["hp"][seat] > 0 and confirmed(a) > 300


def test_a_stalled_client_slows_nobody_and_catches_up(net, server):
    a, b = bots = fighting(net, server)
    stalled_at = confirmed(a)
    net.run([b], lambda: confirmed(b) > stalled_at + 150)
    assert is_away(b, a) and confirmed(a) == stalled_at
    net.run(bots, lambda: not is_away(b, a) and confirmed(a) > stalled_at + 160)
    assert a.session.stats.desyncs == 0


def test_a_game_that_was_closed_in_mid_wave_gets_its_seat_back_and_a_stranger_does_not(
    net, server, tmp_path, monkeypatch
):
    code = server.codes[0][0]
    a, b = fighting(net, server)
    seat, wand = a.session.seat, a.session.run.state.seats[a.session.seat].wand
    a.session.close()
    a.session._tokens._file._writer.finish()
    net.run([b], lambda: not b.session.party.members[seat].here)
    again = bot(code, "a")
    monkeypatch.setenv("SPELLFORGE_HOME", str(tmp_path / "elsewhere"))
    stranger = player(code, "a")
    net.run([b, stranger], lambda: stranger.connection.failure)
    assert (stranger.connection.failure, stranger.party, stranger.content) == ("begun", None, None)
    net.run([again, b], lambda: confirmed(again) and not is_away(b, again))
    assert (again.session.seat, list(again.session.match.snapshot.loadouts[seat].wand.cards)) == (seat, wand)


def test_a_client_expects_the_next_wave_for_those_who_are_there(net, server):
    a, b = fighting(net, server)
    assert b.session.run.battle.players == 2
    a.session.close()
    net.run([b], lambda: not b.session.party.members[a.session.seat].here)
    assert b.session.run.battle.players == 1


def test_a_bad_message_in_a_fight_drops_only_its_sender(net, server):
    a, b = bots = fighting(net, server)
    a.session.connection._link.send(
        encode_for_stream(b'{"type": "SetCheats", "player": 0, "invulnerable": true}')
    )
    net.run(bots, lambda: a.session.connection.failure)
    tick = confirmed(b)
    net.run([b], lambda: confirmed(b) > tick + 30)
    assert (a.session.connection.failure, b.session.connection.failure) == ("misbehaved", None)


def test_a_watcher_sees_the_fight_with_no_data_and_no_seat(net, server, monkeypatch):
    bots = fighting(net, server)
    monkeypatch.setattr("game.net.client.session.RULES_VERSION", 999)
    watcher, ticks = WatcherSession(server.codes[0][1], net.proxy(server.address).address), []
    net.run([*bots, watcher], lambda: watcher.match)
    for _ in range(90):  # It plays each frame as it arrives, like the screen, or it would skip ahead.
        net.run([*bots, watcher], seconds=FRAME)
        ticks += [snapshot.tick for snapshot in watcher.match.poll(FRAME)]
    assert len(ticks) > 45 and ticks == list(range(ticks[0], ticks[-1] + 1))
    assert len(watcher.match.snapshot.players) == 2
    assert (watcher.party.seat, watcher.party.run) == (None, None)
    assert sorted(member.name for member in watcher.party.members) == ["a", "b"]


def test_a_watcher_whose_picture_stalled_skips_to_the_newest_frames(net, server):
    watcher = WatcherSession(server.codes[0][1], None)
    net.run([*fighting(net, server), watcher], lambda: watcher.frames_received > 35)
    newest = watcher.match.snapshot.tick + watcher.match.buffered_ticks
    ticks = [snapshot.tick for _ in range(30) for snapshot in watcher.match.poll(FRAME)]
    assert ticks == list(range(newest - 3, newest + 1))


def test_a_watcher_reports_its_camera_about_ten_times_a_second(net, server, monkeypatch):
    bots, watcher, reports = fighting(net, server), WatcherSession(server.codes[0][1], None), []
    net.run([*bots, watcher], lambda: watcher.match)
    monkeypatch.setattr(watcher.connection, "send_datagram", reports.append)
    net.run([*bots, watcher], seconds=0.5)
    assert len(reports) in (4, 5)
