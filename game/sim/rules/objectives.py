"""What wins a wave. Each objective says how much of it is left, and the wave is won when nothing is."""

from typing import assert_never

from game.sim.core.columns import NOBODY
from game.sim.state.battle import Goal, Plan
from game.sim.state.state import State


def enemies_left(state: State, plan: Plan) -> int:
    """Those in the arena, and those still to come."""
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
    for goal in plan.goals:  # Asked on every tick, when the answer is nearly always a quick no.
        if (goal.kind == "clear" and state.enemies.pool.count) or amount_left(state, plan, goal):
            return False
    return True


def can_move_on(state: State, plan: Plan) -> bool:
    """Whether all that is left is camps that the players may leave alone."""
    if (
        plan.groups
        or plan.arrivals
        or any(g.kind != "clear" and amount_left(state, plan, g) for g in plan.goals)
    ):
        return False
    camps = state.enemies.pool.columns.camp[: state.enemies.pool.count].tolist()
    return bool(camps) and NOBODY not in camps and set(plan.required_camps).isdisjoint(camps)
