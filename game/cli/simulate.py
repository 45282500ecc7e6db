"""The `simulate` and `bench` commands, which run the simulation with no window."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, Protocol

from game.bots.names import DEFAULT_TACTIC, check_names
from game.cli.inputs import explain_first_wait, read_checked_scenario, read_content
from game.content.catalog import Content
from game.errors import BadInputError
from game.net.protocol import limits


class _Result(Protocol):
    def to_data(self) -> dict[str, Any]: ...
    def text(self) -> str: ...


def _simulate_bot(args: Namespace, content: Content) -> None:
    if args.trace:
        raise BadInputError("--trace needs a scenario")
    tactic = DEFAULT_TACTIC if args.tactic is None else args.tactic
    check_names(args.bot, tactic)
    if args.endless and not content.rules.endless.waves:
        raise BadInputError("--endless needs endless waves, but rules.endless.waves is 0 in this data")
    from game.bots.filming import filming
    from game.bots.policies import play_run
    from game.campaign.state import NORMAL
    from game.scenario.summary import as_json

    explain_first_wait()
    difficulty = NORMAL if args.difficulty is None else args.difficulty
    settings = (args.seed or 0, tactic, args.players or 1, args.start, difficulty)
    with filming(args.record) if args.record else nullcontext() as film:
        played = play_run(
            content, args.bot, *settings, on_wave=film.follow if film else None, endless=args.endless
        )
    print(as_json(played.to_data()) if args.json else played.text())


def simulate(args: Namespace) -> None:
    if (args.bot is None) == (args.scenario is None):
        raise BadInputError("simulate needs either a SCENARIO or --bot POLICY")
    if args.bot is None and {args.tactic, args.players, args.start, args.difficulty} != {None}:
        raise BadInputError("--tactic, --players, --start and --difficulty need --bot POLICY")
    if args.bot is None and args.endless:
        raise BadInputError("--endless needs --bot POLICY")
    if args.record and (
        args.record.suffix.lower() == ".json"
        or (args.scenario and args.record.resolve() == args.scenario.resolve())
    ):
        raise BadInputError(
            f"{args.record}: a recording should not replace a scenario; try a name ending in .sfrec"
        )
    content = read_content(args)
    if args.bot is not None:
        return _simulate_bot(args, content)
    scenario = read_checked_scenario(args.scenario, content)
    from game.scenario.runner import ScenarioRunner
    from game.scenario.summary import Summary, as_json, write_trace_line

    explain_first_wait()
    runner, summary = ScenarioRunner(scenario, content, args.seed), Summary()
    ticks: Iterator[object] = runner.play()
    if args.record:
        from game.recording.scene_film import record, scenario_film

        ticks = record(runner, scenario_film(scenario, content, args.seed), args.record)
    for _ in ticks:
        if args.trace:
            try:
                write_trace_line(runner.world, sys.stdout)
            except OSError:  # The reader, such as `head`, closed the pipe. Finish any recording first.
                for _ in ticks if args.record else ():
                    pass
                raise
        else:
            summary.add(runner.world)
    if not args.trace:
        print(as_json(summary.to_data(runner.world)) if args.json else summary.text(runner.world))
    return None


def bench(args: Namespace) -> None:
    if args.size and not args.draw:
        raise BadInputError("--size is the size of the frames that --draw times: add --draw")
    content = read_content(args)
    if args.draw and args.scene in ("duel", "run", "rooms", "rollback"):
        raise BadInputError(f"--scene {args.scene} draws nothing: leave out --draw")
    from game.scenario.summary import as_json

    explain_first_wait()
    result = _run_benchmark(args, content)
    print(as_json(result.to_data()) if args.json else result.text())


def _run_benchmark(args: Namespace, content: Content) -> _Result:
    if args.scene == "duel":
        from game.bench.duels import time_duels

        return time_duels(content, args.scale)
    if args.scene == "run":
        from game.bench.whole_run import time_runs

        return time_runs(content, args.scale)
    if args.scene == "rooms":
        from game.bench.rooms import ROOMS, time_rooms

        rooms = args.rooms or min(ROOMS * args.scale, limits.ROOMS)
        return time_rooms(content, rooms, args.ticks, args.workers)
    if args.scene == "rollback":
        from game.bench.rollback import time_rollback

        return time_rollback(content, args.ticks)
    from game.bench.timing import FRAME, run_bench

    if args.draw:
        from game.warmup.compilers import Compilers

        Compilers().wait()  # As in the window. The compiler's memory would be a third of `peak_mb`.
    return run_bench(content, args.scene, args.scale, args.ticks, args.draw, args.size or FRAME)
