"""The two kinds of error that reach a user as a plain message."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from unicodedata import normalize

from game.i18n import _


class BadInputError(Exception):
    """A file or an argument is wrong. The command line exits with status 2."""


class RunError(Exception):
    """Something failed while running: the disk, the display. The command line exits with status 1."""


@dataclass(frozen=True)
class Fault:
    """One error or warning about a file. `place` is a path of keys, such as "guardian.hp"."""

    file: str
    cause: str
    place: str = ""
    line: int | None = None

    def __str__(self) -> str:
        where = self.file
        if self.line is not None:
            where = _("{file}, line {line}").format(file=self.file, line=self.line)
        return printable(": ".join(filter(None, (where, self.place, self.cause))))


class FileFaultsError(BadInputError):
    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def printable(text: str) -> str:
    """Escapes control characters, so that a user's text cannot send commands to the terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Returns a "did you mean" ending for a message, or "" if no known name is similar to `name`."""
    typed = normalize("NFKC", name[:80]).strip().lower()
    names = {each.lower(): each for each in islice(known, 20_000)}
    near = [each for each in get_close_matches(typed, names, n=5, cutoff=0.7) if _are_similar(typed, each)]
    if not near and len(typed) > 2:  # Such as "homing" for "modifier_homing".
        near = sorted((each for each in names if typed in _words(each)), key=len)
    return did_you_mean(names[near[0]]) if near else ""


def did_you_mean(name: str) -> str:
    return _('; did you mean "{name}"?').format(name=name)


def _words(name: str) -> list[str]:
    return re.split(r"[\W_]+", name)


def _are_similar(one: str, other: str) -> bool:
    """Compares two names without their shared words, so "modifier_ice" is not like "modifier_size"."""
    shared = set(_words(one)) & set(_words(other))
    rests = ["".join(word for word in _words(name) if word not in shared) for name in (one, other)]
    return not all(rests) or bool(get_close_matches(rests[0], rests[1:], cutoff=0.65))
