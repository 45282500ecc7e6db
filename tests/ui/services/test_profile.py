"""Two copies of the game on one user folder."""

import json
import os

import pytest

from game.campaign.state import RunState, Seat, Streams
from game.content import saved
from game.content.saved import BackgroundWriter
from game.errors import RunError
from game.ui.services.profile import Profile


class Copy(Profile):
    """What one running game keeps."""

    def __init__(self):
        self.writer = BackgroundWriter()
        super().__init__(self.writer, lambda settings: None)

    def said(self):
        self.writer.finish()
        return [self.writer.messages.get() for _ in range(self.writer.messages.qsize())]

    def save(self, state):
        self.saved_run.write(state)
        return self.said()


def run(seed, **more):
    return RunState(seed=seed, seats=[Seat(streams=Streams.starting(seed, 0), gold=0, wand=[])], **more)


def test_two_copies_that_save_at_once_keep_every_result_lesson_and_setting():
    one, other = Copy(), Copy()
    for seed in range(10):
        (one, other)[seed % 2].add_result(run(seed, outcome="lost", waves_cleared=seed), 0)
    for copy, lesson in ((one, "a"), (other, "b")):
        copy.pass_lesson(lesson)
        copy.pass_lesson("both")
    one.change_settings(volume=0.25)
    other.change_settings(fullscreen=True)
    assert one.said() == other.said() == []
    later = Copy()
    assert (later.records.runs, [each.seed for each in later.records.best]) == (10, [*range(9, -1, -1)])
    assert sorted(later.records.lessons_passed) == ["a", "b", "both"]
    assert (later.settings.volume, later.settings.fullscreen) == (0.25, True)


def test_a_result_that_could_not_be_saved_is_saved_with_the_next_result(monkeypatch):
    def full(path, data):
        raise RunError("the disk is full")

    copy = Copy()
    with monkeypatch.context() as patch:
        patch.setattr(saved, "write_atomically", full)
        copy.add_result(run(1, outcome="lost"), 0)
        assert copy.said() == ["Not saved: the disk is full"]
    copy.add_result(run(2, outcome="lost"), 0)
    copy.pass_lesson("a")
    assert (copy.said(), Copy().records.runs) == ([], 2)


@pytest.mark.parametrize("text", ["{", '{"version": 99}'])
def test_records_that_become_unreadable_during_play_are_set_aside_and_written_anew(text, home):
    copy = Copy()
    copy.pass_lesson("a")
    copy.said()
    (home / "records.json").write_text(text)
    copy.pass_lesson("b")
    assert "set aside" in copy.said()[0] and (home / "records.damaged.json").read_text() == text
    assert Copy().records.lessons_passed == ["a", "b"]


def test_two_runs_are_both_kept_and_continued_in_turn(home):
    one, other = Copy(), Copy()
    assert one.save(run(1)) == []
    assert "goes to run-2.json" in other.save(run(2))[0]
    assert one.save(run(1, waves_cleared=1)) == other.save(run(2, waves_cleared=2)) == []
    os.utime(home / "run.json", (0, 0))
    for expected in (run(2, waves_cleared=2), run(1, waves_cleared=1), None):
        later = Copy()
        assert later.saved_run.value == expected
        later.save(None)


def test_ending_a_run_does_not_remove_what_another_copy_saved_since(home):
    one = Copy()
    one.save(run(1))
    assert Copy().save(run(2)) == []
    one.save(None)
    assert json.loads((home / "run.json").read_text())["seed"] == 2
