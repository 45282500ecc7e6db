"""`Shot`: one kind of projectile, with every number settled. Bullets are copies of a shot."""

import json
from dataclasses import fields
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic.dataclasses import dataclass

from game import limits
from game.content.schema.campaign import ProjectileRules
from game.content.schema.ranges import CHECKED, Amount, Coordinate, Count, Distance, Name
from game.content.schema.spell import Spell
from game.spells.cast_stats import STARTING_TOTALS, CastStats

MOST_SPEED = 1e9
_Signed = Annotated[float, Field(ge=-1e10, le=1e10)]
_Reach = Annotated[float, Field(ge=0, le=1e10)]


@dataclass(frozen=True, config=CHECKED)
class Shot:
    """A number with the name of a key in `Meta` gets that key's total, and kernels can read it by that name.

    Saved worlds and recordings store a shot by field name, so a new field needs a default.
    """

    speed: Distance
    damage: Amount
    radius: Distance
    lifetime: Distance
    homing: Amount = 0.0
    homing_range: _Reach = 0.0
    cone: Distance = 0.0  # Degrees.
    bounce: Count = 0
    bounce_range: _Reach = 0.0
    pierce: Count = 0
    curve: _Signed = 0.0
    acceleration: _Signed = 0.0
    knockback: Distance = 0.0
    blast: Distance = 0.0
    effects: tuple[Name, ...] = ()
    element: str = ""
    hostile: bool = False
    trigger: Literal["", "hit", "expire", "timer"] = ""
    trigger_time: Distance = 0.0
    payload: Annotated[tuple[tuple[Coordinate, "Shot"], ...], Field(max_length=limits.WAND_PROJECTILES)] = ()
    lands_one: bool = False  # Only one projectile of its payload can hit the enemy that it is cast on.
    lead: Annotated[float, Field(ge=0, le=1)] = 0.0
    arc_bonus: Distance = 0.0
    source: tuple[Name, Name] = ("", "")  # The kind of enemy that fired it, and the ability.

    @property
    def turn_radius(self) -> float | None:
        return self.speed / self.homing if self.homing > 0 else None

    @cached_property
    def key(self) -> str:
        """The shot as JSON, quick to look up. Defaults are left out, so a new field changes no key."""
        return json.dumps(self._changed_fields())

    def _changed_fields(self) -> dict[str, Any]:
        changed = {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}
        if self.payload:
            changed["payload"] = [(angle, shot._changed_fields()) for angle, shot in self.payload]
        return changed


FOLDED_FIELDS = tuple(f.name for f in fields(Shot) if f"{f.name}_add" in STARTING_TOTALS)
_HAVE_DEFAULTS = frozenset(ProjectileRules.model_fields)
# Stacked cards stop here. Any other total stays within its field's range, even in the longest wand.
_CAPS = {"speed": MOST_SPEED, "damage": 1e15, "cone": 360.0, "lead": 1.0}

# Each shot with its angle off the aim, in degrees.
Volley = tuple[tuple[float, Shot], ...]


def fan(count: int, spread: float) -> list[float]:
    """`count` angles, evenly over `spread` degrees and centred on 0. A full ring has one straight ahead."""
    if count < 2:
        return [0.0] * count
    if spread >= 360 - 360 / count:  # In a wider fan, the first and the last would come closer again.
        return [360 * (index - count // 2) / count for index in range(count)]
    return [spread * (index / (count - 1) - 0.5) for index in range(count)]


def make_shot(action: Spell, stats: CastStats, defaults: ProjectileRules) -> Shot:
    """The projectile of `action` under the modifiers in `stats`."""
    total = stats.fold(action)
    numbers: dict[str, Any] = {}
    for key in FOLDED_FIELDS:
        value = total.totals[f"{key}_add"]
        if key in _HAVE_DEFAULTS:
            value = max(0.0, value + getattr(defaults, key) if getattr(action.meta, key) is None else value)
        if f"{key}_mult" in total.totals:
            value *= total.totals[f"{key}_mult"]
        numbers[key] = min(value, _CAPS.get(key, value))
    return Shot(**numbers, effects=total.effects, element=total.element)
