"""Each way of flying can be read from the picture: in play, from a recording, and by a watcher."""

from dataclasses import replace

import numpy as np
import pytest

from game.gfx import palette
from game.render.effects.beams import FADE_TICKS
from game.sim.core import events
from game.view import Camera
from tests.render.flights import BEAM_TICK, EVERY_FLIGHT, FLIGHTS
from tests.render.pictures import CENTRE, draw, film, first_event, only_events, place, until, without
from tests.render.viewers import played, recorded, watched
from tests.scenes import bolt

WIDE = Camera(*CENTRE, span=1280)


@pytest.fixture(scope="module", params=[played, recorded, watched])
def reel(request, tmp_path_factory):
    """It ends on a tick that a watcher has to fill in."""
    shots = request.param(FLIGHTS, EVERY_FLIGHT | {"ticks": 42}, tmp_path_factory.mktemp("flights"))
    return [shot for shot in shots if shot.tick <= 40]


def layer(reel, name, **how):
    return draw(reel[-2:], name, camera=WIDE, **how).changes(draw(reel[-2:], camera=WIDE, **how))


def between(start, end, *shares):
    return [np.add(start, np.subtract(end, start) * share) for share in shares]


def one_cast(seen, folder, content, ticks=6, **more):
    script = [{"tick": 1, "player": 0, "cast": [1000, 0]}]
    scenario = {"ticks": ticks, "players": [{"at": CENTRE, "wand": ["bolt"]}], "script": script}
    return seen(content, scenario | more, folder)


def test_lock_lines_lead_home_to_a_caster_and_from_a_missile_to_its_player(reel):
    last, lines = reel[-1], layer(reel, "locks")
    (glaive,) = last.bullets[(last.bullets["caster"] >= 0) & (last.bullets["orbit"] == 0)]
    missiles = last.bullets[last.bullets["hostile"] == 1]
    assert missiles["target"].tolist() == [5, 5]
    for bullet, seat in ((glaive, 1), (missiles[0], 5), (missiles[1], 5)):
        assert all(lines.near(at) for at in between(place(bullet), place(last.players[seat]), 0.3, 0.5, 0.7))
    assert not lines.near(place(last.players[3]), 100)  # Its blades circle it, and do not fly back.


def test_a_missile_shows_both_turning_circles(reel):
    missile, circles = reel[-1].bullets[reel[-1].bullets["hostile"] == 1][0], layer(reel, "circles")
    for side in (-1 / 3, 1 / 3):
        centre = (missile["x"] - side * missile["vy"], missile["y"] + side * missile["vx"])
        assert circles.rings(centre, 100, sectors=8)


def test_a_ray_is_straight_and_lightning_is_jagged(reel):
    shown = without(
        only_events(reel[BEAM_TICK - 2 :], events.BEAM, events.BOUNCE, events.RICOCHET, events.END), "enemies"
    )
    beams = draw(shown, camera=WIDE).changes(draw(only_events(shown), camera=WIDE))
    x, y = beams.points.T
    wall = (1000 + 130 * 150 / 140, 670)
    assert all(beams.near(at, 1.5) for at in between((1000, 800), wall, 0.3, 0.5, 0.7, 0.9))
    chain = beams.where((x > 1040) & (x < 1170) & (abs(y - 1000) < 40)).points
    middles = [chain[abs(chain[:, 0] - at) < 1, 1].mean() for at in range(1045, 1165, 4)]
    assert min(middles) < 997 and max(middles) > 1003


def test_a_missile_is_red_and_points_where_it_flies():
    last = without(only_events(film(FLIGHTS, **EVERY_FLIGHT)[-1:]), "players", "enemies")[0]
    missile = last.bullets[last.bullets["hostile"] == 1][:1]
    missile[["x", "y", "radius"]] = (*CENTRE, 20)
    for heading in ((200, 0), (0, -200)):
        missile[["vx", "vy"]] = heading
        picture = draw([replace(last, bullets=missile)])
        assert len(picture.coloured(palette.DANGER, 4)) > 500
        assert (
            np.subtract(CENTRE, picture.coloured(palette.WARNING, 4).centre) @ heading / 200 > 20
        )  # The flame.


@pytest.mark.parametrize("seen", [played, watched])
def test_fast_blades_and_their_tails_stay_on_one_ring_around_a_moving_caster(seen, tmp_path):
    script = [{"tick": 1, "player": 0, "cast": [1000, 0]}, {"tick": 1, "player": 0, "move": [1, 0]}]
    content = bolt(orbit=80, speed=4000, copies=2, spread=240)
    reel = only_events(one_cast(seen, tmp_path, content, 12, script=script)[:12])
    centre = np.mean([place(shot.players[0]) for shot in reel[-2:]], axis=0)
    bare = draw(without(reel, "bullets"), share=0.5)
    radius = reel[-1].bullets["radius"][0]  # A bolt's decal reaches 3.4 times this far from its middle.
    everything = draw(reel, "arcs", share=0.5).changes(bare)
    assert everything.rings(centre, 80) and abs(everything.distances(centre) - 80).max() < 3.4 * radius
    one = [replace(shot, bullets=shot.bullets[:1]) for shot in reel]
    assert not draw(reel, share=0.5).changes(draw(one, share=0.5)).rings(centre, 80)  # It is no brighter.


def test_a_weaves_arc_swings_to_both_sides(tmp_path):
    reel = one_cast(played, tmp_path, bolt(weave=30, speed=400), 30)
    # Whole paths have no motes beside them.
    across = draw(reel, "arcs", whole_paths=True).changes(draw(reel)).points[:, 0] - CENTRE[0]
    assert (across.min(), across.max()) == pytest.approx((-30, 30), abs=3)


def test_a_ricochet_sparks_on_the_wall():
    reel = without(until(film(FLIGHTS, **EVERY_FLIGHT), events.RICOCHET, later=3), "bullets")
    sparks = draw(only_events(reel, events.RICOCHET), camera=WIDE).changes(
        draw(only_events(reel), camera=WIDE)
    )
    assert len(sparks) > 20 and sparks.distances(place(first_event(reel, events.RICOCHET))).max() < 60


def test_a_beam_fades_and_leaves_no_arc(tmp_path):
    reel = without(one_cast(played, tmp_path, bolt(beam=200), FADE_TICKS + 1), "players")
    bare = draw(reel[:1])
    sizes = [len(draw(reel[: tick + 1], "arcs").changes(bare)) for tick in (1, 12, FADE_TICKS + 1)]
    assert sizes[0] > 1.5 * sizes[1] > sizes[2] == 0


def test_a_watcher_sees_a_beam_whose_corners_are_all_out_of_view(tmp_path):
    content = bolt(beam=4000, ricochet=1)
    reel = one_cast(watched, tmp_path, content, 3, players=[{"at": [1000, 2000], "wand": ["bolt"]}])
    beam = draw(reel).changes(draw(only_events(reel)))
    assert beam.box.height == 600 and beam.centre[0] == pytest.approx(1000, abs=1)
