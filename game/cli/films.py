"""The commands that make and show films. Only those that draw import pygame."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arguments import DEMOS
from game.cli.inputs import explain_first_wait, read_checked_scenario, read_content, warn
from game.errors import BadInputError, suggestion

if TYPE_CHECKING:
    from game.export.film import Film


def _requested_span(count: int, args: Namespace, path: Path) -> range:
    """The frames to write. A request that cannot be met is refused here, before any work."""
    from game.export.files import check_request, span_of

    span = span_of(count, args.start, args.end)
    check_request(path, len(span), args.size)
    return span


def _export(film: "Film", span: range, path: Path, size: tuple[int, int] | None) -> None:
    from game.export.files import export

    if remark := export(film, span, path, size):
        warn([f"{path}: {remark}"])
    print(f"wrote {path}", file=sys.stderr)


def demo(args: Namespace) -> None:
    content, path = read_content(args), Path(args.scene)
    if args.scene != "turn-radius" and (args.homing or args.speed or args.json):
        raise BadInputError("--homing, --speed and --json belong to `demo turn-radius`")
    if args.scene not in DEMOS and not path.exists():
        raise BadInputError(f"{path}: no such scenario file or demo{suggestion(args.scene, DEMOS)}")
    scenario = None if args.scene in DEMOS else read_checked_scenario(path, content)
    from game.export import demos
    from game.recording.staged import scenario_film
    from game.scenario.summary import as_json
    from game.storage import free_name, shipped

    explain_first_wait()
    out = args.out or free_name(Path(), path.stem, ".gif")
    if args.scene == "turn-radius":
        film, outcomes = demos.turn_radius(content, args.homing or (2, 3, 6, 12), args.speed or 350.0)
        _export(film, _requested_span(film.count, args, out), out, args.size)
        print(as_json(demos.radius_rows(outcomes)) if args.json else demos.radius_table(outcomes))
    else:
        scenario = scenario or read_checked_scenario(
            shipped("data", "scenarios", f"demo-{args.scene}.json"), content
        )
        span = _requested_span(scenario.ticks, args, out)
        _export(scenario_film(scenario, content, shown=span), span, out, args.size)


def replay(args: Namespace) -> None:
    from tqdm import tqdm

    from game.recording.reader import Recording
    from game.recording.verify import check_worlds, verify

    if args.size and not args.out:
        raise BadInputError("--size is the size of the file that --out writes: add --out")
    recording = Recording(args.file)
    warn(filter(None, [recording.warning]))
    span = _requested_span(recording.count, args, args.out) if args.out else None
    if args.verify:
        with tqdm(desc="verifying", total=recording.count, unit="tick", leave=False, delay=1) as bar:
            verify(recording, bar.update)
        print(f"{args.file}: all {recording.count} ticks verified")
    else:
        check_worlds(recording)
    if span:
        _export(recording, span, args.out, args.size)
    elif not args.verify:
        from game.ui.launch import open_window

        content = read_content(args, window=True)
        window = open_window(args.language)
        from game.ui.app import run_app
        from game.ui.menus.replay import Replay

        run_app(window, content, args, partial(Replay, recording=recording))
