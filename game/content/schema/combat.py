"""enemies.json, abilities.json and effects.json."""

from typing import Literal, Self, assert_never

from pydantic import model_validator

from game.content.schema.keys import REQUIRED, Colour, Name, Named, Number, Picture, Whole, key, number
from game.i18n import _

STUNNED = "State.Stunned"
RETURNING = "State.Returning"
BUILT_IN_TAGS = (STUNNED, RETURNING, "State.Invulnerable", "State.Burning", "State.Slowed")


class Enemy(Named):
    sprite: Picture = key("hunter", "What it looks like.", picks="sprites")
    hp: Number = number(100, 0.001, 1e12, "hp", "Full health, before a wave's scaling.")
    radius: Number = number(16, 1, 200, "px", "The size of its body.")
    speed: Number = number(60, 0, 5000, "px/s", "Its pace in a chase.")
    sight: Number = number(10_000, 0, 1e6, "px", "With no threat, it takes the nearest player this close.")
    leash: Number = number(0, 0, 1e5, "px", "Past this distance from home it returns. 0 makes a hunter.")
    return_speed: Number = number(40, 1, 5000, "px/s", "Its pace on the way home.")
    arrive_radius: Number = number(20, 0, 1e4, "px", "This close to home, the return is over.")
    regen: Number = number(0, 0, 1e9, "hp/s", "Healed at each full second of a return.")
    arrival_heal: Number = number(0, 0, 1e9, "hp", "Healed on reaching home.")
    head_on: Number = number(1, 0, 100, "×", "Damage from a bullet that flies against its return.")
    from_behind: Number = number(1, 0, 100, "×", "All other damage during a return.")
    leash_growth: Number = number(0, 0, 1e5, "px", "Each arrival home adds this to its own leash.")
    leash_most: Number | None = number(None, 0, 1e5, "px", "Its leash grows no longer than this.")
    touch_damage: Number = number(0, 0, 1e6, "hp", "Dealt to a player that it touches.")
    touch_effects: tuple[Name, ...] = key(
        (), "Applied to a player that it touches.", most=16, refers="effects"
    )
    armour: Number = number(0, 0, 1e9, "hp", "Taken off each bullet's damage, but for a tenth of it.")
    shield: Number = number(0, 0, 360, "°", "The width of a shield that it keeps turned to its target.")
    shield_turn: Number = number(1.5, 0, 60, "rad/s", "How fast it turns that shield.")
    shielded: Number = number(0, 0, 1, "×", "Damage of a bullet that meets the shield. Its effects are lost.")
    keep_distance: Number = number(0, 0, 5000, "px", "It stops this far from a player that it can see.")
    weight: Number = number(1, 0.1, 1000, "×", "Divides the knockback of bullets.")
    abilities: tuple[Name, ...] = key((), "It uses the first that is ready.", most=16, refers="abilities")
    phases: tuple[Name, ...] = key(
        (), "Abilities used once each, in order, as its health falls to theirs.", most=8, refers="abilities"
    )
    on_death: tuple[Name, ...] = key(
        (), "Abilities that resolve when it is killed.", most=4, refers="abilities"
    )
    menace: Number = number(1, 0.01, 1000, "×", "Multiplies its health, as its cost in a wave's budget.")
    gold: Whole = number(0, 0, 100_000, "gold", "Paid for killing it.")
    passive: bool = key(False, "A target: harmless, never pushed, and moved only by its velocity.")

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
        REQUIRED, "What happens when it resolves."
    )
    windup: Number = number(0, 0, 60, "s", "From the start until it resolves. A stun breaks it.")
    recovery: Number = number(0, 0, 60, "s", "After it resolves, no other ability can start.")
    cooldown: Number = number(0, 0, 3600, "s", "From one start to the next. A cast adds its wand's wait.")
    mana_cost: Number = number(0, 0, 1e6, "mana", "Paid by players at the start. Enemies have no mana.")
    blocked_by: tuple[Name, ...] = key(
        (STUNNED, RETURNING), "Tags that stop it from starting.", most=16, picks="tags"
    )
    roots: bool = key(False, "The user stands still until it has recovered.")
    range: Number = number(
        300, 0, 1e5, "px", "An enemy uses it this near its target, or dodges this near a bullet."
    )
    below_health: Number = number(1, 0, 1, "", "An enemy uses it only at or below this share of its health.")
    above_health: Number = number(0, 0, 1, "", "An enemy uses it only above this share of its health.")
    effects: tuple[Name, ...] = key((), "Applied to the user when it resolves.", most=16, refers="effects")
    hit_effects: tuple[Name, ...] = key(
        (), "Applied to each that it hits.", most=16, refers="effects", only="slam volley"
    )
    damage: Number = number(10, 0, 1e6, "hp", "Of the slam, or of each bullet.", only="slam volley")
    wand_share: Number = number(
        0, 0, 100, "×", "A player adds this share of the damage of a cast.", only="slam volley"
    )
    knockback: Number = number(0, 0, 2000, "px", "How far a player's pushes an enemy.", only="slam volley")
    element: str = key(
        "", "Colours a player's, as it does a card.", most=80, picks="elements", only="slam volley"
    )
    radius: Number = number(7, 0, 2000, "px", "Of the slam, or of each bullet.", only="slam volley")
    at_target: bool = key(False, "It starts where the target stood, not at the user.", only="slam volley")
    count: Whole = number(1, 1, 64, "", "How many bullets, casts or enemies.", only="volley cast summon")
    spread: Number = number(0, 0, 360, "°", "The width of their fan.", only="volley cast")
    bursts: Whole = number(
        1, 1, 64, "times", "How often it fires. A stun or a return ends it.", only="volley"
    )
    burst_interval: Number = number(0.15, 0.01, 10, "s", "From one burst to the next.", only="volley")
    spin: Number = number(
        0, -360, 360, "°", "Each burst turns this far, which makes a spiral.", only="volley"
    )
    homing: Number = number(
        0, 0, 1e3, "rad/s", "Of a player's bullets. An enemy's never home.", only="volley"
    )
    summons: Name | None = key(None, "The kind of enemy that it brings.", refers="enemies", only="summon")
    speed: Number = number(200, 1, 1e5, "px/s", "How fast they fly.", only="volley")
    lifetime: Number = number(4, 0.05, 60, "s", "How long they fly.", only="volley")
    distance: Number = number(120, 0, 2000, "px", "How far it moves the user.", only="dash dodge")
    whim: Number = number(
        0, 0, 1, "", "The share by which each use's distance varies, either way.", only="dash dodge"
    )
    duration: Number = number(0.2, 0.01, 10, "s", "How long that takes.", only="dash dodge")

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
                return min(self.range, self.speed * self.lifetime)
            case _:
                assert_never(self.kind)

    @property
    def is_reflex(self) -> bool:
        """Whether an enemy uses this ability to avoid a bullet, instead of to attack a player."""
        return self.kind == "dodge"


class Effect(Named):
    glyph: Picture | None = key(None, "The icon under whoever has it.", picks="icons")
    colour: Colour | None = key(None, "Of that icon, such as #ff8e34.")
    duration: Number = number(0, 0, 3600, "s", "How long it lasts. 0 makes it instant.")
    period: Number = number(0, 0, 3600, "s", "Damage and healing repeat this often. At 0 they come once.")
    damage: Number = number(0, 0, 1e9, "hp", "Dealt each time, for each stack.")
    heal: Number = number(0, 0, 1e9, "hp", "Healed each time, for each stack.")
    mana: Number = number(0, 0, 1e9, "mana", "Given to a player each time, for each stack.")
    stacking: Literal["refresh", "stack", "extend", "ignore"] = key(
        "refresh",
        "Applied again, it restarts, restarts with one more stack, adds its duration, or does nothing.",
    )
    max_stacks: Whole = number(1, 1, 100, "stacks", "The most that stacking can reach.")
    speed_mult: Number = number(1, 0, 10, "×", "Multiplies walking speed, for each stack.")
    damage_taken_mult: Number = number(1, 0, 10, "×", "Multiplies damage taken, for each stack.")
    damage_mult: Number = number(1, 0, 10, "×", "Multiplies damage dealt, for each stack.")
    haste: Number = number(1, 0.1, 10, "×", "Divides the wait between casts and abilities, for each stack.")
    tags: tuple[Name, ...] = key(
        (), "Held while it lasts, such as State.Stunned or State.Invulnerable.", most=16, picks="tags"
    )
    blocked_by: tuple[Name, ...] = key((), "Tags that make a target immune to it.", most=16, picks="tags")
    then: tuple[Name, ...] = key(
        (), "Effects that follow when it ends; at once, if it is instant.", most=4, refers="effects"
    )
    reacts_to: tuple[Name, ...] = key(
        (), "Tags that set off its reaction, if the target has one.", most=16, picks="tags"
    )
    reaction: tuple[Name, ...] = key(
        (), "Effects that the target then gets too.", most=4, refers="effects", yields=True
    )
    spread: Number = number(0, 0, 2000, "px", "It passes to those this near, on the same side and in sight.")
    spread_on: Literal["start", "pulse", "death"] = key("start", "When it passes on.")
    spread_most: Whole = number(4, 1, 64, "", "To how many of the nearest.")

    @property
    def hinders(self) -> bool:
        """Whether this effect stuns or slows. An enemy that is returning home is immune to such effects."""
        return STUNNED in self.tags or self.speed_mult < 1
