"""The scene of the online benchmarks: four bots in the eighth wave."""

from typing import NamedTuple

from game.bots.pilot import REACTION_TICKS, Pilot
from game.bots.wave_build import equipped_run
from game.campaign.fight import Fight
from game.campaign.run import Run
from game.campaign.state import MOST_SEATS, RunState
from game.content.catalog import Content
from game.match.local import LocalMatch
from game.net.protocol.inputs import Controls, Row, commands_of
from game.sim.core.maths import TICK_RATE

_WAVE = 8
_HEALTH_STEPS = 1000  # Health upgrades. Nobody dies, so the load stays the same when inputs arrive late.
_TREMOR = 5  # The aim shakes by up to this many pixels, because a real mouse moves on every tick.


class LateParty(NamedTuple):
    state: RunState  # The run's state in the shop before the wave.
    rows: list[Row]  # The party's inputs on each tick of the wave.


def late_party(content: Content, seconds: float) -> LateParty:
    """Plays the wave for that many seconds, or until it ends, and records the bots' inputs."""
    order = Run.begin(content, 1).wave_ids
    run = equipped_run(content, order[min(_WAVE, len(order)) - 1], 1, MOST_SEATS)
    for seat in run.state.seats:
        seat.upgrades["health"] = _HEALTH_STEPS
    state, rows = run.state.model_copy(deep=True), list[Row]()
    world = Fight(run).world
    pilots = [Pilot(LocalMatch(world), seat=seat) for seat in range(MOST_SEATS)]
    while world.tick < seconds * TICK_RATE and not world.battle.is_over:
        if world.tick % REACTION_TICKS == 0:
            snapshot = world.snapshot()
            decided = [Controls.of(pilot.decide(snapshot)) for pilot in pilots]
        shake = world.tick % _TREMOR
        rows.append(
            tuple(keys._replace(aim_x=keys.aim_x + shake, aim_y=keys.aim_y - shake) for keys in decided)
        )
        decided = [keys.held() for keys in decided]
        world.step(commands_of(rows[-1], world))
    return LateParty(state, rows)
