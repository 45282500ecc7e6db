"""Notices how a player is going wrong in a lesson, and chooses one of the goal's tips."""

from collections.abc import Sequence
from math import hypot
from typing import assert_never, cast, get_args

import numpy as np

from game.content.schema.goal import Failure, Situation, Stage, Tip
from game.sim.core import events as e
from game.sim.core.columns import RETURNING
from game.sim.core.maths import TICK_RATE, unit
from game.sim.core.pool import Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot

_RECENT = 3 * TICK_RATE // 2  # Ticks for which a hit still counts as "now".
_PAUSE = TICK_RATE // 2  # A player has stopped firing after this many ticks with no bolt in flight.
_LINGER = TICK_RATE // 3  # Ticks for which a tip outlasts its situation, so that it does not flicker.
_NEARLY_DEAD, _LOW_HEALTH = 0.4, 0.6  # Shares of full health.
_AHEAD = 0.7  # An enemy heads for the player if the cosine of the angle is above this (about 45°).


def can_be_intercepted(enemy: Record, at: Point) -> bool:
    """Returns True if the enemy is on its way home, and walks toward `at`."""
    way_x, way_y = unit(float(enemy["vx"]), float(enemy["vy"]))
    to_x, to_y = unit(at[0] - float(enemy["x"]), at[1] - float(enemy["y"]))
    return bool(enemy["tags"] & RETURNING) and way_x * to_x + way_y * to_y > _AHEAD


def nearest_enemy(snapshot: Snapshot, at: Point) -> Record | None:
    enemies = snapshot.enemies
    return enemies[np.hypot(enemies["x"] - at[0], enemies["y"] - at[1]).argmin()] if len(enemies) else None


class Coach:
    """Watches player 0 and the enemy nearest to them. `advice` is the text to show now, or ""."""

    def __init__(self, tips: Sequence[Tip]) -> None:
        self.advice = ""
        self._tips = tips
        self._since: dict[int, int] = {}  # The tick at which each tip's situation began, by the tip's index.
        self._advised_at = 0
        self._advised_for: Stage | None = None  # In another stage, the advice would contradict the task.
        self._fired_at = self._hit_at = -_RECENT
        self._was_at: Point | None = None

    def observe(self, snapshot: Snapshot, stage: Stage, has_wrong_wand: bool) -> None:
        if not len(snapshot.players):
            return
        tick, player = snapshot.tick, snapshot.players[0]
        at = float(player["x"]), float(player["y"])
        if e.CAST in snapshot.events["type"] or not snapshot.bullets["hostile"].all():
            self._fired_at = tick
        if e.HIT in snapshot.events["type"]:
            self._hit_at = tick
        enemy = nearest_enemy(snapshot, at)
        self._since = {
            index: self._since.get(index, tick)
            for index, tip in enumerate(self._tips)
            if tip.during in (None, stage)
            and tip.when not in get_args(Failure)
            and enemy is not None
            and self._holds(tip, snapshot, enemy, at, has_wrong_wand)
        }
        self._was_at = at
        due = (n for n, since in self._since.items() if tick - since >= self._tips[n].after * TICK_RATE)
        if (first := next(due, None)) is not None:
            tip = self._tips[first]
            self.advice, self._advised_at, self._advised_for = tip.text, tick, tip.during
        elif tick - self._advised_at > _LINGER or self._advised_for not in (None, stage):
            self.advice = ""

    def explain(self, failure: Failure, stage: Stage) -> str:
        """Returns the tip for this failure. If time ran out, the advice that was showing comes first."""
        if failure == "out_of_time" and self.advice:
            return self.advice
        return next(
            (tip.text for tip in self._tips if tip.when == failure and tip.during in (None, stage)), ""
        )

    def _holds(self, tip: Tip, snapshot: Snapshot, enemy: Record, at: Point, has_wrong_wand: bool) -> bool:
        player, distance = snapshot.players[0], hypot(enemy["x"] - at[0], enemy["y"] - at[1])
        is_firing = snapshot.tick - self._fired_at < _PAUSE
        is_hitting = snapshot.tick - self._hit_at < _RECENT
        match situation := cast(Situation, tip.when):
            case "too_far":
                return distance > tip.distance
            case "too_close":
                return distance < tip.distance
            case "inside_ring":
                from_home = hypot(enemy["home_x"] - at[0], enemy["home_y"] - at[1])
                return bool(enemy["leash"] > 0 and from_home < enemy["leash"] + tip.distance)
            case "behind":
                return bool(enemy["tags"] & RETURNING) and not can_be_intercepted(enemy, at)
            case "standing_still":
                return at == self._was_at
            case "not_firing":
                return not is_firing
            case "missing":
                return is_firing and not is_hitting
            case "hitting":
                return is_hitting
            case "nearly_dead":
                return is_hitting and bool(enemy["hp"] < _NEARLY_DEAD * enemy["max_hp"])
            case "low_health":
                return bool(player["hp"] < _LOW_HEALTH * player["max_hp"])
            case "wrong_wand":
                return has_wrong_wand
            case _:
                assert_never(situation)
