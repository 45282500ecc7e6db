"""`World`: all the state of one fight, and the order of a tick."""

import base64
import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from game.content.catalog import Content
from game.sim.actors import abilities, effects
from game.sim.actors.enemy_manager import EnemyManager
from game.sim.actors.player_manager import PlayerManager
from game.sim.actors.roster import Roster
from game.sim.battle.battle import Battle
from game.sim.bullets.bullet_manager import BulletManager
from game.sim.commands import Command
from game.sim.core.events import EventLog
from game.sim.core.maths import TICK_RATE, Generator
from game.sim.core.pool import Ints, Records
from game.sim.core.timers import Timers
from game.sim.dispatch import dispatch, serve_requests
from game.sim.snapshot import Snapshot, take_snapshot
from game.sim.space.spatial_grid import SpatialGrid
from game.sim.space.terrain import make_terrain

SAVE_VERSION = 1


class World:
    def __init__(
        self,
        content: Content,
        size: Sequence[float],
        walls: Iterable[Sequence[float]] = (),
        seed: int = 0,
        setup: Iterable[Command] = (),
    ) -> None:
        """`setup` is obeyed at once, so that tick 0 already shows the scene."""
        self.content = content
        self.tick = 0
        self.next_move = 1  # The tick on which something launched or pushed just now will first move.
        self.random = Generator(seed)
        self.walls = tuple(tuple(map(float, wall)) for wall in walls)
        self.terrain = make_terrain(size[0], size[1], self.walls)
        self.log = EventLog()
        self.timers = Timers()
        self.grid = SpatialGrid(size[0], size[1])
        self.players = PlayerManager(content, self.log)
        self.enemies = EnemyManager(content, self.terrain, self.grid, self.log)
        self.bullets = BulletManager(self.log)
        self.rosters: tuple[Roster, Roster] = (self.players, self.enemies)
        self.battle = Battle(self)
        for command in setup:
            dispatch(self, command)
        self._settle()
        self.log.begin_tick()

    def step(self, commands: Iterable[Command] = (), lap: Callable[[str], None] | None = None) -> None:
        """Runs one tick. `lap`, if given, is told the name of each system as it finishes."""
        self.next_move = self.tick = tick = self.tick + 1
        self.log.begin_tick()
        for kind, *data in self.timers.due(tick):
            if kind == "battle":
                self.battle.on_timer(*data)
            else:
                (effects if kind == "effect" else abilities).on_timer(self, *data)
        if lap:
            lap("timers")
        self.players.regain_mana()
        for command in commands:
            dispatch(self, command)
        self.players.move(self.terrain, tick)
        if lap:
            lap("commands")
        self.enemies.move(self.players.marks, tick)
        self.next_move = tick + 1
        serve_requests(self)
        if lap:
            lap("enemies")
        self.bullets.launch_queued(tick)
        self.bullets.fly(self.enemies, self.grid.grid, self.players.marks, self.terrain, tick)
        if lap:
            lap("bullets")
        self._settle()
        if lap:
            lap("settling")

    def _settle(self) -> None:
        serve_requests(self)
        self.bullets.launch_queued(self.next_move)
        self.enemies.clear_the_dead()
        self.battle.settle()
        if self.tick % TICK_RATE == 0:
            self.bullets.drop_unused_shots()

    @property
    def events(self) -> Records:
        """The last tick's events, until the next one."""
        return self.log.events

    def snapshot(self) -> Snapshot:
        return take_snapshot(self)

    def hash(self) -> str:
        """Covers everything that `save` does."""
        digest = hashlib.sha256()
        text = json.dumps(self._state(), default=lambda array: digest.update(array.astype("<i8").tobytes()))
        digest.update(text.encode())
        return digest.hexdigest()[:16]

    def save(self) -> dict[str, Any]:
        """The state between two ticks as plain data. The content is not part of it."""
        return self.freeze()()

    def freeze(self) -> Callable[[], dict[str, Any]]:
        """A quick copy of the state now. Calling it does the rest of `save`, later or on another thread."""
        arrays: list[Ints] = []

        def set_aside(array: Ints) -> dict[str, int]:
            arrays.append(array.copy())
            return {"$array": len(arrays) - 1}

        def bring_back(value: dict[str, Any]) -> Any:
            return _pack(arrays[value["$array"]]) if list(value) == ["$array"] else value

        text = json.dumps({"version": SAVE_VERSION, **self._state()}, default=set_aside)
        return lambda: json.loads(text, object_hook=bring_back)

    @staticmethod
    def restore(content: Content, saved: dict[str, Any]) -> "World":
        state = json.loads(json.dumps(saved), object_hook=_unpack)
        world = World(content, state["size"], state["walls"], state["random"])
        world.tick, world.next_move = state["tick"], state["tick"] + 1
        for name, part in world._parts().items():
            part.restore(state[name])
        world.enemies.make_room_for(world.players.pool.count)
        return world

    def _parts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("timers", "players", "enemies", "bullets", "battle")}

    def _state(self) -> dict[str, Any]:
        own = {"tick": self.tick, "random": self.random.state, "size": self.terrain[:2], "walls": self.walls}
        return own | {name: part.state() for name, part in self._parts().items()}


def _pack(array: Ints) -> dict[str, Any]:
    return {"$shape": list(array.shape), "$bits": base64.b64encode(array.astype("<i8").tobytes()).decode()}


def _unpack(value: dict[str, Any]) -> Any:
    if list(value) != ["$shape", "$bits"]:
        return value
    return np.frombuffer(base64.b64decode(value["$bits"]), "<i8").astype(np.int64).reshape(value["$shape"])
