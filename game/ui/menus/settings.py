"""Settings and key bindings."""

from functools import partial

import pygame
from pygame import Rect

from game.render import palette
from game.render.text import write
from game.ui.keys import cap_of
from game.ui.kit.screen import dim
from game.ui.services import GameScreen, Services
from game.ui.settings import ACTIONS

_SWITCHES = {
    "fullscreen": "Fullscreen",
    "shake": "Screen shake",
    "flashes": "Flashes",
    "auto_fire": "Auto-fire",
}


class SettingsScreen(GameScreen):
    """Changes the settings, each as it is clicked."""

    see_through = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._rebinding = ""

    def handle(self, event: pygame.Event, action: str) -> None:
        if not (self._rebinding and event.type == pygame.KEYDOWN):
            return super().handle(event, action)
        if event.key != pygame.K_ESCAPE:
            name = cap_of(event)
            self.services.profile.change_settings(
                keys=self.services.settings.rebound(self._rebinding, event.scancode, name)
            )
        return self._await_key("")

    def draw(self, surface: pygame.Surface) -> None:
        ui, settings = self.ui, self.services.settings
        dim(surface)
        ui.panel(Rect(150, 100, 980, 520))
        write(surface, "Settings", (184, 144), 28, palette.GOLD, bold=True)
        write(surface, f"Volume  {settings.volume:.0%}", (184, 204), 15)
        ui.slider(Rect(178, 220, 240, 26), "Volume", settings.volume, (0, 1, 0.05), self._set_volume)
        for number, (name, label) in enumerate(_SWITCHES.items()):
            ui.checkbox(
                Rect(184, 274 + 44 * number, 220, 30),
                name,
                label,
                getattr(settings, name),
                partial(self._switch, name),
            )
        ui.heading("Keys  ·  click one, then press its new key", pygame.Rect(470, 176, 500, 20))
        for number, (action, binding) in enumerate(ACTIONS.items()):
            row = Rect(470 + 326 * (number // 8), 206 + 40 * (number % 8), 300, 34)
            write(surface, binding.label, row.midleft, 15)
            waiting = action == self._rebinding
            words = "press a key…" if waiting else settings.key_name(action)
            ui.button(
                Rect(row.right - 130, row.top, 130, 34),
                f"key {action}",
                words,
                partial(self._await_key, action),
                on=waiting,
            )
        write(
            surface,
            "The arrows also move, and the right mouse button also dashes.",
            (470, 578),
            14,
            palette.DIM,
        )
        ui.button(
            Rect(966, 560, 130, 36),
            "Reset keys",
            "Reset keys",
            lambda: self.services.profile.change_settings(keys={}),
        )
        ui.button(Rect(184, 556, 200, 44), "Done", "Done", self.escape, main=True, size=17)

    def _await_key(self, action: str) -> None:
        self._rebinding, self.wants_raw_keys = action, bool(action)

    def _switch(self, name: str, on: bool) -> None:
        self.services.profile.change_settings(**{name: on})

    def _set_volume(self, volume: float) -> None:
        if volume != self.services.settings.volume:
            self.services.profile.change_settings(volume=volume)
            self.services.sound.play("hit")
