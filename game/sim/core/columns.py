"""The columns of each pool: what the kernels know of a player, an enemy, a bullet and a flag.

Times are absolute ticks. A column's type declares its range, which a restored world must keep to, and its
default. A new row starts with the default, and so does a row that was saved before the column existed.
"""

from typing import Annotated, NamedTuple

import numpy as np

from game import limits
from game.content.schema.ranges import FARTHEST, LARGEST, LAST_TICK
from game.sim.core.pool import Floats, Ints, Span

NOBODY = -1
NEVER_LOCKED = -2  # A bullet's target until its first lock.

# The tags that a kernel or the renderer reads, as bits.
STUNNED, RETURNING, INVULNERABLE, BURNING, SLOWED, GHOSTLY = 1, 2, 4, 8, 16, 32
ABSENT = 64  # A player who has left.
SHOVED = 128  # An enemy on a return that a player's knockback forced.
ELITE = 256
KEEPS_GROUND = 512  # An enemy that gains an effect while its target is inside its leash.
INVADED = 1024  # Such an enemy, while its target is inside.
TAG_BITS = {
    "State.Stunned": STUNNED,
    "State.Invulnerable": INVULNERABLE,
    "State.Burning": BURNING,
    "State.Slowed": SLOWED,
}

ON_HIT, ON_END, ON_TIMER = 1, 2, 3
TRIGGERS = {"": 0, "hit": ON_HIT, "expire": ON_END, "timer": ON_TIMER}
# A bullet's mode. It flies by itself, moves out to its orbit, circles, comes back, or has lost its caster.
FREE_FLIGHT, OPENING, CIRCLING, HOMEWARD, STRAY = range(5)
FLAG_STATES = ("home", "carried", "return")
AT_HOME, CARRIED, GOING_HOME = range(3)


Ids = Annotated[Ints, Span(0, 2**53)]
Others = Annotated[Ints, Span(NOBODY, 2**53, default=NOBODY)]  # The id of another, or NOBODY.
Counts = Annotated[Ints, Span(0, 2**53)]
Ticks = Annotated[Ints, Span(0, LAST_TICK)]
Places = Annotated[Floats, Span(-2 * FARTHEST, 2 * FARTHEST)]
Radii = Annotated[Floats, Span(1, 200)]
Speeds = Annotated[Floats, Span(0, 1e18)]
Steps = Annotated[Floats, Span(-1e18, 1e18)]
Parts = Annotated[Floats, Span(-1.001, 1.001)]  # The x or the y of a unit vector.
Swings = Annotated[Floats, Span(-1.001 * limits.WEAVE, 1.001 * limits.WEAVE)]
Amounts = Annotated[Floats, Span(0, LARGEST)]
Wholes = Annotated[Floats, Span(1 / LARGEST, LARGEST)]  # Never zero, since it is a divisor.
Factors = Annotated[Floats, Span(0, 1e12, default=1)]


class Players(NamedTuple):
    id: Ids  # A player who leaves keeps the row, so this is also the slot and the seat.
    x: Places
    y: Places
    radius: Radii
    hp: Amounts
    max_hp: Wholes
    speed: Speeds  # Including effects.
    damage_taken: Factors  # From effects.
    tags: Counts
    push_x: Steps  # What is left of a knockback or a dash.
    push_y: Steps
    push_until: Ticks
    rooted_until: Ticks
    move_x: Parts  # The held direction.
    move_y: Parts
    power: Factors  # Multiplies the damage that it deals.


class Enemies(NamedTuple):
    id: Ids
    x: Places
    y: Places
    radius: Radii
    hp: Amounts
    max_hp: Wholes
    speed: Speeds
    damage_taken: Factors
    tags: Counts
    push_x: Steps
    push_y: Steps
    push_until: Ticks
    rooted_until: Ticks
    vx: Steps  # Its own walk, without pushes.
    vy: Steps
    kind: Counts  # A row of the table of kinds.
    healing: Factors  # A wave's factor on what it heals on a return.
    power: Annotated[Floats, Span(0, 1e6, default=1)]  # A wave's factor on its damage.
    pace: Annotated[Floats, Span(0, 1e3, default=1)]  # A wave's factor on its speed.
    camp: Others  # Which of the battle's camps it guards.
    home_x: Places
    home_y: Places
    leash: Annotated[Floats, Span(0, FARTHEST)]  # Its length. At 0 it is a hunter.
    follows: Others  # For an escort, the enemy whose place is its home.
    face_x: Parts  # Where its shield points.
    face_y: Parts
    returning_since: Ticks
    shoved_until: Ticks  # Until then, it is being pushed by a player's knockback.
    target: Others  # A player.
    attack_at: Ticks  # It does not try to attack, dodge or hurt by touch before these ticks.
    dodge_at: Ticks
    touch_at: Ticks
    threat: Amounts  # [player, slot]: how much that player has angered it.


class Bullets(NamedTuple):
    id: Ids
    x: Places
    y: Places
    dx: Parts  # A unit vector. Speed is kept apart, so that no turn can change it.
    dy: Parts
    speed: Speeds
    shot: Counts  # A row of the table of shots.
    owner: Others  # A player.
    born: Ticks  # The tick of its first move.
    target: Annotated[Ints, Span(NEVER_LOCKED, 2**53, default=NEVER_LOCKED)]  # A foe's id.
    target_slot: Counts  # Where that enemy was last seen; checked against the id before each use.
    bounces: Counts
    pierces: Counts
    hit_list: Others  # The head of its list in `HitLists`.
    trigger: Annotated[Ints, Span(0, ON_TIMER)]  # Cleared when it fires.
    turned: Amounts  # Radians so far, counted only for a shot with an `arc_bonus`.
    # A plain shot leaves this column and all later ones at their defaults.
    mode: Annotated[Ints, Span(FREE_FLIGHT, STRAY)]
    caster: Others  # For a shot that needs it: a player's id, or an enemy's for a hostile shot.
    caster_x: Places  # Where the caster was last seen.
    caster_y: Places
    ricochets: Counts
    swing_x: Swings  # How far a weave has moved it off its course.
    swing_y: Swings
    is_mirrored: Annotated[Ints, Span(0, 1)]  # A ricochet swaps the left and the right of a weave.
    beam_steps: Counts  # How many steps a beam has made.
    beam_left: Annotated[Floats, Span(0, limits.BEAM_LENGTH)]  # Its remaining length.


class Flags(NamedTuple):
    id: Ids
    x: Places
    y: Places
    vx: Steps
    vy: Steps
    home_x: Places
    home_y: Places
    leash: Annotated[Floats, Span(1, FARTHEST)]
    speed: Speeds  # Of its return.
    state: Annotated[Ints, Span(AT_HOME, GOING_HOME)]
    carrier: Others  # A player.


class PlayerBodies(NamedTuple):
    """The players, as enemies and hostile bullets see them."""

    x: Floats
    y: Floats
    radius: Floats
    hp: Floats
    tags: Ints
    power: Floats
    move_x: Floats
    move_y: Floats
    speed: Floats
    number: int


Bodies = Players | Enemies
Tethered = Enemies | Flags

KIND = np.dtype(
    [
        *((name, "f8") for name in ("sight", "keep_distance", "touch_damage", "weight")),
        *((name, "f8") for name in ("return_speed", "arrive_radius", "regen", "arrival_heal", "head_on")),
        *((name, "f8") for name in ("from_behind", "leash_growth", "leash_most", "armour", "shielded")),
        ("shield_cos", "f8"),  # The cosine of half the shield's arc. It is above 1 with no shield.
        ("turn_cos", "f8"),  # The cosine and sine of the most that the shield turns in a tick.
        ("turn_sin", "f8"),
        ("attack_range", "f8"),  # The longest among its abilities, or below 0 with none.
        ("dodge_range", "f8"),
        ("reach", "f8"),  # On a leash, it takes no harm from a player who is farther away than this.
        ("size", "i8"),  # Which of the maps of routes fits it.
        ("passive", "?"),
    ],
    align=True,
)
