"""Which enemies each bullet has hit: linked lists in shared arrays, for any number of pierces."""

from typing import NamedTuple

import numpy as np

from game.kernel import inlined
from game.sim.core.pool import Ints

EMPTY = -1
FREE, USED = 0, 1


class Struck(NamedTuple):
    enemy: Ints
    next: Ints
    marks: Ints  # [FREE] heads the list of spare nodes; [USED] counts the nodes ever handed out.


def no_strikes() -> Struck:
    return Struck(np.zeros(0, np.int64), np.zeros(0, np.int64), np.array([EMPTY, 0], np.int64))


def with_room(struck: Struck, room: int) -> Struck:
    needed = struck.marks.item(USED) + room
    if needed <= len(struck.next):
        return struck
    return Struck(np.resize(struck.enemy, 2 * needed), np.resize(struck.next, 2 * needed), struck.marks)


@inlined
def has_struck(struck: Struck, node: int, enemy_id: int) -> bool:
    while node != EMPTY and struck.enemy[node] != enemy_id:
        node = struck.next[node]
    return node != EMPTY


@inlined
def remember(struck: Struck, head: int, enemy_id: int) -> int:
    """Returns the list's new head."""
    node: int = struck.marks[FREE]
    if node == EMPTY:
        node = struck.marks[USED]
        struck.marks[USED] += 1
    else:
        struck.marks[FREE] = struck.next[node]
    struck.enemy[node], struck.next[node] = enemy_id, head
    return node


@inlined
def forget(struck: Struck, node: int) -> None:
    while node != EMPTY:
        following = struck.next[node]
        struck.next[node], struck.marks[FREE] = struck.marks[FREE], node
        node = following
