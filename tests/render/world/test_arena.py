"""The floor, the walls, the grid, and what is marked on the floor."""

from dataclasses import replace
from math import cos, radians, sin

import numpy as np
import pytest

from game.gfx import palette
from game.sim.core import events
from game.sim.io.commands import BeginBattle
from game.sim.io.snapshot import SPAWN_MARK, TELEGRAPH
from game.sim.space.spatial_grid import CELL
from game.view import Camera
from tests.render.pictures import CAMERA, CENTRE, draw, film, first_event, place, until, without
from tests.scenes import content_with, dummy

GUARDIAN = {"kind": "guardian", "at": [1100, 1100], "home": CENTRE}


def test_stones_cover_the_arena_and_nothing_beyond_its_edge():
    picture = draw(film(ticks=0), camera=Camera(0, 0, CAMERA.span))
    assert picture.at(-100, 100) == picture.at(100, -100) == palette.VOID
    stones = {picture.at(x, y) for x in range(10, 390, 7) for y in range(10, 240, 7)}
    assert len(stones) > 5 and palette.VOID not in stones


def test_the_stones_move_with_the_world():
    one, other = (draw(film(ticks=0), camera=CAMERA._replace(x=x)) for x in (1000, 1050))
    points = [(x + 0.1, 1000) for x in range(900, 1000)]
    assert [one.at(*point) for point in points] == [other.at(*point) for point in points]
    assert one.changes(other)


@pytest.mark.parametrize(("corner", "inward"), [(0, 1), (4096, -1)])
def test_a_rim_runs_just_outside_the_arena(corner, inward):
    picture = draw(film(ticks=0), camera=Camera(corner, corner, CAMERA.span))
    outside, along = corner - 2 * inward, corner + 100 * inward
    assert picture.at(outside, along) == picture.at(along, outside) == palette.WALL


def test_a_wall_fills_its_rectangle_with_a_top_a_face_and_a_shadow():
    picture = draw(film(ticks=0, walls=[[900, 950, 200, 100]]))
    assert picture.changes(draw(film(ticks=0))).centre == pytest.approx(CENTRE, abs=4)
    column = [picture.at(1000, y) for y in np.arange(950.1, 1054, 0.5)]
    bands = [colour for colour, above in zip(column, [None, *column], strict=False) if colour != above]
    top, inlay, face, shadow = palette.WALL_TOP, palette.WALL, palette.WALL, palette.VOID
    assert bands == [top, inlay, top, inlay, top, face, shadow]
    assert picture.coloured(top).box.width == pytest.approx(200 * picture.lens.zoom, abs=1)


def test_the_grid_layer_draws_the_borders_of_cells():
    reel = film(ticks=0)
    points = draw(reel, "grid").changes(draw(reel)).points
    on_border = abs((points + CELL / 2) % CELL - CELL / 2) < 1.5
    assert on_border.any(axis=1).all()
    assert on_border.mean(axis=0) == pytest.approx((0.5, 0.5), abs=0.1)


def test_the_grid_layer_lights_only_the_cell_that_holds_an_enemy():
    lit = draw(film(ticks=0, enemies=[dummy(15.4 * CELL, 16.6 * CELL)]), "grid")
    assert lit.at(15.9 * CELL, 16.1 * CELL) == palette.GRID != lit.at(16.1 * CELL, 16.1 * CELL)


def test_the_leash_layer_rings_a_camp_at_its_leash_and_marks_its_home():
    reel = film(ticks=0, enemies=[GUARDIAN])
    blue = draw(reel, "leash").painted(palette.LEASH, draw(reel))
    assert blue.rings(CENTRE, 250) and not blue.beyond(CENTRE, 253)
    assert blue.near(CENTRE, 240).centre == pytest.approx(CENTRE, abs=2)


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (-1, 0), (0, -1)])
def test_a_leash_ring_is_still_drawn_when_its_home_is_off_screen(way):
    reel, on_ring = film(ticks=0, enemies=[GUARDIAN]), np.add(CENTRE, np.multiply(way, 250))
    camera = Camera(*(on_ring + np.multiply(way, 40)), span=200)
    picture = draw(reel, "leash", camera=camera)
    assert not picture.rect.collidepoint(picture.lens.to_screen(*CENTRE))
    assert picture.painted(palette.LEASH, draw(reel, camera=camera)).near(on_ring, 6)


def test_a_hunter_has_no_camp():
    reel = film(ticks=0, enemies=[GUARDIAN | {"kind": "hunter"}])
    assert not draw(reel, "leash").changes(draw(reel))


def test_only_a_camp_that_guards_loot_has_a_chest():
    content = content_with(
        arenas={"glade": {"width": 4096, "height": 4096, "camps": [CENTRE]}},
        waves={"raid": {"order": 99, "arena": "glade", "camps": [{"kind": "guardian"}]}},
    )
    reel = film(content, [BeginBattle("raid")], ticks=1)
    camp = draw(
        [replace(shot, scenery=shot.scenery._replace(decor=None)) for shot in without(reel, "events")]
    )
    stray = draw(without(film(ticks=1, enemies=[{"kind": "guardian", "at": CENTRE}]), "events"))
    assert camp.changes(stray).centre == pytest.approx((1000, 1000 - 62), abs=5)


def test_a_caravan_shows_no_chest_under_its_health_bar_until_it_is_wrecked():
    enemies = [dummy(*CENTRE), {"kind": "guardian", "at": [1100, 1100], "follows": 0}]
    last = without(film(ticks=1, enemies=enemies), "events")[-1]

    def chest(bodies):
        guarding = bodies.copy()
        guarding["camp"] = 0
        return draw([replace(last, enemies=guarding)]).changes(draw([replace(last, enemies=bodies)]))

    assert not chest(last.enemies)
    assert chest(last.enemies[1:]).centre == pytest.approx((1000, 1000 - 62), abs=5)


def test_a_returning_enemy_has_a_line_home_and_a_word_above_it():
    reel = without(film(ticks=2, enemies=[GUARDIAN | {"at": [1330, 1000]}]), "events")
    x, y = place(reel[-1].enemies[0])
    blue = draw(reel, "leash").coloured(palette.LEASH, 12)
    assert all(blue.near((along, 1000), 8) for along in range(1060, 1230, 10))
    word_x, word_y = draw(reel, "leash").coloured(palette.LEASH_HINT, 12).above(y - 26).centre
    assert word_x == pytest.approx(x, abs=3) and y - 80 < word_y
    assert not draw(reel).coloured(palette.LEASH, 12)


def warning(reel, camera=CAMERA):
    """The red that the telegraphs add."""
    bare = draw(without(reel, "telegraphs"), camera=camera)
    return draw(reel, camera=camera).painted(palette.DANGER, bare)


def winding_up(kind, player, ticks):
    reel = film(ticks=120, players=[{"at": player}], enemies=[{"kind": kind, "at": CENTRE}])
    reel = without(until(reel, events.WINDUP, ticks), "players")
    return warning(without(reel, "enemies")), reel[-1].telegraphs[0]


@pytest.mark.parametrize("ticks", [12, 36])
def test_a_slam_is_announced_by_a_ring_at_its_reach_that_fills_as_it_nears(ticks):
    red, telegraph = winding_up("guardian", [1100, 1000], ticks)
    at = place(telegraph)
    assert red.rings(at, 135) and not red.beyond(at, 138)
    assert red.near(at, 130).distances(at).max() == pytest.approx(135 * ticks / 48, abs=2)


def test_a_volley_is_announced_by_rays_across_its_fan():
    red, telegraph = winding_up("guardian", [1000, 1400], 30)
    x, y = place(telegraph)
    reached = {
        angle: bool(red.near((x + 80 * cos(radians(angle)), y + 80 * sin(radians(angle))), 2))
        for angle in (60, 78, 102, 120, 270)
    }
    assert reached == {60: False, 78: True, 102: True, 120: False, 270: False}


def test_a_lunge_is_announced_by_a_lane_of_its_length_that_fills_as_it_nears():
    reel = film(ticks=90, players=[{"at": [1130, 1000]}], enemies=[{"kind": "hunter", "at": CENTRE}])
    reel = without(until(reel, events.WINDUP, 9), "players", "enemies", "events")
    x, y = place(reel[-1].telegraphs[0])
    picture, bare = draw(reel), draw(without(reel, "telegraphs"))
    assert picture.painted(palette.DANGER, bare).centre == pytest.approx((x + 160 / 2, y), abs=2)
    strong = picture.painted(palette.DANGER, bare, 0.3)
    inside = strong.where(abs(strong.points[:, 1] - y) < 4)
    assert inside.centre == pytest.approx((x + 160 / 6, y), abs=2)
    assert all(picture.changes(bare).near((x + 150, y + side), 1) for side in (-9, 9))  # It has two edges.


def test_a_spawn_is_announced_by_a_cross_in_a_closing_ring():
    content = content_with(waves={"one": {"order": 99, "arena": "void", "hunters": [{"kind": "hunter"}]}})
    reel = film(content, [BeginBattle("one")], ticks=200, players=[{"at": CENTRE}])
    at = place(first_event(reel, events.SPAWN))
    early, late = (warning(until(reel, events.SPAWN, -n), Camera(*at, CAMERA.span)) for n in (40, 5))
    assert all(late.near((at[0] + dx, at[1] + dy), 1) for dx in (-6, 6) for dy in (-6, 6))
    radii = [red.distances(at).max() - 1 for red in (early, late)]
    assert radii[0] > radii[1] + 5 and late.rings(at, radii[1], sectors=6)


def test_a_swarm_is_announced_by_small_crosses_without_rings():
    places = [(700 + 100 * column, 800 + 100 * row) for column in range(6) for row in range(5)]
    marks = np.array([(SPAWN_MARK, x, y, 20, 1, 0, 0, 0.5) for x, y in places], TELEGRAPH)
    red = warning([replace(shot, telegraphs=marks) for shot in film(ticks=1)])
    assert all(red.near(at, 2) and not red.near(at, 45).beyond(at, 10) for at in places)
