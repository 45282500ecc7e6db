"""How an enemy moves, whom it goes for, and when it attacks."""

import pytest

from tests.scenes import content_with, dummy, events, trace

SAFE_PLAYER = {"at": [1000, 1000], "invulnerable": True}


def xs(lines):
    return [line["enemies"][0]["x"] for line in lines]


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize(("edge", "outward"), [(0, -1), (4096, 1)])
def test_a_dummy_turns_back_at_the_edge(axis, edge, outward):
    at, velocity = [500, 500], [0, 0]
    at[axis], velocity[axis] = edge - 30 * outward, 60 * outward
    lines = trace(ticks=70, enemies=[dummy(*at, velocity=velocity)])
    gaps = [(edge - line["enemies"][0]["xy"[axis]]) * outward for line in lines]
    assert gaps == [*range(29, 0, -1), *range(41)]


def test_a_shooter_stops_at_its_distance():
    lines = trace(ticks=120, players=[SAFE_PLAYER], enemies=[{"kind": "shooter", "at": [1320, 1000]}])
    assert min(xs(lines)) == pytest.approx(1300)


def test_a_rooting_ability_holds_its_user_still_until_it_has_recovered():
    lines = trace(ticks=120, players=[SAFE_PLAYER], enemies=[{"kind": "shooter", "at": [1450, 1000]}])
    began = events(lines, "windup")[0]["tick"]
    path = xs(lines)[began - 1 :]
    assert path.count(path[0]) == 30 + 12


def test_an_enemy_turns_from_a_dead_player_to_a_living_one():
    content = content_with(enemies={"killer": {"touch_damage": 1000}})
    players = [{"at": [1000, 1000]}, {"at": [2000, 1000]}]
    lines = trace(content, players=players, enemies=[{"kind": "killer", "at": [1050, 1000]}])
    assert [event["player"] for event in events(lines, "death")] == [0]
    assert (lines[0]["enemies"][0]["target"], lines[-1]["enemies"][0]["target"]) == (0, 1)


@pytest.mark.parametrize(("kind", "fires"), [("shooter", False), ("guardian", True)])
def test_only_a_leashed_enemy_fires_at_a_player_behind_a_wall(kind, fires):
    enemies = [{"kind": kind, "at": [1300, 1000]}]
    lines = trace(players=[SAFE_PLAYER], enemies=enemies, walls=[[1100, 600, 20, 800]])
    assert bool(events(lines, "windup")) == fires
