from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.schema.spell import MODIFIER
from game.spells.evaluator import WandRefusedError, evaluate, usable_part
from tests.scenes import BOUNCE, CONTENT, HOMING, PIERCE, SPARK

FORK, TRIGGER = "circuit_fork", "trigger_bolt"
modifiers = st.lists(
    st.sampled_from([id_ for id_, spell in CONTENT.spells.items() if spell.type == MODIFIER]), max_size=5
)


def shots(*cards):
    return [shot for _, shot in evaluate(cards, CONTENT).volley]


def test_two_homing_modifiers_fold_to_six():
    wand = evaluate([HOMING, HOMING, BOUNCE, PIERCE, SPARK], CONTENT)
    stats = wand.roots[0].stats
    assert (stats.homing_add, stats.bounce_add, stats.pierce_add, wand.mana_cost) == (6.0, 1, 1, 37)
    assert wand.volley[0][1].turn_radius == pytest.approx(58.33, abs=0.01)


def test_a_modifier_affects_every_later_action_and_no_earlier_one():
    assert [shot.homing for shot in shots(SPARK, HOMING, SPARK, "lance")] == [0, 3, 3]


def test_a_fork_fans_its_branches_and_passes_down_earlier_modifiers():
    volley = evaluate([HOMING, FORK, HOMING, SPARK, SPARK, SPARK], CONTENT).volley
    assert [(angle, shot.homing) for angle, shot in volley] == [(-10, 6), (10, 3), (0, 3)]


@given(modifiers, modifiers)
def test_nothing_leaks_out_of_a_branch(before, inside):
    plain = shots(*before, "lance")[0]
    *_, sibling, later = (
        node.shot for _, node in evaluate([*before, FORK, *inside, SPARK, "lance", "lance"], CONTENT).nodes()
    )
    assert sibling == later == plain


@given(modifiers, modifiers)
def test_a_payload_starts_fresh_and_leaks_nothing(before, inside):
    before = [card for card in before if card not in ("modifier_twin", "modifier_ring")]
    carrier, later = shots(*before, TRIGGER, *inside, SPARK, "lance")
    assert [shot for _, shot in carrier.payload] == shots(*inside, SPARK)
    assert replace(carrier, payload=(), trigger="", trigger_time=0) == shots(*before, TRIGGER)[0]
    assert later == shots(*before, "lance")[0]


def test_cards_that_reach_no_projectile_are_named():
    assert evaluate([HOMING, SPARK, BOUNCE, FORK, PIERCE], CONTENT).idle == [2, 3, 4]


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ([TRIGGER] * 10, "nest more than 8 deep"),
        ([FORK] * 999 + [SPARK], "nest more than 8 deep"),
        (["modifier_ring", TRIGGER] * 4 + [SPARK], "more than 256 projectiles"),
        ([SPARK] * 257, "more than 256 projectiles"),
        ([HOMING] * 1001, "at most 1,000 cards"),
        (["spark_blot"], 'did you mean "spark_bolt"'),
    ],
)
def test_a_wand_past_a_limit_is_refused_with_the_reason(cards, reason):
    with pytest.raises(WandRefusedError, match=reason):
        evaluate(cards, CONTENT)


def test_a_full_ring_has_one_bolt_straight_ahead():
    assert [angle for angle, _ in evaluate(["modifier_ring", SPARK], CONTENT).volley] == [-180, -90, 0, 90]


@pytest.mark.parametrize(("hastes", "wait"), [(0, 1 / 6), (1, 1 / 6 - 0.04), (5, 0.06)])
def test_cards_change_the_wait_but_never_below_the_least(hastes, wait):
    assert evaluate(["modifier_haste"] * hastes + [SPARK], CONTENT).wait == pytest.approx(wait)


def test_a_circuits_spread_parts_its_branches_and_does_not_widen_each():
    alone = [angle for angle, _ in evaluate(["scatter"], CONTENT).volley]
    forked = [angle for angle, _ in evaluate([FORK, "scatter", SPARK], CONTENT).volley]
    assert forked == pytest.approx([*(angle - 10 for angle in alone), 10])


def _checked(shot):
    return replace(shot, payload=tuple((angle, _checked(each)) for angle, each in shot.payload))


@given(st.lists(st.sampled_from(list(CONTENT.spells)), max_size=8), st.permutations(list(CONTENT.relics)))
def test_remembered_and_unchecked_steps_give_the_shots_that_fresh_and_checked_ones_do(cards, relics):
    wand, fresh = (usable_part(cards, content, relics[:3]) for content in (CONTENT, replace(CONTENT)))
    assert wand == fresh
    for (_, shot), (_, other) in zip(wand.volley, fresh.volley, strict=True):
        assert shot.key == _checked(other).key
        assert shot.opposite.key == replace(shot, weave=-shot.weave).key


def test_changed_data_gives_changed_shots():
    spark = CONTENT.spells[SPARK]
    harder = spark.model_copy(update={"meta": spark.meta.model_copy(update={"damage": 77.0})})
    assert shots(HOMING, SPARK)[0].damage != 77
    changed = replace(CONTENT, spells={**CONTENT.spells, SPARK: harder})
    assert evaluate([HOMING, SPARK], changed).volley[0][1].damage == 77
