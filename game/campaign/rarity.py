"""How a card's rarity decides the odds that a shop offers it."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

from game.content.schema.campaign import ShopRules
from game.content.schema.spell import Rarity
from game.sim.core.maths import Generator

_COMMON_TICKETS = 1000  # Odds are counted in whole tickets, so that every machine draws the same card.


def tickets(rules: ShopRules, rarity: Rarity, wave: int) -> int:
    """A card's tickets in the draw of the shop before that wave. Every card has at least one."""
    first, step = {
        "common": (1.0, 0.0),
        "uncommon": (rules.uncommon_odds, rules.uncommon_step),
        "rare": (rules.rare_odds, rules.rare_step),
    }[rarity]
    odds = min(first + step * (wave - 1), max(rules.most_odds, first))
    return max(round(odds * _COMMON_TICKETS), 1)


def draw_cards(random: Generator, pool: list[str], count: int, held: Mapping[str, int]) -> list[str]:
    """Takes cards out of `pool`, each with odds in proportion to the tickets that it has in `held`."""
    drawn = []
    for _turn in range(min(count, len(pool))):
        shares = [held[card] for card in pool]
        if min(shares) == max(shares):  # A plain draw, so that a seed's shops in data without rarity stay.
            index = random.below(len(pool))
        else:
            index = bisect_right(list(accumulate(shares)), random.below(sum(shares)))
        drawn.append(pool.pop(index))
    return drawn
