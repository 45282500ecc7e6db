"""`Snapshot`: what can be seen of a world after a tick. It feeds the renderer and the recorder."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from game.content.catalog import name_of
from game.kernel import tick_kernel
from game.sim.core.columns import RETURNING, Bullets
from game.sim.core.events import describe
from game.sim.core.maths import ticks, unit
from game.sim.core.pool import Records

if TYPE_CHECKING:
    from game.sim.world import World


def _table(whole: str, real: str) -> np.dtype[Any]:
    return np.dtype([*((name, "i8") for name in whole.split()), *((name, "f8") for name in real.split())])


PLAYER = _table("id tags dash_wait", "x y radius hp max_hp mana max_mana aim_x aim_y")
ENEMY = _table("id kind tags target camp", "x y vx vy hp max_hp home_x home_y")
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
    leash: float


class Stage(NamedTuple):
    """What seldom changes. An enemy's `kind` indexes `looks`, and a bullet's `element` indexes `elements`."""

    width: float
    height: float
    walls: tuple[tuple[float, ...], ...]
    looks: tuple[Look, ...]
    elements: tuple[str, ...]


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
            "players": _rows(self.players, "id x y hp mana"),
            "enemies": enemies,
            "bullets": bullets,
            "events": describe(self.events),
        }


def _rows(table: Records, names: str) -> list[dict[str, Any]]:
    return [dict(zip(names.split(), row, strict=True)) for row in table[names.split()].tolist()]


@tick_kernel
def _copy_bullets(bullets: Bullets, shots: Records, rows: Records) -> None:
    for i in range(len(rows)):
        row, shot = rows[i], shots[bullets.shot[i]]
        row["id"], row["target"], row["x"], row["y"] = (
            bullets.id[i],
            max(bullets.target[i], -1),
            bullets.x[i],
            bullets.y[i],
        )
        row["vx"], row["vy"] = bullets.dx[i] * bullets.speed[i], bullets.dy[i] * bullets.speed[i]
        row["element"], row["hostile"] = shot["element"], shot["hostile"]
        row["radius"], row["homing"] = shot["radius"], shot["homing"]


def take_snapshot(world: "World") -> Snapshot:
    bullets = np.empty(world.bullets.pool.count, BULLET)
    _copy_bullets(world.bullets.pool.columns, world.bullets.table, bullets)
    enemies = np.empty(world.enemies.pool.count, ENEMY)
    for name in ENEMY.names or ():
        enemies[name] = getattr(world.enemies.pool.columns, name)[: len(enemies)]
    looks = tuple(
        Look(
            id_,
            name_of(world.content.enemies, id_),
            kind.sprite,
            kind.radius,
            0.0 if kind.passive else kind.leash,
        )
        for id_, kind in zip(world.enemies.kind_ids, world.enemies.kinds, strict=True)
    )
    stage = Stage(
        world.terrain.width, world.terrain.height, world.walls, looks, tuple(world.bullets.elements)
    )
    telegraphs = np.array(_telegraphs(world), TELEGRAPH)
    searches = int(world.log.tally["searches"])
    return Snapshot(
        world.tick, stage, _players(world), enemies, bullets, telegraphs, world.events.copy(), searches
    )


def _players(world: "World") -> Records:
    players, rows = world.players, []
    body = players.pool.columns
    for i, caster in enumerate(players.casters):
        actor = players.actors.get(i)
        dash_wait = (
            max(actor.ready_at.get(world.content.rules.player.dash, 0) - world.tick, 0) if actor else 0
        )
        place = (body.x[i], body.y[i], body.radius[i])
        vitals = (body.hp[i], body.max_hp[i], caster.mana, players.max_mana(i))
        rows.append((i, body.tags[i], dash_wait, *place, *vitals, *caster.aim))
    return np.array(rows, PLAYER)


def _telegraphs(world: "World") -> list[tuple[float, ...]]:
    rows: list[tuple[float, ...]] = []
    notice = max(ticks(world.content.rules.battle.spawn_warning), 1)
    for due, _, x, y, _ in world.battle.plan.warnings if world.battle.plan else ():
        rows.append((SPAWN_MARK, x, y, 20.0, 1.0, 0.0, 0.0, 1 - (due - world.tick) / notice))
    for actor in world.enemies.actors.values():
        if (windup := actor.windup) and (slot := world.enemies.living(actor.id)) is not None:
            ability, (x, y) = world.content.abilities[windup.ability], world.enemies.position(slot)
            aim, progress = (
                unit(windup.x - x, windup.y - y),
                (world.tick - windup.began) / ticks(ability.windup),
            )
            if ability.kind == "slam":
                centre = (windup.x, windup.y) if ability.at_target else (x, y)
                rows.append((CIRCLE, *centre, ability.radius, *aim, 0.0, progress))
            elif ability.kind == "volley":
                rows.append((FAN, x, y, world.enemies.kind(slot).radius + 70, *aim, ability.spread, progress))
            else:
                rows.append((LANE, x, y, ability.distance, *aim, 0.0, progress))
    return rows


def camps(snapshot: Snapshot) -> dict[tuple[float, float, float], bool]:
    """Each home and leash once, however many share it, and whether it guards loot."""
    enemies = snapshot.enemies
    leashes = np.array([look.leash for look in snapshot.stage.looks])[enemies["kind"]]
    found: dict[tuple[float, float, float], bool] = {}
    for i in np.flatnonzero(leashes).tolist():
        place = (float(enemies["home_x"][i]), float(enemies["home_y"][i]), float(leashes[i]))
        found[place] = found.get(place, False) or enemies["camp"][i] >= 0
    return found
