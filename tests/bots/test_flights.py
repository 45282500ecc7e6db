"""Each rule is shown against a control: the same bot without the knowledge that the rule needs."""

from math import dist

import pytest

from game.bots import pilot
from game.bots.enemy_flights import EnemyFlights
from game.bots.fighter import play_tick
from game.bots.pilot import Pilot
from game.bots.volleys import Standoff, reach, standoff
from game.jit import decorators
from game.match.local import LocalMatch
from game.sim.core.events import HIT, HURT
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot
from tests.scenes import bolt, content_with, kin

WARD = {"orbit": 80, "pierce": 20, "rehit": 0.3, "lifetime": 2, "radius": 10}


@pytest.fixture(autouse=True)
def no_type_checks(monkeypatch):
    monkeypatch.setattr(decorators, "TRUST_TYPES", True)


def play(content, setup, ticks, event, goal=None, walls=()):
    """Returns how often the event happened, and the bot's places. With a `goal`, it holds its fire."""
    world = World(content, (2000, 2000), walls, setup=setup)
    match, count, places = LocalMatch(world), 0, []
    bot = Pilot(match)
    if goal:
        bot._plan = lambda *args, **more: (goal, None)
    for _ in range(ticks):
        play_tick(match, bot)
        count += world.events["type"].tolist().count(event)
        places.append(world.players.position(0))
    return count, places


def hits_with(meta, target=(1300, 1000), velocity=(0, 0), ticks=240):
    setup = [c.AddPlayer((1000, 1000), ("bolt",)), c.Spawn("dummy", target, 1e9, velocity=velocity)]
    return play(bolt(**meta), setup, ticks, HIT)[0]


@pytest.mark.parametrize(
    "meta",
    [WARD, WARD | {"orbit": 55}, {"beam": 120}, {"turn_back": 0.35, "pierce": 5}],
    ids=str,
)
def test_a_bot_stands_where_its_ring_beam_or_boomerang_reaches(meta, monkeypatch):
    hits = hits_with(meta)
    monkeypatch.setattr(pilot, "standoff", lambda volley: Standoff())
    assert hits >= 15 and hits > 1.5 * hits_with(meta)


def test_a_bot_backs_away_to_a_wide_ring():
    setup = [c.AddPlayer((1100, 1000), ("bolt",)), c.Spawn("dummy", (1300, 1000), 1e9)]
    _, places = play(bolt(**WARD | {"orbit": 380}), setup, 120, HIT)
    assert dist(places[-1], (1300, 1000)) == pytest.approx(380, abs=26)


def test_a_bot_does_not_lead_a_beam_by_its_speed():
    crossing = {"target": (1230, 1000), "velocity": (0, 90)}
    slow, fast = (hits_with({"beam": 600, "speed": speed}, **crossing) for speed in (100, 5000))
    assert slow == fast >= 20
    assert hits_with({"speed": 100_000}, **crossing) < slow / 2  # As quick, but aimed as a bolt.


def hurt_by(volley, me, walls=(), ticks=480):
    attack = {"kind": "volley", "windup": 0.7, "cooldown": 2, "range": 2000, "damage": 1} | volley
    turret = kin("guardian", abilities=["attack"], speed=0, leash=0, touch_damage=0)
    content = content_with(abilities={"attack": attack}, enemies={"turret": turret})
    return play(content, [c.AddPlayer(me), c.Spawn("turret", (1000, 1000))], ticks, HURT, me, walls)


MISSILE = {"speed": 260, "lifetime": 2.5, "meta": {"homing": 2.2, "homing_range": 900}}
ROCKET = {"speed": 100, "lifetime": 3, "meta": {"homing": 1.6, "acceleration": 150}}
BANK_SHOT = {"speed": 420, "count": 2, "spread": 25.7, "meta": {"ricochet": 1}}
ATTACKS = {
    "missile": (MISSILE, (1400, 1000)),
    "rocket": (ROCKET, (1350, 1000)),
    "weave": ({"speed": 200, "cooldown": 1, "meta": {"weave": 60, "weave_period": 0.6}}, (1450, 1000)),
    "orbit": (
        {"speed": 420, "count": 4, "spread": 90, "cooldown": 60, "lifetime": 9, "meta": {"orbit": 240}},
        (1240, 1000),
    ),
    "beam": ({"meta": {"beam": 800}}, (1500, 1000)),
    "ricochet": (BANK_SHOT, (1420, 1050), [(900, 1100, 800, 40)]),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_a_bot_avoids_an_attack_that_hits_one_who_expects_straight_bolts(name, monkeypatch):
    hurts, _ = hurt_by(*ATTACKS[name])
    monkeypatch.setattr(EnemyFlights, "are_in", lambda self, seen: False)
    assert hurts == 0 and hurt_by(*ATTACKS[name])[0] >= 2


def test_a_bot_lets_a_slow_missile_pass_by_a_step_aside_and_does_not_run_from_it():
    slow = {"speed": 180, "lifetime": 4, "cooldown": 60, "meta": {"homing": 1.8, "homing_range": 900}}
    hurts, places = hurt_by(slow, (1400, 1000), ticks=300)
    assert hurts == 0 and max(dist(place, (1400, 1000)) for place in places) < 200
    assert max(abs(y - 1000) for _, y in places) > 50


def shot(**keys):
    return Shot(**{"speed": 400, "damage": 10, "radius": 6, "lifetime": 4} | keys)


def test_the_reach_of_a_shot_is_where_its_flight_ends_or_turns():
    shots = [
        shot(),
        shot(beam=300),
        shot(turn_back=0.5),
        shot(turn_back=1, acceleration=-200),
        shot(orbit=90),
    ]
    assert [reach(each) for each in shots] == [1600, 300, 200, 300, 90]


def test_a_bot_closes_in_only_for_a_ring_that_deals_most_of_the_damage():
    assert standoff(((0, shot(orbit=90, damage=30)), (0, shot()))) == Standoff(90, is_ring=True)
    assert standoff(((0, shot(orbit=90)), (0, shot(damage=30)))) == Standoff() == standoff(())
