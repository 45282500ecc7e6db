"""The objectives of a wave. Each has an amount left, and the wave is won when all the amounts are 0."""

from typing import assert_never

from game.sim.core.columns import NOBODY
from game.sim.state.battle import Goal, Plan
from game.sim.state.state import State


def enemies_left(state: State, plan: Plan) -> int:
    """Counts the enemies in the arena and those that have not spawned yet."""
    return state.enemies.pool.count + len(plan.arrivals) + sum(group.count for group in plan.groups)


def amount_left(state: State, plan: Plan, goal: Goal) -> int:
    match goal.kind:
        case "clear":
            return enemies_left(state, plan)
        case "survive":
            return max(plan.began + goal.ticks - max(state.tick, plan.began), 0)
        case _:
            assert_never(goal.kind)


def all_met(state: State, plan: Plan) -> bool:
    for goal in plan.goals:  # This runs on every tick, so the cheap test comes first.
        if (goal.kind == "clear" and state.enemies.pool.count) or amount_left(state, plan, goal):
            return False
    return True


def can_move_on(state: State, plan: Plan) -> bool:
    """Whether only optional camps are left, so that the players may choose to end the wave."""
    other_amounts = (amount_left(state, plan, goal) for goal in plan.goals if goal.kind != "clear")
    if plan.groups or plan.arrivals or any(other_amounts):
        return False
    camps = state.enemies.pool.columns.camp[: state.enemies.pool.count].tolist()
    return bool(camps) and NOBODY not in camps and set(plan.required_camps).isdisjoint(camps)
