"""The keys of the replay screen, and the pages of the list of recordings."""

from game.recording.reader import Recording
from game.render.hud import bars
from game.ui.screens.replays.recording_index import Entry, RecordingIndex
from game.ui.screens.replays.recordings import Recordings
from game.ui.screens.replays.replay import Replay
from tests.scenes import TESTS
from tests.ui.fit import texts


def replay(game):
    recording = Recording(TESTS / "stored" / "1" / "play.sfrec")
    return game.open(Replay, recording), recording.count


def test_the_arrows_change_the_speed_a_step_at_a_time_as_far_as_its_limits(small):
    (screen, _count), speeds = replay(game := small()), []
    for key in ["up"] * 3 + ["down"] * 6:
        game.press(key)
        speeds.append(screen.speed)
    game.click("2×")
    assert [*speeds, screen.speed] == [2, 4, 4, 2, 1, 0.5, 0.25, 0.1, 0.1, 2]


def test_a_replay_pauses_at_its_end_and_playing_from_there_starts_again(small):
    screen, count = replay(game := small())
    game.press("end")
    assert screen.paused and f"{count / 60:.2f} of {count / 60:.2f} s" in texts(game)
    game.press("left")
    assert screen.projector.index == max(count - 301, 0)
    game.press("end", "space")
    assert (screen.paused, screen.projector.index) == (False, 0)
    game.click("Step", "Step", "Step back")
    assert (screen.paused, screen.projector.index) == (True, 1)


def test_the_record_key_starts_no_recording_of_a_replay(small, home):
    replay(game := small())
    game.press("f9")
    assert "This is already a recording" in game.notices() and not (home / "captures").exists()


def test_the_page_keys_move_the_list_by_the_rows_in_view(small, monkeypatch):
    names = [f"r{number}" for number in range(40)]
    monkeypatch.setattr(RecordingIndex, "_scan", lambda index: None)
    monkeypatch.setattr(RecordingIndex, "update", lambda *arguments: None)
    (game := small()).open(Recordings).index.entries = [Entry(1e9, name, 1) for name in names]
    page = len(set(texts(game)) & set(names))
    game.press("pagedown", "pagedown", "pagedown", "pageup")
    assert [words for words in texts(game) if words in names] == names[2 * page : 3 * page] and page > 1


def test_no_control_of_a_replay_lies_over_the_fight(small):
    replay(game := small())
    ui = game.app.ui
    assert {"Seek", "Play", "4×"} <= set(game.ids())
    assert not [zone.id for zone in ui.zones.all if zone.rect.colliderect(bars.view_of(ui.area))]
