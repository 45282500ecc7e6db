"""The `sweep` command, which measures a design over many trials, and the searches `wands` and `builds`."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from game.cli.inputs import data_flags, explain_first_wait, read_content, warn
from game.errors import BadInputError, RunError
from game.experiments.trials.flags import flags_in, names_a_folder
from game.storage import write_failure

if TYPE_CHECKING:
    from game.experiments.sweep.report import Report

_DEFAULT_SLOTS = 6


def sweep(args: Namespace) -> None:
    if names_a_folder(args.experiment):
        _report_stored_sweep(args)
        return
    content = read_content(args)
    from game.experiments.sweep.grid import make_grid, parse_vary
    from game.experiments.sweep.running import run_sweep
    from game.experiments.trials.experiments import experiment_for
    from game.workers import Workers

    experiment = experiment_for(args.experiment, content, flags_in(args))
    grid = make_grid(experiment, content, parse_vary(args.vary), args.trials, args.seed, args.precision)
    warn(grid.warnings)
    explain_first_wait()
    try:
        report = run_sweep(grid, Workers(args.jobs, args.scheduler), args.out)
    except KeyboardInterrupt:
        kept = "the same command goes on from here" if args.out else "with --out DIR, a sweep can go on later"
        print(f"stopped; {kept}", file=sys.stderr)
        raise
    _print_report(report, args)
    grid.raise_failures(report.samples, data_flags(args))


def _print_report(report: "Report", args: Namespace) -> None:
    from game.experiments.sweep.table import as_table
    from game.scenario.summary import as_json

    print(as_json(report.to_data()) if args.json else as_table(report))
    warn(report.warnings())
    if args.out:
        print(f"wrote trials.csv, summary.csv and plot.png in {args.out}", file=sys.stderr)


def _report_stored_sweep(args: Namespace) -> None:
    from game.experiments.sweep.report import FILES
    from game.experiments.sweep.stored import read_sweep

    folder = Path(args.experiment)
    others = {name: getattr(args, name) or None for name in ("vary", "trials", "seed", "precision", "set")}
    stored = read_sweep(folder, flags_in(args) | others)
    warn(stored.warnings)
    if args.out:
        stored.write(args.out)
    _print_report(stored.report, args)
    if args.out:
        return
    # The folder may be another person's, so nothing in it is replaced.
    if missing := [name for name in FILES if not os.path.lexists(folder / name)]:
        try:
            stored.report.write(folder, missing)
            print(f"wrote {', '.join(missing)} in {folder}", file=sys.stderr)
        except RunError as error:
            warn([f"{error}; --out DIR writes elsewhere"])
    if "plot.png" not in missing:
        print("the folder's plot.png is kept; --out DIR plots these figures", file=sys.stderr)


def _make_folder(folder: Path) -> None:
    """Makes the folder, and checks that files can be written in it."""
    if folder.exists() and not folder.is_dir():
        raise BadInputError(f"{folder}: --out should be a folder, but this is a file")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise write_failure(folder, error) from error


def wands(args: Namespace) -> None:
    content = read_content(args)
    from game.experiments.search.deck import Deck
    from game.experiments.wands.report import as_text, write_sheets
    from game.experiments.wands.survey import survey
    from game.scenario.summary import as_json
    from game.workers import Workers

    shop = content.rules.shop
    slots = args.slots or min(_DEFAULT_SLOTS, max(shop.slots, shop.most_slots))
    deck = Deck(content, slots, args.gold, args.without)
    if args.out:
        _make_folder(args.out)  # Before the search, so that a bad path fails at once.
    explain_first_wait()
    with Workers(args.jobs, args.scheduler) as workers:
        data = survey(content, deck, workers, args.effort, args.seed).to_data()
    try:
        print(as_json(data) if args.json else as_text(data))
    finally:  # Write the files even if the reader, such as `head`, closed the pipe.
        if args.out:
            write_sheets(data, args.out)


def builds(args: Namespace) -> None:
    content = read_content(args)
    from game.experiments.builds.purse import Purse
    from game.experiments.builds.report import as_text
    from game.experiments.builds.survey import checked_waves, survey
    from game.scenario.summary import as_json
    from game.workers import Workers

    waves, purse = checked_waves(content, args.wave), Purse(content, args.gold, args.relics)
    if args.out:
        _make_folder(args.out)  # Before the search, so that a bad path fails at once.
    explain_first_wait()
    with Workers(args.jobs, args.scheduler) as workers:
        findings = survey(content, purse, waves, workers, args.effort, args.seed)
    try:
        print(as_json(findings.to_data()) if args.json else as_text(findings.to_data()), flush=True)
    finally:  # Write the files even if the reader, such as `head`, closed the pipe.
        if args.out:
            findings.write_recordings(args.out)
            print(f"wrote the recordings in {args.out}; `replay` plays them", file=sys.stderr)
