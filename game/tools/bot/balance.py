"""Prints the tables of docs/balance.md, from the shipped data. Each figure has its 95% interval."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tqdm import tqdm

from game.campaign.run import Run
from game.content.catalog import Content, load_content
from game.errors import BadInputError, RunError, suggestion
from game.tools.bot.camp_fight import CampFight, fight_camp
from game.tools.bot.names import POLICY_NAMES, TACTIC_NAMES
from game.tools.bot.policies import play_run
from game.tools.measure import intervals
from game.tools.measure.intervals import Estimate
from game.tools.measure.sweep.experiments import Duels, Experiment, Runs
from game.tools.measure.sweep.grid import make_grid
from game.tools.measure.sweep.running import run_sweep
from game.tools.measure.workers import SentContent, Workers

_DUELS_FOR_A_RUN = 25  # A duel is far the quicker.


class Study(NamedTuple):
    """What every table is made from."""

    content: Content
    runs: int
    jobs: int | None

    def sweep(
        self, experiment: Experiment, vary: dict[str, Sequence[Any]], trials: int
    ) -> list[dict[str, Estimate]]:
        report = run_sweep(make_grid(experiment, self.content, vary, trials, 0), Workers(self.jobs))
        report.raise_failures()
        return [row.estimates for row in report.rows]


def _cell(estimate: Estimate, style: str) -> str:
    mean, low, high = ("" if value is None else format(value, style) for value in estimate)
    return f"{mean} ({low} to {high})" if low else mean


def _table(heading: Sequence[object], rows: list[list[object]]) -> str:
    lines = [f"| {' | '.join(map(str, cells))} |" for cells in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def _runs_by(study: Study, setting: str, values: Sequence[Any]) -> str:
    rows: list[list[object]] = [
        [f"`{value}`", _cell(row["won"], ".0%"), _cell(row["wave"], ".1f"), _cell(row["damage_taken"], ".0f")]
        for value, row in zip(values, study.sweep(Runs(), {setting: values}, study.runs), strict=True)
    ]
    return _table((setting, f"won, of {study.runs}", "wave reached", "damage taken"), rows)


def _runs(study: Study) -> Iterator[str]:
    yield _runs_by(study, "bot", POLICY_NAMES)


def _tactics(study: Study) -> Iterator[str]:
    yield _runs_by(study, "tactic", TACTIC_NAMES)


def _dodger(study: Study) -> Iterator[str]:
    rows: list[list[object]] = []
    duels = study.runs * _DUELS_FOR_A_RUN
    for cards in range(4):
        (row,) = study.sweep(
            Duels(wand=("modifier_homing",) * cards + ("spark_bolt",), target="dodger"), {}, duels
        )
        rows.append([cards, _cell(row["hit_rate"], ".1%"), _cell(row["time_to_hit"], ".2f")])
    yield _table(("homing cards", f"hits, of {duels:,}", "seconds to hit"), rows)


def _guardian_fights(task: tuple[SentContent, int]) -> dict[tuple[int, str], CampFight]:
    """With the wand that one run took into each wave, by each tactic. The last wave has another guard."""
    content, seed = task[0].content, task[1]
    states = play_run(content, "skilled", seed).before_waves[: len(content.waves) - 1]
    return {
        (wave, tactic): fight_camp(Run(content, state), "guardian", tactic, angle=seed)
        for wave, state in enumerate(states, 1)
        for tactic in TACTIC_NAMES
    }


def _guardian(study: Study) -> Iterator[str]:
    data = SentContent(study.content)
    with Workers(study.jobs) as workers:
        done = workers.map(_guardian_fights, [(data, seed) for seed in range(study.runs)])
        runs = [fights for _, fights in tqdm(done, "fighting", study.runs, leave=False, unit="run", delay=1)]
    waves = sorted({wave for fights in runs for wave, _ in fights})

    def table(what: str, cell: Callable[[list[CampFight]], str]) -> str:
        rows: list[list[object]] = [
            [
                wave,
                *(
                    cell([run[wave, tactic] for run in runs if (wave, tactic) in run])
                    for tactic in TACTIC_NAMES
                ),
            ]
            for wave in waves
        ]
        return _table((f"{what}, in wave", *(f"`{tactic}`" for tactic in TACTIC_NAMES)), rows)

    yield table("seconds", lambda fights: _cell(intervals.mean([each.seconds for each in fights]), ".1f"))
    yield table(
        "damage taken", lambda fights: _cell(_not_below_zero([each.damage_taken for each in fights]), ".0f")
    )


def _not_below_zero(values: list[float]) -> Estimate:
    return Estimate(*(None if value is None else max(value, 0.0) for value in intervals.mean(values)))


TABLES = {"runs": _runs, "tactics": _tactics, "dodger": _dodger, "guardian": _guardian}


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
        study = Study(load_content(), args.runs, args.jobs)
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
