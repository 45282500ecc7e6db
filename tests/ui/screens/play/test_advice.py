"""What a fight tells the player: the status line, the camp's bar and advice, and the markers at the edge."""

from itertools import combinations

import pytest
from pygame import Rect, Surface

from game.gfx import palette
from game.gfx.painter import Painter
from game.render.hud.minimap import minimap_place
from game.sim.core.columns import INVADED, RETURNING
from game.sim.io.looks import Look
from game.sim.io.snapshot import BattleStatus, Phase
from game.ui.screens.play import battle_bar, edge_markers
from game.ui.services.capture import clock_time
from game.view import Camera
from tests.scenes import dummy, perform
from tests.ui.parts import show

STATUS = BattleStatus(Phase.PREPARE, False, 0, 0, 3600, False, (), False, 0)
ROOM, CAMERA = Rect(0, 40, 1000, 522), Camera(1000, 1000)


@pytest.mark.parametrize(
    ("goals", "clock", "phrases"),
    [
        ([("clear", 1)], "1:00", ["1 enemy left"]),
        ([("clear", 2), ("survive", 61)], "1:00", ["2 enemies left", "Survive 0:02"]),
        ([("survive", 1)], "0:01", ["Stay alive."]),
        ([("survive", 3600)], "1:00", ["Stay alive."]),
        ([("survive", 3601)], "1:00", ["Survive 1:01"]),
        ([("boss", 1)], "1:00", ["Defeat the boss"]),
    ],
)
def test_the_clock_shows_the_limit_only_if_it_matters_and_each_goal_has_a_phrase(goals, clock, phrases):
    ticks, shown = battle_bar.clock_and_goals(STATUS._replace(goals=goals))
    assert (clock_time(ticks), shown) == (clock, phrases)


@pytest.mark.parametrize(
    ("tags", "look", "coached", "advice"),
    [
        (INVADED, {"shield": 90}, False, "It is stronger on its own ground"),
        (0, {"shield": 90}, False, "Its shield faces you"),
        (0, {"stone_back": True}, True, "Draw it over the blue line, then cut it off"),
        (0, {"stone_back": True}, False, ""),
        (RETURNING, {"growth": 9, "longest": 251}, False, "Cut it off! If it gets home, its territory grows"),
        (RETURNING, {"growth": 9, "longest": 250, "stone_back": True}, False, "Its back is stone"),
        (RETURNING, {"shield": 90}, True, "Get between it and its home: head-on hits count double!"),
        (RETURNING, {"longest": 900}, False, ""),
    ],
)
def test_the_advice_suits_the_camp_and_basic_advice_needs_coaching(tags, look, coached, advice):
    enemy = {"tags": tags, "leash": 250, "target": 0}
    assert battle_bar.camp_advice(enemy, Look("", "", "", 9, 250, **look), coached).split(".")[0] == advice


def snapshot_of(enemies=(), players=((1000, 1000),), **more):
    return perform(players=[{"at": at} for at in players], enemies=list(enemies), **more).world.snapshot()


@pytest.mark.parametrize(
    ("column", "values", "shares"),
    [
        ("hp", [300, 150], [0.25]),
        ("target", [0, -1], [0.5]),
        ("camp", [0, -1], [0.5]),
        ("leash", [250, 0], [0.5]),
        ("target", [-1, -1], []),
    ],
)
def test_the_camp_bar_shows_the_most_wounded_leashed_enemy_in_the_fight(column, values, shares):
    snapshot = snapshot_of([dummy(500, 500), dummy(600, 500)])
    for name, each in {"camp": [0, 1], "leash": 250, "target": 0, "hp": [300, 150], "max_hp": 600}.items():
        snapshot.enemies[name] = each
    snapshot.enemies[column] = values
    enemy = battle_bar.featured_enemy(snapshot)
    assert ([] if enemy is None else [enemy["hp"] / enemy["max_hp"]]) == shares


def markers(game, calls, draw, snapshot):
    """Returns the side of the screen and the colour of each marker."""
    drawn = calls(edge_markers, "_draw_marker")
    show(game, lambda ui: draw(ui.paint, snapshot, CAMERA, ROOM))
    assert all(ROOM.contains(Rect(at, (0, 0)).inflate(38, 38)) for _paint, at, _to, _colour in drawn)
    return [("left" if at.x < 100 else "right" if at.x > 900 else "", colour) for _, at, _, colour in drawn]


@pytest.mark.parametrize(
    ("xs", "camps", "marked"),
    [
        ([100, 1000, 1900], [-1, -1, -1], [("left", palette.DANGER), ("right", palette.DANGER)]),
        ([100, 1000, 1100, 1900], [-1, -1, -1, -1], []),
        ([100, 200, 1800, 1900], [0, 0, -1, 1], [("left", palette.LEASH), ("right", palette.LEASH)]),
    ],
)
def test_each_camp_and_the_last_three_hunters_are_marked_when_out_of_view(small, calls, xs, camps, marked):
    snapshot = snapshot_of(dummy(x, 1000) for x in xs)
    snapshot.enemies["camp"] = camps
    assert markers(small(), calls, edge_markers.draw_edge_markers, snapshot) == marked


def test_a_flag_is_marked_when_out_of_view(small, calls):
    snapshot = snapshot_of(flags=[{"at": [1100, 1000]}, {"at": [100, 1000]}])
    assert markers(small(), calls, edge_markers.draw_edge_markers, snapshot) == [("left", palette.FLAG)]


def test_a_teammate_out_of_view_is_marked_in_their_colour_or_in_orange_if_fallen(small, calls):
    snapshot = snapshot_of(players=[(1000, 1000), (1900, 1000), (100, 1000)])
    snapshot.players["hp"] = [100, 1, 0]
    marked = [("right", palette.seat_colour(1)), ("left", palette.WARNING)]
    assert markers(small(), calls, edge_markers.draw_edge_markers, snapshot) == marked


def test_markers_that_point_the_same_way_keep_off_each_other_and_the_minimap():
    snapshot = snapshot_of(players=[(1000, 1000), *[(1900, 1480)] * 3])
    paint = Painter(Surface((800, 450)))
    found = edge_markers.edge_markers(paint, snapshot, CAMERA, ROOM)
    discs = [Rect(marker.centre, (0, 0)).inflate(24, 24) for marker in found]
    places = [*discs, minimap_place(paint.area, snapshot.scenery)]
    assert len(discs) == 3 and not any(one.colliderect(other) for one, other in combinations(places, 2))
