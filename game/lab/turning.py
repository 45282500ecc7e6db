"""The lab's experiment: bolts with different homing rates, and a control with none, fly at one target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from game.content.catalog import Content
from game.content.schema.spell import MODIFIER, Spell
from game.dps.dummies import TARGET, UNKILLABLE, velocity, with_target
from game.gfx import palette
from game.gfx.palette import Colour
from game.sim.core.events import END, HIT
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Floats
from game.sim.io import commands as c
from game.sim.world import World
from game.spells.cast_stats import CastStats
from game.spells.evaluator import usable_part
from game.spells.shot import Shot, make_shot
from game.view import Circle

_WIDEST_CIRCLE = 1e8  # Pixels. A wider circle would look just as straight.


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
        return (self.shot.speed + 2 * self.target_speed) * self.shot.lifetime + 100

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

    @property
    def name(self) -> str:
        return f"{self.shot.homing:g} rad/s" if self.shot.homing else "control"

    @property
    def colour(self) -> Colour:
        return palette.element_colour(self.shot.element)

    @property
    def measured_radius(self) -> float | None:
        return tightest_turn(self.path[:-1]) if self.shot.homing else None  # The last step may be cut short.


def _series(number: int) -> str:
    return f"series {number % len(palette.SERIES)}"


def plain_shot(content: Content) -> Shot:
    """Returns the starting wand's bolt, without the properties that the lab cannot show."""
    volley = usable_part(content.rules.wand.cards, content).volley
    shot = volley[0][1] if volley else make_shot(Spell(type=0), CastStats(), content.rules.projectile)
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
        self.centre = centre = centre or float(round(setup.reach + max(map(abs, setup.target)) + 1500))
        at = (centre + setup.target[0], centre + setup.target[1])
        target = c.Spawn(setup.kind or TARGET, at, UNKILLABLE)
        player = c.AddPlayer((centre - 20, centre), (), invulnerable=True)
        self.world = World(with_target(content), (2 * centre,) * 2, setup=[player, target])

    def next_commands(self) -> Sequence[c.Command]:
        setup, tick, commands = self.setup, self.world.tick, list[c.Command]()
        if setup.motion != "still" and not setup.kind:
            commands.append(c.Steer(np.array([0]), setup.velocities(np.array([setup.target], float), tick)))
        if tick == 0:
            ray = (self.centre, self.centre, 1.0, 0.0)
            commands += [c.Launch(shot, np.array([ray])) for shot in self.lanes]
        return commands

    def circles(self, chosen: int | None = None) -> tuple[Circle, ...]:
        """Returns each rate's two blind circles: the tightest left and right turns that its bolt can make."""
        x = self.centre - self.setup.shot.speed / TICK_RATE / 2  # A bolt turns first and then moves.
        return tuple(
            Circle(
                x,
                self.centre + side * min(radius, _WIDEST_CIRCLE),
                min(radius, _WIDEST_CIRCLE),
                palette.element_colour(shot.element),
                filled=n == chosen,
            )
            for n, shot in enumerate(self.setup.lanes())
            if (radius := shot.turn_radius)
            for side in (1, -1)
        )


def fly(content: Content, setup: Setup) -> list[Outcome]:
    """Returns each lane's outcome. A real enemy reacts to bolts, so each lane then gets its own world."""
    lanes = range(len(setup.lanes())) if setup.kind else [None]
    return [outcome for only in lanes for outcome in _fly(Trial(content, setup, only=only))]


def _fly(trial: Trial) -> list[Outcome]:
    world, paths = trial.world, [[(trial.centre, trial.centre)] for _ in trial.lanes]
    hits: dict[int, float] = {}
    flying = len(paths)
    while flying:
        world.step(trial.next_commands())
        bullets, count = world.bullets.pool.columns, min(world.bullets.pool.count, len(paths))
        ids, xs, ys = (column[:count].tolist() for column in (bullets.id, bullets.x, bullets.y))
        for id_, x, y in zip(ids, xs, ys, strict=True):
            if id_ < len(paths):  # Bullets with higher ids are the enemy's.
                paths[id_].append((x, y))
        for event in world.events:
            if event["type"] == END and event["bullet"] < len(paths):
                paths[event["bullet"]].append((event["x"], event["y"]))
                flying -= 1
            elif event["type"] == HIT:
                hits[int(event["bullet"])] = world.tick / TICK_RATE
    return [
        Outcome(shot, np.array(paths[n]) - trial.centre, hits.get(n)) for n, shot in enumerate(trial.lanes)
    ]
