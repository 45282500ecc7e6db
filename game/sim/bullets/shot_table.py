"""A `Shot` as a row of a NumPy table, which is how kernels read it."""

from dataclasses import fields
from functools import lru_cache

import numpy as np

from game.sim.bullets.flights import functions_named, is_plain
from game.sim.core.columns import TRIGGERS
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.pool import Records
from game.spells.shot import Shot

_ANY_SHOT = Shot(speed=0.0, damage=0.0, radius=0.0, lifetime=0.0)
_NUMBERS = [f.name for f in fields(Shot) if isinstance(getattr(_ANY_SHOT, f.name), int | float)]
_PER_TICK = functions_named("per_tick")


def _columns_of(shot: Shot, element: int) -> dict[str, float]:
    """Every number of the shot, and whatever the flights add. Times become ticks."""
    columns = {name: getattr(shot, name) for name in _NUMBERS}
    columns |= {
        "acceleration": shot.acceleration / TICK_RATE,
        "lifetime": ticks(shot.lifetime),
        "trigger": TRIGGERS[shot.trigger],
        "trigger_time": ticks(shot.trigger_time),
        "element": element,
        "afflicts": bool(shot.effects or shot.knockback),  # Then each hit leaves a request for Python.
        "is_plain": is_plain(shot),
    }
    for per_tick in _PER_TICK:
        for name, value in per_tick(shot).items():
            columns[name] = float(value)
    return columns


SHOT = np.dtype([(name, type(value)) for name, value in _columns_of(_ANY_SHOT, 0).items()], align=True)


@lru_cache(maxsize=512)  # Every trial of an experiment makes a new world, and fires the same shots in it.
def table_row(shot: Shot, element: int) -> Records:
    row = np.zeros((), SHOT)
    row[()] = tuple(_columns_of(shot, element).values())
    return row
