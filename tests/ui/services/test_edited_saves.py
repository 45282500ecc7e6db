"""Saved runs, results and settings that are good JSON and hold wrong values."""

import json
import os
import random

import pytest

from game.campaign.run import Run
from game.campaign.shop import Reroll, Upgrade
from game.campaign.state import RunState
from game.ui.screens.play.battle import BattleScreen
from game.ui.shell.title import Title
from tests.driver import Driver
from tests.edits import edit_somewhere
from tests.scenes import SPARK, TESTS, content_with

FILES = sorted((TESTS / "stored").glob("*/home/*.json"))


def start_with(home, name, data, **options):
    home.mkdir(exist_ok=True)
    for earlier in home.glob("*.json"):
        earlier.unlink()
    (home / name).write_text(json.dumps(data))
    game = Driver(**options)
    game.open(Title)
    return game


def stored(format_, name):
    return json.loads((TESTS / "stored" / str(format_) / "home" / name).read_text(encoding="utf-8"))


def go_through_the_screens(game):
    game.click("Settings")
    game.press("escape")
    if "Continue" in game.ids():
        game.click("Continue")
        game.press("r", "f")
        if "Fight anyway" in game.ids():
            game.click("Fight anyway")
        assert isinstance(game.top, BattleScreen)
        game.ticks(2)
    game.app.profile.change_settings(volume=0.5)
    game.app.profile.pass_lesson("one")
    game.app.finish()


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parts[-3]}/{path.name}")
def test_an_edited_save_is_set_aside_whole_or_can_be_played(path, home):
    aside, count = 0, 300 if os.environ.get("SPELLFORGE_SOAK") else 8
    for seed in range(count):
        data = json.loads(path.read_text(encoding="utf-8"))
        edit_somewhere(data, random.Random(f"{path.name} {seed}"))
        game = start_with(home, path.name, data)
        if "set aside" in game.notices():
            aside += 1
            assert (home / f"{path.stem}.damaged.json").read_text() == json.dumps(data)
        else:
            go_through_the_screens(game)
    assert aside


@pytest.mark.parametrize(
    ("name", "edit", "place"),
    [
        ("run.json", {"upgrades": {"mana": 10**400}}, "upgrades.mana"),
        ("run.json", {"upgrades": {"slot": 10**6}}, "slots"),
        ("run.json", {"offers": [SPARK] * 200}, "offers"),
        ("run.json", {"wand": [SPARK] * 5000}, "wand"),
        ("run.json", {"bag": [SPARK] * 5000}, "cards"),
        ("run.json", {"random": 2**64}, "streams.shop"),
        ("records.json", {"runs": 10**400}, "runs"),
        ("settings.json", {"keys": {"dash": [2**40, "Q"]}}, "keys.dash"),
        ("settings.json", {"keys": {"dash": [20, "Q"], "up": [20, "Q"]}}, "same key"),
    ],
)
def test_a_wrong_value_is_named_as_its_file_is_set_aside(home, name, edit, place):
    game = start_with(home, name, stored(1, name) | edit)
    assert place in game.notices() and "set aside" in game.notices() and "Continue" not in game.ids()


def test_a_run_at_the_far_end_of_what_data_allows_continues(home):
    rules = content_with().to_data()["rules"]["shop"] | dict.fromkeys(("reroll_cost", "reroll_step"), 0)
    rules |= {"gold": 10**6, "offers": 6, "slots": 1, "most_slots": 12, "slot_cost": 0, "upgrade_step": 0}
    content = content_with(rules={"shop": rules | {"mana_gain": 1e6}})
    run = Run.begin(content, 2**64 - 1, players=4)
    for command in [Upgrade("slot")] * 11 + [Upgrade("mana"), Reroll()] * 200:
        run.apply(0, command)
    seat = run.state.seats[0]
    seat.gold, seat.shelved, run.state.waves_cleared = 10**15, [SPARK, "gone"] * 500, 20_000
    game = start_with(home, "run.json", run.state.model_dump(), content=content)
    assert game.app.profile.saved_run.value == RunState.model_validate(run.state.model_dump())
    go_through_the_screens(game)
