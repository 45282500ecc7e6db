"""The list of recordings, and playing and exporting from it."""

import json
import os
import time
from types import SimpleNamespace

import pytest
from PIL import Image

from game.errors import BadInputError
from game.export import clip
from game.recording import container
from game.recording.reader import Recording
from game.ui.screens.replays import recording_index, recordings
from game.ui.screens.replays.recordings import Recordings
from game.ui.screens.replays.replay import Replay
from game.ui.shell.title import Title
from tests.driver import Driver
from tests.scenes import TESTS
from tests.ui.fit import assert_fits, assert_tips_fit, everywhere, texts

WHOLE = (TESTS / "stored" / "1" / "play.sfrec").read_bytes()
NOON = time.mktime((2025, 3, 4, 12, 0, 0, 0, 0, -1))


@pytest.fixture
def save(home):
    """Each file is a minute older than the last."""
    folder = home / "captures"
    folder.mkdir(parents=True)

    def save_one(name, data=WHOLE):
        saved_at = NOON - 60 * len(list(folder.iterdir()))
        (folder / name).write_bytes(data)
        os.utime(folder / name, (saved_at, saved_at))
        return folder / name

    return save_one


@pytest.fixture
def commands(monkeypatch):
    """The job of each export, in place of running it."""
    run = []

    def pretend(command, input, **more):
        run.append(json.loads(input))
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(clip.subprocess, "run", pretend)
    return run


def settled(game):
    """Runs frames until every row in view has been read."""
    for _ in range(3000):
        shown = texts(game)
        if game.top.index.entries is not None and "…" not in shown and "…" not in (shown := texts(game)):
            return shown
        time.sleep(0.005)
    raise AssertionError(shown)


def listed(game):
    game.open(Recordings)
    return settled(game)


def with_a_bad_second(path):
    """Every checksum is right, and the first second plays."""
    chunk = Recording(path).chunks[2]
    header = len(container.pack(container.TRACK, b"")) - len(container.zlib.compress(b""))
    nonsense = container.pack(container.TRACK, b"nonsense", chunk.frames)
    path.write_bytes(WHOLE[: chunk.offset - header] + nonsense + WHOLE[chunk.offset + chunk.packed_size :])


def test_recordings_are_listed_newest_first_with_date_and_length_and_the_bad_ones_with_their_cause(
    game, save
):
    seconds = Recording(save("b.sfrec")).count // 60
    save("c.sfrec", WHOLE[:-5])
    save("a.sfrec", WHOLE[:99] + b"!" + WHOLE[100:])
    save("{d}.sfrec", b"a shopping list")
    save("e.gif")
    shown = listed(game)
    rows = shown[shown.index("2025-03-04  12:00") : shown.index("Back")]
    assert [words for words in rows if words not in ("Play", "Export", "GIF", "MP4", "PNG")] == [
        *("2025-03-04  12:00", "b", f"0:{seconds:02}"),
        *("2025-03-04  11:59", "c", f"0:{seconds:02}, cut off"),
        *("2025-03-04  11:58", "a", "Damaged: the chunk at byte 41 fails its checksum"),
        *("2025-03-04  11:57", "{d}", "Cannot be played: not a Spellforge recording"),
    ]
    assert "play a.sfrec" not in game.ids()


def test_the_readers_plain_causes_are_translated(save):
    save("a.sfrec", b"a shopping list")
    save("b.sfrec", b"")
    save("c.sfrec", container.preamble() + container.pack(container.END, b"{}"))
    causes = [words for words in listed(Driver(language="zh_CN")) if words.startswith("无法播放")]
    assert len(causes) == 3 and not any("recording" in cause for cause in causes)


def test_only_the_recordings_in_view_are_read_among_thousands(game, home, monkeypatch):
    read = []
    (home / "captures").mkdir(parents=True)
    for number in range(3000):
        (home / "captures" / f"{number}.sfrec").touch()
    monkeypatch.setattr(recording_index, "Recording", lambda path: read.append(path) or Recording(path))
    assert "3,000 recordings" in listed(game)
    first_page = len(read)
    game.press("pagedown")
    settled(game)
    assert first_page < 15 and len(set(read)) == len(read) == 2 * first_page


def test_a_recording_plays_from_the_title_and_leaving_it_returns_to_the_list(game, save):
    save("a.sfrec")
    game.open(Title)
    game.click("Recordings")
    settled(game)
    game.click("play a.sfrec")
    game.ticks(24)
    assert isinstance(game.top, Replay) and game.top.projector.index == 24
    game.press("escape")
    assert isinstance(game.top, Recordings)


def test_damage_that_shows_in_mid_play_returns_to_the_list_but_ends_the_replay_command(game, save):
    with_a_bad_second(path := save("a.sfrec"))
    listed(game)
    game.click("play a.sfrec")
    game.ticks(72)
    assert isinstance(game.top, Recordings) and "Damaged" in game.notices()
    assert "fault a.sfrec" in game.ids()
    game.open(Replay, Recording(path))
    with pytest.raises(BadInputError):
        game.ticks(72)


def test_a_recording_that_was_removed_since_it_was_listed_is_refused(game, save):
    path = save("a.sfrec")
    listed(game)
    path.unlink()
    game.click("play a.sfrec")
    assert isinstance(game.top, Recordings) and "cannot be read" in game.notices()


def test_an_export_says_where_it_went_and_overwrites_no_earlier_file(game, save):
    save("-a.sfrec")
    earlier = save("-a.png", b"mine")
    listed(game)
    game.click("PNG -a.sfrec")
    assert any("exporting 1 file" in words for words in texts(game))
    game.app.capture.finish()
    written = earlier.with_name("-a-2.png")
    with Image.open(written) as image:
        assert (image.size, earlier.read_bytes()) == ((1280, 720), b"mine")
    assert f"Exported to {written}" in game.notices()


def test_too_long_for_a_gif_offers_a_part_which_is_exported_in_the_windows_language(
    save, commands, monkeypatch
):
    end = Recording(save("a.sfrec")).count
    monkeypatch.setattr(recordings, "GIF_SECONDS", 1)
    game = Driver(language="zh_CN")
    listed(game)
    game.click("GIF a.sfrec", "Last", "GIF a.sfrec", "First", "GIF a.sfrec", "Cancel")
    game.app.capture.finish()
    assert [(job["language"], job["span"]) for job in commands] == [
        ("zh_CN", [end - 60, end]),
        ("zh_CN", [0, 60]),
    ]


def test_without_pyav_mp4_says_what_to_install_and_leaves_no_file(game, save, commands, monkeypatch):
    path = save("a.sfrec")
    monkeypatch.setattr(recordings, "find_spec", lambda name: None)
    listed(game)
    game.click("MP4 a.sfrec")
    game.app.capture.finish()
    assert "pip install av" in game.notices() and (commands, list(path.parent.iterdir())) == ([], [path])


@everywhere
def test_the_list_fits_empty_and_full(size, language, save, home, monkeypatch):
    monkeypatch.setattr(recordings, "GIF_SECONDS", 1)
    game, own = Driver(size=size, language=language), [str(home)]
    listed(game)
    assert_fits(game, own)
    save("recording-20250304-120000-2.sfrec", WHOLE[:-5])
    save("crash-20250304-115900.sfrec", b"")
    listed(game)
    assert_fits(game, own)
    assert_tips_fit(game)
    game.click("GIF recording-20250304-120000-2.sfrec")
    assert_fits(game, own)
