"""Everything that the renderer draws, between two ticks."""

from dataclasses import replace

import numpy as np
import pytest

from game.gfx import palette
from game.i18n import set_language
from game.render.effects.words import Rank, Word, lettering, ribbon, tag
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.sim.core import events
from game.sim.core.columns import GOING_HOME, INVADED
from game.sim.io import commands as c
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK, TELEGRAPH
from game.view import DEFAULT_LAYERS, LAYERS, Camera, Circle, Heat, Notes, View
from tests.pictures.compare import assert_looks_like
from tests.pictures.tour import CONTENT, LARGE
from tests.render.flights import EVERY_FLIGHT, FLIGHTS
from tests.render.pictures import film
from tests.scenes import BOUNCE, HOMING, SPARK, dummy

NEAR = Camera(1000, 1000)


def picture(reel, camera=NEAR, size=LARGE, layers=DEFAULT_LAYERS, **notes):
    """By default the zoom and the scale are both 1.5, so that code which ignores either is seen."""
    view, surface = View(camera, Notes(**notes), frozenset(layers)), new_surface(size)
    renderer = Renderer(reel[0], view.notes.whole_paths)
    renderer.shake = True
    for snapshot in reel[1:]:
        renderer.feed(snapshot)
    renderer.draw(surface, view, share=0.3, aim=(1200, 800))
    return surface


def test_each_body_and_warning_looks_right():
    kinds = [kind for kind in CONTENT.enemies if kind != "warden"]
    enemies = [{"kind": kind, "at": [440 + 90 * n, 760], "hp": 5 + 4 * n} for n, kind in enumerate(kinds)]
    enemies.append({"kind": "warden", "at": [1450, 1000], "hp": 1200})
    effects = ("burn", "slow", "stun", "brittle")
    script = [
        {"tick": 1, "enemy": n, "effect": effect} for n in range(0, 12, 2) for effect in effects[n % 3 :: 2]
    ]
    elite = c.Spawn("bulwark", (700, 950), elite=True)
    reel = film(CONTENT, [elite], ticks=8, players=[{"at": [1000, 1000]}], enemies=enemies, script=script)
    warnings = [
        (SPAWN_MARK, 500, 1200, 30, 0, 0, 0, 0.3),
        (CIRCLE, 700, 1200, 90, 0, 0, 0, 0.6),
        (FAN, 880, 1150, 160, 0.8, 0.6, 70, 0.7),
        (FAN, 1100, 1150, 120, 0.6, 0.8, 0, 0.4),
        (LANE, 1250, 1280, 200, 0.8, -0.6, 0, 0.6),
    ]
    reel[-1] = replace(reel[-1], telegraphs=np.array(warnings, TELEGRAPH))
    assert_looks_like("bodies", picture(reel, layers=()))


@pytest.fixture(scope="module")
def volleys():
    wands = (
        [HOMING, BOUNCE, "circuit_fan", "fire_bolt", SPARK, "frost_bolt"],
        ["modifier_curve", "circuit_fork", "heavy_orb", "scatter"],
    )
    players = [
        {"at": [650, 900 + 200 * n], "wand": wand, "infinite_mana": True} for n, wand in enumerate(wands)
    ]
    script = [{"tick": tick, "player": n, "cast": [900, 750]} for tick in range(1, 80, 24) for n in (0, 1)]
    script.append({"tick": 70, "player": 0, "dash": [-1, -1]})
    enemies = [
        dummy(1000, 1000),
        dummy(1200, 850, velocity=[0, 60]),
        {"kind": "guardian", "at": [1150, 1200]},
        {"kind": "shooter", "at": [800, 1330]},
        {"kind": "warden", "at": [1450, 1150], "hp": 800},
    ]
    return film(CONTENT, ticks=80, arena="court", players=players, enemies=enemies, script=script)


def test_bolts_and_their_layers_look_right(volleys):
    assert_looks_like("bolts", picture(volleys, hud=True))
    assert_looks_like("bolts-close", picture(volleys, Camera(950, 1050, 700), (1280, 720), LAYERS, seat=1))
    assert_looks_like("bolts-far", picture(volleys, Camera(1200, 800, 3400), (1280, 720), whole_paths=True))


def test_each_way_of_flying_looks_right():
    assert_looks_like("flights", picture(film(FLIGHTS, **EVERY_FLIGHT), layers={*DEFAULT_LAYERS, "circles"}))


def test_notes_look_right(volleys):
    notes = {
        "title": "A title",
        "caption": "A caption, with 中文 in it",
        "legend": ((palette.GOLD, "First"), (palette.LEASH, "Second")),
        "circles": (
            Circle(1300, 900, 90, palette.GOLD, "Open"),
            Circle(1350, 1100, 60, palette.HEAL, "", True),
        ),
        "heat": Heat(450, 1000, 24, 8, bytes(range(0, 256, 4)), "Time to hit", 2.5),
        "scale_bar": True,
    }
    assert_looks_like("notes", picture(volleys[:2], layers=(), **notes))


def test_each_kind_of_leash_looks_right():
    enemies = [
        {"kind": "caravan", "at": [450, 1250], "velocity": [18, 0]},
        {"kind": "escort", "at": [520, 1330], "follows": 0},
        {"kind": "stoneback", "at": [700, 800], "home": [460, 680], "hp": 200},
        {"kind": "guardian", "at": [1130, 1180], "home_ground": "home_ground"},
        {"kind": "usurper", "at": [1250, 780], "home": [1520, 720], "hp": 200},
        {"kind": "guardian", "at": [1500, 1250], "home": [1710, 1250]},
    ]
    commands = [c.Spawn("guardian", (1000, 650), camp=0), c.Knockback(5, (-250, 0), player=0)]
    reel = film(CONTENT, commands, ticks=50, players=[{"at": [1000, 1000]}], enemies=enemies)
    assert_looks_like("leashes", picture(reel, Camera(1000, 1000, 1700)))


def test_flags_and_a_party_look_right():
    places = ([600, 900], [1300, 850], [1000, 1050], [700, 1200])
    flags = [{"at": at, "leash": 130, "effects": ["banner"]} for at in (places[0], [1000, 800], [1300, 1200])]
    script = [{"tick": 1, "player": 0, "move": [1, 0.4]}]
    enemies = [{"kind": "hunter", "at": [1550, 750]}, {"kind": "shooter", "at": [1000, 1300]}]
    reel = film(
        CONTENT, ticks=25, players=[{"at": at} for at in places], flags=flags, enemies=enemies, script=script
    )
    players, flags = reel[-1].players.copy(), reel[-1].flags.copy()
    players["hp"], players["revival"][3] = (100, 60, 25, 0), 0.6
    flags[["state", "x", "y", "vx", "vy"]][2] = GOING_HOME, 1400, 1150, -900, 450
    reel[-1] = replace(reel[-1], players=players, flags=flags)
    set_language("zh_CN")
    assert_looks_like("party-zh", picture(reel, hud=True, seat=2))


# The events of one picture stand in a grid. Each has the fields that differ from the usual ones.
EVENTS = {
    "hits": [
        (events.HIT, {}), (events.HIT, {"flag": True}), (events.DAMAGE, {}), (events.KILL, {}),
        (events.HEAL, {}), (events.SHRUG, {}), (events.BLOCK, {}), (events.BLAST, {}),
        (events.REACTION, {}), (events.SPREAD, {}), (events.DASH, {}), (events.DASH, {"player": -1}),
    ],
    "rings": [
        (events.LEASH_BREAK, {}), (events.WITHDRAW, {}), (events.FLAG_TAKEN, {}), (events.FLAG_DROPPED, {}),
        (events.FLAG_HOME, {}), (events.LEAVE, {}), (events.REJOIN, {}), (events.REVIVE, {}),
        (events.SLAM, {}), (events.SLAM, {"player": -1}), (events.HURT, {}), (events.DEATH, {}),
    ],
    "great": [
        (events.LOOT, {}), (events.GROW, {}), (events.PHASE, {}), (events.KILL, {"detail": 1}),
        (events.KILL, {"flag": True, "x": 1100, "y": 1220}),
    ],
}  # fmt: skip


@pytest.mark.parametrize("name", EVENTS)
def test_each_events_effect_looks_right(name):
    enemies = [dummy(520, 820), {"kind": "guardian", "at": [3000, 3000]}]
    script = [{"tick": 1, "player": 0, "cast": [0, 3000]}]
    players = [{"at": [100, 3000], "wand": ["fire_bolt"]}]
    reel = film(CONTENT, ticks=10, players=players, enemies=enemies, script=script)
    rows = np.zeros(len(EVENTS[name]), events.EVENT)
    for n, (type_, fields) in enumerate(EVENTS[name]):
        usual = {"type": type_, "x": 520 + 310 * (n % 4), "y": 820 + 200 * (n // 4), "amount": 64, "enemy": n}
        for field, value in (usual | fields).items():
            rows[field][n] = value
    reel[2] = replace(reel[2], events=rows)
    assert_looks_like(f"events-{name}", picture(reel))


def test_floating_words_make_room_for_each_other_and_for_the_player():
    enemies = [{"kind": "guardian", "at": [1000, 1000]}]
    snapshot = film(ticks=0, players=[{"at": [1060, 950]}], enemies=enemies)[0]
    snapshot.enemies["camp"], snapshot.enemies["tags"] = 0, INVADED
    renderer, surface = Renderer(snapshot), new_surface((800, 450))
    renderer.screen_words = [
        Word(Rank.HEADLINE, ("",), ribbon("INTERCEPTED!", 30, palette.GOLD), (400, 200)),
        Word(Rank.NEWS, ("",), tag("Bonus gold", 17, palette.GOLD), (300, 200)),
        Word(Rank.REMARK, ("",), lettering("Blocked", 17, palette.STEEL), (400, 260)),
    ]
    renderer.draw(surface, View(Camera(1000, 1000, 800)))
    assert_looks_like("floating-words", surface)
