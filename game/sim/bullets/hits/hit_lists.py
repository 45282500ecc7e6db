"""Which enemies each bullet has hit: linked lists in shared arrays, for any number of pierces.

A list has its newest hit first. For a bullet with `rehit`, each enemy's id is followed by a node with minus
the bullet's age at that hit, which cannot be mistaken for an id.
"""

from typing import NamedTuple

import numpy as np

from game.jit.decorators import inlined
from game.limits import REMEMBERED_HITS
from game.sim.core.pool import Ints

EMPTY = -1  # After `node > EMPTY`, the compiler need not allow for a negative index.
FREE, USED = 0, 1
_SHORT = 8  # A list of fewer hits is quick enough to search.


class HitLists(NamedTuple):
    enemy: Ints
    next: Ints
    marks: Ints  # [FREE] heads the list of spare nodes; [USED] counts the nodes ever handed out.


def no_hit_lists() -> HitLists:
    return HitLists(np.zeros(640, np.int64), np.zeros(640, np.int64), np.array([EMPTY, 0], np.int64))


def with_room(hit_lists: HitLists, room: int) -> HitLists:
    needed = hit_lists.marks.item(USED) + room
    if needed <= len(hit_lists.next):
        return hit_lists
    return HitLists(
        np.resize(hit_lists.enemy, 2 * needed), np.resize(hit_lists.next, 2 * needed), hit_lists.marks
    )


@inlined
def has_hit(hit_lists: HitLists, node: int, enemy_id: int) -> bool:
    while node > EMPTY and hit_lists.enemy[node] != enemy_id:
        node = hit_lists.next[node]
    return node > EMPTY


@inlined
def is_long(hit_lists: HitLists, node: int) -> bool:
    for _ in range(_SHORT):
        if node <= EMPTY:
            return False
        node = hit_lists.next[node]
    return True


@inlined
def is_full(hit_lists: HitLists) -> bool:
    return bool(hit_lists.marks[FREE] == EMPTY and hit_lists.marks[USED] >= REMEMBERED_HITS)


@inlined
def remember(hit_lists: HitLists, head: int, enemy_id: int) -> int:
    """Adds an enemy to the list that begins at `head`, and returns the list's new head."""
    node: int = hit_lists.marks[FREE]
    if node <= EMPTY:
        node = hit_lists.marks[USED]
        hit_lists.marks[USED] += 1
    else:
        hit_lists.marks[FREE] = hit_lists.next[node]
    hit_lists.enemy[node], hit_lists.next[node] = enemy_id, head
    return node


@inlined
def forget(hit_lists: HitLists, node: int) -> None:
    """Frees every node of a list."""
    while node > EMPTY:
        following = hit_lists.next[node]
        hit_lists.next[node], hit_lists.marks[FREE] = hit_lists.marks[FREE], node
        node = following
