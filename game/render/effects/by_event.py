"""What each event shows. To add a drawn effect, add a row to the table `_EFFECTS`."""

from collections.abc import Sequence

import numpy as np

from game import limits
from game.gfx import palette
from game.gfx.palette import Colour
from game.i18n import N_
from game.render.effects.deaths import colour_of
from game.render.effects.kinds import (
    LARGE_RADIUS,
    Burst,
    Damage,
    Effect,
    If,
    Label,
    Ring,
    Shake,
    Spell,
    place_of,
    radius_of,
)
from game.render.effects.particles import MOST_SHAKE, Particles
from game.render.magic import starts
from game.render.world.camps import CHEST_OFFSET
from game.sim.core import events
from game.sim.core.pool import Record
from game.sim.io.snapshot import Snapshot

_FEW_SPARKS = 3
_WIDEST_USUAL_BODY = 26.0  # A radius in world pixels.
_AFTER_THE_BURST = 24  # Ticks. A reward is named once the kill that earned it has been seen.


def _element(event: Record, snapshot: Snapshot) -> Colour:
    elements = snapshot.scenery.elements
    return palette.element_colour(elements[event["detail"]] if 0 <= event["detail"] < len(elements) else "")


def _seat(event: Record, snapshot: Snapshot) -> Colour:
    return palette.seat_colour(int(event["player"]))


def _explode_enemy(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    look = snapshot.scenery.looks[event["detail"]]
    colour = colour_of(look.sprite)
    is_large = look.radius >= LARGE_RADIUS  # Small ones die in heaps, where rings would make a scribble.
    sparks = round(min(look.radius, 60)) if is_large else _FEW_SPARKS
    Burst(colour, sparks, 5 * look.radius)(particles, event, snapshot)
    if is_large:
        Ring(colour, 2.4 * look.radius)(particles, event, snapshot)
        particles.ground_shake.start(look.radius / 8, snapshot.tick)


def _show_healing(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    (x, y), radius = place_of(event), radius_of(snapshot, int(event["enemy"]))
    x -= 3 * max(radius - _WIDEST_USUAL_BODY, 0)  # The number stands beside a boss, and not on it.
    particles.labels.add_heal((x, y), snapshot.tick, float(event["amount"]))


def _danger(event: Record, snapshot: Snapshot) -> palette.Colour:
    return palette.DANGER


def _hurt_own_screen(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.hurt_at[int(event["player"])] = snapshot.tick
    particles.hurt_shakes[int(event["player"])].start(6, snapshot.tick)


def _grow_leash(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.growths.append((int(event["enemy"]), float(event["amount"]), snapshot.tick))


_HIT: list[Effect] = [Damage(palette.TEXT, 15, right=42, down=6)]
_HEAD_ON: list[Effect] = [Damage(palette.GOLD, 21, right=72, down=30)]
_INTERCEPTION: list[Effect] = [
    Spell(starts.celebrate),
    Label(N_("INTERCEPTED!"), palette.GOLD, 34, life=110, above=82, lift=43),
    Label(N_("Bonus gold"), palette.GOLD, 17, life=110 - _AFTER_THE_BURST, above=82, delay=_AFTER_THE_BURST),
    Shake(MOST_SHAKE),
]

_EFFECTS: dict[int, Sequence[Effect]] = {
    events.CAST: [Spell(starts.muzzle_flash)],
    events.END: [Spell(starts.fizzle)],
    events.HIT: [Spell(starts.impact), If("flag", _HEAD_ON, _HIT)],
    events.DAMAGE: [Damage(palette.WARNING, 13, right=-40, down=50)],
    events.KILL: [If("flag", _INTERCEPTION, [_explode_enemy])],
    events.HEAL: [_show_healing],
    events.LEASH_BREAK: [Ring(palette.LEASH, 70)],
    events.WITHDRAW: [Ring(palette.LEASH, 70)],
    events.SHRUG: [
        Ring(palette.DIM, 48),
        Label(N_("Too far"), palette.LEASH, 17, life=42, above=44, throttled=True),
    ],
    events.HURT: [_hurt_own_screen, Burst(_danger, 12, reach=70)],
    events.DEATH: [_hurt_own_screen, Burst(_danger, 12, reach=70)],
    events.BLAST: [Spell(starts.blast)],
    events.SLAM: [If("player", [Spell(starts.blast)], [Spell(starts.enemy_slam), Shake(4)])],
    events.DASH: [If("player", [Burst(palette.WHITE, 8, reach=34)], [Burst(palette.DIM, 4, reach=34)])],
    events.LOOT: [
        Burst(palette.GOLD, 40, reach=130, above=CHEST_OFFSET),
        Label(N_("A card for your bag"), palette.GOLD, 18, life=120, above=70, delay=_AFTER_THE_BURST),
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
    events.PHASE: [Shake(MOST_SHAKE)],  # The rest is in `boss_scenes.py`.
    events.REACTION: [Spell(starts.reaction)],
    events.SPREAD: [Spell(starts.spread)],
    events.RICOCHET: [Burst(_element, 6, reach=54), Burst(palette.WHITE, 3, reach=30), Ring(_element, 14)],
}

# How many events of one type are shown per tick. More would only be noise.
_USUAL_LIMIT = 24
_LIMITS = {
    events.HIT: 4, events.DAMAGE: 4, events.REACTION: 4, events.SHRUG: 2, events.BLOCK: 2, events.SPREAD: 1,
    events.END: 1, events.BLAST: 6, events.CAST: limits.PLAYERS,
    events.RICOCHET: 6, events.HURT: limits.PLAYERS, events.DEATH: limits.PLAYERS,
}  # fmt: skip


def react(particles: Particles, snapshot: Snapshot) -> None:
    """Starts the effects of the snapshot's events."""
    particles.flash(snapshot.events, snapshot.tick)
    if not len(snapshot.events):
        return
    types = snapshot.events["type"].copy()  # A column is read many times faster on its own.
    for event_type in np.flatnonzero(np.bincount(types)).tolist():
        if effects := _EFFECTS.get(event_type):
            for row in np.flatnonzero(types == event_type)[: _LIMITS.get(event_type, _USUAL_LIMIT)].tolist():
                for effect in effects:
                    effect(particles, snapshot.events[row], snapshot)
