"""Reads another engine's trace. What a line says is either compared or refused, and never dropped."""

import io
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from math import nan
from pathlib import Path
from typing import Any, NamedTuple

from game import limits
from game.content.jsontext import JsonText, KeyPath, describe_place
from game.content.schema.keys import plain_key
from game.errors import Fault, FileFaultsError, suggestion
from game.sim.core.events import TYPES

Row = dict[str, Any]  # A line of a trace, or one of its bodies or events.

BODY_KEYS = {
    "players": ("id", "x", "y", "hp", "mana"),
    "enemies": ("id", "kind", "state", "target", "leash", "x", "y", "hp"),
    "bullets": ("id", "hostile", "homing", "target", "x", "y", "vx", "vy"),
    "flags": ("id", "state", "carrier", "x", "y"),
}  # A cause comes before its effect, such as a target before a position. They are compared in this order.
_LINE_KEYS = ("tick", *BODY_KEYS, "events", "searches", "hash")
_EVENT_KEYS = {event.name: ("type", *event.keys) for event in TYPES}
_TEXTS = ("kind", "state", "type", "hash")
_SWITCHES = ("hostile", "head_on", "intercepted", "can_bounce")
_WHOLE = ("tick", "id", "searches", "bullet", "enemy", "player", "flag", "phase", "place", "waiting")
_ID_OR_NOBODY = ("target", "carrier")

_LISTS = "|".join((*BODY_KEYS, "events"))
# A line like this is meant as a part of the trace. So if it cannot be read, it is an error and not a banner.
_MEANT_AS_TRACE = re.compile(
    rf"""
    ["']\s*+ (tick|searches) [\s\\]*+["'] \s*+[:：]       # A key in quotes, which may be escaped.
    | ["']\s*+ ({_LISTS}) [\s\\]*+["'] \s*+:\s*+\[
    | \{{\s*+ \W? (tick|{_LISTS}) \W? \s*+[:=：]           # A first key with no quotes.
    | ^\s*+\{{\s*+ ("\w*+"?\s*+)? $                        # A line that is cut off in its first key.
    """,
    re.IGNORECASE | re.VERBOSE,
)
# How C, C# and GDScript print a number that is not finite.
_NOT_FINITE = re.compile(
    r"(?<=:)\s*[-+]?(nan(\(\w*\))?|inf(inity)?|∞|1\.#[a-z]+0*)(?=\s*[,}])", re.IGNORECASE
)


class Line(NamedTuple):
    number: int  # In the file, from 1.
    tick: int
    given: Row  # The keys other than `tick`.


class _BadValueError(Exception):
    def __init__(self, place: KeyPath, cause: str) -> None:
        self.place, self.cause = describe_place(place), cause


def _wrong(place: KeyPath, wanted: str, value: Any) -> _BadValueError:
    return _BadValueError(place, f"should be {wanted}, not {json.dumps(value, ensure_ascii=False)[:40]}")


def _number(value: Any, place: KeyPath) -> float:
    if value is None:  # Many JSON writers print NaN as null.
        return nan
    if not isinstance(value, bool):
        with suppress(TypeError, ValueError, OverflowError):
            return float(value)
    raise _wrong(place, "a number", value)


def _whole(value: Any, place: KeyPath) -> int:
    if not (number := _number(value, place)).is_integer():
        raise _wrong(place, "a whole number", value)
    return int(number)


def _value(key: str, value: Any, place: KeyPath) -> Any:
    """Returns the value in the form that the game's own trace has."""
    if key in BODY_KEYS or key == "events":
        return _list(key, value)
    if key in _ID_OR_NOBODY:
        return None if value is None or (id_ := _whole(value, place)) == -1 else id_
    if key in _SWITCHES:
        if value not in (0, 1):
            raise _wrong(place, "true or false", value)
        return bool(value)
    if key in _TEXTS:
        if not isinstance(value, str):
            raise _wrong(place, "a text in quotes", value)
        return plain_key(value) if key == "state" else value  # An enum often prints as "CHASE".
    return _whole(value, place) if key in _WHOLE else _number(value, place)


def _row(written: Any, known: Collection[str], place: KeyPath) -> Row:
    """Checks an object. The first key of `known` is required."""
    if not isinstance(written, dict):
        raise _wrong(place, "an object", written)
    row = {}
    for name, value in written.items():
        key = name if name in known else plain_key(name)
        if key not in known:
            advice = suggestion(name, known) or f"; the keys here are {', '.join(known)}"
            raise _BadValueError((*place, name), f"the game has no such key to compare it with{advice}")
        if key in row:
            raise _BadValueError((*place, name), "this key is given twice")
        row[key] = _value(key, value, (*place, key))
    if (required := next(iter(known))) not in row:
        raise _BadValueError(place, f'the key "{required}" is missing')
    return row


def _event(written: Any, place: KeyPath) -> Row:
    if not isinstance(written, dict):
        raise _wrong(place, "an object", written)
    type_ = next((value for name, value in written.items() if plain_key(name) == "type"), None)
    if type_ is None:
        raise _BadValueError(place, 'the key "type" is missing')
    if (known := _EVENT_KEYS.get(str(type_))) is None:
        cause = f'the game has no event "{str(type_)[:40]}"{suggestion(str(type_), _EVENT_KEYS)}'
        raise _BadValueError((*place, "type"), cause)
    return _row(written, known, place)


def _list(name: str, written: Any) -> list[Row]:
    if not isinstance(written, list):
        raise _wrong((name,), "a list", written)
    if name == "events":
        return [_event(each, (name, index)) for index, each in enumerate(written)]
    bodies: dict[int, Row] = {}
    for index, each in enumerate(written):
        body = _row(each, BODY_KEYS[name], (name, index))
        if bodies.setdefault(body["id"], body) is not body:
            raise _BadValueError((name, index, "id"), f"two {name} have the id {body['id']}")
    return list(bodies.values())


class Trace:
    """The lines of a trace file. Reading them raises `FileFaultsError` at the first bad one."""

    def __init__(self, path: Path, last_tick: int) -> None:
        self.path = path
        self.skipped_lines = 0  # Such as banners. Empty lines are not counted.
        self._last_tick = last_tick

    def __iter__(self) -> Iterator[Line]:
        before, has_values = None, False
        for number, text in self._texts():
            if not _MEANT_AS_TRACE.search(text):
                self.skipped_lines += bool(text.strip())
                continue
            line = self._parse(number, text)
            self._check_tick(line, before)
            before = line
            if line.given:
                has_values = True
                yield line
        if not has_values:
            example = '{"tick": 1, "bullets": [{"id": 0, "x": 1017.8, "y": 1000.3}]}'
            raise self._error(f"there is nothing to compare; a trace has lines such as {example}")

    def _error(self, cause: str, line: int | None = None, place: str = "") -> FileFaultsError:
        return FileFaultsError(Fault(str(self.path), cause, place, line))

    def _texts(self) -> Iterator[tuple[int, str]]:
        try:
            with self.path.open("rb") as raw:
                encoding = json.detect_encoding(raw.peek(4)[:4])
                # A banner may be in the console's own code page. Such bytes in a tick's line never match.
                file = io.TextIOWrapper(raw, encoding, errors="replace")
                for number, text in enumerate(iter(lambda: file.readline(limits.FILE_BYTES + 1), ""), 1):
                    if len(text) > limits.FILE_BYTES:
                        raise self._error(f"longer than the limit of {limits.FILE_BYTES >> 20} MB", number)
                    if "\0" in text or (not text.isascii() and b'"tick"' in text.encode("utf-16-le")):
                        cause = (
                            "this is not text, or its encoding changes here; write the file again as UTF-8"
                        )
                        raise self._error(cause, number)
                    yield number, text
        except OSError as error:
            raise self._error(f"cannot be read: {error.strerror}") from None

    def _parse(self, number: int, text: str) -> Line:
        if "{" not in text or not text.partition("{")[2].strip():
            raise self._error("each tick should be one whole JSON object on one line", number)
        written = _NOT_FINITE.sub("NaN", text[text.index("{") :].rstrip())  # A logger may add a prefix.
        if written.count("{") > written.count("}"):
            cause = (
                "the line is cut off: the program stopped while it printed, or the console wrapped the line"
            )
            raise self._error(cause, number)
        if rest := written.rpartition("}")[2]:
            raise self._error(f"{rest[:24]!r} follows the last }}; a line should end with its object", number)
        try:
            parsed = JsonText(str(self.path), written.encode())
            if repeat := next(parsed.repeats(), None):
                raise self._error("this key is given twice", place=repeat.place)
            given = _row(parsed.value, _LINE_KEYS, ())
        except FileFaultsError as error:
            raise FileFaultsError(replace(error.faults[0], line=number)) from None
        except _BadValueError as error:
            raise self._error(error.cause, number, error.place) from None
        return Line(number, given.pop("tick"), given)

    def _check_tick(self, line: Line, before: Line | None) -> None:
        if not 0 <= line.tick <= self._last_tick:
            cause = f"tick {line.tick:.12g} is outside the scenario, whose last tick is {self._last_tick}"
            raise self._error(cause, line.number)
        if before and line.tick <= before.tick:
            cause = f"tick {line.tick} comes after tick {before.tick} on line {before.number}"
            raise self._error(
                f"{cause}; a trace holds one run, with each tick once and in order", line.number
            )
