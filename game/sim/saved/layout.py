"""What a saved world holds. Columns and fields go by name, and an absent one gets its default."""

import hashlib
import json
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import numpy as np
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from xxhash import xxh3_64

from game import limits
from game.content.catalog import Content
from game.content.schema.ranges import Coordinate, Distance, Name
from game.sim.actors.enemy_manager import SavedEnemies
from game.sim.actors.flag_manager import SavedFlags
from game.sim.actors.player_manager import SavedPlayers
from game.sim.bullets.bullet_manager import SavedBullets
from game.sim.core.backlog import SavedJobs
from game.sim.core.packing import pack
from game.sim.core.pool import Ints
from game.sim.core.timers import SavedTimers
from game.sim.saved.first_format import migrated
from game.sim.state.battle import Battle
from game.sim.state.state import State

VERSION = 2
_POOL_OWNERS = ("players", "enemies", "bullets", "flags")
_LARGE_ARRAY = 10_000  # Items.
_Side = Annotated[float, Field(ge=1, le=1e8)]


@with_config(ConfigDict(allow_inf_nan=False))
@dataclass
class SavedWorld:
    tick: Annotated[int, Field(ge=0, le=2**53)]
    random: Annotated[int, Field(ge=0, lt=2**64)]
    size: tuple[_Side, _Side]
    # An arena and a scenario may each bring their most.
    walls: Annotated[
        list[tuple[Coordinate, Coordinate, Distance, Distance]], Field(max_length=2 * limits.WALLS)
    ]
    timers: SavedTimers
    players: SavedPlayers
    enemies: SavedEnemies
    bullets: SavedBullets
    battle: Battle
    flags: SavedFlags | None = None
    backlog: SavedJobs = ()
    look: Name | None = None

    def __post_init__(self) -> None:
        if self.walls and max(self.size) > limits.ARENA_SIDE:  # Routes need a grid of the whole arena.
            raise ValueError("its arena is too large")


@cache
def _adapter() -> TypeAdapter[SavedWorld]:
    return TypeAdapter(SavedWorld)


def _saved(state: State) -> SavedWorld:
    """Its arrays are the state's own, not copies."""
    walls: Any = list(state.walls)
    return SavedWorld(
        tick=state.tick,
        random=state.random.state,
        size=(state.terrain.width, state.terrain.height),
        walls=walls,
        timers=state.timers.save(),
        players=state.players.save(),
        enemies=state.enemies.save(),
        bullets=state.bullets.save(),
        battle=state.battle,
        flags=state.flags.save(),
        backlog=tuple(state.backlog.jobs),
        look=state.look,
    )


def _hash_pools(state: State, update: Callable[[Any], object]) -> None:
    for name in _POOL_OWNERS:
        getattr(state, name).pool.hash_into(update)


def hash_of(state: State) -> str:
    """A field or a column that holds its default is left out, so adding one changes no hash."""
    digest = hashlib.sha256()
    _hash_pools(state, digest.update)
    left_out: dict[str, Any] = {"look": True, **{name: {"pool"} for name in _POOL_OWNERS}}
    plain = _adapter().dump_python(_saved(state), exclude=left_out, exclude_defaults=True)
    text = json.dumps(plain, default=lambda array: digest.update(array.astype("<i8").tobytes()))
    digest.update(text.encode())
    return digest.hexdigest()[:16]


def checksum_of(state: State) -> int:
    score, casters = state.battle.score, state.players.casters
    digest = xxh3_64(struct.pack(f"<{len(casters)}d", *(caster.mana for caster in casters)))
    counts = (state.tick, state.random.state, state.timers.ever_added, state.battle.phase, score.purse)
    digest.update(struct.pack("<5Q", *counts))
    _hash_pools(state, digest.update)
    return digest.intdigest()


def _small_copy(array: Ints) -> Callable[[], Ints]:
    """Keeps the array in little memory, since a crowd's copy waits mostly for new pages of it.

    A row that repeats one value is kept as that value, and a list of small numbers in 32 bits.
    """
    if array.size < _LARGE_ARRAY:
        return array.copy().view
    if array.ndim == 1:
        kept = array.astype(np.int32 if array.min() >= -(2**31) and array.max() < 2**31 else np.int64)
        return lambda: kept.astype(np.int64)
    varies = (array != array[:, :1]).any(axis=1)
    firsts, varied = array[:, :1].copy(), array[varies]

    def whole() -> Ints:
        rows = firsts.repeat(varied.shape[1], axis=1)
        rows[varies] = varied
        return rows

    return whole


def freeze(state: State) -> Callable[[], dict[str, Any]]:
    """Copies the state quickly. The function that it returns does the slow part of saving."""
    arrays: list[Callable[[], Ints]] = []

    def set_aside(array: Ints) -> dict[str, int]:
        arrays.append(_small_copy(array))
        return {"$array": len(arrays) - 1}

    def bring_back(value: dict[str, Any]) -> Any:
        return pack(arrays[value["$array"]]()) if list(value) == ["$array"] else value

    text = json.dumps({"version": VERSION, **_adapter().dump_python(_saved(state))}, default=set_aside)
    return lambda: json.loads(text, object_hook=bring_back)


def read(data: Any, content: Content) -> SavedWorld:
    """Raises `ValueError` unless every value has its type and its range."""
    version = data.get("version") if isinstance(data, dict) else None
    if version not in (1, VERSION):
        raise ValueError("its world is of no known format")
    try:
        return _adapter().validate_python(migrated(data, content) if version == 1 else data, context=content)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, ('world', *first['loc'])))}: {first['msg']}") from None
