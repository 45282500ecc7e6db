"""Which enemies a bullet meets along this tick's path, in the order that it meets them."""

from math import sqrt
from typing import NamedTuple

from game.jit.decorators import inlined
from game.sim.bullets.hits.targets import Targets, can_be_hit
from game.sim.core.columns import Bullets
from game.sim.core.pool import Floats, Ints
from game.sim.space.spatial_grid import Grid, list_near, slot_of
from game.sim.space.terrain import CLEAR

_SHORT_STEP = 10.0  # px.


class Path(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float


class Contacts(NamedTuple):
    """A binary heap of the enemies along a path. The first one met is on top, and ties go to the lower id."""

    share: Floats  # How far along the path, from 0 to 1.
    slot: Ints


@inlined
def advance(bullets: Bullets, i: int, path: Path, share: float) -> None:
    bullets.x[i], bullets.y[i] = path.x + path.dx * share, path.y + path.dy * share


@inlined
def contact(path: Path, x: float, y: float, reach: float) -> float:
    """The share of the path at which it first comes within `reach` of a point, or CLEAR."""
    to_x, to_y = x - path.x, y - path.y
    outside = to_x * to_x + to_y * to_y - reach * reach
    if outside <= 0:
        return 0.0
    along, length_squared = to_x * path.dx + to_y * path.dy, path.dx * path.dx + path.dy * path.dy
    across = to_x * path.dy - to_y * path.dx
    slack = reach * reach * length_squared - across * across
    if along <= 0 or slack < 0:
        return CLEAR
    share = outside / (along + sqrt(slack))  # The nearer root, in the form that loses no digits.
    return share if share <= 1 else CLEAR


@inlined
def closest_approach(path: Path, x: float, y: float) -> float:
    """The share of the path at which it is nearest to a point."""
    length_squared = max(path.dx * path.dx + path.dy * path.dy, 1e-12)
    return min(((x - path.x) * path.dx + (y - path.y) * path.dy) / length_squared, 1.0)


@inlined
def _box_round(path: Path, longest: float, margin: float) -> tuple[float, float, float, float, float]:
    """Returns a centre, and the half width, half height and radius that cover the path with this margin."""
    if longest <= _SHORT_STEP:  # This needs no heading, so the processor can search while it still steers.
        reach = margin + 1.01 * longest
        return path.x, path.y, reach, reach, reach
    wide, high = 0.501 * abs(path.dx), 0.501 * abs(path.dy)
    return path.x + 0.5 * path.dx, path.y + 0.5 * path.dy, margin + wide, margin + high, margin + wide + high


@inlined
def find_contacts(
    contacts: Contacts, grid: Grid, targets: Targets, path: Path, radius: float, longest: float
) -> int:
    """Fills the heap with the enemies along the path that can be hit, and returns how many they are.

    The path is no longer than `longest`, which may be infinite.
    """
    count = 0
    middle_x, middle_y, wide, high, around = _box_round(path, longest, radius + grid.widest + 0.001)
    for entry in grid.near[: list_near(grid, middle_x, middle_y, wide, high, around)]:
        body, slot = grid.bodies[entry], slot_of(grid, entry)
        share = contact(path, body["x"], body["y"], radius + body["radius"])
        if share != CLEAR and can_be_hit(targets, slot, body["id"]):
            push(contacts, count, share, slot)
            count += 1
    return count


@inlined
def push(contacts: Contacts, count: int, share: float, slot: int) -> None:
    """Adds a contact to a heap that holds `count` of them."""
    place = count
    while place > 0:
        parent = (place - 1) >> 1
        if (contacts.share[parent], contacts.slot[parent]) < (share, slot):
            break
        contacts.share[place], contacts.slot[place] = contacts.share[parent], contacts.slot[parent]
        place = parent
    contacts.share[place], contacts.slot[place] = share, slot


@inlined
def pop(contacts: Contacts, count: int) -> tuple[float, int]:
    """Removes and returns the first contact of a heap that holds `count` of them."""
    shares, slots = contacts.share, contacts.slot
    earliest, last, place = (shares[0], slots[0]), (shares[count - 1], slots[count - 1]), 0
    while 2 * place + 2 < count:
        child = 2 * place + 1
        if child + 2 < count and (shares[child + 1], slots[child + 1]) < (shares[child], slots[child]):
            child += 1
        if last < (shares[child], slots[child]):
            break
        shares[place], slots[place], place = shares[child], slots[child], child
    shares[place], slots[place] = last
    return earliest
