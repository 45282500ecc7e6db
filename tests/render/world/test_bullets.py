"""Bolts, hostile shots, arcs, locks and turning circles."""

from dataclasses import replace

import numpy as np
import pytest

from game.gfx import palette
from game.render.world.trails import FADE_TICKS
from game.sim.core import events
from tests.render.pictures import CAMERA, CENTRE, draw, film, first_event, only_events, place, until, without
from tests.scenes import HOMING, SPARK, bolt, dummy

TARGET = (1150, 1150)
YELLOW = palette.element_colour("spark")
AFAR = CAMERA._replace(span=3200)


def cast(wand, ticks, enemies=(), **more):
    players = [{"at": [800, 1000], "wand": wand, "infinite_mana": True}]
    script = [{"tick": 1, "player": 0, "cast": [2000, 1000]}]
    return without(film(ticks=ticks, players=players, enemies=enemies, script=script, **more), "players")


def layer(reel, name, colour=YELLOW, **how):
    """What one layer adds in a colour."""
    return draw(reel, name, **how).painted(colour, draw(reel, **how))


@pytest.mark.parametrize("camera", [CAMERA, AFAR])
@pytest.mark.parametrize(("card", "element"), [(SPARK, "spark"), ("frost_bolt", "frost")])
def test_a_bolt_is_a_white_heart_in_its_elements_colour(card, element, camera):
    reel = cast([card], 30)
    at, picture = place(reel[-1].bullets[0]), draw(reel, camera=camera)
    glow = picture.painted(
        palette.element_colour(element), draw(without(reel, "bullets"), camera=camera), 0.4
    )
    assert glow.centre[1] == pytest.approx(at[1], abs=1 / picture.lens.zoom)
    assert glow.points[:, 0].min() < at[0] < glow.points[:, 0].max() and not glow.beyond(at, 3.4 * 6)
    assert min(picture.at(*at)) > 225


def test_a_hostile_shot_is_a_red_diamond_with_a_dark_heart():
    reel = film(ticks=80, players=[{"at": [1250, 1000]}], enemies=[{"kind": "shooter", "at": CENTRE}])
    (x, y), picture = place(reel[-1].bullets[0]), draw(reel)
    red = picture.coloured(palette.DANGER, 10).near((x, y), 20)
    assert red.centre == pytest.approx((x, y), abs=1.5)
    assert red.near((x + 7, y), 1.5) and not red.near((x + 7, y + 7), 1.5)
    assert max(picture.at(x, y)) < 60


def test_an_arc_follows_the_flown_path_to_its_very_end():
    reel = until(cast([HOMING, SPARK], 120, [dummy(*TARGET)]), events.END)
    end = place(first_event(reel, events.END))
    path = [place(shot.bullets[0]) for shot in reel[-30:-1]]
    arc = layer(without(only_events(reel, events.END), "enemies"), "arcs")
    assert all(arc.near(point, 1.5) for point in path)
    assert arc.near(end, 1.5) and not arc.below(end[1] + 3)


@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_between_two_ticks_an_arc_ends_at_its_bolt_and_not_ahead_of_it(share):
    reel = cast(["bolt"], 6, content=bolt(speed=3000))
    before, after = (shot.bullets["x"][0] for shot in reel[-2:])
    arc = layer(reel, "arcs", palette.element_colour(""), share=share)
    assert after - before > 40
    # The bolt's own glow hides the last few pixels of its arc.
    assert -12 < arc.points[:, 0].max() - (before + share * (after - before)) < 1


def test_between_two_ticks_the_arcs_of_a_far_crowd_do_not_run_ahead_either():
    reel = cast(["bolt"] * 8, 50, content=bolt(copies=31, spread=360, speed=900, lifetime=2))
    before, after = (np.hypot(shot.bullets["x"] - 800, shot.bullets["y"] - 1000).max() for shot in reel[-2:])
    arcs = layer(reel, "arcs", palette.element_colour(""), camera=AFAR, share=0.1)
    assert arcs.distances((800, 1000)).max() == pytest.approx(before + 0.1 * (after - before), abs=6)


def test_an_arc_fades_away_unless_whole_paths_are_asked_for():
    reel = until(cast([SPARK], 120, walls=[[1100, 900, 10, 200]]), events.END, FADE_TICKS + 1)
    assert not layer(reel, "arcs")
    whole = layer(reel, "arcs", whole_paths=True)
    assert all(whole.near((x, 1000), 1.5) for x in range(820, 1100, 20))


def test_a_great_crowd_of_bolts_seen_from_afar_still_leaves_arcs():
    reel = cast(["bolt"] * 8, 50, content=bolt(copies=31, spread=360))
    arcs = layer(reel, "arcs", palette.element_colour(""), camera=AFAR)
    assert arcs.rings((800, 1000), 200) and not arcs.beyond((800, 1000), 320)


@pytest.mark.parametrize("camera", [CAMERA, AFAR])
def test_a_line_joins_a_homing_bolt_to_its_target_and_four_corners_mark_that(camera):
    reel = cast([HOMING, SPARK], 20, [dummy(*TARGET), dummy(1300, 800)])
    locks, start = layer(reel, "locks", camera=camera), np.array(place(reel[-1].bullets[0]))
    reach = 2 / locks.lens.zoom
    assert all(locks.near(start + (TARGET - start) * share, reach) for share in (0.2, 0.5, 0.8))
    corner = 1.25 * 16 + reach
    for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
        assert locks.near((TARGET[0] + across * corner, TARGET[1] + down * corner), reach)
    assert not locks.near((1300, 800), 60)


def test_a_lone_lock_line_is_nearly_opaque():
    reel = cast([HOMING, SPARK], 20, [dummy(*TARGET)])
    start = np.array(place(reel[-1].bullets[0]))
    bold = draw(reel, "locks").painted(palette.element_colour("spark"), draw(reel), 0.7)
    assert all(bold.near(start + (TARGET - start) * share, 2) for share in (0.3, 0.5, 0.7))


@pytest.mark.parametrize("count", [60, 240])
def test_about_sixty_lock_lines_stay_bold_and_any_others_are_faint(count):
    *_, last = reel = without(cast([HOMING, SPARK], 20, [dummy(*CENTRE)]), "events")
    angles = np.arange(count) * 2 * np.pi / count
    ways = np.column_stack((np.cos(angles), np.sin(angles)))
    bullets = np.repeat(last.bullets[:1], count)
    bullets["id"] = np.arange(count)
    bullets["x"], bullets["y"] = (CENTRE + 240 * ways).T
    reel = [replace(shot, bullets=bullets) for shot in reel[-2:]]
    lines, bare = draw(reel, "locks"), draw(reel)
    seen, bold = (lines.painted(YELLOW, bare, least) for least in (0.1, 0.6))
    assert all(seen.near(CENTRE + 200 * way, 2) for way in ways)
    assert 60 <= sum(bool(bold.near(CENTRE + 200 * way, 2)) for way in ways) <= 75


def test_a_bolt_without_homing_has_neither_lock_nor_circles():
    reel = cast([SPARK], 20, [dummy(*TARGET)])
    assert not draw(reel, "locks", "circles").changes(draw(reel))


def test_turning_circles_lie_on_both_sides_at_speed_over_turn_rate():
    reel = cast([HOMING, SPARK], 30)
    (x, y), radius, circles = place(reel[-1].bullets[0]), 350 / 3, layer(reel, "circles")
    assert circles.rings((x, y - radius), radius) and circles.rings((x, y + radius), radius)


def test_whole_paths_keep_their_beginnings_however_many_bolts_fly():
    reel = cast(["bolt"] * 8, 150, content=bolt(copies=31, spread=360))
    assert layer(reel, "arcs", palette.element_colour(""), whole_paths=True).rings((800, 1000), 40)
