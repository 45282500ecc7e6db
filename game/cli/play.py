"""The commands that open the window. Each imports its screen late, so that the window shows first."""

from argparse import Namespace
from functools import partial

from game.cli.inputs import read_checked_scenario, read_content
from game.content.folders import has_files
from game.errors import BadInputError, printable, suggestion


def play(args: Namespace) -> None:
    from game.ui.shell.window import open_window

    content = read_content(args, window=True)
    if args.wave is not None and args.scenario:
        raise BadInputError("give either a SCENARIO or --wave ID")
    if args.wave is not None and args.wave not in content.waves:
        hint = suggestion(args.wave, content.waves)
        raise BadInputError(printable(f'there is no wave "{args.wave[:80]}"{hint}'))
    scenario = read_checked_scenario(args.scenario, content) if args.scenario else None
    window = open_window(args.language)
    from game.ui.screens.play.lessons import LessonScreen
    from game.ui.screens.run.single_wave import single_wave
    from game.ui.screens.sandbox.sandbox import Sandbox
    from game.ui.shell.app import run_app
    from game.ui.shell.title import Title

    if args.wave is not None:
        run_app(
            window,
            content,
            args,
            partial(single_wave, content=content, wave_id=args.wave, seed=args.seed),
        )
    elif scenario is None:
        run_app(window, content, args, partial(Title, seed=args.seed), needs_kernels=False)
    elif scenario.goal:
        run_app(window, content, args, partial(LessonScreen, scenario=scenario))
    else:
        run_app(window, content, args, partial(Sandbox, scenario=scenario, seed=args.seed))


def design(args: Namespace) -> None:
    from game.ui.shell.window import open_window

    folders = list(args.data)
    if folders and not folders[-1].exists():
        try:
            folders[-1].mkdir(parents=True)
        except OSError as error:
            raise BadInputError(f"{folders[-1]}: cannot be made: {error.strerror}") from None
    if folders and folders[-1].is_dir() and not has_files(folders[-1]):
        folders.pop()  # The designer saves to this folder, so do not warn that it is empty.
    content = read_content(Namespace(data=folders, set=args.set), window=True)
    window = open_window(args.language)
    from game.ui.screens.designer.screen import Designer
    from game.ui.shell.app import run_app

    run_app(window, content, args, Designer)


def lab(args: Namespace) -> None:
    from game.ui.shell.window import open_window

    content = read_content(args, window=True)
    window = open_window(args.language)
    from game.ui.screens.lab.screen import Lab
    from game.ui.shell.app import run_app

    run_app(window, content, args, Lab)
