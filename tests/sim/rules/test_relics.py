"""Relics: on an occasion, an effect or an ability."""

import pytest

from game.content.catalog import load_content
from game.sim.world import World
from tests.scenes import HOMING, SPARK, content_with, dummy, events, perform, trace

RELICS = content_with(
    effects={"glass": {"duration": 1, "damage_mult": 2}, "zap": {"damage": 3}, "mend": {"heal": 1}},
    abilities={
        "fan": {"kind": "cast", "count": 3, "spread": 30},
        "dear_fan": {"kind": "cast", "count": 3, "spread": 30, "free_mana": 20},
        "boom": {"kind": "slam", "at_target": True, "damage": 5, "wand_share": 0.5, "radius": 60},
    },
    relics={
        "step": {"on": "dash", "ability": "fan"},
        "dear_step": {"on": "dash", "ability": "dear_fan"},
        "third": {"on": "hit", "every": 3, "enemy_effects": ["zap"]},
        "rested": {"on": "hit", "cooldown": 0.7, "enemy_effects": ["zap"]},
        "chilled": {"on": "hit", "enemy_tags": ["State.Slowed"], "enemy_effects": ["zap"]},
        "desperate": {"on": "hit", "below_health": 0.5, "enemy_effects": ["zap"]},
        "keg": {"on": "kill", "ability": "boom"},
        "echo": {"on": "cast", "ability": "fan"},
        "glass": {"holds": ["glass"]},
        "arc": {"meta": {"arc_bonus": 1}},
        **{name: {"on": name, "effects": ["mend"]} for name in ("leash_break", "head_on", "intercept")},
    },
)
ONE_DUMMY = [dummy(1100, 1000)]
SIX_CASTS = [{"tick": 1 + 15 * n, "player": 0, "cast": [1100, 1000]} for n in range(6)]


def holder(*relics, wand=(SPARK,), x=1000):
    return {"at": [x, 1000], "wand": list(wand), "relics": list(relics), "invulnerable": True}


def fire(relic, enemies=ONE_DUMMY, script=SIX_CASTS, **more):
    return trace(RELICS, ticks=180, players=[holder(relic, **more)], enemies=list(enemies), script=script)


def test_a_relic_can_cast_for_free_on_a_dash():
    lines = fire("step", [], [{"tick": 1, "player": 0, "dash": [0, 1]}])
    assert len(lines[2]["bullets"]) == 3 and {line["players"][0]["mana"] for line in lines} == {100}


@pytest.mark.parametrize(
    ("homing_cards", "casts", "paid"), [(0, 3, 0), (2, 3, 43), (6, 2, 86), (14, 1, 97), (15, 0, 0)]
)
def test_casts_beyond_the_free_mana_are_paid_for_or_left_out(homing_cards, casts, paid):
    """A spark costs 5 mana and each homing card 8. The player has 100, and 20 more are free."""
    wand = [*[HOMING] * homing_cards, SPARK]
    lines = fire("dear_step", [], [{"tick": 1, "player": 0, "dash": [0, 1]}], wand=wand)
    assert len(lines[2]["bullets"]) == casts
    assert min(line["players"][0]["mana"] for line in lines) == pytest.approx(100 - paid, abs=1.5)


@pytest.mark.parametrize(
    ("relic", "card", "times"),
    [
        ("third", SPARK, 2),
        ("rested", SPARK, 2),
        ("chilled", SPARK, 0),
        ("chilled", "frost_bolt", 6),
        ("desperate", SPARK, 0),
    ],
)
def test_a_relic_keeps_to_its_count_its_cooldown_and_its_conditions(relic, card, times):
    lines = fire(relic, wand=[card])
    assert len(events(lines, "relic")) == len(events(lines, "damage")) == times


def test_a_relics_ability_hits_the_events_enemy_with_a_share_of_the_wands_damage():
    lines = fire("keg", [dummy(1300, 1000, hp=5), dummy(1300, 1050), dummy(1300, 1200)], SIX_CASTS[:1])
    assert [(event["enemy"], event["damage"]) for event in events(lines, "damage")] == [(1, 10)]


def test_a_relic_that_casts_on_a_cast_does_not_trigger_itself():
    assert max(len(line["bullets"]) for line in fire("echo", [], SIX_CASTS[:1])) == 4


def test_a_held_effect_outlasts_its_duration():
    assert [hit["damage"] for hit in events(fire("glass"), "hit")] == [20] * 6


@pytest.mark.parametrize(("aim", "least", "most"), [([1400, 1000], 10, 10.01), ([1000, 1400], 16, 18)])
def test_a_bolt_hits_harder_the_farther_it_has_turned(aim, least, most):
    lines = fire("arc", [dummy(1350, 1000)], [{"tick": 1, "player": 0, "cast": aim}], wand=[HOMING, SPARK])
    (hit,) = events(lines, "hit")
    assert least <= hit["damage"] <= most


def test_a_leash_break_counts_for_everyone_and_an_interception_for_its_maker():
    players = [holder("leash_break", "head_on", "intercept", x=x) for x in (1100, 1600)]
    enemies = [{"kind": "guardian", "at": [1260, 1000], "home": [1000, 1000], "hp": 15}]
    lines = trace(
        RELICS, players=players, enemies=enemies, script=[{"tick": 2, "player": 0, "cast": [1260, 1000]}]
    )
    assert sorted((e["player"], e["place"]) for e in events(lines, "relic")) == [
        (0, 0),
        (0, 1),
        (0, 2),
        (1, 0),
    ]


def test_every_shipped_relic_at_once_plays_and_survives_a_save():
    content = load_content()
    players = [holder(*content.relics, wand=[HOMING, "frost_bolt"])]
    enemies = [{"kind": "mite", "at": [1150 + 9 * n, 900 + 7 * n]} for n in range(40)]
    script = [*SIX_CASTS, {"tick": 40, "player": 0, "dash": [0, 1]}]
    runner = perform(content, ticks=70, players=players, enemies=enemies, script=script)
    list(runner.play())
    copy = World.restore(content, runner.world.save())
    for _ in range(60):
        runner.world.step()
        copy.step()
    assert copy.hash() == runner.world.hash() and len(copy.snapshot().enemies) < 30
