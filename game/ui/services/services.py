"""What a screen may use. A part of a screen takes only the members that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.audio.sound import Sound
from game.content.catalog import Content
from game.content.media import Media
from game.gfx import art
from game.ui.kit.held import Held
from game.ui.kit.notices import Notices
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.zones import Action
from game.ui.services.capture import Capture
from game.ui.services.kernels import Kernels, Waiting
from game.ui.services.live import Outputs
from game.ui.services.profile import Profile
from game.ui.services.settings import Settings
from game.ui.services.timings import Timings
from game.view import DEFAULT_LAYERS


@dataclass
class Services:
    """One for each window, shared by all its screens."""

    screens: ScreenStack
    held: Held
    notices: Notices
    sound: Sound
    capture: Capture
    timings: Timings
    profile: Profile
    kernels: Kernels
    content: Content  # Replaced whenever the data files change.
    data: Sequence[Path]  # The folders given by --data, each laid over the last.
    layers: frozenset[str] = DEFAULT_LAYERS

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def outputs(self) -> Outputs:
        return Outputs(self.capture, self.timings, self.sound, self.profile)

    def when_compiled(self, action: Action) -> None:
        """For the way from a menu to anything that steps or draws a world. The player may back out."""
        if self.kernels.ready:
            action()
        else:
            self.screens.open(Waiting(self.screens, self.kernels, action))

    def use_media(self, media: Media) -> None:
        art.use(media)
        self.sound.use(media)

    def toggle_layer(self, layer: str) -> None:
        self.layers ^= {layer}


class GameScreen(Screen):
    """A screen that needs more of the game than the stack and its widgets."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.screens)
        self.services = services

    def adopt_content(self) -> None:
        """The data files changed, and `services.content` is new."""
