"""A bot's rough estimate of a wand's worth in a fight. It is a player's guess, and measures nothing."""

from collections.abc import Callable
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.spell import Spell
from game.sim.core.maths import TICK_RATE
from game.spells.evaluator import WandRefusedError, evaluate
from game.spells.shot import Shot, Volley
from game.tools.measure.wands.rows import Row

Taste = Callable[[Spell], float]  # A factor on the worth of a wand that holds the card; 0 shuns it.
_BOUT = 12.0  # Seconds over which a full pool of mana is spent.


class Mana(NamedTuple):
    """What a player has to cast with."""

    pool: float
    regen: float


class _Cast(NamedTuple):
    """One cast of a wand."""

    worth: float
    mana: float
    wait: float


def reach(shot: Shot) -> float:
    """How far it flies by itself."""
    if shot.acceleration < 0:
        return shot.speed * shot.speed / (-2 * shot.acceleration)
    return shot.speed * shot.lifetime


def _accuracy(shot: Shot, angle: float) -> float:
    if shot.homing:
        return min(0.62 + 0.09 * shot.homing * 350 / max(shot.speed, 100), 0.95) - abs(angle) / 900
    accuracy = min(0.5 + shot.speed / 2500 + shot.radius / 100, 0.9) * max(1 - abs(angle) / 45, 0.1)
    return accuracy * 0.15 if shot.curve else accuracy


def _on_landing(shot: Shot) -> float:
    crowd = 1 + 0.3 * shot.bounce + 0.15 * shot.pierce + shot.blast / 150 + shot.knockback / 300
    damage = shot.damage * crowd + 2 * len(shot.effects) + _damage(shot.payload)
    return min(reach(shot) / 450, 1.0) * damage


def _damage(volley: Volley) -> float:
    total, last, landing = 0.0, None, 0.0
    for angle, shot in volley:
        if shot is not last:  # Copies of one shot lie side by side.
            last, landing = shot, _on_landing(shot)
        total += _accuracy(shot, angle) * landing
    return total


class Appraiser:
    """Rates wands to one taste. It remembers each, since reading a wand is most of what shopping costs."""

    def __init__(self, content: Content, taste: Taste) -> None:
        self._content, self._taste = content, taste
        self._casts: dict[Row, _Cast] = {}

    def likes(self, card: str) -> bool:
        return self._taste(self._content.spells[card]) > 0

    def worth(self, cards: Row, mana: Mana) -> float:
        """About its damage a second."""
        if (cast := self._casts.get(cards)) is None:
            cast = self._casts[cards] = self._read(cards)
        if cast.mana > mana.pool:
            return 0.0
        return cast.worth * min(1 / cast.wait, (mana.regen + mana.pool / _BOUT) / max(cast.mana, 1e-9))

    def _read(self, cards: Row) -> _Cast:
        try:
            wand = evaluate(cards, self._content)
        except WandRefusedError:
            return _Cast(worth=0.0, mana=0.0, wait=1.0)
        worth = _damage(wand.volley)
        for liking in sorted({self._taste(self._content.spells[card]) for card in cards}):
            worth *= liking
        return _Cast(worth, wand.mana_cost, max(wand.wait, 1 / TICK_RATE))
