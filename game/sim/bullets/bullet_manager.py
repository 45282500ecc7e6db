"""`BulletManager`: the pool of bullets, and the table of the shots that they are copies of."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Json, PlainSerializer

from game import limits
from game.sim.actors.enemy_manager import EnemyManager
from game.sim.bullets.hits.collision import Contacts
from game.sim.bullets.hits.damage import Crowd
from game.sim.bullets.hits.hit_lists import EMPTY, USED, HitLists, no_hit_lists, remember, with_room
from game.sim.bullets.movement import Arrays, fly, launch, room_for_one
from game.sim.bullets.shot_table import SHOT, columns_of
from game.sim.core.columns import NOBODY, Bullets, PlayerBodies
from game.sim.core.event_log import EventLog
from game.sim.core.maths import cos_sin_degrees
from game.sim.core.pool import Floats, Ints, Packed, Pool, SavedPool
from game.sim.space.spatial_grid import Grid
from game.sim.space.terrain import Terrain
from game.spells.shot import Shot, Volley

_SHOTS_KEPT = 256  # Past this many rows, those that no bullet uses are dropped.
_turned = lru_cache(maxsize=1024)(cos_sin_degrees)


@dataclass
class SavedBullets:
    pool: SavedPool
    shots: list[Annotated[Json[Shot], PlainSerializer(lambda shot: shot.key)]]
    elements: list[str]
    hit_lists: tuple[Packed, Packed, Packed]


class _Batch(NamedTuple):
    """One owner's bullets, waiting to be launched."""

    rows: list[int]
    rays: list[tuple[float, ...]]
    spared: dict[int, int]  # Maps a bullet's place in the batch to the id of an enemy that it must not hit.


class BulletManager:
    def __init__(self, terrain: Terrain, log: EventLog) -> None:
        self.pool = Pool(Bullets)
        self.elements: list[str] = []
        self._terrain = terrain
        self._log = log
        self._stamps = np.zeros(0, np.int64)
        self._contacts = Contacts(np.zeros(0), np.zeros(0, np.int64))
        self.hit_lists = no_hit_lists()
        self._ended = np.zeros(0, np.int64)
        self._queued: dict[int, _Batch] = {}
        self._queued_count = 0
        self.shots: list[Shot] = []
        self.table = np.zeros(16, SHOT)
        self._rows: dict[str, int] = {}

    def launch(self, shot: Shot, rays: Floats, owner: int, born: int) -> None:
        """Adds one bullet along each ray: x, y and a unit direction."""
        self._add(np.full(len(rays), self._row_of(shot), np.int64), rays, owner, born)

    def queue(
        self, volley: Volley, x: float, y: float, dx: float, dy: float, owner: int, muzzle: float = 0.0
    ) -> bool:
        """Holds a volley for `launch_queued`, so that a hundred triggers in a tick are one batch.

        Returns False, and holds nothing, if the pool would already be full without it.
        """
        if self.pool.count + self._queued_count >= limits.LIVE_BULLETS:
            return False
        self._queued_count += len(volley)
        rows, rays, _spared = self._queued.setdefault(owner, _Batch([], [], {}))
        for angle, shot in volley:
            cos, sin = _turned(angle)
            to_x, to_y = dx * cos - dy * sin, dx * sin + dy * cos
            rows.append(self._row_of(shot))
            rays.append((x, y, to_x, to_y, muzzle))
        return True

    def queue_payload(
        self, carrier: Shot, ray: tuple[float, float, float, float], owner: int, victim: int
    ) -> None:
        """`victim` is the id of the enemy that the payload is cast on, or NOBODY."""
        is_queued = self.queue(carrier.payload, *ray, owner)
        if is_queued and carrier.lands_one and victim != NOBODY and len(carrier.payload) > 1:
            batch, angles = self._queued[owner], [abs(angle) for angle, _ in carrier.payload]
            first, straightest = len(batch.rows) - len(angles), angles.index(min(angles))
            batch.spared.update({first + n: victim for n in range(len(angles)) if n != straightest})

    def launch_queued(self, born: int) -> None:
        if self._queued:
            for owner, (rows, rays, spared) in self._queued.items():
                first = self.pool.count
                self._add(np.array(rows, np.int64), np.array(rays, np.float64).reshape(-1, 5), owner, born)
                if spared:
                    self._spare(first, spared)
            self._queued.clear()
            self._queued_count = 0

    def number_of(self, element: str) -> int:
        if element not in self.elements:
            self.elements.append(element)
        return self.elements.index(element)

    def fly(self, enemies: EnemyManager, grid: Grid, players: PlayerBodies, tick: int) -> int:
        """Moves the bullets one tick, and returns how many must wait because the tick has too many events.

        The kernel stops when it is short of room, and goes on with more.
        """
        count, done, kinds = self.pool.count, 0, enemies.kinds
        if not count:
            return 0
        if count > len(self._ended):
            self._ended = np.zeros(2 * count, np.int64)
        if (size := len(grid.slot)) > len(self._stamps):
            self._stamps = np.zeros(size, np.int64)
            self._contacts = Contacts(np.zeros(size), np.zeros(size, np.int64))
        room = room_for_one(enemies.pool.count) + count
        while done < count and self._log.event_count < limits.TICK_EVENTS:
            self.hit_lists = with_room(self.hit_lists, room)
            crowd = Crowd(
                enemies.pool.columns, kinds.table, grid, self.hit_lists, players, self._log.reserve(room)
            )
            arrays = Arrays(
                self.pool.columns,
                self.table,
                self._ended,
                crowd,
                self._contacts,
                self._stamps,
                self._terrain,
                kinds.dodge_range,
            )
            done = fly(arrays, done, count, tick)
        if ended := self._log.bullets_ended:
            self.pool.remove(self._ended[:ended])
        return count - done

    def clear(self) -> None:
        self.pool.count = 0
        self.hit_lists = no_hit_lists()

    def drop_unused_shots(self) -> None:
        """Every edit of a wand adds shots, so without this the table would grow for ever."""
        if len(self.shots) > _SHOTS_KEPT:
            column = self.pool.columns.shot[: self.pool.count]
            used, column[:] = np.unique(column, return_inverse=True)
            self._set_shots([self.shots[row] for row in used])

    def save(self) -> SavedBullets:
        enemy, next_, marks = self.hit_lists
        hit_lists = (enemy[: marks[USED]], next_[: marks[USED]], marks)
        return SavedBullets(self.pool.save(), self.shots, self.elements, hit_lists)

    def restore(self, saved: SavedBullets) -> None:
        self.pool.restore(saved.pool, limits.LIVE_BULLETS)
        self.elements = saved.elements
        self.hit_lists = HitLists(*saved.hit_lists)
        self._set_shots(saved.shots)

    def become(self, other: "BulletManager") -> None:
        self.pool.become(other.pool)
        self.elements = other.elements.copy()
        self.hit_lists = HitLists(*(array.copy() for array in other.hit_lists))
        if self._rows != other._rows:
            self.shots, self.table, self._rows = other.shots.copy(), other.table.copy(), other._rows.copy()

    def _add(self, rows: Ints, rays: Floats, owner: int, born: int) -> None:
        rays = rays[: limits.LIVE_BULLETS - self.pool.count]
        first_id, first = self.pool.next_id, self.pool.add(len(rays))
        launch(self.pool.columns, first, first_id, self.table, rows, rays, self._terrain, owner, born)

    def _spare(self, first: int, spared: dict[int, int]) -> None:
        self.hit_lists = with_room(self.hit_lists, len(spared))
        for place, enemy in spared.items():
            if first + place < self.pool.count:
                self.pool.columns.hit_list[first + place] = remember(self.hit_lists, EMPTY, enemy)

    def _set_shots(self, shots: list[Shot]) -> None:
        self.shots, self.table, self._rows = [], np.zeros(16, SHOT), {}
        for shot in shots:
            self._row_of(shot)

    def _row_of(self, shot: Shot) -> int:
        row = self._rows.setdefault(shot.key, len(self.shots))
        if row == len(self.shots):
            self.shots.append(shot)
            if row == len(self.table):
                self.table = np.concatenate([self.table, self.table])
            self.table[row] = tuple(columns_of(shot, self.number_of(shot.element)).values())
        return row
