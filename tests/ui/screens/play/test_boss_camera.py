from math import atan2

import pytest

from game.campaign.run import Briefing
from game.match.local import LocalMatch
from game.ui.screens.play.battle import BattleScreen
from tests.bosses import ENTRANCE, START, boss_world, until
from tests.driver import Driver


def test_a_cast_flies_to_the_pointer_while_the_camera_is_zoomed_out_for_a_boss():
    world = boss_world({"speed": 0}, camps=[{"kind": "ogre", "at": [2300, 2520]}])
    until(world, ENTRANCE)
    game = Driver(world.content, size=(800, 450))
    screen = game.open(BattleScreen, LocalMatch(world), Briefing(1, 1, "", 0, (True,), False, False))
    camera = screen.area.live.view.camera
    assert camera.span > 1280 and camera.y > START[1]
    game.point(target := game.on_screen(screen.area.live, 2300, 2520))
    game.mouse_down(target)
    game.ticks(3)
    (bolt,) = world.snapshot().bullets
    assert atan2(bolt["vy"], bolt["vx"]) == pytest.approx(atan2(520, 300), abs=0.01)
