"""Formats the findings of `builds` as text."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import fill
from typing import Any

from game.errors import printable
from game.experiments.builds.outliers import OUTLIER
from game.experiments.builds.unused import MOST_SOUGHT

Data = dict[str, Any]  # From `Findings.to_data`.
_WIDTH, _MOST_NAMED = 110, 30


def _wrapped(text: str, indent: str = "") -> str:
    return fill(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_on_hyphens=False,
    )


def _habits(habits: Data) -> str:
    texts = {
        "range": "keeps {range} px away",
        "aim_wide": "aims {aim_wide} degrees wide",
        "always_dash": "dashes whenever it can",
    }
    return ", ".join(text.format(**habits) for key, text in texts.items() if habits[key])


def _build(title: str, build: Data) -> str:
    runs = ((card, len(list(copies))) for card, copies in groupby(build["cards"]))
    parts = {
        "cards": " ".join(card if count == 1 else f"{card}*{count}" for card, count in runs),
        "relics": " ".join(build["relics"]),
        "upgrades": ", ".join(f"{count} {kind}" for kind, count in build["upgrades"].items() if count),
        "habits": _habits(build["habits"]),
    }
    head = (
        f"{title}: score {build['score']:,} (error {build['error']:,}), {build['gold']:,} gold, "
        f"{build['main_share']:.0%} of its damage by {build['main_card']}"
    )
    return "\n".join(
        [_wrapped(head), *(_wrapped(f"{key}: {text}", "    ") for key, text in parts.items() if text)]
    )


def _outlier(outlier: Data) -> str:
    hidden = f", when {' and '.join(outlier['hidden_by'])} cannot be had" if outlier["hidden_by"] else ""
    head = (
        f"Outlier: the {outlier['kind']} {outlier['id']}, at {outlier['ratio']:g} times the best without it"
    )
    builds = (_build("With it", outlier["build"]), _build("Without it", outlier["best_without"]))
    return "\n".join([_wrapped(f"{head}{hidden}."), *builds])


def _named(what: str, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return _wrapped(f"{what}: {', '.join(names[:_MOST_NAMED]) or 'none'}{more}.")


def _paragraphs(data: Data) -> Iterator[str]:
    yield _wrapped(
        f"The best build for each main card, from {data['fights']:,} fights like {', '.join(data['waves'])}, "
        f"with {data['gold']:,} gold and {data['relics']} earned relics. A score is the health destroyed "
        f"in a crowd and against a guard, less for wounds, as a mean over {data['fresh_seeds']} fresh seeds."
    )
    yield "\n".join(_build(str(number), build) for number, build in enumerate(data["best"], 1))
    yield from map(_outlier, data["outliers"])
    outliers = [outlier["id"] for outlier in data["outliers"]]
    lines = [
        _named(f"Outliers (their best build scores {OUTLIER:g} times the best without them)", outliers),
        _named("Unused (in no build with half of the best score)", data["unused"]),
    ]
    if data["not_tried"]:
        lines.append(_named(f"Not tried, as builds are sought for only {MOST_SOUGHT}", data["not_tried"]))
    yield "\n".join(lines)


def as_text(data: Data) -> str:
    return "\n\n".join(_paragraphs(data))
