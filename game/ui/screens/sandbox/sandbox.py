"""The sandbox screen, which also plays any scenario file that has no goal."""

import pygame

from game.content.editing.document import Document
from game.content.editing.folder import SCENES
from game.content.schema.scenario import Scenario
from game.i18n import _, pgettext
from game.match.local import LocalMatch
from game.scenario.shipped import shipped_scenario
from game.scenario.staging import scene_of
from game.sim.io.commands import ReplaceContent, SetWand
from game.ui.kit.prompt import Prompt
from game.ui.kit.widgets import Choice
from game.ui.screens.common.layer_keys import layer_keys, layer_keys_width
from game.ui.screens.designer.saving import folders_to_design, save
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.play.top_bar import Hint, draw_top_bar, fight_hints
from game.ui.screens.sandbox.debug_shop import DebugShop
from game.ui.services.services import GameScreen, Services

_RESTART_DELAY = 0.8  # Seconds from the player's death until the restart menu opens.


class Sandbox(GameScreen):
    """Plays a scenario, with the debug shop on top."""

    uses_arrow_keys = is_a_fight = True

    def __init__(self, services: Services, scenario: Scenario | None = None, seed: int | None = None) -> None:
        super().__init__(services)
        self._scenario, self._seed = scenario or shipped_scenario("sandbox"), seed
        self.shop: DebugShop | None = None
        self.shop_open = False
        self._restart()

    def handle(self, event: pygame.Event, action: str) -> None:
        if action == "shop" and self.shop:
            self.shop_open = self.area.centred = not self.shop_open
            self.shop.set_open(self.shop_open)
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        if self.area.has_player and self.area.player["hp"] <= 0:
            self._seconds_dead += seconds
            if self._seconds_dead > _RESTART_DELAY:
                self.open_menu(_("You fell"), "", self._exit_choices(), escapable=False)

    def draw(self, surface: pygame.Surface) -> None:
        self.area.draw(surface, with_wand=not self.shop_open)
        settings = self.services.settings
        hints = [
            *fight_hints(settings),
            Hint((settings.prompt("shop"),), pgettext("hint", "shop")),
            Hint((settings.key_name("record"),), pgettext("hint", "rec")),
            Hint((settings.key_name("clip"),), pgettext("hint", "clip")),
        ]
        corner, room = draw_top_bar(self.ui.paint, hints, layer_keys_width(self.services))
        layer_keys(self.services, corner)
        if self.shop and self.shop_open:
            self.shop.draw(room)

    def escape(self) -> None:
        self.open_pause_menu(
            Choice("Settings", _("Settings"), lambda: self.screens.open(SettingsScreen(self.services))),
            Choice("Save as a scene", _("Save as a scene"), self._ask_for_a_name),
            *self._exit_choices(),
        )

    def lose_focus(self) -> None:
        self.escape()

    def adopt_content(self) -> None:
        self.match.command(ReplaceContent(self.services.content))

    def _ask_for_a_name(self) -> None:
        self.screens.open(Prompt(self.screens, _("Save as a scene"), "my_scene", self._save_as_scene))

    def _save_as_scene(self, id_: str) -> None:
        document = Document(*folders_to_design(self.services.data))
        scene = scene_of(self.match.snapshot, self.match.content, self._scenario)
        if self.shop and not self.shop.cheats.invulnerable:  # The open shop's protection is not saved.
            scene["players"][self.match.seat].pop("invulnerable", None)
        document.create(SCENES, id_, scene)
        save(self.services, document)

    def _exit_choices(self) -> list[Choice]:
        return [Choice("Restart", _("Restart"), self._restart), Choice("Leave", _("Leave"), self.close)]

    def _restart(self) -> None:
        """Restarts the scenario, but keeps the player's wand and cheats."""
        before = self.shop
        self.match = LocalMatch.of_scenario(self._scenario, self.services.content, self._seed)
        self.area = PlayArea(self.services, self.match)
        self.area.centred, self._seconds_dead = self.shop_open, 0.0
        self.shop = DebugShop(self.services, self.match, self.area) if self.area.has_player else None
        if before and self.shop:
            self.shop.cheats = before.cheats
            self.match.command(SetWand(self.match.seat, before.wand.wand.cards))
            self.shop.set_open(self.shop_open)
