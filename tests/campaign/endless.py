"""A run of two short waves that may go on, and a quick way to decide a wave."""

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.sim.io import commands as c
from tests.scenes import CONTENT, content_with

_SKIRMISH = {"arena": "court", "reward": 60, "hunters": [{"kind": "swarmer", "count": 2}]}
_BRISK = CONTENT.to_data()["rules"]["battle"] | {"prepare": 0, "settle": 0, "spawn_warning": 0}


def endless_content(waves_in_data=None, enemies=None, **rules):
    own = waves_in_data or {"one": {"order": 1, **_SKIRMISH}, "two": {"order": 2, **_SKIRMISH}}
    rules = {"battle": _BRISK, "endless": {"waves": 50, "gold": 40} | rules}
    return content_with(waves=dict.fromkeys(CONTENT.waves) | own, enemies=enemies or {}, rules=rules)


ENDLESS = endless_content()


def deciding(world, won):
    """The commands that bring a battle nearer to that end."""
    if won:
        return [c.Kill(id_) for id_ in world.enemies.ids]
    return [c.Leave(id_, for_good=True) for id_ in world.players.ids]


def decide(run, won=True):
    fight = Fight(run)
    while not fight.settled:
        fight.world.step(deciding(fight.world, won))
        fight.after_tick()


def won_run(content=ENDLESS, seed=1, players=1):
    run = Run.begin(content, seed, players)
    while not run.state.outcome:
        decide(run)
    return run
