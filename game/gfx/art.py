"""Loads pictures: from a mod's file, else from the game's own, else a placeholder."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pygame

from game import limits
from game.content.media import STAND_IN, Media, shipped_names
from game.errors import BadInputError
from game.i18n import _
from game.storage import shipped

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST = 1024
F = TypeVar("F", bound=Callable[..., Any])

_media = Media()
_caches: list[Any] = []


def cached(most: int) -> Callable[[F], F]:
    """An `lru_cache` for results that are made from a picture. It is emptied when a mod's files change."""

    def wrap(function: F) -> F:
        _caches.append(lru_cache(maxsize=most)(function))
        return cast(F, _caches[-1])

    return wrap


def use(media: Media) -> None:
    global _media
    if media.files != _media.files:
        for each in _caches:
            each.cache_clear()
    _media = media


def in_use() -> Media:
    return _media


def load(kind: str, name: str, size: int) -> pygame.Surface:
    """Returns a square surface of that size, with the picture in its middle."""
    if own := _media.files.get((kind, name)):
        with suppress(BadInputError):
            return read_picture(own.path, size)
    name = name if name in shipped_names(kind) else STAND_IN
    return read_picture(shipped("assets", kind, f"{name}.svg"), size)


def read_picture(path: Path, size: int) -> pygame.Surface:
    """Reads an SVG or a PNG into a square surface. Raises `BadInputError` with the cause."""
    try:
        image = (
            pygame.image.load_sized_svg(path, (size, size))
            if path.suffix.lower() == ".svg"
            else _fitted(path, size)
        )
    except (pygame.error, OSError, ValueError, SyntaxError):
        kind = path.suffix[1:].upper()
        raise BadInputError(
            _("is damaged, or is not the {kind} that its name says").format(kind=kind)
        ) from None
    square = pygame.Surface((size, size), pygame.SRCALPHA)  # The layout that blits fastest.
    square.blit(image, image.get_rect(center=(size // 2, size // 2)), special_flags=pygame.BLEND_RGBA_MAX)
    return square


def check_picture(path: Path) -> None:
    """Raises `BadInputError` if the picture cannot be read, or is fully transparent."""
    if not read_picture(path, 128).get_bounding_rect():
        raise BadInputError(_("shows nothing; of an SVG the game draws only shapes, and no text or photo"))


def _fitted(path: Path, size: int) -> pygame.Surface:
    image = _decoded(path, path.stat().st_mtime_ns, path.stat().st_size)
    shrink = size / max(image.size)
    fitted = image.resize((max(round(image.width * shrink), 1), max(round(image.height * shrink), 1)))
    return pygame.image.frombytes(fitted.tobytes(), fitted.size, "RGBA")


@lru_cache(maxsize=32)
def _decoded(path: Path, *_stamp: int) -> "Image":
    """Decodes and shrinks a PNG once, since that is slow. `_stamp` makes a changed file miss the cache."""
    from PIL import Image  # Imported late, because the game's own pictures are all SVG.

    too_large = _("is larger than the limit of {most:,} px a side").format(most=limits.PICTURE_SIDE)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["PNG"]) as image:
            if max(image.size) > limits.PICTURE_SIDE:
                raise BadInputError(too_large)
            decoded = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise BadInputError(too_large) from None
    decoded.thumbnail((LARGEST, LARGEST))
    return decoded
