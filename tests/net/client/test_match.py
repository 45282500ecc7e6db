"""How a player's game keeps pace with the server, and what it does with the server's ticks."""

from unittest.mock import Mock

import pytest

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.net.client.match import NetStats, OnlineMatch, Pace
from game.net.protocol.datagrams import Ticks
from game.net.protocol.inputs import IDLE
from game.net.protocol.link import BadMessageError
from game.net.protocol.messages import Kickoff, Resync
from tests.scenes import CONTENT


def joined(seat=0):
    connection, stats = Mock(), NetStats()
    kickoff = Kickoff(turn=5, world=Fight(Run.begin(CONTENT, 1)).world.save())
    return OnlineMatch(CONTENT, seat, kickoff, connection, stats), connection, stats


def ticks(first, count, **changes):
    return Ticks(5, 1, first, 0, 0.0, 0, [(IDLE,)] * count)._replace(**changes)


@pytest.mark.parametrize(
    ("tick", "steps"), [(103, 1), (101, 1.06), (105, 0.94), (98, 1.12), (108, 0.88), (96, 8), (110, 0)]
)
def test_a_small_error_changes_the_speed_and_a_large_one_jumps_or_waits(tick, steps):
    """An input sent now arrives on tick 100, and the player should be four ticks ahead of that."""
    pace = Pace()
    pace.add_sample(10.0, 100)
    assert pace.ticks_in(1 / 60, 10.0, tick) + pace.clock.share == pytest.approx(steps)


def test_the_lead_covers_nine_trips_in_ten_and_a_pause_forgets_them():
    pace = Pace()
    for trip in range(20):
        pace.add_sample(10 + trip / 4, 15 * trip + trip)
    assert pace.ticks_in(1 / 60, 20.0, 0) == 600 + 18 + 4
    pace.add_sample(0.0, 0)
    assert pace.ticks_in(1 / 60, 20.0, 0) == 0


def test_each_tick_is_confirmed_once_and_never_across_a_gap_or_from_another_wave():
    match, _, stats = joined()
    confirmed = []
    for datagram in (ticks(1, 2), ticks(1, 2), ticks(2, 3), ticks(6, 2), ticks(5, 1, turn=4), ticks(5, 1)):
        match.receive(datagram)
        confirmed.append(match.prediction.confirmed.tick)
    assert confirmed == [2, 2, 4, 4, 4, 5] and stats == NetStats(ticks=5, checks=0, desyncs=0, rewinds=0)


def test_a_wrong_checksum_asks_for_the_world_once():
    match, connection, stats = joined()
    for first in (1, 2):
        match.receive(ticks(first, 1, checksum=1))
    connection.send.assert_called_once_with(Resync())
    assert (stats.checks, stats.desyncs) == (1, 1)


def test_the_picture_freezes_three_quarters_of_a_second_ahead_of_the_server(net):
    match, *_ = joined()
    match.receive(ticks(1, 1, stamp=net.now, stamp_tick=500))
    assert not match.is_waiting
    assert len(list(match.poll(1 / 60))) == 45 and match.is_waiting and match.share == 1


def test_a_world_or_a_tick_with_other_seats_is_refused():
    with pytest.raises(BadMessageError, match="this seat"):
        joined(seat=1)
    with pytest.raises(BadMessageError, match="miscounts"):
        joined()[0].receive(ticks(1, 1, seats=2))
