"""One bot against one leashed enemy, alone on open ground: what a tactic does with nothing else in play."""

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
    """How one went."""

    seconds: float  # The limit, if the enemy outlived it or the player.
    damage_taken: float
    returns: int
    intercepted: bool


def fight_camp(run: Run, kind: str, tactic: str, angle: float) -> CampFight:
    """The first seat's wand against that kind, as strong as the run's next wave makes it."""
    cos, sin = cos_sin(angle)
    player = run.player(0, (_HOME[0] + _APPROACH * cos, _HOME[1] + _APPROACH * sin))
    world = World(run.content, (4000, 4000), setup=[player, camp_guard(run.wave, kind, _HOME, _HOME, 0)])
    match = LocalMatch(world)
    pilot, taken, returns, intercepted = Pilot(match, TACTICS[tactic]), 0.0, 0, False
    while world.enemies.pool.count and world.tick < LONGEST_SECONDS * TICK_RATE:
        play_tick(match, pilot)
        events = world.events
        for type_, amount, flag in zip(
            *(events[name].tolist() for name in ("type", "amount", "flag")), strict=True
        ):
            taken += amount if type_ == HURT else 0.0
            returns += type_ == LEASH_BREAK
            intercepted |= type_ == KILL and flag
    return CampFight(world.tick / TICK_RATE, taken, returns, intercepted)
