"""A swap's commands give the wand that its figures are for, also after they have crossed the network."""

from hypothesis import given, settings
from hypothesis import strategies as st

from game.campaign.run import Run
from game.net.protocol.messages import Deal
from game.spells.editing import CardPlace
from game.ui.screens.run.swaps import refusal_of, swaps_for
from tests.scenes import CONTENT, SPARK

CARD = st.sampled_from(sorted(CONTENT.spells))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(CARD, min_size=2, max_size=3), CARD, st.sampled_from(("offer", "bag")), st.booleans())
def test_every_swap_leaves_the_wand_that_it_names_and_loses_no_card(wand, card, row, is_bag_full):
    run, source = Run.begin(CONTENT, 7), CardPlace(row, 0)
    seat = run.state.seats[0]
    seat.wand, seat.bag, seat.offers, seat.gold = (
        [*wand, SPARK],
        [card] + [SPARK] * 7 * is_bag_full,
        [card],
        99,
    )
    for swap in swaps_for(CONTENT, seat, source):
        assert refusal_of(CONTENT, seat, swap.commands) is None
        run.state.seats[0] = seat
        for command in swap.commands:
            run.apply(0, Deal.model_validate_json(Deal.of(command).model_dump_json()).command())
        after = run.state.seats[0]
        assert tuple(after.wand) == swap.wand and after.wand[swap.slot] == card
        sold = [seat.wand[swap.replaced]] if swap.sells else []
        assert sorted(after.wand + after.bag + sold) == sorted(
            seat.wand + seat.bag + [card] * (row == "offer")
        )
