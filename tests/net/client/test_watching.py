"""A watcher's playback between the server's frames."""

from dataclasses import replace

import pytest

from game.net.client.watching import WatchedMatch
from game.sim.core import events
from tests.render.pictures import film
from tests.scenes import SPARK, dummy

FRAME = 1 / 60


@pytest.fixture(scope="module")
def reel():
    """A player walks and a bolt flies, both in straight lines."""
    script = [{"tick": 1, "player": 0, "move": [1, 1]}, {"tick": 1, "player": 0, "cast": [1900, 1300]}]
    players = [{"at": [1000, 1000], "wand": [SPARK]}]
    return film(ticks=20, players=players, enemies=[dummy(100, 100)], script=script)


def watching(first, *frames):
    match = WatchedMatch(first)
    for frame in frames:
        match.add(frame)
    return match


def played(match):
    return [snapshot for _ in range(30) for snapshot in match.poll(FRAME)]


@pytest.mark.parametrize("bolt_ends", [False, True])
def test_the_ticks_between_two_frames_show_things_where_they_were(reel, bolt_ends):
    last = replace(reel[9], bullets=reel[9].bullets[:0]) if bolt_ends else reel[9]
    shown = played(watching(reel[6], last))
    assert [each.tick for each in shown] == [7, 8, 9] and len(reel[7].bullets) == 1
    for each in shown[:2]:
        for table in ("players", "bullets"):
            for axis in "xy":
                assert getattr(each, table)[axis] == pytest.approx(getattr(reel[each.tick], table)[axis])


def test_a_frames_events_are_shown_once(reel):
    cast = next(each for each in reel if events.CAST in each.events["type"])
    shown = played(watching(reel[3], replace(reel[6], events=cast.events), reel[9]))
    assert [each.tick for each in shown if len(each.events)] == [6]


def test_a_long_gap_is_jumped_and_an_old_frame_is_ignored(reel):
    assert len(played(watching(reel[3], reel[15]))) == 12
    assert [each.tick for each in played(watching(reel[3], reel[3], reel[16], reel[9]))] == [16]


@pytest.mark.parametrize(("buffered", "speed"), [(3, 0.91), (6, 1), (12, 1.18), (60, 1.5)])
def test_playback_speeds_up_or_slows_down_to_stay_a_tenth_of_a_second_late(reel, buffered, speed):
    match = watching(reel[0], *(replace(reel[0], tick=tick) for tick in range(3, buffered + 1, 3)))
    assert match.buffered_ticks == buffered
    assert len(list(match.poll(2 * FRAME))) + match.clock.share == pytest.approx(2 * speed)


@pytest.mark.parametrize(("buffered", "first_shown"), [(90, 1), (93, 90)])
def test_playback_skips_ahead_only_when_it_is_over_a_second_and_a_half_late(reel, buffered, first_shown):
    match = watching(reel[0], *(replace(reel[0], tick=tick) for tick in range(3, buffered + 1, 3)))
    assert next(match.poll(FRAME)).tick == first_shown
