"""The operating system's window. This module imports nothing slow, so that the window opens at once."""

import gc
import os
from contextlib import suppress

import pygame
from pygame import Rect
from pygame._sdl2.video import Renderer, Texture

from game.errors import RunError
from game.gfx import palette, sprites
from game.gfx.layout import LEAST_HEIGHT, MOST_HEIGHT
from game.i18n import set_language, system_language

_SMALLEST_WINDOW = (640, 360)
_SHARE_OF_DESKTOP = 0.85
_BORDERS = (16, 80)  # The width and height that the borders, the title bar and a task bar may need.
_MOST_FRAMES_A_SECOND = 144
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_END_OF_WAIT = pygame.event.custom_type()
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Or Windows blurs the picture on a high-DPI screen.
    "SDL_RENDER_SCALE_QUALITY": "linear",
    "SDL_IME_SHOW_UI": "1",
}
_NO_DISPLAY = (
    "there is no display to open a window on. These commands need none: "
    "simulate, bench, demo, check, and replay with --out or --verify"
)

Size = tuple[int, int]


def _widescreen_size(height: int) -> Size:
    return round(height * 16 / 9), height


def _height_to_fit(width: float, height: float) -> int:
    """Returns the height of the largest 16:9 picture that fits in the given size."""
    return max(int(min(height, (width + 0.49) * 9 / 16)), 1)  # 0.49 allows for the width's rounding.


def initial_size(desktop: Size) -> Size:
    """Returns 85% of the desktop, or more if a small desktop needs that to fit the smallest stage."""
    width, height = desktop
    frame_width, frame_height = _BORDERS
    usual = _height_to_fit(width * _SHARE_OF_DESKTOP, height * _SHARE_OF_DESKTOP)
    return _widescreen_size(
        min(max(usual, LEAST_HEIGHT), _height_to_fit(width - frame_width, height - frame_height))
    )


class Window:
    """Shows the stage, the 16:9 surface on which the game draws. Black bars fill the rest of the window.

    There are three units here: the stage's pixels, the window's pixels, and the points in which the system
    reports sizes and the pointer's position. A Mac has two pixels per point.
    """

    def __init__(self, size: Size | None = None) -> None:
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        try:
            self._native = _create_window(size)
            self._renderer = Renderer(self._native, vsync=True)
        except RuntimeError as error:  # The base class of the errors of both pygame and pygame._sdl2.
            raise RunError(f"{_NO_DISPLAY} ({error})") from None
        self.most_height = MOST_HEIGHT  # The limit of the stage's height. The next `fit` applies it.
        self.fullscreen = False
        self.stage = pygame.Surface((1, 1), depth=32)
        self._clock = pygame.Clock()
        self._crosshair, self._shows_pointer = False, True
        self.fit()

    def fit(self) -> None:
        """Fits the stage to the window. If the stage's size changes, `stage` becomes a new surface."""
        pixels = self._renderer.get_viewport()
        self._viewport = Rect((0, 0), _widescreen_size(_height_to_fit(*pixels.size)))
        self._viewport.center = pixels.center
        points_wide, _points_high = self._native.size
        self._pixels_per_point = max(pixels.width, 1) / max(points_wide, 1)
        size = _widescreen_size(min(max(self._viewport.height, LEAST_HEIGHT), self.most_height))
        if size != self.stage.size:
            self.stage = pygame.Surface(size, depth=32)
            self._texture = Texture.from_surface(self._renderer, self.stage)

    def resize(self, size: Size) -> None:
        self._native.size = size
        self.fit()

    def events(self, timeout: float = 0.0) -> list[pygame.Event]:
        """Returns new events, with positions in stage pixels. Waits up to `timeout` seconds for one."""
        events = _next_events(timeout)
        if any(event.type == pygame.RENDER_DEVICE_RESET for event in events):  # SDL lost all textures.
            self._texture = Texture.from_surface(self._renderer, self.stage)
        self.fit()
        for event in events:
            if event.type in _POINTER_EVENTS:
                event.pos = self._to_stage(*event.pos)
        return events

    def show(self) -> None:
        """Puts the stage on the screen. Also limits the frame rate, because a driver may ignore vsync."""
        self._texture.update(self.stage)
        self._renderer.clear()
        self._texture.draw(dstrect=self._viewport)
        self._renderer.present()
        self._clock.tick(min(max(60, *pygame.display.get_desktop_refresh_rates()), _MOST_FRAMES_A_SECOND))

    def hide(self) -> None:
        self._native.hide()

    def set_fullscreen(self, wanted: bool) -> None:
        """Raises `pygame.error` if the system has no fullscreen mode."""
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

    def show_pointer(self, wanted: bool) -> None:
        if wanted != self._shows_pointer:
            self._shows_pointer = wanted
            pygame.mouse.set_visible(wanted)

    def place_input_method(self, field: Rect) -> None:
        """Makes the input method list its candidates beside `field`, which is given in stage pixels."""
        zoom = self._viewport.height / self.stage.height
        in_window = (
            self._viewport.left + field.left * zoom,
            self._viewport.top + field.top * zoom,
            field.width * zoom,
            field.height * zoom,
        )
        pygame.key.set_text_input_rect(Rect([round(pixels / self._pixels_per_point) for pixels in in_window]))

    def _to_stage(self, x: float, y: float) -> tuple[int, int]:
        zoom = self._viewport.height / self.stage.height
        return (
            round((x * self._pixels_per_point - self._viewport.left) / zoom),
            round((y * self._pixels_per_point - self._viewport.top) / zoom),
        )


def open_window(language: str | None) -> Window:
    """Opens the window with a splash picture. Call this before slow imports. `language` is --language."""
    window = Window()
    stage = window.stage
    stage.fill(palette.VOID)
    sprites.blit_centred(stage, sprites.picture("emblem", stage.height // 5), *stage.get_rect().center)
    window.show()
    gc.disable()  # The imports create a million objects that stay alive, so collecting would waste time.
    preferred = [locale["language"] for locale in pygame.system.get_pref_locales()]
    set_language(language or system_language(preferred))
    return window


def _next_events(timeout: float) -> list[pygame.Event]:
    try:
        # On Windows, fetching events blocks while the window is dragged. Unlike `get`, `wait` then lets other
        # threads run, and one of them keeps an online game's connection alive.
        if not timeout:
            pygame.event.post(pygame.Event(_END_OF_WAIT))
        fetched = [pygame.event.wait(max(round(1000 * timeout), 1)), *pygame.event.get(pump=False)]
        events = [event for event in fetched if event.type not in (pygame.NOEVENT, _END_OF_WAIT)]
    except (SystemError, UnicodeDecodeError) as error:
        # pygame fails on a dropped file whose name is not UTF-8. The name's bytes are in the error.
        cause = error.__cause__ or error
        if not isinstance(cause, UnicodeDecodeError):
            raise
        return [pygame.Event(pygame.DROPFILE, file=os.fsdecode(cause.object))]
    return events


def _create_window(size: Size | None) -> pygame.Window:
    pygame.display.init()
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise pygame.error("no video driver found one")
    size = size or initial_size(pygame.display.get_desktop_sizes()[0])
    window = pygame.Window("Spellforge", size, pygame.WINDOWPOS_CENTERED, resizable=True, allow_high_dpi=True)
    window.minimum_size = min(_SMALLEST_WINDOW, size)
    window.set_icon(sprites.picture("emblem", 64))
    pygame.key.stop_text_input()  # Otherwise an input method (IME) would take the movement keys.
    return window
