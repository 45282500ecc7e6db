import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.spells.editing import Flaw, flaws_of, toggled, with_card
from game.spells.evaluator import evaluate
from tests.scenes import CONTENT, HOMING, SPARK

TRIGGER, FORK, LANCE = "trigger_bolt", "circuit_fork", "lance"
cards = st.sampled_from([SPARK, LANCE, HOMING, TRIGGER, "mine", FORK])


@given(st.lists(cards, max_size=6), st.integers(0, 6), cards)
def test_a_new_card_is_never_idle_or_empty_in_a_wand_with_a_plain_action(others, place, card):
    before = [*others[:place], SPARK, *others[place:]]

    def wasted(wand):
        return sum(
            flaw is not Flaw.LONE_BRANCH for flaw in flaws_of(evaluate(wand, CONTENT), CONTENT).values()
        )

    assert wasted(with_card(before, card, CONTENT)) <= wasted(before)


@pytest.mark.parametrize(
    ("wand", "flaws"),
    [
        ([TRIGGER, SPARK], {}),
        ([SPARK, TRIGGER], {1: Flaw.EMPTY_CARRIER}),
        ([TRIGGER, FORK], {0: Flaw.EMPTY_CARRIER, 1: Flaw.IDLE}),
        ([FORK, SPARK, HOMING], {0: Flaw.LONE_BRANCH, 2: Flaw.IDLE}),
        ([FORK, SPARK, LANCE], {}),
    ],
)
def test_a_card_with_nothing_to_work_on_is_flagged(wand, flaws):
    assert flaws_of(evaluate(wand, CONTENT), CONTENT) == flaws


@pytest.mark.parametrize(
    ("wand", "card", "after"),
    [
        ([HOMING, SPARK], TRIGGER, [HOMING, TRIGGER, SPARK]),
        ([TRIGGER, SPARK], TRIGGER, [SPARK]),
        ([TRIGGER, SPARK], LANCE, [TRIGGER, LANCE]),
        ([TRIGGER], LANCE, [TRIGGER, LANCE]),
        ([FORK, SPARK], LANCE, [FORK, SPARK, LANCE]),
        ([SPARK], SPARK, [SPARK]),
        ([SPARK, LANCE], SPARK, [LANCE]),
    ],
)
def test_a_click_in_the_card_list_puts_the_card_where_it_works(wand, card, after):
    assert toggled(wand, card, CONTENT) == after
