"""Effects that react, spread, come with an enemy's hit or land on the caster; bursts, phases and summons."""

from math import atan2, degrees

import pytest

from tests.scenes import CONTENT, SPARK, content_with, dummy, events, kin, shoot, trace

LASTING = {"duration": 2, "period": 0.5, "damage": 1}
RICH = content_with(
    effects={
        "cold": {"duration": 1, "reacts_to": ["State.Burning"], "reaction": ["steam"]},
        "steam": {"damage": 30},
        "splash": {"damage": 7, "spread": 100, "spread_most": 2},
        "legacy": LASTING | {"spread": 100, "spread_on": "death"},
        "creep": LASTING | {"spread": 70, "spread_on": "pulse", "stacking": "ignore"},
        "ping": {"damage": 1, "tags": ["Ping"], "duration": 1, "reacts_to": ["Ping"], "reaction": ["ping"]},
        "stride": {"duration": 1, "speed_mult": 2},
        "root": {"duration": 5, "speed_mult": 0},
    },
    spells={"strider": {"type": 1, "meta": {"caster_effects": ["stride"]}}},
    abilities={
        "spit": {"kind": "volley", "cooldown": 9, "range": 900, "speed": 900, "hit_effects": ["root"]},
        "spiral": {
            "kind": "volley",
            "cooldown": 9,
            "range": 900,
            "bursts": 4,
            "spin": 20,
            "burst_interval": 0.1,
        },
        "hatch": {"kind": "summon", "summons": "swarmer", "count": 3},
        "rage": {"kind": "summon", "summons": "dummy", "below_health": 0.5, "range": 900},
    },
    enemies={
        "spitter": kin("shooter", speed=0, abilities=["spit"]),
        "spinner": kin("shooter", speed=0, abilities=["spiral"]),
        "sticky": kin("swarmer", touch_effects=["root"]),
        "sac": kin("swarmer", on_death=["hatch"]),
        "boss": kin("hunter", hp=100, speed=0, abilities=[], phases=["rage"]),
    },
)
ROW = [dummy(1000 + 60 * n, 1000) for n in range(4)]
PLAYER = [{"at": [1000, 1000]}]


def given(*steps, enemies=ROW, ticks=20, **more):
    script = [{"tick": tick, "enemy": 0} | step for tick, step in enumerate(steps, 1)]
    return trace(RICH, ticks=ticks, enemies=enemies, script=script, **more)


def hurt(lines):
    return sorted({event["enemy"] for event in events(lines, "damage")})


def test_a_reaction_needs_its_tag():
    both = given({"effect": "burn"}, {"effect": "cold"})
    assert [e["damage"] for e in events(both, "damage")] == [30] and len(events(both, "reaction")) == 1
    assert not events(given({"effect": "cold"}), "damage", "reaction")


def test_a_reaction_that_triggers_itself_ends():
    assert len(events(given({"effect": "ping"}, {"effect": "ping"}), "damage")) == 2


def test_an_effect_spreads_to_the_nearest_in_sight_and_no_further():
    assert hurt(given({"effect": "splash"})) == [0, 1]
    crowd = [ROW[0], dummy(1000, 1090), dummy(1040, 1000), dummy(950, 1000)]
    assert hurt(given({"effect": "splash"}, enemies=crowd)) == [0, 2, 3]
    assert hurt(given({"effect": "splash"}, walls=[[1025, 900, 10, 200]])) == [0]


def test_an_effect_can_spread_at_a_death_or_at_each_pulse():
    assert hurt(given({"effect": "legacy"}, ticks=60)) == [0]
    assert 1 in hurt(given({"effect": "legacy"}, {"kill": True}, ticks=60))
    assert [hurt(given({"effect": "creep"}, ticks=ticks)) for ticks in (40, 70, 100)] == [
        [0],
        [0, 1],
        [0, 1, 2],
    ]


def test_a_card_can_give_its_caster_an_effect():
    def walked(wand):
        lines = shoot(wand, [], ticks=30, script=[{"tick": 1, "player": 0, "move": [0, 1]}], content=RICH)
        return lines[-1]["players"][0]["y"] - 1000

    assert walked(["strider", SPARK]) == pytest.approx(2 * walked([SPARK]))


@pytest.mark.parametrize("kind", ["spitter", "sticky"])
def test_an_enemys_hit_applies_its_effects(kind):
    script = [{"tick": 280, "player": 0, "move": [0, 1]}]
    lines = trace(
        RICH, ticks=300, players=PLAYER, enemies=[{"kind": kind, "at": [1200, 1000]}], script=script
    )
    assert events(lines, "hurt") and lines[-1]["players"][0]["y"] == 1000


def spiral(script=()):
    enemies = [{"kind": "spinner", "at": [300, 1000]}]
    return trace(RICH, ticks=400, players=PLAYER, enemies=enemies, script=list(script))


def test_bursts_come_at_their_interval_and_turn_by_their_spin():
    lines = spiral()
    ticks = [event["tick"] for event in events(lines, "volley")]
    assert [tick - ticks[0] for tick in ticks] == [0, 6, 12, 18]
    headings = [degrees(atan2(bullet["vy"], bullet["vx"])) for bullet in lines[ticks[-1]]["bullets"]]
    assert sorted(headings) == pytest.approx([0, 20, 40, 60], abs=1e-6)


def test_a_stun_ends_a_burst():
    first = events(spiral(), "volley")[0]["tick"]
    assert len(events(spiral([{"tick": first + 8, "enemy": 0, "effect": "stun"}]), "volley")) == 2


def test_a_death_can_summon():
    last = given({"kill": True}, enemies=[{"kind": "sac", "at": [1000, 1000]}])[-1]
    assert [(e["kind"], e["hp"]) for e in last["enemies"]] == [("swarmer", CONTENT.enemies["swarmer"].hp)] * 3


@pytest.mark.parametrize(("damage", "phases"), [(49, []), (50, [2])])
def test_a_phase_begins_once_at_its_health(damage, phases):
    lines = given(
        {"damage": damage}, enemies=[{"kind": "boss", "at": [1300, 1000]}], ticks=300, players=PLAYER
    )
    assert [event["phase"] for event in events(lines, "phase")] == phases
    assert len(lines[-1]["enemies"]) == 1 + len(phases)


@pytest.mark.parametrize(("recovery", "begins"), [(0, 100), (2, 150)])
def test_a_phase_waits_for_the_ability_in_progress_and_not_for_a_cooldown(recovery, begins):
    content = content_with(
        abilities={
            "rare": {"kind": "volley", "cooldown": 10, "recovery": recovery},
            "rage": {"kind": "slam", "below_health": 0.5},
        },
        enemies={"boss": {"speed": 0, "abilities": ["rare"], "phases": ["rage"]}},
    )
    boss, blow = {"kind": "boss", "at": [1200, 1000]}, {"tick": 100, "enemy": 0, "damage": 50}
    lines = trace(content, ticks=160, players=PLAYER, enemies=[boss], script=[blow])
    assert [event["tick"] for event in events(lines, "volley", "phase")] == [30, begins]


def test_a_second_dodge_does_not_wait_for_the_cooldown_of_the_first():
    dodge = {"kind": "dodge", "cooldown": 10, "distance": 0, "range": 100}
    content = content_with(
        abilities={"one": dodge, "two": dodge}, enemies={"eel": {"speed": 0, "abilities": ["one", "two"]}}
    )
    assert (
        len(events(shoot([SPARK], [{"kind": "eel", "at": [1300, 1000]}], 90, content=content), "dash")) == 2
    )


def test_a_bullet_still_hits_on_the_tick_of_a_large_summons():
    content = content_with(
        abilities={"call": {"kind": "summon", "summons": "dummy", "count": 20, "cooldown": 9, "range": 900}},
        enemies={"caller": {"speed": 0, "abilities": ["call"]}},
        spells={"flash": {"type": 0, "meta": {"speed": 60_000}}},
    )
    lines = trace(
        content,
        ticks=31,
        players=[{"at": [1000, 1000], "wand": ["flash"]}],
        enemies=[{"kind": "caller", "at": [1000, 1500]}, dummy(1200, 1000)],
        script=[{"tick": 30, "player": 0, "cast": [2000, 1000]}],
    )
    assert [event["tick"] for event in events(lines, "spawn", "hit")] == [30] * 21
