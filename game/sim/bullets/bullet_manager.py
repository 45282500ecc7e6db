"""`BulletManager`: the pool of bullets, and the table of the shots that they are copies of."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import Json, PlainSerializer

from game import limits
from game.jit.references import new_tuple
from game.sim.actors.chase import ChaseData
from game.sim.bullets.flights import is_plain
from game.sim.bullets.hits.bullet import Crowd
from game.sim.bullets.hits.collision import Contacts
from game.sim.bullets.hits.hit_lists import EMPTY, USED, HitLists, no_hit_lists, remember, with_room
from game.sim.bullets.movement import Flight, Scratch, launch, room_for_one
from game.sim.bullets.shot_table import SHOT, table_row
from game.sim.core.columns import NOBODY, Bullets, PlayerBodies
from game.sim.core.event_log import EventLog
from game.sim.core.maths import cos_sin_degrees
from game.sim.core.packing import Packed
from game.sim.core.pool import Floats, Ints, Pool, SavedPool
from game.sim.io.ledger import Launch
from game.sim.space.terrain import Terrain
from game.spells.shot import Shot, Volley

_SHOTS_KEPT = 256  # Past this many rows, those that no bullet uses are dropped.
_PLAIN_COLUMNS = Bullets._fields.index("mode")
_NO_MUZZLE = (0.0, 0.0, 0.0, 0.0, 0.0)
_turned = lru_cache(maxsize=1024)(cos_sin_degrees)

# Where a volley starts: x, y, a unit direction, and how far along its own direction each bullet begins.
Muzzle = tuple[float, float, float, float, float]


@dataclass
class SavedBullets:
    pool: SavedPool
    shots: list[Annotated[Json[Shot], PlainSerializer(lambda shot: shot.key)]]
    elements: list[str]
    hit_lists: tuple[Packed, Packed, Packed]


@dataclass(slots=True)
class _Pattern:
    """A volley in the form that `launch` reads."""

    volley: Volley  # It is kept, so that no other volley can get its `id`.
    rows: Ints
    turns: Floats  # [bullet, cosine or sine]


# A pattern, where it starts, its caster, and an enemy that only its straightest bullet may hit.
_Queued = tuple[_Pattern, Muzzle, int, int]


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
        self.queued: dict[int, list[_Queued]] = {}  # A batch for each owner.
        self._patterns: dict[int, _Pattern] = {}  # By the `id` of the volley.
        self._queued_count = 0
        self.shots: list[Shot] = []
        self.table = np.zeros(16, SHOT)
        self._rows: dict[str, int] = {}
        self._are_all_plain = True
        self.launches: list[Launch] | None = None  # A `Ledger` sets it, to be told of every launch.

    def launch(self, shot: Shot, rays: Floats, caster: int, born: int) -> None:
        """Adds one bullet along each ray: x, y and a unit direction. `caster` is as for `queue`."""
        rows = np.array([self._row_of(shot)], np.int64).repeat(len(rays))
        self._add(rows, rays, _NO_MUZZLE, NOBODY if shot.hostile else caster, caster, born)

    def queue(self, volley: Volley, muzzle: Muzzle, caster: int, victim: int = NOBODY) -> None:
        """Holds a volley for `launch_queued`, unless the pool would already be full without it.

        `caster` is a player's id, or an enemy's for a hostile volley. Only the straightest bullet may hit the
        enemy with the id `victim`.
        """
        if self.pool.count + self._queued_count < limits.LIVE_BULLETS:
            self._queued_count += len(volley)
            pattern = self._patterns.get(id(volley)) or self._pattern_of(volley)
            owner = NOBODY if volley and volley[0][1].hostile else caster
            self.queued.setdefault(owner, []).append((pattern, muzzle, caster, victim))

    def launch_queued(self, born: int) -> None:
        for owner, batch in self.queued.items():
            for pattern, muzzle, caster, victim in batch:
                first = self.pool.count
                self._add(pattern.rows, pattern.turns, muzzle, owner, caster, born)
                if victim != NOBODY and len(pattern.rows) > 1:
                    self._spare(first, pattern.volley, victim)
        self.queued.clear()
        self._queued_count = 0

    def number_of(self, element: str) -> int:
        if element not in self.elements:
            self.elements.append(element)
        return self.elements.index(element)

    def for_flying(self, chase: ChaseData, players: PlayerBodies, dodge_range: float) -> Flight:
        """Returns what `fly` needs."""
        pool = self.pool
        most_bullets, most_enemies = len(pool.storage.kept), len(chase.grid.slot)
        if most_bullets > len(self._scratch.ended) or most_enemies > len(self._scratch.stamps):
            self._scratch = _scratch_for(most_bullets, most_enemies)
        others = (chase.enemies, chase.kinds, chase.grid, self.hit_lists, players)
        crowd = Crowd(*others, self._terrain, chase.log, dodge_range)
        columns = _PLAIN_COLUMNS if self._are_all_plain else len(pool.columns)
        return Flight(pool.columns, pool.storage, columns, self.table, crowd, self._scratch)

    def make_room(self, enemy_count: int) -> None:
        """The kernel stops when it is short of room, and goes on after this."""
        room = room_for_one(enemy_count) + self.pool.count
        self._use_hit_lists(with_room(self.hit_lists, room))
        self._log.reserve(room)

    def clear(self) -> None:
        self.pool.count = 0
        self._use_hit_lists(no_hit_lists())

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
        self._use_hit_lists(HitLists(*saved.hit_lists))
        self._set_shots(saved.shots)

    def become(self, other: "BulletManager") -> None:
        self.pool.become(other.pool)
        self.elements = other.elements.copy()
        self._use_hit_lists(HitLists(*(array.copy() for array in other.hit_lists)))
        if self._rows != other._rows:
            self.shots, self.table, self._rows = other.shots.copy(), other.table.copy(), other._rows.copy()
            self._are_all_plain, self._patterns = other._are_all_plain, {}

    def _add(self, rows: Ints, rays: Floats, muzzle: Muzzle, owner: int, caster: int, born: int) -> None:
        pool = self.pool
        if pool.count + len(rows) > limits.LIVE_BULLETS:
            rows = rows[: limits.LIVE_BULLETS - pool.count]
        first_id, storage, first = pool.next_id, pool.storage, pool.grow(len(rows))
        if pool.storage is not storage:
            self._log.arguments.drop()
        if self.launches is not None:
            self.launches.append(new_tuple(Launch, (first_id, rows, self.shots)))
        common = (first, first_id, owner, caster, born)
        launch(pool.columns, pool.storage, self.table, self._terrain, rows, rays, *muzzle, *common)

    def _pattern_of(self, volley: Volley) -> _Pattern:
        if len(self._patterns) > _SHOTS_KEPT:
            self._patterns = {}
        shots = [shot.opposite if shot.weave and n % 2 else shot for n, (_, shot) in enumerate(volley)]
        rows = np.array([self._row_of(shot) for shot in shots], np.int64)
        turns = np.array([_turned(angle) for angle, _ in volley], np.float64).reshape(-1, 2)
        return self._patterns.setdefault(id(volley), _Pattern(volley, rows, turns))

    def _spare(self, first: int, volley: Volley, victim: int) -> None:
        angles = [abs(angle) for angle, _ in volley]
        straightest = first + angles.index(min(angles))
        if (hit_lists := with_room(self.hit_lists, len(angles))) is not self.hit_lists:
            self._use_hit_lists(hit_lists)
        for slot in range(first, self.pool.count):
            if slot != straightest:
                self.pool.cells.hit_list[slot] = remember(self.hit_lists, EMPTY, victim)

    def _use_hit_lists(self, hit_lists: HitLists) -> None:
        self.hit_lists = hit_lists
        self._log.arguments.drop()

    def _set_shots(self, shots: list[Shot]) -> None:
        self.shots, self.table, self._rows = [], np.zeros(16, SHOT), {}
        self._are_all_plain, self._patterns = True, {}
        self._log.arguments.drop()
        for shot in shots:
            self._row_of(shot)

    def _row_of(self, shot: Shot) -> int:
        row = self._rows.setdefault(shot.key, len(self.shots))
        if row == len(self.shots):
            self.shots.append(shot)
            self._log.arguments.drop()
            self._are_all_plain &= is_plain(shot)
            if row == len(self.table):
                self.table = np.concatenate([self.table, self.table])
            self.table[row] = table_row(shot, self.number_of(shot.element))
        return row
