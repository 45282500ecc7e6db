"""Abilities, for players and enemies alike: wind-up, resolve, recovery."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from game.content.schema.combat import Ability
from game.sim.actors import effects
from game.sim.actors.roster import ENEMY, PLAYER, Roster, Windup
from game.sim.core import events
from game.sim.core.columns import NOBODY
from game.sim.core.maths import ticks, unit
from game.spells.shot import Shot, Volley, fan

if TYPE_CHECKING:
    from game.sim.world import World

_MUZZLE = 12.0  # Inside the caster's body, so that no bolt starts beyond a thin wall.
_SECOND_THOUGHT = 6  # Ticks until an enemy that could use nothing looks again.


class Use(NamedTuple):
    """An ability at the moment that it resolves."""

    roster: Roster
    slot: int
    ability: Ability
    x: float
    y: float

    def direction(self) -> tuple[float, float]:
        x, y = self.roster.position(self.slot)
        return unit(self.x - x, self.y - y, (1.0, 0.0))


def start(world: "World", roster: Roster, slot: int, id_: str, x: float, y: float) -> bool:
    """Starts an ability aimed at a point, if its cooldown, cost and tags allow."""
    ability, actor, tick = world.content.abilities[id_], roster.actor(slot), world.tick
    if tick < max(actor.busy_until, actor.ready_at.get(id_, 0)) or roster.has_any_tag(
        slot, ability.blocked_by
    ):
        return False
    cost, cooldown = ability.mana_cost, ability.cooldown
    if roster.side == PLAYER:
        if ability.kind == "cast":
            wand = world.players.casters[slot].wand
            if not wand.volley:
                return False
            cost, cooldown = cost + wand.mana_cost, cooldown + wand.wait
        if not world.players.pay(slot, cost):
            return False
    windup = ticks(ability.windup)
    actor.ready_at[id_] = tick + max(ticks(cooldown), 1)
    actor.busy_until = tick + windup + ticks(ability.recovery)
    if ability.roots:
        roster.bodies.rooted_until[slot] = actor.busy_until
    if windup:
        actor.windup = Windup(
            id_, tick, x, y, world.timers.add(tick + windup, "resolve", roster.side, actor.id)
        )
        world.log.emit(events.WINDUP, *roster.position(slot), **roster.who(slot))
    else:
        _resolve(world, Use(roster, slot, ability, x, y))
    return True


def on_timer(world: "World", side: int, actor_id: int) -> None:
    roster = world.rosters[side]
    if (slot := roster.living(actor_id)) is not None and (windup := roster.actor(slot).windup):
        roster.actor(slot).windup = None
        _resolve(world, Use(roster, slot, world.content.abilities[windup.ability], windup.x, windup.y))


def attack(world: "World", slot: int, player: int) -> None:
    """An enemy has its target in reach: it starts the first ability that suits."""
    enemies, columns = world.enemies, world.enemies.pool.columns
    (x, y), (to_x, to_y) = enemies.position(slot), world.players.position(player)
    distance = sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
    health, actor = columns.hp.item(slot) / columns.max_hp.item(slot), enemies.actor(slot)
    attacks = [id_ for id_ in enemies.kind(slot).abilities if world.content.abilities[id_].kind != "dodge"]
    for id_ in attacks:
        ability = world.content.abilities[id_]
        suits = distance <= ability.range and health <= ability.below_health
        if suits and start(world, enemies, slot, id_, to_x, to_y):
            break
    soonest = min(actor.ready_at.get(id_, 0) for id_ in attacks)
    columns.attack_at[slot] = max(soonest, actor.busy_until, world.tick + _SECOND_THOUGHT)


def dodge(world: "World", slot: int, dx: float, dy: float) -> None:
    enemies = world.enemies
    x, y = enemies.position(slot)
    for id_ in enemies.kind(slot).abilities:
        if world.content.abilities[id_].kind == "dodge" and start(world, enemies, slot, id_, x + dx, y + dy):
            enemies.pool.columns.dodge_at[slot] = enemies.actor(slot).ready_at[id_]
            break


def strike_player(world: "World", player: int, damage: float) -> bool:
    """A blow, as against damage over time: it brings a moment's mercy."""
    if world.battle.is_over or not world.players.can_be_hurt(player):
        return False
    world.players.hurt(player, damage, NOBODY)
    for id_ in world.content.rules.player.when_hurt:
        effects.apply(world, world.players, player, id_)
    return True


def _resolve(world: "World", use: Use) -> None:
    _RESOLVERS[use.ability.kind](world, use)
    for id_ in use.ability.effects:
        effects.apply(world, use.roster, use.slot, id_)


def _cast(world: "World", use: Use) -> None:
    if use.roster.side == PLAYER:
        caster, (x, y) = world.players.casters[use.slot], use.roster.position(use.slot)
        caster.aim = dx, dy = unit(use.x - x, use.y - y, (caster.aim[0], caster.aim[1]))
        world.bullets.queue(caster.wand.volley, x, y, dx, dy, use.slot, _MUZZLE)
        world.log.emit(events.CAST, x, y, player=use.slot)


def _dash(world: "World", use: Use) -> None:
    (dx, dy), distance = use.direction(), use.ability.distance
    if use.ability.whim:
        distance *= 1 + world.random.between(-use.ability.whim, use.ability.whim)
    if not use.roster.is_returning(use.slot):
        use.roster.push(use.slot, dx * distance, dy * distance, world.next_move + ticks(use.ability.duration))
        world.log.emit(events.DASH, *use.roster.position(use.slot), **use.roster.who(use.slot))


def _damage(world: "World", use: Use) -> float:
    power: float = world.enemies.pool.columns.power.item(use.slot) if use.roster.side == ENEMY else 1.0
    return use.ability.damage * power


def _slam(world: "World", use: Use) -> None:
    x, y = (use.x, use.y) if use.ability.at_target else use.roster.position(use.slot)
    world.log.emit(events.SLAM, x, y, amount=use.ability.radius, **use.roster.who(use.slot))
    foes: Roster = world.players if use.roster.side == ENEMY else world.enemies
    for slot in range(foes.pool.count):
        (to_x, to_y), reach = foes.position(slot), use.ability.radius + foes.bodies.radius.item(slot)
        if (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y) > reach * reach or foes.bodies.hp[slot] <= 0:
            continue
        if foes.side == PLAYER:
            strike_player(world, slot, _damage(world, use))
        else:
            foes.hurt(slot, _damage(world, use), use.slot)


@lru_cache(maxsize=256)
def _bullets(shot: Shot, count: int, spread: float) -> Volley:
    return tuple((angle, shot) for angle in fan(count, spread))


def _volley(world: "World", use: Use) -> None:
    ability, hostile, (x, y) = use.ability, use.roster.side == ENEMY, use.roster.position(use.slot)
    numbers = map(float, (ability.speed, _damage(world, use), ability.radius, ability.lifetime))
    shot = Shot(*numbers, element="hostile" if hostile else "", hostile=hostile)  # type: ignore[arg-type, misc]
    owner, muzzle = NOBODY if hostile else use.slot, 0.8 * use.roster.bodies.radius.item(use.slot)
    world.bullets.queue(_bullets(shot, ability.count, ability.spread), x, y, *use.direction(), owner, muzzle)
    world.log.emit(events.VOLLEY, x, y, **use.roster.who(use.slot))


_RESOLVERS: dict[str, Callable[["World", Use], None]] = {
    "cast": _cast,
    "dash": _dash,
    "dodge": _dash,
    "slam": _slam,
    "volley": _volley,
}
