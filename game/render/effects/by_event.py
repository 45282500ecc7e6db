"""What each event shows. To add a drawn effect, add a row to the table `_EFFECTS`."""

from collections.abc import Sequence

import numpy as np

from game import limits
from game.gfx import palette
from game.gfx.palette import Colour
from game.i18n import N_
from game.render.effects.kinds import LARGE_RADIUS, Burst, Damage, Effect, If, Label, Ring, Shake, place_of
from game.render.effects.particles import MOST_SHAKE, Particles
from game.render.world.camps import CHEST_OFFSET
from game.sim.core import events
from game.sim.core.pool import Record
from game.sim.io.snapshot import Snapshot


def _element(event: Record, snapshot: Snapshot) -> Colour:
    elements = snapshot.scenery.elements
    return palette.element_colour(elements[event["detail"]] if 0 <= event["detail"] < len(elements) else "")


def _status(event: Record, snapshot: Snapshot) -> Colour:
    marks, place = snapshot.scenery.marks, event["detail"]
    return palette.unpacked(marks[place].colour) if 0 <= place < len(marks) else palette.TEXT


def _dim_status(event: Record, snapshot: Snapshot) -> Colour:
    return palette.mix(_status(event, snapshot), palette.PANEL, 0.7)


def _seat(event: Record, snapshot: Snapshot) -> Colour:
    return palette.seat_colour(int(event["player"]))


def _explode_enemy(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    look = snapshot.scenery.looks[event["detail"]]
    colour = palette.CREATURES.get(look.sprite, palette.TEXT)
    Burst(colour, round(min(look.radius, 60)), 5 * look.radius)(particles, event, snapshot)
    Ring(colour, 2.4 * look.radius)(particles, event, snapshot)
    if look.radius >= LARGE_RADIUS:
        particles.ground_shake.start(look.radius / 8, snapshot.tick)


def _show_healing(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.labels.add_heal(place_of(event), snapshot.tick, float(event["amount"]))


def _hurt_own_screen(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.hurt_at[int(event["player"])] = snapshot.tick
    particles.hurt_shakes[int(event["player"])].start(6, snapshot.tick)


def _grow_leash(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.growths.append((int(event["enemy"]), float(event["amount"]), snapshot.tick))


_HIT: list[Effect] = [Burst(_element, 4, reach=42), Damage(palette.TEXT, 15, right=42, down=6)]
_HEAD_ON: list[Effect] = [Burst(_element, 7, reach=60), Damage(palette.GOLD, 21, right=72, down=30)]
_BLAST: list[Effect] = [Ring(_element), Burst(_element, 8)]
_INTERCEPTION: list[Effect] = [
    Burst(palette.GOLD, 60, reach=340, life=54),
    Ring(palette.GOLD, 380, rays=True),
    Label(N_("INTERCEPTED!"), palette.GOLD, 34, life=110, above=82, lift=43),
    Label(N_("Bonus gold"), palette.GOLD, 17, life=110, above=82),
    Shake(MOST_SHAKE),
]

_EFFECTS: dict[int, Sequence[Effect]] = {
    events.HIT: [If("flag", _HEAD_ON, _HIT)],
    events.DAMAGE: [Damage(palette.WARNING, 13, right=-40, down=50)],
    events.KILL: [_explode_enemy, If("flag", _INTERCEPTION)],
    events.HEAL: [_show_healing],
    events.LEASH_BREAK: [Ring(palette.LEASH, 70)],
    events.WITHDRAW: [Ring(palette.LEASH, 70)],
    events.SHRUG: [
        Ring(palette.DIM, 48),
        Label(N_("Too far"), palette.LEASH, 17, life=42, above=44, throttled=True),
    ],
    events.HURT: [_hurt_own_screen, Burst(palette.DANGER, 12, reach=70)],
    events.DEATH: [_hurt_own_screen, Burst(palette.DANGER, 12, reach=70)],
    events.BLAST: _BLAST,
    events.SLAM: [If("player", _BLAST, [Ring(palette.DANGER), Burst(palette.DANGER, 24), Shake(4)])],
    events.DASH: [If("player", [Burst(palette.WHITE, 8, reach=34)], [Burst(palette.DIM, 4, reach=34)])],
    events.LOOT: [
        Burst(palette.GOLD, 40, reach=130, above=CHEST_OFFSET),
        Label(N_("A card for your bag"), palette.GOLD, 18, life=120, above=70),
    ],
    events.GROW: [_grow_leash, Label(N_("Its territory grows"), palette.LEASH, 20, life=110, above=-110)],
    events.BLOCK: [
        Burst(palette.STEEL, 5, reach=46),
        Label(N_("Blocked"), palette.STEEL, 17, life=42, above=30, throttled=True),
    ],
    events.FLAG_TAKEN: [Ring(palette.FLAG, 70)],
    events.FLAG_DROPPED: [Ring(palette.FLAG, 70)],
    events.FLAG_HOME: [Ring(palette.FLAG, 70)],
    events.REVIVE: [
        Ring(palette.HEAL, 120),
        Burst(palette.HEAL, 24, reach=110),
        Label(N_("Revived!"), palette.HEAL, 20, life=80, above=64),
    ],
    events.LEAVE: [Ring(_seat, 60)],
    events.REJOIN: [Ring(_seat, 60)],
    events.PHASE: [
        Ring(palette.WARNING, 160),
        Ring(palette.WARNING, 300),
        Label(N_("It grows fiercer!"), palette.WARNING, 26, life=110, above=110),
        Shake(MOST_SHAKE),
    ],
    events.REACTION: [Burst(_status, 12, reach=70)],
    events.SPREAD: [Ring(_dim_status)],
}

# How many events of one type are shown per tick. More would only be noise.
_USUAL_LIMIT = 24
_LIMITS = {
    events.HIT: 4, events.DAMAGE: 4, events.REACTION: 4, events.SHRUG: 2, events.BLOCK: 2, events.SPREAD: 1,
    events.HURT: limits.PLAYERS, events.DEATH: limits.PLAYERS,
}  # fmt: skip


def react(particles: Particles, snapshot: Snapshot) -> None:
    """Starts the effects of the snapshot's events."""
    if not len(snapshot.events):
        return
    types = snapshot.events["type"]
    particles.flash(snapshot.events["enemy"][types == events.HIT], snapshot.tick)
    for event_type in np.flatnonzero(np.bincount(types)).tolist():
        if effects := _EFFECTS.get(event_type):
            for row in np.flatnonzero(types == event_type)[: _LIMITS.get(event_type, _USUAL_LIMIT)].tolist():
                for effect in effects:
                    effect(particles, snapshot.events[row], snapshot)
