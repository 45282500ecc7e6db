"""`BulletManager`: the pool of bullets, and the table of the shots that they are copies of."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Json, PlainSerializer

from game import limits
from game.jit.references import new_tuple
from game.sim.actors.enemy_manager import EnemyManager
from game.sim.bullets.flights import is_plain
from game.sim.bullets.hits.bullet import Crowd
from game.sim.bullets.hits.collision import Contacts
from game.sim.bullets.hits.hit_lists import EMPTY, USED, HitLists, no_hit_lists, remember, with_room
from game.sim.bullets.movement import Flight, Scratch, launch, room_for_one
from game.sim.bullets.shot_table import SHOT, table_row
from game.sim.core.columns import NOBODY, Bullets, PlayerBodies
from game.sim.core.event_log import EventLog
from game.sim.core.maths import cos_sin_degrees
from game.sim.core.pool import Floats, Ints, Packed, Pool, SavedPool
from game.sim.io.ledger import Launch
from game.sim.space.spatial_grid import Grid
from game.sim.space.terrain import Terrain
from game.spells.shot import Shot, Volley

_SHOTS_KEPT = 256  # Past this many rows, those that no bullet uses are dropped.
_PLAIN_COLUMNS = Bullets._fields.index("mode")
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
    rays: list[float]  # Five numbers for each bullet.
    spared: dict[int, int]  # Maps a bullet's place in the batch to the id of an enemy that it must not hit.
    casters: dict[int, int]  # Maps a hostile bullet's place to the id of its caster, if it needs one.


def _scratch_for(bullets: int, enemies: int) -> Scratch:
    contacts = Contacts(np.zeros(enemies), np.zeros(enemies, np.int64))
    return Scratch(np.zeros(bullets, np.int64), contacts, np.zeros(enemies, np.int64))


class BulletManager:
    def __init__(self, terrain: Terrain, log: EventLog) -> None:
        self.pool = Pool(Bullets)
        self.elements: list[str] = []
        self._terrain = terrain
        self._log = log
        self._scratch = _scratch_for(0, 0)
        self.hit_lists = no_hit_lists()
        self.queued: dict[int, _Batch] = {}
        self._queued_count = 0
        self.shots: list[Shot] = []
        self.table = np.zeros(16, SHOT)
        self._rows: dict[str, int] = {}
        self._are_all_plain = True
        self.launches: list[Launch] | None = None  # A `Ledger` sets it, to be told of every launch.

    def launch(self, shot: Shot, rays: Floats, caster: int, born: int) -> None:
        """Adds one bullet along each ray: x, y and a unit direction. `caster` is as for `queue`."""
        first, owner = self.pool.count, NOBODY if shot.hostile else caster
        self._add(np.array([self._row_of(shot)], np.int64).repeat(len(rays)), rays, owner, born)
        if shot.needs_caster:
            self.pool.columns.caster[first : self.pool.count] = caster

    def queue(
        self, volley: Volley, x: float, y: float, dx: float, dy: float, caster: int, muzzle: float = 0.0
    ) -> bool:
        """Holds a volley for `launch_queued`, so that a hundred triggers in a tick are one batch.

        `caster` is a player's id, or an enemy's for a hostile volley.
        Returns False, and holds nothing, if the pool would already be full without it.
        """
        if self.pool.count + self._queued_count >= limits.LIVE_BULLETS:
            return False
        self._queued_count += len(volley)
        is_hostile = bool(volley) and volley[0][1].hostile
        batch = self.queued.setdefault(NOBODY if is_hostile else caster, new_tuple(_Batch, ([], [], {}, {})))
        for number, (angle, shot) in enumerate(volley):
            if is_hostile and shot.needs_caster:
                batch.casters[len(batch.rows)] = caster
            cos, sin = _turned(angle)
            batch.rows.append(self._row_of(shot.opposite if shot.weave and number % 2 else shot))
            batch.rays.extend((x, y, dx * cos - dy * sin, dx * sin + dy * cos, muzzle))
        return True

    def queue_payload(
        self, carrier: Shot, ray: tuple[float, float, float, float], owner: int, victim: int
    ) -> None:
        """`victim` is the id of the enemy that the payload is cast on, or NOBODY."""
        is_queued = self.queue(carrier.payload, *ray, owner)
        if is_queued and carrier.lands_one and victim != NOBODY and len(carrier.payload) > 1:
            batch, angles = self.queued[owner], [abs(angle) for angle, _ in carrier.payload]
            first, straightest = len(batch.rows) - len(angles), angles.index(min(angles))
            batch.spared.update({first + n: victim for n in range(len(angles)) if n != straightest})

    def launch_queued(self, born: int) -> None:
        if self.queued:
            for owner, (rows, rays, spared, casters) in self.queued.items():
                first = self.pool.count
                self._add(np.array(rows, np.int64), np.array(rays, np.float64).reshape(-1, 5), owner, born)
                if spared:
                    self._spare(first, spared)
                for place, caster in casters.items():
                    if first + place < self.pool.count:
                        self.pool.columns.caster[first + place] = caster
            self.queued.clear()
            self._queued_count = 0

    def number_of(self, element: str) -> int:
        if element not in self.elements:
            self.elements.append(element)
        return self.elements.index(element)

    def for_flying(self, enemies: EnemyManager, grid: Grid, players: PlayerBodies) -> Flight:
        """Returns what `fly` needs. It holds until an array grows."""
        pool, kinds, foes = self.pool, enemies.kinds, enemies.pool.columns
        if pool.count > len(self._scratch.ended) or len(grid.slot) > len(self._scratch.stamps):
            self._scratch = _scratch_for(2 * pool.count, len(grid.slot))
        log, dodge_range = self._log.log, kinds.dodge_range
        crowd = new_tuple(
            Crowd, (foes, kinds.table, grid, self.hit_lists, players, self._terrain, log, dodge_range)
        )
        columns = _PLAIN_COLUMNS if self._are_all_plain else len(pool.columns)
        return new_tuple(Flight, (pool.columns, pool.storage, columns, self.table, crowd, self._scratch))

    def make_room(self, enemy_count: int) -> None:
        """`fly` stops when it is short of room, and goes on after this."""
        room = room_for_one(enemy_count) + self.pool.count
        self.hit_lists = with_room(self.hit_lists, room)
        self._log.reserve(room)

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
            self._are_all_plain = other._are_all_plain

    def _add(self, rows: Ints, rays: Floats, owner: int, born: int) -> None:
        pool = self.pool
        if pool.count + len(rays) > limits.LIVE_BULLETS:
            rays = rays[: limits.LIVE_BULLETS - pool.count]
        first_id, first = pool.next_id, pool.grow(len(rays))
        if self.launches is not None:
            self.launches.append(new_tuple(Launch, (first_id, rows[: len(rays)], self.shots)))
        launch(
            pool.columns, pool.storage, first, first_id, self.table, rows, rays, self._terrain, owner, born
        )

    def _spare(self, first: int, spared: dict[int, int]) -> None:
        self.hit_lists = with_room(self.hit_lists, len(spared))
        for place, enemy in spared.items():
            if first + place < self.pool.count:
                self.pool.columns.hit_list[first + place] = remember(self.hit_lists, EMPTY, enemy)

    def _set_shots(self, shots: list[Shot]) -> None:
        self.shots, self.table, self._rows = [], np.zeros(16, SHOT), {}
        self._are_all_plain = True
        for shot in shots:
            self._row_of(shot)

    def _row_of(self, shot: Shot) -> int:
        row = self._rows.setdefault(shot.key, len(self.shots))
        if row == len(self.shots):
            self.shots.append(shot)
            self._are_all_plain &= is_plain(shot)
            if row == len(self.table):
                self.table = np.concatenate([self.table, self.table])
            self.table[row] = table_row(shot, self.number_of(shot.element))
        return row
