"""Where a body can stand."""

import pytest

from tests.scenes import trace


@pytest.mark.parametrize(("start", "way", "end"), [(40, -1, 14), (4056, 1, 4096 - 14)])
def test_a_body_stops_with_its_side_against_the_arenas_edge(start, way, end):
    script = [{"tick": 1, "player": 0, "move": [way, way]}]
    player = trace(ticks=30, players=[{"at": [start, start]}], script=script)[-1]["players"][0]
    assert (player["x"], player["y"]) == (end, end)


@pytest.mark.parametrize(("left", "inside", "end"), [(0, 20, 114), (3996, 4076, 3982)])
def test_a_body_inside_a_wall_along_the_edge_comes_out_on_the_arenas_side(left, inside, end):
    script = [{"tick": 1, "player": 0, "move": [0, 1]}]
    lines = trace(ticks=1, players=[{"at": [inside, 1000]}], walls=[[left, 0, 100, 4096]], script=script)
    assert lines[-1]["players"][0]["x"] == end
