"""Draws a comparison: both engines' paths, a close-up of the first difference, and the gap on each tick."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.patheffects import withStroke

from game import limits
from game.experiments.comparison.comparing import Comparison, Divergence, Paths
from game.experiments.comparison.reading import BODY_KEYS
from game.experiments.comparison.report import SINGULAR, sentence
from game.experiments.results.figures import save_figure
from game.sim.core.pool import Floats

_GAME, _TRACE, _MARK = "#1f5fa8", "#e8710a", "#c5221f"
_MOST_BODIES = 60
_TICKS_AROUND = 6  # The close-up shows this many of the trace's ticks on each side of the difference.
_FARTHEST = 100 * limits.ARENA_SIDE  # A position beyond this cannot be drawn.
_GROUPS = list(BODY_KEYS)
_TICK, _BODY, _OURS, _THEIRS = 0, slice(1, 3), slice(3, 5), slice(5, 7)  # The columns of `Paths`.

Body = tuple[float, float]  # An index in `BODY_KEYS`, and an id.


def _culprit(first: Divergence) -> Body | None:
    """The first body that differs. There is none if only events, searches or the hash differ."""
    for group, member, _, ours, theirs in first.differences:
        if group in _GROUPS:
            return _GROUPS.index(group), member if isinstance(member, int) else min(set(ours) ^ set(theirs))
    return None


def _rows_of(table: Floats, body: Sequence[float]) -> Floats:
    rows: Floats = table[(table[:, _BODY] == np.array(body, float)).all(axis=1)]
    return rows


def _name(body: Sequence[float]) -> str:
    return f"{SINGULAR[_GROUPS[int(body[0])]]} {body[1]:.12g}"


def _floor(axes: Axes, title: str) -> None:
    axes.set_title(title, loc="left")
    axes.set_aspect("equal", adjustable="datalim")
    axes.margins(0.12)
    axes.invert_yaxis()
    axes.ticklabel_format(useOffset=False)
    axes.set(xlabel="x (px)", ylabel="y (px, downward)")


def _label(axes: Axes, text: str, at: Floats, rise: int, colour: str) -> None:
    style = {"color": colour, "path_effects": [withStroke(linewidth=3, foreground="white")]}
    axes.annotate(text, (at[0], at[1]), (0, rise), textcoords="offset points", ha="center").set(**style)


def _mark(axes: Axes, rows: Floats, tick: int) -> None:
    """Rings the body's two positions on that tick, and joins them."""
    points = rows[rows[:, _TICK] == tick][:, 3:].reshape(-1, 2)
    axes.plot(*points.T, "o-", color=_MARK, markersize=17, markerfacecolor="none", markeredgewidth=1.8)
    for point in points[np.isfinite(points).all(axis=1)][:1]:
        _label(axes, f"tick {tick}", point, 15, _MARK)


def _whole_paths(axes: Axes, table: Floats, culprit: Body | None, walls: Sequence[Sequence[float]]) -> None:
    bodies = [tuple(body) for body in np.unique(table[:, _BODY], axis=0).tolist()]
    drawn = sorted(bodies, key=lambda body: body != culprit)[:_MOST_BODIES]
    for body in drawn:
        rows = _rows_of(table, body)
        for side, colour, width in ((_OURS, _GAME, 4.0), (_THEIRS, _TRACE, 1.6)):
            points = rows[np.isfinite(rows[:, side]).all(axis=1), side]
            axes.plot(*points.T, color=colour, linewidth=width)
            axes.plot(*points[-1:].T, "o", color=colour, markersize=4 + 1.5 * width)
            if side == _OURS and len(points) and (len(drawn) <= 8 or body == culprit):
                _label(axes, _name(body), points[len(points) // 2], -22, "black")
    for x, y, width, height in walls:
        axes.add_artist(Rectangle((x, y), width, height, color="#bbbbbb"))
    share = f", for {len(drawn)} of the {len(bodies):,} bodies" if len(drawn) < len(bodies) else ""
    _floor(axes, f"Whole paths{share}")


def _close_up(axes: Axes, rows: Floats, body: Body, tick: int) -> None:
    middle = int(np.searchsorted(rows[:, _TICK], tick))
    rows = rows[max(middle - _TICKS_AROUND, 0) : middle + _TICKS_AROUND + 1]
    for row in rows:
        axes.plot(*row[3:].reshape(2, 2).T, color="#999999", linewidth=0.7)
    axes.plot(*rows[:, _OURS].T, "o-", color=_GAME, markersize=9, linewidth=2)
    axes.plot(*rows[:, _THEIRS].T, "o-", color=_TRACE, markersize=5, linewidth=1)
    _mark(axes, rows, tick)
    _floor(axes, f"Close-up of {_name(body)}, with a dot for each tick")


def _gaps(axes: Axes, table: Floats, result: Comparison) -> None:
    ticks, starts = np.unique(table[:, _TICK], return_index=True)
    gaps = np.abs(table[:, _OURS] - table[:, _THEIRS]).max(axis=1)
    axes.plot(ticks, np.fmax.reduceat(gaps, starts), ".-", color=_TRACE, markersize=3, clip_on=False)
    axes.axhline(
        result.tolerance, color="#555555", linestyle=":", label=f"tolerance, {result.tolerance:g} px"
    )
    if result.first:
        axes.axvline(result.first.line.tick, color=_MARK, label="first difference")
    axes.set_yscale("symlog", linthresh=1)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_ylim(0, 2 * np.nanmax(gaps, initial=max(result.tolerance, 1)))
    axes.set_title("The largest gap in x or y on each tick", loc="left")
    axes.set(xlabel="tick", ylabel="px")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderaxespad=0)


def _draw(result: Comparison, table: Floats, walls: Sequence[Sequence[float]]) -> Figure:
    first = result.first
    culprit = _culprit(first) if first else None
    table[:, _THEIRS][np.abs(table[:, _THEIRS]) > _FARTHEST] = np.nan
    figure = Figure((12, 7.5), dpi=110, layout="constrained")
    top = ["whole", "close" if culprit else "whole"]
    panels = figure.subplot_mosaic([top, ["gaps", "gaps"]], height_ratios=(3.4, 1))  # type: ignore[list-item]
    _whole_paths(panels["whole"], table, culprit, walls)
    _gaps(panels["gaps"], table, result)
    if first and culprit:
        rows = _rows_of(table, culprit)
        _mark(panels["whole"], rows, first.line.tick)
        _close_up(panels["close"], rows, culprit, first.line.tick)
    sides = [Line2D([], [], color=_GAME, linewidth=4), Line2D([], [], color=_TRACE, linewidth=1.6)]
    panels["whole"].legend(sides, ["the game", "the trace"])
    verdict = (
        f"Tick {first.line.tick}: {sentence(first.differences[0])}" if first else "The trace matches the game"
    )
    figure.suptitle(verdict, fontsize=14, color=_MARK if first else "black", wrap=True)
    return figure


def write_plot(path: Path, result: Comparison, paths: Paths, walls: Sequence[Sequence[float]]) -> None:
    save_figure(path, lambda: _draw(result, paths.table(), walls))
