import pytest

from game.campaign.run import Run
from game.net.protocol.messages import Hello
from game.net.server.seating import Holder, SavedRoom, Seating
from tests.scenes import CONTENT

A, B = "a" * 32, "b" * 32


def hello(name="", *tokens, returning=False):
    return Hello(protocol=1, rules=1, secret="0" * 32, name=name, tokens=list(tokens), returning=returning)


def seating(most, *present):
    seats = Seating([Holder(name="Ann", token=A), Holder(name="Bo", token=B)], most, 0.0)
    for link, token in enumerate(present):
        seats.join(link, hello("", token), is_open=True)
    return seats


@pytest.mark.parametrize(
    ("most", "present", "message", "is_open", "answer"),
    [
        (3, [], hello("", B), False, 1),
        (3, [], hello("Bo", A, B), False, 1),
        (3, [], hello("Ann", B, A), False, 0),
        (3, [], hello(), True, 2),
        (2, [], hello(), True, 0),
        (2, [A], hello(), True, 1),
        (3, [A], hello("", A), True, 2),
        (3, [A], hello("", A, returning=True), True, "seat_in_use"),
        (3, [A], hello("", A), False, "seat_in_use"),
        (2, [A, B], hello(), True, "full"),
        (3, [A], hello(), False, "begun"),
    ],
)
def test_a_client_gets_its_own_seat_or_a_new_one_or_the_reason_why_not(
    most, present, message, is_open, answer
):
    seats = seating(most, *present)
    assert seats.join(9, message, is_open) == answer
    assert seats.seat_of(9) == (answer if isinstance(answer, int) else None)


def test_a_player_who_leaves_is_shown_as_away_and_has_no_seat_in_a_new_run():
    seats = seating(2, A, B)
    seats.leave(0, 1.0)
    members = [slot.as_member() for slot in seats.slots]
    assert [(each.here, each.ready, each.ping_ms) for each in members] == [
        (False, False, 0),
        (True, False, 0),
    ]
    seats.remove_empty()
    assert [slot.holder.token for slot in seats.slots] == [B]


def test_a_saved_run_with_a_seat_that_nobody_holds_is_refused():
    with pytest.raises(ValueError, match="miscounted"):
        SavedRoom(holders=[Holder(name="", token=A)], run=Run.begin(CONTENT, 1, 2).state)
