"""`FlagManager` owns the pool of flags, and the effects that each flag gives its carrier."""

from dataclasses import dataclass

from game import limits
from game.content.schema.ranges import Names
from game.sim.core.columns import Flags
from game.sim.core.pool import Pool, SavedPool
from game.sim.io.commands import PlantFlag


@dataclass
class SavedFlags:
    pool: SavedPool
    effects: list[Names]


class FlagManager:
    """Flags are never removed, so a flag's id is also its slot."""

    def __init__(self) -> None:
        self.pool = Pool(Flags)
        self.effects: list[tuple[str, ...]] = []

    def plant(self, order: PlantFlag) -> None:
        if self.pool.count < limits.FLAGS:
            x, y = order.at
            self.pool.add_one(x=x, y=y, home_x=x, home_y=y, leash=order.leash, speed=order.return_speed)
            self.effects.append(order.effects)

    def save(self) -> SavedFlags | None:
        return SavedFlags(self.pool.save(), self.effects) if self.effects else None

    def restore(self, saved: SavedFlags | None) -> None:
        if saved:
            self.pool.restore(saved.pool, limits.FLAGS)
            self.effects = saved.effects

    def become(self, other: "FlagManager") -> None:
        self.pool.become(other.pool)
        self.effects = other.effects.copy()
