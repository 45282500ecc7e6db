"""What each kind of ability does, and how its wind-up is shown. `KINDS` is the one table of them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from game.content.schema.combat import Ability
from game.sim.actors.blows import strike_player
from game.sim.actors.roster import ENEMY, PLAYER, Roster
from game.sim.core import events
from game.sim.core.columns import NOBODY
from game.sim.core.maths import ticks, unit
from game.sim.snapshot import CIRCLE, FAN, LANE
from game.sim.space.terrain import reaches
from game.sim.state import State
from game.spells.shot import Shot, Volley, fan

_MUZZLE = 12.0  # How far from the caster's centre a bolt starts.
_FAN_REACH = 70.0  # How far past its user a volley's warning is drawn.


class Use(NamedTuple):
    """An ability, its user, and the point that it is aimed at."""

    roster: Roster
    slot: int
    ability: Ability
    x: float
    y: float

    def direction(self) -> tuple[float, float]:
        x, y = self.roster.position(self.slot)
        return unit(self.x - x, self.y - y, (1.0, 0.0))


class Telegraph(NamedTuple):
    """A shape on the floor, turned toward the ability's aim."""

    shape: int
    at: tuple[float, float]
    radius: float
    spread: float = 0.0


class AbilityKind(NamedTuple):
    resolve: Callable[[State, Use], None]
    telegraph: Callable[[Use], Telegraph]
    uses_wand: bool = False  # It costs the wand's mana and wait, and needs a wand that fires.


def _cast(state: State, use: Use) -> None:
    if use.roster.side == PLAYER:
        caster, (x, y) = state.players.casters[use.slot], use.roster.position(use.slot)
        caster.aim = dx, dy = unit(use.x - x, use.y - y, (caster.aim[0], caster.aim[1]))
        state.bullets.queue(caster.wand.volley, x, y, dx, dy, use.slot, _MUZZLE)
        state.log.emit(events.CAST, x, y, player=use.slot)


def _dash(state: State, use: Use) -> None:
    (dx, dy), distance = use.direction(), use.ability.distance
    if use.ability.whim:
        distance *= 1 + state.random.between(-use.ability.whim, use.ability.whim)
    if not use.roster.is_returning(use.slot):
        use.roster.push(use.slot, dx * distance, dy * distance, state.next_move + ticks(use.ability.duration))
        state.log.emit(events.DASH, *use.roster.position(use.slot), **use.roster.who(use.slot))


def _damage(state: State, use: Use) -> float:
    power: float = state.enemies.pool.columns.power.item(use.slot) if use.roster.side == ENEMY else 1.0
    return use.ability.damage * power


def _slam(state: State, use: Use) -> None:
    x, y = _slam_centre(use)
    state.log.emit(events.SLAM, x, y, amount=use.ability.radius, **use.roster.who(use.slot))
    foes: Roster = state.players if use.roster.side == ENEMY else state.enemies
    for slot in range(foes.pool.count):
        (to_x, to_y), reach = foes.position(slot), use.ability.radius + foes.bodies.radius.item(slot)
        if (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y) > reach * reach or foes.bodies.hp[slot] <= 0:
            continue
        if not reaches(state.terrain, x, y, to_x, to_y, foes.bodies.radius.item(slot)):
            continue
        if foes.side == PLAYER:
            strike_player(state, slot, _damage(state, use))
        else:
            foes.hurt(slot, _damage(state, use), use.slot)


@lru_cache(maxsize=256)
def _bullets(shot: Shot, count: int, spread: float) -> Volley:
    return tuple((angle, shot) for angle in fan(count, spread))


def _volley(state: State, use: Use) -> None:
    ability, hostile, (x, y) = use.ability, use.roster.side == ENEMY, use.roster.position(use.slot)
    shot = Shot(
        speed=ability.speed,
        damage=_damage(state, use),
        radius=ability.radius,
        lifetime=ability.lifetime,
        element="hostile" if hostile else "",
        hostile=hostile,
    )
    owner, muzzle = NOBODY if hostile else use.slot, 0.8 * use.roster.bodies.radius.item(use.slot)
    state.bullets.queue(_bullets(shot, ability.count, ability.spread), x, y, *use.direction(), owner, muzzle)
    state.log.emit(events.VOLLEY, x, y, **use.roster.who(use.slot))


def _slam_centre(use: Use) -> tuple[float, float]:
    return (use.x, use.y) if use.ability.at_target else use.roster.position(use.slot)


def _lane(use: Use) -> Telegraph:
    return Telegraph(LANE, use.roster.position(use.slot), use.ability.distance)


def _circle(use: Use) -> Telegraph:
    return Telegraph(CIRCLE, _slam_centre(use), use.ability.radius)


def _fan(use: Use) -> Telegraph:
    reach = use.roster.bodies.radius.item(use.slot) + _FAN_REACH
    return Telegraph(FAN, use.roster.position(use.slot), reach, use.ability.spread)


# One for each `kind` that the schema of abilities allows.
KINDS = {
    "cast": AbilityKind(_cast, _lane, uses_wand=True),
    "dash": AbilityKind(_dash, _lane),
    "dodge": AbilityKind(_dash, _lane),
    "slam": AbilityKind(_slam, _circle),
    "volley": AbilityKind(_volley, _fan),
}
