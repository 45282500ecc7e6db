"""Wraps short phrases, such as a card's numbers, into lines without splitting any phrase."""

from collections.abc import Sequence

from game.gfx.painter import Painter

SEPARATOR = " · "


def wrap_phrases(paint: Painter, phrases: Sequence[str], size: int, width: int) -> list[str]:
    lines: list[str] = []
    for phrase in phrases:
        if lines and paint.width(lines[-1] + SEPARATOR + phrase, size) <= width:
            lines[-1] += SEPARATOR + phrase
        else:
            lines.append(phrase)
    return lines
