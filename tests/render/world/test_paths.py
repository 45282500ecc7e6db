"""An arc starts at the wand and passes through every bounce, however the ticks reach the renderer."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.sim.core import events
from tests.render.pictures import draw, film, first_event, only_events, place, without
from tests.render.viewers import played, recorded, watched
from tests.scenes import bolt, dummy

WAND, OTHER_WAND = (800, 1000), (1250, 1050)
ZIGZAG = [dummy(950, 1000), dummy(950, 1130), dummy(1100, 1130), dummy(1100, 950)]


def scene(enemies=(), wand=("bolt",), ticks=24):
    players = [{"at": WAND, "wand": wand, "infinite_mana": True}]
    script = [{"tick": 1, "player": 0, "cast": [2000, 1000]}]
    return {"ticks": ticks, "players": players, "enemies": enemies, "script": script}


def arcs(reel):
    """The arcs, once the effects of the events have faded."""
    reel = without(reel, "enemies")
    reel.append(replace(reel[-1], tick=reel[-1].tick + 500, events=reel[-1].events[:0]))
    reel[-1] = without(reel[-1:], "players", "bullets")[0]
    return draw(reel, "arcs", whole_paths=True).changes(draw(reel))


def assert_follows(arc, *paths):
    """The arc covers the lines through the corners of each path, and nothing else."""
    points = np.vstack([np.linspace(a, b, 200) for path in paths for a, b in pairwise(path)])
    distances = np.linalg.norm(arc.points[:, None] - points, axis=2)
    assert len(arc) and distances.min(axis=0).max() < 3 and distances.min(axis=1).max() < 3


def corners(reel, bullet=0):
    rows = np.concatenate(
        [shot.events for shot in only_events(reel, events.BOUNCE, events.RICOCHET, events.END)]
    )
    return [place(row) for row in rows[rows["bullet"] == bullet]]


@pytest.mark.parametrize("seen", [played, recorded, watched])
@pytest.mark.parametrize(
    ("keys", "bounces"),
    [
        ({"speed": 24_000, "pierce": 99, "lifetime": 0.01}, 0),
        ({"speed": 40_000, "bounce": 3}, 3),
        ({"speed": 2_000, "bounce": 3}, 3),
    ],
)
def test_an_arc_starts_at_the_wand_and_passes_through_every_bounce(tmp_path, seen, keys, bounces):
    content, scenario = bolt(**keys), scene(ZIGZAG)
    path = corners(film(content, **scenario))
    assert len(path) == bounces + 1
    assert_follows(arcs(seen(content, scenario, tmp_path)), [(WAND[0] + 12, WAND[1]), *path])


@pytest.mark.parametrize("seen", [played, recorded, watched])
@pytest.mark.parametrize("keys", [{"speed": 1900, "lifetime": 0.3}, {"beam": 570}])
def test_an_arc_has_a_sharp_corner_at_every_ricochet(tmp_path, seen, keys):
    walls = [[700, 900, 900, 20], [700, 1080, 900, 20]]
    content = bolt(**keys, ricochet=5)
    scenario = scene() | {"walls": walls, "script": [{"tick": 1, "player": 0, "cast": [860, 920]}]}
    path = corners(film(content, **scenario))
    assert [round(y) for _, y in path[:3]] == [920, 1080, 920]
    muzzle = (807.2, 990.4) if "speed" in keys else place(first_event(film(content, **scenario), events.BEAM))
    assert_follows(arcs(seen(content, scenario, tmp_path)), [muzzle, *path])


def test_bolts_that_two_players_cast_in_one_tick_start_at_their_own_wands():
    scenario = scene()
    scenario["players"].append({"at": OTHER_WAND, "wand": ["bolt"]})
    scenario["script"].append({"tick": 1, "player": 1, "cast": [0, 1050]})
    reel = film(bolt(speed=24_000, lifetime=0.01), **scenario)
    assert_follows(arcs(reel), [(812, 1000), *corners(reel, 0)], [(1238, 1050), *corners(reel, 1)])


@pytest.mark.parametrize("seen", [played, watched])
def test_a_payloads_arc_starts_where_its_carrier_ended(tmp_path, seen):
    content = bolt(speed=3000, lifetime=0.06, copies=2, spread=120)
    scenario = scene([dummy(900, 1000)], ["trigger_bolt", "bolt"])
    reel = film(content, **scenario)
    paths = [[*corners(reel), *corners(reel, bullet)] for bullet in (1, 2, 3)]
    assert_follows(arcs(seen(content, scenario, tmp_path)), [(812, 1000), *corners(reel)], *paths)
