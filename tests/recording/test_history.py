import numpy as np
import pytest

from game.recording import history
from game.recording.history import History, write_clip
from game.recording.reader import Recording
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.shot import Shot
from game.view import Camera, View
from tests.scenes import CONTENT


@pytest.mark.parametrize(("per_tick", "kept"), [(1, 25), (3, 5)])
def test_a_flood_of_launches_shortens_the_clip_which_still_ends_at_the_last_tick(
    monkeypatch, tmp_path, per_tick, kept
):
    monkeypatch.setattr(history, "_SEGMENT_TICKS", 10)
    monkeypatch.setattr(history, "_MOST_LAUNCHED", 30)
    world, buffer = World(CONTENT, (900, 900)), History()
    shot = Shot(speed=100.0, damage=1.0, radius=1.0, lifetime=1.0)
    commands = [c.Launch(shot, np.tile((100.0, 200.0, 1.0, 0.0), (per_tick, 1)))]
    for _ in range(25):
        buffer.before_tick(world, commands, View(Camera(0, 0)))
        world.step(commands)
    with (tmp_path / "clip.sfrec").open("wb") as file:
        write_clip(buffer.segments(), file)
    frames = list(Recording(tmp_path / "clip.sfrec").frames())
    assert [frame.snapshot.tick for frame in frames] == list(range(26 - kept, 26))
    assert len(frames[-1].snapshot.bullets) == 25 * per_tick
