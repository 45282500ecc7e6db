from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.gfx.painter import Painter
from game.recording.tables import TABLES
from game.render.hud.fading import fading, things_to_see
from game.sim.core.columns import ABSENT
from game.sim.io.snapshot import FAN, LANE
from game.view import Lens
from tests.scenes import CONTENT, dummy, perform

PANEL = pygame.Rect(100, 100, 50, 50)


@pytest.mark.parametrize(
    ("thing", "faded"),
    [((125, 125, 5), 0.72), ((76, 125, 10), 0.36), ((125, 181, 10), 0.18), ((188, 125, 10), 0)],
)
def test_a_panel_fades_as_a_thing_comes_within_28_units(thing, faded):
    surface = pygame.Surface((200, 200))
    with fading(Painter(surface, 1), PANEL, np.array([thing], float).T):
        surface.fill("white", PANEL)
    assert surface.get_at(PANEL.center).r == pytest.approx(255 * (1 - faded), abs=1.5)


@pytest.mark.parametrize("shape", [FAN, LANE])
def test_a_pointed_warning_counts_along_its_length_and_a_player_who_left_not_at_all(shape):
    snapshot = perform(
        players=[{"at": [10, 20]}, {"at": [90, 90]}], enemies=[dummy(200, 300)]
    ).world.snapshot()
    snapshot.players["tags"][1] |= ABSENT
    warning = np.zeros(1, TABLES["telegraphs"])
    warning[["shape", "x", "y", "radius", "dx", "dy"]] = (shape, 100, 100, 60, 0.6, 0.8)
    seen = things_to_see(replace(snapshot, telegraphs=warning), Lens(2, 1000, -500)).T
    x, y, *_ = snapshot.players[["x", "y"]][0].tolist()
    in_world = [(x, y, 14), (200, 300, CONTENT.enemies["dummy"].radius)]
    in_world += [(106, 108, 10), (118, 124, 10), (130, 140, 10)]
    assert seen == pytest.approx(2 * np.array(in_world) + (1000, -500, 0))
