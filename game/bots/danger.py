"""How near each way leads to what hurts, over the next half second."""

from collections.abc import Iterable
from math import sqrt

from game.bots.ground import WAYS
from game.bots.sight import Hazard
from game.sim.io.commands import Point

_MOMENTS = (0.1, 0.22, 0.36, 0.5)  # Seconds ahead at which each way is judged.
_DEEPEST = 1.3  # Inside a hazard the cost still rises a little, so that the way out is the cheapest.


def dangers(hazards: Iterable[Hazard], me: Point, radius: float, speed: float, late: float) -> list[float]:
    """A cost for each of `WAYS`. The hazards have moved on for `late` seconds since they were seen."""
    costs = [0.0] * len(WAYS)
    for x, y, vx, vy, size, margin, weight in hazards:
        reach = size + radius + margin
        gaps = []  # From the hazard to where the bot stands now, and how far it could have gone by then.
        for moment in _MOMENTS:
            dx, dy, walk = me[0] - x - vx * (late + moment), me[1] - y - vy * (late + moment), speed * moment
            if dx * dx + dy * dy < (reach + walk) * (reach + walk):
                gaps.append((dx, dy, walk))
        if not gaps:
            continue
        for way, (way_x, way_y) in enumerate(WAYS):
            least = reach * reach
            for dx, dy, walk in gaps:
                gap_x, gap_y = dx + way_x * walk, dy + way_y * walk
                if (squared := gap_x * gap_x + gap_y * gap_y) < least:
                    least = squared
            if (nearness := (reach - sqrt(least)) / margin) > 0:
                nearness = min(nearness, _DEEPEST)
                costs[way] += nearness * nearness * weight
    return costs
