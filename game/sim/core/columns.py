"""What the kernels know of each player, enemy and bullet. Times are absolute ticks."""

from typing import NamedTuple

import numpy as np

from game.sim.core.pool import Floats, Ints

NOBODY = -1
NEVER_LOCKED = -2  # A bullet's target until its first lock.

# The tags that a kernel or the renderer reads, as bits.
STUNNED, RETURNING, INVULNERABLE, BURNING, SLOWED, GHOSTLY = 1, 2, 4, 8, 16, 32
TAG_BITS = {
    "State.Stunned": STUNNED,
    "State.Invulnerable": INVULNERABLE,
    "State.Burning": BURNING,
    "State.Slowed": SLOWED,
}

ON_HIT, ON_END, ON_TIMER = 1, 2, 3
TRIGGERS = {"": 0, "hit": ON_HIT, "expire": ON_END, "timer": ON_TIMER}


class Players(NamedTuple):
    id: Ints  # Players are never removed, so this is also the slot.
    x: Floats
    y: Floats
    radius: Floats
    hp: Floats
    max_hp: Floats
    speed: Floats  # With effects.
    damage_taken: Floats  # A factor, from effects.
    tags: Ints
    push_x: Floats  # What is left of a knockback or a dash.
    push_y: Floats
    push_until: Ints
    rooted_until: Ints
    move_x: Floats  # The held direction.
    move_y: Floats


class Enemies(NamedTuple):
    id: Ints
    x: Floats
    y: Floats
    radius: Floats
    hp: Floats
    max_hp: Floats
    speed: Floats
    damage_taken: Floats
    tags: Ints
    push_x: Floats
    push_y: Floats
    push_until: Ints
    rooted_until: Ints
    vx: Floats  # Its own walk, without pushes.
    vy: Floats
    kind: Ints  # A row of the table of kinds.
    healing: Floats  # A wave's factor on what it heals on a return.
    power: Floats  # A wave's factor on its damage.
    pace: Floats  # A wave's factor on its speed.
    camp: Ints  # Which of the battle's camps it guards.
    home_x: Floats
    home_y: Floats
    returning_since: Ints
    target: Ints  # A player.
    attack_at: Ints  # The earliest tick at which each is worth trying.
    dodge_at: Ints
    touch_at: Ints
    threat: Floats  # [player, slot]


class Bullets(NamedTuple):
    id: Ints
    x: Floats
    y: Floats
    dx: Floats  # A unit vector. Speed is kept apart, so that no turn can change it.
    dy: Floats
    speed: Floats
    shot: Ints  # A row of the table of shots.
    owner: Ints  # A player.
    born: Ints  # The tick of its first move.
    target: Ints  # An enemy's id.
    target_slot: Ints  # Where that enemy was last seen; checked against the id before each use.
    bounces: Ints
    pierces: Ints
    struck: Ints  # The head of its list in `HitLists`.
    trigger: Ints  # Cleared when it fires.


Bodies = Players | Enemies

KIND = np.dtype(
    [
        *((name, "f8") for name in ("sight", "keep_distance", "touch_damage", "weight")),
        *(
            (name, "f8")
            for name in ("leash", "return_speed", "arrive_radius", "regen", "arrival_heal", "head_on")
        ),
        ("attack_range", "f8"),  # The longest among its abilities, or below 0 with none.
        ("dodge_range", "f8"),
        ("passive", "?"),
    ],
    align=True,
)

SHOT = np.dtype(
    [
        *((name, "f8") for name in ("speed", "damage", "radius", "blast", "acceleration")),
        *((name, "f8") for name in ("homing", "homing_range", "bounce_range")),
        ("turn_cos", "f8"),  # Of the most that homing turns it in a tick.
        ("turn_sin", "f8"),
        ("curve_cos", "f8"),
        ("curve_sin", "f8"),
        ("cone_cos", "f8"),  # Of half the cone; -1 for none.
        *((name, "i8") for name in ("bounce", "pierce", "lifetime", "trigger", "trigger_time", "element")),
        ("hostile", "?"),
        ("afflicts", "?"),  # It has effects or knockback, which Python applies.
    ],
    align=True,
)
