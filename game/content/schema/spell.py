"""spells.json: the cards."""

from typing import Literal, Self

from pydantic import model_validator

from game import limits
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
WEAVE_PERIOD = 0.5  # Seconds.
TYPE_NAMES = ("action", "modifier", "circuit")
Rarity = Literal["common", "uncommon", "rare"]


class Meta(Entry):
    """A card's stats. An action sets its bullet's values. A modifier or a circuit adds to later actions."""

    mana_cost: Number = number(0, 0, 1e6, "mana", "Added to the cost of every cast.")
    shop_cost: Whole = number(0, 0, 1_000_000, "gold", "Shop price. At 0 it is never offered.")
    homing: Number | None = number(
        None, 0, 1e12, "rad/s", "Highest turn rate. Turn radius is speed ÷ homing."
    )
    bounce: Whole | None = number(None, 0, 100_000, "times", "Jumps to the nearest new enemy after a hit.")
    pierce: Whole | None = number(None, 0, 100_000, "times", "Enemies it flies through, after its bounces.")
    speed: Number | None = number(None, -1e7, 1e7, "px/s", "Flight speed. A slower bullet turns tighter.")
    damage: Number | None = number(None, -1e9, 1e9, "hp", "Damage of each hit.")
    radius: Number | None = number(None, -2000, 2000, "px", "The bullet's radius, for hitting enemies.")
    lifetime: Number | None = number(None, -3600, 3600, "s", "Flight time. A bounce does not reset it.")
    speed_mult: Number | None = number(None, 0.01, 100, "×", "Multiplies speed, after all additions.")
    damage_mult: Number | None = number(None, 0, 100, "×", "Multiplies damage, after all additions.")
    homing_range: Number | None = number(None, 0, 1e6, "px", "How far homing looks for a target.")
    bounce_range: Number | None = number(None, 0, 1e6, "px", "How far a bounce reaches.")
    cone: Number | None = number(None, 0, 360, "°", "Homing prefers a first target in a cone this wide.")
    lead: Number | None = number(None, 0, 1, "", "At 1, homing steers for where a moving target will be.")
    arc_bonus: Number | None = number(
        None, 0, 100, "", "Fraction of damage added per half turn flown, for up to two half turns."
    )
    curve: Number | None = number(None, -1000, 1000, "rad/s", "Turn rate with no target; + is clockwise.")
    acceleration: Number | None = number(None, -1e6, 1e6, "px/s²", "Speed gained per second of flight.")
    ricochet: Whole | None = number(None, 0, 100_000, "times", "How often it rebounds from a wall.")
    turn_back: Number | None = number(
        None, 0, 3600, "s", "At this age it flies back to its caster, and can hit the same enemies again."
    )
    orbit: Number | None = number(None, 0, limits.ORBIT, "px", "It circles its caster at this distance.")
    rehit: Number | None = number(
        None, 0, 3600, "s", "Time until it can hit the same enemy again. Each hit uses a pierce."
    )
    weave: Number | None = number(
        None, 0, limits.WEAVE, "px", "How far it swings to each side of its course."
    )
    weave_period: Number | None = number(None, 0, 60, "s", "The time of one whole swing, to both sides.")
    homing_delay: Number | None = number(None, 0, 3600, "s", "It locks on to no target before this age.")
    beam: Number | None = number(
        None, 0, limits.BEAM_LENGTH, "px", "It flies this whole length at once, in place of its lifetime."
    )
    knockback: Number | None = number(None, 0, 2000, "px", "How far a hit pushes an enemy of weight 1.")
    blast: Number | None = number(None, 0, 2000, "px", "Radius of the explosion when the bullet ends.")
    copies: Whole | None = number(None, 0, 63, "more", "Extra bullets, fanned over the spread angle.")
    spread: Number | None = number(None, 0, 360, "°", "Angle of the fan of branches or of copies.")
    effects: tuple[Name, ...] = key((), "Effects that each hit applies.", most=16, refers="effects")
    caster_effects: tuple[Name, ...] = key(
        (), "Effects that each cast gives the caster.", most=16, refers="effects"
    )
    wait: Number | None = number(None, -60, 60, "s", "Added to the wait before the next cast.")
    trigger: Literal["hit", "expire", "timer"] | None = key(
        None, "When the bullet casts its payload, which is the wand's next branch.", only="action"
    )
    trigger_time: Number | None = number(None, 0, 3600, "s", "The delay of a timer trigger.", only="action")
    payload_mana: Literal["once", "each"] | None = key(
        None, "Whether the payload costs mana once, or for each copy of this bullet.", only="action"
    )
    payload_lands: Literal["all", "one"] | None = key(
        None, "How many of the payload's bullets can hit the enemy that triggered it.", only="action"
    )
    branches: Whole | None = number(None, 1, 64, "branches", "How many branches it casts.", only="circuit")


class Spell(Named):
    type: Whole = number(REQUIRED, ACTION, CIRCUIT, "", "0 is an action, 1 a modifier and 2 a circuit.")
    element_tags: tuple[Name, ...] = key(
        (), "The first tag colours the bullet and its trail.", most=16, picks="elements"
    )
    # Not "icon": spell files from elsewhere use that key for the path of a picture.
    glyph: Picture | None = key(None, "The picture on the card.", picks="icons")
    # Lenient, because spell files from elsewhere have rarities of their own, such as 2 or "epic".
    rarity: Rarity = key(
        "common", "Shops offer a rarer card seldom at first, and more often in later waves.", lenient=True
    )
    meta: Meta = key(Meta.model_construct(), "The card's costs and stats.")

    @property
    def element(self) -> str:
        return plain_key(self.element_tags[0]).rstrip(".") if self.element_tags else ""

    @model_validator(mode="after")
    def _only_modifiers_subtract(self) -> Self:
        below = [k for k in ("speed", "damage", "radius", "lifetime") if (getattr(self.meta, k) or 0) < 0]
        if self.type == ACTION and below:
            raise ValueError(_("an action's {keys} should be at least 0").format(keys=_(" and ").join(below)))
        return self
