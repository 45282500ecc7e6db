"""The lab's experiment: bolts with different homing rates, and a control with none, fly at one target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist
from typing import NamedTuple

import numpy as np

from game import limits
from game.content.catalog import Content
from game.content.schema.spell import MODIFIER, Spell
from game.dps.dummies import TARGET, UNKILLABLE, velocity, with_target
from game.gfx import palette
from game.gfx.palette import Colour
from game.sim.core.columns import NOBODY
from game.sim.core.events import BEAM, END, HIT, RICOCHET
from game.sim.core.maths import TICK_RATE, ticks
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.cast_stats import NO_STATS
from game.spells.evaluator import usable_part
from game.spells.shot import Shot, make_shot, unset_defaults
from game.view import Circle

_WIDEST_CIRCLE = 1e8  # Pixels. A wider circle would look just as straight.
CASTER_X = -20.0  # The caster stands this far from the origin.
ROOM_HALF_HEIGHT = 270.0
_ROOM_LEFT, _ROOM_RIGHT, _WALL = -360.0, 400.0, 20.0  # The room fits in the lab's narrowest field.


@dataclass(frozen=True)
class Setup:
    """Bolts leave the origin heading right. The target is a dummy, or a real enemy if `kind` names one."""

    shot: Shot
    rates: tuple[float, ...]
    target: tuple[float, float]
    motion: str = "still"
    target_speed: float = 150.0
    kind: str = ""
    leading: float = 0.0  # The homing rate of an extra bolt that aims ahead of the target; 0 for none.

    def lanes(self) -> list[Shot]:
        """Returns the shots to compare: one for each rate, then the leading shot, then the control."""
        guided = [replace(self.shot, homing=float(r), element=_series(n)) for n, r in enumerate(self.rates)]
        if self.leading:
            guided.append(replace(self.shot, homing=float(self.leading), lead=1.0, element="leading"))
        return [*guided, replace(self.shot, homing=0.0, element="control")]

    @property
    def reach(self) -> float:
        """Neither a bolt nor the target gets this far from where it started."""
        shot = self.shot
        flight = (shot.beam or shot.speed * shot.lifetime) + shot.orbit + abs(shot.weave)
        room = _ROOM_RIGHT - _ROOM_LEFT if self.has_room else 0.0
        return flight + 2 * self.target_speed * shot.lifetime + room + 100

    @property
    def has_room(self) -> bool:
        """A bolt that can ricochet flies in a room. Any other flies in the open."""
        return self.shot.ricochet > 0

    def walls(self, x: float, y: float) -> list[tuple[float, float, float, float]]:
        """Returns the room's walls, for an origin at (x, y)."""
        if not self.has_room:
            return []
        left, right, top, bottom = x + _ROOM_LEFT, x + _ROOM_RIGHT, y - ROOM_HALF_HEIGHT, y + ROOM_HALF_HEIGHT
        across = [(left - _WALL, at, right - left + 2 * _WALL, _WALL) for at in (top - _WALL, bottom)]
        return across + [(at, top, _WALL, bottom - top) for at in (left - _WALL, right)]

    @property
    def can_home(self) -> bool:
        """False if the bolt circles its caster, or turns back before it may lock."""
        return not (self.shot.orbit or 0 < ticks(self.shot.turn_back) <= ticks(self.shot.homing_delay))

    @property
    def blind_circles_x(self) -> float:
        """Where the blind circles touch the line of the cast. A bolt turns first and then moves."""
        return (ticks(self.shot.homing_delay) - 0.5) * self.shot.speed / TICK_RATE

    def velocities(self, starts: Floats, tick: int) -> Floats:
        """Returns the velocities at `tick` (counted from 0) of the targets that began at `starts`."""
        if self.motion == "flee":
            away = starts / np.maximum(np.sqrt((starts * starts).sum(axis=1, keepdims=True)), 1e-9)
            return np.asarray(away * self.target_speed)
        return np.broadcast_to(velocity(self.motion, self.target_speed, tick), starts.shape)


class Outcome(NamedTuple):
    shot: Shot
    path: Floats  # Positions relative to the origin.
    hit_after: float | None  # Seconds until the hit, or None for a miss.
    course: Floats  # The part of the path that only homing has bent, without its weave. It may be empty.

    @property
    def name(self) -> str:
        return f"{self.shot.homing:g} rad/s" if self.shot.homing else "control"

    @property
    def colour(self) -> Colour:
        return palette.element_colour(self.shot.element)

    @property
    def measured_radius(self) -> float | None:
        return tightest_turn(self.course) if self.shot.homing else None


def _series(number: int) -> str:
    return f"series {number % len(palette.SERIES)}"


def plain_shot(content: Content) -> Shot:
    """Returns the starting wand's bolt, without the properties that the lab cannot show."""
    volley = usable_part(content.rules.wand.cards, content).volley
    unset = unset_defaults(Spell(type=0), content.rules.projectile)
    shot = volley[0][1] if volley else make_shot(NO_STATS, unset)
    return Shot(shot.speed, shot.damage, shot.radius, shot.lifetime, homing_range=shot.homing_range)


def default_turn_rate(content: Content) -> float:
    """Returns the homing rate of the first modifier card that has one."""
    return next((s.meta.homing for s in content.spells.values() if s.type == MODIFIER and s.meta.homing), 3.0)


def tightest_turn(path: Floats) -> float | None:
    """Returns the radius of the smallest circle through three points in a row, or None for a straight path.

    The bolt is assumed to reach the first point heading right, so that the first tick's turn counts too.
    """
    steps = np.diff(path, axis=0)
    if not len(steps):
        return None
    before, after = np.vstack(([np.hypot(*steps[0]), 0.0], steps[:-1])), steps
    sides = np.hypot(*before.T) * np.hypot(*after.T) * np.hypot(*(before + after).T)
    curvatures = (
        2 * np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]) / np.maximum(sides, 1e-30)
    )
    return float(1 / curvatures.max()) if curvatures.max() > 1e-8 else None


class Trial:
    """One volley in a world of its own. Each bullet's id is the index of its lane."""

    def __init__(
        self, content: Content, setup: Setup, centre: float | None = None, only: int | None = None
    ) -> None:
        """If `only` is given, only the lane with that index is fired."""
        self.setup = setup
        self.lanes = setup.lanes() if only is None else [setup.lanes()[only]]
        if setup.has_room:  # A world with walls can be saved only up to this size.
            centre = limits.ARENA_SIDE / 2
        self.centre = centre = centre or float(round(setup.reach + max(map(abs, setup.target)) + 1500))
        at = (centre + setup.target[0], centre + setup.target[1])
        target = c.Spawn(setup.kind or TARGET, at, UNKILLABLE)
        player = c.AddPlayer((centre + CASTER_X, centre), (), invulnerable=True)
        walls = setup.walls(centre, centre)
        self.world = World(with_target(content), (2 * centre,) * 2, walls, setup=[player, target])

    def next_commands(self) -> Sequence[c.Command]:
        setup, tick, commands = self.setup, self.world.tick, list[c.Command]()
        if setup.motion != "still" and not setup.kind:
            commands.append(c.Steer(np.array([0]), setup.velocities(np.array([setup.target], float), tick)))
        if tick == 0:
            ray = (self.centre, self.centre, 1.0, 0.0)
            caster = 0 if setup.shot.needs_caster else NOBODY
            commands += [c.Launch(shot, np.array([ray]), caster) for shot in self.lanes]
        return commands

    def circles(self, chosen: int | None = None) -> tuple[Circle, ...]:
        """Returns each rate's two blind circles: the tightest left and right turns that its bolt can make."""
        x = self.centre + self.setup.blind_circles_x
        return tuple(
            Circle(
                x,
                self.centre + side * min(radius, _WIDEST_CIRCLE),
                min(radius, _WIDEST_CIRCLE),
                palette.element_colour(shot.element),
                filled=n == chosen,
            )
            for n, shot in enumerate(self.setup.lanes())
            if self.setup.can_home and (radius := shot.turn_radius)
            for side in (1, -1)
        )


def fly(content: Content, setup: Setup) -> list[Outcome]:
    """Returns each lane's outcome. A real enemy reacts to bolts, so each lane then gets its own world."""
    lanes = range(len(setup.lanes())) if setup.kind else [None]
    return [outcome for only in lanes for outcome in _fly(Trial(content, setup, only=only))]


class _Flight:
    """Collects one bolt's path as it flies."""

    def __init__(self, shot: Shot, centre: float) -> None:
        self._shot, self._centre = shot, centre
        self.path, self._course = [(centre, centre)], [(centre, centre)]
        # A beam is known only by its corners, from which its weave cannot be taken out.
        self.is_free = not (shot.orbit or (shot.beam and shot.weave))  # Only homing has turned it so far.
        self.hit_after: float | None = None
        self._length = 0.0

    def add(self, x: float, y: float, swing_x: float = 0.0, swing_y: float = 0.0) -> None:
        if (x, y) != self.path[-1]:
            self._length += dist(self.path[-1], (x, y))
            self.path.append((x, y))
            self.is_free &= not 0 < ticks(self._shot.turn_back) < self._steps
            if self.is_free:
                self._course.append((x - swing_x, y - swing_y))

    @property
    def _steps(self) -> int:
        if not self._shot.beam:
            return len(self.path) - 1
        return round(self._length / max(self._shot.speed / TICK_RATE, 1.0))

    def outcome(self) -> Outcome:
        path, course = (np.array(points) - self._centre for points in (self.path, self._course))
        return Outcome(self._shot, path, self.hit_after, course)


def _fly(trial: Trial) -> list[Outcome]:
    world, flights = trial.world, [_Flight(shot, trial.centre) for shot in trial.lanes]
    flying = len(flights)
    while flying:
        world.step(trial.next_commands())
        for type_, id_, x, y in world.events[["type", "bullet", "x", "y"]].tolist():
            if not 0 <= id_ < len(flights):  # Bullets with higher ids are the enemy's.
                continue
            if type_ == HIT:
                flights[id_].hit_after = world.tick / TICK_RATE
            elif type_ in (BEAM, RICOCHET, END):
                flights[id_].is_free &= type_ == BEAM  # The other two cut a step short.
                flights[id_].add(x, y)
                flying -= type_ == END
        bullets, count = world.bullets.pool.columns, min(world.bullets.pool.count, len(flights))
        columns = (bullets.id, bullets.x, bullets.y, bullets.swing_x, bullets.swing_y)
        for id_, *place in zip(*(column[:count].tolist() for column in columns), strict=True):
            if id_ < len(flights):
                flights[id_].add(*place)
    return [flight.outcome() for flight in flights]
