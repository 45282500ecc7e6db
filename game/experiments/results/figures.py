"""The style that all plots share."""

import warnings
from collections.abc import Callable
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

from game.storage import font_file, replacing

_FONTS = ("NotoSans-{}.ttf", "NotoSansSC-{}.otf")


def save_figure(path: Path, draw: Callable[[], Figure]) -> None:
    """Draws a figure in the project's style, with fonts that have Chinese, and writes it as a PNG."""
    families = []
    for file in _FONTS:
        font_manager.fontManager.addfont(font_file(file, bold=False))
        families.append(font_manager.FontProperties(fname=font_file(file, bold=False)).get_name())
    with matplotlib.rc_context(), warnings.catch_warnings(), replacing(path) as scratch:
        matplotlib.rcdefaults()  # Whatever the user's own settings, the same sweep gives the same picture.
        matplotlib.rc("text", parse_math=False)  # A name that contains $ is not a formula.
        matplotlib.rc("font", family=families, size=10.5)
        matplotlib.rc("axes.spines", top=False, right=False)
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw().savefig(scratch, format="png")
