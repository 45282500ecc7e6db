"""What players and enemies have in common, so that abilities and effects treat them alike."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any

from game.sim.core.columns import RETURNING, Bodies
from game.sim.core.pool import Pool
from game.sim.core.timers import Handle

PLAYER, ENEMY = 0, 1


@dataclass(slots=True)
class ActiveEffect:
    stacks: int
    source: int  # A player, who earns the threat.
    expires: int
    next_pulse: int
    timer: Handle


@dataclass(slots=True)
class Windup:
    ability: str
    began: int
    x: float  # Where it is aimed. Fixed at the start, so that it can be dodged.
    y: float
    timer: Handle


@dataclass(slots=True)
class Actor:
    """The state of one player or enemy that no kernel reads. It is made when first needed."""

    side: int
    id: int
    effects: dict[str, ActiveEffect] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    ready_at: dict[str, int] = field(default_factory=dict)
    busy_until: int = 0
    windup: Windup | None = None

    def state(self) -> list[Any]:
        effects = {id_: _fields(effect) for id_, effect in self.effects.items()}
        return [
            self.id,
            effects,
            self.tags,
            self.ready_at,
            self.busy_until,
            self.windup and _fields(self.windup),
        ]

    @staticmethod
    def restored(side: int, state: list[Any]) -> "Actor":
        id_, effects, tags, ready_at, busy_until, windup = state
        effects = {name: ActiveEffect(*fields) for name, fields in effects.items()}
        return Actor(side, id_, effects, tuple(tags), dict(ready_at), busy_until, windup and Windup(*windup))


def _fields(value: ActiveEffect | Windup) -> list[Any]:
    return [getattr(value, name) for name in value.__slots__]


class Roster(ABC):
    def __init__(self, side: int, pool: Pool[Any]) -> None:
        self.side = side
        self.pool = pool
        self.ids: list[int] = []  # The id column again, quicker to search from Python.
        self.actors: dict[int, Actor] = {}

    @property
    def bodies(self) -> Bodies:
        bodies: Bodies = self.pool.columns
        return bodies

    def living(self, id_: int) -> int | None:
        """The slot of that id, if it is alive."""
        slot = bisect_left(self.ids, id_)
        return (
            slot if slot < len(self.ids) and self.ids[slot] == id_ and self.bodies.hp.item(slot) > 0 else None
        )

    def actor(self, slot: int) -> Actor:
        id_ = self.ids[slot]
        return self.actors.get(id_) or self.actors.setdefault(id_, Actor(self.side, id_))

    def position(self, slot: int) -> tuple[float, float]:
        return self.bodies.x.item(slot), self.bodies.y.item(slot)

    def is_returning(self, slot: int) -> bool:
        return bool(self.bodies.tags.item(slot) & RETURNING)

    def has_any_tag(self, slot: int, tags: tuple[str, ...]) -> bool:
        held = self.actor(slot).tags
        return any(tag in held or (tag == "State.Returning" and self.is_returning(slot)) for tag in tags)

    def push(self, slot: int, dx: float, dy: float, until: int) -> None:
        """Moves it this far in all, on top of any push under way."""
        bodies = self.bodies
        bodies.push_x[slot] += dx
        bodies.push_y[slot] += dy
        bodies.push_until[slot] = max(until, bodies.push_until.item(slot))

    def who(self, slot: int) -> dict[str, Any]:
        """How an event names it."""
        return {"player" if self.side == PLAYER else "enemy": self.ids[slot]}

    @abstractmethod
    def base_speed(self, slot: int) -> float: ...

    @abstractmethod
    def hurt(self, slot: int, amount: float, source: int) -> None: ...

    @abstractmethod
    def heal(self, slot: int, amount: float) -> None: ...

    def state(self) -> dict[str, Any]:
        return {"pool": self.pool.state(), "actors": [actor.state() for actor in self.actors.values()]}

    def restore(self, state: dict[str, Any]) -> None:
        self.pool.restore(state["pool"])
        self.ids = self.bodies.id[: self.pool.count].tolist()
        self.actors = {saved[0]: Actor.restored(self.side, saved) for saved in state["actors"]}
