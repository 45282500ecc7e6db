"""Runs a command, and turns what goes wrong into a message and an exit status."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from game.cli.arguments import parser
from game.errors import BadInputError, RunError


def _run(args: Namespace) -> None:
    from game.cli import check, films, play, simulate  # Only now, so that --help is instant.

    commands = {
        "play": play.play,
        "lab": play.lab,
        "design": play.design,
        "simulate": simulate.simulate,
        "bench": simulate.bench,
        "demo": films.demo,
        "replay": films.replay,
        "check": check.check,
    }
    commands[args.command](args)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    args = parser().parse_args(words)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output is for results.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(args)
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
