"""The `compare` command, which checks another engine's trace against the game's."""

import sys
from argparse import Namespace
from pathlib import Path

from game.cli.inputs import explain_first_wait, read_checked_scenario, read_content, warn
from game.errors import BadInputError, RunError


def _check_picture_path(out: Path, *inputs: Path) -> None:
    if out.suffix.lower() != ".png" or out.is_dir():
        raise BadInputError(f"{out}: --out should be a file whose name ends in .png")
    if not out.parent.is_dir():
        raise BadInputError(f"{out}: there is no folder {out.parent}")
    if out.resolve() in (path.resolve() for path in inputs):
        raise BadInputError(f"{out}: --out should not replace the scenario or the trace")


def compare(args: Namespace) -> None:
    if args.out:
        _check_picture_path(args.out, args.scenario, args.trace)
    content = read_content(args)
    scenario = read_checked_scenario(args.scenario, content)
    from tqdm import tqdm

    from game.experiments.comparison import comparing, report
    from game.experiments.comparison.reading import Trace
    from game.scenario.runner import ScenarioRunner
    from game.scenario.summary import as_json

    explain_first_wait()
    trace, runner = Trace(args.trace, scenario.ticks), ScenarioRunner(scenario, content, args.seed)
    paths = comparing.Paths() if args.out else None
    with tqdm(trace, "comparing", scenario.ticks, unit="tick", leave=False, delay=1, disable=None) as lines:
        result = comparing.compare(runner, lines, args.tolerance, paths)
    if result.last_tick < scenario.ticks:
        warn([f"the trace stops at tick {result.last_tick} of {scenario.ticks}, so the rest is not compared"])
    if paths:
        from game.experiments.comparison.plot import write_plot

        write_plot(args.out, result, paths, runner.world.walls)
        print(f"wrote {args.out}", file=sys.stderr)
    facts = (result, scenario.ticks, trace.skipped_lines)
    try:
        print(as_json(report.as_data(*facts)) if args.json else report.as_text(*facts))
    finally:  # The exit status must say so even if the reader, such as `head`, closed the pipe.
        if result.first:
            raise RunError(f"{args.trace} differs from the game on tick {result.first.line.tick}")
