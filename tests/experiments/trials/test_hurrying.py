"""A trial that hurries has the same events, on the same ticks, as one that runs tick by tick."""

import json
from functools import partial

import pytest

from game.content.paths import with_values
from game.experiments.trials.measures import Snapshots
from game.experiments.trials.scenarios import Scenarios
from game.experiments.trials.waves import Camps
from game.sim.core.events import HIT, TYPES
from tests.scenes import CONTENT, SPARK

SCENARIO = {
    "ticks": 150,
    "players": [{"at": [600, 600], "wand": [SPARK]}],
    "enemies": [{"kind": "guardian", "at": [800, 600]}],
    "script": [{"tick": tick, "player": 0, "cast": [800, 600]} for tick in (1, 70, 71, 150)],
}
CAMP = Camps(wave="wave_01", wand=(SPARK,))


@pytest.mark.parametrize(
    ("experiment", "values"),
    [
        (Scenarios(name="casts", data=json.dumps(SCENARIO)), {}),
        (CAMP, {"waves.wave_01.camp_health": 0.1}),
        (CAMP, {"waves.wave_01.time_limit": 7.1, "waves.wave_01.camps.0.required": True}),
    ],
    ids=["a scenario", "a camp that is cleared", "a camp that outlasts the limit"],
)
def test_hurrying_changes_no_event_and_no_time(experiment, values):
    content = with_values(CONTENT, values)
    quick, plain = experiment.snapshots(content, 0), Snapshots(partial(experiment.play, content, 0))
    assert len(quick) == len(plain) > 2 * len(list(experiment.hurry(content, 0))) and len(plain.events(HIT))
    for type_ in range(len(TYPES)):
        assert quick.events(type_).tolist() == plain.events(type_).tolist()
        assert quick.time_of_first(type_) == plain.time_of_first(type_)
