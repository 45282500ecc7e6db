"""Opens the window and shows the loading screen. It imports nothing slow, so that it shows at once."""

import os
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from math import cos, sin
from time import perf_counter

import pygame

from game.errors import RunError
from game.render import palette, sprites
from game.render.text import write

SIZE = WIDTH, HEIGHT = 1280, 720
_NO_DISPLAY = (
    "there is no display to open a window on. These commands need none: "
    "simulate, bench, demo, check, and replay with --out or --verify"
)


@cache  # Kept alive, since SDL's events point to it.
def _display_window() -> pygame.Window:
    return pygame.Window.from_display_module()


def open_window() -> pygame.Surface:
    """Everything is drawn at `SIZE`; SDL scales the picture to the window, and the mouse back."""
    os.environ.setdefault("SDL_HINT_RENDER_SCALE_QUALITY", "1")  # Or pygame scales only by whole numbers.
    os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise RunError(_NO_DISPLAY)
        pygame.display.set_caption("Spellforge")
        pygame.display.set_icon(sprites.picture("emblem", 64))
        with warnings.catch_warnings(action="ignore"):  # Scaling in software is fast enough.
            surface = pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE)
            _display_window().minimum_size = (WIDTH // 2, HEIGHT // 2)
    except pygame.error as error:
        raise RunError(f"{_NO_DISPLAY} ({error})") from None
    pygame.key.stop_text_input()  # Or an input method would eat the movement keys.
    return surface


def load_behind_screen(surface: pygame.Surface, work: Callable[[Callable[[float], None]], None]) -> bool:
    """Runs `work` on a thread, which reports its share done. False if the window was closed first."""
    outcome, progress = Future[None](), [0.0]

    def run() -> None:
        try:
            work(progress.append)
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    thread, shown, began = threading.Thread(target=run, daemon=True), 0.0, perf_counter()
    while not outcome.done():
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            return False
        shown += (progress[-1] - shown) * 0.15
        _draw_loading(surface, shown, perf_counter() - began)
        pygame.display.flip()
        if thread.ident is None:
            thread.start()
        thread.join(0.08)
    outcome.result()
    return True


def _draw_loading(surface: pygame.Surface, share: float, seconds: float) -> None:
    surface.fill(palette.VOID)
    sprites.blit_centred(surface, sprites.picture("emblem", 150), WIDTH / 2, 270)
    for step in range(24):
        angle, colour = 3 * seconds + step * 0.06, palette.mix(palette.VOID, palette.GOLD, step / 23)
        pygame.draw.aacircle(
            surface, colour, (WIDTH / 2 + 105 * cos(angle), 270 + 105 * sin(angle)), 1 + step / 6
        )
    write(surface, "SPELLFORGE", (WIDTH / 2, 425), 44, palette.GOLD, "center", bold=True)
    pygame.draw.rect(surface, palette.RAISED, (440, 475, 400, 8), border_radius=4)
    pygame.draw.rect(surface, palette.GOLD, (440, 475, 8 + 392 * share, 8), border_radius=4)
    words = (
        "Compiling for this machine. Only the first start takes this long."
        if seconds > 3
        else "Lighting the forge…"
    )
    write(surface, words, (WIDTH / 2, 510), 16, palette.DIM, "center")
