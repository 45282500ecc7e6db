"""The commands that open the window."""

from argparse import Namespace

from game.cli.inputs import read_checked_scenario, read_content
from game.content.catalog import Content
from game.errors import BadInputError


def open_window(args: Namespace, content: Content, screen: str, *arguments: object) -> None:
    from game.ui.launch import launch

    launch(content, args.data, screen, *arguments)


def play(args: Namespace) -> None:
    content = read_content(args, window=True)
    if not args.scenario:
        open_window(args, content, "menus.title.Title", args.seed)
    elif (scenario := read_checked_scenario(args.scenario, content)).goal:
        open_window(args, content, "play.lessons.LessonScreen", scenario)
    else:
        open_window(args, content, "play.sandbox.Sandbox", scenario, args.seed)


def design(args: Namespace) -> None:
    if args.data and not args.data.exists():
        try:
            args.data.mkdir(parents=True)
        except OSError as error:
            raise BadInputError(f"{args.data}: cannot be made: {error.strerror}") from None
    open_window(args, read_content(args, window=True), "designer.screen.Designer")


def lab(args: Namespace) -> None:
    open_window(args, read_content(args, window=True), "lab.screen.Lab")
