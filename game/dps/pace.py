"""How often a player casts a wand, and how hard it hits, with their upgrades and relics."""

from math import prod
from typing import NamedTuple

from game.content.catalog import Content
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import Wand


class Pace(NamedTuple):
    """It counts what a relic always gives, but not what a relic gives only after some event."""

    cost: float  # Mana for one cast.
    rate: float  # Casts a second while the mana lasts. It is 0 for a wand with nothing to fire.
    pool: float
    regen: float
    power: float  # The factor on all damage.

    @property
    def drain(self) -> float:
        return self.cost * self.rate

    @property
    def runs_dry(self) -> bool:
        return self.drain > self.regen + 1e-9

    @property
    def steady_rate(self) -> float:
        """Casts a second in a long fight."""
        if self.cost > self.pool:
            return 0.0
        return self.regen / self.cost if self.runs_dry else self.rate


def pace_of(content: Content, player: AddPlayer, wand: Wand) -> Pace:
    rules = content.rules.player
    cast = content.abilities[rules.cast]
    relics = (content.relics[id_] for id_ in player.relics if id_ in content.relics)
    held = [content.effects[id_] for id_ in dict.fromkeys(id_ for relic in relics for id_ in relic.holds)]
    wait = ticks((cast.cooldown + wand.wait) / prod(effect.haste for effect in held))
    wait = max(wait, ticks(cast.windup) + ticks(cast.recovery), 1)
    return Pace(
        cost=wand.mana_cost + cast.mana_cost,
        rate=TICK_RATE / wait if wand.volley else 0.0,
        pool=rules.mana + player.extra_mana,
        regen=rules.mana_regen + player.extra_regen,
        power=(1 + player.extra_power) * prod(effect.damage_mult for effect in held),
    )
