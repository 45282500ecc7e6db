import pytest

from game.bots.fighter import play_tick
from game.bots.pilot import Pilot
from game.campaign.run import Run
from game.match import local
from game.match.clock import TickClock
from game.match.local import LocalMatch
from game.match.wave import WaveMatch
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World
from tests.scenes import CONTENT


def pair(seat):
    setup = [c.AddPlayer((500, 500)), c.AddPlayer((900, 500))]
    return LocalMatch(World(CONTENT, (2000, 2000), setup=setup), seat)


def test_the_clock_runs_whole_ticks_and_drops_the_backlog_of_a_stall():
    clock = TickClock()
    assert sum(clock.ticks_in(1 / 144) for _ in range(1440)) == 600
    assert clock.ticks_in(5) == 15
    assert (clock.ticks_in(0.025), clock.share) == (1, pytest.approx(0.5))


def test_an_input_moves_its_own_seat_and_holds_until_the_next():
    match = pair(seat=1)
    match.send(Input(move=(1, 0)))
    match.send_for(0, Input(move=(0, -1)))
    assert [snapshot.tick for snapshot in match.poll(0.1)] == [1, 2, 3, 4, 5, 6]
    assert match.snapshot.players["x"] == pytest.approx([500, 922])
    assert match.snapshot.players["y"] == pytest.approx([478, 500])


def test_what_is_sent_between_two_snapshots_counts_from_the_next():
    match = pair(seat=0)
    match.send(Input(move=(1, 0)))
    for snapshot in match.poll(0.2):
        if snapshot.tick == 3:
            match.send(Input())
    assert match.snapshot.players["x"][0] == pytest.approx(511)


def test_a_host_command_is_obeyed_once_on_the_next_tick():
    match = pair(seat=0)
    match.command(c.Spawn("dummy", (100, 100)))
    assert len(match.snapshot.enemies) == 0
    assert [len(snapshot.enemies) for snapshot in match.poll(0.05)] == [1, 1, 1]


def test_a_wave_is_settled_by_the_snapshot_that_shows_it_over():
    run = Run.begin(CONTENT, 1)
    match = WaveMatch(run, 0)
    while not match.snapshot.battle.is_over:
        assert run.state.waves_cleared == 0
        match.command(*map(c.Kill, match.snapshot.enemies["id"].tolist()))
        match.step()
    assert run.state.waves_cleared == 1


def test_a_bot_fights_from_any_seat_and_takes_a_snapshot_only_when_it_looks(monkeypatch):
    match, looks = WaveMatch(Run.begin(CONTENT, 1, players=2), 1), []
    start, take = match.snapshot.players[["x", "y"]].tolist(), local.take_glance
    monkeypatch.setattr(local, "take_glance", lambda world: looks.append(world.tick) or take(world))
    pilot = Pilot(match)
    for _ in range(600):
        play_tick(match, pilot)
    assert looks == list(range(15, 600, 15))
    end = match.snapshot.players[["x", "y"]].tolist()
    assert end[0] == start[0] and end[1] != start[1]
    assert (match.snapshot.enemies["hp"] < match.snapshot.enemies["max_hp"]).any()
