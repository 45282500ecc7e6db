"""Bosses: the entrance that holds everyone still, and the death that ends a wave."""

import numpy as np

from game.sim.core import events
from game.sim.core.columns import NOBODY
from game.sim.core.maths import ticks
from game.sim.core.timers import BattleDue
from game.sim.state.battle import Plan
from game.sim.state.state import State


def in_the_arena(state: State) -> list[int]:
    """Returns the slots of the bosses. A dead one is listed until its death has been handled."""
    enemies = state.enemies
    rows = [row for row, kind in enumerate(enemies.kinds.entries) if kind.boss]
    kinds = enemies.pool.columns.kind[: enemies.pool.count]
    return sorted(slot for row in rows for slot in np.flatnonzero(kinds == row).tolist())


def left(state: State, plan: Plan) -> int:
    """Counts the bosses in the arena and those that have not spawned yet."""
    known = state.content.enemies
    return len(in_the_arena(state)) + sum(n for id_, n in _to_come(plan) if id_ in known and known[id_].boss)


def hold_for_entrance(state: State, plan: Plan) -> None:
    """Nobody walks, casts or touches until the entrance ends, since the camera is not on the players."""
    until, enemies = plan.entrance_ends, state.enemies.pool.columns
    for roster in state.rosters:
        roster.pool.columns.rooted_until[: roster.pool.count] = until
    enemies.touch_at[: state.enemies.pool.count] = plan.began
    for player in state.players.ids:
        state.players.actor(player).busy_until = until
    state.timers.add(state.tick + 1, BattleDue("enter"))


def announce(state: State) -> None:
    enemies = state.enemies
    for slot in in_the_arena(state):
        kind = enemies.bodies.kind[slot]
        state.log.emit(events.ENTRANCE, *enemies.position(slot), enemy=enemies.ids[slot], detail=kind)


def entrance_left(state: State, plan: Plan) -> float:
    """The share of the entrance that is still to come."""
    whole = max(ticks(state.content.rules.battle.boss_entrance), 1)
    return min(max((plan.entrance_ends - state.tick) / whole, 0.0), 1.0)


def rout(state: State, plan: Plan) -> None:
    """The hunters die with their boss, and the enemies' bullets vanish.

    Every hunter pays its gold, even one that has not spawned yet, so a quick kill never earns less.
    """
    enemies, known, score = state.enemies, state.content.enemies, state.battle.score
    for slot in range(enemies.pool.count):
        if enemies.bodies.hp[slot] > 0 and enemies.bodies.camp[slot] == NOBODY:
            score.kills += 1
            score.purse += enemies.kind(slot).gold
            enemies.withdraw(slot, as_killed=True)
    score.purse += sum(known[id_].gold * count for id_, count in _to_come(plan) if id_ in known)
    plan.groups.clear()
    state.timers.cancel(plan.group_timer)
    bullets = state.bullets
    hostile = np.flatnonzero(bullets.table["hostile"][bullets.pool.columns.shot[: bullets.pool.count]])
    if len(hostile):
        bullets.pool.remove(hostile)


def _to_come(plan: Plan) -> list[tuple[str, int]]:
    """The kinds and the numbers of the hunters that have not spawned yet."""
    return [(each.kind, 1) for each in plan.arrivals] + [(group.kind, group.count) for group in plan.groups]
