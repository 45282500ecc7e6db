"""Enemies and the player."""

from dataclasses import replace

import pytest

from game.gfx import palette
from game.sim.core import events
from game.sim.core.columns import GHOSTLY
from tests.render.pictures import CAMERA, CENTRE, draw, film, only_events, place, until, without
from tests.scenes import CONTENT, SPARK, dummy

CLOSE_UP = CAMERA._replace(span=400)


def body(reel, **how):
    """What the enemies add to the picture."""
    return draw(reel, **how).changes(draw(without(reel, "enemies"), **how))


def mean_colour(picture, patch):
    return picture.rgb[tuple(patch.pixels.T)].mean(axis=0)


@pytest.mark.parametrize("span", [400, 800, 3000])
def test_an_enemy_is_drawn_at_its_place_and_size_at_any_zoom(span):
    drawn = body(film(ticks=0, enemies=[dummy(1100, 950)]), camera=CAMERA._replace(span=span))
    assert drawn.centre == pytest.approx((1100, 950), abs=5)
    assert 14 < drawn.distances((1100, 950)).max() < 30


def test_each_kind_of_enemy_has_a_look_of_its_own():
    looks = set()
    for kind in CONTENT.enemies:
        reel = film(ticks=0, enemies=[{"kind": kind, "at": CENTRE}])
        picture = draw(reel)
        looks.add(tuple(mean_colour(picture, body(reel).near(CENTRE, 8)) // 8))
    assert len(looks) == len(CONTENT.enemies)


def test_a_creature_casts_a_shadow_below_it():
    reel = film(ticks=0, enemies=[{"kind": "hunter", "at": CENTRE}])
    picture, bare = draw(reel, camera=CLOSE_UP), draw(without(reel, "enemies"), camera=CLOSE_UP)
    assert picture.painted(palette.VOID, bare, 0.3).near((1000, 1018), 1)


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("stunned", [False, True])
def test_an_enemy_faces_its_target_whether_it_walks_or_stands(side, stunned):
    script = [{"tick": 1, "enemy": 0, "effect": "stun"}] if stunned else []
    players = [{"at": [1000 + 900 * side, 1000]}]
    reel = film(ticks=2, players=players, enemies=[{"kind": "hunter", "at": CENTRE}], script=script)
    x, y = place(reel[-1].enemies[0])
    teeth = draw(reel, camera=CLOSE_UP).coloured(palette.WHITE, 50).below(y).above(y + 14)
    assert 4 < side * (teeth.centre[0] - x) < 14


def test_a_frame_between_two_ticks_shows_bodies_between_their_places():
    reel = film(ticks=2, enemies=[dummy(1000, 1000, velocity=[2400, 0])])
    xs = [body(reel, share=share).centre[0] for share in (0, 0.25, 1)]
    assert xs == pytest.approx([1040, 1050, 1080], abs=2)


def test_an_enemy_flashes_briefly_when_hit_unless_flashes_are_off():
    reel = film(
        players=[{"at": [800, 1000], "wand": [SPARK]}],
        enemies=[dummy(*CENTRE)],
        script=[{"tick": 1, "player": 0, "cast": CENTRE}],
    )
    hit, later = until(reel, events.HIT), until(reel, events.HIT, 4)
    flashing, plain = draw(hit), draw(hit, flashes=False)
    flash = flashing.changes(plain)
    assert flash.centre == pytest.approx((997, 1002), abs=3)  # It is squashed, and leans back.
    assert (mean_colour(flashing, flash) > mean_colour(plain, flash) + 40).all()
    assert not draw(later).changes(draw(later, flashes=False))


def test_a_returning_enemy_is_a_blue_ghost_that_the_floor_shows_through():
    scene = {"ticks": 2, "enemies": [{"kind": "guardian", "at": CENTRE, "home": [300, 1000]}]}
    ghost = without(film(**scene), "events")[-1]
    enemies = ghost.enemies.copy()
    enemies["tags"] &= ~GHOSTLY
    solid = replace(ghost, enemies=enemies)
    heart = body([solid]).near(CENTRE, 15)
    (red, _, blue), (ghost_red, _, ghost_blue) = (mean_colour(draw([s]), heart) for s in (solid, ghost))
    assert ghost_blue - ghost_red > blue - red + 35
    for shot, see_through in ((solid, False), (ghost, True)):
        walled = replace(shot, scenery=shot.scenery._replace(walls=((900, 900, 200, 200),)))
        assert (
            mean_colour(draw([walled]), heart) - mean_colour(draw([shot]), heart) > 8
        ).all() == see_through


@pytest.mark.parametrize("effects", [["stun"], ["burn"], ["slow"], ["stun", "burn", "slow"]])
def test_each_status_has_an_icon_of_its_colour_below_the_enemy(effects, monkeypatch):
    script = [{"tick": 1, "enemy": 0, "effect": effect} for effect in effects]
    monkeypatch.setattr("game.render.renderer.draw_statuses", lambda *_: None)  # Those are on the body.
    picture, plain = (draw(film(ticks=1, enemies=[dummy(*CENTRE)], script=steps)) for steps in (script, []))
    for effect, element in (("stun", "spark"), ("burn", "fire"), ("slow", "frost")):
        icon = picture.painted(palette.element_colour(element), plain, 0.7)
        assert len(icon.below(1016).near(CENTRE, 50)) == len(icon)
        assert bool(icon) == (effect in effects)


@pytest.mark.parametrize("hp", [250, 750])
def test_a_wounded_enemy_has_a_bar_above_it_filled_to_its_health(hp):
    picture, whole = (draw(film(ticks=0, enemies=[dummy(*CENTRE, hp=n)])) for n in (hp, 1000))
    bar = picture.changes(whole)
    assert bar.centre[0] == pytest.approx(1000, abs=2) and not bar.below(1000 - 16)
    filled = picture.coloured(palette.ENEMY_HEALTH).inside(bar.box)
    assert filled.box.width / bar.box.width == pytest.approx(hp / 1000, abs=0.06)
    assert not whole.coloured(palette.ENEMY_HEALTH).inside(bar.box)


def test_the_player_stands_in_a_pool_of_light():
    reel = film(ticks=0, players=[{"at": [1100, 950]}])
    lit, dark = draw(reel), draw(without(reel, "players"))
    assert lit.changes(dark).centre == pytest.approx((1100, 950), abs=2)
    assert lit.at(1150, 950)[0] > dark.at(1150, 950)[0] + 10


def mauled(ticks):
    reel = film(ticks=ticks, players=[{"at": CENTRE}], enemies=[{"kind": "warden", "at": [1040, 1000]}])
    return without(reel, "enemies", "telegraphs", "bullets")


def test_a_wounded_player_has_a_bar_below_them_filled_to_their_health():
    reel = mauled(100)
    widths = {}
    for shot in without([until(reel, events.HURT)[-1], reel[-1]], "events"):
        bar = draw([shot]).coloured(palette.HEALTH)
        assert len(bar.below(1014).near(CENTRE, 50)) == len(bar) > 0
        widths[shot.players["hp"][0]] = bar.box.width
    (more, wide), (less, narrow) = widths.items()
    assert narrow / wide == pytest.approx(less / more, abs=0.05)
    assert not draw(reel[:1]).coloured(palette.HEALTH)


def test_a_dead_player_topples_and_lies_pale_with_no_ring_and_no_bar():
    reel = only_events(until(mauled(420), events.DEATH, 60)[-62:], events.DEATH)
    standing, falling, fallen = (draw(reel[:end], camera=CLOSE_UP, flashes=False) for end in (1, 5, 62))
    outlines = [picture.coloured(palette.WHITE, 3).near(CENTRE, 45).box for picture in (standing, fallen)]
    assert outlines[1].height < 0.7 * outlines[0].height and outlines[1].width > 1.4 * outlines[1].height
    assert falling.changes(fallen).above(985)
    assert standing.coloured(palette.SEATS[0], 20) and not fallen.coloured(palette.SEATS[0], 20)
    assert not fallen.coloured(palette.VOID).below(1025)
