"""What each kind of ability does, and how its wind-up is shown. The table `KINDS` lists them all."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.combat import Ability
from game.sim.actors.roster import ENEMY, PLAYER, Roster
from game.sim.core import events
from game.sim.core.backlog import BODIES_A_STEP, ITEMS_A_STEP
from game.sim.core.maths import ticks, turned, unit
from game.sim.core.timers import BurstDue
from game.sim.io.cause import Cause
from game.sim.io.commands import Spawn
from game.sim.io.ledger import Source
from game.sim.io.snapshot import CIRCLE, FAN, LANE, SPAWN_MARK
from game.sim.rules import effects, spawning
from game.sim.rules.damage import apply_hit_effects, hit_player
from game.sim.space.queries import end_of_walk, is_in_view
from game.sim.state.state import State
from game.spells.shot import Volley, fan, volley_shot

MUZZLE = 12.0  # How far from the caster's centre a bolt starts.
_FAN_REACH = 70.0  # How far past its user a volley's warning is drawn. A beam's is as long as the beam.
_MOST_DAMAGE = 1e15
_STEPS_A_SUMMON = 4  # Of the tick's work.


@dataclass(slots=True)
class Use:
    """An ability, its user, and the point that it is aimed at."""

    roster: Roster
    slot: int
    id: str
    ability: Ability
    x: float
    y: float

    def direction(self) -> tuple[float, float]:
        x, y = self.roster.position(self.slot)
        return unit(self.x - x, self.y - y, (1.0, 0.0))

    def origin(self) -> tuple[float, float]:
        return (self.x, self.y) if self.ability.at_target else self.roster.position(self.slot)


class Telegraph(NamedTuple):
    """The warning shape on the floor during a wind-up. It points toward the ability's aim."""

    shape: int
    at: tuple[float, float]
    radius: float
    spread: float = 0.0


class AbilityKind(NamedTuple):
    resolve: Callable[[State, Use], None]
    telegraph: Callable[[Use], Telegraph]
    uses_wand: bool = False  # If so, it adds the wand's mana cost and wait, and needs a wand that can fire.


def _pay_for_casts(state: State, use: Use) -> int:
    """Returns how many casts the ability's free mana and the player's own pay for, and spends the latter."""
    caster, count, free = state.players.casters[use.slot], use.ability.count, use.ability.free_mana
    if free is None or caster.infinite_mana:
        return count
    while count and count * caster.wand.mana_cost - free > caster.mana:
        count -= 1
    state.players.pay(use.slot, max(count * caster.wand.mana_cost - free, 0.0))
    return count


def _cast(state: State, use: Use) -> None:
    if use.roster.side == PLAYER and (count := _pay_for_casts(state, use)):
        caster, (x, y) = state.players.casters[use.slot], use.roster.position(use.slot)
        caster.aim = dx, dy = unit(use.x - x, use.y - y, (caster.aim[0], caster.aim[1]))
        for angle in fan(count, use.ability.spread):
            way = turned(dx, dy, angle) if angle else (dx, dy)
            state.bullets.queue(caster.wand.volley, (x, y, *way, MUZZLE), use.slot)
        state.log.emit(events.CAST, x, y, player=use.slot)
        state.backlog.spend(count * len(caster.wand.volley) // ITEMS_A_STEP)
        effects.apply_all(state, use.roster, use.slot, caster.wand.caster_effects)


def _dash(state: State, use: Use) -> None:
    (dx, dy), distance = use.direction(), use.ability.distance
    if use.ability.whim:
        distance *= 1 + state.random.between(-use.ability.whim, use.ability.whim)
    if not use.roster.is_returning(use.slot):
        use.roster.push(use.slot, dx * distance, dy * distance, state.next_move + ticks(use.ability.duration))
        state.log.emit(events.DASH, *use.roster.position(use.slot), **use.roster.who(use.slot))


def _damage(state: State, use: Use) -> float:
    """Returns the ability's damage, before it is multiplied by the user's power."""
    if use.roster.side == ENEMY or not use.ability.wand_share:
        return use.ability.damage
    cast = fsum(shot.damage for _, shot in state.players.casters[use.slot].wand.volley)
    return min(use.ability.damage + use.ability.wand_share * cast, _MOST_DAMAGE)


def _slam(state: State, use: Use) -> None:
    ability, (x, y), by_enemy = use.ability, use.origin(), use.roster.side == ENEMY
    if by_enemy:
        state.log.emit(events.SLAM, x, y, amount=ability.radius, **use.roster.who(use.slot))
    else:
        element = state.bullets.number_of(ability.element)
        state.log.emit(events.SLAM, x, y, amount=ability.radius, player=use.slot, detail=element)
    foes: Roster = state.players if by_enemy else state.enemies
    damage = _damage(state, use) * use.roster.power(use.slot)
    near = sorted(foes.near(x, y, ability.radius))
    state.backlog.spend(len(near) + foes.pool.count // BODIES_A_STEP)
    for slot in near:
        to_x, to_y = foes.position(slot)
        radius = foes.bodies.radius[slot]
        if foes.bodies.hp[slot] <= 0 or not is_in_view(state.terrain, x, y, to_x, to_y, radius):
            continue
        if by_enemy:
            cause = Cause(state.enemies.kind_id(use.slot), use.id)
            hit_player(state, slot, damage, cause, ability.hit_effects)
        else:
            if (dealt := foes.hurt(slot, damage, use.slot)) and state.ledger:
                state.ledger.add(use.slot, ("abilities", use.id), dealt)
            direction = unit(to_x - x, to_y - y)
            apply_hit_effects(state, slot, use.slot, direction, ability.knockback, ability.hit_effects)


@lru_cache(maxsize=256)
def _bullets(content: Content, id_: str, damage: float, enemy_kind: str | None, burst: int) -> Volley:
    """One burst of a volley. `enemy_kind` is None when a player fires it."""
    ability = content.abilities[id_]
    shot = volley_shot(ability, damage, content.rules.projectile, by_enemy=enemy_kind is not None)
    if enemy_kind is not None:
        shot = replace(shot, source=(enemy_kind, id_))
    angles = fan(ability.count + (ability.meta.copies or 0), _spread(ability))
    return tuple((angle + burst * ability.spin, shot) for angle in angles)


def _spread(ability: Ability) -> float:
    return min(ability.spread + (ability.meta.spread or 0), 360)


def _volley(state: State, use: Use, burst: int = 0) -> None:
    ability, roster, (x, y), damage = use.ability, use.roster, use.origin(), _damage(state, use)
    if roster.side == ENEMY:  # A player's power is applied at the hit.
        damage = min(damage * roster.power(use.slot), _MOST_DAMAGE)
    enemy_kind = state.enemies.kind_id(use.slot) if roster.side == ENEMY else None
    bullets = _bullets(state.content, use.id, damage, enemy_kind, burst)
    if state.ledger and roster.side == PLAYER and bullets:
        state.ledger.name_shot(use.slot, bullets[0][1], Source("abilities", use.id))
    muzzle = 0.0 if ability.at_target else 0.8 * roster.bodies.radius[use.slot]
    state.bullets.queue(bullets, (x, y, *use.direction(), muzzle), roster.ids[use.slot])
    state.backlog.spend(len(bullets) // ITEMS_A_STEP)
    state.log.emit(events.VOLLEY, x, y, **roster.who(use.slot))
    if burst + 1 < ability.bursts:
        due = BurstDue(roster.side, roster.ids[use.slot], use.id, burst + 1, (use.x, use.y))
        state.timers.add(state.tick + ticks(ability.burst_interval), due)


def on_burst(state: State, due: BurstDue) -> None:
    roster, ability = state.rosters[due.side], state.content.abilities.get(due.ability)
    slot = roster.living(due.actor)
    if ability and slot is not None and not effects.is_interrupted(roster.bodies.tags[slot], ability):
        _volley(state, Use(roster, slot, due.ability, ability, *due.aim), due.number)


def _summon(state: State, use: Use) -> None:
    """Spawns enemies in a ring around the user, with the same multipliers as the wave's hunters."""
    kind = state.content.enemies.get(use.ability.summons or "")
    if use.roster.side == PLAYER or kind is None or state.battle.is_over:
        return
    (x, y), plan = use.roster.position(use.slot), state.battle.plan
    vigour, power, pace = (plan.vigour, plan.power, plan.pace) if plan else (1.0, 1.0, 1.0)
    state.backlog.spend(_STEPS_A_SUMMON * use.ability.count)
    for angle in fan(use.ability.count, 360):
        step = turned(use.roster.bodies.radius[use.slot], 0.0, angle)
        at_x, at_y = end_of_walk(state.terrain, x, y, *step, kind.radius)
        order = Spawn(use.ability.summons or "", (at_x, at_y), vigour=vigour, power=power, pace=pace)
        spawning.spawn(state, order)


def _lane(use: Use) -> Telegraph:
    return Telegraph(LANE, use.roster.position(use.slot), use.ability.distance)


def _circle(use: Use) -> Telegraph:
    return Telegraph(CIRCLE, use.origin(), use.ability.radius)


def _fan(use: Use) -> Telegraph:
    reach = use.roster.bodies.radius[use.slot] + (use.ability.meta.beam or _FAN_REACH)
    return Telegraph(FAN, use.origin(), reach, _spread(use.ability))


def _spawn_warning(use: Use) -> Telegraph:
    return Telegraph(SPAWN_MARK, use.roster.position(use.slot), 2 * use.roster.bodies.radius[use.slot])


# One for each `kind` that the schema of abilities allows.
KINDS = {
    "cast": AbilityKind(_cast, _lane, uses_wand=True),
    "dash": AbilityKind(_dash, _lane),
    "dodge": AbilityKind(_dash, _lane),
    "slam": AbilityKind(_slam, _circle),
    "volley": AbilityKind(_volley, _fan),
    "summon": AbilityKind(_summon, _spawn_warning),
}
