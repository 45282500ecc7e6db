"""A crowd is frozen in less memory, and still saves whole."""

from game.bench.scenes import Crowd
from game.sim.saved import layout
from game.sim.world import World
from tests.scenes import CONTENT


def test_a_crowd_is_saved_as_it_was_when_it_was_frozen(monkeypatch):
    monkeypatch.setattr(layout, "_LARGE_ARRAY", 100)
    scene = Crowd(CONTENT, 1)
    for _ in range(20):
        scene.world.step(scene.next_commands())
    finish, digest = scene.world.freeze(), scene.world.hash()
    scene.world.step(scene.next_commands())
    assert World.restore(CONTENT, finish()).hash() == digest
