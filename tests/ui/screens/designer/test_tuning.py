"""Tuning a number from the designer."""

import threading

import pytest

from game.content.catalog import load_content
from game.content.schema.keys import keys_of
from game.experiments.trials.duel import Duels
from game.ui.screens.designer.screen import Designer
from game.ui.screens.designer.tuning.suggestions import default_bounds, suggestions
from tests.driver import Driver
from tests.scenes import CONTENT, HOMING
from tests.ui.fit import LANGUAGES, assert_fits, texts
from tests.ui.screens.designer.steps import find_the_value, open_entry, quick_duels


@pytest.fixture
def tuning(game, monkeypatch):
    quick_duels(monkeypatch)
    open_entry(game, HOMING)
    game.click("tune meta.homing")
    return game


def homing(designer):
    return designer.document.content.spells[HOMING].meta.homing


def test_a_found_value_changes_nothing_until_it_is_used_and_is_one_undo_step(game, monkeypatch):
    quick_duels(monkeypatch)
    designer = game.top
    open_entry(game, HOMING)
    game.click("+ meta.homing", "tune meta.homing")
    before = homing(designer)
    game.type_in("Goal", "60")
    solution = find_the_value(game)
    assert any(text.startswith("Found ") for text in texts(game)) and homing(designer) == before
    game.click("Use")
    assert homing(designer) == solution.fresh.values[0] == pytest.approx(6, abs=0.3)
    game.click("Undo")
    assert homing(designer) == before


def test_a_result_is_dropped_when_its_question_changes(tuning):
    find_the_value(tuning)
    tuning.type_in("High", "2")
    assert not tuning.zone("Use").click
    assert not find_the_value(tuning).reached and "Try wider bounds" in " ".join(texts(tuning))


@pytest.mark.parametrize("button", ["Stop", "Cancel"])
def test_the_window_runs_during_a_search_which_can_be_stopped(tuning, monkeypatch, button):
    go_on = threading.Event()
    monkeypatch.setattr(Duels, "values", lambda *_: go_on.wait() and [0, None])
    tuning.click("Find")
    job = tuning.top.job
    assert "Starting the trials…" in texts(tuning)
    tuning.click(button)
    go_on.set()
    job.thread.join()
    assert job.solution is None and not job.trials and not job.failure


def test_a_bad_goal_or_bound_is_refused_before_any_trial(tuning):
    for field, text, cause in (  # Each fault is checked before those that were typed earlier.
        ("Low", "-1", "at least 0"),
        ("Goal", "150", "from 0 to 100"),
        ("Low", "20", "below the second"),
        ("Goal", "half", "Goal: should be a number"),
    ):
        tuning.type_in(field, text)
        tuning.click("Find")
        assert tuning.top.job is None and cause in " ".join(texts(tuning))


def test_a_card_gets_a_duel_a_leashed_enemy_a_camp_and_a_wave_itself():
    places = (("spells", HOMING), ("enemies", "guardian"), ("waves", "wave_03"))
    duel, camp, wave = (suggestions(CONTENT, place)[0].experiment for place in places)
    assert (duel.kind, duel.wand[0], duel.target) == ("duel", HOMING, "dodger")
    assert (camp.kind, CONTENT.waves[camp.wave].camps[0].kind) == ("camp", "guardian")
    assert (wave.kind, wave.wave) == ("wave", "wave_03")


def test_every_shipped_entry_gets_experiments_that_run_and_bounds_that_are_allowed():
    content = load_content()
    for table, entries in content.tables().items():
        for id_, entry in entries.items():
            for each in suggestions(content, (table, id_)):
                each.experiment.check(content)
                assert {aim.measure for aim in each.aims} <= {m.name for m in each.experiment.measures}
            holder = getattr(entry, "meta", entry)
            for name, info in keys_of(type(holder)).items():
                if info.kind in (int, float) and not info.many:
                    low, high = default_bounds(info, getattr(holder, name))
                    assert info.low <= low < high <= info.high, (id_, name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_dialog_fits_the_smallest_window(mod, language, monkeypatch):
    quick_duels(monkeypatch)
    game = Driver(data=mod, size=(800, 450), language=language)
    game.open(Designer)
    game.click("tune meta.mana_cost")
    find_the_value(game)  # Out of reach, which has the longest texts.
    assert_fits(game, [str(mod)])
    game.app.finish()
