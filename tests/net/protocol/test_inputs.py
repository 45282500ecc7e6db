"""What a player presses is what the server's world is told."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.net.protocol.datagrams import Inputs, Ticks, WatcherCamera
from game.net.protocol.inputs import AWAY, IDLE, Controls, commands_of, read_rows, write_column, write_row
from game.net.protocol.link import BadMessageError
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World
from tests.scenes import CONTENT

axes, pixels, keys = st.sampled_from([-1, 0, 1]), st.integers(-32767, 32767), st.booleans()
aims = st.none() | st.tuples(pixels, pixels)


def arena():
    return World(CONTENT, (500, 500), setup=[c.AddPlayer((100, 100))])


def delivered(input_):
    (controls,) = Inputs.read(Inputs(1, 0, 1, 1.0, [Controls.of(input_)]).packed()).controls
    (play,) = commands_of((controls,), arena())
    return play


@given(st.builds(Input, move=st.tuples(axes, axes), aim=aims, cast=keys, dash=keys, move_on=keys))
def test_a_players_keys_and_aim_cross_the_network_unchanged(input_):
    assert delivered(input_) == c.Play(0, input_)


def test_an_aim_is_rounded_to_a_pixel_and_kept_within_sixteen_bits():
    assert delivered(Input(aim=(10.4, -20.6))) == c.Play(0, Input(aim=(10, -21)))
    assert delivered(Input(aim=(50_000, -50_000))) == c.Play(0, Input(aim=(32767, -32767)))


def test_a_repeated_input_keeps_all_but_its_dash():
    held = Input(move=(1, 0), aim=(5, 6), cast=True)
    dashing = Input(move=(1, 0), aim=(5, 6), cast=True, dash=True)
    assert Controls.of(dashing).held() == Controls.of(held).held() == Controls.of(held)


def test_a_seat_leaves_once_and_rejoins_with_its_next_input():
    world = arena()
    world.step(leaving := commands_of((AWAY,), world))
    assert leaving == [c.Leave(0)] and commands_of((AWAY,), world) == []
    assert commands_of((AWAY.present(),), world) == [c.Rejoin(0), c.Play(0, Input())]


@pytest.mark.parametrize(
    ("change", "size"),
    [({}, 1), ({"move_y": 1}, 3), ({"aim_x": 127}, 3), ({"aim_y": -127}, 3), ({"aim_y": 128}, 5)],
)
def test_only_what_changed_is_sent_and_a_small_move_of_the_aim_is_short(change, size):
    rows = [(IDLE,), (IDLE._replace(**change),)]
    assert len(write_row(rows[1], rows[0])) == size and read_rows(write_column(sum(rows, ())), 0, 1) == rows


def test_an_aim_that_creeps_out_of_range_is_refused():
    edge = write_column([IDLE._replace(aim_x=32767)])
    step = write_column([IDLE._replace(aim_x=1)])
    with pytest.raises(BadMessageError, match="out of range"):
        read_rows(edge + step, 0, 1)


@pytest.mark.parametrize(("known", "first"), [(0, 3), (2, 3), (3, 4), (6, 7), (7, 8), (99, 100)])
def test_inputs_that_are_already_known_are_left_out_but_still_checked(known, first):
    controls = [IDLE._replace(aim_x=100 * step) for step in range(5)]
    packed = Inputs(1, 2, 3, 4.0, controls).packed()
    assert Inputs.read(packed, known) == Inputs(1, 2, first, 4.0, controls[first - 3 :])
    with pytest.raises(BadMessageError, match="cut short"):
        Inputs.read(packed[:-1], known)
    with pytest.raises(BadMessageError, match="too many"):
        Inputs.read(Inputs(1, 2, 3, 4.0, [IDLE] * 61).packed(), known)


def test_a_row_that_lacks_a_seat_is_refused():
    with pytest.raises(BadMessageError, match="cut short"):
        read_rows(write_row((IDLE, IDLE), None), 0, 3)


def test_a_datagram_holds_at_most_sixty_inputs():
    assert Inputs.read((full := Inputs(1, 2, 3, 4.0, [IDLE] * 60)).packed()) == full
    with pytest.raises(BadMessageError, match="too many"):
        Inputs.read(Inputs(1, 2, 3, 4.0, [IDLE] * 61).packed())


@pytest.mark.parametrize(("seats", "stamp"), [(5, 1.0), (1, -1.0), (1, float("nan")), (0, 1.0)])
def test_ticks_with_an_impossible_party_or_clock_are_refused(seats, stamp):
    with pytest.raises(BadMessageError, match="out of range"):
        Ticks.read(Ticks(1, seats, 1, 0, stamp, 0, []).head())


def test_each_datagram_starts_with_the_byte_that_older_games_expect():
    assert WatcherCamera(7, -1, 2).packed() == struct.pack("<BIhh", 4, 7, -1, 2)
    assert Inputs(1, 2, 3, 4.0, [Controls.of(Input(aim=(1, 300), move=(1, -1), cast=True))]).packed() == (
        struct.pack("<BIIIdBbbhh", 2, 1, 2, 3, 4.0, 0b10110011, 127, -127, 1, 300)
    )
    assert Ticks(1, 1, 1, 0, 0.0, 0, []).head()[0] == 3
    with pytest.raises(BadMessageError, match="wrong kind"):
        WatcherCamera.read(Inputs(1, 2, 3, 4.0, []).packed())
