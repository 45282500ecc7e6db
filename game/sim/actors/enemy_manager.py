"""The enemies: their pool, the table of their kinds, and their coming and going."""

from dataclasses import dataclass

import numpy as np

from game.content import limits
from game.content.catalog import Content
from game.content.ranges import Name
from game.content.schema.combat import Enemy
from game.sim.actors import health
from game.sim.actors.chase import Hunt, move_enemies
from game.sim.actors.roster import ENEMY, Actor, Roster
from game.sim.commands import Spawn
from game.sim.core import events
from game.sim.core.columns import KIND, NOBODY, Enemies, PlayerBodies
from game.sim.core.event_log import EventLog
from game.sim.core.maths import NEVER, TICK_RATE
from game.sim.core.pool import Floats, Ints, Pool, SavedPool
from game.sim.space.flow_field import lead_to, make_flow
from game.sim.space.spatial_grid import SpatialGrid
from game.sim.space.terrain import Terrain

_EVENTS_EACH = 4  # The most that one enemy's move can report.


@dataclass
class SavedEnemies:
    pool: SavedPool
    actors: list[Actor]
    kinds: list[Name]


class EnemyManager(Roster):
    pool: Pool[Enemies]

    def __init__(self, content: Content, terrain: Terrain, grid: SpatialGrid, log: EventLog) -> None:
        super().__init__(ENEMY, Pool(Enemies, width=1))
        self._content = content
        self._terrain = terrain
        self._grid = grid
        self._log = log
        self._flow = make_flow(terrain, 1)
        self._leaving: list[int] = []
        self.kind_ids: list[str] = []  # In order of first spawn, so that unused entries change no state.
        self._tabulate_kinds()

    def kind(self, slot: int) -> Enemy:
        return self.kinds[self.pool.columns.kind.item(slot)]

    def make_room_for(self, players: int) -> None:
        if players > len(self.pool.columns.threat):
            self.pool.widen(players)
        if players > len(self._flow.goal):
            self._flow = make_flow(self._terrain, players)

    def spawn(self, order: Spawn, tick: int) -> None:
        if (kind := self._content.enemies.get(order.kind)) is None or self.pool.count >= limits.LIVE_ENEMIES:
            return
        if order.kind not in self.kind_ids:
            self.kind_ids.append(order.kind)
            self._tabulate_kinds()
        row, id_, full = self.kind_ids.index(order.kind), self.pool.next_id, kind.hp * order.vigour
        hp = full if order.hp is None else order.hp
        (x, y), (home_x, home_y) = order.at, order.home or order.at
        vx, vy = order.velocity if kind.passive else (0.0, 0.0)
        self.pool.add_one(
            x=x, y=y, vx=vx, vy=vy, home_x=home_x, home_y=home_y, leash=kind.tether, radius=kind.radius,
            hp=hp, max_hp=max(hp, full), speed=kind.speed * order.pace,
            healing=order.healing, power=order.power, pace=order.pace,
            kind=row, camp=order.camp,
            attack_at=tick + TICK_RATE // 2 + id_ * 7 % 30,  # So that a group does not fire as one.
            dodge_at=self._first_dodge[row],
        )  # fmt: skip
        self.ids.append(id_)
        self._log.tally["alive"] += 1
        self._log.emit(events.SPAWN, x, y, enemy=id_, detail=row)
        self._recount()

    def move(self, players: PlayerBodies, tick: int) -> None:
        if self._any_active and len(self._terrain.walls):
            for player in range(players.number):
                lead_to(self._flow, player, self._terrain, players.x.item(player), players.y.item(player))
        log = self._log.reserve(_EVENTS_EACH * self.pool.count)
        hunt = Hunt(self.pool.columns, self.table, players, self._grid.grid, self._terrain, self._flow, log)
        move_enemies(hunt, self.pool.count, self._any_active, tick)

    def steer(self, ids: Ints, velocities: Floats) -> None:
        """Sets the velocities of those of `ids` that are alive. Only a passive enemy keeps it."""
        enemies = self.pool.columns
        if self.ids:
            slots = np.searchsorted(enemies.id[: self.pool.count], ids).clip(max=self.pool.count - 1)
            found = enemies.id[slots] == ids
            enemies.vx[slots[found]], enemies.vy[slots[found]] = velocities[found].T

    def set_leash(self, slot: int, length: float) -> None:
        """A leash always reaches past the place where a return ends, or the body would never leave home."""
        if not (kind := self.kind(slot)).passive:
            self.pool.columns.leash[slot] = max(length, kind.arrive_radius + 1) if length else 0.0

    def base_speed(self, slot: int) -> float:
        return self.kind(slot).speed * self.pool.columns.pace.item(slot)

    def knock(self, slot: int, dx: float, dy: float, until: int) -> None:
        if not (self.kind(slot).passive or self.is_returning(slot)):
            self.push(slot, dx, dy, until)

    def hurt(self, slot: int, amount: float, source: int) -> None:
        damage = float(health.damage_taken(self.pool.columns, slot, amount))
        self._log.emit(events.DAMAGE, *self.position(slot), enemy=self.ids[slot], amount=damage)
        health.wound(self.pool.columns, slot, damage, source, False, self._log.reserve(2))

    def kill(self, slot: int) -> None:
        health.wound(self.pool.columns, slot, self.bodies.hp.item(slot), NOBODY, False, self._log.reserve(2))

    def heal(self, slot: int, amount: float) -> None:
        health.heal(self.pool.columns, slot, amount, self._log.reserve(1))

    def withdraw(self, slot: int) -> None:
        """Takes a living enemy away, with no kill and no reward."""
        if self.bodies.hp[slot] > 0:
            self.bodies.hp[slot] = 0.0
            self._log.tally["alive"] -= 1
            self._log.emit(events.WITHDRAW, *self.position(slot), enemy=self.ids[slot])
            self.bury(slot)

    def withdraw_all(self) -> None:
        for slot in range(self.pool.count):
            self.withdraw(slot)

    def bury(self, slot: int) -> None:
        self._leaving.append(slot)

    def clear_the_dead(self) -> None:
        """Left to the end of the tick, because until then requests and the grid hold slots."""
        if self._leaving:
            self._leaving.sort()
            for slot in reversed(self._leaving):
                self.actors.pop(self.ids.pop(slot), None)  # Its timers find nobody, and do nothing.
            self.pool.remove(np.array(self._leaving, np.int64))
            self._leaving.clear()
            self._recount()

    def adopt(self, content: Content) -> None:
        self._content, before = content, self.kinds
        self._tabulate_kinds()
        enemies = self.pool.columns
        for slot in range(self.pool.count):
            row = enemies.kind.item(slot)
            if self.kind_ids[row] not in content.enemies:
                self.withdraw(slot)
            scale = self.kinds[row].hp / before[row].hp
            enemies.hp[slot] *= scale
            enemies.max_hp[slot] *= scale
            enemies.radius[slot] = self.kinds[row].radius
            if self.kinds[row].tether != before[row].tether:
                enemies.leash[slot] = self.kinds[row].tether
            enemies.dodge_at[slot] = self._first_dodge[row]

    def save(self) -> SavedEnemies:
        return SavedEnemies(self.pool.save(), list(self.actors.values()), self.kind_ids)

    def restore(self, saved: SavedEnemies) -> None:
        self._restore_bodies(saved.pool, saved.actors, limits.LIVE_ENEMIES)
        self.kind_ids = saved.kinds
        self._log.tally["alive"] = self.pool.count
        self._tabulate_kinds()

    def _recount(self) -> None:
        self._log.tally["enemies"] = self.pool.count
        self._grid.fit(self.pool.count, self._widest)

    def _tabulate_kinds(self) -> None:
        self.kinds = [self._content.enemies.get(id_) or Enemy() for id_ in self.kind_ids]
        self.table = np.zeros(len(self.kinds), KIND)
        for row, kind in zip(self.table, self.kinds, strict=True):
            abilities = [] if kind.passive else [self._content.abilities[id_] for id_ in kind.abilities]
            ranges = {
                "attack_range": max((a.range for a in abilities if not a.is_reflex), default=-1.0),
                "dodge_range": max((a.range for a in abilities if a.is_reflex), default=0.0),
            }
            for name in KIND.names or ():
                row[name] = ranges[name] if name in ranges else getattr(kind, name)
        self._first_dodge = [0 if reach > 0 else NEVER for reach in self.table["dodge_range"]]
        self.dodge_range = float(self.table["dodge_range"].max(initial=0.0))
        self._any_active = not self.table["passive"].all()
        self._widest = float(max((kind.radius for kind in self.kinds), default=0.0))
        self._recount()
