"""The `tune` command, which finds the values that meet a goal."""

import sys
from argparse import Namespace

from game.cli.inputs import explain_first_wait, read_content, warn
from game.errors import RunError
from game.experiments.trials.flags import flags_in


def tune(args: Namespace) -> None:
    content = read_content(args)
    from game.experiments.trials.experiments import experiment_for
    from game.experiments.tune import folder
    from game.experiments.tune.problem import make_problem, parse_pairs
    from game.experiments.tune.report import as_text
    from game.experiments.tune.running import run_tuning
    from game.scenario.summary import as_json
    from game.workers import Workers

    find = parse_pairs(args.find, "--find", "PATH=LOW:HIGH, such as enemies.guardian.leash=150:400")
    goal = parse_pairs(args.goal, "--goal", "MEASURE=VALUE, such as hit_rate=0.5")
    named = [each if "=" in each else f"{next(iter(goal))}={each}" for each in args.precision]
    precision = parse_pairs(named, "--precision", "X or MEASURE=X, such as hit_rate=0.03")
    experiment = experiment_for(args.experiment, content, flags_in(args))
    problem = make_problem(experiment, content, find, goal, precision, args.trials, args.seed)
    workers = Workers(args.jobs, args.scheduler)
    if args.out:
        folder.prepare(args.out, problem)
    warn(problem.warnings())
    explain_first_wait()
    solution = run_tuning(problem, workers)
    try:
        print(as_json(solution.to_data()) if args.json else as_text(solution))
    finally:  # Write the files and set the exit status even if the reader, such as `head`, closed the pipe.
        if args.out:
            folder.write(args.out, problem, solution)
            plot, mod = args.out / folder.PLOT, args.out / folder.MOD
            print(f"wrote {plot}, and a mod that --data {mod} loads", file=sys.stderr)
        if not solution.reached:
            raise RunError("the goal is out of reach within those bounds")
