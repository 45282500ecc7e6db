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
from game.errors import BadInputError, RunError, printable
from game.i18n import SOURCE_LANGUAGE, set_language


class _Output:
    """Wraps standard output, so that a closed pipe raises `BrokenPipeError`, and other failures name it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._explain_failure():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._explain_failure():
            self._stream.flush()

    @contextmanager
    def _explain_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Discard the buffered output, which would otherwise fail again when Python exits.
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:  # EINVAL on Windows.
                raise RunError(f"could not write standard output: {error.strerror}") from error
            raise BrokenPipeError(errno.EPIPE, "standard output is closed") from error


def _run(args: Namespace) -> None:
    # Imported after parsing, so that --help is instant.
    from game.cli import check, compare, expect, experiments, films, online, play, simulate, tune

    commands = {
        "play": play.play,
        "lab": play.lab,
        "design": play.design,
        "simulate": simulate.simulate,
        "sweep": experiments.sweep,
        "tune": tune.tune,
        "expect": expect.expect,
        "bench": simulate.bench,
        "wands": experiments.wands,
        "builds": experiments.builds,
        "demo": films.demo,
        "replay": films.replay,
        "check": check.check,
        "compare": compare.compare,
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
                with suppress(BrokenPipeError):  # A closed pipe must not hide the command's own error.
                    output.flush()
    except (BadInputError, RunError) as error:
        for line in str(error).splitlines():
            print(f"spellforge: {printable(line)}", file=sys.stderr)
        return 2 if isinstance(error, BadInputError) else 1
    except BrokenPipeError:  # The reader, such as `head`, closed the pipe. That is not a failure.
        return 0
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        print(f"spellforge: {printable(cause)}", file=sys.stderr)
        return 1
    except RuntimeError as error:  # Before Python 3.13, `Path.resolve` raises this for a loop of links.
        if not isinstance(loop := error.__context__, OSError) or loop.errno != errno.ELOOP:
            raise
        print(f"spellforge: {printable(str(loop.filename))}: {loop.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130  # The shell's convention: 128 + SIGINT.
    return 0
