"""What a release stored opens in every later one. Never edit `stored/`; a new format gets a new folder."""

import json
import shutil

import pytest

from game.campaign.state import Achievements
from game.cli import main
from game.content.catalog import load_content
from game.experiments.tune import folder
from game.recording.reader import Recording
from game.ui.shell.title import Title
from tests.driver import Driver
from tests.scenes import TESTS, VERIFYING

STORED = TESTS / "stored" / "1"


def test_a_first_format_recording_plays():
    recording = Recording(STORED / "play.sfrec")
    last = recording.frame(recording.count - 1).snapshot
    assert (recording.count, last.tick, len(last.enemies), recording.warning) == (200, 350, 2, "")
    assert 250 in last.enemies["leash"]


@pytest.mark.parametrize("path", VERIFYING, ids=lambda path: path.name)
def test_a_stored_recording_that_no_corrected_rule_touches_verifies(path):
    assert main(["replay", str(path), "--verify"]) == 0


def test_first_format_settings_results_and_run_open_whole(home):
    shutil.copytree(STORED / "home", home)
    game = Driver()
    game.open(Title)
    game.click("Continue")
    state, app = game.top.run.state, game.app
    assert (state.seed, state.waves_cleared, state.seats[0].wand, state.seats[0].upgrades) == (
        2,
        2,
        ["modifier_ring", "modifier_seeker", "trigger_bolt", "modifier_twin", "heavy_orb"],
        {"mana": 1, "slot": 1, "regen": 1},
    )
    assert (app.profile.settings.volume, app.profile.settings.key_name("dash")) == (0.25, "Q")
    assert (app.profile.records.best[0].seed, app.profile.records.lessons_passed) == (3, ["lesson-pull"])
    assert game.notices() == ""


@pytest.mark.parametrize("path", [STORED / "data", STORED / "scenario.json"], ids=lambda path: path.name)
def test_first_format_data_and_scenarios_check_with_no_warning(path, capsys):
    assert main(["check", str(path), "--data", str(STORED / "data")]) == 0
    assert capsys.readouterr().err == ""


def test_one_that_a_corrected_rule_touches_verifies_up_to_that_tick(capsys):
    assert main(["replay", str(STORED / "play.sfrec"), "--verify"]) == 1
    assert "tick 180 differs: the bullets' target. The rules have changed since" in capsys.readouterr().err


def test_second_format_results_open_whole():
    data = json.loads((TESTS / "stored" / "2" / "home" / "records.json").read_text())
    records = Achievements.model_validate(data)
    assert records.model_dump(exclude_unset=True) == data
    assert (records.best[0].start, records.best[0].harder, records.best[0].figures.retries) == (
        "duelist",
        1,
        1,
    )


def test_first_format_expectations_are_read_with_no_warning(capsys):
    assert main(["check", str(STORED / "expectations.json")]) == 0
    assert capsys.readouterr().err == ""


def test_a_first_format_folder_from_tune_loads_as_a_mod_and_is_known_as_its_own():
    assert load_content(STORED / "tune" / "data").enemies["guardian"].leash == 209.5
    assert [path.name for path in folder._earlier_files(STORED / "tune")] == ["enemies.json"]
