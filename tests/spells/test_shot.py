"""A key is declared in `Meta` and in `Shot`, and the two must agree."""

from dataclasses import replace

import pytest

from game import limits
from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta
from game.sim.bullets.shot_table import SHOT
from game.spells.cast_stats import STARTING_TOTALS
from game.spells.evaluator import evaluate
from game.spells.shot import FOLDED_FIELDS
from tests.scenes import SPARK, content_with


def shot_of(meta, count):
    content = content_with(spells={"card": {"type": 1, "meta": meta}})
    return evaluate(["card"] * count + [SPARK], content).volley[0][1]


def test_every_number_that_folds_reaches_the_kernels_or_the_evaluator():
    read_by_the_evaluator = {"copies_add", "spread_add"}
    factors = {f"{key}_mult" for key in FOLDED_FIELDS}
    assert set(STARTING_TOTALS) - read_by_the_evaluator - factors == {f"{key}_add" for key in FOLDED_FIELDS}
    assert set(FOLDED_FIELDS) <= set(SHOT.names)
    fractions = {key for key in FOLDED_FIELDS if keys_of(Meta)[key].kind is float}
    assert {key for key in fractions if SHOT[key].kind != "f"} == {"lifetime"}  # It is counted in ticks.


@pytest.mark.parametrize("key", FOLDED_FIELDS)
def test_two_modifiers_add_their_key_to_the_shot(key):
    amount = 1 if keys_of(Meta)[key].kind is int else 0.25
    assert getattr(shot_of({key: amount}, 2), key) == pytest.approx(getattr(shot_of({}, 0), key) + 2 * amount)


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_longest_wand_of_the_most_extreme_modifier_makes_a_valid_shot(end):
    keys = (*FOLDED_FIELDS, "speed_mult", "damage_mult")
    shot = shot_of({key: getattr(keys_of(Meta)[key], end) for key in keys}, limits.WAND_CARDS - 1)
    assert (shot.speed, shot.lead) == ((0, 0) if end == "low" else (1e9, 1))
    assert replace(shot).key == shot.key  # `replace` checks every range, and the evaluator does not.
