"""Reads the data in an older recording as the game that made it did.

Data may hold keys of its author's own, such as a "look" for another engine. The game may since have given
that name a meaning. In the recording it had none, so it must neither be checked nor change the fight.
"""

from typing import Any

from game.content.schema.keys import plain_key
from game.recording.schema import Start

_FLIGHTS = ("ricochet", "turn_back", "orbit", "rehit", "weave", "weave_period", "homing_delay", "beam")
_ODDS = ("uncommon_odds", "uncommon_step", "rare_odds", "rare_step", "most_odds")
# For a version of the rules, the keys that it was the last not to know, by their place. "*" is any id.
_ADDED_AFTER = {
    5: {
        "spells.*": ("rarity",),
        "spells.*.meta": _FLIGHTS,
        "relics.*.meta": _FLIGHTS,
        "enemies.*": ("boss", "title"),
        "abilities.*": ("in_return", "banner", "aura", "free_mana", "meta"),
        "waves.*": ("look", "camp_pace"),
        "arenas.*": ("look",),
        "rules": ("endless",),
        "rules.projectile": ("weave_period",),
        "rules.battle": ("boss_entrance", "boss_death"),
        "rules.shop": ("relic_for_any_camp", *_ODDS),
    },
}


def data_as_played(start: Start) -> dict[str, Any]:
    """Returns the data of a recorded world, without the keys that its rules did not know."""
    data = start.content or {}
    for version, added in _ADDED_AFTER.items():
        for place, keys in added.items() if start.rules <= version else ():
            data = _without(data, place.split("."), keys)
    return data


def _without(value: Any, place: list[str], keys: tuple[str, ...]) -> Any:
    if not isinstance(value, dict):
        return value
    if not place:
        return {key: item for key, item in value.items() if plain_key(key) not in keys}
    step, *rest = place
    return {key: _without(item, rest, keys) if step in ("*", key) else item for key, item in value.items()}
