"""What enemies' attacks do to players, and what effects do to health."""

import pytest

from tests.scenes import SPARK, content_with, dummy, events, shoot, trace

PLAYER = {"at": [1000, 1000]}


def slammer(**slam):
    """Content with an enemy that stands still and slams."""
    return content_with(
        abilities={
            "thump": {"kind": "slam", "windup": 0.2, "cooldown": 9, "radius": 50, "range": 500} | slam
        },
        enemies={"slammer": {"speed": 0, "abilities": ["thump"]}},
    )


@pytest.mark.parametrize(("hp", "slams"), [(61, 0), (60, 1)])
def test_an_ability_with_below_health_waits_until_health_is_that_low(hp, slams):
    enemies = [{"kind": "slammer", "at": [1300, 1000], "hp": hp}]
    assert len(events(trace(slammer(below_health=0.6), players=[PLAYER], enemies=enemies), "slam")) == slams


@pytest.mark.parametrize(("at_target", "x", "hp"), [(False, 1300, 100), (True, 1000, 90)])
def test_a_slam_lands_around_its_user_or_where_the_target_stood(at_target, x, hp):
    enemies = [{"kind": "slammer", "at": [1300, 1000]}]
    lines = trace(slammer(at_target=at_target), players=[PLAYER], enemies=enemies)
    assert (events(lines, "slam")[0]["x"], lines[-1]["players"][0]["hp"]) == (x, hp)


def test_a_hit_protects_the_player_from_all_enemies_for_half_a_second():
    pack = [{"kind": "swarmer", "at": [1000 + dx, 1000]} for dx in (-20, 20)]
    first, second, *_ = events(trace(players=[PLAYER], enemies=pack), "hurt")
    assert second["tick"] - first["tick"] == pytest.approx(30, abs=6)


@pytest.mark.parametrize(
    ("effect", "damage"), [({"damage_taken_mult": 1.5}, 15), ({"tags": ["State.Invulnerable"]}, 0)]
)
def test_an_effect_changes_what_a_bolt_deals(effect, damage):
    content = content_with(effects={"mark": {"duration": 9} | effect})
    lines = shoot([SPARK], [dummy(1100, 1000)], 30, [{"tick": 1, "enemy": 0, "effect": "mark"}], content)
    assert (events(lines, "hit")[0]["damage"], lines[-1]["enemies"][0]["hp"]) == (damage, 1000 - damage)


def test_a_healing_effect_heals_each_period_for_each_stack():
    mend = {"duration": 1, "period": 0.5, "heal": 7, "stacking": "stack", "max_stacks": 2}
    script = [{"tick": 1, "enemy": 0, "effect": "mend"}] * 2
    lines = trace(
        content_with(effects={"mend": mend}), ticks=90, enemies=[dummy(9, 9, hp=100)], script=script
    )
    assert lines[-1]["enemies"][0]["hp"] == 100 + 2 * 2 * 7
