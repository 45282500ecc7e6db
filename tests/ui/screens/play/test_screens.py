"""What the battle and the sandbox say and show, at every size and in both languages."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.campaign.run import Run
from game.content.catalog import load_content
from game.gfx import palette
from game.gfx.painter import Painter
from game.i18n import shipped_text
from game.match.wave import WaveMatch
from game.render.hud.bars import BRASS, view_of
from game.render.hud.minimap import minimap_place
from game.render.raster.pixels import new_surface
from game.sim.io import commands as c
from game.sim.io.snapshot import SPAWN_MARK, TELEGRAPH
from game.ui.kit.keys import RIGHT_BUTTON
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.play.edge_markers import draw_edge_markers
from game.ui.screens.sandbox.sandbox import Sandbox
from game.view import Camera
from tests.driver import Driver
from tests.render.pictures import Picture, film
from tests.scenes import CONTENT, HOMING, SPARK, content_with
from tests.ui.fit import SIZES, assert_fits, everywhere, texts

SHIPPED = load_content()


def battle(game, content, waves_cleared=0):
    run = Run.begin(content, 1)
    run.state.waves_cleared = waves_cleared
    match = WaveMatch(run, 0)
    return game.open(BattleScreen, match, run.briefing(0), lambda: None, lambda: None), match


def bind_long_names(game):
    keys = {
        "up": (pygame.KSCAN_SPACE, "Space"),
        "left": (pygame.KSCAN_LSHIFT, "Left Shift"),
        "dash": (RIGHT_BUTTON, ""),
        "right": (pygame.KSCAN_BACKSPACE, "Backspace"),
    }
    game.services.profile.change_settings(keys=keys)


@everywhere
def test_every_waves_banner_fits(size, language, monkeypatch):
    game = Driver(SHIPPED, size=size, language=language)
    if size != SIZES[0] or language != "en":  # The ground has no text, so one case paints it for all.
        monkeypatch.setattr("game.render.ground.layer._LEVELS", ())
    for cleared, wave in enumerate(sorted(SHIPPED.waves.values(), key=lambda wave: wave.order)):
        screen, _match = battle(game, SHIPPED, cleared)
        assert_fits(game)
        assert cleared or shipped_text(wave.display_name) in texts(game)
        screen.close()


@everywhere
def test_the_busiest_battle_fits(size, language):
    game = Driver(SHIPPED, size=size, language=language)
    bind_long_names(game)
    screen, match = battle(game, SHIPPED)
    match.command(c.SetWand(0, (HOMING,) * 20 + (SPARK,)))
    screen.update(0.02)
    renderer = screen.area.live.renderer
    enemies, status = renderer.snapshot.enemies.copy(), renderer.snapshot.battle
    enemies["target"] = 0
    status = status._replace(phase=1, gold=12345, overtime=True, goals=(("clear", 120), ("survive", 9000)))
    renderer.snapshot = replace(renderer.snapshot, enemies=enemies, battle=status)
    assert_fits(game)
    assert shipped_text("Guardian") in texts(game)
    game.press("escape")
    assert_fits(game)


@everywhere
def test_the_sandbox_and_its_shop_fit(size, language):
    game = Driver(SHIPPED, size=size, language=language)
    screen = game.open(Sandbox)
    assert_fits(game)
    screen.match.command(c.SetWand(0, (HOMING,) * 20 + (SPARK,)))
    game.ticks(1)
    game.press("tab")
    assert_fits(game)
    bind_long_names(game)
    assert_fits(game)
    assert "spawn dummy" in game.ids()


@pytest.mark.parametrize(
    ("required", "said"),
    [
        ([], []),
        ([False], ["The camp guards a card, but leaves when time runs out."]),
        ([False, False], ["Each camp guards a card, but leaves when time runs out."]),
        ([True], ["The camp stays to the end."]),
        ([True, False], ["Camps guard a card. Some leave when time runs out, and some stay."]),
    ],
)
def test_the_banner_says_what_is_true_of_the_waves_camps(game, required, said):
    camps = [{"kind": "guardian", "required": each} for each in required]
    wave = CONTENT.to_data()["waves"]["wave_01"] | {"camps": camps}
    battle(game, content_with(waves={"wave_01": wave}))
    assert [words for words in texts(game) if "camp" in words.lower()] == said


def test_each_bound_key_or_button_has_a_cap_of_its_own(game):
    bind_long_names(game)
    game.open(Sandbox)
    shown = "|".join(["", *texts(game)])
    assert "|Space|Left Shift|S|Backspace|move|" in shown and "|Left click|cast|Right click|dash|" in shown


@pytest.mark.parametrize("size", [(800, 450), (1920, 1080)])
def test_every_spawn_warning_is_in_clear_view_or_has_a_marker_toward_it(size):
    empty, camera, surface = film(ticks=0)[0], Camera(2000, 2000), new_surface(size)
    paint = Painter(surface)
    room = view_of(paint.area)
    seen = [(0, 0), (600, 0), (-600, -280)]
    unseen = [(700, 0), (-700, 0), (0, -345), (-500, 340), (1500, 1500), (-1900, -600)]
    for way in (*seen, *unseen):
        surface.fill(palette.PANEL)
        warning = np.array([(SPAWN_MARK, 2000 + way[0], 2000 + way[1], 20, 0, 0, 0, 0.5)], TELEGRAPH)
        draw_edge_markers(paint, replace(empty, telegraphs=warning), camera, room)
        marker = Picture(surface, camera).coloured(palette.DANGER)
        assert bool(marker) == (way in unseen), way
        if marker:
            assert paint.pixels(room.inflate(-8, -8)).contains(marker.box)
            toward = pygame.Vector2(marker.centre) - (2000, 2000)
            assert toward.length() > 150 and toward.normalize().dot(pygame.Vector2(way).normalize()) > 0.95


def test_the_minimap_fades_in_play_when_an_enemy_is_under_it(game):
    screen = game.open(Sandbox)
    game.ticks(60)
    lens = screen.area.live.view.camera.lens(game.app.surface.size)
    edge = minimap_place(game.app.ui.area, screen.match.snapshot.scenery).midtop
    assert game.app.surface.get_at(edge)[:3] == BRASS
    screen.match.command(c.Spawn("dummy", lens.to_world(1240, 650)))
    game.ticks(1)
    assert game.app.surface.get_at(edge)[:3] != BRASS
