"""Lists what differs between one line of a trace and the game's own line."""

from collections import defaultdict, deque
from collections.abc import Iterator
from math import isclose
from typing import Any, NamedTuple

from game.experiments.comparison.reading import BODY_KEYS, Row

IN_PIXELS = ("x", "y", "vx", "vy", "leash", "radius")
# For health, damage, mana and rates. It is fixed, so that a wide tolerance in pixels cannot hide a hit.
AMOUNT_TOLERANCE = 0.01
_ROUNDING = 1e-9  # So that a difference of exactly the tolerance is within it.
_MOST_FAILED_SEARCHES = 10  # After these, a tick's other events are paired in order, which bounds the work.


class Difference(NamedTuple):
    """One value that differs. With no `key`, the values are a list's ids, or a count of events."""

    group: str  # A key of the line, such as "bullets".
    member: int | str | None  # A body's id, or a type of event.
    key: str | None
    ours: Any
    theirs: Any

    @property
    def what(self) -> str:
        return ".".join(str(part) for part in (self.group, self.member, self.key) if part is not None)


def _agree(key: str, ours: Any, theirs: Any, tolerance: float) -> bool:
    if not isinstance(ours, float):
        return bool(ours == theirs)
    if key in IN_PIXELS:
        return bool(abs(ours - theirs) <= tolerance + _ROUNDING)
    return isclose(ours, theirs, rel_tol=1e-6, abs_tol=AMOUNT_TOLERANCE)


def _of_bodies(group: str, ours: list[Row], theirs: list[Row], tolerance: float) -> Iterator[Difference]:
    by_id = {body["id"]: body for body in theirs}
    if (our_ids := [body["id"] for body in ours]) != sorted(by_id):
        yield Difference(group, None, None, our_ids, sorted(by_id))
    for our in ours:
        their = by_id.get(our["id"], {})
        for key in BODY_KEYS[group]:
            if key in their and not _agree(key, our[key], their[key], tolerance):
                yield Difference(group, our["id"], key, our[key], their[key])


def _sorted_by(events: list[Row], keys: list[str]) -> list[Row]:
    return sorted(events, key=lambda event: [event.get(key, -1) for key in keys])


def _unequal_keys(our: Row, their: Row, tolerance: float) -> list[str]:
    return [key for key, value in their.items() if not _agree(key, our.get(key), value, tolerance)]


def _without_a_match(ours: list[Row], theirs: list[Row], tolerance: float) -> Iterator[tuple[Row, Row]]:
    """Sets aside the events that agree, in any order, since one bullet can ricochet many times in a tick.

    Returns the others in pairs.
    """
    our_rest, their_rest = deque(ours), list[Row]()
    for their in theirs:
        candidates = our_rest if len(their_rest) < _MOST_FAILED_SEARCHES else ()
        match = next((our for our in candidates if not _unequal_keys(our, their, tolerance)), None)
        if match is None:
            their_rest.append(their)
        else:
            our_rest.remove(match)
    return zip(our_rest, their_rest, strict=True)


def _of_events(ours: list[Row], theirs: list[Row], tolerance: float) -> Iterator[Difference]:
    """Events have no ids, and may come in any order. They are paired by type, and by whom they name."""
    by_type: dict[str, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
    for side, events in enumerate((ours, theirs)):
        for event in events:
            by_type[event["type"]][side].append(event)
    for type_, (our_events, their_events) in by_type.items():
        if len(our_events) != len(their_events):
            yield Difference("events", type_, None, len(our_events), len(their_events))
            continue
        ids = [key for key in ("bullet", "enemy", "player") if all(key in each for each in their_events)]
        for our, their in _without_a_match(
            _sorted_by(our_events, ids), _sorted_by(their_events, ids), tolerance
        ):
            for key in _unequal_keys(our, their, tolerance):
                yield Difference("events", type_, key, our.get(key), their[key])


def differences(ours: Row, theirs: Row, tolerance: float) -> Iterator[Difference]:
    """Yields the differences in the order of a tick: players, enemies, bullets. It leaves out the hash."""
    for group in BODY_KEYS:
        if group in theirs:
            yield from _of_bodies(group, ours[group], theirs[group], tolerance)
    if "events" in theirs:
        yield from _of_events(ours["events"], theirs["events"], tolerance)
    if "searches" in theirs and ours["searches"] != theirs["searches"]:
        yield Difference("searches", None, None, ours["searches"], theirs["searches"])
