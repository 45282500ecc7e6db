"""The same data, seed and commands give the same bits, however the game is run."""

import pytest

from game.bench.scenes import Crowd, LateBattle
from game.match.local import LocalMatch
from game.ui.services.live import LiveMatch
from game.view import Camera, View
from tests.scenes import CONTENT, FROZEN, SOAK, TESTS, python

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
        pytest.param({"NUMBA_CPU_NAME": "generic"}, marks=SOAK),
    ],
    ids=str,
)
def test_the_pinned_hashes_hold_in_a_fresh_process(environment):
    result = python("-c", SCRIPT, TICKS, CROWD_TICKS, **environment)
    assert result.stdout.split() == [PINNED, CROWD_PINNED], result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("-c", SCRIPT, 250, 3),  # Up to the battle's first kill.
        ("-m", "game", "simulate", "--trace", "--data", FROZEN, TESTS / "scenarios/leash-round-trip.json"),
    ],
    ids=["battle", "leash"],
)
def test_uncompiled_kernels_give_the_same_bits(arguments):
    compiled, plain = python(*arguments), python(*arguments, NUMBA_DISABLE_JIT="1")
    assert (compiled.returncode, plain.returncode) == (0, 0), compiled.stderr + plain.stderr
    assert plain.stdout == compiled.stdout != ""


@pytest.mark.parametrize("frames_a_second", [7, 144])
def test_the_pinned_hash_holds_drawn_at_any_frame_rate(game, frames_a_second):
    scene = LateBattle(CONTENT, 1)
    live, frames = LiveMatch(game.services.outputs, LocalMatch.of(scene), View(Camera(700, 500))), 0
    while scene.world.tick < TICKS:
        for snapshot in live.poll(1 / frames_a_second):
            if snapshot.tick == TICKS:
                break
        if (frames := frames + 1) % 5 == 0:
            live.draw(game.app.surface)
    assert scene.world.hash() == PINNED


def test_two_worlds_stepped_in_turn_do_not_affect_each_other():
    one, other, third = LateBattle(CONTENT, 1), LateBattle(CONTENT, 2), Crowd(CONTENT, 1)
    for tick in range(TICKS):
        for scene in (one, other, third)[: 3 if tick < CROWD_TICKS else 2]:
            scene.world.step(scene.next_commands())
    assert (one.world.hash(), third.world.hash()) == (PINNED, CROWD_PINNED)


def test_the_pinned_scene_is_busy():
    scene, seen = LateBattle(CONTENT, 1), set()
    for _ in range(TICKS):
        scene.world.step(scene.next_commands())
        line = scene.world.snapshot().to_dict()
        seen |= {event["type"] for event in line["events"]} | {enemy["kind"] for enemy in line["enemies"]}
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
