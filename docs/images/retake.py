"""Takes the manual's pictures of the setup, the shop and the designer's first tab, on the shipped data.

Run it from the project's folder, and look at the pictures before you commit them:

    python -m docs.images.retake
"""

import os
import tempfile
from contextlib import chdir
from pathlib import Path

import pygame
from PIL import Image

from game.campaign.run import Run
from game.content.catalog import Content, load_content
from game.ui.screens.designer.screen import Designer
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.run.shop import ShopScreen
from tests.driver import Driver
from tests.ui.screens.designer.steps import facts

_SHOP = {
    "gold": 74,
    "wand": [
        "modifier_homing",
        "modifier_damage",
        "circuit_fork",
        "fire_bolt",
        "modifier_twin",
        "frost_bolt",
    ],
    "bag": ["spark_bolt", "modifier_pierce_plus"],
    "offers": ["modifier_bounce", "chain_lightning", "modifier_lifetime", "glaive", "blast"],
    "upgrades": {"slot": 2, "regen": 2, "health": 2, "power": 2},
    "relics": ["powder_keg", "thunderstone"],
}


def _save(game: Driver, name: str) -> None:
    game.app.frame(0)
    picture = Image.frombytes("RGB", game.app.surface.size, pygame.image.tobytes(game.app.surface, "RGB"))
    picture.save(Path(__file__).with_name(f"{name}.png"), optimize=True)
    game.app.finish()


def _setup(content: Content) -> None:
    game = Driver(content)
    for start, difficulty, waves in (
        ("apprentice", "easy", 17),
        ("apprentice", "normal", 13),
        ("duelist", "normal", 7),
    ):
        state = Run.begin(content, 1, 1, start, difficulty).state
        state.waves_cleared = waves
        game.services.profile.add_progress(state, 0)
    RunFlow(game.services).set_up()
    game.point((0, 0))
    _save(game, "setup")


def _shop(content: Content) -> None:
    game, run = Driver(content), Run.begin(content, 1)
    run.state.waves_cleared = 5
    for name, value in _SHOP.items():
        setattr(run.state.seats[0], name, value)
    shop = game.open(ShopScreen, run, 0, print)
    game.point((0, 0))
    while not shop.advisor.is_done:
        shop.update(0)
    game.ticks(100)
    _save(game, "shop")


def _designer(content: Content) -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("my-mod").mkdir()
        game = Driver(content, Path("my-mod"))
        game.open(Designer)
        game.point("entry lance")
        game.send(pygame.MOUSEWHEEL, x=0, y=-4)
        game.ticks(30)
        game.click("entry modifier_homing")
        facts(game)
        game.point((0, 0))
        game.ticks(48)
        _save(game, "designer")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPELLFORGE_HOME"] = home
        for take in (_setup, _shop, _designer):
            take(load_content())
