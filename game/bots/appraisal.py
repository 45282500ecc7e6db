"""What a bot thinks a wand is worth in a fight, and how far it is good for."""

from collections.abc import Callable, Iterable
from math import fsum, prod
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.combat import Effect
from game.content.schema.spell import Spell
from game.dps.estimating import MOST_AT_ONCE, screen
from game.dps.measuring import Against
from game.sim.core.maths import TICK_RATE, cos_sin_degrees, ticks
from game.spells.evaluator import Wand, WandRefusedError, evaluate
from game.spells.rows import Row
from game.spells.shot import Shot, Volley

Taste = Callable[[Spell], float]  # A factor on the worth of a wand that holds the card; 0 shuns it.
_CONE = 45.0  # Degrees. A homing bolt within it flies near enough to lock on.
_LARGE_BODY, _ARMS_LENGTH = 26.0, 150.0
_LOST_TO_RANGE = 0.2
_LOST_TO_ARMOUR = 1.5  # Of each hit, over all the enemies of a run.
_PAST_SHIELDS = 0.85  # What is left of straight bolts over a run, since some enemies stop them.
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

    def worth_with(self, mana: Mana) -> float:
        if self.mana > mana.pool:
            return 0.0
        return self.worth * min(1 / self.wait, (mana.regen + mana.pool / _BOUT) / max(self.mana, 1e-9))


class Build(NamedTuple):
    """A wand that could be made, and its worth."""

    worth: float
    cards: Row


def _wait(wand: Wand) -> float:
    return max(ticks(wand.wait), 1) / TICK_RATE


def reach(shot: Shot) -> float:
    """How far it flies by itself."""
    if shot.acceleration < 0:
        return shot.speed * shot.speed / (-2 * shot.acceleration)
    return shot.speed * shot.lifetime


def _lands_within(shot: Shot, angle: float) -> float:
    """How far off it still meets a large body that the cast was aimed at."""
    if shot.homing:
        return reach(shot) if abs(angle) < _CONE else min(reach(shot), shot.homing_range)
    cos, sin = cos_sin_degrees(angle)
    return min(reach(shot), (shot.radius + _LARGE_BODY) / max(abs(sin), 1e-9)) if cos > 0 else 0.0


def effective_range(volley: Volley) -> float:
    """How far off it still does most of the damage that it can do beyond arm's length."""
    ranged = sorted((_lands_within(shot, angle), _on_landing(shot)) for angle, shot in volley)
    ranged = [(within, damage) for within, damage in ranged if within >= _ARMS_LENGTH]
    may_lose = _LOST_TO_RANGE * fsum(damage for _, damage in ranged)
    for within, damage in ranged:
        if (may_lose := may_lose - damage) < 0:
            return within
    return _ARMS_LENGTH


def _accuracy(shot: Shot, angle: float) -> float:
    if shot.homing:
        agility = 0.09 * shot.homing * 350 / max(shot.speed, 100)
        aids = 0.04 * bool(shot.cone) + 0.12 * shot.lead + shot.radius / 150
        return min(0.62 + aids + agility, 0.93 + 0.05 * shot.lead) - abs(angle) / 900
    accuracy = _PAST_SHIELDS * min(0.5 + shot.speed / 2500 + shot.radius / 100, 0.9)
    accuracy *= max(1 - abs(angle) / 45, 0.1)
    return accuracy * 0.15 if shot.curve else accuracy


def _on_landing(shot: Shot) -> float:
    onward = (0.48 if shot.homing else 0.4) * shot.bounce + (0.42 if shot.homing else 0.3) * shot.pierce
    crowd = 1 + onward / (1 + onward / 2) + shot.blast / 150 + shot.knockback / 300 + shot.radius / 100
    arc = 1 + shot.arc_bonus * (0.3 if shot.homing else 0.0)
    damage = (
        max(shot.damage - _LOST_TO_ARMOUR, 0.1 * shot.damage) * crowd * arc
        + 3 * len(shot.effects)
        + _damage(shot.payload)
    )
    return min(reach(shot) / 450, 1.0) * damage


def _damage(volley: Volley) -> float:
    total, last, landing = 0.0, None, 0.0
    for angle, shot in volley:
        if shot is not last:  # Copies of one shot lie side by side.
            last, landing = shot, _on_landing(shot)
        total += _accuracy(shot, angle) * landing
    return total


def effect_worth(effect: Effect) -> float:
    """To a player while it lasts, as a share of the wand's damage."""
    safety = 1.0 if "State.Invulnerable" in effect.tags else 1 - effect.damage_taken_mult
    each = effect.damage_mult - 1 + (effect.haste - 1) / 3 + (effect.speed_mult - 1 + safety) / 2
    return each * (1 + effect.max_stacks) / 2


class Appraiser:
    """Rates wands to one taste. It remembers each, since reading a wand is most of what shopping costs."""

    def __init__(self, content: Content, taste: Taste) -> None:
        self._content, self._taste = content, taste
        self._casts: dict[Row, _Cast] = {}
        self._relics: tuple[str, ...] = ()

    def hold(self, relics: tuple[str, ...]) -> None:
        """From now on it rates wands as they cast with these."""
        relics = tuple(id_ for id_ in relics if self._content.relics[id_].meta.model_fields_set)
        if relics != self._relics:
            self._relics, self._casts = relics, {}

    def likes(self, card: str) -> bool:
        return self._taste(self._content.spells[card]) > 0

    def worth(self, cards: Row, mana: Mana) -> float:
        """About its damage a second."""
        return self.best([cards], mana).worth

    def best(self, rows: Iterable[Row], mana: Mana) -> Build:
        """The first of those that are worth most."""
        rows = list(rows)
        self._learn([row for row in dict.fromkeys(rows) if row not in self._casts])
        builds = (Build(self._casts[row].worth_with(mana), row) for row in rows)
        return max(builds, key=lambda build: build.worth, default=Build(0.0, ()))

    def _damages(self, wands: list[Wand]) -> list[float]:
        """Of one cast of each."""
        return [_damage(wand.volley) for wand in wands]

    def _learn(self, rows: list[Row]) -> None:
        wands = []
        for row in rows:
            try:
                wands.append(evaluate(row, self._content, self._relics))
            except WandRefusedError:
                self._casts[row] = _Cast(worth=0.0, mana=0.0, wait=1.0)
        for wand, worth in zip(wands, self._damages(wands), strict=True):
            likings = {self._taste(self._content.spells[card]) for card in wand.cards}
            worth *= 1 + fsum(effect_worth(self._content.effects[id_]) for id_ in wand.caster_effects)
            self._casts[wand.cards] = _Cast(worth * prod(sorted(likings)), wand.mana_cost, _wait(wand))


class FiringAppraiser(Appraiser):
    """Fires each wand at a dummy instead of guessing, so no combination gets past it. It is slower."""

    def _damages(self, wands: list[Wand]) -> list[float]:
        damages: list[float] = []
        for first in range(0, len(wands), MOST_AT_ONCE):
            batch = wands[first : first + MOST_AT_ONCE]
            rates = screen([wand.cards for wand in batch], self._content, Against.ONE, limited_mana=False)
            damages += (rate * _wait(wand) for rate, wand in zip(rates, batch, strict=True))
        return damages
