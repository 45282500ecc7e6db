"""Carries out commands, and the requests that kernels leave for Python."""

from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from game.content.catalog import Content
from game.sim import commands as c
from game.sim.actors import abilities, effects
from game.sim.core import events
from game.sim.core.columns import NOBODY
from game.sim.core.maths import ticks, unit
from game.spells.evaluator import WandRefusedError, evaluate

if TYPE_CHECKING:
    from game.sim.world import World


def dispatch(world: "World", command: c.Command) -> None:
    match command:
        case c.Cast() | c.Move() | c.Dash() | c.SetWand() | c.SetCheats():
            if world.players.living(command.player) is not None:
                _order_player(world, command, command.player)
        case c.Launch(shot, rays):
            world.bullets.launch(shot, np.ascontiguousarray(rays, np.float64), NOBODY, world.next_move)
        case c.Damage() | c.ApplyEffect() | c.Knockback() | c.Kill() | c.MoveHome():
            if (slot := world.enemies.living(command.enemy)) is not None:
                _order_enemy(world, command, slot)
        case c.Steer(ids, velocities):
            world.enemies.steer(ids, velocities)
        case c.Spawn():
            world.enemies.spawn(command, world.tick)
        case c.AddPlayer():
            world.players.add(command)
            world.enemies.make_room_for(world.players.pool.count)
        case c.Clear():
            world.bullets.clear()
            for slot in range(world.enemies.pool.count):
                world.enemies.withdraw(slot)
        case c.BeginBattle(wave):
            world.battle.begin(wave)
        case c.ReplaceContent(content):
            _adopt(world, content)


def _order_player(world: "World", command: c.Command, slot: int) -> None:
    players, rules = world.players, world.content.rules.player
    caster = players.casters[slot]
    match command:
        case c.Cast(at=(x, y)):
            abilities.start(world, players, slot, rules.cast, float(x), float(y))
        case c.Move(direction=direction):
            players.pool.columns.move_x[slot], players.pool.columns.move_y[slot] = unit(*direction)
        case c.Dash(direction=direction):
            (x, y), (dx, dy) = players.position(slot), unit(*direction, (caster.aim[0], caster.aim[1]))
            abilities.start(world, players, slot, rules.dash, x + 100 * dx, y + 100 * dy)
        case c.SetWand(cards=cards):
            with suppress(WandRefusedError):
                caster.wand = evaluate(cards, world.content)
        case c.SetCheats():
            caster.invulnerable, caster.infinite_mana = command.invulnerable, command.infinite_mana


def _order_enemy(world: "World", command: c.Command, slot: int) -> None:
    enemies = world.enemies
    match command:
        case c.Damage(amount=amount, player=player):
            enemies.hurt(slot, amount, player if player in world.players.ids else NOBODY)
        case c.ApplyEffect(effect=effect, player=player):
            effects.apply(world, enemies, slot, effect, player if player in world.players.ids else NOBODY)
        case c.Knockback(push=(dx, dy)):
            _knock(world, slot, dx, dy)
        case c.Kill():
            enemies.kill(slot)
        case c.MoveHome(to=to):
            enemies.pool.columns.home_x[slot], enemies.pool.columns.home_y[slot] = to


def _knock(world: "World", slot: int, dx: float, dy: float) -> None:
    world.enemies.knock(slot, dx, dy, world.next_move + ticks(world.content.rules.battle.knockback_time))


def _adopt(world: "World", content: Content) -> None:
    world.content = content
    world.players.adopt(content)
    world.enemies.adopt(content)
    for roster in world.rosters:
        for slot in range(roster.pool.count):
            effects.break_windup(world, roster, slot)
            effects.shed(world, roster, slot)


def serve_requests(world: "World") -> None:
    """Serving one may leave another: an effect that kills asks for a burial."""
    enemies, bullets = world.enemies, world.bullets
    while requests := world.log.take_requests():
        for type_, slot, player, value, x, y, dx, dy in requests:
            if type_ == events.TRIGGER:
                bullets.queue(bullets.shots[value].payload, x, y, dx, dy, player)
            elif type_ == events.SHOT_PLAYER:
                abilities.strike_player(world, player, bullets.shots[value].damage)
            elif type_ == events.BURY:
                enemies.bury(slot)
                world.battle.note_kill(slot, intercepted=bool(value))
            elif enemies.bodies.hp.item(slot) <= 0:
                continue
            elif type_ == events.AFFLICT:
                shot = bullets.shots[value]
                if push := shot.knockback / enemies.kind(slot).weight:
                    _knock(world, slot, dx * push, dy * push)
                for effect in shot.effects:
                    effects.apply(world, enemies, slot, effect, player)
            elif type_ == events.TURN_HOME:
                effects.shed(world, enemies, slot)
            elif enemies.is_returning(slot):  # It asked, and then crossed the line on the same tick.
                continue
            elif type_ == events.ATTACK:
                abilities.attack(world, slot, player)
            elif type_ == events.DODGE:
                abilities.dodge(world, slot, dx, dy)
            elif type_ == events.TOUCH:
                _touch(world, slot, player)


def _touch(world: "World", slot: int, player: int) -> None:
    columns = world.enemies.pool.columns
    landed = abilities.strike_player(
        world, player, world.enemies.kind(slot).touch_damage * columns.power.item(slot)
    )
    columns.touch_at[slot] = world.tick + (ticks(world.content.rules.battle.touch_interval) if landed else 4)
