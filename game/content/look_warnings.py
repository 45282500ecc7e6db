"""Warnings about a look in which a fight would be hard to see. Contrast is measured as WCAG defines it."""

from collections.abc import Iterator

from game.content.jsontext import KeyPath
from game.content.schema.look import ArenaLook
from game.i18n import _

_LIGHTEST_GROUND = 0.06  # Relative luminance. On a lighter floor, a warning's contrast falls well below 3.
_LEAST_WALL_CONTRAST = 1.8


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour.removeprefix("#")))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def in_look(look: ArenaLook) -> Iterator[tuple[KeyPath, str]]:
    for name in ("floor", "patch") if look.patch_cover else ("floor",):
        if _luminance(getattr(look, name)) > _LIGHTEST_GROUND:
            yield (name,), _("is so light that warnings are hard to see on it; stay darker than #444444")
    darker, lighter = sorted((_luminance(look.wall), _luminance(look.floor)))
    if (lighter + 0.05) / (darker + 0.05) < _LEAST_WALL_CONTRAST:
        yield ("wall",), _("is so like the floor's colour that walls are hard to see")
    if "patch" in look.model_fields_set and "patch_cover" not in look.model_fields_set:
        yield ("patch",), _("is never seen without a patch_cover above 0")
