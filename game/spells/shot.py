"""One projectile, with every number settled."""

import json
from dataclasses import asdict
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field
from pydantic.dataclasses import dataclass

from game import limits
from game.content.schema.campaign import ProjectileRules
from game.content.schema.ranges import CHECKED, Amount, Coordinate, Count, Distance, Name
from game.content.schema.spell import Spell
from game.spells.cast_stats import CastStats

MOST_SPEED = 1e9
_Signed = Annotated[float, Field(ge=-1e10, le=1e10)]
_Reach = Annotated[float, Field(ge=0, le=1e10)]


@dataclass(frozen=True, config=CHECKED)
class Shot:
    """Saved worlds and recordings store it by field name, so a new field needs a default."""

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
    lands_one: bool = False  # Cast on an enemy, all of its payload but one flies out of that enemy.
    lead: Annotated[float, Field(ge=0, le=1)] = 0.0
    arc_bonus: Distance = 0.0
    source: tuple[Name, Name] = ("", "")  # The kind of enemy that fired it, and the ability.

    @property
    def turn_radius(self) -> float | None:
        return self.speed / self.homing if self.homing > 0 else None

    @cached_property
    def key(self) -> str:
        """The shot as JSON: equal for equal shots, and quick to look up."""
        return json.dumps(asdict(self))


# Each shot with its angle off the aim, in degrees.
Volley = tuple[tuple[float, Shot], ...]


def fan(count: int, spread: float) -> list[float]:
    """`count` angles, evenly over `spread` degrees and centred on 0. A full ring has one straight ahead."""
    if count < 2:
        return [0.0] * count
    if spread >= 360 - 360 / count:  # Any wider and the first and last would close in again.
        return [360 * (index - count // 2) / count for index in range(count)]
    return [spread * (index / (count - 1) - 0.5) for index in range(count)]


def make_shot(action: Spell, stats: CastStats, defaults: ProjectileRules) -> Shot:
    """The projectile of `action` under the modifiers in `stats`."""
    total = stats.fold(action)

    def with_default(key: str) -> float:
        added: float = getattr(total, f"{key}_add")
        return max(0.0, added if getattr(action.meta, key) is not None else added + getattr(defaults, key))

    return Shot(
        speed=min(with_default("speed") * total.speed_mult, MOST_SPEED),
        damage=min(with_default("damage") * total.damage_mult, 1e15),
        radius=with_default("radius"),
        lifetime=with_default("lifetime"),
        homing=total.homing_add,
        homing_range=with_default("homing_range"),
        cone=min(total.cone_add, 360.0),
        bounce=total.bounce_add,
        bounce_range=with_default("bounce_range"),
        pierce=total.pierce_add,
        curve=total.curve_add,
        acceleration=total.acceleration_add,
        knockback=total.knockback_add,
        blast=total.blast_add,
        effects=total.effects,
        element=total.element,
        lead=min(total.lead_add, 1.0),
        arc_bonus=total.arc_bonus_add,
    )
