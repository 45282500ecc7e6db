"""`Snapshot`: what can be seen of a world after a tick. Screens, bots and recordings get no more."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from game.content.schema.campaign import ObjectiveKind
from game.sim.battle.plan import Phase
from game.sim.core.columns import ABSENT, RETURNING
from game.sim.core.events import describe
from game.sim.core.pool import Records
from game.spells.evaluator import Wand


def _table(whole: str, real: str) -> np.dtype[Any]:
    return np.dtype([*((name, "i8") for name in whole.split()), *((name, "f8") for name in real.split())])


PLAYER = _table("id tags dash_wait", "x y radius hp max_hp mana max_mana aim_x aim_y")
ENEMY = _table("id kind tags target camp", "x y vx vy hp max_hp home_x home_y leash")
BULLET = _table("id target element hostile", "x y vx vy radius homing")
# A warning on the floor: a spawn, or a wind-up with `progress` from 0 to 1. `spread` is in degrees.
TELEGRAPH = _table("shape", "x y radius dx dy spread progress")
SPAWN_MARK, CIRCLE, FAN, LANE = range(4)


class Look(NamedTuple):
    """How one kind of enemy is drawn."""

    id: str
    name: str
    sprite: str
    radius: float
    leash: float  # What a body of this kind starts with. Each body's own is in the table of enemies.


class Stage(NamedTuple):
    """What seldom changes. An enemy's `kind` indexes `looks`, and a bullet's `element` indexes `elements`."""

    width: float
    height: float
    walls: tuple[tuple[float, ...], ...]
    looks: tuple[Look, ...]
    elements: tuple[str, ...]


class Loadout(NamedTuple):
    """What one seat fights with."""

    wand: Wand
    invulnerable: bool
    infinite_mana: bool


class BattleStatus(NamedTuple):
    """How the wave stands."""

    phase: Phase
    won: bool
    gold: int  # Earned so far; once it is over, what was paid.
    enemies_left: int  # With those still to come.
    ticks_left: int  # Until the camps leave.
    overtime: bool
    goals: tuple[tuple[ObjectiveKind, int], ...]  # Each objective, with the enemies or ticks left of it.

    @property
    def is_over(self) -> bool:
        return self.phase >= Phase.SETTLEMENT


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The tables are NumPy structured arrays, sorted by id. A `target` below 0 is none."""

    tick: int
    stage: Stage
    players: Records
    enemies: Records
    bullets: Records
    telegraphs: Records
    events: Records
    searches: int = 0
    # A recording holds the arena and not the panels over it, so its snapshots lack these.
    loadouts: tuple[Loadout, ...] = ()  # By seat.
    battle: BattleStatus | None = None

    def to_dict(self) -> dict[str, Any]:
        """The tick as plain data, in the shape of a line of the trace."""
        enemies = _rows(self.enemies, "id x y hp tags target kind")
        for enemy in enemies:
            enemy["state"] = "return" if enemy.pop("tags") & RETURNING else "chase"
            enemy["kind"] = self.stage.looks[enemy["kind"]].id
        bullets = _rows(self.bullets, "id x y vx vy homing target hostile")
        for bullet in bullets:
            bullet["hostile"] = bool(bullet["hostile"])
        for row in (*enemies, *bullets):
            row["target"] = row["target"] if row["target"] >= 0 else None
        return {
            "tick": self.tick,
            "searches": self.searches,
            "players": _rows(self.players[self.players["tags"] & ABSENT == 0], "id x y hp mana"),
            "enemies": enemies,
            "bullets": bullets,
            "events": describe(self.events),
        }


def _rows(table: Records, names: str) -> list[dict[str, Any]]:
    return [dict(zip(names.split(), row, strict=True)) for row in table[names.split()].tolist()]


def camps(snapshot: Snapshot) -> dict[tuple[float, float, float], bool]:
    """Each home and leash once, however many share it, and whether it guards loot."""
    enemies = snapshot.enemies
    leashes = enemies["leash"]
    found: dict[tuple[float, float, float], bool] = {}
    for i in np.flatnonzero(leashes).tolist():
        place = (float(enemies["home_x"][i]), float(enemies["home_y"][i]), float(leashes[i]))
        found[place] = found.get(place, False) or enemies["camp"][i] >= 0
    return found
