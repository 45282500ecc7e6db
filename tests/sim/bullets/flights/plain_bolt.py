"""A slow, plain reading of the ways of flying. It shares no code with the kernels.

Points and directions are complex numbers, and turns are angles. A foe or a caster is a `Body`.
"""

from cmath import phase, rect
from math import asin, ceil, inf, pi, sin, sqrt
from typing import NamedTuple

CLOSE = 0.01  # px. Nearer than this to a border between two outcomes, rounding may decide.


class TooCloseToCallError(Exception):
    """The rules allow more than one outcome, such as at the very tip of a corner."""


class Body(NamedTuple):
    id: int
    at: complex
    radius: float


def steps(seconds):
    return max(round(seconds * 60), 1)


def first_side(walls, start, move):
    """The share of a move at which it first enters a wall, that side's normal, and how far its end is."""
    found = (inf, 0, inf)
    for x, y, width, height in walls:
        if min(start.real - x, x + width - start.real, start.imag - y, y + height - start.imag) > 1e-9:
            return 0.0, 0, 0.0
        middle = complex(x + width / 2, y + height / 2)
        for normal, depth, length in (
            (1, width, height),
            (-1, width, height),
            (1j, height, width),
            (-1j, height, width),
        ):
            # Seen from the middle of the side, with the real axis pointing out of the wall.
            begin, way = (start - middle) / normal - depth / 2, move / normal
            if way.real < 0 and -1e-9 <= begin.real <= -way.real:
                share = max(begin.real / -way.real, 0)
                to_end = length / 2 - abs((begin + way * share).imag)
                if to_end >= 0 and share < found[0]:
                    found = (share, normal, to_end)
    return found


def touch(start, move, centre, reach):
    """The share of a move at which it first comes within `reach` of a point, or infinity."""
    if abs(abs(centre - start) - reach) < 1e-9 and ((centre - start) * move.conjugate()).real <= 0:
        raise TooCloseToCallError  # It sets off from the very point of an earlier hit.
    if abs(centre - start) <= reach:
        return 0.0
    if not move:
        return inf
    seen = (centre - start) / move * abs(move)
    if abs(seen.imag) > reach:
        return inf
    share = (seen.real - sqrt(reach**2 - seen.imag**2)) / abs(move)
    return share if 0 <= share <= 1 else inf


class PlainBolt:
    def __init__(self, shot, at, heading, walls, size):
        self.shot, self.at, self.heading, self.speed = shot, at, heading, shot.speed
        width, height = size
        self.walls = walls
        self.solids = [*walls, (-9, -9, 9, height + 18), (width, -9, 9, height + 18)]
        self.solids += [(-9, -9, width + 18, 9), (-9, height, width + 18, 9)]
        self.bounces, self.pierces, self.ricochets = shot.bounce, shot.pierce, shot.ricochet
        self.beam_left, self.age, self.lock, self.caster = shot.beam, 0, None, None
        self.state = "opening" if shot.orbit else "free"
        self.hit_at = {}  # The id of each foe that it remembers, and its own age at that hit.
        self.swing, self.side = 0, 1
        self.has_ended = False

    @property
    def is_orbiting(self):
        return self.state in ("opening", "circling")

    @property
    def is_tied(self):
        return self.is_orbiting or self.state == "homeward"

    def tick(self, foes, caster):
        """`caster` is None if they are gone. Leaves the tick's `hits` and its count of `rebounds`."""
        self.foes, self.hits, self.rebounds = foes, [], 0
        self._step(caster)
        while self.shot.beam and not self.has_ended:
            self._step(caster)

    def _step(self, caster):
        shot = self.shot
        self.age += 1
        self._change_state(caster)
        if shot.rehit and shot.pierce:
            self.hit_at = {id_: age for id_, age in self.hit_at.items() if self.age - age < steps(shot.rehit)}
        self._steer()
        self.speed = max(self.speed + shot.acceleration / 60, 0)
        length = min(max(self.speed / 60, 1), self.beam_left) if shot.beam else self.speed / 60
        move = self._along_orbit(length) if self.is_orbiting else self.heading * length
        swing = self.heading * 1j * self.side * shot.weave * sin(2 * pi * self.age / (60 * shot.weave_period))
        move, self.swing = move + swing - self.swing, swing
        self.beam_left -= length * self._fly(move)
        self.has_ended |= self.beam_left < 1e-6 if shot.beam else self.age >= steps(shot.lifetime)

    def _change_state(self, caster):
        shot = self.shot
        if self.state == "stray" or not (shot.orbit or shot.turn_back):
            return
        self.caster = caster or self.caster
        if not caster:
            self._release("stray")
        elif shot.turn_back and self.age > steps(shot.turn_back) and self.state != "homeward":
            self._release("homeward")
            self.hit_at = {}
        elif self.state == "opening" and self.age > self._opening_steps():
            self.state, self.heading = "circling", self.heading * 1j

    def _release(self, state):
        if self.is_orbiting and self.caster:
            way = self.at - self.caster.at
            if (share := first_side(self.solids, self.caster.at, way)[0]) <= 1:
                self.at = self.caster.at + way * max(share - 0.01 / abs(way), 0)
        self.state, self.lock = state, None

    def _opening_steps(self):
        return min(ceil(self.shot.orbit / (self.shot.speed / 60) - 1e-9), 30)

    def _along_orbit(self, length):
        radius, course = self.shot.orbit, self.at - self.swing
        if self.state == "opening":
            return (self.caster.at + self.heading * radius - course) / (self._opening_steps() - self.age + 1)
        self.heading *= rect(1, min(2 * asin(min(length / (2 * radius), 1)), pi / 3))
        return self.caster.at + self.heading / 1j * radius - course

    def _steer(self):
        """An orbit wins, then the way home, then a lock, then the curve."""
        shot, course = self.shot, self.at - self.swing
        if self.state == "homeward":
            radius = min(10, abs(self.caster.at - course) / 4)
            if radius < CLOSE:
                raise TooCloseToCallError
            self._turn_to(self.caster.at - course, 2 * asin(min(max(self.speed / 60, 1) / (2 * radius), 1)))
        elif self.state == "free":
            locked = next((foe for foe in self.foes if foe.id == self.lock), None)
            if not locked and shot.homing and self._may_lock():
                is_cut_off = first_side(self.solids, self.at, -self.swing)[0] <= 1
                locked = self._nearest(self.at if is_cut_off else course, shot.homing_range)
            self.lock = locked.id if locked else None
            if locked:
                self._turn_to(locked.at - course, shot.homing / 60)
            else:
                self.heading *= rect(1, shot.curve / 60)

    def _may_lock(self):
        return self.age > round(self.shot.homing_delay * 60)

    def _turn_to(self, way, most):
        wanted = phase(way / self.heading)
        if 0 < most < pi and abs(wanted) > pi - 1e-6:
            raise TooCloseToCallError
        self.heading *= rect(1, max(-most, min(most, wanted)))

    def _sees(self, at, foe):
        way = foe.at - at
        return first_side(self.walls, at, rect(max(abs(way) - foe.radius, 0), phase(way)))[0] > 1

    def _nearest(self, at, limit):
        near = [foe for foe in self.foes if foe.id not in self.hit_at and abs(foe.at - at) <= limit]
        near.sort(key=lambda foe: abs(foe.at - at))
        return next((foe for foe in near if self._sees(at, foe)), None)

    def _fly(self, move):
        """Makes a move, mirrored at each wall, and returns the share of it that was flown."""
        left = 1.0
        while True:
            start, home = self.at, inf
            wall, normal, to_corner = (
                (inf, 0, 0) if self.is_orbiting else first_side(self.solids, start, move)
            )
            if self.state == "homeward":
                home = touch(start, move, self.caster.at, self.caster.radius + self.shot.radius)
            stop = min(wall, home, 1)
            if home == 0 and any(self._reached(start, move, foe) == 0 for foe in self.foes):
                raise TooCloseToCallError  # It touches its caster and a foe at the same moment.
            if (stopped_at := self._hit_along(start, move, stop)) is not None:
                return 1 - left * (1 - stopped_at)
            self.at, left = start + move * stop, left * (1 - stop)
            if wall > 1 and home > 1:
                return 1.0
            if home < wall or not self.ricochets:
                self.has_ended = True
                return 1 - left
            if to_corner < CLOSE or (left < 1 - stop and abs(move) * stop < CLOSE):
                raise TooCloseToCallError
            move, self.heading, self.swing = (
                -(each / normal).conjugate() * normal
                for each in (move * (1 - stop), self.heading, self.swing)
            )
            self.side, self.lock = -self.side, None
            self.ricochets, self.rebounds = self.ricochets - 1, self.rebounds + 1

    def _reached(self, start, move, foe):
        """It hits as it comes in reach or, if a wall hides the foe there, where it passes closest."""
        first = touch(start, move, foe.at, foe.radius + self.shot.radius)
        if first > 1:
            return inf
        for share in (first, max(first, min(((foe.at - start) / move).real, 1)) if move else first):
            if self._sees(self.caster.at if self.is_orbiting else start + move * share, foe):
                return share
        return inf

    def _hit_along(self, start, move, stop):
        """Returns the share at which a last hit or a bounce stopped it, or None."""
        met = [(self._reached(start, move, foe), foe.id) for foe in self.foes if foe.id not in self.hit_at]
        for share, id_ in sorted(pair for pair in met if pair[0] <= stop):
            self.at, self.hit_at[id_] = start + move * share, self.age
            self.hits.append(id_)
            if self.lock == id_:
                self.lock = None
            if self.bounces and self.is_tied:
                self.bounces -= 1
            elif self.bounces and (other := self._nearest(self.at, self.shot.bounce_range)):
                self.bounces -= 1
                self.heading, self.swing = rect(1, phase(other.at - self.at)), 0
                self.lock = other.id if self._may_lock() else None
                return share
            elif self.pierces:
                self.pierces -= 1
            else:
                self.has_ended = True
                return share
        return None
