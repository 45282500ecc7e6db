"""The sandbox, and any scenario played live."""

from typing import TYPE_CHECKING

import pygame

from game.content.schema.scenario import Scenario
from game.scenario.runner import ScenarioRunner
from game.scenario.shipped import shipped_scenario
from game.sim.commands import SetWand
from game.ui.kit.screen import Menu, Screen
from game.ui.kit.zones import Action
from game.ui.menus.settings import SettingsScreen
from game.ui.play.debug_shop import DebugShop
from game.ui.play.play_area import PlayArea, layer_keys

if TYPE_CHECKING:
    from game.ui.app import App

_MOURNING = 0.8  # Seconds from death to the offer of a restart.


class Sandbox(Screen):
    steers = True

    def __init__(self, app: "App", scenario: Scenario | None = None, seed: int | None = None) -> None:
        super().__init__(app)
        self._scenario, self._seed = scenario or shipped_scenario("sandbox"), seed
        self.shop: DebugShop | None = None
        self.shop_open = False
        self._restart()

    def handle(self, event: pygame.Event, action: str) -> None:
        if action == "shop" and self.shop:
            self.shop_open = self.area.centred = not self.shop_open
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        if self.area.has_player and self.area.live.snapshot.players[0]["hp"] <= 0:
            self._dead_for += seconds
            if self._dead_for > _MOURNING:
                self.app.open(Menu(self.app, "You fell", "", self._ways_out(), escapable=False))

    def draw(self, surface: pygame.Surface) -> None:
        self.area.draw(surface, with_wand=not self.shop_open)
        name = self.app.settings.key_name
        self.area.draw_controls((name("shop"), "debug shop"), (name("record"), "rec"), (name("clip"), "clip"))
        layer_keys(self.app, 790, 8)
        if self.shop and self.shop_open:
            self.shop.draw(surface)

    def escape(self) -> None:
        self.app.open(
            Menu(
                self.app,
                "Paused",
                "",
                [
                    ("Resume", None),
                    ("Settings", lambda: self.app.open(SettingsScreen(self.app))),
                    *self._ways_out(),
                ],
            )
        )

    def lose_focus(self) -> None:
        self.escape()

    def adopt_content(self) -> None:
        self.area.adopt_content()

    def _ways_out(self) -> list[tuple[str, Action | None]]:
        return [("Restart", self._restart), ("Leave", lambda: self.app.close(self))]

    def _restart(self) -> None:
        """The scene starts again, but the wand that was built is kept."""
        runner, before = ScenarioRunner(self._scenario, self.app.content, self._seed), self.shop
        self.area = PlayArea(self.app, runner.world, runner.next_commands)
        self.area.centred, self._dead_for = self.shop_open, 0.0
        self.shop = DebugShop(self.app, self.area) if self.area.has_player else None
        if before and self.shop:
            self.shop.cheats = before.cheats
            self.area.pending += [SetWand(0, before.wand.wand.cards), before.cheats]
