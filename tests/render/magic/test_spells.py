"""How bolts, impacts, statuses and interceptions look, in fights of the real world."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from game.gfx import palette
from game.render.effects.by_event import react
from game.render.effects.particles import Particles
from game.render.magic import statuses
from game.sim.core import events
from game.view import Camera
from tests.render.pictures import CENTRE, draw, film, first_event, only_events, place, until, without
from tests.scenes import SPARK, dummy

ELEMENTS = ("spark", "fire", "frost", "arcane", "earth", "light", "blade", "a mod's own")
CLOSE = {"camera": Camera(*CENTRE, 160), "size": (240, 160)}
WIDE = {"camera": Camera(900, 1000, 1100), "size": (440, 280), "scale": 0.5}
HOME = (700, 1000)


def shot_at(*enemies):
    players, script = [{"at": [850, 1000], "wand": [SPARK]}], [{"tick": 1, "player": 0, "cast": CENTRE}]
    return film(ticks=80, players=players, enemies=list(enemies), script=script)


@cache
def hit():
    return shot_at(dummy(*CENTRE))


def of_element(reel, name):
    return [replace(shot, scenery=shot.scenery._replace(elements=(name,))) for shot in reel]


def lone_bolt(name, heading=(300, 0), tick=10):
    shot = without(of_element(hit()[10:11], name), "players", "enemies", "events")[0]
    bullets = shot.bullets.copy()
    bullets[["x", "y", "vx", "vy", "radius"]] = (*CENTRE, *heading, 10)
    return draw([replace(shot, tick=tick, bullets=bullets)], **CLOSE).changes(
        draw(without([shot], "bullets"), **CLOSE)
    )


def outline(patch):
    return set(map(tuple, patch.pixels.tolist()))


def test_each_element_has_its_own_shape_of_bolt_and_of_impact():
    reel = without(until(hit(), events.HIT, 4)[-6:], "players", "enemies")
    bare = draw(without(reel, "events"), **CLOSE)
    bolts = [outline(lone_bolt(name)) for name in ELEMENTS]
    impacts = [outline(draw(of_element(reel, name), **CLOSE).changes(bare)) for name in ELEMENTS]
    for shapes in (bolts, impacts):
        assert all(len(one ^ other) > 60 for one, other in combinations(shapes, 2))


@pytest.mark.parametrize("heading", [(300, 0), (0, -300), (-210, 210)])
def test_a_bolts_tail_lies_behind_it(heading):
    tail = lone_bolt("a mod's own", heading).beyond(CENTRE, 24)
    assert tail and ((tail.points - CENTRE) @ heading < 0).all()


@pytest.mark.parametrize(("name", "moves"), [("blade", True), ("fire", True), ("frost", False)])
def test_blades_spin_and_flames_flicker(name, moves):
    assert (outline(lone_bolt(name, tick=10)) != outline(lone_bolt(name, tick=13))) == moves


def test_the_labs_bolts_are_plain_discs_that_leave_only_their_arc():
    disc = lone_bolt("series 0")
    assert disc.box.width == disc.box.height
    reel = without(hit()[:20], "players", "enemies", "events")
    for name, is_plain in (("series 0", True), ("frost", False)):
        plain, traced = (draw(of_element(reel, name), *on, camera=Camera(900, 1000, 160), size=(240, 160))
                         for on in ((), ("arcs",)))  # fmt: skip
        assert (traced.changes(plain).box.height < 8) == is_plain


def test_a_cast_flashes_ahead_of_the_wand_in_the_colour_of_its_bolt():
    view = {"camera": Camera(850, 1000, 200), "size": (240, 160)}
    reel = of_element(only_events(hit()[:2], events.CAST), "frost")
    picture = draw(reel, **view)
    frost, bare = palette.element_colour("frost"), draw(without(reel, "events"), **view)
    assert picture.coloured(frost, 6).near((895, 1000), 12) and not bare.coloured(frost, 6).near(
        (895, 1000), 12
    )


@pytest.mark.parametrize("effect", ["burn", "slow", "stun"])
def test_a_status_shows_on_the_body_and_moves(effect):
    script = [{"tick": 1, "enemy": 0, "effect": effect}]
    reel = without(film(ticks=9, enemies=[dummy(*CENTRE)], script=script), "events")
    plain = draw(film(ticks=9, enemies=[dummy(*CENTRE)])[-1:], **CLOSE)
    assert draw(reel[-1:], **CLOSE).changes(plain).above(1010)
    assert draw(reel[-1:], **CLOSE).changes(draw([replace(reel[-1], tick=18)], **CLOSE))


def test_in_a_crowd_only_some_bodies_show_a_status_and_a_large_one_is_among_them(monkeypatch):
    crowd = [dummy(700 + 6 * n, 900) for n in range(60)] + [{"kind": "guardian", "at": [1000, 1100]}]
    script = [{"tick": 1, "enemy": n, "effect": "burn"} for n in range(61)]
    shown = []
    monkeypatch.setattr(
        statuses, "draw_bursts", lambda _, bursts, *rest, **more: shown.extend(bursts["seed"])
    )
    draw(film(ticks=1, enemies=crowd, script=script)[-1:], **WIDE)
    assert len(shown) == statuses.MOST_SHOWN and 60 in shown


def test_a_storm_of_hits_starts_no_more_impacts_than_steady_fire():
    def impacts(per_tick):
        particles, last = Particles(), until(hit(), events.HIT)[-1]
        rows = np.repeat(last.events[last.events["type"] == events.HIT], per_tick)
        for tick in range(100):
            react(particles, replace(last, tick=tick, events=rows))
        return particles.magic.impacts._count

    assert 50 < impacts(1) <= impacts(200) < 70


@cache
def interception(*others):
    guardians = [{"kind": "guardian", "at": CENTRE, "home": HOME, "hp": 1}]
    return shot_at(*guardians, *({"kind": "guardian", "at": at, "home": HOME} for at in others))


@pytest.mark.parametrize(("others", "shatters"), [((), True), (((700, 1100),), False)])
def test_an_interception_shatters_the_leash_ring_unless_it_holds_another_enemy(others, shatters):
    early, late = (until(interception(*others), events.KILL, ticks) for ticks in (2, 38))
    assert draw(early, **WIDE).coloured(palette.GOLD, 60).near((450, 1000), 8)
    pieces = (
        draw(late, flashes=False, **WIDE).changes(draw(without(late, "events"), **WIDE)).beyond(HOME, 270)
    )
    assert (len(pieces.near((420, 1000), 70)) > 5) == shatters


@pytest.mark.parametrize("ticks", [0, 6])
def test_an_interception_never_covers_an_enemys_bullet(ticks):
    reel = until(interception(), events.KILL, ticks)
    bullet = hit()[10].bullets.copy()
    bullet[["x", "y", "hostile"]] = (*place(first_event(reel, events.KILL)), 1)
    reel = [*reel[:-1], replace(reel[-1], bullets=bullet)]
    seen, alone = (draw(each, **CLOSE).coloured(palette.DANGER) for each in (reel, without(reel, "events")))
    assert alone and outline(seen) >= outline(alone)


def test_an_interception_knocks_the_picture_the_way_of_the_blow_and_it_swings_back():
    particles, reel = Particles(), until(interception(), events.KILL)
    particles.magic.before, tick = reel[-2], reel[-1].tick
    react(particles, reel[-1])
    first, back, last = (particles.magic.punch_at(tick + later) for later in (0, 4, 16))
    assert first.real > 8 and abs(first.imag) < 0.1 and back.real < 0 == last
