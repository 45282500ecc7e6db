import io
import os
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from game.bench.scenes import LateBattle
from game.cli import main
from game.errors import BadInputError, RunError
from game.recording import container, tables, track
from game.recording.reader import Recording
from game.recording.verify import verify
from game.recording.writer import Writer
from game.sim.io import commands as c
from game.spells.evaluator import evaluate
from game.view import Camera, Notes, View
from tests.scenes import CONTENT, HOMING, SPARK, TESTS, dummy, perform, save_json

VIEW = View(Camera(0, 0))


def record(scene, ticks, lie_at=None):
    file, world, snapshots = io.BytesIO(), scene.world, []
    writer = Writer(file)
    writer.start(world.content, world.save)
    for _ in range(ticks):
        commands = scene.next_commands()
        world.step([*commands, c.Damage(0, 1)] if world.tick + 1 == lie_at else commands)
        snapshots.append(world.snapshot())
        writer.add(commands, world.hash(), snapshots[-1], VIEW)
    writer.finish()
    return file.getvalue(), snapshots


@cache
def small(**options):
    script = [{"tick": 1, "player": 0, "cast": [900, 99]}]
    scene = perform(
        players=[{"at": [99, 99], "wand": [HOMING, SPARK]}], enemies=[dummy(300, 250)], script=script
    )
    return record(scene, 130, **options)[0]


@pytest.fixture
def opened(tmp_path):
    def open_(data):
        (tmp_path / "it.sfrec").write_bytes(data)
        return Recording(tmp_path / "it.sfrec")

    return open_


def test_the_track_holds_every_tick_to_an_eighth_of_a_pixel(opened):
    data, snapshots = record(LateBattle(CONTENT, 1), 150)
    recording = opened(data)
    assert (recording.count, recording.warning) == (150, "")
    decoded = [frame.snapshot for frame in recording.frames()]
    assert [(each.tick, each.scenery) for each in decoded] == [
        (each.tick, each.scenery) for each in snapshots
    ]
    for name in ("players", "enemies", "bullets", "telegraphs", "events"):
        played, real = ([getattr(each, name) for each in side] for side in (decoded, snapshots))
        assert list(map(len, played)) == list(map(len, real))
        played, real = np.concatenate(played), np.concatenate(real)
        assert len(real), name
        for column in real.dtype.names:
            assert np.allclose(played[column], real[column], 0, 0.5 if column in ("vx", "vy") else 1 / 16)
    verify(recording)


def test_100_enemies_and_100_bullets_cost_under_3_mb_a_minute():
    class Fight(LateBattle):
        _COUNT = 100
        shot = replace(evaluate([HOMING, SPARK], CONTENT).volley[0][1], damage=1.0)

        def next_commands(self):
            missing = range(100 - self.world.bullets.pool.count)
            rays = [
                (self._random.between(0, 2400), self._random.between(0, 1600), *self._random.direction())
                for _ in missing
            ]
            return [*super().next_commands(), c.Launch(self.shot, np.reshape(rays, (-1, 4)))]

    data, snapshots = record(Fight(CONTENT, 1), 300)
    assert np.mean([len(each.bullets) for each in snapshots]) > 95 and len(snapshots[-1].enemies) > 95
    assert len(data) * 12 < 3_000_000


def test_verify_names_the_first_tick_that_differs(opened, capsys):
    recording = opened(small(lie_at=77))
    with pytest.raises(RunError, match="tick 77 differs"):
        verify(recording)
    assert main(["replay", str(recording.path), "--verify"]) == 1


def test_a_recording_cut_at_any_byte_plays_its_whole_chunks_or_is_refused(opened):
    data = small()
    chunks = opened(data).chunks
    ends = [chunk.offset + chunk.packed_size for chunk in chunks if chunk.frames]
    # Each header, with the bytes on either side of it, and a stride through the rest.
    edges = {chunk.offset + step for chunk in chunks for step in range(-30, 6)}
    lengths = {*range(48), *edges, *range(len(data) - 6, len(data)), *range(0, len(data), 211)}
    for length in range(len(data)) if os.environ.get("SPELLFORGE_SOAK") else sorted(lengths):
        whole = sum(end <= length for end in ends)
        if whole:
            recording = opened(data[:length])
            assert recording.frame(recording.count - 1).snapshot.tick == (60, 120, 130)[whole - 1]
            assert "cut off" in recording.warning
        else:
            with pytest.raises(BadInputError, match="cut off"):
                opened(data[:length])


def test_any_damaged_byte_is_noticed(opened):
    data = small()
    for place in range(0, len(data), 7):
        with pytest.raises(BadInputError, match=r"damaged|not a Spellforge|newer"):
            opened(data[:place] + bytes([data[place] ^ 0x41]) + data[place + 1 :])


def test_a_foreign_or_newer_file_gets_exit_2_and_the_reason(tmp_path, capsys):
    for data, reason in (
        (b"GIF89a" * 9, "not a Spellforge recording"),
        (container.SIGNATURE + b"\x09\x00", "newer"),
    ):
        (tmp_path / "x").write_bytes(data)
        assert main(["replay", str(tmp_path / "x"), "--verify"]) == 2
        assert reason in capsys.readouterr().err


def swarm(bullets):
    """A scene whose every tick has this many bullets, and commands that are long."""
    scene, shot = perform(), evaluate([SPARK], CONTENT).volley[0][1]
    rays = np.array([(500.0 + n, 500.0, 0.0, 1.0) for n in range(bullets)])
    scene.next_commands = lambda: [c.Clear(), c.Launch(shot, rays)]
    return scene


LIMITS = [(tables, "MOST_ROWS", 500), (track, "_MOST_TEXT", 20_000), (container, "MOST_BYTES", 70_000)]


@pytest.mark.parametrize(("module", "limit", "value"), LIMITS)
def test_a_second_beyond_a_limit_is_split_and_a_tick_beyond_it_is_refused(
    opened, monkeypatch, module, limit, value
):
    monkeypatch.setattr(module, limit, value)
    recording = opened(record(swarm(200), 30)[0])
    assert sum(chunk.frames > 0 for chunk in recording.chunks) > 1
    assert [len(frame.snapshot.bullets) for frame in recording.frames()] == [200] * 30
    verify(recording)
    with pytest.raises(OSError, match=r"tick 1 cannot be recorded: .* over the limit of"):
        record(swarm(4000), 2)


def test_a_camera_or_a_value_beyond_its_range_is_written_as_the_end_of_it(opened):
    file, world = io.BytesIO(), perform(enemies=[dummy(300, 250)]).world
    writer, snapshot = Writer(file), world.snapshot()
    snapshot.enemies[["x", "hp", "vx"]] = (1e30, np.inf, np.nan)
    writer.start(world.content, world.save)
    writer.add([], world.hash(), snapshot, View(Camera(-1e12, 1e12, 0.01)))
    writer.finish()
    frame = opened(file.getvalue()).frame(0)
    assert frame.view.camera == (-1e8, 1e8, 1)
    assert frame.snapshot.enemies[["x", "hp", "vx"]].tolist() == [(1e10, 2.0**58, 0)]


def test_notes_that_could_not_be_read_are_not_written():
    world, writer = perform().world, Writer(io.BytesIO())
    writer.add([], "", world.snapshot(), View(Camera(0, 0), Notes(legend=(((0, 0, 0), "a"),) * 65)))
    with pytest.raises(OSError, match=r"legend: .* at most 64"):
        writer.finish()


def test_a_trace_whose_reader_stops_early_still_leaves_the_whole_recording(tmp_path):
    # The trace is several times what a pipe holds, so the game is still writing when the reader stops.
    enemies = [dummy(300 + 50 * n, 250) for n in range(30)]
    scenario = save_json(tmp_path / "s.json", {"ticks": 130, "enemies": enemies})
    words = [sys.executable, "-m", "game", "simulate", scenario, "--trace", "--record", tmp_path / "x.sfrec"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=TESTS.parent) as process:
        assert process.stdout.readline().startswith(b'{"tick": 1,')
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
    recording = Recording(tmp_path / "x.sfrec")
    assert (process.returncode, recording.count, recording.warning) == (0, 130, "")
