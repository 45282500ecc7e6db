"""Copies what can be seen of the state into a `Snapshot`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from game.jit.decorators import tick_kernel
from game.sim.actors.roster import Roster
from game.sim.core.columns import ABSENT, Bullets
from game.sim.core.maths import ticks, unit
from game.sim.core.pool import Pool, Records
from game.sim.io import snapshot
from game.sim.io.looks import status_icons
from game.sim.io.snapshot import BattleStatus, Loadout, Phase, Scenery, Snapshot
from game.sim.rules import objectives
from game.sim.rules.ability_kinds import KINDS, Use
from game.sim.state.state import State

_SPAWN_WARNING_RADIUS = 20.0


@tick_kernel
def _copy_bullets(bullets: Bullets, shots: Records, rows: Records) -> None:
    for i in range(len(rows)):
        row, shot = rows[i], shots[bullets.shot[i]]
        row["id"], row["target"] = bullets.id[i], max(bullets.target[i], -1)
        row["x"], row["y"] = bullets.x[i], bullets.y[i]
        row["vx"], row["vy"] = bullets.dx[i] * bullets.speed[i], bullets.dy[i] * bullets.speed[i]
        row["element"], row["hostile"] = shot["element"], shot["hostile"]
        row["radius"], row["homing"] = shot["radius"], shot["homing"]


def take_snapshot(state: State) -> Snapshot:
    bullets = np.empty(state.bullets.pool.count, snapshot.BULLET)
    _copy_bullets(state.bullets.pool.columns, state.bullets.table, bullets)
    enemies = _copied(state.enemies.pool, snapshot.ENEMY)
    for id_, marks in _icon_bits(state, state.enemies):
        enemies["marks"][state.enemies.slot_of(id_)] = marks
    if state.backlog.jobs:  # Some enemies may be dead, and only waiting for their turn to be removed.
        enemies = enemies[enemies["hp"] > 0]
    return Snapshot(
        tick=state.tick,
        scenery=_scenery(state),
        players=_players(state),
        enemies=enemies,
        bullets=bullets,
        telegraphs=np.array(_spawn_warnings(state) + _windups(state), snapshot.TELEGRAPH),
        events=state.log.events.copy(),
        flags=_copied(state.flags.pool, snapshot.FLAG) if state.flags.effects else snapshot.NO_FLAGS,
        searches=int(state.log.tally["searches"]),
        loadouts=tuple(
            Loadout(c.wand, c.invulnerable, c.infinite_mana, c.relics, c.hurt_by)
            for c in state.players.casters
        ),
        battle=_battle(state),
    )


def _copied(pool: Pool[Any], table: np.dtype[Any]) -> Records:
    """Returns a table whose fields are filled from the pool's columns of the same names."""
    rows = np.zeros(pool.count, table)
    for name in table.names or ():
        if name != "marks":
            rows[name] = getattr(pool.columns, name)[: pool.count]
    return rows


def _icon_bits(state: State, roster: Roster) -> Iterator[tuple[int, int]]:
    """Yields the id and the status icon bits of each actor that shows at least one icon."""
    index_of = status_icons(state.content).index_of
    for actor in roster.actors.values():
        bits = 0
        for id_ in actor.effects:
            bits |= 1 << index_of[id_] if id_ in index_of else 0
        if bits:
            yield actor.id, bits


def _scenery(state: State) -> Scenery:
    terrain, looks = state.terrain, tuple(state.enemies.kinds.looks)
    elements, marks = tuple(state.bullets.elements), status_icons(state.content).listed
    party = state.content.rules.party
    reach = float(party.revive_reach) if party.revive_time else 0.0
    return Scenery(terrain.width, terrain.height, state.walls, looks, elements, marks, reach)


def _battle(state: State) -> BattleStatus | None:
    battle = state.battle
    if (plan := battle.plan) is None:
        return None
    return BattleStatus(
        phase=battle.phase,
        won=battle.score.won,
        gold=battle.score.paid if battle.is_over else plan.earned(battle.score),
        enemies_left=objectives.enemies_left(state, plan),
        ticks_left=max(plan.deadline - max(state.tick, plan.began), 0),
        overtime=plan.overtime > 0,
        goals=tuple((goal.kind, objectives.amount_left(state, plan, goal)) for goal in plan.goals),
        can_move_on=battle.phase == Phase.RUNNING and objectives.can_move_on(state, plan),
        interceptions=battle.score.interceptions,
    )


def _players(state: State) -> Records:
    players, rows = state.players, []
    body, marks = players.pool.columns, dict(_icon_bits(state, players))
    for i, caster in enumerate(players.casters):
        actor = None if body.tags[i] & ABSENT else players.actors.get(i)
        dash_ready_at = actor.ready_at.get(state.content.rules.player.dash, 0) if actor else 0
        dash_wait = max(dash_ready_at - state.tick, 0)
        icons = marks.get(i, 0) if actor else 0
        place = (body.x[i], body.y[i], body.radius[i])
        vitals = (body.hp[i], body.max_hp[i], caster.mana, players.max_mana(i))
        revival = caster.revival and caster.revival / max(ticks(state.content.rules.party.revive_time), 1)
        rows.append((i, body.tags[i], dash_wait, icons, *place, *vitals, *caster.aim, revival))
    return np.array(rows, snapshot.PLAYER)


def _spawn_warnings(state: State) -> list[tuple[float, ...]]:
    notice = max(ticks(state.content.rules.battle.spawn_warning), 1)
    rows: list[tuple[float, ...]] = []
    for each in state.battle.plan.arrivals if state.battle.plan else ():
        progress = min(1 - (each.due - state.tick) / notice, 1.0)
        rows.append((snapshot.SPAWN_MARK, each.x, each.y, _SPAWN_WARNING_RADIUS, 1.0, 0.0, 0.0, progress))
    return rows


def _windups(state: State) -> list[tuple[float, ...]]:
    rows: list[tuple[float, ...]] = []
    for actor in state.enemies.actors.values():
        if (windup := actor.windup) and (slot := state.enemies.living(actor.id)) is not None:
            ability, (x, y) = state.content.abilities[windup.ability], state.enemies.position(slot)
            use = Use(state.enemies, slot, windup.ability, ability, windup.x, windup.y)
            shown = KINDS[ability.kind].telegraph(use)
            aim = unit(windup.x - x, windup.y - y)
            progress = min((state.tick - windup.began) / ticks(ability.windup), 1.0)
            rows.append((shown.shape, *shown.at, shown.radius, *aim, shown.spread, progress))
    return rows
