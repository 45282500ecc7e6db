"""One bot fights one leashed enemy on open ground, to compare tactics with nothing else in play."""

from typing import NamedTuple

from game.bots.fighter import play_tick
from game.bots.pilot import Pilot
from game.bots.tactics import TACTICS
from game.campaign.run import Run
from game.match.local import LocalMatch
from game.sim.core.events import HURT, KILL, LEASH_BREAK
from game.sim.core.maths import TICK_RATE, cos_sin
from game.sim.rules.arrivals import camp_guard
from game.sim.world import World

LONGEST_SECONDS = 90
_HOME = (2000.0, 2000.0)
_APPROACH = 400.0


class CampFight(NamedTuple):
    seconds: float  # This is `LONGEST_SECONDS` if the enemy survived, even if the player died earlier.
    damage_taken: float
    returns: int
    intercepted: bool


def fight_camp(run: Run, kind: str, tactic: str, angle: float) -> CampFight:
    """Fights that kind of enemy with the first seat's wand. The enemy is as strong as in the next wave."""
    cos, sin = cos_sin(angle)
    player = run.player(0, (_HOME[0] + _APPROACH * cos, _HOME[1] + _APPROACH * sin))
    world = World(run.content, (4000, 4000), setup=[player, camp_guard(run.wave, kind, _HOME, _HOME, 0)])
    match = LocalMatch(world)
    pilot, taken, returns, intercepted = Pilot(match, TACTICS[tactic]), 0.0, 0, False
    while world.enemies.pool.count and world.tick < LONGEST_SECONDS * TICK_RATE:
        play_tick(match, pilot)
        for type_, amount, flag in world.events[["type", "amount", "flag"]].tolist():
            taken += amount if type_ == HURT else 0.0
            returns += type_ == LEASH_BREAK
            intercepted |= type_ == KILL and flag
    return CampFight(world.tick / TICK_RATE, taken, returns, intercepted)
