"""A frame is the same picture at any size, in the viewer's language, and its panels hide nothing."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.export.demos import turn_radius
from game.export.film import pictures
from game.gfx import draw_log, palette
from game.i18n import set_language
from game.render.hud import panels
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.scenario.shipped import shipped_scenario
from game.sim.core import events
from game.sim.core.columns import RETURNING, SHOVED
from game.sim.io.snapshot import BULLET, CIRCLE, LANE, TELEGRAPH
from game.view import Camera, Heat, Notes, View
from tests.render.pictures import CAMERA, CENTRE, SIZE, draw, film, only_events, until
from tests.scenes import CAMPS, CONTENT, HOMING, SPARK, dummy
from tests.ui.fit import always_everywhere, layout_faults


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


@pytest.fixture(scope="module")
def fight():
    enemies = [{"kind": "guardian", "at": [1200, 1100], "hp": 300}, dummy(800, 850)]
    script = [{"tick": tick, "player": 0, "cast": [1100, 800]} for tick in range(1, 90, 12)]
    return film(ticks=90, players=[{"at": CENTRE, "wand": [HOMING, SPARK]}], enemies=enemies, script=script)


@pytest.mark.parametrize("span", [640, 2000])
@pytest.mark.parametrize("layer", ["arcs", "locks", "leash", "circles"])
def test_a_layer_looks_equally_strong_in_a_frame_of_twice_the_size(fight, layer, span):
    def weight(scale):
        how = {"camera": Camera(*CENTRE, span), "size": (640 * scale, 360 * scale), "scale": scale}
        with_it, bare = draw(fight, layer, **how), draw(fight, **how)
        return np.abs(with_it.rgb.astype(int) - bare.rgb).sum() / scale**2

    assert weight(2) == pytest.approx(weight(1), rel=0.2) and weight(1) > 0


def test_a_health_bar_is_twice_as_thick_at_twice_the_size(fight):
    small, large = (
        draw(fight[:1], size=(SIZE[0] * n, SIZE[1] * n), scale=n).coloured(palette.ENEMY_HEALTH).box
        for n in (1, 2)
    )
    assert (large.width, large.height) == pytest.approx((2 * small.width, 2 * small.height), abs=2)


def test_a_crowd_from_afar_shows_every_bolt_and_arc_from_top_to_bottom():
    bare = film(ticks=1, enemies=[dummy(2000, 2000)])[-1]
    bullets = np.zeros(3600, BULLET)
    bullets["id"], bullets["radius"], bullets["vx"], bullets["target"] = np.arange(3600), 6, 1500, -1
    bullets["caster"], places = -1, np.random.default_rng(1).permutation(3600)
    bullets["x"], bullets["y"] = 200 + 60 * (places % 60), 200 + 60 * (places // 60)
    reel = [bare]
    for tick in range(2, 6):  # Each tick repeats one stretch under new ids.
        bullets = bullets.copy()
        bullets["id"] += 3600
        reel.append(
            replace(bare, tick=tick, bullets=bullets, scenery=bare.scenery._replace(elements=("spark",)))
        )
    how = {"camera": Camera(2000, 2000, 4000), "size": (1000, 1000)}
    empty, bolts, arcs = draw([bare], **how), draw(reel, **how), draw(reel, "arcs", **how)
    clear = [(x, y) for x, y in bullets[["x", "y"]].tolist() if max(abs(x - 2000), abs(y - 2000)) > 90]
    assert all(bolts.at(x, y) != empty.at(x, y) for x, y in clear)
    assert all(arcs.at(x - 14, y) != bolts.at(x - 14, y) for x, y in clear)


def test_a_hit_from_too_far_away_says_so_over_the_enemy():
    players, enemies = (
        [{"at": [1830, 1000], "wand": ["fire_bolt", SPARK]}],
        [{"kind": "guardian", "at": CENTRE}],
    )
    script = [{"tick": tick, "player": 0, "cast": list(CENTRE)} for tick in (1, 40)]
    reel = until(film(CAMPS, ticks=260, players=players, enemies=enemies, script=script), events.SHRUG, 4)
    with draw_log.capture() as written:
        picture = draw(reel)
    assert [mark.words for mark in written.layers[0]] == ["Too far"]
    words = picture.coloured(palette.LEASH, 10)
    assert words.centre[0] == pytest.approx(CENTRE[0], abs=40) and not words.below(CENTRE[1] - 26)
    assert not draw(only_events(reel)).coloured(palette.LEASH, 10)


@pytest.mark.parametrize(
    ("tags", "language", "words"),
    [
        (RETURNING, "en", "Returning"),
        (RETURNING | SHOVED, "en", "Shoved: no interception"),
        (RETURNING | SHOVED, "zh_CN", "被击退：无法截杀"),
    ],
)
def test_a_returning_enemy_says_whether_it_can_be_intercepted(tags, language, words):
    snapshot = film(ticks=0, enemies=[{"kind": "guardian", "at": CENTRE}])[0]
    snapshot.enemies["tags"] |= tags
    set_language(language)
    with draw_log.capture() as taken:
        picture = draw([snapshot], "leash")
    (mark,) = taken.layers[0]
    assert mark.words == words and len(picture.coloured(palette.LEASH_HINT, 10).inside(mark.ink)) > 50


@pytest.mark.parametrize("thing", ["player", "enemy", "shard", "circle", "lane", "bolt", "nothing"])
def test_the_vitals_fade_over_a_player_an_enemy_or_a_threat_and_not_over_ones_own_bolt(thing):
    panel = panels.vitals_place(pygame.Rect((0, 0), SIZE))
    x, y = CAMERA.lens(SIZE).to_world(panel.left + 30, panel.centery)
    players = [{"at": (x, y) if thing == "player" else CENTRE}]
    snapshot = film(ticks=0, players=players, enemies=[dummy(x, y)] * (thing == "enemy"))[0]
    bullets = np.zeros(int(thing in ("shard", "bolt")), BULLET)
    bullets["x"], bullets["y"], bullets["radius"], bullets["hostile"] = x, y, 5, thing == "shard"
    warnings = {
        "circle": [(CIRCLE, x, y - 150, 130, 0, 0, 0, 0)],
        "lane": [(LANE, x, y - 300, 320, 0, 1, 0, 0)],
    }
    snapshot = replace(
        snapshot,
        bullets=bullets,
        telegraphs=np.array(warnings.get(thing, []), TELEGRAPH),
        scenery=snapshot.scenery._replace(elements=("spark",)),
    )
    on_mana = (panel.centerx, panel.bottom - 9)
    shown, bare = (draw([snapshot], hud=on).rgb[on_mana].astype(int) for on in (True, False))
    strength = np.abs(shown - bare).sum() / np.abs(palette.MANA - bare).sum()
    assert strength == pytest.approx(1 if thing in ("bolt", "nothing") else 0.28, abs=0.05)


@always_everywhere
def test_the_notes_of_every_demo_fit_and_are_in_the_viewers_language(size, language):
    set_language(language)
    with draw_log.capture() as taken:
        surface = next(pictures(turn_radius(CONTENT, (2, 3, 6, 12), 350)[0], range(1), 60, size))
        renderer = Renderer(film(ticks=0)[0])
        for scenario in map(shipped_scenario, ("demo-leash", "demo-bounce")):
            for caption in scenario.captions:
                draw_log.begin_layer()
                renderer.draw(surface, View(CAMERA, Notes(scenario.title, caption.text, scale_bar=True)))
        draw_log.begin_layer()
        renderer.draw(surface, View(CAMERA, Notes(heat=Heat(0, 0, 1, 1, b"a", "图", 12.5))))
    assert not layout_faults(taken, surface)
    shown = [mark.words for layer in taken.layers for mark in layer if mark.words]
    assert len(shown) > 30 and any(words.isascii() for words in shown) == (language == "en")


def test_a_mods_title_is_shown_as_typed():
    set_language("zh_CN")
    with draw_log.capture() as taken:
        Renderer(film(ticks=0)[0]).draw(new_surface(SIZE), View(CAMERA, Notes("Paused {0}", "Paused")))
    assert [mark.words for mark in taken.layers[0] if mark.words] == ["Paused {0}", "Paused"]
