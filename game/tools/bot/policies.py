"""The bots, and the loop that lets one play a run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.campaign.state import RunState
from game.content.catalog import Content
from game.content.schema.spell import Spell
from game.errors import BadInputError, suggestion
from game.scenario.summary import as_table
from game.sim import commands as c
from game.sim.world import World
from game.tools.bot.pilot import REACTION_TICKS, Pilot
from game.tools.bot.shopper import Shopper, Taste


def _homing(spell: Spell) -> float:
    return 0.0 if spell.meta.blast else 1.5 if spell.meta.homing else 1.0


def _straight(spell: Spell) -> float:
    return 0.0 if spell.meta.homing or spell.meta.blast else 1.0


def _explosive(spell: Spell) -> float:
    return 0.0 if spell.meta.homing else 1.5 if spell.meta.blast else 1.0


# All but `idle` fight alike, and differ in what they buy.
POLICIES: dict[str, Taste | None] = {
    "idle": None,
    "skilled": lambda spell: 1.0,
    "homing": _homing,
    "straight": _straight,
    "explosive": _explosive,
}


class Idler:
    """Stands still and casts at the nearest enemy."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._cast: list[c.Command] = []

    def commands(self, tick: int, look: object) -> list[c.Command]:
        if tick % REACTION_TICKS == 0 and len(enemies := self._world.snapshot().enemies):
            x, y = self._world.players.position(0)
            nearest = enemies[np.argmin((enemies["x"] - x) ** 2 + (enemies["y"] - y) ** 2)]
            self._cast = [c.Cast(0, (float(nearest["x"]), float(nearest["y"])))]
        return self._cast


def pilot_for(world: World, **options: Any) -> Pilot:
    speed = max((shot.speed for _, shot in world.players.casters[0].wand.volley), default=0.0)
    return Pilot(world.snapshot(), world.content.rules.player.speed, speed, **options)


@dataclass
class Playthrough:
    run: Run
    hash: str = ""
    before_waves: list[RunState] = field(default_factory=list)

    def to_data(self) -> dict[str, Any]:
        state = self.run.state
        summary = {"won": state.outcome == "won", "wave": self.run.wave_number, "hash": self.hash}
        return summary | {"seed": state.seed, "wand": state.seats[0].wand} | state.figures.model_dump()

    def text(self) -> str:
        return as_table(self.to_data() | {"wand": " ".join(self.run.state.seats[0].wand)})


def play_run(
    content: Content,
    policy: str,
    seed: int,
    after_tick: Callable[[World, Sequence[c.Command]], object] | None = None,
) -> Playthrough:
    """`after_tick` is also called with each new world before its first tick."""
    if policy not in POLICIES:
        raise BadInputError(
            f"there is no bot {policy!r}{suggestion(policy, POLICIES) or '.'} The bots: {', '.join(POLICIES)}"
        )
    played, taste = Playthrough(Run.begin(content, seed)), POLICIES[policy]
    run = played.run
    while not run.state.outcome:
        if taste:
            Shopper(run, 0, taste).visit()
        played.before_waves.append(run.state.model_copy(deep=True))
        fight = Fight(run)
        world, commands = fight.world, list[c.Command]()
        bot = pilot_for(world) if taste else Idler(world)
        while True:
            if after_tick:
                after_tick(world, commands)
            fight.after_tick()
            if fight.settled:
                break
            commands = bot.commands(world.tick, world.snapshot)
            world.step(commands)
        played.hash = world.hash()
    return played
