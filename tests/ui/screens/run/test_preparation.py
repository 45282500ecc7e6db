"""The shop draws the next wave's slow pictures, so that the fight does not stall on them."""

from itertools import count
from time import sleep
from unittest.mock import patch

import pygame

from game.campaign.run import Run
from game.content.catalog import Content
from game.gfx import art
from game.match.wave import WaveMatch
from game.render.ground import layer
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.shop import ShopScreen
from tests.driver import Driver
from tests.scenes import CONTENT


def test_after_the_shop_a_fight_paints_no_ground_and_looks_the_same():
    data = CONTENT.to_data()
    data["looks"] |= {"glade": {"props": ["grass"]}}
    data["arenas"]["court"] |= {"look": "glade"}
    game = Driver(content := Content.from_data(data), size=(480, 270))

    def first_frame():
        run = Run.begin(content, 7)
        with patch.object(layer, "paint_chunk", wraps=layer.paint_chunk) as painting:
            game.open(BattleScreen, WaveMatch(run, 0), run.briefing(0))
        return painting.call_count, pygame.image.tobytes(game.app.surface, "RGB")

    art._empty_caches()
    painted, picture = first_frame()
    art._empty_caches()
    run = Run.begin(content, 7)
    run.state.seats[0].offers = []
    shop = game.open(ShopScreen, run, 0, print)
    with (
        patch.object(shop.inspector, "update"),  # The previews are slow, and have no part in this.
        patch.object(layer, "paint_chunk", wraps=layer.paint_chunk) as painting,
    ):
        for frame in count():
            before = painting.call_count
            shop.update(1 / 60)
            assert painting.call_count - before <= 1 and frame < 1000
            if painting.call_count > 3 * painted:
                break
            sleep(0 if painting.call_count else 0.002)  # The props are drawn first, on another thread.
    assert painted > 20 and first_frame() == (0, picture)
    game.app.finish()
