"""Measures a wand in full, against one target and against a crowd. All reported figures come from here."""

from collections.abc import Sequence
from enum import Enum
from math import sqrt
from typing import Any

from game.content.catalog import Content
from game.dps.firing import STAND, DamageTest
from game.sim.core.maths import cos_sin_degrees
from game.sim.io import commands as c
from game.spells.evaluator import evaluate

DISTANCE = 250.0  # From the player to the target, which is also the middle of the crowd.
CROWD_SIZE, _CROWD_RADIUS = 20, 140.0
_GOLDEN_ANGLE = 137.508  # Degrees. It fills a disc evenly, with no rows for a piercing bolt to run down.


def _sunflower(number: int) -> c.Point:
    cos, sin = cos_sin_degrees(number * _GOLDEN_ANGLE)
    out = _CROWD_RADIUS * sqrt((number + 0.5) / CROWD_SIZE)
    return cos * out, sin * out


class Against(Enum):
    """What a wand is fired at: dummies that stand still and never die."""

    ONE = "one"
    CROWD = "crowd"

    @property
    def bystanders(self) -> list[c.Point]:
        """The offsets of the other dummies from the target."""
        return [_sunflower(number) for number in range(1, CROWD_SIZE)] if self is Against.CROWD else []


def sustained_dps(
    content: Content, player: c.AddPlayer, against: Against, distance: float = DISTANCE
) -> float:
    """Returns the damage per second to all the dummies, after the starting mana is spent."""
    test = DamageTest(content, player, distance, against.bystanders)
    test.finish()
    return round(test.on_all, 2)


def measure_wand(
    cards: Sequence[str],
    content: Content,
    distance: float = DISTANCE,
    extra_mana: float = 0.0,
    extra_regen: float = 0.0,
) -> dict[str, Any]:
    """Returns the figures as plain data; `mana` is per cast. Raises `BadInputError` for a refused wand."""
    wand = evaluate(cards, content)
    player = c.AddPlayer(STAND, wand.cards, extra_mana=extra_mana, extra_regen=extra_regen)
    return {
        "cards": list(cards),
        "gold": sum(content.spells[card].meta.shop_cost for card in cards),
        "mana": wand.mana_cost,
        "dps": sustained_dps(content, player, Against.ONE, distance),
        "crowd_dps": sustained_dps(content, player, Against.CROWD, distance),
    }
