"""Each way of flying, alone and mixed, for players and enemies, beside a plain reading of its rule."""

import random
from cmath import rect
from collections import Counter

import numpy as np
import pytest

from game.sim.core.events import END, HIT, HURT, RICOCHET
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot
from tests.scenes import CONTENT, SOAK, content_with
from tests.sim.bullets.flights.plain_bolt import Body, PlainBolt, TooCloseToCallError

SIZE, TICKS, BOLTS = (600, 500), 45, 12
NO_MERCY = content_with(rules={"player": CONTENT.to_data()["rules"]["player"] | {"when_hurt": []}})
WAYS = {
    "ricochet": (1, 3, 1000),
    "turn_back": (0.05, 0.3),
    "orbit": (25, 90, 230),
    "rehit": (0.02, 0.1),
    "weave": (12, -60),
    "homing_delay": (0.1, 0.4),
    "beam": (130, 700),
    "homing": (3, 12, 500),
}


def random_shot(dice, ways, number):
    """Its damage is its number plus 1, since a player's wound does not name the bullet."""
    keys = {
        "speed": dice.choice((200, 350, 3100)),
        "radius": dice.choice((0, 6, 40)),
        "lifetime": dice.choice((0.6, 9)),
        "homing": dice.choice((0, 0, 4)),
        "homing_range": dice.choice((150, 2000)),
        "curve": dice.choice((0, 0, -2)),
        "acceleration": dice.choice((0, 0, 300)),
        "bounce": dice.choice((0, 0, 3)),
        "bounce_range": 250,
        "pierce": dice.choice((0, 2, 40, 40)),
        "weave_period": dice.choice((0.2, 0.5)),
        "hostile": number % 2 == 1,
    }
    return Shot(damage=number + 1, **keys | {way: dice.choice(WAYS[way]) for way in ways})


def bodies(world, side):
    rows = getattr(world.snapshot(), side)
    radius = 14 if side == "players" else 16
    return [
        Body(id_, complex(x, y), radius) for id_, x, y, hp in rows[["id", "x", "y", "hp"]].tolist() if hp > 0
    ]


def compare(seed, ways_of):
    """Flies a dozen bolts both ways, and counts what they did."""
    dice, seen = random.Random(seed), Counter()

    def point():
        return dice.uniform(0, SIZE[0]), dice.uniform(0, SIZE[1])

    def velocity():
        return dice.uniform(-90, 90), dice.uniform(-90, 90)

    walls = [(*point(), *dice.choice(((200, 6), (6, 200), (70, 70)))) for _ in range(dice.choice((0, 2, 4)))]
    setup = [c.AddPlayer(point(), extra_health=1e6) for _ in range(4)]
    setup += [c.Spawn("dummy", point(), 1e6, velocity=velocity()) for _ in range(7)]
    world, bolts, orders = World(NO_MERCY, SIZE, walls, setup=setup), {}, []
    for number in range(BOLTS):
        shot, caster = random_shot(dice, ways_of(dice), number), dice.randrange(3)
        at, heading = point(), rect(1, dice.uniform(0, 7))
        orders.append(c.Launch(shot, np.array([[*at, heading.real, heading.imag]]), caster))
        bolts[number] = (PlainBolt(shot, complex(*at), heading, walls, SIZE), caster)
    script = {dice.randrange(TICKS): order for order in (c.Leave(0), c.Rejoin(0), c.Kill(0))}
    for tick in range(TICKS):
        orders += [c.Move(dice.randrange(4), velocity()), *([script[tick]] if tick in script else [])]
        world.step(orders)
        orders, players, enemies = [], bodies(world, "players"), bodies(world, "enemies")
        rows = {
            row[0]: row for row in world.snapshot().bullets[["id", "x", "y", "vx", "vy", "target"]].tolist()
        }
        events = world.events[["type", "bullet", "enemy", "player", "amount", "x", "y"]].tolist()
        for number, (bolt, caster) in list(bolts.items()):
            foes, friends = (players, enemies) if bolt.shot.hostile else (enemies, players)
            try:
                bolt.tick(foes, next((body for body in friends if body.id == caster), None))
            except TooCloseToCallError:
                seen["undecided"] += 1
                del bolts[number]
                continue
            assert_agrees(
                bolt, number, rows.get(number), events, f"seed {seed}, tick {tick}, {bolt.shot.key}"
            )
            seen.update({"hits": len(bolt.hits), "rebounds": bolt.rebounds, bolt.state: 1})
            if bolt.has_ended:
                del bolts[number]
        if not bolts:
            break
    return seen


def assert_agrees(bolt, number, row, events, where):
    """Afterwards the plain bolt takes the real one's place, so that rounding does not add up."""
    own = [event for event in events if event[1] == number]
    hits = [event[2] for event in own if event[0] == HIT]
    hits += [event[3] for event in events if event[0] == HURT and event[4] == number + 1]
    assert hits == bolt.hits, where
    assert sum(event[0] == RICOCHET for event in own) == bolt.rebounds, where
    assert (row is None) == bolt.has_ended, where
    # A real ricochet sets off from 0.001 px before the wall, which moves the later hits of that tick.
    slack = (0.5 if bolt.has_ended else 0.02) if bolt.rebounds else 1e-5
    if row is None:
        assert [complex(*event[5:]) for event in own if event[0] == END] == [
            pytest.approx(bolt.at, abs=slack)
        ], where
        return
    _, x, y, vx, vy, target = row
    assert abs(complex(x, y) - bolt.at) < slack, where
    assert abs(complex(vx, vy) / bolt.speed - bolt.heading) < slack, where
    assert target == (-1 if bolt.lock is None else bolt.lock) or bolt.state == "stray", where
    bolt.at, bolt.heading = complex(x, y), complex(vx, vy) / bolt.speed


@pytest.mark.parametrize("seeds", [3, pytest.param(100, marks=SOAK)])
@pytest.mark.parametrize("way", WAYS)
def test_each_way_agrees_with_a_plain_reading_of_its_rule(way, seeds):
    seen = sum((compare(seed, lambda dice: [way]) for seed in range(seeds)), Counter())
    assert seen["hits"] > 3 * seen["undecided"]


@pytest.mark.parametrize("seeds", [20, pytest.param(1000, marks=SOAK)])
def test_mixed_ways_agree_with_a_plain_reading_of_the_rules(seeds):
    def ways_of(dice):
        return [way for way in WAYS if dice.random() < (0.6 if way == "ricochet" else 0.3)]

    seen = sum((compare(seed, ways_of) for seed in range(seeds)), Counter())
    assert min(seen[each] for each in ("hits", "rebounds", "opening", "circling", "homeward", "stray")) > 50
    assert seen["undecided"] < 0.03 * seeds * BOLTS
