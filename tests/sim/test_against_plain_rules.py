"""The kernels beside a slow, plain reading of the rules that shares no code with them."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.sim.core.maths import cos_sin
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot
from tests.scenes import CONTENT, content_with, trace

SIDE = 900
BORDER = [(-9, -9, 9, 999), (-9, -9, 999, 9), (SIDE, -9, 9, 999), (-9, SIDE, 999, 9)]


def first_wall(walls, start, step):
    """The share of a step at which it first crosses a side of a wall, or 2."""
    shares = [2.0]
    for x, y, width, height in walls:
        if x <= start.real <= x + width and y <= start.imag <= y + height:
            return 0.0
        corners = [
            complex(x, y),
            complex(x + width, y),
            complex(x + width, y + height),
            complex(x, y + height),
        ]
        for one, other in zip(corners, corners[1:] + corners[:1], strict=True):
            # Seen from the side itself, it runs from 0 to 1 along the real axis.
            begin, way = (start - one) / (other - one), step / (other - one)
            share = -begin.imag / way.imag if way.imag else -1
            if 0 <= share <= 1 and 0 <= (begin + way * share).real <= 1:
                shares.append(share)
    return min(shares)


def in_sight(walls, at, enemy):
    way = enemy["at"] - at
    return first_wall(walls, at, way * max(1 - 16 / abs(way), 0)) > 1


def nearest(bullet, enemies, limit, walls):
    fair = [e for e in enemies if e["hp"] > 0 and e["id"] not in bullet["struck"]]
    seen = [e for e in fair if abs(e["at"] - bullet["at"]) <= limit and in_sight(walls, bullet["at"], e)]
    return min(seen, key=lambda e: (abs(e["at"] - bullet["at"]), e["id"]), default=None)


def meeting(start, step, centre, reach):
    a, b, c_ = (
        abs(step) ** 2,
        2 * ((start - centre) * step.conjugate()).real,
        abs(start - centre) ** 2 - reach**2,
    )
    if c_ <= 0:
        return 0.0
    share = (-b - math.sqrt(b * b - 4 * a * c_)) / (2 * a) if b * b >= 4 * a * c_ else -1
    return share if 0 <= share <= 1 else None


def reached(start, step, enemy, reach, walls):
    """Where along a step a bullet hits an enemy: as it comes in reach, or if hidden there, as it passes."""
    if (touch := meeting(start, step, enemy["at"], reach)) is None:
        return None
    passing = max(touch, min(((enemy["at"] - start) / step).real, 1))
    return next((share for share in (touch, passing) if in_sight(walls, start + step * share, enemy)), None)


def strike(bullet, enemy, hits):
    hits.append((bullet["id"], enemy["id"]))
    bullet["struck"].add(enemy["id"])
    enemy["hp"] -= bullet["shot"].damage


def plain_flight(bullet, enemies, walls, hits):
    """Positions and velocities are complex numbers. Returns whether the bullet flies on."""
    shot = bullet["shot"]
    if bullet["lock"] and (bullet["lock"]["hp"] <= 0 or bullet["lock"]["id"] in bullet["struck"]):
        bullet["lock"] = None
    if shot.homing and not bullet["lock"]:
        bullet["lock"] = nearest(bullet, enemies, shot.homing_range, walls)
    turn = shot.curve / 60
    if bullet["lock"]:
        wanted = np.angle((bullet["lock"]["at"] - bullet["at"]) / bullet["v"])
        turn = max(-shot.homing / 60, min(shot.homing / 60, wanted))
    bullet["v"] *= complex(math.cos(turn), math.sin(turn))
    start, step = bullet["at"], bullet["v"] / 60
    stop = first_wall([*walls, *BORDER], start, step)
    met = [(reached(start, step, e, shot.radius + 16, walls), e["id"]) for e in enemies if e["hp"] > 0]
    for share, id_ in sorted(pair for pair in met if pair[0] is not None and pair[1] not in bullet["struck"]):
        if share > stop:
            break
        bullet["at"] = start + step * share
        strike(bullet, enemies[id_], hits)
        if bullet["bounces"] and (other := nearest(bullet, enemies, shot.bounce_range, walls)):
            bullet["bounces"] -= 1
            bullet["lock"], way = other, other["at"] - bullet["at"]
            bullet["v"] = way / abs(way) * shot.speed
            return True
        if not bullet["pierces"]:
            return False
        bullet["pierces"] -= 1
    bullet["at"] = start + step * min(stop, 1) - (0.01 * step / abs(step) if stop <= 1 else 0)
    return stop > 1


def plain_tick(bullet, enemies, walls, hits):
    if plain_flight(bullet, enemies, walls, hits):
        return True
    for enemy in enemies if bullet["shot"].blast else ():
        near = abs(enemy["at"] - bullet["at"]) <= bullet["shot"].blast + 16
        fair = enemy["hp"] > 0 and enemy["id"] not in bullet["struck"]
        if near and fair and in_sight(walls, bullet["at"], enemy):
            strike(bullet, enemy, hits)
    return False


@given(st.integers(0, 10**6), st.integers(0, 60), st.sampled_from((0, 3, 8)))
def test_bullets_agree_with_a_plain_reading_of_the_rules(seed, crowd, wall_count):
    dice = random.Random(seed)

    def anywhere():
        return complex(dice.uniform(0, SIDE), dice.uniform(0, SIDE))

    sides = ((300, 6), (6, 300), (80, 80))
    walls = [(dice.uniform(0, SIDE), dice.uniform(0, SIDE), *dice.choice(sides)) for _ in range(wall_count)]
    enemies = [{"id": n, "at": anywhere(), "hp": dice.choice((10, 30, 1000))} for n in range(crowd)]
    orders, bullets = [c.Spawn("dummy", (e["at"].real, e["at"].imag), e["hp"]) for e in enemies], []
    for n in range(20):
        shot = Shot(
            speed=dice.choice((120, 350, 4000)),
            damage=10,
            radius=dice.choice((0, 6, 70)),
            lifetime=9,
            homing=dice.choice((0, 3, 12, 500)),
            homing_range=dice.choice((30, 400, 2000)),
            curve=dice.choice((0, 2)),
            bounce=dice.randrange(4),
            bounce_range=dice.choice((90, 250)),
            pierce=dice.choice((0, 1, 3, 40)),
            blast=dice.choice((0, 0, 120)),
        )
        at, way = anywhere(), complex(*cos_sin(dice.uniform(0, 7)))
        orders.append(c.Launch(shot, np.array([[at.real, at.imag, way.real, way.imag]])))
        counts = {"bounces": shot.bounce, "pierces": shot.pierce}
        bullets.append(
            {"id": n, "shot": shot, "at": at, "v": way * shot.speed, "lock": None, "struck": set(), **counts}
        )
    world = World(CONTENT, (SIDE, SIDE), walls, setup=orders)
    for _ in range(45):
        hits = []
        bullets = [bullet for bullet in bullets if plain_tick(bullet, enemies, walls, hits)]
        world.step()
        line = world.snapshot().to_dict()
        found = [(e["bullet"], e["enemy"]) for e in line["events"] if e["type"] == "hit"]
        blasts = {e["bullet"] for e in line["events"] if e["type"] == "blast"}
        assert sorted(found) == sorted(hits)  # A blast takes its victims in no stated order.
        assert [hit for hit in found if hit[0] not in blasts] == [hit for hit in hits if hit[0] not in blasts]
        assert [complex(b["x"], b["y"]) for b in line["bullets"]] == pytest.approx(
            [b["at"] for b in bullets], abs=1e-6
        )


places = st.tuples(st.integers(0, 40), st.integers(0, 40)).map(lambda cell: (cell[0] * 32.0, cell[1] * 32.0))


@given(
    st.lists(places, max_size=80),
    st.lists(places, min_size=1, max_size=30),
    st.sampled_from((0, 64, 160, 400, 5000)),
)
def test_the_grid_agrees_with_brute_force_on_ties_and_cell_borders(enemies, seekers, limit):
    """The seekers stand still, a little off the lattice so that they touch nothing, and only lock."""
    content = content_with(enemies={"speck": {"passive": True, "radius": 1}})
    rays = np.array([(x + 16, y, 1, 0) for x, y in seekers])
    seek = c.Launch(Shot(speed=0, damage=0, radius=0, lifetime=1, homing=1, homing_range=limit), rays)
    world = World(content, (1300, 1280), setup=[*(c.Spawn("speck", at) for at in enemies), seek])
    world.step()
    for (x, y, _, _), target in zip(rays, world.snapshot().bullets["target"], strict=True):
        near = [((ex - x) ** 2 + (ey - y) ** 2, id_) for id_, (ex, ey) in enumerate(enemies)]
        assert target == min((pair for pair in near if pair[0] <= limit**2), default=(0, -1))[1]


@given(st.floats(20, 200), st.floats(20, 200), st.floats(40, 200), st.floats(0, 40), st.floats(0, 6.3))
def test_the_leash_agrees_with_a_plain_reading_of_the_rules(speed, return_speed, leash, regen, angle):
    kind = {
        "speed": speed,
        "return_speed": return_speed,
        "leash": leash,
        "regen": regen,
        "arrival_heal": 9,
        "hp": 99,
    }
    player = {"at": [2000 + 900 * math.cos(angle), 2000 + 900 * math.sin(angle)]}
    lines = trace(
        content_with(enemies={"it": kind}),
        ticks=400,
        players=[player],
        enemies=[{"kind": "it", "at": [2000, 2000], "hp": 1}],
    )
    out, hp, since = 0.0, 1.0, None
    for line in lines:
        out += speed / 60 if since is None else -return_speed / 60
        if min(abs(out - leash), abs(out - 20)) < 1e-6:
            return  # Rounding decides.
        if since is None:
            since = line["tick"] if out > leash else None
        else:
            hp = min(99, hp + regen * ((line["tick"] - since) % 60 == 0) + 9 * (out <= 20))
            since = None if out <= 20 else since
        (it,) = line["enemies"]
        assert (math.dist((it["x"], it["y"]), (2000, 2000)), it["hp"]) == pytest.approx((out, hp))
        assert it["state"] == ("chase" if since is None else "return")


@given(st.floats(-1000, 1000))
def test_the_home_made_sine_and_cosine_are_right(angle):
    assert cos_sin(angle) == pytest.approx((math.cos(angle), math.sin(angle)), abs=1e-12)
