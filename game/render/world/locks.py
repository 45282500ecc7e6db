"""Draws the lines from bullets to what they have locked, and the marks around those bodies."""

from typing import NamedTuple

from game.jit.decorators import inlined, kernel, parallel_kernel
from game.jit.prefetch import prefetch
from game.render.raster.overdraw import SCREENS, length_seen
from game.render.raster.pixels import (
    AHEAD,
    CROWD,
    Canvas,
    first_prefetch_row,
    hairline,
    is_far,
    line,
    prefetch_rows,
)
from game.render.world.compact_bullets import FREE, HOMEWARD, ORBITING
from game.render.world.interpolation import place_of
from game.sim.core.pool import Floats, Ints, Records
from game.view import Lens

THREAT_STRENGTH = 2.2  # An enemy's lock line and circles are this much stronger, since red looks dark.
_STRONGEST_LOCK = 0.95
# Hundreds of bold lines would hide the fight. So about `_BOLD_LOCKS` stay bold, and any others are faint.
LOCK_OPACITY, FAINTEST_LOCK = 0.85, 0.3
_BOLD_LOCKS = 64  # A strong homing wand has up to 60 locks in a late wave.
_FADING_LOCKS = 16  # These are between bold and faint, so that no line flickers as the count changes.
_BOLD_WIDTH, _FAINT_WIDTH = 1.5, 1.0  # In design units.
_GOLDEN = 0.618034  # Its multiples spread evenly over 0 to 1, so each volley keeps some bold lines.
# Below this zoom a lock line is a few pixels long, and more lines than this are only a haze under the bolts.
_REMOTE_ZOOM, _MOST_REMOTE_LOCKS = 0.1, 4000


class Lockable(NamedTuple):
    """The enemies or the players, in screen pixels."""

    ids: Ints  # Sorted.
    at: Floats
    radii: Floats
    mark_colours: (
        Ints  # `draw_locks` sets the colour of a bullet that has locked the body. Otherwise it is -1.
    )


@inlined
def _row_of(ids: Ints, id_: int) -> int:
    """Finds the row of `id_` in the sorted `ids`. The first guess is right unless earlier enemies died."""
    row = min(id_ - ids[0], len(ids) - 1)
    if row <= 0 or ids[row] == id_:
        return max(row, 0)
    size, row = row + 1, 0
    while size > 1:
        row += size // 2 if ids[row + size // 2] <= id_ else 0
        size -= size // 2
    return row


@inlined
def _far_end(bodies: Lockable, id_: int, mark_colour: int) -> tuple[bool, tuple[float, float]]:
    """Returns whether the body with this id is there, and its place. Marks it, unless the colour is -1."""
    if not len(bodies.ids):
        return False, (0.0, 0.0)
    row = _row_of(bodies.ids, id_)
    if bodies.ids[row] == id_ and mark_colour >= 0:
        bodies.mark_colours[row] = mark_colour
    return bodies.ids[row] == id_, (bodies.at[0, row], bodies.at[1, row])


@inlined
def _lock_count(bullets: Records) -> int:
    """Returns the number of lock lines. A great crowd is slow to count, so each bullet counts as one."""
    if len(bullets) >= CROWD:
        return len(bullets)
    count = 0
    for bullet in bullets:
        count += bullet["tie"] != FREE and bullet["tie"] != ORBITING
    return count


@inlined
def _opacity_and_width(id_: int, lock_count: int) -> tuple[float, float]:
    rank = id_ * _GOLDEN % 1 * lock_count
    boldness = min(max(1 - (rank - _BOLD_LOCKS) / _FADING_LOCKS, 0.0), 1.0)
    opacity = FAINTEST_LOCK + (LOCK_OPACITY - FAINTEST_LOCK) * boldness
    return opacity, _FAINT_WIDTH + (_BOLD_WIDTH - _FAINT_WIDTH) * boldness


@parallel_kernel
def draw_locks(
    canvas: Canvas,
    bullets: Records,
    share: float,
    colours: Ints,
    enemies: Lockable,
    players: Lockable,
    lens: Lens,
) -> None:
    """Draws a line from each bullet to the foe that it has locked, or to the caster that it flies back to."""
    # Half of the pixel budget is given out per bullet, so that skipped lines are spread over the picture.
    pixels_left = SCREENS * canvas.width * canvas.height / 2
    allowance, next_row = pixels_left / max(len(bullets), 1), first_prefetch_row(canvas, len(bullets), lens)
    skipped_bits = 0  # A bullet has a line if its id has none of these bits, so that lines do not flicker.
    while lens.zoom < _REMOTE_ZOOM * lens.scale and len(bullets) > _MOST_REMOTE_LOCKS * (skipped_bits + 1):
        skipped_bits = 2 * skipped_bits + 1
    lock_count = _lock_count(bullets)
    for i, bullet in enumerate(bullets):
        prefetch(bullets, i + 2 * AHEAD)
        pixels_left += allowance
        if bullet["id"] & skipped_bits:
            continue
        start = place_of(bullet, share, lens)
        next_row = prefetch_rows(canvas, next_row, start[1] + 32)
        if bullet["tie"] == FREE or bullet["tie"] == ORBITING:
            continue
        id_, is_homeward, colour = bullet["body"], bullet["tie"] == HOMEWARD, colours[bullet["element"]]
        mark_colour = -1 if is_homeward or canvas.top > 0 else colour  # Only the top band writes the marks.
        if is_homeward == (bullet["hostile"] != 0):
            is_there, end = _far_end(enemies, id_, mark_colour)
        else:
            is_there, end = _far_end(players, id_, mark_colour)
        seen = length_seen(canvas, start, end)
        if not is_there or seen == 0 or pixels_left < 0:
            continue
        strength = THREAT_STRENGTH if bullet["hostile"] else 1.0
        pixels_left -= seen * lens.scale * (1 if is_far(lens) else 2)
        if is_far(lens):
            hairline(canvas, start, end, colour, 0.22 * strength * lens.scale)
        else:
            opacity, width = _opacity_and_width(bullet["id"], lock_count)
            line(canvas, start, end, width * lens.scale, colour, min(opacity * strength, _STRONGEST_LOCK))


@kernel
def draw_lock_marks(canvas: Canvas, bodies: Lockable, scale: float) -> None:
    """Draws four corners around each body that a bullet has locked on to."""
    _ids, at, radii, colours = bodies
    for i in range(len(colours)):
        if radii[i] < 3 * scale or colours[i] < 0:
            continue
        reach, arm, width = 1.25 * radii[i] + 2 * scale, 0.5 * radii[i], min(radii[i] / 5, 2.6 * scale)
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            x, y = at[0, i] + across * reach, at[1, i] + down * reach
            for end in ((x - across * arm, y), (x, y - down * arm)):
                if width < scale:
                    hairline(canvas, end, (x, y), colours[i], 0.7 * scale)
                else:
                    line(canvas, (x, y), end, width, colours[i], 0.9)
