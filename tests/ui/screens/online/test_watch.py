"""The watcher's camera and news, over a stand-in session that opens no socket."""

from math import exp
from unittest.mock import Mock

import pytest

from game.net.protocol.messages import Member, Party
from game.ui.screens.online.watch import WatchScreen
from tests.scenes import perform
from tests.ui.fit import texts


@pytest.fixture
def watch(small, monkeypatch):
    def open_screen(match=None, **party):
        members = [Member(name="", start="", here=True, ready=False, ping_ms=0)] * 2
        party = Party(turn=1, members=members, needed=None, difficulty="", wave=2, waves=9, **party)
        session = Mock(party=party, match=match, connection=Mock(failure="", is_interrupted=False))
        monkeypatch.setattr("game.ui.screens.online.watch.WatcherSession", lambda *arguments: session)
        return (game := small()), game.open(WatchScreen, None, None)

    return open_screen


@pytest.mark.parametrize(
    ("phase", "outcome", "news"),
    [
        ("lobby", "", "The run has yet to begin."),
        ("lobby", "lost", "They lost their last run."),
        ("shop", "won", "They are shopping for wave 2."),
        ("fight", "", "Wave 2 of 9"),
    ],
)
def test_between_fights_the_watcher_is_told_what_the_party_is_doing(watch, phase, outcome, news):
    game, _screen = watch(phase=phase, outcome=outcome)
    assert texts(game)[:2] == ["Watching", news]


def test_the_camera_follows_each_player_in_turn_and_pans_freely_within_the_arena(watch):
    snapshot = perform(players=[{"at": [550, 600]}, {"at": [900, 800]}]).world.snapshot()
    match = Mock(snapshot=snapshot, poll=lambda seconds: (), clock=Mock(share=1.0))
    game, screen = watch(match, phase="fight")

    def camera_after(key, seconds):
        game.hold(key)
        screen.update(seconds)
        game.release(key)
        assert screen.session.camera == screen.camera[:2]
        return screen.camera[:2]

    assert screen.camera[:2] == (550, 600)
    assert camera_after("w", 0.1) == pytest.approx((550, 530))
    assert camera_after("a", 9) == pytest.approx((0, 530))
    assert camera_after("space", 9) == pytest.approx((550, 600))
    assert camera_after("space", 0.1) == pytest.approx((900 - 350 * exp(-0.9), 800 - 200 * exp(-0.9)))
    assert camera_after("space", 9) == pytest.approx((550, 600))
