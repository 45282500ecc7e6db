"""The dummy that experiments shoot at, and the ways in which it can move."""

from dataclasses import replace
from math import pi

from game.content.catalog import Content
from game.content.schema.combat import Enemy
from game.sim.core.maths import cos_sin

MOTIONS = ("still", "strafe", "circle", "flee", "jink")
TARGET, UNKILLABLE = "dummy", 1e12
_STRAFE_TICKS, _JINK_TICKS, _CIRCLE_TICKS = 80, 24, 200
_JINKS = ((0.0, 2.0), (-1.4, -1.4), (1.4, -1.4), (0.0, 2.0), (1.4, -1.4), (-2.0, 0.0), (0.6, 0.2))


def with_target(content: Content) -> Content:
    if TARGET in content.enemies and content.enemies[TARGET].passive:
        return content
    return replace(content, enemies={**content.enemies, TARGET: Enemy(sprite="dummy", passive=True)})


def velocity(motion: str, speed: float, tick: int) -> tuple[float, float]:
    """Returns the velocity on a tick, counted from 0, of a target that stands to the caster's right."""
    x, y = 0.0, 0.0
    if motion == "strafe":
        y = -1.0 if (tick + _STRAFE_TICKS // 2) // _STRAFE_TICKS % 2 else 1.0
    elif motion == "circle":
        x, y = cos_sin(2 * pi * tick / _CIRCLE_TICKS)
    elif motion == "jink":
        x, y = _JINKS[tick // _JINK_TICKS % len(_JINKS)]
    elif motion == "flee":
        x = 1.0
    return x * speed, y * speed
