"""Loads pictures: from a mod's file, else from the game's own, else a placeholder."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pygame

from game import limits
from game.content.media import STAND_IN, Media, shipped_names
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.sized_cache import SizedCache
from game.gfx.svg_process import TooCostlyError, draw_svg
from game.i18n import _
from game.storage import shipped

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST = 1024
_SMALL = 256  # A mod's SVG is drawn at this size or at LARGEST, and then scaled down.
F = TypeVar("F", bound=Callable[..., Any])

_media = Media()
_worker = ThreadPoolExecutor(1, "pictures")
_jobs: set[Future[None]] = set()  # Those that `_worker` has not finished.
_caches: list[Any] = []
_too_costly: set[tuple[Path, int, int]] = set()  # Paths and stamps, so that no such file is waited for twice.


def cached(most: int) -> Callable[[F], F]:
    """An `lru_cache` for pictures. It is emptied when a mod's files or the colour of danger change."""

    def wrap(function: F) -> F:
        _caches.append(lru_cache(maxsize=most)(function))
        return cast(F, _caches[-1])

    return wrap


def cached_in(megabytes: int, measure: Callable[[Any], int]) -> Callable[[F], F]:
    """Like `cached`, for pictures that may be large. `measure` returns the bytes of one result."""

    def wrap(function: F) -> F:
        _caches.append(SizedCache(function, megabytes << 20, measure))
        return cast(F, _caches[-1])

    return wrap


def bytes_of(image: pygame.Surface) -> int:
    return image.get_pitch() * image.height


def stepped(size: int, digits: int = 6) -> int:
    """Rounds a size to that many binary digits, so that a camera that zooms asks for few different sizes."""
    step = 1 << max(size.bit_length() - digits, 0)
    return (size + step // 2) // step * step


def in_background(fill_caches: Callable[[], None]) -> Iterator[None]:
    """Calls the function on another thread, and yields until it has returned.

    It should spend its time on the game's own SVG files, since SDL draws those without the GIL.
    """
    _jobs.add(job := _worker.submit(fill_caches))
    job.add_done_callback(_jobs.discard)
    yield
    while not job.done():
        yield
    job.result()


def use(media: Media) -> None:
    global _media
    if media.files != _media.files:
        _empty_caches()
    _media = media


def use_danger_colour(name: str) -> None:
    if palette.DANGER_COLOURS[name] != palette.DANGER:
        palette.DANGER = palette.DANGER_COLOURS[name]
        _empty_caches()


def _empty_caches() -> None:
    wait(_jobs.copy())  # Or a job could put an outdated picture back.
    for each in _caches:
        each.cache_clear()


def in_use() -> Media:
    return _media


def load(kind: str, name: str, size: int) -> pygame.Surface:
    """Returns a square surface of that size, with the picture in its middle."""
    if own := _media.files.get((kind, name)):
        with suppress(BadInputError):
            return _fitted(_read(own.path, _SMALL if 2 * size <= _SMALL else LARGEST), size)
    name = name if name in shipped_names(kind) else STAND_IN
    return _in_square(pygame.image.load_sized_svg(shipped("assets", kind, f"{name}.svg"), (size, size)), size)


def check_picture(path: Path) -> None:
    """Raises `BadInputError` if the picture cannot be read, or is fully transparent."""
    if not _read(path, LARGEST).getbbox():
        raise BadInputError(_("shows nothing; of an SVG the game draws only shapes, and no text or photo"))


def _fitted(image: "Image", size: int) -> pygame.Surface:
    shrink = size / max(image.size)
    fitted = image.resize((max(round(image.width * shrink), 1), max(round(image.height * shrink), 1)))
    return _in_square(pygame.image.frombytes(fitted.tobytes(), fitted.size, "RGBA"), size)


def _in_square(image: pygame.Surface, size: int) -> pygame.Surface:
    square = pygame.Surface((size, size), pygame.SRCALPHA)  # The layout that blits fastest.
    place = image.get_rect(center=(size // 2, size // 2))
    square.blit(image.convert(square), place, special_flags=pygame.BLEND_RGBA_MAX)
    return square


def _read(path: Path, side: int) -> "Image":
    """Reads a user's SVG, drawn at the size `side`, or PNG. Raises `BadInputError` with the cause."""
    kind = path.suffix[1:].upper()
    try:
        file = (path, path.stat().st_mtime_ns, path.stat().st_size)
        if file not in _too_costly:
            return _decoded(side if kind == "SVG" else None, *file)
    except TooCostlyError:
        _too_costly.add(file)
    except (OSError, ValueError, SyntaxError):
        raise BadInputError(
            _("is damaged, or is not the {kind} that its name says").format(kind=kind)
        ) from None
    cause = _("takes more than {seconds} s or {megabytes} MB to draw; simplify it, or save it as a PNG")
    raise BadInputError(cause.format(seconds=limits.SVG_SECONDS, megabytes=limits.SVG_MEMORY >> 20))


@lru_cache(maxsize=32)
def _decoded(svg_side: int | None, path: Path, *_stamp: int) -> "Image":
    """Decodes a file once, since that is slow. `_stamp` makes a changed file miss the cache."""
    # Imported late, because the game's own pictures do not need Pillow.
    from PIL import Image

    from game.gfx.png import read_png

    decoded = Image.frombytes("RGBA", *draw_svg(path, svg_side)) if svg_side else read_png(path)
    decoded.thumbnail((LARGEST, LARGEST))
    return decoded
