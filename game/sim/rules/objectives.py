"""The objectives of a wave. Each has an amount left, and the wave is won when all the amounts are 0."""

from typing import assert_never

from game.sim.core.columns import NOBODY
from game.sim.rules import bosses
from game.sim.state.battle import Goal, Plan
from game.sim.state.state import State


def enemies_left(state: State, plan: Plan) -> int:
    """Counts the enemies in the arena and those that have not spawned yet."""
    left = state.enemies.pool.count + len(plan.arrivals)
    for group in plan.groups:
        left += group.count
    return left


def amount_left(state: State, plan: Plan, goal: Goal) -> int:
    match goal.kind:
        case "clear":
            return enemies_left(state, plan)
        case "survive":
            return max(plan.began + goal.ticks - max(state.tick, plan.began), 0)
        case "boss":
            return bosses.left(state, plan)
        case _:
            assert_never(goal.kind)


def next_deadline(plan: Plan | None, tick: int, last: int) -> int:
    """The first tick from this one on which time alone meets an objective or a limit, or else `last`."""
    if plan is None:
        return last
    soonest = plan.deadline if tick <= plan.deadline < last else last
    for goal in plan.goals:
        if tick <= plan.began + goal.ticks < soonest:
            soonest = plan.began + goal.ticks
    return soonest


def all_met(state: State, plan: Plan) -> bool:
    enemies = state.enemies
    for goal in plan.goals:  # This runs on every tick, so the cheap tests come first.
        if enemies.ids and (goal.kind == "clear" or (goal.kind == "boss" and enemies.kind(0).boss)):
            return False  # Camps spawn first, so a boss is usually the first enemy.
        if amount_left(state, plan, goal):
            return False
    return True


def can_move_on(state: State, plan: Plan) -> bool:
    """Whether only optional camps are left, so that the players may choose to end the wave."""
    if plan.groups or plan.arrivals:
        return False
    if any(amount_left(state, plan, goal) for goal in plan.goals if goal.kind != "clear"):
        return False
    camps = state.enemies.bodies.camp[: state.enemies.pool.count].tolist()
    return bool(camps) and NOBODY not in camps and set(plan.required_camps).isdisjoint(camps)
