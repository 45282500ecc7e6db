"""Decides whether the player has passed or failed a lesson: a scenario with a goal."""

from math import hypot

from game.content.schema.scenario import Goal
from game.i18n import N_
from game.sim.core.columns import RETURNING
from game.sim.core.events import describe
from game.sim.core.maths import unit
from game.sim.core.pool import Record
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot

LESSONS = ("lesson-pull", "lesson-let-go", "lesson-intercept")
_CLOSE_ENOUGH = 6.0  # Pixels from the safe place at which the player has arrived.
_NEARLY_DEAD = 0.2  # The share of an enemy's health below which auto-fire might kill it.
_AHEAD = 0.7  # An enemy heads for the player if the cosine of the angle is above this (about 45°).


class Lesson:
    """Watches each snapshot until `passed` is True or False."""

    def __init__(self, goal: Goal, ticks: int) -> None:
        self.goal, self.ticks = goal, ticks
        self.passed: bool | None = None
        self.reason = ""  # Why the lesson was failed, in English. The screen translates it.
        self.healed = 0.0
        self.instruction = goal.task

    def observe(self, snapshot: Snapshot) -> None:
        if self.passed is not None:
            return
        returning = (snapshot.enemies["tags"] & RETURNING).any()
        self.instruction = self.goal.then if returning and self.goal.then else self.goal.task
        for event in describe(snapshot.events):
            self.healed += event["amount"] if event["type"] == "heal" else 0
            names = ["intercept", "kill"] if event.get("intercepted") else [event["type"]]
            if self.goal.passes in names:
                self.passed = True
                return
            if any(name in (*self.goal.fails, "death") for name in names):
                self.passed, self.reason = False, _REASONS[event["type"]]
        if self.passed is None and snapshot.tick >= self.ticks:
            self.passed, self.reason = False, N_("Time ran out.")

    @property
    def limits_auto_fire(self) -> bool:
        return "kill" in self.goal.fails and self.goal.passes != "kill"

    def allows_auto_fire(self, snapshot: Snapshot, at: Point) -> bool:
        """Returns False if auto-fire could fail the lesson for a player who stands `at`.

        If any kill fails the lesson, auto-fire is off. If the goal is an interception, auto-fire stops
        while an enemy is nearly dead, unless killing that enemy now would be an interception.
        """
        if not self.limits_auto_fire:
            return True
        if self.goal.passes != "intercept":
            return False
        nearly_dead = snapshot.enemies["hp"] < _NEARLY_DEAD * snapshot.enemies["max_hp"]
        return all(_can_be_intercepted(enemy, at) for enemy in snapshot.enemies[nearly_dead])

    def way_to_safety(self, at: Point) -> Point | None:
        """Returns the direction to the goal's safe place, or None if it is reached or there is none."""
        if not self.goal.retreat:
            return None
        way = (self.goal.retreat[0] - at[0], self.goal.retreat[1] - at[1])
        return unit(*way) if hypot(*way) > _CLOSE_ENOUGH else None


def _can_be_intercepted(enemy: Record, at: Point) -> bool:
    way_x, way_y = unit(float(enemy["vx"]), float(enemy["vy"]))
    to_x, to_y = unit(at[0] - float(enemy["x"]), at[1] - float(enemy["y"]))
    return bool(enemy["tags"] & RETURNING) and way_x * to_x + way_y * to_y > _AHEAD


_REASONS = {
    "death": N_("You fell."),
    "kill": N_("It died, but not as the lesson asks."),
    "home": N_("It got home."),
    "leash_break": N_("It crossed its line."),
}
