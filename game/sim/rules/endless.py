"""Endless waves: the data's own waves, fought again and harder each time.

The first wave after the run's last has the depth 1. A wave is first raised to the level of the hardest waves
in the data, so that an early one is no rest. It then grows by `rules.endless`, once for each step of depth.
"""

from game.content.catalog import Content
from game.content.schema.campaign import Wave
from game.content.schema.keys import keys_of

_LARGEST_GROUP = 500


def has_boss(content: Content, wave: Wave) -> bool:
    guards = (kind for camp in wave.camps for kind in (camp.kind, *camp.or_kinds, *camp.escorts))
    return any(content.enemies[kind].boss for kind in (*guards, *(group.kind for group in wave.hunters)))


def grow(content: Content, wave: Wave, depth: int) -> Wave:
    """Returns the wave as it is at that depth. Every number stays within the range of its key."""
    rules, waves = content.rules.endless, list(content.waves.values())
    ordinary = [each for each in waves if not has_boss(content, each)]
    peers = [each for each in waves if has_boss(content, each)] if has_boss(content, wave) else ordinary
    paid_like = max(ordinary or waves, key=lambda each: each.order)  # The run's last boss may pay nothing.
    # A guard's health depends on its kind, so camps are raised by the same factor as the wave's hunters.
    health = max(each.hunter_health for each in waves) / wave.hunter_health * _times(rules.health, depth)
    crowd = min(_times(rules.crowd, depth), rules.most_crowd)
    numbers = {
        "hunter_health": wave.hunter_health * health,
        "camp_health": wave.camp_health * health,
        "camp_healing": wave.camp_healing * health,
        "power": max(each.power for each in waves) * _times(rules.power, depth),
        "hunter_pace": max(each.hunter_pace for each in waves),
        "budget": max(each.budget for each in peers) * crowd,
        "groups": max(each.groups for each in peers),
        "span": max(each.span for each in peers),
        "time_limit": max(each.time_limit for each in peers),
        "elites": max(each.elites for each in peers) + int(rules.elites * depth),
        "reward": paid_like.reward + rules.reward * depth,
        "bounty": paid_like.bounty,
    }
    keys = keys_of(Wave)
    within = {name: keys[name].kind(min(value, keys[name].high or 0)) for name, value in numbers.items()}
    hunters = tuple(
        group
        if content.enemies[group.kind].boss
        else group.model_copy(update={"count": min(round(group.count * crowd), _LARGEST_GROUP)})
        for group in wave.hunters
    )
    return wave.model_copy(update={**within, "hunters": hunters})


def _times(factor: float, count: int) -> float:
    """Like `factor ** count`, whose last bit may differ between machines."""
    product = 1.0
    for _ in range(count):
        product = min(product * factor, 1e12)
    return product
