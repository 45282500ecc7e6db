"""The command that measures a design over many trials."""

import sys
from argparse import Namespace

from game.cli.inputs import explain_first_wait, read_content, warn

_SETTINGS = ("wand", "target", "distance", "aim", "bot", "tactic", "players", "start", "difficulty")


def sweep(args: Namespace) -> None:
    content = read_content(args)
    from game.experiments.sweep.experiments import experiment_for
    from game.experiments.sweep.grid import make_grid, parse_vary
    from game.experiments.sweep.running import run_sweep
    from game.scenario.summary import as_json
    from game.workers import Workers

    experiment = experiment_for(args.experiment, content, {name: getattr(args, name) for name in _SETTINGS})
    grid = make_grid(experiment, content, parse_vary(args.vary), args.trials, args.seed)
    warn(grid.warnings)
    explain_first_wait()
    try:
        report = run_sweep(grid, Workers(args.jobs, args.scheduler), args.out)
    except KeyboardInterrupt:
        kept = "the same command goes on from here" if args.out else "with --out DIR, a sweep can go on later"
        print(f"stopped; {kept}", file=sys.stderr)
        raise
    print(as_json(report.to_data()) if args.json else report.text())
    if args.out:
        print(f"wrote trials.csv, summary.csv and plot.png in {args.out}", file=sys.stderr)
    report.raise_failures(args.data)
