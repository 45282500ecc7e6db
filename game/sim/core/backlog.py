"""The limit on a tick's work, and the jobs that wait for a later tick because of it.

Data can make chains that never end, such as a death that summons an enemy and spreads what kills it. So the
rules count their work in steps, where a step is about as much as applying one effect. Once the steps are
spent, a rule adds a job here instead of doing it. A job holds plain data, so that a world can be saved.
"""

from collections import deque
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from game import limits
from game.content.schema.builds import Occasion
from game.content.schema.ranges import Aim, Count, Id, Name
from game.sim.core.timers import Side

# What cheaper work counts as one step.
ITEMS_A_STEP = 8  # Bullets to launch, or stacks, tags or relics to look through.
BODIES_A_STEP = 100  # Bodies in a search for those that are near.


@dataclass(slots=True)
class DeathJob:
    """A dead enemy. It keeps its row in the pool until this job is done."""

    enemy: Count
    killer: Id
    intercepted: bool
    kind: Literal["death"] = "death"


@dataclass(slots=True)
class EffectsJob:
    """Effects to apply to one body. `pending` and `followed` hold a chain that was stopped midway."""

    side: Side
    actor: Count
    effects: tuple[Name, ...]
    source: Id
    spreading: bool = False  # It came from a neighbour, so it does not spread again at its start.
    pending: tuple[Name, ...] = ()
    followed: tuple[Name, ...] = ()
    kind: Literal["effects"] = "effects"


@dataclass(slots=True)
class SpreadJob:
    side: Side
    actor: Count  # The body that it spreads from, which may be gone by then.
    at: tuple[Aim, Aim]
    effect: Name
    source: Id
    kind: Literal["spread"] = "spread"


@dataclass(slots=True)
class OccasionJob:
    """An event that relics have yet to count."""

    occasion: Occasion
    player: Id
    enemy: Id
    kind: Literal["occasion"] = "occasion"


@dataclass(slots=True)
class AbilityJob:
    """The ability of a relic that has gone off."""

    player: Count
    ability: Name
    at: tuple[Aim, Aim]
    kind: Literal["ability"] = "ability"


Job = DeathJob | EffectsJob | SpreadJob | OccasionJob | AbilityJob
SavedJobs = Annotated[
    tuple[Annotated[Job, Field(discriminator="kind")], ...],
    Field(max_length=limits.WAITING_JOBS + limits.LIVE_ENEMIES),
]


class Backlog:
    """No job changes once it is made, so two worlds can share one."""

    def __init__(self) -> None:
        self.jobs = deque[Job]()  # Oldest first.
        self.begin_stage()
        self.put_off = 0  # Bullets, timers and attacks that wait on this tick. They need no job.

    def begin_stage(self) -> None:
        """Each stage of a tick has steps of its own, so an endless chain cannot stop the rest of the game."""
        self.steps_left = limits.STAGE_STEPS
        self.is_spent = False

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        self.is_spent = self.steps_left <= 0

    @property
    def waiting(self) -> int:
        return len(self.jobs) + self.put_off

    def add(self, job: Job) -> None:
        """A full backlog drops the job. A death is always kept, since the pool of enemies limits those."""
        if len(self.jobs) < limits.WAITING_JOBS or isinstance(job, DeathJob):
            self.jobs.append(job)

    def dead_enemies(self) -> list[int]:
        return [job.enemy for job in self.jobs if isinstance(job, DeathJob)]
