"""Plots all that a search measured: a panel for each goal and each unknown."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from game.errors import printable
from game.experiments.tune.report import goal_text, number_text
from game.experiments.tune.solving import Solution

_INK, _GOAL, _FOUND, _GREY = "#1f5fa8", "#2e8b57", "#d9480f", "#555555"
_MOST_BARS = 60  # With more readings than this, their intervals would hide one another.


def _panel(axes: Axes, solution: Solution, row: int, column: int) -> None:
    goal, unknown = solution.question.goals[row], solution.question.unknowns[column]
    band = (goal.value - goal.precision, goal.value + goal.precision)
    axes.axhspan(*band, color=_GOAL, alpha=0.18, linewidth=0, label=f"goal: {goal_text(goal)}")
    axes.axhline(goal.value, color=_GOAL, linewidth=1)
    if readings := solution.readings:
        x = [reading.values[column] for reading in readings]
        mean, low, high = np.array([reading.estimates[row] for reading in readings], float).T
        trials = np.array([reading.trials for reading in readings])
        if len(readings) <= _MOST_BARS:
            axes.vlines(x, low, high, color=_INK, alpha=0.3, linewidth=1.2)
        sizes = 10 + 50 * np.sqrt(trials / trials.max())
        axes.scatter(x, mean, sizes, _INK, alpha=0.6, linewidths=0, label="tried (larger: more trials)")
    value, (centre, least, most) = solution.fresh.values[column], solution.fresh.estimates[row]
    if solution.interval:
        axes.axvspan(*solution.interval, color=_FOUND, alpha=0.15, linewidth=0)
    axes.axvline(value, color=_FOUND, linewidth=1)
    if centre is not None and least is not None and most is not None:
        label = f"{'found' if solution.reached else 'nearest'}: {number_text(value)}, on fresh seeds"
        bar = [[centre - least], [most - centre]]
        axes.errorbar(value, centre, bar, fmt="D", color=_FOUND, markersize=5, capsize=3, label=label)
    axes.update_datalim([(unknown.low, goal.value), (unknown.high, goal.value)])
    axes.margins(0.04, 0.06)
    axes.set_xlabel(printable(unknown.path[-60:]))
    axes.set_ylabel(goal.measure.label)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(fontsize=9)
    if goal.measure.is_share:
        axes.yaxis.set_major_formatter(PercentFormatter(1))


def draw(solution: Solution, title: str) -> Figure:
    down, across = len(solution.question.goals), len(solution.question.unknowns)
    figure = Figure((max(5.6 * across, 8), 0.6 + 3.8 * down), dpi=130, layout="constrained")
    for row, column in np.ndindex(down, across):
        _panel(figure.add_subplot(down, across, row * across + column + 1), solution, row, column)
    figure.suptitle(printable(title[:90]), fontsize=15)
    others = "; the other numbers differ from dot to dot" if across > 1 else ""
    figure.supxlabel(f"{solution.trials:,} trials, with 95% intervals{others}", fontsize=9, color=_GREY)
    return figure
