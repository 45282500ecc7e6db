"""What a bot thinks a relic adds, from its parts: how often it goes off, and what it does then."""

from math import fsum

from game.bots.appraisal import effect_worth
from game.content.catalog import Content
from game.content.schema.builds import Occasion, Relic
from game.content.schema.combat import Ability, Effect

# About how many there are in a second of a fight.
_RATES: dict[Occasion, float] = {
    "cast": 4, "dash": 0.3, "hurt": 0.12, "no_mana": 1, "hit": 10, "head_on": 1, "kill": 3,
    "intercept": 0.02, "leash_break": 0.04,
}  # fmt: skip
_CASTS, _DAMAGE, _MANA = 4.0, 250.0, 140.0  # A second, of a middling wand.
_HEALTH = 3.0  # So much is worth a second of the wand's damage.
_CAUGHT = 3.0  # Enemies in a slam.
_SOMETIMES = 0.4  # How often a condition holds.


def _on_owner(effect: Effect) -> float:
    return effect.duration * effect_worth(effect) + effect.heal / _HEALTH + effect.mana / _MANA


def _on_enemy(effect: Effect) -> float:
    pulses = effect.duration / effect.period if effect.period else 1
    caught = 1 + effect.spread_most / 2 if effect.spread else 1
    hindrance = 0.05 * effect.hinders + (effect.damage_taken_mult - 1) / 2
    return caught * (effect.damage * pulses / _DAMAGE + effect.duration * hindrance)


def _of_ability(ability: Ability, content: Content) -> float:
    if ability.kind == "cast":
        return ability.count / _CASTS
    hit = ability.damage / _DAMAGE + ability.wand_share / _CASTS
    hit += fsum(_on_enemy(content.effects[id_]) for id_ in ability.hit_effects)
    return hit * (_CAUGHT if ability.kind == "slam" else ability.count * ability.bursts * 0.6)


def relic_worth(relic: Relic, content: Content) -> float:
    """As a share of the wand's damage, leaving out its `meta`, which the wand's own worth shows."""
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
