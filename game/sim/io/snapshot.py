"""`Snapshot`: what can be seen of a world after a tick. Screens, bots and recordings read only this."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from game.content.schema.campaign import ObjectiveKind
from game.content.schema.ranges import Count
from game.sim.core.columns import ABSENT, FLAG_STATES, RETURNING
from game.sim.core.events import describe
from game.sim.core.pool import Records
from game.sim.io.cause import Cause
from game.sim.io.decor import Decor
from game.sim.io.looks import ICON_BY_TAG, Look, StatusIcon
from game.spells.evaluator import Wand


def _table(whole: str, real: str) -> np.dtype[Any]:
    return np.dtype([*((name, "i8") for name in whole.split()), *((name, "f8") for name in real.split())])


PLAYER = _table("id tags dash_wait marks", "x y radius hp max_hp mana max_mana aim_x aim_y revival")
# `phase` counts the phases that an enemy has begun. During a boss's entrance, `entrance` falls from 1 to 0.
ENEMY = _table(
    "id kind tags target camp marks phase", "x y vx vy hp max_hp home_x home_y leash face_x face_y entrance"
)
# While a bullet circles its caster or flies back, `caster` is their id (an enemy's, if it is hostile), and at
# other times -1. `orbit` is above 0 only while it circles. (vx, vy) is its course, without its `weave`.
BULLET = _table("id target element hostile caster", "x y vx vy radius homing orbit weave")
FLAG = _table("id state carrier", "x y vx vy home_x home_y leash")
NO_FLAGS = np.zeros(0, FLAG)
# A warning on the floor: a spawn, or a wind-up with `progress` from 0 to 1. `spread` is in degrees.
TELEGRAPH = _table("shape", "x y radius dx dy spread progress")
SPAWN_MARK, CIRCLE, FAN, LANE = range(4)


class Scenery(NamedTuple):
    """The parts that rarely change. An enemy's `kind` indexes `looks`; a bullet's `element`, `elements`."""

    width: float
    height: float
    walls: tuple[tuple[float, ...], ...]
    looks: tuple[Look, ...]
    elements: tuple[str, ...]
    marks: tuple[StatusIcon, ...] = tuple(ICON_BY_TAG.values())
    revive_reach: float = 0.0  # At 0 nobody can be revived.
    decor: Decor | None = None  # None is the plain floor.


class Loadout(NamedTuple):
    """One player's wand, cheats and relics, and the cause of the last damage taken."""

    wand: Wand
    invulnerable: bool
    infinite_mana: bool
    relics: tuple[str, ...]
    hurt_by: Cause | None


class Phase(IntEnum):
    PREPARE = 0  # Also a world that fights no wave, such as the sandbox.
    RUNNING = 1
    SETTLEMENT = 2
    FINISHED = 3


class BattleStatus(NamedTuple):
    """The progress of the current wave."""

    phase: Phase
    won: bool
    gold: Count  # The gold earned so far, or the gold paid once the wave is over.
    enemies_left: Count  # Includes those that have not spawned yet.
    ticks_left: Count  # Until the camps leave.
    overtime: bool
    goals: tuple[tuple[ObjectiveKind, Count], ...]  # Each objective, and the enemies or ticks it has left.
    can_move_on: bool
    interceptions: Count

    @property
    def is_over(self) -> bool:
        return self.phase >= Phase.SETTLEMENT


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The tables are NumPy structured arrays, sorted by id. A `target` below 0 means no target."""

    tick: int
    scenery: Scenery
    players: Records
    enemies: Records
    bullets: Records
    telegraphs: Records
    events: Records
    flags: Records = field(default_factory=lambda: NO_FLAGS)
    searches: int = 0
    # Set after a rollback, which may change bullet ids: the corrected bullets of the previous tick.
    bullets_before: Records | None = None
    late_events: int = 0  # How many of the first events belong to earlier ticks, which a rollback corrected.
    # These two are only for the HUD. A recording does not store them.
    loadouts: tuple[Loadout, ...] = ()  # By seat.
    battle: BattleStatus | None = None
    recorded_gold: int | None = None  # All that a recording keeps of `battle`.

    @property
    def gold(self) -> int | None:
        """The gold that the wave has earned so far, or None outside a wave."""
        return self.battle.gold if self.battle else self.recorded_gold

    def to_dict(self) -> dict[str, Any]:
        """Returns the tick as plain data, in the format of one line of a trace."""
        enemies = _rows(self.enemies, "id x y hp tags target kind leash")
        for enemy in enemies:
            enemy["state"] = "return" if enemy.pop("tags") & RETURNING else "chase"
            enemy["kind"] = self.scenery.looks[enemy["kind"]].id
        bullets = _rows(self.bullets, "id x y vx vy homing target hostile")
        for bullet in bullets:
            bullet["hostile"] = bool(bullet["hostile"])
        for row in (*enemies, *bullets):
            row["target"] = row["target"] if row["target"] >= 0 else None
        flags = _rows(self.flags, "id x y state carrier")
        for flag in flags:
            flag["state"] = FLAG_STATES[flag["state"]]
            flag["carrier"] = flag["carrier"] if flag["carrier"] >= 0 else None
        return {
            "tick": self.tick,
            "searches": self.searches,
            "players": _rows(self.players[self.players["tags"] & ABSENT == 0], "id x y hp mana"),
            "enemies": enemies,
            "bullets": bullets,
            "flags": flags,
            "events": describe(self.events),
        }


def _rows(table: Records, names: str) -> list[dict[str, Any]]:
    return [dict(zip(names.split(), row, strict=True)) for row in table[names.split()].tolist()]


def camps(snapshot: Snapshot) -> list[tuple[float, float, float]]:
    """Returns the home x, home y and leash length of each camp, without duplicates."""
    leashed = snapshot.enemies[snapshot.enemies["leash"] > 0]
    return list(dict.fromkeys(leashed[["home_x", "home_y", "leash"]].tolist()))
