"""A saved world may be anyone's: it is refused, or it runs."""

import copy
import json
import random
from math import inf, nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.recording.reader import Recording
from game.sim.core.packing import pack, unpack
from game.sim.io import commands as c
from game.sim.rules import effects
from game.sim.world import World
from tests.scenes import CONTENT, TESTS

_WAVE = Recording(TESTS / "stored" / "1" / "wave.sfrec")
FIRST_FORMAT = _WAVE.read_json(_WAVE.chunks[0])["world"]  # In mid-wave, with something of everything.
SAVED = World.restore(CONTENT, FIRST_FORMAT).save()


def with_cell(saved, part, name, value, slot=0):
    saved = copy.deepcopy(saved)
    pool = saved[part]["pool"]
    rows = unpack(pool["rows"])
    rows[pool["names"].index(name), slot % rows.shape[1]] = np.array(value).view(np.int64)
    pool["rows"] = pack(rows)
    return saved


def test_a_first_format_world_keeps_all_that_it_held():
    world = World.restore(CONTENT, FIRST_FORMAT)
    plan, snapshot = FIRST_FORMAT["battle"]["plan"], world.snapshot()
    coming = len(plan["warnings"]) + sum(count for _, _, count in plan["groups"])
    assert snapshot.battle.enemies_left == len(snapshot.enemies) + coming
    assert len(snapshot.telegraphs) > len(plan["warnings"]) > 0
    assert set(snapshot.enemies["leash"]) == {250}


def test_an_absent_column_or_field_gets_its_default_and_an_unknown_one_is_passed_over():
    saved = copy.deepcopy(SAVED)
    names = saved["enemies"]["pool"]["names"]
    names[names.index("damage_taken")] = "long_gone"
    del saved["players"]["casters"][0]["last_move"], saved["battle"]["plan"]["overtime"]
    assert World.restore(CONTENT, saved).save() == SAVED


@pytest.mark.parametrize(
    ("part", "name", "value", "reason"),
    [
        ("enemies", "kind", 10**9, "of no kind"),
        ("enemies", "kind", -1, "kind is out of range"),
        ("enemies", "target", 1, "hunts no player"),
        ("enemies", "x", nan, "x is out of range"),
        ("enemies", "radius", 0.0, "radius is out of range"),
        ("enemies", "hp", 0.0, "dead enemy"),
        ("enemies", "id", 10**6, "out of order"),
        ("bullets", "shot", 99, "of no shot"),
        ("bullets", "owner", 1, "belongs to no player"),
        ("bullets", "hit_list", 10**6, "leads nowhere"),
        ("bullets", "target_slot", -5, "target_slot is out of range"),
        ("bullets", "dx", 0.123, "flies no way"),
        ("bullets", "speed", inf, "speed is out of range"),
        ("players", "max_hp", 0.0, "max_hp is out of range"),
    ],
)
def test_a_column_that_a_kernel_would_trust_is_checked(part, name, value, reason):
    with pytest.raises(ValueError, match=reason):
        World.restore(CONTENT, with_cell(SAVED, part, name, value))


def test_a_hit_list_that_runs_in_a_circle_is_refused():
    saved = copy.deepcopy(SAVED)
    following = unpack(saved["bullets"]["hit_lists"][1])
    saved["bullets"]["hit_lists"][1] = pack(np.arange(len(following)))
    with pytest.raises(ValueError, match="tangled"):
        World.restore(CONTENT, saved)


def places_in(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


WRONG = (
    -1,
    0,
    1,
    3,
    70,
    10**6,
    2**62,
    2**80,
    0.5,
    1e9,
    1e300,
    nan,
    None,
    "",
    "burn",
    "finish",
    "group",
    [],
    {},
)
CELLS = (-2, -1, 0, 1, 7, 2**40, 2**62, 0.0, 1e-9, -1.0, 1e9, -1e17, 1e17, 1e99, inf)


@given(st.integers(0, 10**6), st.booleans())
def test_an_edited_world_is_refused_or_runs(seed, first_format):
    dice = random.Random(seed)
    for _ in range(10):
        saved = copy.deepcopy(FIRST_FORMAT if first_format else SAVED)
        if dice.random() < 0.4:
            part = dice.choice(("players", "enemies", "bullets"))
            name = dice.choice(saved[part]["pool"]["names"])
            saved = with_cell(saved, part, name, dice.choice(CELLS), dice.randrange(99))
        else:
            holder, key = dice.choice(list(places_in(saved)))
            if dice.random() < 0.2:
                del holder[key]
            else:
                holder[key] = dice.choice(WRONG)
        try:
            world = World.restore(CONTENT, saved)
        except ValueError:
            continue
        for _ in range(70):
            world.step([c.Cast(0, (0, 0))])
        json.dumps(world.snapshot().to_dict(), allow_nan=False)


@pytest.mark.parametrize("effect", ["burn", "slow", "no_such_effect"])
def test_a_timer_that_would_fail_once_its_player_is_back_is_refused(effect):
    world = World(CONTENT, (2000, 2000), setup=[c.AddPlayer((500, 500))])
    effects.apply(world, world.players, 0, "burn")
    timers = world.save()["timers"]
    world.step([c.Leave(0)])
    timers["pending"][0][2]["effect"] = effect
    with pytest.raises(ValueError, match="waits for no effect"):
        World.restore(CONTENT, world.save() | {"timers": timers})


def test_a_timer_for_an_effect_that_a_fallen_player_lacks_is_refused():
    world = World(CONTENT, (2000, 2000), setup=[c.AddPlayer((500, 500))])
    effects.apply(world, world.players, 0, "slow")
    world.players.drain(0, 1e6)
    World.restore(CONTENT, saved := world.save())
    saved["timers"]["pending"][0][2]["effect"] = "burn"
    with pytest.raises(ValueError, match="waits for no effect"):
        World.restore(CONTENT, saved)
