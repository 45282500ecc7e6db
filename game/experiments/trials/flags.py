"""The flags of the experiments. The command line imports them without loading any kernel."""

import os
from argparse import Namespace
from collections.abc import Callable
from math import isfinite
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from game.bots.names import DEFAULT_TACTIC
from game.errors import BadInputError, printable

EXPERIMENT_NAMES = ("duel", "run", "wave", "camp")  # Any other name is a scenario file.
_FIGHTS, _WITH_BOTS = ("wave", "camp"), ("run", "wave", "camp")


class Flag(NamedTuple):
    experiments: tuple[str, ...]
    metavar: str | tuple[str, str]
    help: str
    kind: type = str  # Of the value, or of each item if it is a list.
    nargs: int | str | None = None  # As in argparse. With None, the value is not a list.


FLAGS = {
    "wave": Flag(_FIGHTS, "ID", "the wave, from waves.json"),
    "wand": Flag(
        ("duel", *_FIGHTS), "CARD", "what is cast (default: the starting wand, or the bot's build)", nargs="+"
    ),
    "relics": Flag(_FIGHTS, "ID", "the only relics that the bot has", nargs="*"),
    "target": Flag(("duel",), "T", "a kind of enemy, or still (the default), strafe, circle, flee, jink"),
    "distance": Flag(("duel",), ("MIN", "MAX"), "in px (default: 250 400)", float, 2),
    "aim": Flag(("duel",), "DEGREES", "the most that a cast is off (default: 15)", float),
    "within": Flag(("duel",), "SECONDS", "count only the hits made by then", float),
    "room": Flag(("duel",), "PX", "put walls this far behind and beside the two (default: none)", float),
    "bot": Flag(_WITH_BOTS, "POLICY", "who plays (default: skilled)"),
    "tactic": Flag(_WITH_BOTS, "T", f"how it fights a camp (default: {DEFAULT_TACTIC})"),
    "players": Flag(_WITH_BOTS, "N", "how many bots (default: 1)", int),
    "start": Flag(_WITH_BOTS, "ID", "from starts.json (default: the first)"),
    "difficulty": Flag(_WITH_BOTS, "D", "easy, normal (the default) or hard"),
}
VARIABLE_FLAGS = tuple(name for name, flag in FLAGS.items() if flag.nargs is None)  # For `--vary`.


def add_experiment_flags(add: Callable[..., Any]) -> None:
    """Adds EXPERIMENT and every flag. `add` is a parser's `add_argument`."""
    add("experiment", metavar="EXPERIMENT", help=f"{', '.join(EXPERIMENT_NAMES)}, or a scenario file")
    for name, flag in FLAGS.items():
        help_ = f"{', '.join(flag.experiments)}: {flag.help}"
        add(f"--{name}", type=flag.kind, nargs=flag.nargs, metavar=flag.metavar, help=help_)


def names_a_folder(experiment: object) -> bool:
    """Returns whether EXPERIMENT is a folder. `Path.is_dir` would raise for a name that is too long."""
    is_path = isinstance(experiment, str | Path) and experiment not in ("", *EXPERIMENT_NAMES)
    return is_path and os.path.isdir(str(experiment))  # noqa: PTH112


def flags_in(args: Namespace) -> dict[str, Any]:
    """Returns the flags that a command line gave."""
    return {name: value for name in FLAGS if (value := getattr(args, name)) is not None}


def _fits(value: Any, kind: type) -> bool:
    if kind is str:
        return isinstance(value, str)
    if not isinstance(value, Real) or isinstance(value, bool):
        return False
    try:
        return isfinite(value) and (kind is float or float(value).is_integer())
    except OverflowError:
        return False


def checked_value(name: str, value: Any) -> Any:
    """Returns a flag's value as an experiment stores it. Raises `BadInputError` for a wrong type."""
    flag = FLAGS[name]
    if flag.nargs is None:
        if _fits(value, flag.kind):
            return flag.kind(value)
        wanted = {str: "a name in quotes", int: "a whole number", float: "a number"}[flag.kind]
    else:
        items = value.split() if isinstance(value, str) else value
        is_list = hasattr(items, "__len__") and not isinstance(items, dict)
        if is_list and flag.nargs in ("+", "*", len(items)) and all(_fits(each, flag.kind) for each in items):
            return tuple(map(flag.kind, items))
        wanted = "a list of ids" if flag.kind is str else f"a list of {flag.nargs} numbers"
    raise BadInputError(printable(f"{name} should be {wanted}, but is {repr(value)[:80]}"))
