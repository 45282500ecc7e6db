"""Abilities, effects, attributes and timers."""

from itertools import combinations, pairwise
from math import dist

import pytest

from game.sim.core.timers import Timers
from tests.scenes import HOMING, SPARK, content_with, dummy, events, perform, shoot, trace


def casting(wand, ticks):
    script = [{"tick": tick, "player": 0, "cast": [2000, 1000]} for tick in range(1, ticks + 1)]
    return trace(ticks=ticks, players=[{"at": [1000, 1000], "wand": wand}], script=script)


def hunter(script, ticks=200, content=None):
    scene = {
        "players": [{"at": [3900, 1000]}],
        "enemies": [{"kind": "hunter", "at": [1000, 1000]}],
        "script": script,
    }
    lines = trace(*filter(None, [content]), ticks=ticks, **scene)
    return [line["enemies"][0] for line in lines]


def test_a_cast_fires_at_once_and_costs_the_mana_of_its_cards():
    (line,) = casting([HOMING, SPARK], 1)
    assert line["players"][0]["mana"] == 87
    assert line["bullets"][0]["x"] == pytest.approx(1012 + 350 / 60)


def test_mana_sustains_six_casts_a_second_with_one_modifier_but_not_two():
    assert len(events(casting([HOMING, SPARK], 600), "cast")) == 60
    hungry = casting([HOMING, HOMING, SPARK], 600)
    assert len(events(hungry, "cast")) == 42
    assert events(hungry, "no_mana")[0]["cost"] == 21


def test_a_second_action_lengthens_the_wait_but_a_fork_does_not():
    assert [cast["tick"] for cast in events(casting([SPARK, SPARK], 20), "cast")] == [1, 17]
    assert [cast["tick"] for cast in events(casting(["circuit_fork", SPARK, SPARK], 20), "cast")] == [1, 11]


def test_a_diagonal_is_no_faster_and_a_dash_has_a_cooldown():
    script = [
        {"tick": 1, "player": 0, "move": [5, 5]},
        *({"tick": t, "player": 0, "dash": [1, 1]} for t in (1, 30)),
    ]
    end = trace(players=[{"at": [1000, 1000]}], script=script)[-1]["players"][0]
    assert dist((end["x"], end["y"]), (1000, 1000)) == pytest.approx(220 + 140)


def test_no_dash_or_push_passes_through_a_wall():
    script = [{"tick": 1, "player": 0, "dash": [1, 0]}, {"tick": 1, "enemy": 0, "knockback": [9000, 0]}]
    scene = {"players": [{"at": [1000, 1000]}], "enemies": [{"kind": "hunter", "at": [900, 1400]}]}
    end = trace(ticks=9, walls=[[1030, 0, 1, 4096]], script=script, **scene)[-1]
    assert (end["players"][0]["x"], end["enemies"][0]["x"]) == pytest.approx((1016, 1014))


def test_knockback_adds_up_to_the_whole_push_but_never_moves_a_dummy():
    push = [{"tick": 1, "enemy": 0, "effect": "stun"}, {"tick": 2, "enemy": 0, "knockback": [-30, 70]}]
    end = hunter(push, 30)[-1]
    assert (end["x"], end["y"]) == pytest.approx((970, 1070))
    assert trace(enemies=[dummy(500, 500)], script=push)[-1]["enemies"][0]["x"] == 500


def test_stun_and_slow_last_their_time_and_leave_the_speed_exactly_as_it_was():
    script = [{"tick": 11, "enemy": 0, "effect": "slow"}, {"tick": 31, "enemy": 0, "effect": "stun"}]
    xs = [1000, *(enemy["x"] for enemy in hunter(script))]
    paces = [round((after - before) * 60, 6) for before, after in pairwise(xs)]
    assert paces == [115] * 10 + [57.5] * 20 + [0] * 60 + [57.5] * 40 + [115] * 70


def test_burn_stacks_to_its_limit_and_then_runs_out():
    script = [{"tick": 1, "enemy": 0, "effect": "burn"}] * 7
    lines = trace(ticks=300, enemies=[dummy(500, 500)], script=script)
    assert [(e["tick"], e["damage"]) for e in events(lines, "damage")] == [
        (1 + 30 * n, 10) for n in range(1, 7)
    ]


@pytest.mark.parametrize(("stacking", "stunned"), [("refresh", 80), ("extend", 120), ("ignore", 60)])
def test_an_effect_applied_again_follows_its_stacking_rule(stacking, stunned):
    content = content_with(effects={"hold": {"duration": 1, "stacking": stacking, "tags": ["State.Stunned"]}})
    path = hunter([{"tick": tick, "enemy": 0, "effect": "hold"} for tick in (1, 21)], content=content)
    assert sum(enemy["x"] == 1000 for enemy in path) == stunned


def test_daze_cannot_be_chained():
    path = hunter([{"tick": tick, "enemy": 0, "effect": "daze"} for tick in range(1, 132)], 132)
    assert path[-1]["x"] == pytest.approx(1000 + 96 * 115 / 60)


def test_a_stun_breaks_a_windup():
    scene = {
        "players": [{"at": [1000, 1000]}],
        "enemies": [{"kind": "shooter", "at": [1250, 1000]}],
        "ticks": 120,
    }
    assert [e["tick"] for e in events(trace(**scene), "windup", "volley")] == [30, 60]
    stunned = trace(**scene, script=[{"tick": 45, "enemy": 0, "effect": "stun"}])
    assert events(stunned, "volley") == []


def test_a_shooters_bullet_flies_straight_and_hurts_once():
    lines = trace(
        ticks=150, players=[{"at": [1000, 1000]}], enemies=[{"kind": "shooter", "at": [1250, 1000]}]
    )
    assert {(b["homing"], b["target"], b["hostile"]) for line in lines for b in line["bullets"]} == {
        (0, None, True)
    }
    assert lines[-1]["players"][0]["hp"] == 91


def test_a_bolts_effects_and_knockback_reach_what_it_hits():
    lines = shoot(["modifier_knockback", "frost_bolt"], [{"kind": "guardian", "at": [1300, 1000]}], 120)
    tick = events(lines, "hit")[0]["tick"]
    before, after = lines[tick - 1]["enemies"][0]["x"], lines[tick + 19]["enemies"][0]["x"]
    assert after - before == pytest.approx(36 / 4 - 20 * 15 / 60)


def test_enemies_do_not_pile_onto_one_point():
    pack = [{"kind": "swarmer", "at": [1500, 1000]}] * 30
    end = trace(ticks=420, players=[{"at": [1000, 1000], "invulnerable": True}], enemies=pack)[-1]
    assert min(dist((a["x"], a["y"]), (b["x"], b["y"])) for a, b in combinations(end["enemies"], 2)) > 11


@pytest.mark.parametrize("kind", ["swarmer", "hunter", "dodger"])
def test_hunters_find_their_way_out_of_a_pocket(kind):
    pocket = [[1200, 700, 20, 600], [1200, 700, 400, 20], [1200, 1280, 400, 20]]
    runner = perform(
        ticks=1000, walls=pocket, players=[{"at": [1000, 1000]}], enemies=[{"kind": kind, "at": [1300, 1000]}]
    )
    assert any(runner.world.players.bodies.hp[0] < 100 for _ in runner.play())


def test_timers_fire_in_order_and_can_be_cancelled_even_by_each_other():
    timers = Timers()
    handles = [timers.add(5, name) for name in "abcd"]
    timers.cancel(handles[0])
    fired = []
    for name in timers.due(5):
        fired.append(name)
        timers.cancel(handles[2])
    assert (fired, list(timers.due(5)), timers.save().pending) == (["b", "d"], [], [])


def test_an_instant_effect_applies_its_then_effects_at_once_and_a_cycle_ends():
    effects = {"zap": {"damage": 3, "then": ["echo", "burn"]}, "echo": {"damage": 1, "then": ["zap"]}}
    script = [{"tick": 1, "enemy": 0, "effect": "zap"}]
    lines = trace(content_with(effects=effects), ticks=40, enemies=[dummy(500, 500)], script=script)
    assert [(e["tick"], e["damage"]) for e in events(lines, "damage")] == [(1, 3), (1, 1), (31, 2)]
