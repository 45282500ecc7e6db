"""The `demo` and `replay` commands. They import pygame only when they draw."""

import os
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arguments import DEMOS
from game.cli.inputs import explain_first_wait, read_checked_scenario, read_content, warn
from game.content.catalog import Content, load_content
from game.content.changes import parse_settings
from game.errors import BadInputError, suggestion
from game.scenario.checks import read_scenario
from game.storage import free_name, shipped

if TYPE_CHECKING:
    from game.export.film import Footage


def _requested_span(count: int, args: Namespace, path: Path) -> range:
    """Returns the range of frames to export. An impossible request raises here, before any slow work."""
    from game.export.files import check_request, span_of

    span = span_of(count, args.start, args.end)
    check_request(path, len(span), args.size)
    return span


def _export(film: "Footage", span: range, path: Path, args: Namespace) -> None:
    from game.content.folders import data_folders
    from game.content.media import Media
    from game.export.files import export
    from game.gfx import art

    art.use(Media.of(data_folders(args.data)))
    if remark := export(film, span, path, args.size):
        warn([f"{path}: {remark}"])
    print(f"wrote {path}", file=sys.stderr)


def _is_a_value(against: str) -> bool:
    return "=" in against and not os.path.isdir(against)  # noqa: PTH112 (`Path` raises for a long text.)


def _folders_against(args: Namespace) -> list[Path]:
    return [Path(each) for each in args.against if not _is_a_value(each)]


def _name_against(args: Namespace) -> str:
    return ", ".join(folder.resolve().name for folder in _folders_against(args))


def demo(args: Namespace) -> None:
    contents, path = [read_content(args)], Path(args.scene)
    if args.scene != "turn-radius" and (args.homing or args.speed or args.json):
        raise BadInputError("--homing, --speed and --json belong to `demo turn-radius`")
    if args.scene not in DEMOS and not path.exists():
        raise BadInputError(f"{path}: no such scenario file or demo{suggestion(args.scene, DEMOS)}")
    if args.against and args.scene == "flights":
        raise BadInputError("`demo flights` has no room for --against: use --set or --data to film a change")
    if args.against:
        values = parse_settings((each for each in args.against if _is_a_value(each)), "--against")
        changes = {**contents[0].changes, **values}
        contents.append(load_content(*args.data, *_folders_against(args), changes=changes))
        warn(each for each in contents[1].warnings if each not in contents[0].warnings)
    out = args.out or free_name(Path(), path.stem, ".gif")
    if args.scene == "turn-radius":
        _demo_turn_radius(args, contents, out)
    elif args.scene == "flights":
        _demo_flights(args, contents[0], out)
    else:
        _demo_scenario(args, contents, out)


def _demo_turn_radius(args: Namespace, contents: list[Content], out: Path) -> None:
    from game.export import demos
    from game.export.comparisons import compare_turns
    from game.scenario.summary import as_json

    explain_first_wait()
    if args.against:
        pair, sides = compare_turns(contents, _name_against(args), args.homing, args.speed)
        _export(pair, _requested_span(pair.left.count, args, out), out, args)
        tables = "\n\n".join(map(demos.radius_table, sides))
        print(as_json([demos.radius_rows(outcomes) for outcomes in sides]) if args.json else tables)
    else:
        film, outcomes = demos.turn_radius(contents[0], args.homing or (2, 3, 6, 12), args.speed or 350.0)
        _export(film, _requested_span(film.count, args, out), out, args)
        print(as_json(demos.radius_rows(outcomes)) if args.json else demos.radius_table(outcomes))


def _demo_flights(args: Namespace, content: Content, out: Path) -> None:
    from game.export.flights import flights_film, scenario_files

    film = flights_film([read_checked_scenario(path, content) for path in scenario_files()], content)
    explain_first_wait()
    _export(film, _requested_span(film.films[0].count, args, out), out, args)


def _demo_scenario(args: Namespace, contents: list[Content], out: Path) -> None:
    is_shipped = args.scene in DEMOS
    path = shipped("data", "scenarios", f"demo-{args.scene}.json") if is_shipped else Path(args.scene)
    scenario = read_checked_scenario(path, contents[0])
    if args.against:
        read_scenario(path, contents[1])  # The --against folder may remove something that the scene needs.
    from game.export.comparisons import compare_scenario
    from game.recording.scene_film import scenario_film

    explain_first_wait()
    span = _requested_span(scenario.ticks, args, out)
    if args.against:
        _export(compare_scenario(scenario, contents, _name_against(args), span), span, out, args)
    else:
        _export(scenario_film(scenario, contents[0], shown=span), span, out, args)


def replay(args: Namespace) -> None:
    from tqdm import tqdm

    from game.recording.reader import Recording
    from game.recording.verify import check_worlds, verify

    if args.size and not args.out:
        raise BadInputError("--size is the size of the file that --out writes: add --out")
    if args.set and (args.verify or args.out):
        read_content(args)
        warn(["a recording holds its own data, so --set does not change it"])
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
        _export(recording, span, args.out, args)
    elif not args.verify:
        from game.ui.shell.window import open_window

        content = read_content(args, window=True)
        window = open_window(args.language)
        from game.ui.screens.replays.replay import Replay
        from game.ui.shell.app import run_app

        run_app(window, content, args, partial(Replay, recording=recording))
