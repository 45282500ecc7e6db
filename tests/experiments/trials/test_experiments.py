"""How an experiment is named, and what every kind has."""

import numpy as np
import pytest

from game.cli.arguments import parser
from game.content.paths import with_values
from game.errors import BadInputError
from game.experiments.trials.experiments import experiment_for, with_flags
from game.experiments.trials.flags import flags_in
from tests.scenes import CONTENT, HOMING, SPARK, TESTS

LEASH = TESTS / "scenarios" / "leash-round-trip.json"
SHORT = with_values(CONTENT, {"waves.wave_01.time_limit": 3, "rules.player.hp": 1})
EACH_KIND = [
    ("duel", {"wand": [HOMING, SPARK], "distance": [100, 120], "within": 2}),
    ("run", {"bot": "idle"}),
    ("wave", {"wave": "wave_01", "bot": "idle", "wand": [SPARK]}),
    ("camp", {"wave": "wave_01", "relics": [], "players": 2}),
    (LEASH, {}),
]


@pytest.mark.parametrize(("name", "flags"), EACH_KIND, ids=lambda each: str(each)[-12:])
def test_an_experiments_arguments_name_it_again(name, flags):
    experiment = experiment_for(name, CONTENT, flags)
    args = parser().parse_args(["sweep", *experiment.arguments])
    assert experiment_for(args.experiment, CONTENT, flags_in(args)) == experiment


@pytest.mark.parametrize(("name", "flags"), EACH_KIND, ids=lambda each: str(each)[-12:])
def test_a_trial_keeps_its_bounds_and_a_users_measures_follow_its_own(name, flags):
    experiment = experiment_for(name, SHORT, flags)
    extra = [lambda snapshots: np.True_, lambda snapshots: None, lambda snapshots: snapshots[-1].tick]
    *values, one, nothing, last_tick = experiment.trial(SHORT, 1, extra)
    assert (one, nothing) == (1, None) and last_tick > 1
    for measure, value in zip(experiment.measures_for(SHORT), values, strict=True):
        assert measure.low <= value <= measure.high


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("duel", {"aim": "wide"}, "aim should be a number, but is 'wide'"),
        ("duel", {"aim": True}, "aim should be a number"),
        ("duel", {"within": 10**400}, "within should be a number"),
        ("duel", {"within": 0}, "within should be one tick to 30"),
        ("duel", {"distance": [1]}, "distance should be a list of 2 numbers"),
        ("duel", {"wand": [1]}, "wand should be a list of ids"),
        ("duel", {"wand": {"a": 1}}, "wand should be a list of ids"),
        ("duel", {"wave": "wave_01"}, "wave belongs to `wave` or `camp`"),
        ("duel", {"tagret": "still"}, 'did you mean "target"'),
        ("run", {"players": 1.5}, "players should be a whole number"),
        ("run", {"bot": 3}, "bot should be a name"),
        ("wave", {}, "needs a wave, such as wave_01"),
        ("wave", {"wave": "wave_1"}, 'no wave "wave_1"'),
        ("camp", {"wave": "wave_01", "relics": ["nothing"]}, 'no relic "nothing"'),
        ("camp", {"wave": "wave_01", "wand": [HOMING]}, "casts nothing"),
        (3, {}, "an experiment is duel, run, wave, camp or a scenario file"),
    ],
)
def test_a_wrong_flag_is_refused_by_name(name, flags, cause):
    with pytest.raises(BadInputError, match=cause):
        experiment_for(name, CONTENT, flags).check(CONTENT)


@pytest.mark.parametrize("result", ["3", float("nan"), [1]])
def test_a_users_measure_must_return_a_number(result):
    with pytest.raises(ValueError, match="finite number or None"):
        experiment_for("duel", CONTENT, {}).trial(CONTENT, 0, [lambda snapshots: result])


def test_within_counts_a_hit_up_to_that_moment_and_no_later():
    duel = experiment_for("duel", CONTENT, {"aim": 0})
    _, seconds = duel.trial(CONTENT, 0)
    assert with_flags(duel, {"within": seconds}).trial(CONTENT, 0) == [1, seconds]
    assert with_flags(duel, {"within": seconds - 0.001}).trial(CONTENT, 0) == [0, None]


def test_a_scenario_times_its_first_leash_break_and_arrival():
    experiment = experiment_for(LEASH, CONTENT, {})
    lines = [snapshot.to_dict() for snapshot in experiment.snapshots(CONTENT, 0)]
    ticks = [
        next(line["tick"] for line in lines if any(event["type"] == name for event in line["events"]))
        for name in ("leash_break", "home")
    ]
    assert experiment.trial(CONTENT, 0)[-3:-1] == [tick / 60 for tick in ticks]
    assert experiment.trial(with_values(CONTENT, {"enemies.guardian.leash": 9000}), 0)[-3:-1] == [None, None]


def test_an_experiment_knows_which_cards_take_part():
    scene = {"ticks": 2, "players": [{"at": [9, 9]}], "script": [{"tick": 1, "player": 0, "wand": [HOMING]}]}
    named = [("duel", {}), ("run", {}), ("wave", {}), ("camp", {"wand": "lance"}), (scene, {})]
    cards = [experiment_for(name, CONTENT, flags).cards(CONTENT) for name, flags in named]
    assert cards == [{SPARK}, None, None, {"lance"}, {SPARK, HOMING}]
