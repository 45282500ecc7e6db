"""Which input the server gives each seat on each tick, and what it sends back."""

import pytest

from game.campaign.run import Run
from game.net.protocol.datagrams import Inputs, Ticks
from game.net.protocol.inputs import AWAY, IDLE, Controls
from game.net.server.authority import Authority
from game.sim.io.input import Input
from tests.scenes import CONTENT

TURN = 5
LEFT, RIGHT = (Controls.of(Input(move=(x, 0))) for x in (-1, 1))


class Table:
    """A fight of two, in which seat 1 always sends on time."""

    def __init__(self):
        self.now = 100.0
        self.authority = Authority(Run.begin(CONTENT, 1, 2), TURN, self.now)

    def send(self, *controls, seat=0, ahead=1, **changes):
        tick = self.authority.world.tick
        inputs = Inputs(TURN, tick, tick + ahead, self.now, list(controls))
        self.authority.receive(seat, inputs._replace(**changes), self.now)
        return self

    def tick(self, count=1, seconds=1 / 60):
        for _ in range(count):
            self.now += seconds
            self.send(IDLE, seat=1)
            if (commands := self.authority.next_commands({0, 1}, set(), self.now)) is not None:
                self.authority.step(commands)
        return self

    def reply(self):
        return Ticks.read(self.authority.datagram_for(0, 77))

    def last_input(self):
        return self.reply().rows[-1][0]


def running():
    return Table().send(IDLE).tick()


def test_a_players_clock_is_sent_back_with_its_tick_but_not_while_the_fight_is_paused():
    assert Table().send(IDLE).reply().stamp == 0
    reply = running().tick(2).send(IDLE, stamp=12.5).tick().reply()
    assert (reply.stamp, reply.stamp_tick, reply.checksum) == (12.5, 3, 77)


@pytest.mark.parametrize("stamp", [-1.0, float("inf"), float("nan")])
def test_an_impossible_clock_is_not_sent_back(stamp):
    assert running().send(IDLE, stamp=stamp).reply().stamp == 0


@pytest.mark.parametrize(
    ("how", "used"), [({}, RIGHT), ({"turn": TURN - 1}, IDLE), ({"confirmed": 2}, IDLE), ({"ahead": 2}, IDLE)]
)
def test_an_input_counts_only_in_its_own_wave_and_on_its_own_tick(how, used):
    assert running().send(RIGHT, **how).tick().last_input() == used


def test_the_first_input_for_a_tick_stands_and_a_late_one_is_used_next():
    assert running().send(RIGHT).send(LEFT).tick().last_input() == RIGHT
    assert running().tick(3).send(LEFT, ahead=0).tick().last_input() == LEFT


@pytest.mark.parametrize(("ahead", "used"), [(120, IDLE), (121, RIGHT)])
def test_an_input_from_more_than_two_seconds_ahead_blocks_no_earlier_one(ahead, used):
    assert running().send(LEFT, ahead=ahead).send(RIGHT).tick().last_input() == used


@pytest.mark.parametrize(("silence", "used"), [(0.49, RIGHT), (0.51, IDLE), (0.99, IDLE), (1.01, AWAY)])
def test_a_silent_seat_lets_go_after_half_a_second_and_leaves_after_one(silence, used):
    assert running().send(RIGHT).tick(seconds=silence).last_input() == used


@pytest.mark.parametrize(("waited", "tick"), [(3.9, 0), (4.1, 1)])
def test_the_first_tick_waits_four_seconds_for_a_player_who_is_loading(waited, tick):
    assert Table().tick(seconds=waited).authority.world.tick == tick


def test_a_datagram_repeats_six_ticks_and_every_fourth_holds_all_that_are_unconfirmed():
    table = running().tick(9)
    replies = [table.reply() for _ in range(4)]
    assert [(reply.first, len(reply.rows)) for reply in replies] == [(5, 6), (5, 6), (5, 6), (1, 10)]


@pytest.mark.parametrize(("waited", "goes_on"), [(29.9, False), (30.1, True)])
def test_the_fallen_wait_thirty_seconds_for_a_living_player_who_is_silent(waited, goes_on):
    table = running()
    table.authority.world.players.bodies.hp[1] = 0
    assert table.tick(seconds=1).tick(seconds=waited).authority.world.tick == 1 + goes_on
