"""Decides whether the player has passed or failed a lesson: a scenario with a goal."""

from collections.abc import Collection
from math import hypot

from game.campaign.coach import Coach, can_be_intercepted, nearest_enemy
from game.content.schema.goal import Failure, Goal, Stage
from game.i18n import N_
from game.sim.core.columns import RETURNING
from game.sim.core.events import describe
from game.sim.core.maths import TICK_RATE, unit
from game.sim.io.commands import Point
from game.sim.io.snapshot import Snapshot

# In the order of teaching. The profile stores these names, so never rename one.
LESSONS = ("lesson-order", "lesson-homing", "lesson-pull", "lesson-let-go", "lesson-intercept")
_CLOSE_ENOUGH = 6.0  # Pixels from the safe place at which the player has arrived.
_NEARLY_DEAD = 0.2  # The share of an enemy's health below which auto-fire might kill it.

_FAILURES: dict[str, tuple[Failure | None, str]] = {
    "death": ("fell", N_("You fell.")),
    "kill": ("killed", N_("It died, but not as the lesson asks.")),
    "home": ("got_home", N_("It got home.")),
    "leash_break": ("crossed", N_("It crossed its line.")),
    "bounce": (None, N_("A bolt bounced.")),
    "time": ("out_of_time", N_("Time ran out.")),
}


def next_lesson(passed: Collection[str]) -> str:
    """Returns the first shipped lesson that is not passed, or "" if all are."""
    return next((name for name in LESSONS if name not in passed), "")


class Lesson:
    """Watches each snapshot until `passed` is True or False. A screen translates its texts."""

    def __init__(self, goal: Goal, ticks: int, first_cards: tuple[str, ...] = ()) -> None:
        """`first_cards` is the wand that the player starts with."""
        self.goal, self.ticks = goal, ticks
        self.coach = Coach(goal.tips)
        self.stage: Stage = "task"
        self.passed: bool | None = None
        self.reason = self.hint = ""  # Why the lesson was failed, and what to do instead.
        self.count = 0  # How often the passing event has happened.
        self.healed = 0.0
        self._first_cards = first_cards
        self._first_cast_at: int | None = None

    @property
    def instruction(self) -> str:
        return {"task": "", "then": self.goal.then, "ready": self.goal.ready}[self.stage] or self.goal.task

    def observe(self, snapshot: Snapshot) -> None:
        if self.passed is not None:
            return
        goal, cards = self.goal, snapshot.loadouts[0].wand.cards if snapshot.loadouts else ()
        has_right_wand = not goal.wand or cards == goal.wand
        for event in describe(snapshot.events):
            self.healed += event["amount"] if event["type"] == "heal" else 0
            if event["type"] == "cast" and self._first_cast_at is None:
                self._first_cast_at = snapshot.tick
            names = ["intercept", "kill"] if event.get("intercepted") else [event["type"]]
            if goal.passes in names and has_right_wand:
                self.count += 1
                if self.count >= goal.times:
                    self.passed = True
                    return
            elif any(name in (*goal.fails, "death") for name in names):
                self._fail(event["type"])
        if self.passed is None and snapshot.tick >= self.ticks:
            self._fail("time")
        if self.passed is None:
            self.stage = self._stage_at(snapshot, has_right_wand)
            self.coach.observe(snapshot, self.stage, not has_right_wand and cards != self._first_cards)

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
        return all(can_be_intercepted(enemy, at) for enemy in snapshot.enemies[nearly_dead])

    def allows_casting(self, snapshot: Snapshot) -> bool:
        return not self.goal.one_bolt or bool(snapshot.bullets["hostile"].all())

    def place_to_stand(self, snapshot: Snapshot, at: Point) -> Point | None:
        """Returns the place to mark: the home of an enemy to intercept, or else the safe place."""
        enemy = nearest_enemy(snapshot, at)
        if self.goal.passes == "intercept" and enemy is not None and enemy["tags"] & RETURNING:
            return float(enemy["home_x"]), float(enemy["home_y"])
        return self.goal.retreat

    def way_to_safety(self, at: Point) -> Point | None:
        """Returns the direction to the goal's safe place, or None if it is reached or there is none."""
        if not self.goal.retreat:
            return None
        way = (self.goal.retreat[0] - at[0], self.goal.retreat[1] - at[1])
        return unit(*way) if hypot(*way) > _CLOSE_ENOUGH else None

    def _stage_at(self, snapshot: Snapshot, has_right_wand: bool) -> Stage:
        if self.goal.wand and has_right_wand:
            return "ready"
        since_first_cast = 0 if self._first_cast_at is None else snapshot.tick - self._first_cast_at
        has_tried = 0 < self.goal.try_for * TICK_RATE <= since_first_cast
        return "then" if has_tried or (snapshot.enemies["tags"] & RETURNING).any() else "task"

    def _fail(self, cause: str) -> None:
        failure, self.reason = _FAILURES[cause]
        self.passed = False
        self.hint = (self.coach.explain(failure, self.stage) if failure else "") or self.goal.hint
