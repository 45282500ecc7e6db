"""Plays a scenario beside a trace, and finds where they first differ."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import nan

import numpy as np

from game.experiments.comparison.differences import Difference, differences
from game.experiments.comparison.reading import BODY_KEYS, Line, Row
from game.scenario.runner import ScenarioRunner
from game.sim.core.pool import Floats, Record, Records
from game.sim.io.snapshot import Snapshot

_LINES_FOR_A_SHIFT = 10  # This many lines must fit another tick before the trace is called early or late.
MOST_POINTS = 250_000  # Kept for the picture before the first difference, and as many after it.


@dataclass
class Divergence:
    """The first line that differs."""

    line: Line
    ours: Row
    differences: list[Difference]
    agreed: Line | None  # The line before it.
    bullets: Records  # The game's, as in a snapshot. They tell more of each flight than a trace does.
    shifts: set[int] = field(default_factory=set)  # Holds -1 or 1 if the trace fits the tick before or after.

    def flight_of(self, id_: object) -> Record:
        return self.bullets[self.bullets["id"] == id_][0]


class Paths:
    """Positions for the picture. A row is a tick, an index in `BODY_KEYS`, an id, our x, y and their x, y."""

    def __init__(self) -> None:
        self._ticks: deque[Floats] = deque()
        self._count = 0

    def add(self, ours: Row, theirs: Row, has_diverged: bool) -> None:
        if self._count < 2 * MOST_POINTS:
            self._ticks.append(np.array(list(self._rows(ours, theirs)), float).reshape(-1, 7))
            self._count += max(len(self._ticks[-1]), 1)
        while not has_diverged and self._count > MOST_POINTS and len(self._ticks) > 1:
            self._count -= max(len(self._ticks.popleft()), 1)

    def table(self) -> Floats:
        return np.concatenate(self._ticks)

    @staticmethod
    def _rows(ours: Row, theirs: Row) -> Iterator[tuple[float, ...]]:
        for index, group in enumerate(BODY_KEYS):
            our, their = ({body["id"]: body for body in side.get(group, ())} for side in (ours, theirs))
            for id_ in our | their:
                x, y = (our[id_]["x"], our[id_]["y"]) if id_ in our else (nan, nan)
                body = their.get(id_, {})
                their_at = (body.get("x", x), body.get("y", y)) if body.keys() & {"x", "y"} else (nan, nan)
                yield ours["tick"], index, id_, x, y, *their_at


@dataclass
class Comparison:
    tolerance: float
    ticks: int = 0  # How many the trace gives.
    last_tick: int = 0
    compared: dict[str, set[str]] = field(
        default_factory=dict
    )  # Each key of a line, with the keys inside it.
    first: Divergence | None = None

    def count(self, line: Line) -> None:
        self.ticks, self.last_tick = self.ticks + 1, line.tick
        for group, value in line.given.items():
            self.compared.setdefault(group, set()).update(*(value if isinstance(value, list) else ()))


class _Game:
    """The game's own trace, played as far as it is needed. It remembers the last three ticks."""

    def __init__(self, runner: ScenarioRunner) -> None:
        self._runner = runner
        self._recent = deque([runner.world.snapshot()], maxlen=3)

    def line(self, tick: int) -> Row:
        return self.snapshot(tick).to_dict()

    def snapshot(self, tick: int) -> Snapshot:
        world = self._runner.world
        while world.tick < tick:
            world.step(self._runner.next_commands())
            if world.tick >= tick - 2:
                self._recent.append(world.snapshot())
        return self._recent[tick - world.tick - 1]


def compare(
    runner: ScenarioRunner, lines: Iterable[Line], tolerance: float, paths: Paths | None = None
) -> Comparison:
    """Reads every line, also after a difference, so that a damaged trace is always refused."""
    result, game = Comparison(tolerance), _Game(runner)
    agreed, other_hash, lines_since = None, None, 0
    for line in lines:
        result.count(line)
        if result.first is None:
            ours, bullets = game.line(line.tick), game.snapshot(line.tick).bullets
            if found := list(differences(ours, line.given, tolerance)):
                result.first = Divergence(line, ours, found, agreed, bullets, {-1, 1})
            elif (
                "hash" in line.given and not other_hash and (own := runner.world.hash()) != line.given["hash"]
            ):
                found = [Difference("hash", None, None, own, line.given["hash"])]
                other_hash = Divergence(line, ours, found, agreed, bullets)
            agreed = line
        if paths:
            paths.add(game.line(line.tick), line.given, result.first is not None)
        if result.first and (lines_since := lines_since + 1) <= _LINES_FOR_A_SHIFT:
            for shift in sorted(result.first.shifts):
                tick = line.tick + shift
                if tick < 0 or any(differences(game.line(tick), line.given, tolerance)):
                    result.first.shifts.remove(shift)
    if result.first and lines_since < 2:  # One line cannot tell a late change from one that never comes.
        result.first.shifts.clear()
    result.first = result.first or other_hash  # A hash says least about the cause, so any value goes first.
    return result
