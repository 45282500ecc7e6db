"""Starts spell effects from events. `effects/by_event.py` says which event calls which function."""

from bisect import bisect_left
from cmath import phase, rect
from math import tau

import numpy as np

from game.gfx import palette
from game.gfx.palette import Colour
from game.render.magic import recipes
from game.render.magic.elements import element
from game.render.magic.floor import Blast, Celebration
from game.render.magic.layers import Magic
from game.render.raster.pixels import CROWD
from game.sim.core import events
from game.sim.core.pool import Record, Records
from game.sim.io.snapshot import Snapshot

_SIZE = 10.0  # The size of an ordinary burst, in world pixels.
_LARGEST_IMPACT, _LARGEST_BLAST = 17.0, 22.0
_FAINT = 0.35
_MUZZLE_PER_RADIUS = 1.7  # How far from the player's middle the flash starts.
_MUZZLE_REACH = 80.0  # A new bullet within this distance of a player counts as cast by them.
_PIECE_LENGTH, _PIECES = 34.0, (16, 64)  # Of a breaking leash ring. The second is their least and most.
_CRACK_DELAY, _CRACK_TICKS = 5, 16  # Before the ring starts to break, and until the crack has gone round.


def _place(row: Record) -> complex:
    return complex(row["x"], row["y"])


def _pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def _find(table: Records, id_: int) -> Record | None:
    row = bisect_left(table["id"], id_)
    return table[row] if row < len(table) and table[row]["id"] == id_ else None


def _element_name(number: int, snapshot: Snapshot) -> str:
    return snapshot.scenery.elements[number] if 0 <= number < len(snapshot.scenery.elements) else ""


def _tint(name: str) -> int:
    return palette.packed(palette.element_colour(name))


def _cast_element(magic: Magic, at: complex, snapshot: Snapshot) -> str:
    """A cast's event names no element, so it is that of the nearest new bolt or beam."""
    bullets, old = snapshot.bullets, (magic.before or snapshot).bullets
    new = bullets[bisect_left(bullets["id"], old[-1]["id"] + 1) if len(old) else 0 :]
    for rows, is_cast, column in (
        (new, new["hostile"] == 0, "element"),
        (snapshot.events, snapshot.events["type"] == events.BEAM, "detail"),
    ):
        gaps = np.where(is_cast, np.hypot(rows["x"] - at.real, rows["y"] - at.imag), np.inf)
        if len(gaps) and gaps.min() < _MUZZLE_REACH:
            return _element_name(rows[column][gaps.argmin()], snapshot)
    return ""


def muzzle_flash(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    player = _find(snapshot.players, event["player"])
    name = _cast_element(magic, _place(event), snapshot)
    if player is not None and element(name).bolt:
        angle = phase(complex(player["aim_x"], player["aim_y"]))
        at = _place(player) + rect(_MUZZLE_PER_RADIUS * player["radius"], angle)
        magic.impacts.add(recipes.MUZZLE, _pair(at), _tint(name), snapshot.tick - 1, _SIZE, angle)


def _contact(magic: Magic, event: Record, snapshot: Snapshot) -> tuple[complex, float, float]:
    """Returns where a hit's bolt touched the enemy, its direction and its radius.

    A beam hits the middle, and so does every bolt of a great crowd.
    """
    at, before = _place(event), magic.before or snapshot
    bullet = _find(before.bullets, event["bullet"]) if len(before.bullets) < CROWD else None
    if bullet is None or (enemy := _find(before.enemies, event["enemy"])) is None:
        return at, float(event["bullet"] % 7), 0.0
    at += rect(0.8 * before.scenery.looks[enemy["kind"]].radius, phase(_place(bullet) - at))
    return at, phase(complex(bullet["vx"], bullet["vy"])), float(bullet["radius"])


def impact(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    is_head_on = event["flag"] and magic.head_on_allowance.take(snapshot.tick)
    if not (magic.hit_allowance.take(snapshot.tick) or is_head_on):
        return
    name, (at, angle, radius) = _element_name(event["detail"], snapshot), _contact(magic, event, snapshot)
    size = min(max(_SIZE, 1.1 * radius), _LARGEST_IMPACT)
    magic.impacts.add(element(name).impact, _pair(at), _tint(name), snapshot.tick - 1, size, angle)
    if is_head_on:
        gold = palette.packed(palette.GOLD)
        magic.highlights.add(recipes.HEAD_ON, _pair(at), gold, snapshot.tick - 1, _SIZE, angle)
        magic.blasts.append(Blast(_pair(at), 4.6 * _SIZE, palette.GOLD, snapshot.tick, 0.6))


def fizzle(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    name = _element_name(event["detail"], snapshot)
    if element(name).bolt and len(snapshot.bullets) < CROWD and magic.fizzle_allowance.take(snapshot.tick):
        magic.debris.add(recipes.FIZZLE, _pair(_place(event)), _tint(name), snapshot.tick - 1, 0.7 * _SIZE)


def blast(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    """Past the allowance a blast is only a faint disc, unless it is an enemy's."""
    at, radius = _pair(_place(event)), float(event["amount"])
    name = _element_name(event["detail"], snapshot)
    has_room = magic.blast_allowance.take(snapshot.tick)
    strength = 1.0 if has_room or name == "hostile" else _FAINT
    magic.blasts.append(Blast(at, radius, palette.element_colour(name), snapshot.tick, strength, has_room))
    if has_room and name != "hostile":
        size = min(radius / 10, _LARGEST_BLAST / 2)
        magic.debris.add(recipes.BLAST, at, _tint(name), snapshot.tick - 1, size, float(snapshot.tick))


def enemy_slam(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    at, radius = _pair(_place(event)), float(event["amount"])
    magic.blasts.append(Blast(at, radius, palette.DANGER, snapshot.tick, 0.8))
    if magic.blast_allowance.take(snapshot.tick):
        magic.debris.add(recipes.SLAM, at, 0, snapshot.tick - 1, min(radius / 10, _LARGEST_BLAST))


def _status(event: Record, snapshot: Snapshot) -> tuple[str, Colour]:
    marks, place = snapshot.scenery.marks, event["detail"]
    if 0 <= place < len(marks):
        return marks[place].glyph, palette.unpacked(marks[place].colour)
    return "", palette.TEXT


def reaction(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    if magic.reaction_allowance.take(snapshot.tick):
        glyph, colour = _status(event, snapshot)
        what = recipes.REACTIONS.get(glyph, recipes.USUAL_REACTION)
        magic.impacts.add(what, _pair(_place(event)), palette.packed(colour), snapshot.tick - 1, _SIZE)


def spread(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    at, colour = _pair(_place(event)), _status(event, snapshot)[1]
    magic.blasts.append(Blast(at, float(event["amount"]), colour, snapshot.tick, _FAINT / 2, is_lit=False))


def celebrate(magic: Magic, event: Record, snapshot: Snapshot) -> None:
    """Starts an interception. The picture is knocked the way of the blow: against the enemy's walk home."""
    at, tick = _place(event), snapshot.tick
    enemy = _find((magic.before or snapshot).enemies, event["enemy"])
    ring = np.zeros((0, 5))
    if enemy is not None and enemy["leash"] > 0:
        home = complex(enemy["home_x"], enemy["home_y"])
        magic.punch(rect(1, phase(at - home)), tick)
        ring = _break_ring(magic, home, float(enemy["leash"]), phase(at - home), snapshot)
    magic.celebrations.append(Celebration(_pair(at), tick, ring))
    magic.highlights.add(recipes.INTERCEPTION, _pair(at), palette.packed(palette.GOLD), tick - 1, _SIZE)


def _break_ring(magic: Magic, home: complex, leash: float, angle: float, snapshot: Snapshot) -> Records:
    """Cracks the ring both ways from `angle`, and returns its pieces.

    A ring that still holds another enemy only glints, since it still counts.
    """
    others = snapshot.enemies
    is_held = ((others["home_x"] + 1j * others["home_y"] == home) & (others["leash"] == leash)).any()
    count = int(min(max(tau * leash / _PIECE_LENGTH, _PIECES[0]), _PIECES[1]))
    turns = np.linspace(-0.5, 0.5, count + 1)
    corners = home + leash * np.exp(1j * (angle + tau * turns))
    starts, ends = corners[:-1], corners[1:]
    breaks = snapshot.tick + _CRACK_DELAY + _CRACK_TICKS * abs(turns[:-1] + turns[1:])
    for number, (middle, tick) in enumerate(
        zip(((starts + ends) / 2).tolist(), breaks.tolist(), strict=True)
    ):
        what = recipes.RING_GLINT if is_held else recipes.RING_PIECE
        colour = palette.packed(palette.GOLD if number % 3 == 0 else palette.LEASH)
        magic.highlights.add(what, _pair(middle), colour, tick, _SIZE, phase(middle - home))
    return np.column_stack((starts.real, starts.imag, ends.real, ends.imag, breaks))
