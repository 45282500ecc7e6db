"""`Services` holds all that a screen may use. A part of a screen takes only the members that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.audio.sound import Sound
from game.content.catalog import Content
from game.content.media import Media
from game.gfx import art
from game.i18n import _
from game.ui.kit.gamepad import Gamepad
from game.ui.kit.held import Held
from game.ui.kit.menu import Menu
from game.ui.kit.notices import Notices
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.services.capture import Capture
from game.ui.services.kernels import KernelLoader, LoadingScreen
from game.ui.services.live import Outputs
from game.ui.services.profile import Profile
from game.ui.services.settings import Settings
from game.ui.services.timings import Timings
from game.view import DEFAULT_LAYERS


@dataclass
class Services:
    """A window has one `Services`, which all its screens share."""

    screens: ScreenStack
    held: Held
    gamepad: Gamepad
    notices: Notices
    sound: Sound
    capture: Capture
    timings: Timings
    profile: Profile
    kernels: KernelLoader
    content: Content  # Replaced whenever the data files change.
    data: Sequence[Path]  # The folders given by --data, each overriding the ones before.
    layers: frozenset[str] = DEFAULT_LAYERS

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def outputs(self) -> Outputs:
        return Outputs(self.capture, self.timings, self.sound, self.profile)

    def when_compiled(self, action: Action) -> None:
        """Calls an `action` that needs the kernels: now, or after a loading screen that can be cancelled."""
        if self.kernels.ready:
            action()
        else:
            self.screens.open(LoadingScreen(self.screens, self.kernels, action))

    def use_media(self, media: Media) -> None:
        art.use(media)
        self.sound.use(media)

    def toggle_layer(self, layer: str) -> None:
        self.layers ^= {layer}


class GameScreen(Screen):
    """A screen that uses `Services`."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.screens)
        self.services = services

    def adopt_content(self) -> None:
        """Called after the data files were reloaded into `services.content`."""

    def open_menu(self, title: str, words: str, choices: Sequence[Choice], escapable: bool = True) -> None:
        self.screens.open(Menu(self.screens, title, words, choices, escapable))

    def open_pause_menu(self, *choices: Choice) -> None:
        self.open_menu(_("Paused"), "", [Choice("Resume", _("Resume"), None), *choices])
