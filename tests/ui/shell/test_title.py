"""Where the title's buttons lead, and what it says about earlier runs."""

import pytest

from game.campaign.run import Run
from game.ui.shell.title import Title
from tests.scenes import CONTENT
from tests.ui.fit import texts


@pytest.fixture
def game(small, monkeypatch):
    monkeypatch.setattr(Title, "update", lambda *arguments: None)  # No fight behind the menu.
    return small()


def state_after(waves, outcome=None):
    state = Run.begin(CONTENT, 7).state
    state.waves_cleared, state.figures.ticks = waves, 3900
    return state.model_copy(update={"outcome": outcome}) if outcome else state


def test_the_three_best_runs_are_listed_with_a_victory_first(game):
    for waves, outcome in ((1, "lost"), (10, "won"), (4, "lost"), (2, "lost")):
        game.services.profile.add_result(state_after(waves, outcome), 0, 0)
    game.open(Title)
    lines = [words for words in texts(game) if words.startswith(("YOUR", "Victory", "Fell"))]
    assert lines == ["YOUR BEST RUNS  ·  4 PLAYED", "Victory in 1:05", "Fell in wave 5", "Fell in wave 3"]


def test_a_saved_run_is_not_replaced_without_a_question_and_enter_continues_it(game):
    game.services.profile.saved_run.write(state_after(2))
    title = game.open(Title)
    assert "Continue: wave 3" in texts(game)
    game.click("Run")
    assert game.top.title == "You have a run in progress"
    game.press("return", "escape")
    assert game.top is title
    game.press("return")
    assert game.top.run.wave_number == 3
