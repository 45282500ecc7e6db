"""Rehit: forget a hit after a set time, so that the same foe can be hit again."""

from game.jit.decorators import inlined
from game.sim.bullets.hits.bullet import Bullet
from game.sim.bullets.hits.hit_lists import EMPTY, forget
from game.sim.core.maths import ticks
from game.spells.shot import Shot


def per_tick(shot: Shot) -> dict[str, float]:
    """Without a pierce it never hits again, even if a bounce has kept it flying."""
    return {"rehit_steps": ticks(shot.rehit) if shot.pierce else 0}


@inlined
def prepare(bullet: Bullet) -> None:
    """Cuts the hit list before its first hit that is old enough. All later ones in the list are older."""
    if bullet.shot["rehit_steps"] == 0:
        return
    lists, head = bullet.crowd.hit_lists, bullet.pool.hit_list[bullet.slot]
    node, last_kept = head, EMPTY
    while node != EMPTY:
        if lists.enemy[node] < 0:  # It holds minus the age at a hit.
            if bullet.age + lists.enemy[node] >= bullet.shot["rehit_steps"]:
                break
            last_kept = node
        node = lists.next[node]
    if node == EMPTY:
        return
    if last_kept == EMPTY:
        forget(lists, head)
        bullet.pool.hit_list[bullet.slot] = EMPTY
    else:
        forget(lists, lists.next[last_kept])
        lists.next[last_kept] = EMPTY
