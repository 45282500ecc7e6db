"""Events turned into sparks, rings, numbers, flashes and shake. None of it touches the simulation."""

from collections import defaultdict, deque
from collections.abc import Callable
from math import cos, sin
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.content import limits
from game.i18n import N_
from game.recording.view import Lens
from game.render import labels, palette, shapes
from game.render.markings import CHEST_OFFSET
from game.render.palette import Colour
from game.render.sparks import Sparks
from game.sim.core import events
from game.sim.core.pool import Ints, Record
from game.sim.snapshot import Snapshot

_RING_TICKS, _FLASH_TICKS, _SHAKE_TICKS = 20, 3, 12
_MOST_RINGS = 24
_MOST_SHAKE = 8.0
_FLASH_SLOTS = 2**15
_LONG_AGO = -99


class Ring(NamedTuple):
    """A ring that spreads to `radius` as it fades."""

    at: tuple[float, float]
    radius: float
    colour: Colour
    born: int


class Shake:
    """The strongest recent jolt, dying away. Its strength is in units."""

    def __init__(self) -> None:
        self._strength, self._since = 0.0, 0

    def jolt(self, strength: float, tick: int) -> None:
        if strength > self.strength_at(tick):
            self._strength, self._since = min(strength, _MOST_SHAKE), tick

    def strength_at(self, now: float) -> float:
        return self._strength * min(max(1 - (now - self._since) / _SHAKE_TICKS, 0.0), 1.0)


class Particles:
    """What recent events have left to be drawn. Being hurt is kept by seat, since only that seat feels it."""

    def __init__(self) -> None:
        self.sparks = Sparks()
        self.labels = labels.Labels()
        self.rings = deque[Ring](maxlen=_MOST_RINGS)
        self.ground_shake = Shake()
        self.hurt_shakes = defaultdict[int, Shake](Shake)
        self.hurt_at = defaultdict[int, int](lambda: _LONG_AGO)
        self._flashed_at = np.full(_FLASH_SLOTS, _LONG_AGO, np.int64)  # By enemy id, wrapping.

    def take(self, snapshot: Snapshot) -> None:
        if not len(snapshot.events):
            return
        types = snapshot.events["type"]
        self._flash(snapshot.events["enemy"][types == events.HIT], snapshot.tick)
        for event_type in np.flatnonzero(np.bincount(types)).tolist():
            if reaction := _REACTIONS.get(event_type):
                for row in np.flatnonzero(types == event_type)[: reaction.most_a_tick].tolist():
                    reaction.handler(self, snapshot.events[row], snapshot)

    def flashing(self, ids: Ints, tick: int) -> NDArray[np.bool_]:
        return np.less(tick - self._flashed_at[ids % _FLASH_SLOTS], _FLASH_TICKS)

    def shake(self, now: float, seat: int, scale: float) -> tuple[int, int]:
        strength = scale * max(self.ground_shake.strength_at(now), self.hurt_shakes[seat].strength_at(now))
        return round(strength * sin(now * 2.1)), round(strength * cos(now * 2.9))

    def draw_rings(self, surface: pygame.Surface, lens: Lens, now: float) -> None:
        for ring in self.rings:
            if (left := min(1 - (now - ring.born) / _RING_TICKS, 1.0)) > 0:
                at, radius = lens.to_screen(*ring.at), ring.radius * lens.zoom * (1 - left**4)
                shapes.ring(
                    surface, at, radius, ring.colour, width=1 + 5 * left, opacity=left, scale=lens.scale
                )

    def _flash(self, ids: Ints, tick: int) -> None:
        """With a gap between flashes, or an enemy under steady fire would stay white."""
        slots = ids % _FLASH_SLOTS
        self._flashed_at[slots[tick - self._flashed_at[slots] > 3 * _FLASH_TICKS]] = tick


def _place(event: Record, above: float = 0) -> tuple[float, float]:
    return float(event["x"]), float(event["y"]) - above


def _element_colour(event: Record, snapshot: Snapshot) -> Colour:
    return palette.element_colour(snapshot.stage.elements[event["detail"]])


def _count_damage(particles: Particles, event: Record, style: labels.NumberStyle, tick: int) -> None:
    enemy, amount = int(event["enemy"]), float(event["amount"])
    particles.labels.add_damage(_place(event), style, tick, enemy=enemy, amount=amount)


def _on_hit(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    head_on, colour = event["flag"], _element_colour(event, snapshot)
    count, reach = (7, 60) if head_on else (4, 42)
    particles.sparks.burst(_place(event), colour, snapshot.tick, count=count, reach=reach)
    _count_damage(particles, event, labels.HEAD_ON if head_on else labels.HIT, snapshot.tick)


def _on_damage(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    _count_damage(particles, event, labels.OTHER_DAMAGE, snapshot.tick)


def _on_kill(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    look, at, tick = snapshot.stage.looks[event["detail"]], _place(event), snapshot.tick
    colour, intercepted = palette.CREATURES[look.sprite], event["flag"]
    particles.sparks.burst(at, colour, tick, count=round(min(look.radius, 60)), reach=5 * look.radius)
    particles.rings.append(Ring(at, 2.4 * look.radius, colour, tick))
    particles.ground_shake.jolt(look.radius / 8, tick)
    if intercepted:
        particles.sparks.burst(at, palette.GOLD, tick, count=70, reach=260, life=44)
        particles.rings.extend(Ring(at, radius, palette.GOLD, tick) for radius in (130, 220))
        particles.labels.announce(_place(event, above=82), N_("INTERCEPTED!"), tick, size=34, life=110, above=43)
        particles.labels.announce(_place(event, above=82), N_("Bonus gold"), tick, size=17, life=110)
        particles.ground_shake.jolt(_MOST_SHAKE, tick)


def _on_heal(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.labels.add_heal(_place(event), snapshot.tick, float(event["amount"]))


def _on_retreat(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.rings.append(Ring(_place(event), 70, palette.LEASH, snapshot.tick))


def _on_shrug(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.rings.append(Ring(_place(event), 48, palette.DIM, snapshot.tick))
    particles.labels.add_shrug(_place(event, above=44), snapshot.tick)


def _on_hurt(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    seat = int(event["player"])
    particles.hurt_at[seat] = snapshot.tick
    particles.hurt_shakes[seat].jolt(6, snapshot.tick)
    particles.sparks.burst(_place(event), palette.DANGER, snapshot.tick, count=12, reach=70)


def _on_blast(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    at, radius, colour = _place(event), float(event["amount"]), _element_colour(event, snapshot)
    particles.rings.append(Ring(at, radius, colour, snapshot.tick))
    particles.sparks.burst(at, colour, snapshot.tick, count=8, reach=1.2 * radius)


def _on_slam(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    at, radius = _place(event), float(event["amount"])
    particles.rings.append(Ring(at, radius, palette.DANGER, snapshot.tick))
    particles.sparks.burst(at, palette.DANGER, snapshot.tick, count=24, reach=1.2 * radius)
    particles.ground_shake.jolt(4, snapshot.tick)


def _on_dash(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    colour, count = (palette.WHITE, 8) if event["player"] >= 0 else (palette.DIM, 4)
    particles.sparks.burst(_place(event), colour, snapshot.tick, count=count, reach=34)


def _on_loot(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    tick = snapshot.tick
    particles.sparks.burst(_place(event, above=CHEST_OFFSET), palette.GOLD, tick, count=40, reach=130)
    particles.labels.announce(_place(event, above=70), N_("A card for your bag"), tick, size=18, life=120)


class _Reaction(NamedTuple):
    """What one type of event leaves behind. Beyond `most_a_tick` of them, more would be noise."""

    handler: Callable[[Particles, Record, Snapshot], None]
    most_a_tick: int = 24


_REACTIONS = {
    events.HIT: _Reaction(_on_hit, most_a_tick=4),
    events.DAMAGE: _Reaction(_on_damage, most_a_tick=4),
    events.KILL: _Reaction(_on_kill),
    events.HEAL: _Reaction(_on_heal),
    events.LEASH_BREAK: _Reaction(_on_retreat),
    events.WITHDRAW: _Reaction(_on_retreat),
    events.SHRUG: _Reaction(_on_shrug, most_a_tick=2),
    events.HURT: _Reaction(_on_hurt, most_a_tick=limits.PLAYERS),
    events.DEATH: _Reaction(_on_hurt, most_a_tick=limits.PLAYERS),
    events.BLAST: _Reaction(_on_blast),
    events.SLAM: _Reaction(_on_slam),
    events.DASH: _Reaction(_on_dash),
    events.LOOT: _Reaction(_on_loot),
}
