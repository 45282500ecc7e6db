"""What players and enemies have in common, so that abilities and effects treat them alike."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Any, Final

import numpy as np
from pydantic import Field

from game.content.schema.ranges import Aim, Count, Factor, Id, Name, Tick
from game.jit.decorators import tick_kernel
from game.sim.core.columns import RETURNING, Bodies
from game.sim.core.pool import Floats, Ints, Pool, SavedPool
from game.sim.core.timers import Handle, Side

PLAYER: Final = 0
ENEMY: Final = 1


@dataclass(slots=True)
class ActiveEffect:
    stacks: Annotated[int, Field(ge=1, le=100)]
    source: Id  # The player who applied the effect, and who gains threat from its damage.
    expires: Tick
    next_pulse: Tick
    timer: Handle


@dataclass(slots=True)
class Windup:
    ability: Name
    began: Tick
    x: Aim  # The aim point. It is fixed at the start, so that the attack can be dodged.
    y: Aim
    timer: Handle


@dataclass(slots=True)
class Actor:
    """The state of one player or enemy that no kernel reads. It is created when first needed."""

    id: Count
    effects: dict[Name, ActiveEffect] = field(default_factory=dict)
    tags: tuple[Name, ...] = ()
    ready_at: dict[Name, Tick] = field(default_factory=dict)
    busy_until: Tick = 0
    windup: Windup | None = None
    damage_mult: Factor = 1.0  # From effects.
    haste: Annotated[Factor, Field(gt=0)] = 1.0
    home_ground: Name = ""  # The effect that it has while its target is inside its leash circle.
    phase: Count = 0  # How many of its phases it has begun.

    def copy(self) -> "Actor":
        """Returns a deep copy, except that the wind-up is shared, because a `Windup` never changes."""
        copied = Actor(*_ACTOR_FIELDS(self))
        copied.effects = {id_: ActiveEffect(*_EFFECT_FIELDS(active)) for id_, active in self.effects.items()}
        copied.ready_at = self.ready_at.copy()
        return copied


# For `Actor.copy`. `copy.deepcopy` would take longer than all the ticks of an online rollback.
_ACTOR_FIELDS = attrgetter(*(each.name for each in fields(Actor)))
_EFFECT_FIELDS = attrgetter(*(each.name for each in fields(ActiveEffect)))


@tick_kernel
def _find_near(
    discs: tuple[Floats, ...], x: float, y: float, reach: float, slots: Ints, squared: Floats
) -> int:
    """Writes the slot and the squared distance of each living body in reach, and returns how many."""
    (xs, ys, radii, hp), found = discs, 0
    for slot in range(len(slots)):
        dx, dy, limit = xs[slot] - x, ys[slot] - y, radii[slot] + reach
        if dx * dx + dy * dy <= limit * limit and hp[slot] > 0:
            slots[found], squared[found] = slot, dx * dx + dy * dy
            found += 1
    return found


class Roster(ABC):
    """All the players, or all the enemies."""

    def __init__(self, side: Side, pool: Pool[Any]) -> None:
        self.side: Side = side
        self.pool = pool
        self.bodies: Bodies = pool.cells
        self.ids: list[int] = []  # A copy of the id column, which Python can search faster.
        self.actors: dict[int, Actor] = {}

    def slot_of(self, id_: int) -> int | None:
        """Returns the slot of an id, or None. A dead enemy keeps its slot at least until the tick ends."""
        slot = bisect_left(self.ids, id_)
        return slot if slot < len(self.ids) and self.ids[slot] == id_ else None

    def living(self, id_: int) -> int | None:
        """Returns the slot of an id, or None if that body is dead or gone."""
        slot = self.slot_of(id_)
        return slot if slot is not None and self.bodies.hp[slot] > 0 else None

    def actor(self, slot: int) -> Actor:
        id_ = self.ids[slot]
        return self.actors.get(id_) or self.actors.setdefault(id_, Actor(id_))

    def position(self, slot: int) -> tuple[float, float]:
        return self.bodies.x[slot], self.bodies.y[slot]

    def is_returning(self, slot: int) -> bool:
        tags: int = self.bodies.tags[slot]
        return tags & RETURNING != 0

    def has_any_tag(self, slot: int, actor: Actor, tags: tuple[str, ...]) -> bool:
        for tag in actor.tags:
            if tag in tags:
                return True
        return "State.Returning" in tags and self.bodies.tags[slot] & RETURNING != 0

    def push(self, slot: int, dx: float, dy: float, until: int) -> None:
        """Adds a push of (dx, dy) in total, which is spread over the ticks up to `until`."""
        bodies = self.bodies
        bodies.push_x[slot] += dx
        bodies.push_y[slot] += dy
        bodies.push_until[slot] = max(until, bodies.push_until[slot])

    def near(self, x: float, y: float, reach: float) -> list[int]:
        """Returns the slots of the living bodies that come within `reach` of a point, nearest first."""
        bodies, count = self.pool.columns, self.pool.count
        slots, squared = np.empty(count, np.int64), np.empty(count)
        found = _find_near((bodies.x, bodies.y, bodies.radius, bodies.hp), x, y, reach, slots, squared)
        if found > 1:
            slots = slots[squared[:found].argsort(kind="stable")]
        nearest_first: list[int] = slots[:found].tolist()
        return nearest_first

    def who(self, slot: int) -> dict[str, Any]:
        """Returns the keyword argument that identifies this body in an event."""
        return {"player" if self.side == PLAYER else "enemy": self.ids[slot]}

    @abstractmethod
    def base_speed(self, slot: int) -> float: ...

    @abstractmethod
    def power(self, slot: int) -> float:
        """Returns the multiplier on the damage that this body deals."""

    @abstractmethod
    def hurt(self, slot: int, amount: float, source: int) -> float | None: ...

    @abstractmethod
    def heal(self, slot: int, amount: float) -> None: ...

    def _become_bodies(self, other: "Roster") -> None:
        self.pool.become(other.pool)
        self.ids = other.ids.copy()
        self.actors = {id_: actor.copy() for id_, actor in other.actors.items()}

    def _restore_bodies(self, pool: SavedPool, actors: list[Actor], most: int) -> None:
        self.pool.restore(pool, most)
        self.ids = self.bodies.id[: self.pool.count].tolist()
        self.actors = {actor.id: actor for actor in actors}
