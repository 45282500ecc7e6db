"""How the skilled bot fights. It sees only snapshots, and reacts a quarter of a second late."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt

import numpy as np

from game.match.match import Match
from game.sim import commands as c
from game.sim.core.columns import RETURNING
from game.sim.core.maths import TICK_RATE, unit
from game.sim.core.pool import Floats, Record
from game.sim.input import Input
from game.sim.snapshot import CIRCLE, LANE, SPAWN_MARK, Snapshot
from game.sim.space.routes import find_way, make_routes
from game.sim.space.terrain import CLEAR, first_wall, make_terrain

REACTION_TICKS = 15
_FORESIGHT = 0.45  # How much of its own lateness it allows for.
_ELBOW_ROOM = 8.0  # It walks in strides of a quarter of a second, so it gives corners some room.
_DIAGONAL = sqrt(0.5)
_WAYS = np.array(
    [
        (0, 0),
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
        *((x * _DIAGONAL, y * _DIAGONAL) for x in (1, -1) for y in (1, -1)),
    ]
)
_MOMENTS = np.array((0.1, 0.22, 0.36, 0.5))  # Seconds ahead at which each way is judged.
_HUNTERS_FIRST = 330.0  # Nearer than this, a hunter is shot before a camp.

# Where to stand against a leashed enemy, given oneself, it and its leash; and whether to fire.
Tactic = Callable[[c.Point, Record, float], tuple[c.Point, bool]]


def toward(origin: c.Point, to: c.Point, distance: float) -> c.Point:
    dx, dy = unit(to[0] - origin[0], to[1] - origin[1], (1.0, 0.0))
    return origin[0] + dx * distance, origin[1] + dy * distance


def head_off(me: c.Point, enemy: Record, leash: float) -> tuple[c.Point, bool]:
    """Draws it straight out from its home, then runs round it to meet it head-on."""
    at, home = (enemy["x"], enemy["y"]), (enemy["home_x"], enemy["home_y"])
    if enemy["tags"] & RETURNING:
        return toward(at, home, 0.55 * leash), True
    out = sqrt((at[0] - home[0]) ** 2 + (at[1] - home[1]) ** 2)
    dx, dy = unit(*((at[0] - home[0], at[1] - home[1]) if out > 60 else (me[0] - home[0], me[1] - home[1])))
    # As it nears the line, edge round to its side, so that the run is short when it turns.
    aside = 0.0 if out < 0.9 * leash else 0.6 if dx * (me[1] - at[1]) >= dy * (me[0] - at[0]) else -0.6
    ahead = 0.4 if aside else 0.8
    return (at[0] + (dx * ahead - dy * aside) * leash, at[1] + (dy * ahead + dx * aside) * leash), True


class Pilot:
    """Fights from one seat: picks a place and a prey, and takes the least dangerous of nine ways there."""

    def __init__(self, match: Match, tactic: Tactic = head_off) -> None:
        first, self._seat = match.snapshot, match.seat
        speed = match.content.rules.player.speed
        bolt_speed = max((shot.speed for _, shot in first.loadouts[match.seat].wand.volley), default=0.0)
        stage = first.stage
        self._terrain = make_terrain(stage.width, stage.height, stage.walls)
        self._routes = make_routes(self._terrain, [match.content.rules.player.radius + _ELBOW_ROOM], 1)
        self._speed, self._bolt_speed, self._tactic = speed, max(bolt_speed, 100.0), tactic
        self._seen = first

    def decide(self, now: Snapshot) -> Input:
        """Ask every `REACTION_TICKS`. It knows where it stands, but acts on what it saw the time before."""
        seen, self._seen = self._seen, now
        return self._think(replace(seen, players=now.players))

    def _think(self, snapshot: Snapshot) -> Input:
        enemies, player = snapshot.enemies, snapshot.players[self._seat]
        me = (float(player["x"]), float(player["y"]))
        goal = (snapshot.stage.width / 2, snapshot.stage.height / 2)
        aim: c.Point | None = None
        if len(enemies):
            leashes = enemies["leash"]
            distances = np.sqrt((enemies["x"] - me[0]) ** 2 + (enemies["y"] - me[1]) ** 2)
            camp = int(np.argmin(np.where(leashes > 0, distances, np.inf)))
            hunter = int(np.argmin(np.where(leashes > 0, np.inf, distances)))
            prey, fire = hunter, True
            if leashes[camp] > 0:
                goal, fire = self._tactic(me, enemies[camp], float(leashes[camp]))
                if leashes[hunter] > 0 or distances[hunter] > _HUNTERS_FIRST:
                    prey = camp
            else:
                at = (float(enemies[hunter]["x"]), float(enemies[hunter]["y"]))
                goal = toward(at, me, 230) if self._sees(me, at) else at
            if fire or prey != camp:
                lead = distances[prey] / self._bolt_speed
                aim = (
                    float(enemies[prey]["x"] + enemies[prey]["vx"] * lead * 0.6),
                    float(enemies[prey]["y"] + enemies[prey]["vy"] * lead * 0.6),
                )
        danger = self._danger(snapshot, me)
        dx, dy = self._heading(me, goal)
        costs = (
            danger
            - (_WAYS[:, 0] * dx + _WAYS[:, 1] * dy)
            + 0.15 * (_WAYS != 0).any(axis=1)
            + self._obstacles(me)
        )
        best = int(np.argmin(costs))
        way = (float(_WAYS[best, 0]), float(_WAYS[best, 1]))
        return Input(move=way, aim=aim, cast=aim is not None, dash=any(way) and bool(danger[best] > 5))

    def _sees(self, me: c.Point, to: c.Point) -> bool:
        return first_wall(self._terrain, *me, to[0] - me[0], to[1] - me[1], 12.0) == CLEAR

    def _heading(self, me: c.Point, goal: c.Point) -> c.Point:
        """Toward the goal and round walls, easing off on arrival."""
        x, y = (
            float(min(max(goal[0], 40), self._terrain.width - 40)),
            float(min(max(goal[1], 40), self._terrain.height - 40)),
        )
        urge = min(sqrt((x - me[0]) ** 2 + (y - me[1]) ** 2) / 150, 1.0)
        if not self._sees(me, (x, y)):
            _, x, y = find_way(self._routes, 0, 0, self._terrain, me, (x, y))
        dx, dy = unit(x - me[0], y - me[1])
        return dx * urge, dy * urge

    def _obstacles(self, me: c.Point) -> Floats:
        terrain, walls = self._terrain, self._terrain.walls
        x, y = (me + _WAYS * 34).T
        gap_x = np.maximum(np.maximum(walls["left"] - x[:, None], x[:, None] - walls["right"]), 0)
        gap_y = np.maximum(np.maximum(walls["top"] - y[:, None], y[:, None] - walls["bottom"]), 0)
        edge = np.minimum(np.minimum(x, terrain.width - x), np.minimum(y, terrain.height - y))
        costs: Floats = (
            6.0 * (gap_x + gap_y < 6).any(axis=1) + 6.0 * (edge < 14) + np.maximum(1 - edge / 140, 0)
        )
        return costs

    def _danger(self, snapshot: Snapshot, me: c.Point) -> Floats:
        """For each way, how near it leads to what hurts. A hazard is x, y, vx, vy, radius, margin, weight."""
        enemies = snapshot.enemies[snapshot.enemies["tags"] & RETURNING == 0]
        radii = np.array([look.radius for look in snapshot.stage.looks])[enemies["kind"]]
        hazards = [
            (*row, radius, 85, 3)
            for row, radius in zip(enemies[["x", "y", "vx", "vy"]].tolist(), radii, strict=True)
        ]
        shots = snapshot.bullets[snapshot.bullets["hostile"] != 0]
        hazards += [(*row, 26, 5) for row in shots[["x", "y", "vx", "vy", "radius"]].tolist()]
        for shape, x, y, radius, dx, dy, _, _ in snapshot.telegraphs.tolist():
            if shape in (CIRCLE, SPAWN_MARK):
                hazards.append((x, y, 0, 0, 0.5 * radius, 0.5 * radius + 30, 8 if shape == CIRCLE else 2))
            elif shape == LANE:
                hazards += [
                    (x + dx * radius * share, y + dy * radius * share, 0, 0, 16, 30, 2) for share in (0.5, 1)
                ]
        x, y, vx, vy, radius, margin, weight = np.array(hazards, float).reshape(-1, 7).T
        ahead, late = _MOMENTS[None, :, None], _FORESIGHT * REACTION_TICKS / TICK_RATE
        dx = me[0] - x - vx * late + (_WAYS[:, 0, None, None] * self._speed - vx) * ahead
        dy = me[1] - y - vy * late + (_WAYS[:, 1, None, None] * self._speed - vy) * ahead
        nearness = np.clip(1 - (np.sqrt(dx * dx + dy * dy) - radius - 14) / margin, 0, 1.3).max(axis=1)
        danger: Floats = (
            np.rint(nearness * nearness * weight * 1024).sum(axis=1) / 1024
        )  # Whole numbers sum exactly.
        return danger
