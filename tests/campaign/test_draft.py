from game.campaign.run import Run
from game.sim.io.ledger import Source
from tests.scenes import CONTENT


def test_a_seats_draft_is_equal_to_it_and_shares_nothing_that_can_change():
    seat = Run.begin(CONTENT, 1).state.seats[0]
    seat.add_damage(Source("spells", "spark_bolt"), 5.0)
    draft = seat.draft()
    assert draft == seat
    shared = [name for name, value in seat if getattr(draft, name) is value]
    assert all(isinstance(getattr(seat, name), int | str | None) for name in shared)
    draft.add_damage(Source("spells", "spark_bolt"), 1.0)
    assert seat.dealt == {"spells": {"spark_bolt": 5.0}}
