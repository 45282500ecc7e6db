"""How a bot rates wands, effects and relics: by the damage that it expects from them in a fight."""

from collections.abc import Callable, Iterable
from math import fsum, prod
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.builds import Occasion, Relic
from game.content.schema.combat import Ability, Effect
from game.content.schema.spell import Spell
from game.dps.estimating import MOST_AT_ONCE, screen
from game.dps.measuring import Against
from game.sim.core.maths import TICK_RATE, cos_sin_degrees, ticks
from game.spells.evaluator import Wand, WandRefusedError, evaluate
from game.spells.rows import Row
from game.spells.shot import Shot, Volley

# Returns a factor on the worth of a wand that holds the card. At 0 the bot never buys the card.
Preference = Callable[[Spell], float]

_CONE = 45.0  # A homing bolt within this many degrees of the aim passes near enough to lock on.
_LARGE_BODY = 26.0  # The guardian's radius.
_CLOSE_RANGE = 150.0  # Bolts that land only nearer than this are ignored when choosing a range.
_LOST_TO_RANGE = 0.2  # The share of its damage that the bot gives up in order to stand farther away.
_FULL_RANGE = 450.0  # A bolt with a shorter reach loses worth in proportion.
_LOST_TO_ARMOUR, _LEAST_PAST_ARMOUR = 1.5, 0.1  # The damage lost from a hit, and the least share left.
_POOL_SECONDS = 12.0  # The time over which a full pool of mana is spent.

# The chance that a homing bolt hits is a base, plus gains for its turn rate, cone, lead and radius.
_HOMING_BASE, _HOMING_MOST, _HOMING_MOST_PER_LEAD = 0.62, 0.93, 0.05
_PER_TURN_RATE, _FOR_A_CONE, _PER_LEAD = 0.09, 0.04, 0.12
_SPARK_SPEED, _SLOWEST = 350, 100  # A bolt slower than the spark bolt turns tighter, down to `_SLOWEST`.
# The chance that a straight bolt hits is a base, plus gains for its speed and radius.
_STRAIGHT_BASE, _STRAIGHT_MOST, _LEAST_WHEN_WIDE = 0.5, 0.9, 0.1
_PAST_SHIELDS, _WHEN_CURVED = 0.85, 0.15  # Factors: shields stop some straight bolts, and curved ones miss.
# Each of these amounts would change the chance by a whole 1: a radius, a speed, or degrees off the aim.
_HOMING_RADIUS, _HOMING_ANGLE, _STRAIGHT_RADIUS, _STRAIGHT_SPEED, _STRAIGHT_ANGLE = 150, 900, 100, 2500, 45

# The further hits from each bounce and each pierce, and the share of the arc bonus that a bolt earns.
_HOMING_GAINS, _STRAIGHT_GAINS = (0.48, 0.42, 0.3), (0.4, 0.3, 0.0)
_BLAST_PER_HIT, _KNOCKBACK_PER_HIT, _RADIUS_PER_HIT = 150, 300, 100  # Each is worth one more hit in a crowd.
_EFFECT_DAMAGE = 3  # Any effect on the enemy counts as this much damage.

# For relics: roughly how often each occasion happens in one second of a fight.
_RATES: dict[Occasion, float] = {
    "cast": 4, "dash": 0.3, "hurt": 0.12, "no_mana": 1, "hit": 10, "head_on": 1, "kill": 3,
    "intercept": 0.02, "leash_break": 0.04,
}  # fmt: skip
_USUAL_CASTS, _USUAL_DAMAGE, _USUAL_MANA = 4.0, 250.0, 140.0  # The figures of an average wand, per second.
_HEALTH = 3.0  # This much healing is worth one second of the wand's damage.
_CAUGHT = 3.0  # The number of enemies that a slam hits.
_SOMETIMES = 0.4  # The share of the time in which a relic's condition holds.
_RELIC_HIT_CHANCE = 0.6  # For the bolts of a relic's ability.
_HINDRANCE = 0.05  # A second for which an enemy is hindered is worth this many seconds of the wand's damage.


class Mana(NamedTuple):
    """A player's largest amount of mana, and the mana regained per second."""

    pool: float
    regen: float


class _Cast(NamedTuple):
    worth: float
    mana: float
    wait: float

    def worth_with(self, mana: Mana) -> float:
        if self.mana > mana.pool:
            return 0.0
        return self.worth * min(
            1 / self.wait, (mana.regen + mana.pool / _POOL_SECONDS) / max(self.mana, 1e-9)
        )


class Build(NamedTuple):
    worth: float
    cards: Row


def _wait(wand: Wand) -> float:
    return max(ticks(wand.wait), 1) / TICK_RATE


def reach(shot: Shot) -> float:
    """Returns how far the bolt flies if it hits nothing."""
    if shot.acceleration < 0:
        return shot.speed * shot.speed / (-2 * shot.acceleration)
    return shot.speed * shot.lifetime


def _lands_within(shot: Shot, angle: float) -> float:
    """Returns the farthest distance at which a bolt, `angle` degrees off the aim, hits a large enemy."""
    if shot.homing:
        return reach(shot) if abs(angle) < _CONE else min(reach(shot), shot.homing_range)
    cos, sin = cos_sin_degrees(angle)
    return min(reach(shot), (shot.radius + _LARGE_BODY) / max(abs(sin), 1e-9)) if cos > 0 else 0.0


def effective_range(volley: Volley) -> float:
    """Returns the farthest distance at which the volley still deals most of its ranged damage."""
    ranged = sorted((_lands_within(shot, angle), _hit_worth(shot)) for angle, shot in volley)
    ranged = [(within, damage) for within, damage in ranged if within >= _CLOSE_RANGE]
    may_lose = _LOST_TO_RANGE * fsum(damage for _, damage in ranged)
    for within, damage in ranged:
        if (may_lose := may_lose - damage) < 0:
            return within
    return _CLOSE_RANGE


def _hit_chance(shot: Shot, angle: float) -> float:
    if shot.homing:
        agility = _PER_TURN_RATE * shot.homing * _SPARK_SPEED / max(shot.speed, _SLOWEST)
        aids = _FOR_A_CONE * bool(shot.cone) + _PER_LEAD * shot.lead + shot.radius / _HOMING_RADIUS
        most = _HOMING_MOST + _HOMING_MOST_PER_LEAD * shot.lead
        return min(_HOMING_BASE + aids + agility, most) - abs(angle) / _HOMING_ANGLE
    chance = _STRAIGHT_BASE + shot.speed / _STRAIGHT_SPEED + shot.radius / _STRAIGHT_RADIUS
    chance = _PAST_SHIELDS * min(chance, _STRAIGHT_MOST)
    chance *= max(1 - abs(angle) / _STRAIGHT_ANGLE, _LEAST_WHEN_WIDE)
    return chance * _WHEN_CURVED if shot.curve else chance


def _hit_worth(shot: Shot) -> float:
    """Returns the damage expected from a bolt that hits, with its further hits, effects and payload."""
    per_bounce, per_pierce, arc_share = _HOMING_GAINS if shot.homing else _STRAIGHT_GAINS
    further = per_bounce * shot.bounce + per_pierce * shot.pierce
    hits = 1 + further / (1 + further / 2)  # Targets run out, so the further hits level off at two.
    hits += shot.blast / _BLAST_PER_HIT
    hits = hits + shot.knockback / _KNOCKBACK_PER_HIT + shot.radius / _RADIUS_PER_HIT
    direct = max(shot.damage - _LOST_TO_ARMOUR, _LEAST_PAST_ARMOUR * shot.damage)
    damage = direct * hits * (1 + shot.arc_bonus * arc_share) + _EFFECT_DAMAGE * len(shot.effects)
    return min(reach(shot) / _FULL_RANGE, 1.0) * (damage + _damage(shot.payload))


def _damage(volley: Volley) -> float:
    total, last, landing = 0.0, None, 0.0
    for angle, shot in volley:
        if shot is not last:  # Copies of a shot are next to each other, so each is rated once.
            last, landing = shot, _hit_worth(shot)
        total += _hit_chance(shot, angle) * landing
    return total


def effect_worth(effect: Effect) -> float:
    """Returns what an effect on the player is worth while it lasts, as a share of the wand's damage."""
    safety = 1.0 if "State.Invulnerable" in effect.tags else 1 - effect.damage_taken_mult
    # Haste counts a third as much as damage. Speed and safety count half as much.
    each = effect.damage_mult - 1 + (effect.haste - 1) / 3 + (effect.speed_mult - 1 + safety) / 2
    return each * (1 + effect.max_stacks) / 2


def _on_owner(effect: Effect) -> float:
    return effect.duration * effect_worth(effect) + effect.heal / _HEALTH + effect.mana / _USUAL_MANA


def _on_enemy(effect: Effect) -> float:
    pulses = effect.duration / effect.period if effect.period else 1
    caught = 1 + effect.spread_most / 2 if effect.spread else 1
    hindrance = _HINDRANCE * effect.hinders + (effect.damage_taken_mult - 1) / 2
    return caught * (effect.damage * pulses / _USUAL_DAMAGE + effect.duration * hindrance)


def _of_ability(ability: Ability, content: Content) -> float:
    if ability.kind == "cast":
        return ability.count / _USUAL_CASTS
    hit = ability.damage / _USUAL_DAMAGE + ability.wand_share / _USUAL_CASTS
    hit += fsum(_on_enemy(content.effects[id_]) for id_ in ability.hit_effects)
    return hit * (_CAUGHT if ability.kind == "slam" else ability.count * ability.bursts * _RELIC_HIT_CHANCE)


def relic_worth(relic: Relic, content: Content) -> float:
    """Returns a relic's worth as a share of the wand's damage. The `Appraiser` counts its `meta` instead."""
    effects = content.effects
    held = fsum(effect_worth(effects[id_]) for id_ in relic.holds)
    if relic.on is None:
        return held
    rate = _RATES[relic.on] / relic.every * (_SOMETIMES if relic.enemy_tags or relic.below_health < 1 else 1)
    rate = min(rate, 1 / max(relic.cooldown, 1e-9))
    seconds = fsum(_on_owner(effects[id_]) / max(rate * effects[id_].duration, 1) for id_ in relic.effects)
    seconds += fsum(_on_enemy(effects[id_]) for id_ in relic.enemy_effects)
    seconds += _of_ability(content.abilities[relic.ability], content) if relic.ability else 0.0
    return held + rate * seconds


class Appraiser:
    """Rates wands with a formula. It caches each rating, because evaluating wands is most of shopping."""

    def __init__(self, content: Content, preference: Preference) -> None:
        self._content, self._preference = content, preference
        self._casts: dict[Row, _Cast] = {}
        self._relics: tuple[str, ...] = ()

    def set_relics(self, relics: tuple[str, ...]) -> None:
        """Makes later ratings include the effect of these relics on casting."""
        relics = tuple(id_ for id_ in relics if self._content.relics[id_].meta.model_fields_set)
        if relics != self._relics:
            self._relics, self._casts = relics, {}

    def likes(self, card: str) -> bool:
        return self._preference(self._content.spells[card]) > 0

    def worth(self, cards: Row, mana: Mana) -> float:
        """Returns roughly the wand's damage per second, weighted by the bot's preference."""
        return self.best([cards], mana).worth

    def best(self, rows: Iterable[Row], mana: Mana) -> Build:
        """Returns the wand that is worth most. In a tie, the first one wins."""
        rows = list(rows)
        self._rate([row for row in dict.fromkeys(rows) if row not in self._casts])
        builds = (Build(self._casts[row].worth_with(mana), row) for row in rows)
        return max(builds, key=lambda build: build.worth, default=Build(0.0, ()))

    def _damages(self, wands: list[Wand]) -> list[float]:
        """Returns the damage of one cast of each wand."""
        return [_damage(wand.volley) for wand in wands]

    def _rate(self, rows: list[Row]) -> None:
        wands = []
        for row in rows:
            try:
                wands.append(evaluate(row, self._content, self._relics))
            except WandRefusedError:
                self._casts[row] = _Cast(worth=0.0, mana=0.0, wait=1.0)
        for wand, worth in zip(wands, self._damages(wands), strict=True):
            preferences = {self._preference(self._content.spells[card]) for card in wand.cards}
            worth *= 1 + fsum(effect_worth(self._content.effects[id_]) for id_ in wand.caster_effects)
            self._casts[wand.cards] = _Cast(worth * prod(sorted(preferences)), wand.mana_cost, _wait(wand))


class FiringAppraiser(Appraiser):
    """Rates wands by firing them at a dummy. This is slower than the formula, but misses no combination."""

    def _damages(self, wands: list[Wand]) -> list[float]:
        damages: list[float] = []
        for first in range(0, len(wands), MOST_AT_ONCE):
            batch = wands[first : first + MOST_AT_ONCE]
            rates = screen([wand.cards for wand in batch], self._content, Against.ONE, limited_mana=False)
            damages += (rate * _wait(wand) for rate, wand in zip(rates, batch, strict=True))
        return damages
