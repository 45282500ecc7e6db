"""The two kinds of error that reach a user as a plain message."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from unicodedata import normalize


class BadInputError(Exception):
    """A file or an argument is wrong. The command line exits with status 2."""


class RunError(Exception):
    """Something failed while running: the disk, the display. The command line exits with status 1."""


@dataclass(frozen=True)
class Fault:
    """One thing wrong in a file."""

    file: str
    cause: str
    place: str = ""
    line: int | None = None

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}, line {self.line}"
        return printable(": ".join(filter(None, (where, self.place, self.cause))))


class FileFaultsError(BadInputError):
    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def printable(text: str) -> str:
    """Shows control characters as escapes, so that a user's text cannot drive the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A tail for a message that offers the nearest known name, or nothing."""
    nearest = get_close_matches(
        normalize("NFKC", name[:80]).strip().lower(), list(islice(known, 20_000)), n=1, cutoff=0.5
    )
    return f'; did you mean "{nearest[0]}"?' if nearest else ""
