"""The animations, and the choice of each enemy's pose from its motion and its latest events."""

from math import atan2, cos, floor, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.gfx import art, figures
from game.gfx.figures import FLASH, GHOST, KILLED, LEFT, PLAIN, RIGHT, STRIDE, VARIANTS, Pose
from game.gfx.sprites import TURNS
from game.jit.decorators import inlined, kernel
from game.render.raster.pixels import CROWD
from game.sim.core import events
from game.sim.core.columns import GHOSTLY, RETURNING, STUNNED
from game.sim.core.pool import Floats, Ints, Record, Records
from game.sim.io.looks import Look
from game.sim.io.snapshot import Snapshot

POSES = [Pose()]  # A pose's number is its place here. Number 0 is the body at rest.


def _animation(*poses: Pose) -> tuple[int, ...]:
    """Adds the poses to the list, and returns their numbers."""
    POSES.extend(poses)
    return tuple(range(len(POSES) - len(poses), len(POSES)))


def _walking(frame: int) -> Pose:
    """The body is squat when both feet are down, and stretched as one foot passes the other."""
    angle = tau * frame / STRIDE
    squat = 0.05 * cos(2 * angle)
    return Pose(1 + squat, 1 - squat, round(6 + 3 * cos(angle)), 0.05 * abs(sin(angle)), frame)


WALK = _animation(*map(_walking, range(STRIDE)))
BREATHE = _animation(*(Pose(1 + depth, 1 - depth) for depth in (0, 0.015, 0.03, 0.015)))
SQUASH = _animation(Pose(1.22, 0.78, -9), Pose(1.12, 0.88, -9), Pose(0.94, 1.07, -4))
_FLY = _animation(*(Pose(1, 1, 6, 0.05 + 0.03 * cos(tau * n / STRIDE), n) for n in range(STRIDE)))
_POP_IN = _animation(
    Pose(0.35, 0.3), Pose(0.55, 0.85, hop=0.06), Pose(0.82, 1.22, hop=0.14), Pose(1, 1.1, hop=0.08),
    Pose(1.16, 0.86),
)  # fmt: skip
_SWELL = _animation(
    Pose(1.08, 0.92),
    Pose(1.08, 1.02, -4),
    Pose(1.12, 1.1, -4, fierce=True),
    Pose(1.16, 1.16, -9, fierce=True),
)
_TREMBLE = _animation(Pose(1.23, 1.17, -9, fierce=True), Pose(1.18, 1.22, -9, fierce=True))
_STRIKE = _animation(Pose(1.26, 0.84, 14, fierce=True), Pose(1.14, 0.92, 14, fierce=True), Pose(1.04, 1, 6))

# How many ticks each frame of an animation lasts.
BREATH_TICKS, SQUASH_TICKS = 14, 2
_FLY_TICKS, _POP_TICKS, _SWELL_TICKS, _TREMBLE_TICKS, _STRIKE_TICKS = 2.5, 3, 6, 3, 4
_WALK_TICKS_PER_RADIUS, _QUICKEST_WALK, _SLOWEST_WALK = 0.17, 2.0, 7.0  # Larger bodies take slower steps.
_ROAR, _ROAR_FRAMES = (0.5, 0.97), 45  # A boss roars between these shares of its entrance that are left.
_HIT_GAP = 14  # Ticks between two squashes, or an enemy under steady fire would stay flat.
_LONGEST_WINDUP = 90  # Ticks. No event marks the end of a summon's wind-up.
_STANDING_SPEED = 5.0
_FACING_MARGIN = 3.0  # An enemy that walks straight up or down would otherwise flicker from side to side.
_SLOTS = 2**12
_MEMORY = np.dtype([(name, "i8") for name in ("id", "spawn", "hit", "windup", "strike")])
_KIND = np.dtype([*((name, "?") for name in ("upright", "walks", "flies", "turns")), ("walk_ticks", "f8")])
_LONG_AGO = -(10**6)
_REMEMBERED = {
    events.SPAWN: "spawn", events.HIT: "hit", events.WINDUP: "windup", events.SLAM: "strike",
    events.VOLLEY: "strike", events.DASH: "strike",
}  # fmt: skip
_POSE_COUNT, _PHASES = len(POSES), 16  # Later phases look like the last of these.


class _Moment(NamedTuple):
    tick: int
    now: float  # Between the last two ticks.
    has_warnings: bool  # A wind-up always has a warning on the floor.


@art.cached(16)
def _kinds(looks: tuple[Look, ...]) -> Records:
    rows = []
    for look in looks:
        walk_ticks = min(max(look.radius * _WALK_TICKS_PER_RADIUS, _QUICKEST_WALK), _SLOWEST_WALK)
        rows.append((*figures.build_of(look.sprite), look.sprite != "dummy", walk_ticks))
    return np.array(rows, _KIND)


@inlined
def _turn(enemy: Record, kind: Record, players: Floats) -> int:
    """Returns which way an enemy faces: along its shield, else its motion, else toward its target.

    An upright enemy looks at its target even while it moves, unless it is on its way home.
    """
    dx, dy, target, margin = enemy["vx"], enemy["vy"], enemy["target"], _FACING_MARGIN
    staring = enemy["tags"] & RETURNING == 0 if kind["upright"] else dx == 0 and dy == 0
    if staring and 0 <= target < players.shape[1]:
        dx, dy = players[0, target] - enemy["x"], players[1, target] - enemy["y"]
    if enemy["face_x"] != 0 or enemy["face_y"] != 0:
        dx, dy, margin = enemy["face_x"], enemy["face_y"], 0.0
    if not kind["turns"]:
        return RIGHT
    if kind["upright"]:
        return LEFT if dx < -margin else RIGHT
    return floor(atan2(dy, dx) * (TURNS / tau) + 0.5) % TURNS


@inlined
def _looping_pose(enemy: Record, kind: Record, now: float) -> int:
    clock = abs(now) + enemy["id"] % 97 * 7.0  # Each body has its own beat, so no crowd marches in step.
    if enemy["tags"] & STUNNED or not (kind["walks"] or kind["flies"]):
        return 0
    if kind["flies"]:
        return _FLY[0] + int(clock / _FLY_TICKS) % len(_FLY)
    if abs(enemy["vx"]) + abs(enemy["vy"]) > _STANDING_SPEED:
        return WALK[0] + int(clock / kind["walk_ticks"]) % len(WALK)
    return BREATHE[0] + int(clock / BREATH_TICKS) % len(BREATHE)


@inlined
def _event_pose(enemy: Record, last: Record, moment: _Moment) -> int:
    """Returns the pose that an event calls for, or 0. An attack comes first, since it is a warning."""
    if _ROAR[0] < enemy["entrance"] < _ROAR[1]:
        frame = int((_ROAR[1] - enemy["entrance"]) * _ROAR_FRAMES)
        return _SWELL[0] + frame if frame < len(_SWELL) else _TREMBLE[0] + frame % len(_TREMBLE)
    if last["id"] != enemy["id"]:
        return 0
    age, can_attack = moment.tick - last["windup"], enemy["tags"] & (STUNNED | RETURNING) == 0
    if moment.has_warnings and can_attack and last["windup"] > last["strike"] and 0 <= age < _LONGEST_WINDUP:
        if age < _SWELL_TICKS * len(_SWELL):
            return _SWELL[0] + int(age) // _SWELL_TICKS
        return _TREMBLE[0] + int(age) // _TREMBLE_TICKS % len(_TREMBLE)
    for first, frames, frame in (
        (_STRIKE[0], len(_STRIKE), (moment.tick - last["strike"]) // _STRIKE_TICKS),
        (_POP_IN[0], len(_POP_IN), (moment.tick - last["spawn"]) // _POP_TICKS),
        (SQUASH[0], len(SQUASH), (moment.tick - last["hit"]) // SQUASH_TICKS),
    ):
        if 0 <= frame < frames:
            return first + int(frame)
    return 0


@kernel
def _number_images(
    enemies: Records,
    kinds: Records,
    players: Floats,
    memory: Records,
    flashing: NDArray[np.bool_],
    moment: _Moment,
    numbers: Ints,
) -> None:
    for i, enemy in enumerate(enemies):
        kind, pose = kinds[enemy["kind"]], 0
        variant = GHOST if enemy["tags"] & GHOSTLY else FLASH if flashing[i] else PLAIN
        if enemy["max_hp"] == 0:  # Only a still picture has such rows.
            variant = KILLED
        elif len(enemies) < CROWD:  # In a great crowd all stand still, which needs few images.
            pose = _event_pose(enemy, memory[enemy["id"] % _SLOTS], moment)
            if pose == 0:
                pose = _looping_pose(enemy, kind, moment.now)
        number = (enemy["kind"] * TURNS + _turn(enemy, kind, players)) * VARIANTS + variant
        numbers[i] = (number * _PHASES + min(max(enemy["phase"], 0), _PHASES - 1)) * _POSE_COUNT + pose


def image_of(number: int, looks: tuple[Look, ...], zoom: float) -> tuple[str, int, int, Pose, int]:
    """Returns the arguments of `figures.creature` that an image's number stands for."""
    number, pose = divmod(number, _POSE_COUNT)
    number, phases_begun = divmod(number, _PHASES)
    number, variant = divmod(number, VARIANTS)
    kind, turn = divmod(number, TURNS)
    sprite = figures.in_phase(looks[kind].sprite, phases_begun + 1)
    return sprite, figures.frame_size(looks[kind].radius * zoom), turn, POSES[pose], variant


class Poses:
    """Remembers when each enemy last spawned, was hit, wound up and struck."""

    def __init__(self) -> None:
        self._memory = np.full(_SLOTS, _LONG_AGO, _MEMORY)  # Indexed by enemy id modulo its size.

    def feed(self, snapshot: Snapshot) -> None:
        if not len(snapshot.events) or len(snapshot.enemies) >= CROWD:
            return
        memory, types = self._memory, snapshot.events["type"]
        for type_ in _REMEMBERED.keys() & np.flatnonzero(np.bincount(types)).tolist():
            ids = snapshot.events["enemy"][(types == type_) & (snapshot.events["enemy"] >= 0)]
            slots = ids % _SLOTS
            memory[slots[memory["id"][slots] != ids]] = _LONG_AGO
            memory["id"][slots] = ids
            if type_ == events.HIT:
                slots = slots[snapshot.tick - memory["hit"][slots] >= _HIT_GAP]
            memory[_REMEMBERED[type_]][slots] = snapshot.tick

    def image_numbers(self, snapshot: Snapshot, flashing: NDArray[np.bool_], now: float) -> Ints:
        """Returns one number for each enemy, which holds its kind, turn, variant, phase and pose."""
        numbers, kinds = np.empty(len(snapshot.enemies), np.int64), _kinds(snapshot.scenery.looks)
        players = np.array((snapshot.players["x"], snapshot.players["y"]))
        moment = _Moment(int(snapshot.tick), float(now), len(snapshot.telegraphs) > 0)
        _number_images(snapshot.enemies, kinds, players, self._memory, flashing, moment, numbers)
        return numbers
