"""The `expect` command, which checks that the design still does what its author meant."""

import os
from argparse import Namespace
from pathlib import Path

from game.cli.inputs import data_flags, explain_first_wait, read_content, warn
from game.content.folders import EXPECTATIONS
from game.errors import BadInputError, RunError
from game.storage import shipped, write_atomically


def _check_junit_path(path: Path) -> None:
    if path.suffix.lower() == ".json" or os.path.isdir(path):  # noqa: PTH112 (`is_dir` raises for a long name)
        raise BadInputError(f"{path}: --junit should be a file to write, such as report.xml")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{path}: could not make the folder {path.parent}: {error.strerror}") from None


def expect(args: Namespace) -> None:
    content = read_content(args)
    from game.experiments.expect import report
    from game.experiments.expect.reading import read_expectations, selected
    from game.experiments.expect.running import decide
    from game.experiments.runner import Runner
    from game.scenario.summary import as_json
    from game.workers import Workers

    file = args.file or shipped("data", f"{EXPECTATIONS}.json")
    expectations, warnings = read_expectations(file, content)
    chosen = selected(expectations, args.only, args.all)
    skipped = [] if args.only else [each for each in expectations if each not in chosen]
    if args.junit:
        _check_junit_path(args.junit)
    warn(warnings if chosen else [f"{file}: every expectation is slow, so none is run without --all"])
    explain_first_wait()
    with Runner(Workers(args.jobs, args.scheduler)) as runner:
        outcomes = decide(chosen, runner, args.seed)
    facts = (outcomes, skipped, data_flags(args))
    try:
        print(as_json(report.as_data(outcomes)) if args.json else report.as_text(*facts))
    finally:  # The file and the exit status must follow even if the reader, such as `head`, closed the pipe.
        if args.junit:
            write_atomically(args.junit, report.as_junit(file.stem, *facts))
        if failed := [each.expectation.id for each in outcomes if each.verdict != "holds"]:
            raise RunError(
                f"{len(failed):,} of {len(outcomes):,} failed or stayed undecided, first {failed[0]}"
            )
