"""The same data, seed and commands give the same bits, however the game is run."""

import json
from functools import cache

import pytest

from game.bench.scenes import Crowd, LateBattle
from game.match.local import LocalMatch
from game.render.raster.pixels import new_surface
from game.sim.io.commands import to_data
from game.ui.services.live import LiveMatch
from game.view import Camera, View
from tests.scenes import CONTENT, FROZEN, SOAK, TESTS, python, save_json

# Whoever changes these raises RULES_VERSION too, or the last release's recordings stop verifying.
TICKS, PINNED = 1500, "4b0a312c607bf781"
CROWD_TICKS, CROWD_PINNED = 40, "bde9040cc7f78445"

SCRIPT = """
import sys
from game.bench.scenes import Crowd, LateBattle
from tests.scenes import CONTENT
for scene, ticks in zip((LateBattle(CONTENT, 1), Crowd(CONTENT, 1)), map(int, sys.argv[1:])):
    for _ in range(ticks):
        scene.world.step(scene.next_commands())
    print(scene.world.hash())
"""


@pytest.mark.parametrize(
    "environment",
    [
        {"PYTHONHASHSEED": "4242"},  # The tests below run under another, which is random.
        pytest.param({"NUMBA_DISABLE_JIT": "1"}, marks=SOAK),
        pytest.param({"NUMBA_CPU_NAME": "generic"}, marks=SOAK),  # It compiles the whole tick again.
    ],
    ids=str,
)
def test_the_pinned_hashes_hold_in_a_fresh_process(environment):
    result = python("-c", SCRIPT, TICKS, CROWD_TICKS, **environment)
    assert result.stdout.split() == [PINNED, CROWD_PINNED], result.stderr


@cache
def first_seen():
    """The tick at which each type of event and each kind of enemy first appears in the battle."""
    scene, ticks = LateBattle(CONTENT, 1), {}
    for _ in range(TICKS):
        scene.world.step(scene.next_commands())
        line = scene.world.snapshot().to_dict()
        names = [event["type"] for event in line["events"]] + [enemy["kind"] for enemy in line["enemies"]]
        ticks = dict.fromkeys(names, line["tick"]) | ticks
    return ticks


def busy_moments():
    """A saved world and three ticks of commands, around the first event of each type."""
    scene, starts, moments = LateBattle(CONTENT, 1), {max(tick - 2, 0) for tick in first_seen().values()}, {}
    for tick in range(max(starts) + 3):
        if tick in starts:
            moments[tick] = (json.loads(json.dumps(scene.world.save())), [])
        scene.world.step(commands := scene.next_commands())
        for start in moments.keys() & range(tick - 2, tick + 1):
            moments[start][1].append([to_data(command) for command in commands])
    return list(moments.values())


def test_uncompiled_kernels_give_the_same_bits(tmp_path, monkeypatch, capsys):
    """Uncompiled ticks are slow, so this plays only the scenes' starts, the busy moments and one leash."""
    moments = save_json(tmp_path / "moments.json", busy_moments())
    leash = ["simulate", "--trace", "--data", str(FROZEN), str(TESTS / "scenarios/leash-round-trip.json")]
    script = f"""{SCRIPT}
import json, pathlib
from game.cli import main
from game.sim.io.commands import from_data
from game.sim.world import World
for saved, ticks in json.loads(pathlib.Path({str(moments)!r}).read_bytes()):
    world = World.restore(CONTENT, saved)
    for commands in ticks:
        world.step(list(map(from_data, commands)))
        print(world.hash())
assert main({leash}) == 0
"""
    plain = python("-c", script, 10, 3, NUMBA_DISABLE_JIT="1")
    assert plain.returncode == 0, plain.stderr
    monkeypatch.setattr("sys.argv", ["-c", "10", "3"])
    exec(script, {})
    assert plain.stdout.splitlines() == capsys.readouterr().out.splitlines() != []


@pytest.mark.parametrize("frames_a_second", [7, 144])
def test_the_pinned_hash_holds_drawn_at_any_frame_rate(game, frames_a_second):
    scene, surface = LateBattle(CONTENT, 1), new_surface((480, 270))
    live, frames = LiveMatch(game.services.outputs, LocalMatch.of(scene), View(Camera(700, 500))), 0
    while scene.world.tick < TICKS:
        for snapshot in live.poll(1 / frames_a_second):
            if snapshot.tick == TICKS:
                break
        if (frames := frames + 1) % 5 == 0:
            live.draw(surface)
    assert scene.world.hash() == PINNED


def test_two_worlds_stepped_in_turn_do_not_affect_each_other():
    one, other, third = LateBattle(CONTENT, 1), LateBattle(CONTENT, 2), Crowd(CONTENT, 1)
    for tick in range(TICKS):
        for scene in (one, other, third)[: 3 if tick < CROWD_TICKS else 2]:
            scene.world.step(scene.next_commands())
    assert (one.world.hash(), third.world.hash()) == (PINNED, CROWD_PINNED)


def test_the_pinned_scene_is_busy():
    seen = first_seen().keys()
    assert seen >= {
        "hit",
        "bounce",
        "blast",
        "damage",
        "kill",
        "leash_break",
        "heal",
        "home",
        "slam",
        "volley",
        "dash",
    }
    assert seen >= set(CONTENT.enemies) - {"dummy"}
