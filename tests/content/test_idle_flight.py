"""What is called idle changes nothing in the real world, and every other pair of keys does something."""

import os
import random
from functools import cache
from itertools import combinations

import pytest

from game.content.catalog import load_content
from game.content.idle_flight import Idle
from game.content.idle_keys import NOT_FOR_A_VOLLEY
from game.content.warnings import entry_warnings
from game.sim.core.events import BEAM, END, HIT, HURT
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.editing import flaws_of, toggled
from game.spells.evaluator import evaluate
from game.spells.idle import idle_in
from game.spells.shot import Shot
from tests.scenes import CONTENT, HOMING, SPARK, content_with, save_json

IS_SOAK = bool(os.environ.get("SPELLFORGE_SOAK"))
BASE = {"speed": 600.0, "damage": 1.0, "radius": 5.0, "lifetime": 0.6, "homing_range": 400.0}
BASE |= {"bounce_range": 300.0}
FLIGHTS = {"ricochet": 2, "turn_back": 0.3, "orbit": 70.0, "rehit": 0.05, "weave": 15.0, "weave_period": 0.2}
FLIGHTS |= {"homing_delay": 0.15, "beam": 360.0}
OTHERS = {"homing": 6.0, "bounce": 2, "pierce": 4, "curve": 2.0, "acceleration": 300.0, "arc_bonus": 1.0}
OTHERS |= {"speed": 450.0, "lifetime": 0.35, "homing_range": 30.0, "bounce_range": 20.0, "cone": 20.0}
VALUES = FLIGHTS | OTHERS | {"lead": 1.0}
WAYS = ((1.0, 0.0), (0.6, 0.8), (-0.8, 0.6), (0.0, -1.0), (-0.6, -0.8))
DUMMIES = ((270, 200), (340, 215), (200, 272), (120, 120), (310, 90), (226, 118))


def shot_with(values, hostile=False):
    return Shot(**BASE | values, hostile=hostile)


def fingerprint(world, ticks, commands=()):
    """Every hit, and where every bullet flew and ended."""
    seen = []
    for tick in range(ticks):
        world.step(commands if tick == 0 else ())
        for type_, enemy, x, y, amount in world.events[["type", "enemy", "x", "y", "amount"]].tolist():
            if type_ in (HIT, HURT, END, BEAM):
                seen.append((tick, type_, enemy, round(x, 2), round(y, 2), round(amount, 6)))
        bullets = world.bullets.pool
        seen += [column[: bullets.count].tobytes() for column in (bullets.columns.x, bullets.columns.y)]
    return seen


@cache
def flown(shot):
    """Five bullets in a small room, among dummies, one of which moves."""
    setup = [c.AddPlayer((200, 200), (), extra_health=1e6), c.AddPlayer((90, 260), (), extra_health=1e6)]
    setup += [c.Spawn("dummy", at, 1e6, velocity=(0, 40 * (at == DUMMIES[0]))) for at in DUMMIES]
    x, y = DUMMIES[0] if shot.hostile else (200, 200)
    launch = c.Launch(shot, tuple((x, y, *way) for way in WAYS), 0)
    return fingerprint(World(CONTENT, (400, 340), setup=setup), 38, [launch])


def without(values, *keys):
    return {key: value for key, value in values.items() if key not in keys}


def test_in_every_pair_a_key_is_called_idle_exactly_when_it_changes_nothing():
    wrong = []
    for pair in combinations(VALUES, 2):
        if pair[0] in FLIGHTS and (IS_SOAK or pair[1] in (*FLIGHTS, "homing", "pierce")):
            values = {key: VALUES[key] for key in pair}
            for key in pair:
                changes_nothing = flown(shot_with(values)) == flown(shot_with(without(values, key)))
                if changes_nothing != (key in idle_in(shot_with(values))):
                    wrong.append((key, pair, changes_nothing))
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize("hostile", [False, True])
def test_in_any_mixture_the_idle_keys_can_all_be_taken_out(hostile):
    draw, reasons = random.Random(5), set()
    for _ in range(500 if IS_SOAK else 15):
        values = {key: VALUES[key] for key in draw.sample(list(VALUES), 8)}
        for key in sorted(values.keys() & {"turn_back", "rehit", "homing_delay"}):
            values[key] = draw.choice((0.05, 0.3, 0.34, 0.35, 0.6, 0.7, 9.0))
        idle = idle_in(shot := shot_with(values, hostile))
        assert flown(shot) == flown(shot_with(without(values, *idle), hostile)), values
        reasons |= {reason for key, reason in idle.items() if key in values}
    assert len(reasons) >= 7


def modifier(**meta):
    return {"type": 1, "meta": meta}


CARDS = content_with(
    spells={
        "ray": {"type": 0, "meta": {"beam": 300}},
        "ward": {"type": 0, "meta": {"orbit": 80}},
        "glaive": {"type": 0, "meta": {"turn_back": 0.5, "lifetime": 1}},
        "bank": modifier(ricochet=1, mana_cost=3, wait=0.1),
        "quick_bank": modifier(ricochet=1, wait=-0.1),
        "back": modifier(turn_back=0.6),
        "slow_back": modifier(turn_back=99),
        "again": modifier(rehit=0.2),
        "swift": modifier(speed_mult=2),
    }
)


@pytest.mark.parametrize(
    ("wand", "flaws"),
    [
        ([HOMING, "ward"], {0: Idle.ORBITS}),
        ([HOMING, "ward", SPARK], {}),
        ([HOMING, "circuit_fork", "ward", SPARK], {}),
        (["trigger_bolt", HOMING, "ward", SPARK], {1: Idle.ORBITS}),
        (["bank", "ward"], {0: Idle.ORBITS}),
        (["quick_bank", "ward"], {}),
        (["bank", "back", "ward"], {}),
        (["slow_back", SPARK], {0: Idle.ENDS_FIRST}),
        (["back", "glaive"], {}),  # It does change the glaive, which no longer turns back in time.
        (["again", SPARK], {0: Idle.NO_PIERCE}),
        (["again", "modifier_pierce_plus", SPARK], {}),
        (["swift", "ray"], {0: Idle.ON_A_STRAIGHT_BEAM}),
        (["swift", HOMING, "ray"], {}),
    ],
)
def test_a_modifier_is_flagged_only_if_it_changes_none_of_its_projectiles(wand, flaws):
    assert flaws_of(evaluate(wand, CARDS), CARDS) == flaws


def test_an_idle_modifier_does_not_stop_a_click_from_swapping_the_action():
    assert toggled([HOMING, "ward"], SPARK, CARDS) == [HOMING, SPARK]


def volley(meta, **keys):
    return {"kind": "volley", "meta": meta, **keys}


@pytest.mark.usefixtures("frozen_base")
def test_check_names_each_idle_key_of_a_card_a_relic_and_a_volley(tmp_path):
    files = {
        "spells": {
            "ward": {"type": 0, "meta": {"orbit": 50, "curve": 1, "rehit": 1}},
            "fine": {"type": 0, "meta": {"beam": 99, "speed": 300, "homing_range": 50, "turn_back": 0.1}},
            "late": modifier(homing_delay=9, rehit=1, turn_back=2, lifetime=1, weave_period=1),
        },
        "relics": {"lens": {"meta": {"beam": 50, "lifetime": 1}}},
        "abilities": {
            "laser": volley({"beam": 99, "wait": 1, "knockback": 5, "spread": 9}, lifetime=2),
            "fan": volley({"copies": 2, "homing": 1, "homing_delay": 1}, spread=30),
            "last": volley({"orbit": 50}),
            "far": volley({"turn_back": 3, "lifetime": -1}),
        },
        "enemies": {"foe": {"abilities": ["laser", "fan", "far"], "on_death": ["last"]}},
    }
    for name, entries in files.items():
        save_json(tmp_path / f"{name}.json", entries)
    expected = {
        "ward.meta.curve": "circles its caster",
        "ward.meta.rehit": "cannot pierce, unless another card",
        "lens.meta.lifetime": "on a beam",
        "laser.lifetime": "on a beam",
        "laser.meta.wait": "on a volley",
        "laser.meta.knockback": "only for a player",
        "laser.meta.spread": '"count" is 1',
        "last.meta.orbit": "living caster",
        "far.meta.turn_back": "ends before",
    }
    warnings = [str(warning) for warning in load_content(tmp_path).warnings]
    assert len(warnings) == len(expected), warnings
    for place, words in expected.items():
        assert any(place in warning and words in warning for warning in warnings), (place, warnings)


def volleys_of(ability, use):
    foe = {"speed": 0, "hp": 5, use: ["it"]}
    content = content_with(abilities={"it": ability}, enemies={"foe": foe})
    world = World(content, (600, 600), setup=[c.AddPlayer((200, 300), ()), c.Spawn("foe", (290, 300))])
    hurt = c.Damage(0, 9 if use == "on_death" else 1, 0)
    return fingerprint(world, 70, [hurt]), content


def test_what_a_volley_is_said_not_to_read_changes_nothing():
    plain = volleys_of(volley({"curve": 0.3}), "abilities")[0]
    unread = {"mana_cost": 9, "shop_cost": 9, "wait": 1, "caster_effects": ["burn"], "trigger": "timer"}
    unread |= {"trigger_time": 0.1, "payload_mana": "each", "payload_lands": "one", "branches": 3}
    seen, content = volleys_of(volley({"curve": 0.3, "knockback": 50, "arc_bonus": 9} | unread), "abilities")
    assert seen == plain and any(step[1] == HURT for step in seen if isinstance(step, tuple))
    places = [place[1] for place, _cause in entry_warnings(content.abilities["it"], content.tables())]
    assert places == list(NOT_FOR_A_VOLLEY) == list(unread)


def test_the_volley_of_a_death_neither_orbits_nor_turns_back():
    plain, tied = volley({}), volley({"orbit": 40, "turn_back": 0.1})
    assert volleys_of(plain, "on_death")[0] == volleys_of(tied, "on_death")[0]
    assert volleys_of(plain, "abilities")[0] != volleys_of(tied, "abilities")[0]
