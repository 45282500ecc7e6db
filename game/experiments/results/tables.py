"""Tables for people: as CSV for a spreadsheet, and as text for a terminal."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from unicodedata import east_asian_width

from game.errors import printable
from game.storage import replacing

_FORMULA_SIGNS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def _cell(value: object) -> object:
    """Puts an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    is_formula = isinstance(value, str) and (value.lstrip().startswith(_FORMULA_SIGNS) or value[:1].isspace())
    return f"'{value}" if is_formula else value


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Writes UTF-8 with a BOM, without which Excel misreads Chinese. None becomes an empty cell."""
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(map(_cell, header))
        writer.writerows(map(_cell, row) for row in rows)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Returns the rows as text in aligned columns. A Chinese character counts as two cells wide."""
    cells = [[printable(text) for text in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = (
        "   ".join(text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)
