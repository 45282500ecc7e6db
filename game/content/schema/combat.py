"""enemies.json, abilities.json and effects.json."""

from math import inf
from typing import Literal, Self, assert_never

from pydantic import model_validator

from game.content.schema.keys import REQUIRED, Colour, Name, Named, Number, Picture, Whole, key, number
from game.content.schema.spell import Meta
from game.i18n import _

STUNNED = "State.Stunned"
RETURNING = "State.Returning"
BUILT_IN_TAGS = (STUNNED, RETURNING, "State.Invulnerable", "State.Burning", "State.Slowed")


class Enemy(Named):
    sprite: Picture = key("hunter", "The enemy's picture.", picks="sprites")
    hp: Number = number(100, 0.001, 1e12, "hp", "Maximum health, before a wave's multipliers.")
    radius: Number = number(16, 1, 200, "px", "The radius of the enemy's body.")
    speed: Number = number(60, 0, 5000, "px/s", "The enemy's speed while it chases.")
    sight: Number = number(10_000, 0, 1e6, "px", "Until hurt, it targets the nearest player this close.")
    leash: Number = number(0, 0, 1e5, "px", "It returns when this far from home. 0 means no leash.")
    return_speed: Number = number(40, 1, 5000, "px/s", "The enemy's speed on the way home.")
    arrive_radius: Number = number(20, 0, 1e4, "px", "A return ends this close to home.")
    regen: Number = number(0, 0, 1e9, "hp/s", "Health regained each full second of a return.")
    arrival_heal: Number = number(0, 0, 1e9, "hp", "Health regained on reaching home.")
    head_on: Number = number(1, 0, 100, "×", "Multiplies head-on bullet damage while it returns home.")
    from_behind: Number = number(1, 0, 100, "×", "Multiplies damage that is not head-on in a return.")
    leash_growth: Number = number(0, 0, 1e5, "px", "Leash length gained each time it reaches home.")
    leash_most: Number | None = number(None, 0, 1e5, "px", "The longest that its leash can grow.")
    touch_damage: Number = number(0, 0, 1e6, "hp", "Damage to a player that it touches.")
    touch_effects: tuple[Name, ...] = key(
        (), "Effects applied to a player that it touches.", most=16, refers="effects"
    )
    armour: Number = number(0, 0, 1e9, "hp", "Subtracted from each bullet's damage, down to 10% of it.")
    shield: Number = number(0, 0, 360, "°", "The angle covered by its shield, which faces its target.")
    shield_turn: Number = number(1.5, 0, 60, "rad/s", "How fast the enemy turns its shield.")
    shielded: Number = number(0, 0, 1, "×", "Multiplies damage through the shield. No effects get through.")
    keep_distance: Number = number(0, 0, 5000, "px", "It stops this far from a player that it can see.")
    weight: Number = number(1, 0.1, 1000, "×", "Divides the knockback of bullets.")
    abilities: tuple[Name, ...] = key(
        (), "It uses the first ready ability.", most=16, refers="abilities", drops_removed=True
    )
    phases: tuple[Name, ...] = key(
        (),
        "Abilities used once each, in order, at their below_health.",
        most=8,
        refers="abilities",
        drops_removed=True,
    )
    on_death: tuple[Name, ...] = key(
        (),
        "Abilities that are used when the enemy is killed.",
        most=4,
        refers="abilities",
        drops_removed=True,
    )
    menace: Number = number(1, 0.01, 1000, "×", "Its cost in a wave's budget is its health times this.")
    gold: Whole = number(0, 0, 100_000, "gold", "Gold for killing this enemy.")
    boss: bool = key(False, "It gets an entrance, a place in the camera's view, and a death scene.")
    title: str = key("", "A few words under a boss's name at its entrance.", most=200)
    passive: bool = key(False, "It never attacks, cannot be pushed, and moves only at a set velocity.")

    @property
    def starting_leash(self) -> float:
        """The leash length that an enemy of this kind starts with. It is always 0 for a passive enemy."""
        return 0.0 if self.passive else self.leash

    @model_validator(mode="after")
    def _home_lies_inside_the_leash(self) -> Self:
        if 0 < self.leash <= self.arrive_radius:
            cause = _("leash ({leash:g}) should be above arrive_radius ({radius:g})")
            raise ValueError(cause.format(leash=self.leash, radius=self.arrive_radius))
        return self


class Ability(Named):
    kind: Literal["cast", "dash", "dodge", "slam", "volley", "summon"] = key(
        REQUIRED, "What the ability does."
    )
    windup: Number = number(0, 0, 60, "s", "Delay before the ability takes effect. A stun cancels it.")
    recovery: Number = number(0, 0, 60, "s", "Time after it takes effect when no ability can start.")
    cooldown: Number = number(0, 0, 3600, "s", "Time between uses. A cast adds the wand's wait.")
    mana_cost: Number = number(0, 0, 1e6, "mana", "Mana that a player pays. Enemies have no mana.")
    blocked_by: tuple[Name, ...] = key(
        (STUNNED, RETURNING), "A user with one of these tags cannot use it.", most=16, picks="tags"
    )
    roots: bool = key(False, "The user cannot walk until the recovery ends.")
    range: Number = number(
        300, 0, 1e5, "px", "An enemy uses it within this distance of its target (for a dodge, of a bullet)."
    )
    below_health: Number = number(1, 0, 1, "", "Enemies use it only at or below this health fraction.")
    above_health: Number = number(0, 0, 1, "", "Enemies use it only above this health fraction.")
    in_return: bool = key(False, "A return does not stop this ability, and does not delay its phase.")
    banner: str = key("", "The words that are shown when this ability begins a phase.", most=200)
    aura: Colour | None = key(None, "The colour of the enemy's aura in that phase, such as #ff8e34.")
    effects: tuple[Name, ...] = key((), "Effects that the user gets.", most=16, refers="effects")
    hit_effects: tuple[Name, ...] = key(
        (),
        "Effects applied to each target hit.",
        most=16,
        refers="effects",
        only="slam volley",
        drops_removed=True,
    )
    damage: Number = number(10, 0, 1e6, "hp", "Damage of the slam or of each bullet.", only="slam volley")
    wand_share: Number = number(
        0, 0, 100, "×", "For a player, adds this multiple of one wand cast's damage.", only="slam volley"
    )
    knockback: Number = number(0, 0, 2000, "px", "How far it pushes enemies.", only="slam volley")
    element: str = key(
        "", "Sets its colour when a player uses it.", most=80, picks="elements", only="slam volley"
    )
    radius: Number = number(7, 0, 2000, "px", "Radius of the slam or of a bullet.", only="slam volley")
    at_target: bool = key(False, "It starts at the target's position, not the user's.", only="slam volley")
    count: Whole = number(1, 1, 64, "", "How many bullets, casts or enemies.", only="volley cast summon")
    spread: Number = number(0, 0, 360, "°", "The angle of the fan of bullets.", only="volley cast")
    free_mana: Number | None = number(
        None, 0, 1e6, "mana", "If set, the casts pay for any mana above this, or are left out.", only="cast"
    )
    bursts: Whole = number(
        1, 1, 64, "times", "How many times it fires per use. A stun or a return stops it.", only="volley"
    )
    burst_interval: Number = number(0.15, 0.01, 10, "s", "The time between two bursts.", only="volley")
    spin: Number = number(
        0, -360, 360, "°", "The aim turns by this angle after each burst, making a spiral.", only="volley"
    )
    homing: Number = number(
        0,
        0,
        1e3,
        "rad/s",
        "Highest turn rate of a player's bullets. For an enemy's, use meta.",
        only="volley",
    )
    summons: Name | None = key(None, "The kind of enemy that it summons.", refers="enemies", only="summon")
    speed: Number = number(200, 1, 1e5, "px/s", "The speed of the bullets.", only="volley")
    lifetime: Number = number(4, 0.05, 60, "s", "How long the bullets fly.", only="volley")
    meta: Meta = key(Meta.model_construct(), "Acts as a modifier card on the bullets.", only="volley")
    distance: Number = number(120, 0, 2000, "px", "How far it moves the user.", only="dash dodge")
    whim: Number = number(
        0, 0, 1, "", "The distance varies at random by up to this fraction.", only="dash dodge"
    )
    duration: Number = number(0.2, 0.01, 10, "s", "How long the movement takes.", only="dash dodge")

    @property
    def reach(self) -> float:
        """The greatest distance at which an enemy uses this ability and can hit. 0 if it is not an attack."""
        match self.kind:
            case "cast" | "dodge" | "summon":
                return 0.0
            case "dash":
                return min(self.range, self.distance)
            case "slam":
                return self.range if self.at_target else min(self.range, self.radius)
            case "volley":
                return min(self.range, self._flight_length)
            case _:
                assert_never(self.kind)

    @property
    def _flight_length(self) -> float:
        """How far from its user a volley's bullet can get, if it keeps its first speed."""
        meta = self.meta
        speed = max(self.speed + (meta.speed or 0), 0) * (meta.speed_mult or 1)
        seconds = min(max(self.lifetime + (meta.lifetime or 0), 0), meta.turn_back or inf)
        return meta.orbit or meta.beam or speed * seconds

    @property
    def is_reflex(self) -> bool:
        """Whether an enemy uses this ability to avoid a bullet, instead of to attack a player."""
        return self.kind == "dodge"


class Effect(Named):
    glyph: Picture | None = key(None, "The icon shown under whoever has the effect.", picks="icons")
    colour: Colour | None = key(None, "The icon's colour, such as #ff8e34.")
    duration: Number = number(0, 0, 3600, "s", "How long the effect lasts. 0 makes it instant.")
    period: Number = number(0, 0, 3600, "s", "Time between damage or healing pulses. 0 means one pulse.")
    damage: Number = number(0, 0, 1e9, "hp", "Damage per pulse, for each stack.")
    heal: Number = number(0, 0, 1e9, "hp", "Healing per pulse, for each stack.")
    mana: Number = number(0, 0, 1e9, "mana", "Mana given to a player per pulse, for each stack.")
    stacking: Literal["refresh", "stack", "extend", "ignore"] = key(
        "refresh",
        "Applied again, the effect restarts, gains a stack and restarts, is extended, or is unchanged.",
    )
    max_stacks: Whole = number(1, 1, 100, "stacks", "The highest number of stacks.")
    speed_mult: Number = number(1, 0, 10, "×", "Multiplies walking speed, for each stack.")
    damage_taken_mult: Number = number(1, 0, 10, "×", "Multiplies damage taken, for each stack.")
    damage_mult: Number = number(1, 0, 10, "×", "Multiplies damage dealt, for each stack.")
    haste: Number = number(1, 0.1, 10, "×", "Divides cast waits and cooldowns, for each stack.")
    tags: tuple[Name, ...] = key(
        (), "Tags that the target has meanwhile, such as State.Stunned.", most=16, picks="tags"
    )
    blocked_by: tuple[Name, ...] = key((), "Tags that make a target immune.", most=16, picks="tags")
    then: tuple[Name, ...] = key(
        (), "Effects applied when this one ends, or at once if it is instant.", most=4, refers="effects"
    )
    reacts_to: tuple[Name, ...] = key(
        (), "A target with one of these tags also gets the reaction effects.", most=16, picks="tags"
    )
    reaction: tuple[Name, ...] = key(
        (), "Extra effects for a target with a reacts_to tag.", most=4, refers="effects", drops_removed=True
    )
    spread: Number = number(0, 0, 2000, "px", "Radius in which it spreads to the target's visible allies.")
    spread_on: Literal["start", "pulse", "death"] = key("start", "When the effect spreads.")
    spread_most: Whole = number(4, 1, 64, "", "The most allies that it spreads to, nearest first.")

    @property
    def hinders(self) -> bool:
        """Whether this effect stuns or slows. An enemy that is returning home is immune to such effects."""
        return STUNNED in self.tags or self.speed_mult < 1
