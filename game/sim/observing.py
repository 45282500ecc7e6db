"""Copies what can be seen of the state into a `Snapshot`."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from game.content.catalog import Content
from game.content.schema.ranges import unchecked
from game.jit.cores import start_beside
from game.jit.decorators import parallel_tick_kernel
from game.jit.references import new_tuple
from game.sim.actors.roster import Actor, Windup
from game.sim.bullets.hits.bullet import is_orbiting, is_tied
from game.sim.core.columns import ABSENT, NOBODY, Bullets
from game.sim.core.events import EVENT
from game.sim.core.maths import ticks, unit
from game.sim.core.packing import empty_records, packer_of
from game.sim.core.pool import Records
from game.sim.io import snapshot
from game.sim.io.looks import StatusIcon, status_icons
from game.sim.io.snapshot import SPAWN_MARK, BattleStatus, Loadout, Phase, Scenery, Snapshot
from game.sim.rules import bosses, objectives
from game.sim.rules.ability_kinds import KINDS, Use
from game.sim.state.state import State

_SPAWN_WARNING_RADIUS = 20.0
_PLAYER, _TELEGRAPH = packer_of(snapshot.PLAYER), packer_of(snapshot.TELEGRAPH)
_NO_EVENTS, _NO_TELEGRAPHS = np.zeros(0, EVENT), np.zeros(0, snapshot.TELEGRAPH)


class _Rules(NamedTuple):
    """What a snapshot needs from the content."""

    icons: tuple[StatusIcon, ...]
    icon_of: dict[str, int]  # By the effect.
    revive_reach: float
    revive_ticks: int
    warning_ticks: int  # Of a spawn.


@lru_cache(maxsize=8)
def _rules_of(content: Content) -> _Rules:
    party, warning = content.rules.party, content.rules.battle.spawn_warning
    reach = float(party.revive_reach) if party.revive_time else 0.0
    return _Rules(*status_icons(content), reach, max(ticks(party.revive_time), 1), max(ticks(warning), 1))


@parallel_tick_kernel
def _copy_bullets(bullets: Bullets, shots: Records, rows: Records) -> None:
    for i in range(np.uint64(len(rows))):
        row, shot = rows[i], shots[bullets.shot[i]]
        row["id"], row["target"] = bullets.id[i], max(bullets.target[i], -1)
        row["x"], row["y"] = bullets.x[i], bullets.y[i]
        row["vx"], row["vy"] = bullets.dx[i] * bullets.speed[i], bullets.dy[i] * bullets.speed[i]
        row["element"], row["hostile"] = shot["element"], shot["hostile"]
        row["radius"], row["homing"] = shot["radius"], shot["homing"]
        row["caster"] = bullets.caster[i] if is_tied(bullets.mode[i]) else NOBODY
        row["orbit"] = shot["orbit"] if is_orbiting(bullets.mode[i]) else 0.0
        row["weave"] = abs(shot["weave"])


def take_glance(state: State) -> Snapshot:
    """A snapshot of only what a bot needs. It leaves out the events, and what only a screen shows."""
    enemies = state.enemies.pool.as_records(snapshot.ENEMY)
    bullets = empty_records(state.bullets.pool.count, snapshot.BULLET)
    _copy_bullets(state.bullets.pool.columns, state.bullets.table, bullets)
    return unchecked(Snapshot, _fields(state, _rules_of(state.content), enemies, bullets))


def take_snapshot(state: State) -> Snapshot:
    pool = state.bullets.pool
    bullets = empty_records(pool.count, snapshot.BULLET)
    finish_bullets = start_beside(
        pool.count, partial(_copy_bullets, pool.columns, state.bullets.table, bullets)
    )
    rules, enemies = _rules_of(state.content), state.enemies.pool.as_records(snapshot.ENEMY)
    for actor in state.enemies.actors.values():
        if actor.effects and (marks := _icon_bits(actor, rules)):
            enemies["marks"][state.enemies.slot_of(actor.id)] = marks
        if actor.phase and state.enemies.with_phases:
            enemies["phase"][state.enemies.slot_of(actor.id)] = actor.phase
    if (plan := state.battle.plan) and state.tick < plan.entrance_ends:
        enemies["entrance"][bosses.in_the_arena(state)] = bosses.entrance_left(state, plan)
    fields = _fields(state, rules, enemies, bullets, is_whole=True)
    fields["events"] = np.frombuffer(state.log.as_bytes(), EVENT)
    fields["searches"] = state.log.searches
    fields["loadouts"] = tuple(
        Loadout(each.wand, each.invulnerable, each.infinite_mana, each.relics, each.hurt_by)
        for each in state.players.casters
    )
    finish_bullets()
    return unchecked(Snapshot, fields)


def _fields(
    state: State, rules: _Rules, enemies: Records, bullets: Records, is_whole: bool = False
) -> dict[str, Any]:
    """The fields that it leaves out get the defaults of `Snapshot`."""
    telegraphs = _spawn_warnings(state, rules, is_whole)
    for actor in state.enemies.actors.values():
        if actor.windup and (slot := state.enemies.living(actor.id)) is not None:
            telegraphs += _windup_warning(state, slot, actor.windup)
    return {
        "tick": state.tick,
        "scenery": _scenery(state, rules),
        "players": _players(state, rules, is_whole),
        # While jobs wait, some enemies may be dead, and only waiting for their turn to be removed.
        "enemies": enemies[enemies["hp"] > 0] if state.backlog.jobs else enemies,
        "bullets": bullets,
        "telegraphs": np.frombuffer(telegraphs, snapshot.TELEGRAPH) if telegraphs else _NO_TELEGRAPHS,
        "events": _NO_EVENTS,
        "flags": state.flags.pool.as_records(snapshot.FLAG) if state.flags.effects else snapshot.NO_FLAGS,
        "battle": _battle(state, is_whole),
    }


def _icon_bits(actor: Actor, rules: _Rules) -> int:
    bits = 0
    for id_ in actor.effects:
        bits |= 1 << rules.icon_of[id_] if id_ in rules.icon_of else 0
    return bits


def _scenery(state: State, rules: _Rules) -> Scenery:
    looks, elements = tuple(state.enemies.kinds.looks), tuple(state.bullets.elements)
    width, height, _walls = state.terrain
    fields = (width, height, state.walls, looks, elements, rules.icons, rules.revive_reach, state.decor)
    return new_tuple(Scenery, fields)


def _battle(state: State, is_whole: bool) -> BattleStatus | None:
    battle = state.battle
    if (plan := battle.plan) is None:
        return None
    phase, score, gold, can_move_on = battle.phase, battle.score, 0, False
    goals: tuple[tuple[str, int], ...] = ()
    if is_whole:
        gold = score.paid if battle.is_over else plan.earned(score)
        goals = tuple([(goal.kind, objectives.amount_left(state, plan, goal)) for goal in plan.goals])
        can_move_on = phase == Phase.RUNNING and objectives.can_move_on(state, plan)
    enemies, time = objectives.enemies_left(state, plan), max(plan.deadline - max(state.tick, plan.began), 0)
    status = (
        phase,
        score.won,
        gold,
        enemies,
        time,
        plan.overtime > 0,
        goals,
        can_move_on,
        score.interceptions,
    )
    return new_tuple(BattleStatus, status)


def _players(state: State, rules: _Rules, is_whole: bool) -> Records:
    players, body, rows = state.players, state.players.bodies, bytearray()
    for i, caster, _a_tick, most_mana in players.mana_rates:
        tags, dash_wait, icons, (aim_x, aim_y) = body.tags[i], 0, 0, caster.aim
        if is_whole and not tags & ABSENT and (actor := players.actors.get(i)):
            dash_wait = max(actor.ready_at.get(players.dash, 0) - state.tick, 0)
            icons = _icon_bits(actor, rules)
        rows += _PLAYER.pack(
            i, tags, dash_wait, icons, body.x[i], body.y[i], body.radius[i], body.hp[i], body.max_hp[i],
            caster.mana, most_mana, aim_x, aim_y, caster.revival / rules.revive_ticks,
        )  # fmt: skip
    return np.frombuffer(rows, snapshot.PLAYER)


def _spawn_warnings(state: State, rules: _Rules, is_whole: bool) -> bytearray:
    rows, tick, progress = bytearray(), state.tick, 1.0
    for each in state.battle.plan.arrivals if state.battle.plan else ():
        if is_whole:
            progress = 1 - (each.due - tick) / rules.warning_ticks if each.due > tick else 1.0
        rows += _TELEGRAPH.pack(SPAWN_MARK, each.x, each.y, _SPAWN_WARNING_RADIUS, 1.0, 0.0, 0.0, progress)
    return rows


def _windup_warning(state: State, slot: int, windup: Windup) -> bytes:
    ability, (x, y) = state.content.abilities[windup.ability], state.enemies.position(slot)
    shown = KINDS[ability.kind].telegraph(
        Use(state.enemies, slot, windup.ability, ability, windup.x, windup.y)
    )
    progress = min((state.tick - windup.began) / ticks(ability.windup), 1.0)
    dx, dy = unit(windup.x - x, windup.y - y)
    return _TELEGRAPH.pack(shown.shape, *shown.at, shown.radius, dx, dy, shown.spread, progress)
