"""The commands. Each imports late, so that --help is instant."""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arguments import DEMOS, parser
from game.errors import BadInputError, RunError, suggestion

if TYPE_CHECKING:
    from game.content.catalog import Content
    from game.content.schema.scenario import Scenario
    from game.export.film import Film

Arguments = argparse.Namespace
_WARNINGS_SHOWN = 20


def _warn(warnings: Iterable[object], most: int = _WARNINGS_SHOWN) -> None:
    every = list(warnings)
    for warning in every[:most]:
        print(f"warning: {warning}", file=sys.stderr)
    if len(every) > most:
        print(f"warning: and {len(every) - most} more; `check` lists them all", file=sys.stderr)


def _folders(args: Arguments, window: bool = False) -> list[Path]:
    """Only the window reads the user's own data, so that scripts repeat."""
    from game.storage import user_folder

    own = [user_folder("data")] if window and user_folder("data").is_dir() else []
    return own + ([args.data] if args.data else [])


def _content(args: Arguments, window: bool = False) -> "Content":
    from game.content.catalog import load_content

    content = load_content(*_folders(args, window))
    _warn(content.warnings)
    return content


def _scenario(path: Path, content: "Content") -> "Scenario":
    from game.scenario.checks import read_scenario

    scenario, warnings = read_scenario(path, content)
    _warn(warnings)
    return scenario


def _explain_first_wait() -> None:
    from game.kernel import CACHE

    if sys.stderr.isatty() and not (CACHE and any(CACHE.iterdir())):
        print("compiling the kernels for this machine; later runs start at once", file=sys.stderr)


def _window(args: Arguments, content: "Content", screen: str, *arguments: object) -> None:
    from game.ui.launch import launch

    launch(content, args.data, screen, *arguments)


def play(args: Arguments) -> None:
    content = _content(args, window=True)
    if not args.scenario:
        _window(args, content, "menus.title.Title", args.seed)
    elif (scenario := _scenario(args.scenario, content)).goal:
        _window(args, content, "play.lessons.LessonScreen", scenario)
    else:
        _window(args, content, "play.sandbox.Sandbox", scenario, args.seed)


def design(args: Arguments) -> None:
    if args.data and not args.data.exists():
        try:
            args.data.mkdir(parents=True)
        except OSError as error:
            raise BadInputError(f"{args.data}: cannot be made: {error.strerror}") from None
    _window(args, _content(args, window=True), "designer.screen.Designer")


def lab(args: Arguments) -> None:
    _window(args, _content(args, window=True), "lab.screen.Lab")


def _simulate_bot(args: Arguments, content: "Content") -> None:
    from game.tools.bot.policies import play_run

    if args.trace or args.record:
        raise BadInputError("--trace and --record need a scenario")
    _explain_first_wait()
    played = play_run(content, args.bot, args.seed or 0)
    print(json.dumps(played.to_data()) if args.json else played.text())


def simulate(args: Arguments) -> None:
    if (args.bot is None) == (args.scenario is None):
        raise BadInputError("simulate needs either a SCENARIO or --bot POLICY")
    content = _content(args)
    if args.bot is not None:
        return _simulate_bot(args, content)
    scenario = _scenario(args.scenario, content)
    from game.scenario.runner import ScenarioRunner
    from game.scenario.summary import Summary, write_trace_line

    _explain_first_wait()
    runner, summary = ScenarioRunner(scenario, content, args.seed), Summary()
    ticks: Iterable[object] = runner.play()
    if args.record:
        if args.record.suffix.lower() == ".json" or args.record.resolve() == args.scenario.resolve():
            raise BadInputError(
                f"{args.record}: a recording should not replace a scenario; try a name ending in .sfrec"
            )
        from game.export.demos import record, scenario_film

        ticks = record(runner, scenario_film(scenario, content, args.seed), args.record)
    for _ in ticks:
        if args.trace:
            write_trace_line(runner.world, sys.stdout)
        else:
            summary.add(runner.world)
    if not args.trace:
        print(json.dumps(summary.to_data(runner.world)) if args.json else summary.text(runner.world))
    return None


def _export(film: "Film", args: Arguments, path: Path) -> None:
    from game.export.files import export, span_of

    export(film, span_of(film, args.start, args.end), path)
    print(f"wrote {path}", file=sys.stderr)


def demo(args: Arguments) -> None:
    content, path = _content(args), Path(args.scene)
    if args.scene != "turn-radius" and (args.homing or args.speed or args.json):
        raise BadInputError("--homing, --speed and --json belong to `demo turn-radius`")
    if args.scene not in DEMOS and not path.exists():
        raise BadInputError(f"{path}: no such scenario file or demo{suggestion(args.scene, DEMOS)}")
    scenario = None if args.scene in DEMOS else _scenario(path, content)
    from game.export import demos
    from game.export.files import check_request
    from game.storage import free_name, shipped

    _explain_first_wait()
    out = args.out or free_name(Path(), path.stem, ".gif")
    if args.scene == "turn-radius":
        film, outcomes = demos.turn_radius(content, args.homing or (2, 3, 6, 12), args.speed or 350.0)
        _export(film, args, out)
        print(json.dumps(demos.radius_rows(outcomes)) if args.json else demos.radius_table(outcomes))
    else:
        scenario = scenario or _scenario(shipped("data", "scenarios", f"demo-{args.scene}.json"), content)
        check_request(out, scenario.ticks if args.start is args.end is None else 0)
        _export(demos.scenario_film(scenario, content), args, out)


def replay(args: Arguments) -> None:
    from tqdm import tqdm

    from game.recording.reader import Recording
    from game.recording.verify import verify

    recording = Recording(args.file)
    _warn(filter(None, [recording.warning]))
    if args.verify:
        with tqdm(desc="verifying", total=recording.count, unit="tick", leave=False, delay=1) as bar:
            verify(recording, bar.update)
        print(f"{args.file}: all {recording.count} ticks verified")
    if args.out:
        _export(recording, args, args.out)
    elif not args.verify:
        _window(args, _content(args, window=True), "menus.replay.Replay", recording)


def bench(args: Arguments) -> None:
    content = _content(args)
    from game.tools.bench.timing import run_bench

    _explain_first_wait()
    result = run_bench(content, args.scene, args.scale, args.ticks, args.draw)
    print(json.dumps(result.to_data()) if args.json else result.text())


def check(args: Arguments) -> None:
    from game.scenario import checks

    found, warnings = checks.check(args.path, _folders(args))
    _warn(warnings, len(warnings))
    print(f"{args.path or args.data or 'the shipped data'}: ok ({found})")


_COMMANDS = {run.__name__: run for run in (play, simulate, bench, lab, demo, replay, design, check)}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    args = parser().parse_args(words)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output is for results.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _COMMANDS[args.command](args)
        sys.stdout.flush()
    except (BadInputError, RunError) as error:
        for line in str(error).splitlines():
            print(f"spellforge: {line}", file=sys.stderr)
        return 2 if isinstance(error, BadInputError) else 1
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"spellforge: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
