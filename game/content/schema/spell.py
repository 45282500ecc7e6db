"""spells.json: the cards."""

from typing import Literal, Self

from pydantic import model_validator

from game.content.schema.keys import (
    REQUIRED,
    Entry,
    Name,
    Named,
    Number,
    Picture,
    Whole,
    key,
    number,
    plain_key,
)
from game.i18n import _

ACTION, MODIFIER, CIRCUIT = 0, 1, 2
TYPE_NAMES = ("action", "modifier", "circuit")


class Meta(Entry):
    """On an action a key is the projectile's own value. On a modifier or a circuit it is added."""

    mana_cost: Number = number(0, 0, 1e6, "mana", "Added to the cost of every cast.")
    shop_cost: Whole = number(0, 0, 1_000_000, "gold", "Its price. At 0 the shop never offers it.")
    homing: Number | None = number(
        None, 0, 1e12, "rad/s", "Highest turn rate. Turn radius is speed ÷ homing."
    )
    bounce: Whole | None = number(None, 0, 100_000, "times", "After a hit, leaps to the nearest unhit enemy.")
    pierce: Whole | None = number(None, 0, 100_000, "times", "After a hit with no bounce, flies on.")
    speed: Number | None = number(None, -1e7, 1e7, "px/s", "Flight speed. A slower bolt turns tighter.")
    damage: Number | None = number(None, -1e9, 1e9, "hp", "Damage of each hit.")
    radius: Number | None = number(None, -2000, 2000, "px", "It hits within this plus the enemy's radius.")
    lifetime: Number | None = number(None, -3600, 3600, "s", "How long it flies. Nothing renews it.")
    speed_mult: Number | None = number(None, 0.01, 100, "×", "Multiplies speed, after all additions.")
    damage_mult: Number | None = number(None, 0, 100, "×", "Multiplies damage, after all additions.")
    homing_range: Number | None = number(None, 0, 1e6, "px", "How far it looks for a lock.")
    bounce_range: Number | None = number(None, 0, 1e6, "px", "How far a bounce reaches.")
    cone: Number | None = number(None, 0, 360, "°", "The first lock prefers an enemy in a cone this wide.")
    lead: Number | None = number(None, 0, 1, "", "At 1, homing steers for where a moving target will be.")
    arc_bonus: Number | None = number(
        None, 0, 100, "", "The share of its damage that it gains for each half turn flown, up to two."
    )
    curve: Number | None = number(None, -1000, 1000, "rad/s", "Constant turn with no lock; + is clockwise.")
    acceleration: Number | None = number(None, -1e6, 1e6, "px/s²", "Along its flight; it never reverses.")
    knockback: Number | None = number(None, 0, 2000, "px", "How far a hit pushes an enemy of weight 1.")
    blast: Number | None = number(None, 0, 2000, "px", "When it ends, it also hits all within this radius.")
    copies: Whole | None = number(None, 0, 63, "more", "Extra projectiles, fanned over spread.")
    spread: Number | None = number(None, 0, 360, "°", "The fan of a circuit's branches, or of copies.")
    effects: tuple[Name, ...] = key((), "Effects that each hit applies.", most=16, refers="effects")
    caster_effects: tuple[Name, ...] = key(
        (), "Effects that each cast gives the caster.", most=16, refers="effects"
    )
    wait: Number | None = number(None, -60, 60, "s", "Added to the wait before the next cast.")
    trigger: Literal["hit", "expire", "timer"] | None = key(
        None, "Carries the next branch, and casts it at its first hit, its end, or on a timer.", only="action"
    )
    trigger_time: Number | None = number(None, 0, 3600, "s", "When a timer trigger fires.", only="action")
    payload_mana: Literal["once", "each"] | None = key(
        None, "Its payload's mana is paid once, or for each copy that carries it.", only="action"
    )
    payload_lands: Literal["all", "one"] | None = key(
        None, "How much of its payload can hit the enemy that it is cast on.", only="action"
    )
    branches: Whole | None = number(None, 1, 64, "branches", "How many branches it runs.", only="circuit")


class Spell(Named):
    type: Whole = number(REQUIRED, ACTION, CIRCUIT, "", "0 is an action, 1 a modifier and 2 a circuit.")
    element_tags: tuple[Name, ...] = key(
        (), "The first one colours the bolt and its arc.", most=16, picks="elements"
    )
    # Not "icon": spell files from elsewhere use that key for the path of a picture.
    glyph: Picture | None = key(None, "The picture on the card.", picks="icons")
    meta: Meta = key(Meta.model_construct(), "Its numbers.")

    @property
    def element(self) -> str:
        return plain_key(self.element_tags[0]).rstrip(".") if self.element_tags else ""

    @model_validator(mode="after")
    def _only_modifiers_subtract(self) -> Self:
        below = [k for k in ("speed", "damage", "radius", "lifetime") if (getattr(self.meta, k) or 0) < 0]
        if self.type == ACTION and below:
            raise ValueError(_("an action's {keys} should be at least 0").format(keys=_(" and ").join(below)))
        return self
