"""`State`: everything that a fight consists of. Rules are functions that take it."""

from collections.abc import Iterable, Sequence

from game.content.catalog import Content
from game.sim.actors.enemy_manager import EnemyManager
from game.sim.actors.flag_manager import FlagManager
from game.sim.actors.player_manager import PlayerManager
from game.sim.actors.roster import Roster
from game.sim.bullets.bullet_manager import BulletManager
from game.sim.core.backlog import Backlog
from game.sim.core.event_log import EventLog
from game.sim.core.maths import Generator
from game.sim.core.timers import Timers
from game.sim.io.decor import decor_of
from game.sim.io.ledger import Ledger
from game.sim.space.spatial_grid import SpatialGrid
from game.sim.space.terrain import make_terrain
from game.sim.state.battle import Battle


class State:
    """Holds data only. The rules are in `sim/rules/`, and `World` decides their order in a tick."""

    def __init__(
        self,
        content: Content,
        size: Sequence[float],
        walls: Iterable[Sequence[float]],
        seed: int,
        look: str | None,
    ) -> None:
        self.content = content
        self.look = look  # It is saved, but no rule reads it and no hash covers it.
        self.decor = decor_of(content.looks.get(look or ""))
        self.tick = 0
        self.next_move = 1  # The tick on which a body that is launched or pushed now will first move.
        self.random = Generator(seed)
        self.walls = tuple(tuple(map(float, wall)) for wall in walls)
        self.terrain = make_terrain(size[0], size[1], self.walls)
        self.log = EventLog()
        self.timers = Timers()
        self.backlog = Backlog()
        self.grid = SpatialGrid(size[0], size[1])
        self.players = PlayerManager(content, self.log)
        self.enemies = EnemyManager(content, self.terrain, self.grid, self.players.as_targets, self.log)
        self.bullets = BulletManager(self.terrain, self.log)
        self.flags = FlagManager()
        self.rosters: tuple[Roster, Roster] = (self.players, self.enemies)
        self.battle = Battle()
        self.ledger: Ledger | None = None  # Only a run's fights keep one.
