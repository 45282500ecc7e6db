"""What a death leaves, where its gold goes, and from where a player was hurt."""

from dataclasses import replace
from math import atan2, cos, sin

import numpy as np
import pytest

from game.campaign.run import waves_in_order
from game.gfx import palette
from game.recording import track
from game.render.effects import deaths
from game.render.effects.wounds import WOUND_TICKS, direction_of_blow
from game.sim.core import events
from game.sim.io import commands as c
from game.view import Camera, View
from tests.render.bodies import added_by, close
from tests.render.pictures import CENTRE, film, only_events, until, without
from tests.scenes import CONTENT


def killing(kind="hunter", ticks=3, **scene):
    script = [{"tick": 3, "enemy": 0, "kill": True}]
    return film(ticks=ticks, enemies=[{"kind": kind, "at": CENTRE}], script=script, **scene)


def later(reel, ticks):
    return [*reel, replace(reel[-1], tick=reel[-1].tick + ticks, events=reel[-1].events[:0])]


@pytest.mark.parametrize(("kind", "other"), [("hunter", "dodger"), ("dodger", "hunter")])
def test_a_death_throws_pieces_in_the_creatures_colour(kind, other):
    picture = close(later(killing(kind), 20))
    assert len(picture.coloured(palette.CREATURES[kind], 6).beyond(CENTRE, 20)) > 40
    assert not picture.coloured(palette.CREATURES[other], 6)


def test_a_death_leaves_a_mark_that_fades_away_but_none_where_paths_are_studied():
    reel, strengths = killing(), []
    for ticks in (100, 400, deaths.MARK_TICKS):
        marked, bare = close(later(reel, ticks)), close(without(later(reel, ticks), "events"))
        assert not marked.changes(bare).beyond(CENTRE, 40)
        strengths.append(abs(marked.rgb.astype(int) - bare.rgb).sum())
    assert strengths[0] > 2 * strengths[1] > strengths[2] == 0
    assert not added_by("events", later(reel, 100), whole_paths=True)


def coins(kind, ticks, in_wave=True):
    """The pixels that the wave's count of gold adds, some ticks after a kill."""
    commands = [c.BeginBattle(waves_in_order(CONTENT)[0])] * in_wave
    reel = later(killing(kind, commands=commands, players=[{"at": [700, 1000]}]), ticks)
    at = (1000 if ticks < 40 else 850, 1000)
    return close(reel, at).changes(close([replace(shot, battle=None) for shot in reel], at))


def test_a_kills_gold_pops_out_and_flies_to_the_player():
    lying, flying = coins("hunter", 25), coins("hunter", 42)
    assert lying and not lying.beyond(CENTRE, 55)
    assert flying and flying.centre[0] < 920 and flying.centre[1] == pytest.approx(1000, abs=25)
    assert len(coins("guardian", 25)) > 2 * len(lying)
    assert not coins("hunter", 60)


def test_a_recording_shows_the_same_coins():
    reel = killing(commands=[c.BeginBattle(waves_in_order(CONTENT)[0])], players=[{"at": [700, 1000]}])
    ticks = [track.RecordedTick(track.Frame(shot, View(Camera(*CENTRE))), [], "") for shot in reel]
    stored = later([track.decode(track.encode([each]), fresh=False)[0].frame.snapshot for each in ticks], 25)
    shown = close(stored).changes(close([replace(shot, recorded_gold=None) for shot in stored]))
    assert len(shown) == pytest.approx(len(coins("hunter", 25)), rel=0.05)


def test_no_coin_appears_for_a_kill_that_pays_nothing():
    assert not coins("dummy", 25) and not coins("hunter", 25, in_wave=False)


@pytest.mark.parametrize(
    ("kind", "way"), [("swarmer", (-60, 0)), ("shooter", (0, -290)), ("guardian", (60, 60))]
)
def test_a_touch_a_shot_and_a_slam_are_each_shown_on_the_side_that_they_came_from(kind, way):
    enemies = [{"kind": kind, "at": [1000 + way[0], 1000 + way[1]]}]
    reel = until(film(ticks=300, players=[{"at": CENTRE}], enemies=enemies), events.HURT)[-2:]
    angle = atan2(way[1], way[0])
    pointer = close(later(only_events(reel, events.HURT, events.SLAM), 21), flashes=False)
    red = pointer.changes(close(later(without(reel, "events"), 21))).beyond(CENTRE, 30).near(CENTRE, 60)
    red = pointer.coloured(palette.DANGER, 40).inside(red.box).beyond(CENTRE, 30).near(CENTRE, 60)
    offset = red.points.mean(axis=0) - CENTRE
    assert offset / np.hypot(*offset) == pytest.approx((cos(angle), sin(angle)), abs=0.15)
    gone = later(without(only_events(reel, events.HURT), "telegraphs"), WOUND_TICKS)
    assert not added_by("events", gone)


def test_harm_with_no_source_near_has_no_direction():
    before, shot = film(ticks=1, players=[{"at": CENTRE}], enemies=[{"kind": "hunter", "at": [1200, 1000]}])
    assert direction_of_blow(before, shot, shot.players[0]) is None
