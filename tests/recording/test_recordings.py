import io
import json
import zlib
from dataclasses import replace

import numpy as np
import pytest

from game.cli import main
from game.errors import BadInputError, RunError
from game.recording import container
from game.recording.reader import Recording
from game.recording.verify import verify
from game.recording.view import Camera, View
from game.recording.writer import Writer
from game.sim import commands as c
from game.spells.evaluator import evaluate
from game.tools.bench.scenes import LateBattle
from tests.scenes import CONTENT, HOMING, SPARK, dummy, perform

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
    data, snapshots = record(LateBattle(CONTENT, 1), 300)
    recording = opened(data)
    assert (recording.count, recording.warning) == (300, "")
    for frame, snapshot in zip(recording.frames(), snapshots, strict=True):
        assert (frame.snapshot.tick, frame.snapshot.stage) == (snapshot.tick, snapshot.stage)
        for name in ("players", "enemies", "bullets", "telegraphs", "events"):
            played, real = getattr(frame.snapshot, name), getattr(snapshot, name)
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

    data, snapshots = record(Fight(CONTENT, 1), 900)
    assert np.mean([len(each.bullets) for each in snapshots]) > 95 and len(snapshots[-1].enemies) > 95
    assert len(data) * 4 < 3_000_000


def test_verify_names_the_first_tick_that_differs(opened, capsys):
    recording = opened(small(lie_at=77))
    with pytest.raises(RunError, match="tick 77 differs"):
        verify(recording)
    assert main(["replay", str(recording.path), "--verify"]) == 1


def test_a_recording_cut_at_any_byte_plays_its_whole_chunks_or_is_refused(opened):
    data = small()
    ends = [chunk.offset + chunk.packed_size for chunk in opened(data).chunks if chunk.frames]
    for length in range(len(data)):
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


@pytest.mark.parametrize(
    "spoil",
    [
        lambda facts: facts["tables"]["bullets"].update(rows=10**10),
        lambda facts: facts["stage"][3][0].__setitem__(2, "../../elsewhere"),
        lambda facts: facts["stage"].__setitem__(4, []),
        lambda facts: facts.pop("cameras"),
    ],
)
def test_nonsense_with_a_good_checksum_is_refused(opened, spoil):
    data = small()
    chunk = opened(data).chunks[1]
    body = zlib.decompress(data[chunk.offset : chunk.offset + chunk.packed_size])
    end = 4 + int.from_bytes(body[:4], "little")
    facts = json.loads(body[4:end])
    spoil(facts)
    text = json.dumps(facts).encode()
    forged = container.pack(
        container.TRACK, len(text).to_bytes(4, "little") + text + body[end:], chunk.frames
    )
    with pytest.raises(BadInputError, match="damaged"):
        opened(data[: chunk.offset - 24] + forged)
