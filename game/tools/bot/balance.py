"""Prints tables of win rates, crowds and builds, from the shipped data. Brackets hold 95% intervals."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, median

from game.bots.names import TACTIC_NAMES
from game.campaign.run import waves_in_order
from game.campaign.setup import default_start, in_order
from game.content.catalog import load_content
from game.errors import BadInputError, RunError, suggestion
from game.experiments.results import statistics
from game.experiments.results.statistics import Estimate
from game.tools.bot.study import Batch, Study
from game.workers import Workers


def _cell(estimate: Estimate, style: str) -> str:
    mean, low, high = ("" if value is None else format(value, style) for value in estimate)
    return f"{mean} ({low} to {high})" if low else mean


def _table(heading: Sequence[object], rows: list[list[object]]) -> str:
    lines = [f"| {' | '.join(map(str, cells))} |" for cells in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def _wins(study: Study, setting: str, batches: Mapping[str, Batch]) -> str:
    rows: list[list[object]] = []
    for name, batch in batches.items():
        results = [run.result for run in study.play(batch)]
        won = statistics.share(sum(result["won"] for result in results), study.runs)
        means = (fmean(result[key] for result in results) for key in ("wave", "interceptions"))
        rows.append([f"`{name}`", _cell(won, ".0%"), *(f"{each:.1f}" for each in means)])
    return _table((setting, f"won, of {study.runs}", "wave reached", "interceptions"), rows)


def _difficulties(study: Study) -> Iterator[str]:
    batches = {id_: Batch(difficulty=id_) for id_ in in_order(study.content.difficulties)}
    yield _wins(study, "difficulty", batches)


def _starts(study: Study) -> Iterator[str]:
    usual = default_start(study.content)
    batches = {id_: Batch(start=None if id_ == usual else id_) for id_ in in_order(study.content.starts)}
    yield _wins(study, "start", batches)


def _bots(study: Study) -> Iterator[str]:
    names = ("skilled", "homing", "straight", "turret", "idle")
    yield _wins(study, "bot", {name: Batch(bot=name) for name in names})


def _tactics(study: Study) -> Iterator[str]:
    yield _wins(study, "tactic", {name: Batch(tactic=name) for name in TACTIC_NAMES})
    waves, rows = study.content.waves, list[list[object]]()
    if wave := next((id_ for id_ in waves_in_order(study.content) if waves[id_].camps), None):
        for tactic in TACTIC_NAMES:
            fights = study.fight_camp(wave, tactic)
            cells = (_cell(fights.estimate(name), ".1f") for name in ("seconds", "damage_taken"))
            rows.append([f"`{tactic}`", *cells])
        yield _table(("against a lone guardian", "seconds", "damage taken"), rows)


def _no_relics(study: Study) -> Iterator[str]:
    yield _wins(study, "with no relics", {name: Batch(tactic=name, relics=False) for name in TACTIC_NAMES})


def _builds(study: Study) -> Iterator[str]:
    wins = [run.result for run in study.play(Batch()) if run.result["won"]]
    if not wins:
        yield "`skilled` never won."
        return
    counts = Counter(card for result in wins for card in set(result["wand"]))
    ranked = sorted(study.content.spells, key=lambda card: -counts[card])
    shares = ", ".join(f"`{card}` {counts[card] / len(wins):.0%}" for card in ranked)
    yield f"{len(counts)} of the {len(ranked)} cards appear in the {len(wins)} winning wands: {shares}."
    earned = sum(result["gold_earned"] for result in wins)
    unspent = sum(result["gold_unspent"] for result in wins) / max(earned, 1)
    yield f"A win earns {earned / len(wins):.0f} gold, and leaves {unspent:.0%} of it unspent."


def _crowds(study: Study) -> Iterator[str]:
    """Yields a table with a row for each wave, and one row for the three waves before the last."""
    runs, rows, count = study.play(Batch()), list[list[object]](), len(study.content.waves)
    spans = [(wave, wave) for wave in range(1, count + 1)] + ([(count - 3, count - 1)] if count > 3 else [])
    for first, last in spans:
        if fought := [seconds for run in runs for seconds in run.crowds[first - 1 : last] if seconds]:
            alive = median(number for seconds in fought for number in seconds)
            figures = (median(map(len, fought)), alive, median(map(max, fought)))
            rows.append([first if first == last else f"{first} to {last}", *(f"{n:.0f}" for n in figures)])
    yield _table(("wave", "seconds", "enemies alive", "at the peak"), rows)


TABLES = {
    "builds": _builds,
    "crowds": _crowds,
    "difficulties": _difficulties,
    "starts": _starts,
    "bots": _bots,
    "tactics": _tactics,
    "no-relics": _no_relics,
}


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m game.tools.bot.balance", description=__doc__)
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)} (default: all)"
    )
    parser.add_argument("--runs", type=int, default=20, metavar="N", help="seeds for each row (default: 20)")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one for each core)")
    args = parser.parse_args(words)
    for name in args.tables:
        if name not in TABLES:
            parser.error(f"there is no table {name!r}{suggestion(name, TABLES)}")
    if not 1 <= args.runs <= 10_000:
        parser.error("--runs should be from 1 to 10,000")
    try:
        with Workers(args.jobs) as workers:
            study = Study(load_content(), args.runs, workers)
            for name in args.tables or TABLES:
                for table in TABLES[name](study):
                    print(table, end="\n\n", flush=True)
    except (BadInputError, RunError) as error:
        print(f"balance: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInputError) else 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
