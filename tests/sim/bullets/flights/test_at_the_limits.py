"""The ways of flying in tight places, at their stated limits, and in edited files."""

import json
from cmath import rect
from dataclasses import replace
from math import inf, nan, pi, sqrt

import numpy as np
import pytest

from game import limits
from game.sim.core.columns import CIRCLING, FREE_FLIGHT, HOMEWARD, OPENING, STRAY
from game.sim.core.events import END, HIT, OVERLOAD, RICOCHET
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.evaluator import evaluate
from game.spells.shot import Shot
from tests.scenes import CONTENT, content_with
from tests.sim.bullets.flights.mixed_scene import MixedFlights
from tests.sim.saved.test_restoring import with_cell

BOLT = Shot(speed=350, damage=1, radius=6, lifetime=9)
DIAGONAL = sqrt(0.5)


def launch(rays, caster=-1, **keys):
    return c.Launch(replace(BOLT, **keys), np.array(rays, float), caster)


def of_type(world, type_):
    return world.events[world.events["type"] == type_]


def room(width, height):
    """Four walls of 1 px that touch only at their tips, around a floor that starts at (100, 100)."""
    return [
        (99, 100, 1, height),
        (100 + width, 100, 1, height),
        (100, 99, width, 1),
        (100, 100 + height, width, 1),
    ]


def folded(distance, width):
    """Where a point is between mirrors at 0 and `width`, if without them it would be at `distance`."""
    return width - abs(distance % (2 * width) - width)


@pytest.mark.parametrize("speed", [350, 30_000])
@pytest.mark.parametrize(("width", "height"), [(200, 200), (10, 300), (10, 10)])
@pytest.mark.parametrize("is_walled", [True, False], ids=["walls", "edges"])
def test_a_ricochet_in_a_closed_room_stays_inside_and_loses_no_distance(speed, width, height, is_walled):
    """Among the ways are the four that lead exactly into a corner, and some that only just miss one."""
    corner, middle = 100 * is_walled, complex(width, height) / 2
    ways = [complex(x * width, y * height) / abs(2 * middle) for x in (-1, 1) for y in (-1, 1)]
    ways += [way * rect(1, miss) for way in ways for miss in (1e-15, 1e-9)]
    ways += [rect(1, n * pi / 14) for n in range(28)]
    rays = [(corner + middle.real, corner + middle.imag, way.real, way.imag) for way in ways]
    size, walls = ((600, 600), room(width, height)) if is_walled else ((width, height), ())
    world = World(CONTENT, size, walls, setup=[launch(rays, speed=speed, ricochet=100_000)])
    for tick in range(1, 31):
        world.step()
        bullets = world.snapshot().bullets
        unfolded = middle + np.array(ways) * speed * tick / 60
        for axis, far, side in (("x", unfolded.real, width), ("y", unfolded.imag, height)):
            assert ((bullets[axis] >= corner) & (bullets[axis] <= corner + side)).all()
            assert np.abs(bullets[axis] - corner - folded(far, side)).max() < 0.1
        assert np.abs(np.hypot(bullets["vx"], bullets["vy"]) - speed).max() < 1e-6


@pytest.mark.parametrize(
    ("walls", "way_out"),
    [
        ([(300, 0, 50, 600), (0, 300, 600, 50)], (-1, -1)),
        ([(300, 300, 50, 50)], (-1, -1)),
        ([(300, 0, 50, 300), (0, 300, 300, 50)], (-1, -1)),
        ([(300, 0, 50, 300), (300, 300, 50, 300)], (-1, 1)),
    ],
    ids=["inner corner", "outer corner", "two tips", "the seam in a straight wall"],
)
def test_a_corner_uses_one_ricochet(walls, way_out):
    world = World(CONTENT, (600, 600), walls, setup=[launch([(290, 290, DIAGONAL, DIAGONAL)], ricochet=1)])
    for _ in range(10):
        world.step()
    (bullet,) = world.snapshot().bullets
    assert (np.sign(bullet["vx"]), np.sign(bullet["vy"])) == way_out


def test_a_step_stops_after_the_most_ricochets_and_the_bullet_flies_on():
    setup = [launch([(105, 150, 1, 0)], speed=1e7, ricochet=100_000)]
    world = World(CONTENT, (600, 600), room(10, 300), setup=setup)
    for _ in range(3):
        world.step()
        assert len(of_type(world, RICOCHET)) == limits.STEP_RICOCHETS
        assert 100 < world.snapshot().bullets["x"].item() < 110


@pytest.mark.parametrize("speed", [0, 350, 1e7])
def test_a_beam_ends_at_the_wall_after_its_most_ricochets(speed):
    setup = [launch([(101, 150, 1, 0)], speed=speed, ricochet=100_000, beam=limits.BEAM_LENGTH)]
    world = World(CONTENT, (600, 600), room(2, 300), setup=setup)
    world.step()
    assert len(of_type(world, RICOCHET)) == limits.BEAM_RICOCHETS
    assert of_type(world, END)["x"].tolist() == [pytest.approx(102)]


@pytest.mark.parametrize("speed", [0, 350, 1e7])
def test_stacked_cards_stop_at_the_longest_beam_the_widest_orbit_and_the_widest_weave(speed):
    most = {"beam": limits.BEAM_LENGTH, "orbit": limits.ORBIT, "weave": limits.WEAVE}
    cards = {"most": {"type": 1, "meta": most}, "bolt": {"type": 0, "meta": {"speed": speed}}}
    ((_, shot),) = evaluate(("most", "most", "bolt"), content_with(spells=cards), ()).volley
    assert {key: getattr(shot, key) for key in most} == most
    world = World(CONTENT, (9000, 600), setup=[launch([(100, 100, 1, 0)], speed=speed, beam=shot.beam)])
    world.step()
    assert of_type(world, END)["x"].tolist() == [pytest.approx(100 + limits.BEAM_LENGTH)]


def test_beams_past_the_most_steps_wait_and_lose_nothing_even_in_a_restored_world():
    length, count = 4_900, 30
    beams = launch([(100, 100, 1, 0)] * count, speed=0, beam=length, pierce=1)
    world = World(CONTENT, (9000, 600), setup=[c.Spawn("dummy", (150, 100)), beams])
    world.step()
    assert (int(world.log.tally["beam_steps"]), len(of_type(world, OVERLOAD))) == (
        limits.BEAM_STEPS,
        1,
    )
    hits, ends = len(of_type(world, HIT)), of_type(world, END)["x"].tolist()
    restored = World.restore(CONTENT, json.loads(json.dumps(world.save())))
    world.step()
    restored.step()
    assert restored.hash() == world.hash()
    assert hits + len(of_type(world, HIT)) == count
    assert ends + of_type(world, END)["x"].tolist() == [100 + length] * count


def test_a_beam_that_bounces_for_ever_between_two_enemies_is_cut_into_bounded_ticks():
    endless = launch(
        [(100, 100, 1, 0)],
        damage=0,
        radius=50,
        beam=9,
        bounce=10**9,
        bounce_range=99,
        pierce=10**9,
        rehit=0.01,
    )
    world = World(
        CONTENT, (600, 600), setup=[c.Spawn("dummy", (110, 100)), c.Spawn("dummy", (100, 140)), endless]
    )
    world.step()
    assert limits.TICK_EVENTS <= len(world.events) < limits.TICK_EVENTS + 10
    assert world.bullets.pool.count == 1


@pytest.mark.parametrize("hostile", [False, True])
def test_a_weaving_bolt_whose_course_has_left_the_arena_takes_no_lock_round_the_end_of_a_wall(hostile):
    """Mirrored at the top edge, its course runs on above the arena, where the wall hides nothing."""
    foes = [c.AddPlayer((580, 20)), c.Spawn("dummy", (580, 20))]
    rays = [
        (x, y, np.cos(angle), np.sin(angle))
        for x in (200, 280)
        for y in (5, 40)
        for angle in np.arange(0, 6.2, 0.4)
    ]
    bolts = launch(rays, weave=400, ricochet=1000, homing=1, homing_range=2000, hostile=hostile)
    world = World(CONTENT, (600, 600), [(300, 0, 4, 600)], setup=[*foes, bolts])
    for _ in range(30):
        world.step()
        assert world.snapshot().bullets["target"].tolist() == [-1] * len(rays)


@pytest.mark.parametrize("hostile", [False, True])
def test_a_payload_on_the_other_side_from_its_carrier_is_refused(hostile):
    name, fields = c.to_data(
        launch([(1, 1, 1, 0)], hostile=hostile, payload=((0, replace(BOLT, hostile=hostile)),) * 2)
    )
    c.from_data([name, fields])
    fields["shot"]["payload"][1][1]["hostile"] = not hostile
    with pytest.raises(ValueError, match="not on its carrier's side"):
        c.from_data([name, fields])


@pytest.fixture(scope="module")
def busy():
    scene = MixedFlights(CONTENT, 1)
    for _ in range(40):
        scene.world.step(scene.next_commands())
    return scene.content, scene.world.save()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("mode", (-1, 5)),
        ("caster", (-2, 2**62)),
        ("caster_x", (nan, 1e99)),
        ("caster_y", (nan, -inf)),
        ("ricochets", (-1, 2**62)),
        ("swing_x", (nan, 2.0 * limits.WEAVE)),
        ("swing_y", (inf, -2.0 * limits.WEAVE)),
        ("is_mirrored", (-1, 2)),
        ("beam_steps", (-1, 2**62)),
        ("beam_left", (nan, -1.0, limits.BEAM_LENGTH + 1.0)),
    ],
)
def test_restoring_refuses_a_column_of_flight_that_is_out_of_range(busy, name, values):
    content, saved = busy
    for value in values:
        with pytest.raises(ValueError, match=f"{name} is out of range"):
            World.restore(content, with_cell(saved, "bullets", name, value))


@pytest.mark.parametrize(("mode", "key"), [(OPENING, "orbit"), (CIRCLING, "orbit"), (HOMEWARD, "turn_back")])
def test_restoring_refuses_a_mode_that_the_shot_cannot_have(mode, key):
    """Such a bullet would pass through walls, or use its bounces as pierces."""
    world = World(CONTENT, (600, 600), setup=[launch([(100, 100, 1, 0)], ricochet=1)])
    with pytest.raises(ValueError, match=f"needs {key}"):
        World.restore(CONTENT, with_cell(world.save(), "bullets", "mode", mode))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("mode", mode) for mode in (FREE_FLIGHT, STRAY)),
        *((name, value) for name in ("caster", "target", "target_slot") for value in (7, 2**53)),
        *((name, 2**53) for name in ("ricochets", "beam_steps", "born")),
        ("beam_left", 0.0),
    ],
)
def test_a_value_in_range_that_no_flight_would_leave_does_no_harm(busy, name, value):
    content, saved = busy
    world = World.restore(content, saved)
    getattr(world.bullets.pool.columns, name)[: world.bullets.pool.count] = value
    world = World.restore(content, world.save())
    for _ in range(5):
        world.step()
    World.restore(content, world.save())
