"""Judges a scenario against its goal."""

from math import hypot

from game.content.schema.scenario import Goal
from game.sim import commands as c
from game.sim.core.columns import RETURNING
from game.sim.core.events import describe
from game.sim.snapshot import Snapshot

LESSONS = ("lesson-pull", "lesson-let-go", "lesson-intercept")
_CLOSE_ENOUGH = 6.0


class Lesson:
    def __init__(self, goal: Goal, ticks: int) -> None:
        self.goal, self.ticks = goal, ticks
        self.passed: bool | None = None
        self.reason = ""  # Why it was failed.
        self.healed = 0.0
        self.instruction = goal.task
        self.retreating = False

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

    def retreat_commands(self, at: c.Point) -> list[c.Command]:
        """Walks the player to the goal's safe place, by the same command as the keys."""
        if not (self.retreating and self.goal.retreat):
            return []
        way = (self.goal.retreat[0] - at[0], self.goal.retreat[1] - at[1])
        self.retreating = hypot(*way) > _CLOSE_ENOUGH
        return [c.Move(0, way if self.retreating else (0, 0))]


_REASONS = {
    "death": "You fell.",
    "kill": "It died, but not as the lesson asks.",
    "home": "It got home.",
    "leash_break": "It crossed its line.",
}
