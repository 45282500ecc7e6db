"""The window, and the stage that it shows. It imports nothing slow, so that the window opens at once."""

import os
from contextlib import suppress

import pygame
from pygame import Rect
from pygame._sdl2.video import Renderer, Texture

from game.errors import RunError
from game.gfx import sprites
from game.gfx.layout import LEAST_HEIGHT, MOST_HEIGHT

_SMALLEST_WINDOW = (640, 360)
_SHARE_OF_DESKTOP = 0.85
_FRAME = (16, 80)  # Room that a window's borders, its title bar and a task bar may take.
_MOST_FRAMES_A_SECOND = 144
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Or Windows stretches the picture on a dense screen.
    "SDL_RENDER_SCALE_QUALITY": "linear",
    "SDL_IME_SHOW_UI": "1",
}
_NO_DISPLAY = (
    "there is no display to open a window on. These commands need none: "
    "simulate, bench, demo, check, and replay with --out or --verify"
)

Size = tuple[int, int]


def _wide(height: int) -> Size:
    return round(height * 16 / 9), height


def _tallest_in(width: float, height: float) -> int:
    """The height of the largest 16:9 picture that fits."""
    return max(int(min(height, (width + 0.49) * 9 / 16)), 1)


def first_size(desktop: Size) -> Size:
    """About 85% of the desktop. On a small one it is more, to come as near to the least stage as fits."""
    width, height = desktop
    frame_width, frame_height = _FRAME
    usual = _tallest_in(width * _SHARE_OF_DESKTOP, height * _SHARE_OF_DESKTOP)
    return _wide(min(max(usual, LEAST_HEIGHT), _tallest_in(width - frame_width, height - frame_height)))


class Window:
    """Shows the stage, a 16:9 surface of the window's own pixels, with bars round it.

    Three measures meet here: the stage's pixels, the window's pixels, and the points in which the system
    gives sizes and the pointer. A Mac has two pixels to a point.
    """

    def __init__(self, size: Size | None = None) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        try:
            self._native = _open(size)
            self._renderer = Renderer(self._native, vsync=True)
        except RuntimeError as error:  # Both of pygame's kinds of error.
            raise RunError(f"{_NO_DISPLAY} ({error})") from None
        self.most_height = MOST_HEIGHT  # Less on a slow machine. It takes effect at the next `fit`.
        self.fullscreen = False
        self.stage = pygame.Surface((1, 1), depth=32)
        self._clock = pygame.Clock()
        self._crosshair = False
        self.fit()

    def fit(self) -> None:
        """Follows the window's size. `stage` is a new surface whenever its own size changes."""
        pixels = self._renderer.get_viewport()
        self._place = Rect((0, 0), _wide(_tallest_in(*pixels.size)))
        self._place.center = pixels.center
        points_wide, _points_high = self._native.size
        self._density = max(pixels.width, 1) / max(points_wide, 1)
        size = _wide(min(max(self._place.height, LEAST_HEIGHT), self.most_height))
        if size != self.stage.size:
            self.stage = pygame.Surface(size, depth=32)
            self._texture = Texture.from_surface(self._renderer, self.stage)

    def resize(self, size: Size) -> None:
        self._native.size = size
        self.fit()

    def events(self, patience: float = 0.0) -> list[pygame.Event]:
        """What has happened since the last call, with the pointer in the stage's pixels.

        If nothing has, it waits for up to `patience` seconds.
        """
        events = pygame.event.get()
        if patience and not events and (first := pygame.event.wait(round(1000 * patience))):
            events = [first, *pygame.event.get()]
        if any(event.type == pygame.RENDER_DEVICE_RESET for event in events):  # Every texture was lost.
            self._texture = Texture.from_surface(self._renderer, self.stage)
        self.fit()
        for event in events:
            if event.type in _POINTER_EVENTS:
                event.pos = self._on_stage(*event.pos)
        return events

    def show(self) -> None:
        """Puts the stage on the screen, and waits for the next frame: a driver may ignore vsync."""
        self._texture.update(self.stage)
        self._renderer.clear()
        self._texture.draw(dstrect=self._place)
        self._renderer.present()
        self._clock.tick(min(max(60, *pygame.display.get_desktop_refresh_rates()), _MOST_FRAMES_A_SECOND))

    def hide(self) -> None:
        self._native.hide()

    def set_fullscreen(self, wanted: bool) -> None:
        """Raises `pygame.error` where there is none."""
        if wanted and not self.fullscreen:
            self._native.set_fullscreen(desktop=True)
        elif self.fullscreen and not wanted:
            self._native.set_windowed()
        self.fullscreen = wanted

    def set_crosshair(self, wanted: bool) -> None:
        if wanted != self._crosshair:
            self._crosshair = wanted
            with suppress(pygame.error):  # Not every video driver has cursors.
                pygame.mouse.set_cursor(
                    pygame.SYSTEM_CURSOR_CROSSHAIR if wanted else pygame.SYSTEM_CURSOR_ARROW
                )

    def place_input_method(self, field: Rect) -> None:
        """Has the list of candidates appear beside `field`, which is in the stage's pixels."""
        zoom = self._place.height / self.stage.height
        in_window = (
            self._place.left + field.left * zoom,
            self._place.top + field.top * zoom,
            field.width * zoom,
            field.height * zoom,
        )
        pygame.key.set_text_input_rect(Rect([round(pixels / self._density) for pixels in in_window]))

    def _on_stage(self, x: float, y: float) -> tuple[int, int]:
        zoom = self._place.height / self.stage.height
        return (
            round((x * self._density - self._place.left) / zoom),
            round((y * self._density - self._place.top) / zoom),
        )


def _open(size: Size | None) -> pygame.Window:
    pygame.display.init()
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise pygame.error("no video driver found one")
    size = size or first_size(pygame.display.get_desktop_sizes()[0])
    window = pygame.Window("Spellforge", size, pygame.WINDOWPOS_CENTERED, resizable=True, allow_high_dpi=True)
    window.minimum_size = min(_SMALLEST_WINDOW, size)
    window.set_icon(sprites.picture("emblem", 64))
    pygame.key.stop_text_input()  # Or an input method would eat the movement keys.
    return window
