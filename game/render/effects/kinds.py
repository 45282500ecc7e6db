"""The kinds of effect that `by_event.py` lists. Each is plain data, and calling it starts the effect."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import copysign
from typing import Literal

from game.gfx.palette import Colour
from game.render.effects.labels import FloatingText
from game.render.effects.particles import LiveRing, Particles
from game.render.magic.layers import Magic
from game.sim.core.pool import Record
from game.sim.io.snapshot import Snapshot

# Small enemies show no damage numbers in a crowd, and never shake the screen, or neither would ever stop.
LARGE_RADIUS, _CROWD = 12.0, 20
_USUAL_RADIUS = 18.0  # The offsets of damage numbers clear a body of this size.

Effect = Callable[[Particles, Record, Snapshot], None]  # Each class below is an `Effect`.
Tint = Colour | Callable[[Record, Snapshot], Colour]


@dataclass(frozen=True)
class Burst:
    """Sparks that fly out from the event. Lengths are in world pixels, and lifetimes are in ticks."""

    colour: Tint
    sparks: int
    reach: float | None = None  # By default, a little beyond the radius that the event gives.
    life: int = 20
    above: float = 0

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        at, colour = place_of(event, self.above), _colour(self.colour, event, snapshot)
        reach = 1.2 * float(event["amount"]) if self.reach is None else self.reach
        particles.sparks.burst(at, colour, snapshot.tick, count=self.sparks, reach=reach, life=self.life)


@dataclass(frozen=True)
class Ring:
    """A ring that spreads from the event as it fades."""

    colour: Tint
    radius: float | None = None  # By default, the radius that the event gives.

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        radius = float(event["amount"]) if self.radius is None else self.radius
        particles.rings.append(
            LiveRing(place_of(event), radius, _colour(self.colour, event, snapshot), snapshot.tick)
        )


@dataclass(frozen=True)
class Label:
    """Words that rise and fade. They are translated when they are drawn."""

    words: str
    colour: Colour
    size: int
    life: int
    above: float
    lift: int = 0  # Extra height in design units, which keeps two lines apart at any zoom.
    throttled: bool = False  # For words that steady fire would repeat on every hit.
    delay: int = 0  # Ticks from the event until they appear.

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        x, y = place_of(event, self.above)
        born = snapshot.tick + self.delay
        text = FloatingText(x, y, born, self.life, self.colour, self.size, self.words, self.lift)
        particles.labels.add_words(text, self.throttled)


@dataclass(frozen=True)
class Damage:
    """The event's amount as a number. Each style has its own offset, which grows with a large body."""

    colour: Colour
    size: int
    right: float
    down: float

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        (x, y), enemy = place_of(event), int(event["enemy"])
        radius = radius_of(snapshot, enemy)
        if len(snapshot.enemies) <= _CROWD or radius >= LARGE_RADIUS:
            x += self.right + copysign(max(radius - _USUAL_RADIUS, 0), self.right)
            text = FloatingText(x, y + self.down, snapshot.tick, 42, self.colour, self.size)
            particles.labels.add_damage(text, enemy, float(event["amount"]))


@dataclass(frozen=True)
class Shake:
    """Shakes every player's screen by this many design units."""

    strength: float

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        particles.ground_shake.start(self.strength, snapshot.tick)


@dataclass(frozen=True)
class Spell:
    """One of the effects in `magic/starts.py`."""

    start: Callable[[Magic, Record, Snapshot], None]

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        self.start(particles.magic, event, snapshot)


@dataclass(frozen=True)
class If:
    """Chooses between two lists of effects: by the event's flag, or by whether the event names a player."""

    test: Literal["flag", "player"]
    then: Sequence[Effect]
    otherwise: Sequence[Effect] = ()

    def __call__(self, particles: Particles, event: Record, snapshot: Snapshot) -> None:
        holds = event["flag"] if self.test == "flag" else event["player"] >= 0
        for effect in self.then if holds else self.otherwise:
            effect(particles, event, snapshot)


def place_of(event: Record, above: float = 0) -> tuple[float, float]:
    return float(event["x"]), float(event["y"]) - above


def _colour(tint: Tint, event: Record, snapshot: Snapshot) -> Colour:
    return tint(event, snapshot) if callable(tint) else tint


def radius_of(snapshot: Snapshot, id_: int) -> float:
    """Returns 0 for an enemy that is gone."""
    row = bisect_left((enemies := snapshot.enemies)["id"], id_)
    is_there = row < len(enemies) and enemies["id"][row] == id_
    return snapshot.scenery.looks[enemies["kind"][row]].radius if is_there else 0.0
