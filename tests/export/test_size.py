"""`--size`."""

import json

import av
import numpy as np
import pytest
from PIL import Image

from game.export import files
from tests.export.test_export import ARC, CAMERA, PATH, run


@pytest.mark.parametrize("size", [(800, 450), (1001, 777), (2560, 450), (800, 1440), (2560, 1440)])
def test_a_picture_of_any_shape_shows_the_whole_scene_at_that_size(tmp_path, size):
    assert run("demo", ARC, "--out", tmp_path / "a.png", "--size", "{}x{}".format(*size)) == 0
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == size
        pixels = np.array(image)
    zoom = min(size[0], size[1] * 16 / 9) / CAMERA.span
    for x, y in PATH[8:-8:5]:
        column, row = int(size[0] / 2 + (x - CAMERA.x) * zoom), int(size[1] / 2 + (y - CAMERA.y) * zoom)
        assert pixels[row - 1 : row + 2, column - 1 : column + 2, 0].max() > 150


def test_a_recording_exports_to_video_and_gif_at_that_size(tmp_path, capsys):
    recording = tmp_path / "a.sfrec"
    assert run("simulate", ARC, "--record", recording) == 0
    assert run("replay", recording, "--to", 0.1, "--out", tmp_path / "a.mp4", "--size", "802x452") == 0
    assert run("replay", recording, "--to", 0.1, "--out", tmp_path / "a.gif", "--size", "1001x563") == 0
    with av.open(str(tmp_path / "a.mp4")) as video, Image.open(tmp_path / "a.gif") as gif:
        assert (next(video.decode(video=0)).to_image().size, gif.size) == ((802, 452), (1001, 563))
    assert "shrunk" not in capsys.readouterr().err


def test_a_gif_that_must_shrink_says_so(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(files, "_GIF_PIXELS", 3 * 640 * 360)
    assert run("demo", ARC, "--to", 0.1, "--out", tmp_path / "a.gif", "--size", "1280x720") == 0
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.size == (640, 360) and "shrunk from 1280x720 to 640x360" in capsys.readouterr().err


@pytest.mark.parametrize(
    "size", ["799x450", "800x449", "2561x1440", "800x1441", "1080p", "", "9" * 5000 + "x1"]
)
def test_a_size_out_of_range_is_refused_with_the_limits(capsys, size):
    with pytest.raises(SystemExit, match="2"):
        run("demo", "leash", "--size", size)
    assert "from 800x450 to 2560x1440" in capsys.readouterr().err


def test_a_size_that_cannot_apply_is_refused_with_the_cause(tmp_path, capsys):
    for words, cause in (
        (("demo", ARC, "--out", tmp_path / "a.mp4"), "even width and height, such as 802x450"),
        (("replay", tmp_path / "a.sfrec"), "add --out"),
        (("bench",), "add --draw"),
    ):
        assert run(*words, "--size", "801x450") == 2
        assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("a.*"))


def test_the_benchmark_draws_frames_of_that_size(capsys, monkeypatch):
    sizes = set()
    monkeypatch.setattr(
        "game.render.renderer.Renderer.draw", lambda self, surface, *rest: sizes.add(surface.size)
    )
    assert run("bench", "--draw", "--ticks", 1, "--size", "900x500", "--json") == 0
    assert sizes == {(900, 500)} and json.loads(capsys.readouterr().out)["size"] == [900, 500]
