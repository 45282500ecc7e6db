import pytest

from tests.scenes import CAMPS, CONTENT, SPARK, content_with, events, trace

HOME = (2000, 2000)


def guardian(at=HOME, **more):
    return {"kind": "guardian", "at": at, "home": HOME, **more}


def under_fire(player, enemies, ticks, wand=(SPARK,), content=CAMPS, script=()):
    casts = [{"tick": tick, "player": 0, "cast": HOME} for tick in range(1, ticks, 10)]
    players = [{"at": player, "wand": wand, "invulnerable": True, "infinite_mana": True}]
    return trace(content, ticks=ticks, players=players, enemies=enemies, script=[*script, *casts])


@pytest.mark.parametrize("hp", [600, 1])
def test_hurting_one_guard_alerts_all_that_share_its_home(hp):
    neighbour = {"kind": "guardian", "at": (1974, 2200)}
    lines = under_fire((2750, 2000), [guardian((2026, 2000), hp=hp), guardian((1974, 2000)), neighbour], 125)
    assert [enemy["target"] for enemy in lines[100]["enemies"]] == [None] * 3
    assert [enemy["target"] for enemy in lines[-1]["enemies"]][-2:] == [0, None]


@pytest.mark.parametrize("distance", [700, 830, 1060, 1380])
def test_a_guardian_shot_from_any_distance_either_fights_back_or_survives(distance):
    lines = under_fire((2000 + distance, 2000), [guardian(hp=200)], 600, [SPARK, "fire_bolt"])
    assert events(lines, "windup") or lines[-1]["enemies"][0]["hp"] == 200
    assert bool(events(lines, "shrug")) == (distance > 800)
    assert lines[300]["enemies"] == [] or lines[300]["enemies"][0]["target"] == 0


def test_a_returning_enemy_can_be_hurt_from_any_distance():
    lines = under_fire((3200, 2000), [guardian((1745, 2000))], 300)
    assert events(lines, "hit") and not events(lines, "shrug")


@pytest.mark.parametrize(
    ("kind", "x", "shrugs"), [("brawler", 2240, False), ("brawler", 2400, True), ("lump", 3000, False)]
)
def test_only_an_enemy_with_an_attack_ignores_hits_and_never_from_inside_its_leash(kind, x, shrugs):
    leashed = {"leash": 250, "speed": 0, "hp": 9999}
    kinds = {"brawler": leashed | {"abilities": ["guardian_slam"]}, "lump": leashed}
    content = content_with(enemies=kinds, rules={"camps": {"shrug_off": True}})
    lines = under_fire((x, 2000), [{"kind": kind, "at": HOME}], 200, content=content)
    assert (bool(events(lines, "shrug")), bool(events(lines, "hit"))) == (shrugs, not shrugs)


@pytest.mark.parametrize(
    ("push", "source", "intercepted"),
    [(-90, {"player": 0}, False), (-90, {}, True), (0.2, {"player": 0}, True)],
)
def test_a_return_that_a_player_forced_earns_no_interception(push, source, intercepted):
    """In the last case it is over the line anyway, and the push is toward home."""
    shove = [{"tick": 1, "enemy": 0, "knockback": (push, 0), **source}]
    lines = under_fire((2100, 2000), [guardian((1760 if push < 0 else 1745, 2000), hp=60)], 120, script=shove)
    assert [kill["intercepted"] for kill in events(lines, "kill")] == [intercepted]


def test_a_bolts_knockback_counts_as_the_players_for_that_return_only():
    wand, script = ["modifier_knockback"] * 3 + [SPARK], [{"tick": 70, "player": 0, "wand": [SPARK]}]
    lines = under_fire((2100, 2000), [guardian((1760, 2000), hp=200)], 300, wand, script=script)
    assert events(lines, "leash_break") and not events(lines, "kill")[0]["intercepted"]
    script += [{"tick": 500, "enemy": 0, "knockback": (-900, 0)}, {"tick": 520, "enemy": 0, "damage": 1}]
    lines = under_fire((2100, 2000), [guardian((1760, 2000), hp=800)], 900, wand, script=script)
    assert (len(events(lines, "leash_break")), events(lines, "kill")[0]["intercepted"]) == (2, True)


def test_data_from_before_these_rules_plays_as_it_did():
    lines = under_fire((3060, 2000), [guardian((2026, 2000)), guardian((1974, 2000))], 200, content=CONTENT)
    assert [(enemy["hp"] < 600, enemy["target"]) for enemy in lines[-1]["enemies"]] == [
        (True, 0),
        (False, None),
    ]
