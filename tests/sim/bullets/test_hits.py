import pytest

from game.limits import TICK_EVENTS
from game.sim.core.events import OVERLOAD
from tests.scenes import BOUNCE, HOMING, PIERCE, SPARK, bolt, dummy, events, flight, perform, shoot, speed


@pytest.mark.parametrize(("offset", "hits"), [(21.99, 1), (22.01, 0)])
def test_a_spark_hits_a_dummy_within_22_px(offset, hits):
    assert len(events(shoot([SPARK], [dummy(1200, 1000 + offset)], 60), "hit")) == hits


@pytest.mark.parametrize("pace", [350, 20_000, 5_000_000])
def test_the_first_thing_along_the_path_counts_at_any_speed(pace):
    enemies, content = [dummy(1300, 1000), dummy(1200, 1000)], bolt(speed=pace)
    assert [hit["enemy"] for hit in events(shoot(["bolt"], enemies, content=content), "hit")] == [1]
    assert events(shoot(["bolt"], enemies, content=content, walls=[[1100, 900, 0.5, 200]]), "hit") == []


def test_200_pierces_never_strike_one_enemy_twice():
    crowd = [dummy(1100 + 9 * n, 1000 + n % 3) for n in range(230)]
    lines = shoot([PIERCE] * 200 + [HOMING, "modifier_lifetime", SPARK], crowd, 360)
    struck = [hit["enemy"] for hit in events(lines, "hit")]
    assert struck == list(range(201))


def test_a_piercing_homing_bolt_does_not_come_back_to_a_lone_enemy():
    lines = shoot([PIERCE] * 200 + [HOMING] * 4 + [SPARK], [dummy(1200, 1000)])
    assert len(events(lines, "hit")) == 1
    assert flight(lines)[-1]["target"] is None


def test_bounce_is_spent_before_pierce_and_keeps_the_speed():
    lines = shoot(
        [BOUNCE, PIERCE, SPARK], [dummy(1200, 1000), dummy(1178, 1150), dummy(1178, 1300), dummy(1178, 1400)]
    )
    assert [hit["enemy"] for hit in events(lines, "hit")] == [0, 1, 2]
    after = flight(lines)[events(lines, "bounce")[0]["tick"] - 1]
    assert (after["vx"], speed(after)) == pytest.approx((0, 350), abs=1e-6)


def test_a_bounce_with_nobody_in_range_is_kept_for_later():
    lines = shoot([BOUNCE, PIERCE, SPARK], [dummy(1100, 1000), dummy(1500, 1000), dummy(1500, 1200)])
    assert [hit["enemy"] for hit in events(lines, "hit")] == [0, 1, 2]


def test_an_enemy_killed_earlier_in_the_tick_is_gone_for_later_bullets():
    lines = shoot([SPARK, SPARK], [dummy(1100, 1000, hp=5), dummy(1300, 1000)])
    assert [(hit["bullet"], hit["enemy"]) for hit in events(lines, "hit")] == [(0, 0), (1, 1)]
    assert len(events(lines, "kill")) == 1


def test_the_edge_of_the_arena_ends_a_bullet():
    (end,) = events(shoot(["bolt"], [], content=bolt(speed=6000)), "end")
    assert (end["tick"], end["x"]) == (31, pytest.approx(4096))


def test_a_blast_hits_everything_nearby_once():
    lines = shoot(["blast"], [dummy(1200, 1000), dummy(1200, 1070), dummy(1200, 1100)])
    assert [(hit["enemy"], hit["damage"]) for hit in events(lines, "hit")] == [(0, 22), (1, 22)]


@pytest.mark.parametrize(("trigger", "tick"), [("hit", 29), ("timer", 12), ("expire", 60)])
def test_a_payload_is_cast_once_from_where_its_trigger_fires(trigger, tick):
    content = bolt(trigger=trigger, trigger_time=0.2, lifetime=1, pierce=5)
    lines = shoot([HOMING, "bolt", "lance"], [dummy(1200, 1000), dummy(1260, 1000)], content=content)
    born = next(line for line in lines if any(bullet["id"] == 1 for bullet in line["bullets"]))
    assert born["tick"] == tick
    assert born["bullets"][-1]["x"] == pytest.approx(1178 if trigger == "hit" else 1012 + tick * 350 / 60)
    assert born["bullets"][-1]["homing"] == 0
    assert [end["bullet"] for end in sorted(events(lines, "end"), key=lambda end: end["bullet"])] == [0, 1]


def test_one_huge_piercing_bolt_hits_a_thousand_enemies_once_each_in_one_tick():
    crowd = [dummy(600 + 25 * (n * 7 % 40), 600 + 30 * (n // 40)) for n in range(1000)]
    lines = shoot(["bolt"], crowd, 3, content=bolt(radius=2000, pierce=100_000))
    assert [(hit["tick"], hit["enemy"]) for hit in events(lines, "hit")] == [(1, n) for n in range(1000)]


def test_a_blast_reaches_any_body_that_it_touches():
    enemies = [dummy(1100, 1000 + 75 + 15), dummy(1100, 1000 - 75 - 17)]
    lines = shoot(["blast"], enemies, 30, walls=[[1100, 990, 10, 20]])
    assert [hit["enemy"] for hit in events(lines, "hit")] == [0]


def test_a_slow_bolt_in_a_pile_hits_each_once_however_many_ticks_it_stays():
    pile = [dummy(1020 + n % 7, 1000, hp=5 if n % 3 else 50) for n in range(300)]
    lines = shoot(["bolt"], pile, 30, content=bolt(speed=20, pierce=100_000, homing=3))
    assert sorted(hit["enemy"] for hit in events(lines, "hit")) == list(range(300))


def test_past_the_limit_on_a_ticks_events_the_other_bullets_wait_and_no_hit_is_lost():
    content = bolt(blast=2000, copies=63, lifetime=0.01, speed=0, damage=1)
    crowd = [dummy(1200 + 15 * (n % 40), 600 + 15 * (n // 40)) for n in range(1000)]
    players = [{"at": [1000, 1000], "wand": ["bolt"] * 2}]
    runner = perform(
        content, ticks=3, players=players, enemies=crowd, script=[{"tick": 1, "player": 0, "cast": [0, 0]}]
    )
    seen = [runner.world.events[["type", "detail"]].copy() for _ in runner.play()]
    assert [each["detail"][each["type"] == OVERLOAD].tolist() for each in seen] == [[28], [], []]
    assert max(map(len, seen)) < TICK_EVENTS + 1003
    assert set(runner.world.snapshot().enemies["hp"]) == {1000 - 128}
