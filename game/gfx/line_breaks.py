"""Where a text breaks into lines, and where it is cut short. Sizes and widths are in real pixels."""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, normalize

from uniseg.linebreak import line_break_boundaries

from game.gfx.fonts import width_of

_LONGEST_TEXT = 2000
_LONGEST_LINE = 400  # More characters than the widest screen has room for.
_CONTEXT = 3  # Only this many characters before a break go to the line-breaking rules, which are slow.


class Fitted(NamedTuple):
    """What is shown of a text."""

    lines: tuple[str, ...]
    cut: bool  # Whether some text is left out. Then the last line ends in an ellipsis.


def printable(text: str) -> str:
    """Replaces each line break and control character with a space."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or category(c) == "Zs" else " " for c in text)


def _room_for(text: str, size: int, bold: bool, width: int, ending: str = "") -> int:
    """How many characters fit in `width`, with `ending` after them."""
    counts = range(1, min(len(text), _LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: width_of(text[:count] + ending, size, bold))


def _cut_short(text: str, size: int, bold: bool, width: int) -> str:
    return text[: _room_for(text, size, bold, width, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def fit_line(text: str, size: int, width: int = 0, bold: bool = False) -> Fitted:
    """Fits the text on one line. A `width` of 0 means no limit."""
    text = printable(normalize("NFC", text[:_LONGEST_TEXT]))
    if len(text) <= _LONGEST_LINE and (not width or width_of(text, size, bold) <= width):
        return Fitted((text,), cut=False)
    return Fitted((_cut_short(text, size, bold, width) if width else text[:_LONGEST_LINE] + "…",), cut=True)


@lru_cache(maxsize=4096)
def _breaks_between(before: str, after: str) -> bool:
    """Whether Unicode's rules (UAX #14) allow a break here, but "px/s", "head-on" and "8 s" stay whole."""
    if before[-2:-1].isdigit() and before[-1] == " " and after[0] == "s" and not after[1:].isalpha():
        return False
    if before[-1] != " " and (before[-1] + after[0]).isascii():
        return False
    return len(before) in line_break_boundaries(before + after)


def _first_line(text: str, size: int, bold: bool, width: int) -> int:
    """How many characters go on the first line. A word wider than the line is split where it overflows."""
    room = max(_room_for(text, size, bold, width), 1)
    room = len(text) - len(text[room:].lstrip(" "))  # Spaces may hang over the edge.
    if room == len(text):
        return room
    for end in range(room, 0, -1):
        if _breaks_between(text[max(end - _CONTEXT, 0) : end], text[end : end + 2]):
            return end
    return room


@lru_cache(maxsize=512)
def fit_paragraph(text: str, size: int, width: int, most_lines: int = 0, bold: bool = False) -> Fitted:
    """Wraps the text to `width`, and keeps its own line breaks. A `most_lines` of 0 means no limit."""
    rows = [printable(row) for row in normalize("NFC", text[:_LONGEST_TEXT]).split("\n")]
    lines: list[str] = []
    while rows:
        row = rows.pop(0)
        end = _first_line(row, size, bold, width) if row else 0
        if row[end:]:
            rows.insert(0, row[end:])
        is_last = len(lines) + 1 == most_lines or not rows
        if is_last and (any(rows) or len(text) > _LONGEST_TEXT):
            return Fitted((*lines, _cut_short(row, size, bold, width)), cut=True)
        lines.append(row[:end].rstrip(" "))
        if is_last:
            break
    return Fitted(tuple(lines), cut=False)
