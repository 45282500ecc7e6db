"""Runs a command, and turns what goes wrong into a message and an exit status."""

import errno
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TextIO, cast

from game.cli.arguments import parser
from game.errors import BadInputError, RunError
from game.i18n import SOURCE_LANGUAGE, set_language


class _Output:
    """Standard output, on which a closed pipe is a BrokenPipeError on every system."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._noticing_a_closed_pipe():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._noticing_a_closed_pipe():
            self._stream.flush()

    @contextmanager
    def _noticing_a_closed_pipe(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:  # As Windows says it.
                raise
            # What is still buffered would fail again as Python exits.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            raise BrokenPipeError(errno.EPIPE, "standard output is closed") from error


def _run(args: Namespace) -> None:
    # Only now, so that --help is instant.
    from game.cli import check, films, online, play, simulate, sweep, wands

    commands = {
        "play": play.play,
        "lab": play.lab,
        "design": play.design,
        "simulate": simulate.simulate,
        "sweep": sweep.sweep,
        "bench": simulate.bench,
        "wands": wands.wands,
        "demo": films.demo,
        "replay": films.replay,
        "check": check.check,
        "serve": online.serve,
        "join": online.join,
    }
    set_language(getattr(args, "language", None) or SOURCE_LANGUAGE)
    commands[args.command](args)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # Standard output is for results.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    output = cast(TextIO, _Output(sys.stdout))
    try:
        with redirect_stdout(output):
            try:
                _run(parser().parse_args(words))
            finally:
                with suppress(BrokenPipeError):  # It must not hide a failure of the command.
                    output.flush()
    except (BadInputError, RunError) as error:
        for line in str(error).splitlines():
            print(f"spellforge: {line}", file=sys.stderr)
        return 2 if isinstance(error, BadInputError) else 1
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        return 0
    except OSError as error:
        print(f"spellforge: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
