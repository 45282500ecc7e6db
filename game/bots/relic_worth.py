"""How a bot rates a relic: how often it triggers, times what it does each time."""

from math import fsum

from game.bots.appraisal import effect_worth
from game.content.catalog import Content
from game.content.schema.builds import Occasion, Relic
from game.content.schema.combat import Ability, Effect

# Roughly how often each occasion happens in one second of a fight.
_RATES: dict[Occasion, float] = {
    "cast": 4, "dash": 0.3, "hurt": 0.12, "no_mana": 1, "hit": 10, "head_on": 1, "kill": 3,
    "intercept": 0.02, "leash_break": 0.04,
}  # fmt: skip
_CASTS, _DAMAGE, _MANA = 4.0, 250.0, 140.0  # What an average wand casts, deals and spends in a second.
_HEALTH = 3.0  # This much healing is worth one second of the wand's damage.
_CAUGHT = 3.0  # The number of enemies that a slam hits.
_SOMETIMES = 0.4  # The share of the time in which a relic's condition holds.
_HIT_CHANCE = 0.6  # For the bolts of a relic's ability.
_HINDRANCE = 0.05  # A second for which an enemy is hindered is worth this many seconds of the wand's damage.


def _on_owner(effect: Effect) -> float:
    return effect.duration * effect_worth(effect) + effect.heal / _HEALTH + effect.mana / _MANA


def _on_enemy(effect: Effect) -> float:
    pulses = effect.duration / effect.period if effect.period else 1
    caught = 1 + effect.spread_most / 2 if effect.spread else 1
    hindrance = _HINDRANCE * effect.hinders + (effect.damage_taken_mult - 1) / 2
    return caught * (effect.damage * pulses / _DAMAGE + effect.duration * hindrance)


def _of_ability(ability: Ability, content: Content) -> float:
    if ability.kind == "cast":
        return ability.count / _CASTS
    hit = ability.damage / _DAMAGE + ability.wand_share / _CASTS
    hit += fsum(_on_enemy(content.effects[id_]) for id_ in ability.hit_effects)
    return hit * (_CAUGHT if ability.kind == "slam" else ability.count * ability.bursts * _HIT_CHANCE)


def relic_worth(relic: Relic, content: Content) -> float:
    """Returns a share of the wand's damage. The relic's `meta` is left out: the `Appraiser` counts that."""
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
