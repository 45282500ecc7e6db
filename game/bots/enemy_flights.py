"""Foresees the enemies' attacks that do not simply fly straight.

A weaving bolt is a wider `Hazard`, and a ricocheting one also comes as its mirror image. Missiles, circling
blades and beams are no moving discs, so each gets its own cost for every direction that the bot could walk.
"""

from collections.abc import Iterator
from math import fsum, inf, pi, sqrt
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from game.bots.hazards import BOLT_MARGIN, BOLT_WEIGHT, Hazard
from game.bots.navigation import DIRECTIONS, Navigator, distance
from game.content.catalog import Content
from game.jit.decorators import tick_kernel
from game.jit.references import new_tuple
from game.sim.core.maths import cos_sin, turned, unit
from game.sim.core.pool import Floats
from game.sim.io.commands import Point
from game.sim.io.snapshot import BULLET, FAN, Snapshot
from game.spells.shot import fan, volley_shot

_STEP = 0.05  # A curved path is followed in steps of this many seconds.
_MISSILE_STEPS, _BLADE_STEPS = 14, 8  # How far ahead the bot follows each.
_MOST_FOLLOWED = 12  # Only the nearest missiles and blades are followed. The rest count as straight bolts.
_STILL_CHASED = 2.0  # The cost of running from a missile, which unlike a sidestep only puts off the hit.
_ON_ITS_NOSE = 0.9  # A missile is still chasing if the cosine of its angle to the bot is above this.
_STILL_OPENING = 0.8  # Within this share of its ring, a blade also counts as a bolt that flies straight out.
_REBOUND_SECONDS = 1.0  # The bot foresees a ricochet this long before it happens.
_BEAM_MARGIN, _BEAM_WEIGHT = 40, 8
_SHORTEST_WALK = 0.1  # In seconds. Even from a beam that is due, the bot starts to walk away.


class _Bolt(NamedTuple):
    """The columns of a snapshot's bullet that the bot reads."""

    x: float
    y: float
    vx: float
    vy: float
    radius: float
    weave: float
    homing: float
    target: int
    orbit: float
    caster: int


_columns_of = itemgetter(*map((BULLET.names or ()).index, _Bolt._fields))


class _Beam(NamedTuple):
    radius: float
    rays: int
    windup: float


class EnemyFlights:
    """Judges for one seat. The snapshots that it is given are `late` seconds old."""

    def __init__(self, content: Content, navigator: Navigator, seat: int, late: float) -> None:
        self._content, self._navigator, self._seat, self._late = content, navigator, seat, late
        self._body, self._late_steps = content.rules.player, round(late / _STEP)
        stride = self._body.speed * _STEP
        self._steps = [(dx * stride, dy * stride) for dx, dy in DIRECTIONS]  # The bot's own.
        self._kinds_known, self._are_used = 0, False
        # A snapshot does not name an attack. Like a player, the bot knows it by its size.
        self._ricocheting: set[float] = set()  # The radii of the bolts.
        self._accelerations: dict[float, float] = {}  # By the radius of the missile.
        self._beams: dict[float, _Beam] = {}  # By the length of the warning.

    @property
    def has_beams(self) -> bool:
        return bool(self._beams)

    def are_in(self, seen: Snapshot) -> bool:
        """Returns whether any kind of enemy in this fight has such an attack. Call it before `foresee`."""
        looks = seen.scenery.looks
        while self._kinds_known < len(looks):
            self._learn(looks[self._kinds_known].id)
            self._kinds_known += 1
        return self._are_used

    def _learn(self, id_: str) -> None:
        content, kind = self._content, self._content.enemies[id_]
        for ability in (content.abilities[each] for each in (*kind.abilities, *kind.phases, *kind.on_death)):
            meta = ability.meta
            flights = (meta.homing, meta.orbit, meta.weave, meta.ricochet, meta.beam)
            if ability.kind == "volley" and any(flights):
                self._are_used = True
                radius = volley_shot(ability, 0.0, content.rules.projectile, by_enemy=True).radius
                if meta.beam:
                    rays, width = ability.count + (meta.copies or 0), radius + (meta.weave or 0)
                    self._beams[kind.radius + meta.beam] = _Beam(width, rays, ability.windup)
                    continue
                if meta.ricochet:
                    self._ricocheting.add(radius)
                if meta.homing:
                    self._accelerations[radius] = meta.acceleration or 0.0

    def foresee(self, seen: Snapshot, me: Point) -> tuple[list[Hazard], list[float]]:
        """Returns the bolts that are moving discs, and any other attacks' cost for each of `DIRECTIONS`."""
        bullets = seen.bullets
        bolts = [
            new_tuple(_Bolt, _columns_of(bullets.item(row)))
            for row in bullets["hostile"].nonzero()[0].tolist()
        ]
        hazards: list[Hazard] = []
        curved = []
        casters = {}
        if any(bolt.orbit for bolt in bolts):
            casters = {id_: body for id_, *body in seen.enemies[["id", "x", "y", "vx", "vy"]].tolist()}
        for bolt in bolts:
            if bolt.orbit and (caster := casters.get(bolt.caster)):
                curved.append(bolt)
                if distance((caster[0], caster[1]), (bolt.x, bolt.y)) < _STILL_OPENING * bolt.orbit:
                    hazards += self._discs(bolt, me)
            elif bolt.homing and bolt.target == self._seat and not bolt.orbit:
                curved.append(bolt)
            else:
                hazards += self._discs(bolt, me)
        curved.sort(key=lambda bolt: distance(me, (bolt.x, bolt.y)))
        for bolt in curved[_MOST_FOLLOWED:]:
            hazards += self._discs(bolt, me)
        attacks = [
            self._blade_costs(bolt, casters[bolt.caster], me) if bolt.orbit else self._missile_costs(bolt, me)
            for bolt in curved[:_MOST_FOLLOWED]
        ]
        costs: list[float] = []
        for attack in (*attacks, *self._beam_costs(seen, me)):
            costs = costs or [0.0] * len(DIRECTIONS)
            for index, cost in enumerate(attack):
                costs[index] += cost
        return hazards, costs

    def _discs(self, bolt: _Bolt, me: Point) -> Iterator[Hazard]:
        # The bolt may be at one end of its swing, so the other end is up to twice the weave away.
        x, y, vx, vy = bolt[:4]
        size = (bolt.radius + bolt.weave, BOLT_MARGIN + bolt.weave, BOLT_WEIGHT)
        yield Hazard(x, y, vx, vy, *size)
        if bolt.radius in self._ricocheting and (
            rebound := self._navigator.rebound((x, y), (vx * _REBOUND_SECONDS, vy * _REBOUND_SECONDS))
        ):
            (wall_x, wall_y), (sign_x, sign_y) = rebound
            if self._navigator.sees(me, (wall_x, wall_y)):
                image = (wall_x + (x - wall_x) * sign_x, wall_y + (y - wall_y) * sign_y)
                yield Hazard(*image, vx * sign_x, vy * sign_y, *size)

    def _cost(self, gap: float, margin: float = BOLT_MARGIN, weight: float = BOLT_WEIGHT) -> float:
        """`gap` is from the edge of the attack to the centre of the bot."""
        nearness = max(1 - (gap - self._body.radius) / margin, 0.0)
        return nearness * nearness * weight

    def _missile_costs(self, missile: _Bolt, me: Point) -> Iterator[float]:
        """Lets the missile chase each walk. Only a late step aside, into its blind circle, makes it pass."""
        speed = distance((0.0, 0.0), (missile.vx, missile.vy))
        gain, steps = self._accelerations.get(missile.radius, 0.0) * _STEP, self._late_steps + _MISSILE_STEPS
        strides = [max(speed + gain * (step + 0.5), 0.0) * _STEP for step in range(steps)]
        if distance(me, (missile.x, missile.y)) > fsum(strides) + self._body.speed * steps * _STEP:
            return
        turn = cos_sin(min(missile.homing * _STEP, pi))
        past, ahead = np.array(strides[: self._late_steps]), np.array(strides[self._late_steps :])
        heading = unit(missile.vx, missile.vy, (1.0, 0.0))
        *now, _ = _chase(missile.x, missile.y, *heading, past, *turn, *me, 0.0, 0.0)
        is_near = distance(me, (now[0], now[1])) < fsum(strides[self._late_steps :])
        for step_x, step_y in self._steps:
            x, y, dx, dy, least = _chase(now[0], now[1], now[2], now[3], ahead, *turn, *me, step_x, step_y)
            to_x, to_y = unit(me[0] + step_x * _MISSILE_STEPS - x, me[1] + step_y * _MISSILE_STEPS - y)
            is_chased = is_near and dx * to_x + dy * to_y > _ON_ITS_NOSE
            yield self._cost(least - missile.radius - missile.weave) + _STILL_CHASED * is_chased

    def _blade_costs(self, blade: _Bolt, caster: list[float], me: Point) -> Iterator[float]:
        """Follows the blade round its caster. One that is still moving out counts as on its ring."""
        x, y, vx, vy = caster
        out_x, out_y = unit(blade.x - x, blade.y - y, (1.0, 0.0))
        turn_rate, path = distance((0.0, 0.0), (blade.vx, blade.vy)) / blade.orbit, []
        for step in range(1, _BLADE_STEPS + 1):
            seconds = self._late + step * _STEP
            cos, sin = cos_sin(turn_rate * seconds)
            dx, dy = (out_x * cos - out_y * sin) * blade.orbit, (out_x * sin + out_y * cos) * blade.orbit
            path.append((x + vx * seconds + dx, y + vy * seconds + dy))
        for dx, dy in self._steps:
            walk = [(me[0] + dx * step, me[1] + dy * step) for step in range(1, _BLADE_STEPS + 1)]
            least = min(map(distance, path, walk))
            yield self._cost(least - blade.radius - blade.weave)

    def _beam_costs(self, seen: Snapshot, me: Point) -> Iterator[list[float]]:
        """A beam cannot be dodged once it is fired, so the bot must be off its line when the warning ends."""
        for shape, x, y, length, dx, dy, spread, progress in seen.telegraphs.tolist() if self._beams else ():
            if shape == FAN and (beam := self._beams.get(length)):
                seconds = min(max((1 - progress) * beam.windup - self._late, _SHORTEST_WALK), self._late)
                walk = self._body.speed * seconds
                places = [(me[0] - x + to_x * walk, me[1] - y + to_y * walk) for to_x, to_y in DIRECTIONS]
                rays = [turned(dx, dy, angle) for angle in fan(beam.rays, spread)]
                gaps = (min(_gap_to_ray(place, ray, length) for ray in rays) for place in places)
                yield [self._cost(gap - beam.radius, _BEAM_MARGIN, _BEAM_WEIGHT) for gap in gaps]


def warm_up_flights() -> None:
    _chase(0, 0, 1, 0, np.ones(1), 1, 0, 0, 0, 0, 0)


def _gap_to_ray(place: Point, ray: Point, length: float) -> float:
    along = min(max(place[0] * ray[0] + place[1] * ray[1], 0.0), length)
    return distance(place, (ray[0] * along, ray[1] * along))


@tick_kernel
def _chase(
    x: float,
    y: float,
    dx: float,
    dy: float,
    strides: Floats,
    cos: float,
    sin: float,
    me_x: float,
    me_y: float,
    step_x: float,
    step_y: float,
) -> tuple[float, float, float, float, float]:
    """Flies a missile one stride after each step of the bot. `cos` and `sin` are those of a stride's turn.

    Returns its last place and heading, and how near it came.
    """
    least = inf
    for step in range(1, len(strides) + 1):
        stride, prey_x, prey_y = strides[step - 1], me_x + step_x * step, me_y + step_y * step
        to_x, to_y = prey_x - x, prey_y - y
        gap = max(sqrt(to_x * to_x + to_y * to_y), 1e-9)
        if dx * to_x + dy * to_y >= cos * gap:
            dx, dy = to_x / gap, to_y / gap
        else:
            side = sin if dx * to_y - dy * to_x >= 0 else -sin
            dx, dy = dx * cos - dy * side, dx * side + dy * cos
        x, y = x + dx * stride, y + dy * stride
        least = min(least, sqrt((prey_x - x) * (prey_x - x) + (prey_y - y) * (prey_y - y)))
    return x, y, dx, dy, least
