"""Plots a sweep, with a panel for each measure: a line for one varied key, a heat map for two, or dots.

A duel's mean time to hit leaves out the misses, so it can grow as a wand gets better. Its panel shows the
share of all casts that has hit by each moment instead.
"""

from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from game.errors import printable
from game.experiments.results.figures import save_figure
from game.experiments.results.sample import Sample
from game.experiments.results.statistics import Estimate
from game.experiments.sweep.outline import Outline, Value, value_label, varied
from game.experiments.trials.measures import Measure
from game.sim.core.pool import Floats

_INK = "#1f5fa8"
_MOST_LABELS = 12  # With more values than this on an axis, the figures are not written in the picture.
_MOST_ROWS = 60
_MOST_CURVES = 9


def _shortened(text: str, most: int = 60) -> str:
    text = printable(text)
    return text if len(text) <= most else f"…{text[1 - most :]}"


def _label(measure: Measure, value: float) -> str:
    if np.isnan(value):
        return "–"
    return f"{value:.0%}" if measure.is_share else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _line(axes: Axes, measure: Measure, path: str, values: list[Value], estimates: Floats) -> None:
    order = np.argsort(values)
    x, (mean, low, high) = np.array(values, float)[order], estimates[order].T
    axes.fill_between(x, low, high, color=_INK, alpha=0.16, linewidth=0)
    axes.vlines(x, low, high, color=_INK, alpha=0.4, linewidth=1)
    axes.plot(x, mean, "o-", color=_INK, markersize=5, clip_on=False)
    if len(x) <= _MOST_LABELS:
        axes.set_xticks(x, [f"{each:g}" for each in x])
        for at, value, top in zip(x, mean, np.fmax(high, mean), strict=True):
            axes.annotate(_label(measure, value), (at, top), (0, 5), textcoords="offset points", ha="center")
    axes.set_xlabel(_shortened(path))
    axes.margins(0.08, 0.15)
    axes.grid(axis="y", alpha=0.3)
    if measure.is_share:
        axes.set_ylim(0, min(max(1.18 * float(np.nan_to_num(high).max()), 0.1), 1.08))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _heat_map(axes: Axes, measure: Measure, keys: dict[str, list[Value]], estimates: Floats) -> None:
    (down, rows), (across, columns) = keys.items()
    cells = estimates.reshape(len(rows), len(columns), 3)
    means = np.ma.masked_invalid(cells[..., 0])
    limits = (0, 1) if measure.is_share else (None, None)
    image = axes.imshow(means, "viridis", aspect="auto", origin="lower", vmin=limits[0], vmax=limits[1])
    axes.figure.colorbar(image, format=PercentFormatter(1) if measure.is_share else None)
    for axis, path, values in ((axes.yaxis, down, rows), (axes.xaxis, across, columns)):
        places = range(0, len(values), -(-len(values) // _MOST_LABELS))
        axis.set_ticks(places, [_shortened(value_label(values[place]), 16) for place in places])
        axis.set_label_text(_shortened(path))
    if max(len(rows), len(columns)) <= _MOST_LABELS // 2 + 1:
        darkness = 1 - np.asarray(image.norm(means), float)
        for row, column in np.ndindex(len(rows), len(columns)):
            mean, low, high = cells[row, column]
            words = _label(measure, mean)
            words += f"\n{_label(measure, low)}–{_label(measure, high)}" if low < high else ""
            ink = "white" if not np.isnan(mean) and darkness[row, column] > 0.45 else "black"
            axes.text(column, row, words, ha="center", va="center", color=ink, fontsize=8)


def _dots(axes: Axes, measure: Measure, names: list[str], estimates: Floats) -> None:
    """Draws a row for each point. It is used for names, which have no order, and for three or more keys."""
    places, (mean, low, high) = np.arange(len(names)), estimates.T
    axes.hlines(places, low, high, color=_INK, alpha=0.4, linewidth=5)
    axes.plot(mean, places, "o", color=_INK, clip_on=False)
    step = -(-len(names) // _MOST_ROWS)
    axes.set_yticks(places[::step], names[::step])
    axes.set_ylim(len(names) - 0.5, -0.7)
    axes.grid(axis="x", alpha=0.3)
    for place, value in zip(places, mean, strict=True) if len(names) <= _MOST_LABELS else ():
        axes.annotate(_label(measure, value), (value, place), (0, 7), textcoords="offset points", ha="center")
    if measure.is_share:
        axes.set_xlim(-0.04, 1.04)
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _hit_curves(axes: Axes, samples: Sequence[Sample], names: list[str], key: str, is_ordered: bool) -> None:
    """Draws a curve for each point, or for points that are spread evenly over the grid."""
    shown = np.unique(np.linspace(0, len(samples) - 1, _MOST_CURVES).round().astype(int)).tolist()
    times = [sorted(t for t in samples[row].values("time_to_hit") if t is not None) for row in shown]
    end = 1.05 * max((each[-1] for each in times if each), default=0) or 1
    for number, (row, hits) in enumerate(zip(shown, times, strict=True)):
        if not (casts := len(samples[row].trials)):
            continue
        shade = 0.9 * number / max(len(shown) - 1, 1)
        ink = matplotlib.colormaps["viridis"](shade) if is_ordered else f"C{number}" if key else _INK
        shares = np.array([*range(len(hits) + 1), len(hits)]) / casts
        axes.step([0, *hits, end], shares, where="post", color=ink, label=f" {names[row]}", clip_on=False)
    axes.set(xlim=(0, end), xlabel="seconds after the cast")
    axes.set_ylim(0, min(max(1.1 * axes.get_ylim()[1], 0.1), 1.04))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y", alpha=0.3)
    if key:
        some = f"\n({len(shown)} of {len(samples):,} points)" if len(shown) < len(samples) else ""
        axes.legend(
            title=_shortened(key, 36) + some,
            loc="best",
            fontsize=8,
            title_fontsize=8,
            reverse=is_ordered,
        )


def _omissions(samples: Sequence[Sample], name: str) -> str:
    """Returns a note on the trials that a measure's means leave out or cut short."""
    total = sum(len(sample.trials) for sample in samples)
    left_out, cut_short = sum(s.left_out(name) for s in samples), sum(s.cut_short(name) for s in samples)
    notes = [f"{n:,} {what}" for n, what in ((left_out, "left out"), (cut_short, "cut short")) if n]
    return f"{' and '.join(notes)}, of {total:,}" if notes else ""


def _draw(outline: Outline, samples: Sequence[Sample], rows: Sequence[dict[str, Estimate]]) -> Figure:
    measures, keys = samples[0].measures, varied(outline.axes)
    is_line = len(keys) == 1 and not isinstance(next(iter(keys.values()))[0], str)
    labels = (", ".join(value_label(values[path]) for path in keys) for values in outline.values())
    names = [_shortened(label, 36) for label in labels]
    height = 4.4 if is_line or len(keys) == 2 else max(2.0 + 0.22 * min(len(rows), _MOST_ROWS), 3.6)
    across = 2 if len(measures) == 4 else min(len(measures), 3)
    down = -(-len(measures) // across)
    figure = Figure((5.6 * across, height * down), dpi=130, layout="constrained")
    for number, measure in enumerate(measures, 1):
        axes = figure.add_subplot(down, across, number)
        if outline.kind == "duel" and measure.name == "time_to_hit":
            axes.set_title("Casts that have hit by each moment", loc="left", pad=10)
            _hit_curves(axes, samples, names, ", ".join(keys), is_line)
            continue
        axes.set_title(_shortened(measure.label[0].upper() + measure.label[1:], 40), loc="left", pad=10)
        axes.set_title(_omissions(samples, measure.name), loc="right", pad=10, fontsize=9, color="#555555")
        estimates = np.array([row[measure.name] for row in rows], float)
        if np.isnan(estimates).all():
            axes.set_axis_off()
            axes.text(0.5, 0.5, "No trial gave a value.", ha="center", color="#555555")
        elif len(rows) > 1 and (estimates == estimates[0, 0]).all():
            axes.set_axis_off()
            words = f"{_label(measure, estimates[0, 0])} in every trial."
            axes.text(0.5, 0.5, words, ha="center", color="#555555")
        elif is_line:
            _line(axes, measure, *next(iter(keys.items())), estimates)
        elif len(keys) == 2:
            _heat_map(axes, measure, keys, estimates)
        else:
            _dots(axes, measure, names, estimates)
            axes.set_ylabel(_shortened(", ".join(keys)))
    fixed = [
        f"{path} = {value_label(values[0])}" for path, values in outline.axes.items() if path not in keys
    ]
    figure.suptitle(_shortened(outline.title, 90), fontsize=15)
    counts = sorted({len(sample.trials) for sample in samples})
    trials = f"{counts[0]:,}" + (f" to {counts[-1]:,}" if len(counts) > 1 else "")
    note = "; ".join([f"{trials} trials at each point, with 95% intervals", *fixed])
    figure.supxlabel(shorten(printable(note), 150), fontsize=9, color="#555555")
    return figure


def write_plot(
    path: Path, outline: Outline, samples: Sequence[Sample], rows: Sequence[dict[str, Estimate]]
) -> None:
    save_figure(path, lambda: _draw(outline, samples, rows))
