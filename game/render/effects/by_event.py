"""What each type of event leaves to be drawn."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game import limits
from game.gfx import palette
from game.gfx.palette import Colour
from game.i18n import N_
from game.render.effects import labels
from game.render.effects.particles import MOST_SHAKE, Particles, Ring
from game.render.world.camps import CHEST_OFFSET
from game.sim.core import events
from game.sim.core.pool import Record
from game.sim.io.snapshot import Snapshot

# A smaller body's death shakes nothing, and in a crowd its damage is not written: neither would ever stop.
_LARGE, _CROWD = 12.0, 20


def react(particles: Particles, snapshot: Snapshot) -> None:
    if not len(snapshot.events):
        return
    types = snapshot.events["type"]
    particles.flash(snapshot.events["enemy"][types == events.HIT], snapshot.tick)
    for event_type in np.flatnonzero(np.bincount(types)).tolist():
        if reaction := _REACTIONS.get(event_type):
            for row in np.flatnonzero(types == event_type)[: reaction.most_a_tick].tolist():
                reaction.handler(particles, snapshot.events[row], snapshot)


def _place(event: Record, above: float = 0) -> tuple[float, float]:
    return float(event["x"]), float(event["y"]) - above


def _element_colour(event: Record, snapshot: Snapshot) -> Colour:
    elements = snapshot.scenery.elements
    return palette.element_colour(elements[event["detail"]] if 0 <= event["detail"] < len(elements) else "")


def _mark_colour(event: Record, snapshot: Snapshot) -> Colour:
    marks, place = snapshot.scenery.marks, event["detail"]
    return palette.unpacked(marks[place].colour) if 0 <= place < len(marks) else palette.TEXT


def _stands_out(snapshot: Snapshot, id_: int) -> bool:
    enemies = snapshot.enemies
    enemy = enemies[min(bisect_left(enemies["id"], id_), len(enemies) - 1)]
    return bool(enemy["id"] == id_ and snapshot.scenery.looks[enemy["kind"]].radius >= _LARGE)


def _count_damage(particles: Particles, event: Record, style: labels.NumberStyle, snapshot: Snapshot) -> None:
    enemy, amount = int(event["enemy"]), float(event["amount"])
    if len(snapshot.enemies) > _CROWD and not _stands_out(snapshot, enemy):
        return
    particles.labels.add_damage(_place(event), style, snapshot.tick, enemy=enemy, amount=amount)


def _on_hit(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    head_on, colour = event["flag"], _element_colour(event, snapshot)
    count, reach = (7, 60) if head_on else (4, 42)
    particles.sparks.burst(_place(event), colour, snapshot.tick, count=count, reach=reach)
    _count_damage(particles, event, labels.HEAD_ON if head_on else labels.HIT, snapshot)


def _on_damage(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    _count_damage(particles, event, labels.OTHER_DAMAGE, snapshot)


def _on_kill(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    look, at, tick = snapshot.scenery.looks[event["detail"]], _place(event), snapshot.tick
    colour, intercepted = palette.CREATURES.get(look.sprite, palette.TEXT), event["flag"]
    particles.sparks.burst(at, colour, tick, count=round(min(look.radius, 60)), reach=5 * look.radius)
    particles.rings.append(Ring(at, 2.4 * look.radius, colour, tick))
    if look.radius >= _LARGE:
        particles.ground_shake.jolt(look.radius / 8, tick)
    if intercepted:
        particles.sparks.burst(at, palette.GOLD, tick, count=60, reach=340, life=54)
        particles.flourishes.append(Ring(at, 380, palette.GOLD, tick))
        particles.labels.announce(
            _place(event, above=82), N_("INTERCEPTED!"), tick, size=34, life=110, above=43
        )
        particles.labels.announce(_place(event, above=82), N_("Bonus gold"), tick, size=17, life=110)
        particles.ground_shake.jolt(MOST_SHAKE, tick)


def _on_heal(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.labels.add_heal(_place(event), snapshot.tick, float(event["amount"]))


def _on_retreat(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.rings.append(Ring(_place(event), 70, palette.LEASH, snapshot.tick))


def _on_shrug(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.rings.append(Ring(_place(event), 48, palette.DIM, snapshot.tick))
    particles.labels.add_shrug(_place(event, above=44), snapshot.tick, N_("Too far"), palette.LEASH)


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
    if event["player"] >= 0:
        _on_blast(particles, event, snapshot)
        return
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


def _on_grow(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    tick = snapshot.tick
    particles.growths.append((int(event["enemy"]), float(event["amount"]), tick))
    particles.labels.announce(
        _place(event, above=-110), N_("Its territory grows"), tick, size=20, life=110, colour=palette.LEASH
    )


def _on_block(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.sparks.burst(_place(event), palette.STEEL, snapshot.tick, count=5, reach=46)
    particles.labels.add_shrug(_place(event, above=30), snapshot.tick, N_("Blocked"), palette.STEEL)


def _on_flag(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.rings.append(Ring(_place(event), 70, palette.FLAG, snapshot.tick))


def _on_phase(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    at, tick = _place(event), snapshot.tick
    particles.rings.extend(Ring(at, radius, palette.WARNING, tick) for radius in (160, 300))
    particles.labels.announce(
        _place(event, above=110), N_("It grows fiercer!"), tick, size=26, life=110, colour=palette.WARNING
    )
    particles.ground_shake.jolt(MOST_SHAKE, tick)


def _on_revive(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    at, tick = _place(event), snapshot.tick
    particles.rings.append(Ring(at, 120, palette.HEAL, tick))
    particles.sparks.burst(at, palette.HEAL, tick, count=24, reach=110)
    particles.labels.announce(
        _place(event, above=64), N_("Revived!"), tick, size=20, life=80, colour=palette.HEAL
    )


def _on_coming_or_going(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.rings.append(Ring(_place(event), 60, palette.seat_colour(int(event["player"])), snapshot.tick))


def _on_reaction(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    particles.sparks.burst(_place(event), _mark_colour(event, snapshot), snapshot.tick, count=12, reach=70)


def _on_spread(particles: Particles, event: Record, snapshot: Snapshot) -> None:
    colour = palette.mix(_mark_colour(event, snapshot), palette.PANEL, 0.7)
    particles.rings.append(Ring(_place(event), float(event["amount"]), colour, snapshot.tick))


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
    events.GROW: _Reaction(_on_grow),
    events.BLOCK: _Reaction(_on_block, most_a_tick=2),
    events.FLAG_TAKEN: _Reaction(_on_flag),
    events.FLAG_DROPPED: _Reaction(_on_flag),
    events.FLAG_HOME: _Reaction(_on_flag),
    events.REVIVE: _Reaction(_on_revive),
    events.LEAVE: _Reaction(_on_coming_or_going),
    events.REJOIN: _Reaction(_on_coming_or_going),
    events.PHASE: _Reaction(_on_phase),
    events.REACTION: _Reaction(_on_reaction, most_a_tick=4),
    events.SPREAD: _Reaction(_on_spread, most_a_tick=1),
}
