"""A `Shot` as a row of a NumPy table, which is how kernels read it."""

from dataclasses import fields

import numpy as np

from game.sim.bullets.flights import FLIGHTS
from game.sim.core.columns import TRIGGERS
from game.sim.core.maths import TICK_RATE, ticks
from game.spells.shot import Shot


def columns_of(shot: Shot, element: int) -> dict[str, float]:
    """Every number of the shot, and whatever the flights add. Times become ticks."""
    columns = {f.name: value for f in fields(shot) if isinstance(value := getattr(shot, f.name), int | float)}
    columns |= {
        "acceleration": shot.acceleration / TICK_RATE,
        "lifetime": ticks(shot.lifetime),
        "trigger": TRIGGERS[shot.trigger],
        "trigger_time": ticks(shot.trigger_time),
        "element": element,
        "afflicts": bool(shot.effects or shot.knockback),  # Then each hit leaves a request for Python.
    }
    for flight in FLIGHTS:
        columns |= {name: float(value) for name, value in flight.per_tick(shot).items()}
    return columns


_ANY_SHOT = Shot(speed=0.0, damage=0.0, radius=0.0, lifetime=0.0)
SHOT = np.dtype([(name, type(value)) for name, value in columns_of(_ANY_SHOT, 0).items()], align=True)
