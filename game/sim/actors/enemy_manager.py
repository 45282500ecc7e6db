"""`EnemyManager` owns the pool of enemies, and adds, moves, hurts and removes them."""

from bisect import insort
from dataclasses import dataclass

import numpy as np

from game import limits
from game.content.catalog import Content
from game.content.schema.combat import Enemy
from game.content.schema.ranges import Name, Point
from game.jit.decorators import tick_kernel
from game.sim.actors import health
from game.sim.actors.chase import ChaseData
from game.sim.actors.kinds import Abilities, Kinds
from game.sim.actors.leash import is_out_of_reach
from game.sim.actors.roster import ENEMY, Actor, Roster
from game.sim.core import events
from game.sim.core.columns import ELITE, KEEPS_GROUND, NOBODY, Enemies, PlayerBodies
from game.sim.core.event_log import EventLog, Log, emit
from game.sim.core.maths import NEVER, TICK_RATE
from game.sim.core.pool import Floats, Ints, Pool, Records, SavedPool
from game.sim.io.commands import Spawn
from game.sim.space.routes import Routes, find_way, make_routes
from game.sim.space.spatial_grid import SpatialGrid
from game.sim.space.terrain import Terrain, has_room


@dataclass
class SavedEnemies:
    pool: SavedPool
    actors: list[Actor]
    kinds: list[Name]


@tick_kernel
def _hurt(
    enemies: Enemies, kinds: Records, players: PlayerBodies, log: Log, slot: int, amount: float, source: int
) -> float:
    kind = kinds[enemies.kind[slot]]
    damage = health.damage_taken(enemies, slot, kind, amount, False)
    if is_out_of_reach(enemies, slot, kind["reach"], players, source):
        health.ignore_hit(enemies, slot, damage, source, log)
        return 0.0
    event = emit(log, events.DAMAGE, enemies.x[slot], enemies.y[slot])
    event["enemy"], event["amount"] = enemies.id[slot], damage
    health.wound(enemies, slot, damage, source, False, log)
    return damage


@tick_kernel
def _can_reach(
    routes: Routes,
    size: int,
    terrain: Terrain,
    x: float,
    y: float,
    radius: float,
    players: PlayerBodies,
    to: int,
) -> bool:
    goal = (players.x[to], players.y[to])
    return has_room(terrain, x, y, radius) and find_way(routes, to, size, terrain, (x, y), goal)[0]


class EnemyManager(Roster):
    pool: Pool[Enemies]
    bodies: Enemies

    def __init__(
        self, content: Content, terrain: Terrain, grid: SpatialGrid, players: PlayerBodies, log: EventLog
    ) -> None:
        super().__init__(ENEMY, Pool(Enemies, width=1))
        self._content = content
        self._terrain = terrain
        self._grid = grid
        self._players = players
        self._log = log
        self._routes: Routes | None = None  # A cache. None means that it must be rebuilt.
        self._sizes = (0, 0, 0)  # Of the pool, the grid and the kinds, at the last `_fit`.
        self.to_remove: list[int] = []  # The slots of this tick's dead.
        self.kinds = Kinds(content, [])
        self.with_phases: list[tuple[int, int]] = []  # The kind and the id of each enemy with phases, sorted.

    def kind(self, slot: int) -> Enemy:
        row: int = self.bodies.kind[slot]
        return self.kinds.entries[row]

    def abilities(self, slot: int) -> Abilities:
        row: int = self.bodies.kind[slot]
        return self.kinds.abilities[row]

    def kind_id(self, slot: int) -> str:
        row: int = self.bodies.kind[slot]
        return self.kinds.ids[row]

    def power(self, slot: int) -> float:
        actor = self.actors.get(self.ids[slot])
        return float(self.bodies.power[slot]) * (actor.damage_mult if actor else 1.0)

    def set_players(self, players: PlayerBodies) -> None:
        """Call this after a player is added. It makes room for the threat of the new player."""
        self._players, self._routes = players, None
        self._log.arguments.drop()
        if players.number > len(self.pool.columns.threat):
            self.pool.widen(players.number)

    def add(self, order: Spawn, tick: int) -> int | None:
        """Adds an enemy and returns its slot. Returns None if its kind is unknown or the pool is full."""
        if (kind := self._content.enemies.get(order.kind)) is None or self.pool.count >= limits.LIVE_ENEMIES:
            return None
        row, full = self.kinds.row_of(order.kind), kind.hp * order.vigour
        hp, leash = full if order.hp is None else order.hp, kind.starting_leash
        (x, y), (home_x, home_y) = order.at, order.home or order.at
        vx, vy = order.velocity if kind.passive else (0.0, 0.0)
        slot = self.pool.add_one(
            x=x, y=y, vx=vx, vy=vy, home_x=home_x, home_y=home_y, leash=leash,
            radius=kind.radius, hp=hp, max_hp=max(hp, full), speed=kind.speed * order.pace,
            healing=order.healing, power=order.power, pace=order.pace,
            kind=row, camp=order.camp, follows=order.follows if leash else NOBODY,
            tags=ELITE * order.elite | KEEPS_GROUND * bool(order.home_ground),
            dodge_at=self._first_dodge(row),
        )  # fmt: skip
        self._bring_in(slot, [order.at], tick)
        if order.home_ground:
            self.actor(slot).home_ground = order.home_ground
        return slot

    def add_twins(self, of: int, places: list[Point], tick: int) -> None:
        """Quickly adds enemies like the one just added in that slot, each with its home at its place."""
        if places := places[: limits.LIVE_ENEMIES - self.pool.count]:
            first, bodies = self.pool.add_copies(of, len(places)), self.bodies
            for slot, (x, y) in enumerate(places, first):
                bodies.x[slot], bodies.y[slot], bodies.home_x[slot], bodies.home_y[slot] = x, y, x, y
            self._bring_in(first, places, tick)

    def _bring_in(self, first: int, places: list[Point], tick: int) -> None:
        """Completes the newest enemies, which are all of one kind."""
        row = self.bodies.kind[first]
        has_phases = bool(self.kinds.entries[row].phases)
        for slot, (x, y) in enumerate(places, first):
            self.ids.append(id_ := self.bodies.id[slot])
            # The wait varies, so that a group does not fire at once.
            self.bodies.attack_at[slot] = tick + TICK_RATE // 2 + id_ * 7 % 30
            if has_phases:
                insort(self.with_phases, (row, id_))
            self._log.emit(events.SPAWN, x, y, enemy=id_, detail=row)
        self._fit(more_alive=len(places))

    def for_moving(self) -> ChaseData:
        """Returns what `move_enemies` needs."""
        kinds, space = self.kinds, (self._grid.grid, self._terrain, self._current_routes())
        return ChaseData(
            self.pool.columns, kinds.table, self._players, *space, self._log.log, kinds.any_active
        )

    def can_reach(self, kind: Enemy, x: float, y: float, player: int) -> bool:
        """Whether an enemy of this kind fits at (x, y), and has a path from there to the player."""
        size = self.kinds.size_of(kind)
        return _can_reach(
            self._current_routes(), size, self._terrain, x, y, kind.radius, self._players, player
        )

    def steer(self, ids: Ints, velocities: Floats) -> None:
        """Sets the velocity of each living enemy in `ids`. Only a passive enemy keeps it after this tick."""
        enemies = self.pool.columns
        if self.ids:
            slots = np.searchsorted(enemies.id[: self.pool.count], ids).clip(max=self.pool.count - 1)
            found = enemies.id[slots] == ids
            enemies.vx[slots[found]], enemies.vy[slots[found]] = velocities[found].T

    def move_home(self, slot: int, to: Point) -> None:
        """Moves an enemy's home. An escort stops following its leader."""
        enemies = self.bodies
        (enemies.home_x[slot], enemies.home_y[slot]), enemies.follows[slot] = to, NOBODY

    def set_leash(self, slot: int, length: float) -> None:
        """Sets a leash, or removes it with 0. It stays above `arrive_radius`, so the enemy can go out."""
        if not (kind := self.kind(slot)).passive:
            self.bodies.leash[slot] = max(length, kind.arrive_radius + 1) if length else 0.0

    def base_speed(self, slot: int) -> float:
        return self.kind(slot).speed * float(self.bodies.pace[slot])

    def hurt(self, slot: int, amount: float, source: int) -> float:
        """Returns the damage that the enemy took."""
        log = self._log.reserve(4)
        return float(_hurt(self.pool.columns, self.kinds.table, self._players, log, slot, amount, source))

    def kill(self, slot: int) -> None:
        health.wound(self.pool.columns, slot, self.bodies.hp[slot], NOBODY, False, self._log.reserve(2))

    def heal(self, slot: int, amount: float) -> None:
        health.heal(self.bodies, slot, amount, self._log.reserve(1))

    def withdraw(self, slot: int, as_killed: bool = False) -> None:
        """Removes a living enemy, with no reward and no `on_death`. `as_killed` changes only the event."""
        if self.bodies.hp[slot] > 0:
            self.bodies.hp[slot] = 0.0
            self._log.count_enemies(self.pool.count, more_alive=-1)
            event, kind = (events.KILL, self.bodies.kind[slot]) if as_killed else (events.WITHDRAW, 0)
            self._log.emit(event, *self.position(slot), enemy=self.ids[slot], detail=kind)
            self.mark_for_removal(slot)

    def withdraw_all(self) -> None:
        for slot in range(self.pool.count):
            self.withdraw(slot)

    def mark_for_removal(self, slot: int) -> None:
        self.to_remove.append(slot)

    def clear_the_dead(self) -> None:
        """Removes the marked enemies. Call it at a tick's end: until then, requests and grid use slots."""
        if self.to_remove:
            self.to_remove.sort()
            for slot in reversed(self.to_remove):
                self.actors.pop(self.ids.pop(slot), None)  # Its timers will find no actor, and do nothing.
            self.pool.remove(np.array(self.to_remove, np.int64))
            self.to_remove.clear()
            if self.with_phases:
                self.with_phases = [each for each in self.with_phases if self.slot_of(each[1]) is not None]
            self._log.count_enemies(self.pool.count)

    def adopt(self, content: Content) -> None:
        """Switches to reloaded content. Each enemy keeps its share of full health."""
        before, ids = self.kinds.entries, self.kinds.ids
        self._content = content
        self._set_kinds(ids)
        enemies = self.bodies
        for slot in range(self.pool.count):
            row = enemies.kind[slot]
            old, new = before[row], self.kinds.entries[row]
            if ids[row] not in content.enemies:
                self.withdraw(slot)
            enemies.hp[slot] *= new.hp / old.hp
            enemies.max_hp[slot] *= new.hp / old.hp
            enemies.radius[slot] = new.radius
            if new.starting_leash != old.starting_leash:
                enemies.leash[slot] = new.starting_leash
            enemies.dodge_at[slot] = self._first_dodge(row)

    def save(self) -> SavedEnemies:
        return SavedEnemies(self.pool.save(), list(self.actors.values()), list(self.kinds.ids))

    def restore(self, saved: SavedEnemies) -> None:
        self._restore_bodies(saved.pool, saved.actors, limits.LIVE_ENEMIES)
        self._count_the_living()
        self._set_kinds(saved.kinds)

    def become(self, other: "EnemyManager", players: PlayerBodies) -> None:
        self._become_bodies(other)
        self._count_the_living()
        if players.number != self._players.number:
            self._routes = None
        self._players = players
        if self.kinds.ids != other.kinds.ids:
            self._set_kinds(other.kinds.ids)
        self.with_phases = other.with_phases.copy()
        self._fit()

    def _count_the_living(self) -> None:
        self._log.tally["alive"] = np.count_nonzero(self.pool.columns.hp[: self.pool.count])

    def _set_kinds(self, ids: list[str]) -> None:
        self.kinds, self._routes = Kinds(self._content, ids), None
        phased = {row for row, kind in enumerate(self.kinds.entries) if kind.phases}
        everyone = zip(self.pool.columns.kind[: self.pool.count].tolist(), self.ids, strict=True)
        self.with_phases = sorted(each for each in everyone if each[0] in phased)
        self._fit()

    def _first_dodge(self, row: int) -> int:
        return 0 if self.kinds.can_dodge[row] else NEVER

    def _current_routes(self) -> Routes:
        if self._routes is None or len(self._routes.radius) < len(self.kinds.sizes):
            self._routes = make_routes(self._terrain, list(self.kinds.sizes), self._players.number)
        return self._routes

    def _fit(self, more_alive: int = 0) -> None:
        """Call it after enemies or kinds are added."""
        self._log.count_enemies(self.pool.count, more_alive)
        self._grid.fit(self.pool.count, self.kinds.widest)
        sizes = (len(self.pool.storage.kept), len(self._grid.grid.slot), len(self.kinds.ids))
        if sizes != self._sizes or not more_alive:  # One more of a known kind seldom replaces an array.
            self._sizes = sizes
            self._log.arguments.drop()
