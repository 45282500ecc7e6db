"""Exported files are decoded again, and the bullets looked for where the trace puts them."""

import json
from math import dist
from unittest.mock import patch

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence
from pygame.surfarray import blit_array

from game.cli import main
from game.content.schema.scenario import Scenario
from game.export.demos import turn_radius
from game.export.files import export
from game.recording.framing import framing
from game.recording.scene_film import scenario_film
from game.render.renderer import Renderer
from game.scenario.shipped import shipped_scenario
from game.sim.world import World
from tests.scenes import CONTENT, FROZEN, TESTS, dummy, flight, save_json, trace

ARC = TESTS / "scenarios" / "homing-arc.json"
SCENE = json.loads(ARC.read_text())
PATH = [(bullet["x"], bullet["y"]) for bullet in flight(trace(**SCENE))]
CAMERA = scenario_film(Scenario.model_validate(SCENE), CONTENT).view.camera


def run(*words):
    return main([*map(str, words), "--data", str(FROZEN)])


def assert_bullet_at(picture, place):
    """Only the bolt is white nearby. Its shape and the encoder shift it by up to 2.3 px; a tick, by 10."""
    x, y = CAMERA.lens(picture.shape[1::-1]).to_screen(*place)
    rows, columns = np.nonzero(picture.min(axis=2) > 215)
    near = np.hypot(columns - x, rows - y) < 30
    assert dist((columns[near].mean() + 0.5, rows[near].mean() + 0.5), (x, y)) < 2.5


def test_a_gif_loops_at_true_speed_with_bullets_where_the_trace_puts_them(tmp_path):
    assert run("demo", ARC, "--out", tmp_path / "arc.gif") == 0
    at, pictures = 0, {}
    with Image.open(tmp_path / "arc.gif") as gif:
        assert gif.info["loop"] == 0
        for frame in ImageSequence.Iterator(gif):
            pictures[at] = np.array(frame.convert("RGB"))
            at += frame.info["duration"]
    assert at == 2000
    for milliseconds in (200, 400, 600):
        assert_bullet_at(pictures[milliseconds], PATH[milliseconds * 60 // 1000])


def test_a_range_of_a_recording_becomes_an_mp4_that_browsers_play(tmp_path):
    assert run("simulate", ARC, "--record", tmp_path / "arc.sfrec") == 0
    assert (
        run("replay", tmp_path / "arc.sfrec", "--out", tmp_path / "arc.mp4", "--from", 0.2, "--to", 0.7) == 0
    )
    with av.open(str(tmp_path / "arc.mp4")) as video:
        stream = video.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt, stream.average_rate) == (
            "h264",
            "yuv420p",
            60,
        )
        pictures = [frame.to_ndarray(format="rgb24") for frame in video.decode(stream)]
    assert len(pictures) == 30
    for number in (0, 15, 29):
        assert_bullet_at(pictures[number], PATH[12 + number])


def test_an_mp4_is_tagged_bt709_and_keeps_its_colours_when_decoded_by_it(tmp_path):
    colours = [(255, 59, 92), (110, 232, 130), (90, 169, 255)]
    film = scenario_film(Scenario(ticks=2), CONTENT)
    patches = np.repeat(np.repeat(np.array([[*colours, (9, 10, 18)]], np.uint8), 720, 0), 320, 1)
    with patch.object(
        Renderer, "draw", lambda _, surface, *__, **options: blit_array(surface, patches.swapaxes(0, 1))
    ):
        export(film, range(2), tmp_path / "x.mp4")
    with av.open(str(tmp_path / "x.mp4")) as video:
        codec = video.streams.video[0].codec_context
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        planes = [np.frombuffer(p, np.uint8).reshape(p.height, -1) for p in next(video.decode()).planes]
    for x, colour in zip((160, 480, 800), colours, strict=True):
        luma = (int(planes[0][360, x]) - 16) * 255 / 219
        cb, cr = ((int(plane[180, x // 2]) - 128) * 255 / 224 for plane in planes[1:])
        decoded = (luma + 1.5748 * cr, luma - 0.1873 * cb - 0.4681 * cr, luma + 1.8556 * cb)
        assert decoded == pytest.approx(colour, abs=3)


@pytest.mark.parametrize(
    ("words", "status", "most_ticks"),
    [
        (["--to", 0.2, "--out", "x.png"], 0, 30),
        (["--from", 100, "--to", 100.1, "--out", "x.gif"], 0, 6000 + 5 * 910),
        (["--from", 1, "--out", "x.gif"], 2, 0),
        (["--from", 5000, "--out", "x.png"], 2, 0),
        (["--to", 900, "--out", "no/x.mp4"], 1, 0),
    ],
)
def test_a_demo_simulates_only_what_its_range_needs_and_nothing_if_it_is_refused(
    tmp_path, monkeypatch, words, status, most_ticks
):
    monkeypatch.chdir(tmp_path)
    with patch.object(World, "step", autospec=True, side_effect=World.step) as step:
        assert run("demo", save_json(tmp_path / "long.json", {"ticks": 60_000}), *words) == status
    assert step.call_count <= most_ticks


def test_a_late_range_is_framed_by_itself_and_shows_what_the_whole_film_does():
    script = [{"tick": 2, "enemy": 0, "kill": True}]
    enemies = [dummy(3000, 2000), dummy(100, 500, velocity=[60, 0])]
    captions = [{"on": "kill", "text": "Gone"}]
    scenario = Scenario.model_validate(
        {"ticks": 1200, "enemies": enemies, "script": script, "captions": captions}
    )
    part = next(scenario_film(scenario, CONTENT, shown=range(1000, 1060)).frames(1000))
    whole = next(scenario_film(scenario, CONTENT).frames(1000))
    assert part.snapshot.to_dict() == whole.snapshot.to_dict() and part.view.notes.caption == "Gone"
    assert part.view.camera[:2] == pytest.approx((1130.5, 500)) and part.view.camera.span < 800


def test_a_radius_that_cannot_be_computed_is_null(tmp_path, capsys):
    assert (
        run("demo", "turn-radius", "--homing", "1e-320", "--json", "--to", 0.1, "--out", tmp_path / "t.png")
        == 0
    )
    rows = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert rows[1] == {"homing": 1e-320, "predicted_radius": None, "measured_radius": None}


def test_a_png_shows_the_whole_path(tmp_path):
    assert run("demo", ARC, "--out", tmp_path / "arc.png") == 0
    with Image.open(tmp_path / "arc.png") as picture:
        for place in PATH[6:-2]:
            red, green, blue = picture.getpixel(tuple(map(int, CAMERA.lens(picture.size).to_screen(*place))))
            assert red > 180 and green > 150 > blue


def test_the_turn_radius_demo_measures_the_radii_of_the_rules(tmp_path, capsys):
    assert run("demo", "turn-radius", "--json", "--out", tmp_path / "t.png") == 0
    control, *rows = json.loads(capsys.readouterr().out)
    assert control == {"homing": 0, "predicted_radius": None, "measured_radius": None}
    assert [(row["homing"], round(row["measured_radius"])) for row in rows] == [
        (2, 175),
        (3, 117),
        (6, 58),
        (12, 29),
    ]
    assert rows[3]["measured_radius"] == pytest.approx(350 / 60 / (2 * np.sin(0.1)))  # Of the flown polygon.


@pytest.mark.parametrize(
    ("rates", "speed"), [([0.05], 20), ([0.5, 30], 2000), ([4.5], 5), ([1, 2, 3, 4, 5, 6, 7, 8], 90_000)]
)
def test_any_rates_and_speed_are_measured_and_fit_the_view(rates, speed):
    film, outcomes = turn_radius(CONTENT, rates, speed)
    assert [each.measured_radius for each in outcomes[:-1]] == pytest.approx(
        [speed / rate for rate in rates], rel=0.02
    )
    lens = film.view.camera.lens((960, 540))
    for frame in film.frames():
        for x, y in frame.snapshot.bullets[frame.snapshot.bullets["homing"] > 0][["x", "y"]].tolist():
            assert 0 < lens.to_screen(x, y)[0] < 960 and 0 < lens.to_screen(x, y)[1] < 540


@pytest.mark.parametrize(
    ("name", "story"), [("leash", ["leash_break", "heal", "kill"]), ("bounce", ["bounce", "end"])]
)
def test_each_demo_has_the_events_that_it_teaches_in_order(name, story):
    frames = list(scenario_film(shipped_scenario(f"demo-{name}"), CONTENT).frames())
    happened = [
        event for frame in frames for event in frame.snapshot.to_dict()["events"] if event["type"] in story
    ]
    assert list(dict.fromkeys(event["type"] for event in happened)) == story
    assert happened[-1].get("intercepted", len(happened) == 4)


def test_an_empty_scene_is_framed_somewhere():
    assert framing([]).span == 1280


def test_a_long_gif_is_refused_with_advice(tmp_path, capsys):
    assert (
        run("demo", save_json(tmp_path / "long.json", {"ticks": 900_000}), "--out", tmp_path / "x.gif") == 2
    )
    assert "--from and --to, or write an .mp4" in capsys.readouterr().err


def test_a_missing_folder_gives_a_message(tmp_path, capsys):
    assert run("demo", ARC, "--out", tmp_path / "no" / "x.png") == 1
    assert "there is no folder" in capsys.readouterr().err


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, capsys, monkeypatch):
    def fill(image, path, *_):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    (tmp_path / "x.png").write_bytes(b"earlier")
    monkeypatch.setattr(Image.Image, "save", fill)
    assert run("demo", ARC, "--out", tmp_path / "x.png") == 1
    assert "No space left" in capsys.readouterr().err
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("x.png", b"earlier")]
