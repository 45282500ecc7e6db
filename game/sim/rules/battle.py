"""One wave's battle. Its phase only moves forward: PREPARE → RUNNING → SETTLEMENT → FINISHED."""

from collections.abc import Callable
from typing import assert_never

from game.sim.core import events
from game.sim.core.columns import ELITE, NOBODY
from game.sim.core.maths import ticks
from game.sim.core.timers import BattleDue
from game.sim.io.cause import Cause
from game.sim.io.commands import BeginBattle
from game.sim.io.snapshot import Phase
from game.sim.rules import arrivals, bosses, effects, objectives
from game.sim.rules.wave_dealing import generate_wave
from game.sim.state.battle import Goal, Group, Plan
from game.sim.state.state import State

_OVERTIME_GROUP = 4
_RUNNING = Phase.RUNNING  # A member of an enum is slow to look up.


def begin(state: State, order: BeginBattle) -> None:
    if state.battle.plan or order.wave not in state.content.waves:
        return
    wave = generate_wave(state.content, order.wave, order.seed, order.difficulty, order.players, order.depth)
    rules, kinds = state.content.rules.battle, state.content.enemies
    has_boss = any(kinds[id_].boss for camp in wave.camps for id_ in (camp.kind, *camp.escorts))
    entrance = ticks(rules.boss_entrance) if has_boss else 0
    began = state.tick + entrance + max(ticks(rules.prepare), 1)
    groups = sorted((ticks(group.time), group.kind, group.count, group.elite or "") for group in wave.hunters)
    state.battle.plan = Plan(
        groups=[Group(*group) for group in groups],
        required_camps=[number for number, camp in enumerate(wave.camps) if camp.required],
        vigour=float(wave.hunter_health),
        power=float(wave.power),
        pace=float(wave.hunter_pace),
        reward=wave.reward,
        bounty=float(wave.bounty),
        deadline=began + ticks(wave.time_limit),
        began=began,
        goals=[Goal(objective.kind, ticks(objective.time)) for objective in wave.objectives] or [Goal()],
    )
    coming = {group.kind for group in wave.hunters} | {camp.kind for camp in wave.camps}
    state.enemies.kinds.expect(kinds[id_] for id_ in coming)
    arrivals.spawn_camps(state, wave, began)
    arrivals.plant_flags(state, wave)
    plan = state.battle.plan
    if not bosses.left(state, plan):  # Otherwise a wave whose boss was replaced would be won at once.
        plan.goals = [Goal() if goal.kind == "boss" else goal for goal in plan.goals]
    if entrance:
        plan.entrance_ends = state.tick + entrance
        bosses.hold_for_entrance(state, plan)
    state.timers.add(began, BattleDue("start"))


def on_timer(state: State, due: BattleDue) -> None:
    plan = state.battle.plan
    if plan is None or (state.battle.is_over and due.step != "finish"):
        return
    match due.step:
        case "enter":
            bosses.announce(state)
        case "start":
            _start(state, plan)
        case "group":
            _send_group(state, plan)
        case "arrive":
            arrivals.arrive(state, plan)
        case "late":
            _run_overtime(state, plan)
        case "finish":
            _advance(state, Phase.FINISHED)
        case _:
            assert_never(due.step)


def score_kill(state: State, slot: int, intercepted: bool) -> None:
    if state.battle.is_over:
        return
    enemies, score, rules = state.enemies, state.battle.score, state.content.rules.battle
    columns, count = enemies.bodies, enemies.pool.count
    gold = enemies.kind(slot).gold + (rules.elite_gold if columns.tags[slot] & ELITE else 0)
    score.kills += 1
    score.interceptions += intercepted
    score.purse += round(gold * (1 + (rules.interception_bonus if intercepted else 0)))
    if (camp := columns.camp[slot]) != NOBODY:
        columns.camp[slot] = NOBODY  # If the last two guards die together, only the second gives loot.
        if camp not in columns.camp[:count].tolist():
            score.camps_looted += 1
            state.log.emit(events.LOOT, columns.home_x[slot], columns.home_y[slot])


def settle(state: State) -> None:
    """Ends the battle if it is won or lost. `World` calls this at the end of each tick."""
    if (plan := state.battle.plan) and (step := due_step(state, plan)):
        step(state, plan)


def due_step(state: State, plan: Plan) -> Callable[[State, Plan], None] | None:
    """What `settle` would do now, if anything."""
    if state.battle.phase != _RUNNING:
        return None
    if not (alive := state.players.alive()):
        return None if any(map(state.players.can_fight_on, state.players.ids)) else _lose
    if objectives.all_met(state, plan) or _all_move_on(state, plan, alive):
        return _win
    return _send_group_early if plan.groups and not (state.enemies.ids or plan.arrivals) else None


def _lose(state: State, plan: Plan) -> None:
    _end(state, plan, won=False)


def _win(state: State, plan: Plan) -> None:
    if plan.ends_with_boss:
        bosses.rout(state, plan)
    state.enemies.withdraw_all()
    state.enemies.clear_the_dead()
    _end(state, plan, won=True)


def _send_group_early(state: State, plan: Plan) -> None:
    state.timers.cancel(plan.group_timer)
    _send_group(state, plan)


def _all_move_on(state: State, plan: Plan, alive: list[int]) -> bool:
    casters = state.players.casters
    if not casters[alive[0]].moving_on:  # A fast path for almost every tick.
        return False
    return all(casters[slot].moving_on for slot in alive) and objectives.can_move_on(state, plan)


def _end(state: State, plan: Plan, won: bool) -> None:
    _advance(state, Phase.SETTLEMENT)
    plan.arrivals.clear()
    score = state.battle.score
    score.won, score.paid = won, plan.earned(score) + (plan.reward if won else 0)
    rules = state.content.rules.battle
    pause = rules.settle + (rules.boss_death if won and plan.ends_with_boss else 0)
    state.timers.add(state.tick + max(ticks(pause), 1), BattleDue("finish"))


def _advance(state: State, phase: Phase) -> None:
    assert phase == state.battle.phase + 1
    state.battle.phase = phase
    state.log.emit(events.BATTLE, 0.0, 0.0, detail=phase)


def _start(state: State, plan: Plan) -> None:
    _advance(state, Phase.RUNNING)
    for player in state.players.ids:
        for effect in state.content.rules.battle.start_effects:
            effects.apply(state, state.players, player, effect)
    if plan.groups:
        plan.group_timer = state.timers.add(state.tick + plan.groups[0].after, BattleDue("group"))
    state.timers.add(plan.deadline, BattleDue("late"))


def _send_group(state: State, plan: Plan) -> None:
    group = plan.groups.pop(0)
    arrivals.warn(state, plan, group, plan.vigour)
    if plan.groups:
        wait = plan.groups[0].after - group.after
        # A group that is sent early comes after this tick's timers, so the next cannot be due on this tick.
        due = max(state.tick + wait, state.next_move)
        plan.group_timer = state.timers.add(due, BattleDue("group"))


def _run_overtime(state: State, plan: Plan) -> None:
    """Runs at the time limit and then at intervals. Optional camps leave, and overtime gets harder."""
    rules, enemies, players = state.content.rules.battle, state.enemies, state.players
    for slot, camp in enumerate(enemies.bodies.camp[: enemies.pool.count].tolist()):
        if camp != NOBODY and camp not in plan.required_camps:
            enemies.withdraw(slot)
    if plan.overtime:
        group = Group(0, rules.overtime_enemy, _OVERTIME_GROUP)
        arrivals.warn(state, plan, group, plan.vigour * plan.overtime)
        # Draining health ends the fight even if the players and the enemies cannot reach each other.
        for player in players.alive():
            players.casters[player].hurt_by = Cause()
            players.drain(player, rules.overtime_burn * plan.overtime * players.bodies.max_hp[player])
    plan.overtime += 1
    state.timers.add(state.tick + ticks(rules.overtime_interval), BattleDue("late"))
