"""What holds for any mix of the keys of flight, for players and enemies, among walls and moving casters."""

import json
from collections import Counter

import numpy as np
import pytest

from game import limits
from game.sim.core.events import BEAM, BLAST, BOUNCE, HIT, HURT, RICOCHET, TYPES
from game.sim.world import World
from tests.scenes import CONTENT, SOAK, python
from tests.sim.bullets.flights.mixed_scene import CASTERS, DIVIDE, SHELTERED, SIZE, MixedFlights

# Whoever changes this raises RULES_VERSION too, or the last release's recordings stop verifying.
PINNED_SEED, PINNED_TICKS, PINNED = 1, 400, "071b9bda9d0c9410"


def assert_nothing_crosses_the_wall(snapshot):
    events, bullets = snapshot.events, snapshot.bullets
    assert (events["enemy"][events["type"] == HIT] >= SHELTERED).all()
    assert (events["player"][events["type"] == HURT] != CASTERS).all()
    assert (events["x"][np.isin(events["type"], (BLAST, BOUNCE, RICOCHET))] <= DIVIDE + 1e-6).all()
    is_hostile, target = bullets["hostile"] == 1, bullets["target"]
    assert (target[is_hostile] != CASTERS).all()
    assert not ((target >= 0) & (target < SHELTERED) & ~is_hostile).any()
    walled_in = bullets[bullets["orbit"] == 0]
    assert (walled_in["x"] <= DIVIDE).all()
    assert (np.minimum(walled_in["x"], np.minimum(walled_in["y"], SIZE[1] - walled_in["y"])) >= -0.01).all()


def assert_all_is_finite(world, snapshot):
    pool = world.bullets.pool
    assert np.isfinite([column[: pool.count] for column in pool.columns]).all()
    for table in (snapshot.events, snapshot.players, snapshot.enemies):
        assert all(
            np.isfinite(table[name]).all() for name in ("x", "y", "hp", "amount") if name in table.dtype.names
        )


def assert_the_work_is_bounded(world, snapshot, flying, beams):
    """A step searches at most twice, and once more at each hit. `beams` collects the ids of the beams."""
    events, beam_steps = snapshot.events, int(world.log.tally["beam_steps"])
    assert beam_steps <= limits.BEAM_STEPS
    assert len(events) <= 1.1 * limits.TICK_EVENTS
    assert snapshot.searches <= (flying + beam_steps) * (2 + len(snapshot.enemies))
    beams.update(events["bullet"][events["type"] == BEAM].tolist())
    for bullet, count in Counter(events["bullet"][events["type"] == RICOCHET].tolist()).items():
        assert count <= (limits.BEAM_RICOCHETS if bullet in beams else limits.STEP_RICOCHETS)


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 400), marks=SOAK)], ids=["few", "many"])
def test_any_mix_keeps_to_its_side_stays_finite_and_bounded_and_can_be_copied(seeds):
    for seed in seeds:
        print("seed", seed)
        scene = MixedFlights(CONTENT, seed, extremes=(0, 0.15, 0.5)[seed % 3])
        world, pool, copies, beams = scene.world, scene.world.bullets.pool, [], set()
        twin = World.restore(scene.content, world.save())
        for tick in range(75):
            commands, ended = scene.next_commands(), pool.next_id - pool.count
            for each in (world, *copies):
                each.step(commands)
            snapshot = world.snapshot()
            assert_nothing_crosses_the_wall(snapshot)
            assert_all_is_finite(world, snapshot)
            assert_the_work_is_bounded(world, snapshot, pool.next_id - ended, beams)
            if tick % 25 == 12:
                twin.step()  # So it has a past of its own to forget.
                twin.become(world)
                copies = [twin, World.restore(scene.content, json.loads(json.dumps(world.save())))]
            if tick % 25 in (12, 24):
                assert [each.hash() for each in copies] == [world.hash()] * 2
            if tick % 25 == 24:
                copies = []


def hashes(seeds, ticks, extremes):
    for seed in seeds:
        scene = MixedFlights(CONTENT, seed, extremes)
        for _ in range(ticks):
            scene.world.step(scene.next_commands())
        yield scene.world.hash()


@pytest.mark.parametrize(
    "scenes",
    [
        (range(1, 3), 25, 0.0),
        pytest.param((range(2, 14), 50, 0.0), marks=SOAK),
        pytest.param((range(14, 22), 25, 0.2), marks=SOAK),
    ],
    ids=["few", "many", "extreme"],
)
def test_uncompiled_kernels_give_any_mix_the_same_bits(scenes):
    script = f"from tests.sim.bullets.flights.test_any_mix import hashes; print(*hashes(*{scenes}))"
    plain = python("-W", "error::RuntimeWarning", "-c", script, NUMBA_DISABLE_JIT="1")
    assert plain.stdout.split() == list(hashes(*scenes)), plain.stderr


def test_a_busy_scene_with_every_way_mixed_keeps_its_pinned_hash():
    scene, events, modes = MixedFlights(CONTENT, PINNED_SEED), Counter(), set()
    world, pool = scene.world, scene.world.bullets.pool
    for _ in range(PINNED_TICKS):
        world.step(scene.next_commands())
        events.update(TYPES[type_].name for type_ in world.events["type"].tolist())
        is_hostile = world.bullets.table["hostile"][pool.columns.shot[: pool.count]]
        modes.update(zip(is_hostile.tolist(), pool.columns.mode[: pool.count].tolist(), strict=True))
    assert min(events[name] for name in ("hit", "hurt", "bounce", "blast", "ricochet", "beam")) > 20, events
    assert events.keys() >= {"kill", "death", "revive", "leave", "rejoin", "dash", "block"}
    assert len(modes) == 2 * 5, "each side's bullets are seen in each mode"
    assert world.hash() == PINNED
