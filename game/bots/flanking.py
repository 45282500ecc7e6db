"""How a bot gets past a shield that its bolts cannot: it lets the enemy come, and dashes through it."""

from game.bots.navigation import distance
from game.bots.perception import SeenEnemy
from game.sim.core.maths import TICK_RATE, unit
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot

_PATIENCE = 3 * TICK_RATE  # The bot flanks only after no enemy has died for this long.
_FEW_ENEMIES = 4  # Among more than this, standing still is too dangerous.
_WAIT_WITHIN = 300.0  # The bot stands and waits for an enemy that is this near.
_SAFE_GAP = 36.0  # The dash ends at least this far past the place where the enemy was.


class Flanking:
    """Notices when a few shielded hunters hold up the end of a wave."""

    def __init__(self, dash_length: float, dash_ticks: int) -> None:
        self._dash_length, self._dash_ticks = dash_length, dash_ticks
        self._enemies, self._last_change, self._dash_ready_at = 0, 0, 0

    def decide(self, seen: Snapshot, me: Point, target: SeenEnemy | None, late: float) -> Input | None:
        """Returns None if the bot should fight as usual. `seen` is `late` seconds old."""
        if len(seen.enemies) != self._enemies:
            self._enemies, self._last_change = len(seen.enemies), seen.tick
        if self._enemies > _FEW_ENEMIES or seen.tick < max(
            self._last_change + _PATIENCE, self._dash_ready_at
        ):
            return None
        if not target or not target.kind.shielded or target.leash or len(seen.telegraphs):
            return None
        at = target.after(late)
        gap, way = distance(me, at), unit(at[0] - me[0], at[1] - me[1], (1.0, 0.0))
        if gap > _WAIT_WITHIN or target.velocity == (0, 0):
            return None
        if gap > self._dash_length - _SAFE_GAP:
            return Input(aim=at)  # It saves its mana for the enemy's back.
        self._dash_ready_at = seen.tick + self._dash_ticks
        return Input(move=way, aim=target.after(2 * late), cast=True, dash=True)
