"""What the main loop does on every screen: the cursor, the global keys, quitting and crashing."""

import pygame
import pytest

from game.errors import RunError
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services.capture import clock_time
from tests.ui.fit import texts
from tests.ui.parts import after, show


def test_the_cursor_is_a_crosshair_only_over_the_ground_of_a_fight(small, monkeypatch):
    game, cursors = small(), []
    game.app.frame(0)
    monkeypatch.setattr(pygame.mouse, "set_cursor", cursors.append)
    game.open(Sandbox)
    game.point("grid")
    game.point((400, 300))
    game.point((410, 300))
    game.press("escape")
    assert cursors == [pygame.SYSTEM_CURSOR_CROSSHAIR, pygame.SYSTEM_CURSOR_ARROW] * 2


def test_the_timings_key_shows_the_median_and_the_worst_in_milliseconds(small):
    game = small()
    show(game, lambda ui: None)
    game.app.timings.samples["bullets"] += [0.001, 0.002, 0.009]
    game.app.timings.samples["interval"] += [0.02] * 9
    game.press("f3")
    shown = texts(game)
    assert after(shown, "bullets", 2) == ["2.00", "9.00"] and "50 frames a second" in shown
    game.press("f3")
    assert texts(game) == []


def test_closing_the_window_closes_every_screen_from_the_top_once_each_agrees(small):
    game, closed, asked = small(), [], []
    for name in "abc":
        show(game, lambda ui: None)
        game.top.after_closing = lambda name=name: closed.append(name)
    list(game.app.screens)[1].leave = asked.append
    game.send(pygame.QUIT)
    assert closed == ["c"]
    asked[0]()
    assert closed == ["c", "b", "a"]


def test_losing_the_focus_releases_the_keys_and_a_new_screen_only_the_mouse_buttons(small):
    game = small()
    show(game, lambda ui: None)
    game.hold("w")
    game.mouse_down((5, 5))
    assert len(game.app.held.codes) == 2
    show(game, lambda ui: None)
    assert game.app.held.codes == {pygame.KSCAN_W}
    game.send(pygame.WINDOWFOCUSLOST)
    assert not game.app.held.codes


def test_a_crash_leaves_a_report_and_the_last_seconds_of_play(small, home, monkeypatch):
    game = small()
    game.open(Sandbox)
    game.ticks(3)
    monkeypatch.setattr(game.app.window, "events", lambda timeout: 1 / 0)
    monkeypatch.setattr(game.app.window, "hide", list)
    with pytest.raises(RunError, match="ZeroDivisionError") as crash:
        game.app.run()
    recording, report = sorted((home / "captures").iterdir(), key=lambda path: path.suffix)
    assert str(report) in str(crash.value) and str(recording) in str(crash.value)
    assert "Traceback" in report.read_text() and recording.stat().st_size


def test_a_duration_is_shown_in_whole_minutes_and_seconds():
    assert [clock_time(ticks) for ticks in (59, 60, 3599, 3900)] == ["0:00", "0:01", "0:59", "1:05"]
