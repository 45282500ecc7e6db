import errno
import io
from pathlib import Path

import pygame
from PIL import Image

from game.recording.history import write_clip
from game.recording.reader import Recording
from game.recording.verify import verify
from game.ui.screens.replays.replay import Replay
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services import capture
from tests.scenes import BOUNCE, HOMING, SOAK


def play_a_little(game):
    game.hold("d")
    game.mouse_down((900, 300))
    game.ticks(50)
    game.mouse_up()
    game.press("space", "tab")
    game.click(f"+ {HOMING}", BOUNCE, "spawn dodger", "Infinite mana")
    game.mouse_down((700, 200))
    game.ticks(70)
    game.mouse_up()
    game.release("d")
    game.press("tab")


def recorded(game, home):
    game.open(Sandbox)
    play_a_little(game)
    game.press("f9")
    play_a_little(game)
    game.press("escape")
    game.click("Restart")
    game.ticks(30)
    game.press("f9")
    game.app.capture.finish()
    (path,) = (home / "captures").iterdir()
    return Recording(path)


def test_live_play_verifies_from_where_it_began_with_shop_changes_and_a_restart(game, home):
    recording = recorded(game, home)
    assert str(recording.path) in game.notices()
    assert recording.count == 150
    assert (recording.frame(0).snapshot.tick, recording.frame(149).snapshot.tick) == (121, 30)
    assert recording.frame(119).snapshot.bullets["homing"].max() == 9
    verify(recording)


def test_a_replay_pauses_seeks_steps_and_changes_speed(game, home):
    screen = game.open(Replay, recorded(game, home))
    game.ticks(100)
    game.press("space")
    game.ticks(10)
    played = pygame.image.tobytes(game.app.surface.subsurface((0, 240, 1280, 360)), "RGB")
    assert screen.projector.index == 100
    game.press("comma", "comma", "period")
    assert screen.projector.index == 99
    game.press("home")
    game.click("2×", "Play")
    game.ticks(50)
    game.press("space")
    assert pygame.image.tobytes(game.app.surface.subsurface((0, 240, 1280, 360)), "RGB") == played
    game.click("Seek")
    assert screen.projector.index in (74, 75)


def test_the_clip_key_works_in_a_replay_too(game, home):
    game.open(Replay, recorded(game, home))
    game.ticks(11)
    game.press("f10")
    game.app.capture.finish()
    with Image.open(next((home / "captures").glob("*.gif"))) as gif:
        assert gif.n_frames == 5


def clip_after_twelve_seconds(game, home):
    """Returns the clip's GIF, its recording, and the world's hash when the key was pressed."""
    screen = game.open(Sandbox)
    game.press("tab")
    game.click("Invulnerable")
    game.press("tab")
    game.ticks(500)
    play_a_little(game)
    game.ticks(100)
    game.press("f10")
    game.app.capture.finish()
    gif, path = sorted((home / "captures").iterdir())
    return gif, Recording(path), screen.match.world.hash()


def test_a_clip_holds_the_last_ten_seconds_and_verifies(game, home, monkeypatch):
    def save_without_encoding(reels, recording, gif):
        gif.write_bytes(b"GIF")
        with recording.open("wb") as file:
            write_clip(reels, file)

    monkeypatch.setattr(capture, "save_clip", save_without_encoding)
    _gif, recording, last_hash = clip_after_twelve_seconds(game, home)
    assert (recording.count, recording.recorded_ticks(recording.chunks[-2])[-1].hash) == (600, last_hash)
    verify(recording)


def test_the_clip_key_saves_a_gif_and_a_recording_and_says_where(game, home):
    game.open(Sandbox)
    game.ticks(12)
    game.press("f10")
    game.app.capture.finish()
    gif, path = sorted((home / "captures").iterdir())
    with Image.open(gif) as image:
        assert (image.format, Recording(path).count) == ("GIF", 12)
    verify(Recording(path))
    assert str(gif) in game.notices()


@SOAK
def test_the_gif_of_a_whole_clip_is_under_five_megabytes(game, home):
    gif, _recording, _hash = clip_after_twelve_seconds(game, home)
    assert 0 < gif.stat().st_size < 5_000_000


def test_no_key_press_overwrites_an_earlier_file(game, home):
    game.open(Sandbox)
    game.press("f12", "f12", "f12")
    game.app.capture.finish()
    assert [Image.open(io.BytesIO(path.read_bytes())).size for path in (home / "captures").iterdir()] == [
        (1280, 720)
    ] * 3


def test_with_no_folder_to_write_in_the_game_says_so_and_goes_on(game, home):
    home.write_text("a file in the way")
    screen = game.open(Sandbox)
    game.ticks(5)
    game.press("f9", "f10", "f12")
    game.ticks(5)
    assert "Not saved" in game.notices() and screen.match.world.tick == 10


def test_a_disk_that_fills_up_stops_the_recording_but_not_the_game(game, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    screen = game.open(Sandbox)
    monkeypatch.setattr(Path, "open", lambda *_: Full())
    game.press("f9")
    game.ticks(120)
    game.app.capture.finish()
    assert "No space left on device" in game.notices() and screen.match.world.tick == 120
