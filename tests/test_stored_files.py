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
from tests.campaign.endless import ENDLESS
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


@pytest.mark.parametrize(
    ("version", "expected"), [("2", (0.5, "red", 0.25, 0.3)), ("3", (0.25, "yellow", 0.15, 0.4))]
)
def test_later_formats_of_the_settings_open(home, version, expected):
    shutil.copytree(STORED.parent / version / "home", home)
    game = Driver(size=(800, 450))
    saved = game.services.settings
    assert (saved.music_volume, saved.danger_colour, saved.move_dead_zone, saved.aim_dead_zone) == expected
    assert (saved.version, game.notices()) == (3, "")


@pytest.mark.parametrize("path", [STORED / "data", STORED / "scenario.json"], ids=lambda path: path.name)
def test_first_format_data_and_scenarios_check_with_no_warning(path, capsys):
    assert main(["check", str(path), "--data", str(STORED / "data")]) == 0
    assert capsys.readouterr().err == ""


def test_a_mod_that_removed_all_of_an_older_releases_data_still_loads_over_todays():
    """This fails if new shipped data cannot do without an older entry."""
    content = load_content(STORED / "conversion")
    assert [warning.place for warning in content.warnings] == ["pebble.rarity"]
    assert list(content.waves) == ["first"] and "mite" not in content.enemies


def test_one_that_a_corrected_rule_touches_verifies_up_to_that_tick(capsys):
    assert main(["replay", str(STORED / "play.sfrec"), "--verify"]) == 1
    assert "tick 180 differs: the bullets' target. The rules have changed since" in capsys.readouterr().err


def test_a_third_format_recording_holds_every_way_of_flying():
    frames = [frame.snapshot for frame in Recording(TESTS / "stored" / "3" / "flights.sfrec").frames()]
    last = frames[-1]
    assert {"beam", "ricochet"} <= {event["type"] for shot in frames for event in shot.to_dict()["events"]}
    assert [set(last.bullets[name]) for name in ("caster", "orbit", "weave")] == [
        {-1, 1, 3},
        {0, 80},
        {0, 30},
    ]


def test_second_format_results_open_whole():
    data = json.loads((TESTS / "stored" / "2" / "home" / "records.json").read_text())
    records = Achievements.model_validate(data)
    assert records.model_dump(exclude_unset=True) == data
    assert (records.best[0].start, records.best[0].harder, records.best[0].figures.retries) == (
        "duelist",
        1,
        1,
    )


def test_a_third_format_run_goes_on_in_its_endless_wave_and_the_record_is_kept(home):
    shutil.copytree(STORED.parent / "3" / "endless-home", home)
    game = Driver(ENDLESS)
    game.open(Title)
    game.click("Continue")
    assert (game.top.run.wave_number, game.top.run.battle.depth, game.notices()) == (5, 3, "")
    assert game.services.profile.records.record("", "normal").waves_cleared == 4


def test_first_format_expectations_are_read_with_no_warning(capsys):
    assert main(["check", str(STORED / "expectations.json")]) == 0
    assert capsys.readouterr().err == ""


def test_a_first_format_folder_from_tune_loads_as_a_mod_and_is_known_as_its_own():
    assert load_content(STORED / "tune" / "data").enemies["guardian"].leash == 209.5
    assert [path.name for path in folder._earlier_files(STORED / "tune")] == ["enemies.json"]
