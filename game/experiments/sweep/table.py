"""A sweep's report as text: a table with each measure beside its difference from the first row."""

from game.experiments.results.sample import Sample
from game.experiments.results.statistics import Estimate, pairs
from game.experiments.results.tables import aligned
from game.experiments.sweep.outline import value_label
from game.experiments.sweep.report import Report, Row
from game.experiments.trials.measures import Measure

_WIDEST = 160  # The measures that would make the table wider than this go in another table below it.


def _figure(measure: Measure, value: float, sign: str = "") -> str:
    if measure.is_share:
        return f"{100 * value:{sign}z.1f}" + ("" if sign else "%")
    size = abs(value)
    style = ".2e" if size >= 1e12 else ",.0f" if size >= 1000 else ".1f" if size >= 100 else ".2f"
    return format(value, f"{sign}z{'.1g' if 1e-9 < size < 0.005 else style}")


def _interval(measure: Measure, estimate: Estimate, sign: str = "") -> str:
    """Returns a mean with its interval. With a `sign`, it is a difference."""
    mean, low, high = estimate
    if mean is None:
        return "-"
    text = _figure(measure, mean, sign) + (" points" if sign and measure.is_share else "")
    if low is None or high is None:
        return text
    if low < high:
        return f"{text} ({_figure(measure, low, sign)} to {_figure(measure, high, sign)})"
    return f"{text} (in every trial)" if sign and mean else f"{text.lstrip('+')} (no trial differed)"


def mean_text(sample: Sample, measure: Measure) -> str:
    name = measure.name
    counts = ((sample.left_out(name), "left out"), (sample.cut_short(name), "cut short"))
    return ", ".join(
        [_interval(measure, sample.estimate(name)), *(f"{n:,} {what}" for n, what in counts if n)]
    )


def _difference_cell(row: Row, first: Row, measure: Measure) -> str:
    if not row.differences:
        return ""
    text = _interval(measure, row.differences[measure.name], "+")
    count = len(pairs(*row.sample.paired(first.sample, measure.name)))
    return f"{text}, {count:,} paired" if 0 < count < len(row.sample.trials) else text


def _as_text(columns: list[list[str]]) -> str:
    return aligned(list(zip(*columns, strict=True)))


def as_table(report: Report) -> str:
    rows = report.rows
    start = [
        ["row", *map(str, range(1, len(rows) + 1))],
        *([path, *(value_label(row.values[path]) for row in rows)] for path in report.outline.axes),
        ["trials", *(str(len(row.sample.trials)) for row in rows)],
    ]
    tables: list[list[list[str]]] = []
    for measure in rows[0].sample.measures:
        columns = [[measure.name, *(mean_text(row.sample, measure) for row in rows)]]
        if len(rows) > 1:
            columns.append(["difference", *(_difference_cell(row, rows[0], measure) for row in rows)])
        if tables and max(map(len, _as_text(tables[-1] + columns).splitlines())) <= _WIDEST:
            tables[-1] += columns
        else:
            tables.append(start + columns)
    note = " A difference is the row less row 1, paired by seed." if len(rows) > 1 else ""
    return "\n\n".join([*map(_as_text, tables), f"In brackets: 95% intervals.{note}"])
