"""Each variant of the leash, and each guard, is drawn so that it explains itself."""

from dataclasses import replace

import pytest

from game.gfx import palette
from game.sim.core import events
from game.sim.io import commands as c
from tests.render.pictures import CENTRE, draw, film, only_events, place, until, without
from tests.scenes import content_with, dummy, kin

HARMLESS = {"abilities": [], "touch_damage": 0}
KINDS = content_with(
    enemies={
        "grower": kin("guardian", **HARMLESS, leash=100, leash_growth=80, return_speed=600, speed=0),
        "stone": kin("guardian", **HARMLESS, leash=100, from_behind=0.2),
        "shielded": kin("hunter", **HARMLESS, speed=0, shield=60, radius=30),
    },
    effects={"odd": {"duration": 5, "glyph": "skull", "colour": "#12fe34"}},
)


def scene(enemies=(), player=(700, 1000), ticks=5, **more):
    return film(KINDS, ticks=ticks, players=[{"at": player}], enemies=list(enemies), **more)


def coat(reel, colour, *tables):
    return draw(reel, "leash").painted(colour, draw(without(reel, *tables, "events"), "leash"))


def test_a_territory_shows_its_next_ring_and_is_seen_to_grow():
    reel = scene([{"kind": "grower", "at": [1101, 1000], "home": CENTRE}], ticks=60)
    before, growing, after = (
        coat(only_events(part, events.GROW), palette.LEASH, "enemies")
        for part in (reel[:3], until(reel, events.GROW, 15), until(reel, events.GROW, 40))
    )
    assert before.rings(CENTRE, 100) and before.rings(CENTRE, 180)
    assert growing.rings(CENTRE, 160) and not growing.rings(CENTRE, 180)
    assert after.rings(CENTRE, 180) and not after.rings(CENTRE, 100)


@pytest.mark.parametrize(("x", "red"), [(920, True), (880, False)])
def test_a_leash_ring_turns_red_while_a_player_stands_inside_it(x, red):
    reel = scene([{"kind": "stone", "at": CENTRE, "home_ground": "odd"}], player=(x, 1000))
    assert bool(coat(reel, palette.DANGER, "enemies").near((1000, 1070), 8)) == red


def test_an_escort_is_roped_to_what_it_follows():
    reel = scene([dummy(*CENTRE), {"kind": "grower", "at": [1000, 1090], "follows": 0}])
    assert coat(reel, palette.LEASH, "enemies").near((1000, 1032), 2)


def test_a_stone_back_is_drawn_behind_a_returning_enemy():
    reel = scene([{"kind": "stone", "at": [1105, 1000], "home": CENTRE}])
    x, y = place(reel[-1].enemies[0])
    shell = draw(reel).coloured(palette.STEEL).near((x, y), 45)
    assert shell.near((x + 35, y), 4) and shell.points[:, 0].min() > x - 5


def test_a_shield_is_drawn_toward_its_target_unless_it_is_stunned():
    enemies = [{"kind": "shielded", "at": CENTRE}]
    shield = draw(scene(enemies)).coloured(palette.STEEL).beyond(CENTRE, 40).near(CENTRE, 50)
    assert shield.near((957, 1000), 4) and shield.points[:, 0].max() < 970
    stunned = scene(enemies, script=[{"tick": 3, "enemy": 0, "effect": "stun"}])
    assert not draw(stunned).coloured(palette.STEEL).near((957, 1000), 4)


def test_an_elite_is_ringed_and_crowned():
    gold = coat(scene(commands=[c.Spawn("grower", CENTRE, elite=True)]), palette.GOLD, "enemies")
    assert gold.rings(CENTRE, 35.5) and gold.near((1000, 948), 6)


def test_an_effect_shows_its_own_icon_and_colour():
    reel = scene([dummy(*CENTRE)], script=[{"tick": 1, "enemy": 0, "effect": "odd"}])
    assert draw(reel).coloured((0x12, 0xFE, 0x34), 8).centre == pytest.approx((1000, 1024), abs=4)


def test_a_flag_goes_with_its_carrier_and_its_line_warns_before_it_is_crossed():
    script = [{"tick": 1, "player": 0, "move": [1, 0]}]
    reel = scene(player=CENTRE, ticks=45, flags=[{"at": CENTRE, "leash": 200}], script=script)
    assert coat(reel[:10], palette.FLAG, "flags").rings(CENTRE, 200)
    assert coat(reel, palette.WARNING, "flags").rings(CENTRE, 200)
    flag = draw(reel).changes(draw(without(reel, "flags")))
    assert flag.centre == pytest.approx((1175, 965), abs=14)


def test_a_warning_shows_over_a_crowd():
    reel = film(ticks=200, players=[{"at": [900, 1000]}], enemies=[{"kind": "guardian", "at": CENTRE}])
    warned = until(reel, events.WINDUP, 5)
    (mark,) = warned[-1].telegraphs
    on_the_ring = (float(mark["x"] + mark["radius"]), float(mark["y"]))
    covering = warned[-1].enemies.copy()
    covering["x"], covering["y"] = on_the_ring
    assert draw([replace(warned[-1], enemies=covering)]).coloured(palette.DANGER).near(on_the_ring, 4)
