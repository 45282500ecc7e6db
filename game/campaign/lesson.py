"""Judges a scenario against its goal."""

from math import hypot

from game.content.schema.scenario import Goal
from game.sim.commands import Point
from game.sim.core.columns import RETURNING
from game.sim.core.events import describe
from game.sim.core.maths import unit
from game.sim.snapshot import Snapshot

LESSONS = ("lesson-pull", "lesson-let-go", "lesson-intercept")
_CLOSE_ENOUGH = 6.0


class Lesson:
    """Watches each snapshot until `passed` is True or False."""

    def __init__(self, goal: Goal, ticks: int) -> None:
        self.goal, self.ticks = goal, ticks
        self.passed: bool | None = None
        self.reason = ""  # Why it was failed.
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
            self.passed, self.reason = False, "Time ran out."

    def way_to_safety(self, at: Point) -> Point | None:
        """The direction of the goal's safe place, as an input's `move`. None once there, or with none."""
        if not self.goal.retreat:
            return None
        way = (self.goal.retreat[0] - at[0], self.goal.retreat[1] - at[1])
        return unit(*way) if hypot(*way) > _CLOSE_ENOUGH else None


_REASONS = {
    "death": "You fell.",
    "kill": "It died, but not as the lesson asks.",
    "home": "It got home.",
    "leash_break": "It crossed its line.",
}
