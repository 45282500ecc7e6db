"""The state of a battle: its phase, its score, and the enemies that are still to come."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from game.content.schema.campaign import ObjectiveKind
from game.content.schema.ranges import Coordinate, Count, Factor, Name, Tick
from game.sim.core.timers import NO_TIMER, Handle
from game.sim.io.snapshot import Phase

_SETTLEMENT = Phase.SETTLEMENT  # A member of an enum is slow to look up.


@dataclass
class Score:
    won: bool = False
    purse: Count = 0  # The gold from kills so far, before it is multiplied by the wave's bounty.
    paid: Count = 0
    kills: Count = 0
    interceptions: Count = 0
    camps_looted: Count = 0


@dataclass
class Group:
    """Hunters whose warnings appear `after` ticks from the start."""

    after: Tick
    kind: Name
    count: Annotated[int, Field(ge=1, le=500)]
    elite: Name = ""  # The effect that makes each an elite.


@dataclass
class Arrival:
    """One hunter whose warning is on the floor."""

    due: Tick
    kind: Name
    x: Coordinate
    y: Coordinate
    vigour: Annotated[Factor, Field(gt=0)]
    elite: Name = ""


@dataclass
class Goal:
    """One of the wave's objectives. For "survive", `ticks` is how long to survive."""

    kind: ObjectiveKind = "clear"
    ticks: Tick = 0


@dataclass
class Plan:
    """The schedule of a battle. It is a copy, because the wave's data may be edited during the fight."""

    groups: list[Group]
    required_camps: list[Count]
    vigour: Annotated[float, Field(gt=0, le=1e4)]
    power: Annotated[float, Field(ge=0, le=1e3)]
    pace: Annotated[float, Field(ge=0, le=1e3)]
    reward: Count
    deadline: Tick
    began: Tick
    goals: list[Goal] = field(default_factory=lambda: [Goal()])
    group_timer: Handle = NO_TIMER
    arrivals: list[Arrival] = field(default_factory=list)
    overtime: Annotated[int, Field(ge=0, le=10**7)] = 0
    bounty: Annotated[float, Field(ge=0, le=1e4)] = 1.0
    entrance_ends: Tick = 0  # It stays 0 unless a camp has a boss.

    @property
    def ends_with_boss(self) -> bool:
        return any(goal.kind == "boss" for goal in self.goals)

    def earned(self, score: Score) -> int:
        return int(score.purse * self.bounty)


@dataclass
class Battle:
    phase: Phase = Phase.PREPARE
    score: Score = field(default_factory=Score)
    plan: Plan | None = None

    @property
    def is_over(self) -> bool:
        return self.phase >= _SETTLEMENT

    def copy(self) -> "Battle":
        """Returns a deep copy. Groups, arrivals and goals never change, so the copy shares them."""
        plan = self.plan and replace(self.plan, groups=[*self.plan.groups], arrivals=[*self.plan.arrivals])
        return Battle(self.phase, replace(self.score), plan)
