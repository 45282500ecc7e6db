"""Which wave of the data an endless run fights at each depth. `sim/rules/endless.py` makes it harder."""

from collections.abc import Sequence

from game.content.catalog import Content
from game.sim.rules.endless import has_boss


def wave_at_depth(content: Content, wave_ids: Sequence[str], depth: int) -> str:
    """The last ordinary waves take turns, and so do all the bosses. The order is the same for every seed."""
    rules = content.rules.endless
    bosses = [id_ for id_ in wave_ids if has_boss(content, content.waves[id_])]
    ordinary = [id_ for id_ in wave_ids if id_ not in bosses][-rules.reused :]
    if not ordinary:
        return bosses[(depth - 1) % len(bosses)]
    if not bosses or not rules.boss_every:
        return ordinary[(depth - 1) % len(ordinary)]
    bosses_met, since_boss = divmod(depth, rules.boss_every)
    if not since_boss:
        return bosses[(bosses_met - 1) % len(bosses)]
    return ordinary[(depth - 1 - bosses_met) % len(ordinary)]
