"""`Shot`: one kind of projectile, with every number settled. Bullets are copies of a shot."""

import json
from dataclasses import fields
from functools import cached_property
from operator import itemgetter
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic.dataclasses import dataclass

from game import limits
from game.content.schema.campaign import ProjectileRules
from game.content.schema.combat import Ability
from game.content.schema.ranges import CHECKED, Amount, Coordinate, Count, Distance, Name, unchecked
from game.content.schema.spell import WEAVE_PERIOD, Spell
from game.spells.cast_stats import NO_STATS, STARTING_TOTALS, CastStats, Change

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
    ricochet: Count = 0
    turn_back: Distance = 0.0
    orbit: Annotated[float, Field(ge=0, le=limits.ORBIT)] = 0.0
    rehit: Distance = 0.0
    weave: Annotated[float, Field(ge=-limits.WEAVE, le=limits.WEAVE)] = 0.0  # Below 0, it swings left first.
    weave_period: Distance = WEAVE_PERIOD
    homing_delay: Distance = 0.0
    beam: Annotated[float, Field(ge=0, le=limits.BEAM_LENGTH)] = 0.0

    def __post_init__(self) -> None:
        # A payload takes its carrier's caster, and a player's id would be mistaken for an enemy's.
        if any(shot.hostile != self.hostile for _, shot in self.payload):
            raise ValueError("a payload is not on its carrier's side")

    @property
    def turn_radius(self) -> float | None:
        return self.speed / self.homing if self.homing > 0 else None

    @property
    def needs_caster(self) -> bool:
        """Whether its flight depends on where its caster is."""
        return self.orbit > 0 or self.turn_back > 0

    @cached_property
    def opposite(self) -> "Shot":
        """The same shot, but it weaves the other way."""
        return unchecked(Shot, self._fields() | {"weave": -self.weave})

    def carrying(self, payload: "Volley", trigger: str, time: float, lands_one: bool) -> "Shot":
        """The same shot of a wand, with a payload from that wand."""
        changed = {"trigger": trigger, "trigger_time": float(time), "lands_one": lands_one}
        return unchecked(Shot, self._fields() | changed | {"payload": payload})

    @cached_property
    def key(self) -> str:
        """The shot as JSON, quick to look up. Defaults are left out, so a new field changes no key."""
        return json.dumps(self._changed_fields())

    def _fields(self) -> dict[str, Any]:
        values = vars(self).copy()
        for name in values.keys() - _DEFAULTS.keys():  # The cached properties.
            del values[name]
        return values

    def _changed_fields(self) -> dict[str, Any]:
        values = vars(self)
        changed = {name: values[name] for name, default in _DEFAULTS.items() if values[name] != default}
        if self.payload:
            changed["payload"] = [(angle, shot._changed_fields()) for angle, shot in self.payload]
        return changed


_DEFAULTS: dict[str, Any] = {f.name: f.default for f in fields(Shot)}
FOLDED_FIELDS = tuple(name for name in _DEFAULTS if f"{name}_add" in STARTING_TOTALS)
_sums_in = itemgetter(*(f"{name}_add" for name in FOLDED_FIELDS))
_FACTORS = [(name, f"{name}_mult") for name in FOLDED_FIELDS if f"{name}_mult" in STARTING_TOTALS]
_HAVE_DEFAULTS = [name for name in FOLDED_FIELDS if name in ProjectileRules.model_fields]
# Stacked cards stop here. Any other total stays within its field's range, even in the longest wand.
_CAPS = {"speed": MOST_SPEED, "damage": 1e15, "cone": 360.0, "lead": 1.0}
_CAPS |= {"orbit": float(limits.ORBIT), "weave": float(limits.WEAVE), "beam": float(limits.BEAM_LENGTH)}

# Each shot with its angle off the aim, in degrees.
Volley = tuple[tuple[float, Shot], ...]


def fan(count: int, spread: float) -> list[float]:
    """`count` angles, evenly over `spread` degrees and centred on 0. A full ring has one straight ahead."""
    if count < 2:
        return [0.0] * count
    if spread >= 360 - 360 / count:  # In a wider fan, the first and the last would come closer again.
        return [360 * (index - count // 2) / count for index in range(count)]
    return [spread * (index / (count - 1) - 0.5) for index in range(count)]


def unset_defaults(action: Spell, defaults: ProjectileRules) -> dict[str, float]:
    return {key: getattr(defaults, key) for key in _HAVE_DEFAULTS if getattr(action.meta, key) is None}


def make_shot(total: CastStats, unset: dict[str, float]) -> Shot:
    """The projectile of an action. `total` has the action folded in, and `unset` is its `unset_defaults`."""
    values = _values(total, unset)
    values["effects"], values["element"] = total.effects, total.element
    return unchecked(Shot, values)


def volley_shot(ability: Ability, damage: float, defaults: ProjectileRules, by_enemy: bool) -> Shot:
    """The projectile of a volley. The ability's own keys are the action, and its `meta` is a modifier."""
    meta, total = ability.meta, NO_STATS.fold(Change.of(ability))
    own = {"speed": ability.speed, "damage": damage, "radius": ability.radius, "lifetime": ability.lifetime}
    if not by_enemy:
        own |= {"homing": ability.homing, "knockback": ability.knockback}
    is_needed = {"homing_range": own.get("homing") or meta.homing, "bounce_range": meta.bounce}
    for key in ("weave_period", *filter(is_needed.get, is_needed)):
        if getattr(meta, key) is None:
            own[key] = getattr(defaults, key)
    effects = ability.hit_effects + tuple(each for each in total.effects if each not in ability.hit_effects)
    element = "hostile" if by_enemy else ability.element
    values = _values(total, own)
    values.update(effects=effects, element=element, hostile=by_enemy)
    return Shot(**values)


def _values(total: CastStats, base: dict[str, float]) -> dict[str, Any]:
    """Every field of a shot. A folded one is its value in `base` plus the sum, times the factor, in range."""
    values, totals = _DEFAULTS.copy(), total.totals
    values.update(zip(FOLDED_FIELDS, _sums_in(totals), strict=True))
    for key, value in base.items():
        values[key] += value
    for key in _HAVE_DEFAULTS:
        if values[key] <= 0:
            values[key] = 0.0
    for key, factor in _FACTORS:
        values[key] *= totals[factor]
    for key, most in _CAPS.items():
        if values[key] > most:
            values[key] = most
    return values
