"""Finds the coming ticks that are quiet, so that the kernel can run them without the rules.

A tick is quiet if it changes little but the bodies and the bullets: each command only aims or reports a lack
of mana, and the rules at its end have nothing to do. Python may still serve its requests and the enemies'
effects, as long as those hurt no player and kill or summon no enemy.
A rule that runs on every tick must say here when it has work.
"""

from collections.abc import Sequence
from math import inf

import numpy as np

from game import limits
from game.sim.core.events import BATTLE, CAST, DAMAGE, DEATH, HIT, HURT, KILL, SPAWN, bits_of
from game.sim.core.maths import NEVER, TICK_RATE
from game.sim.core.packing import packer_of
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.motion import BOUNDS, ONE_TICK, SEAT, Stretch
from game.sim.rules import abilities, flags, objectives, relics
from game.sim.state.state import State

_BATTLES, _CASTS, _DAMAGES, _HITS = map(bits_of, (BATTLE, CAST, DAMAGE, HIT))
_UPSETS = bits_of(DEATH, HURT, KILL, SPAWN)
_MOST_EVENTS = 4096  # With more in the log, `World.step_until` returns, which empties it.
_BOUNDS, _SEAT, _SEAT_BYTES = packer_of(BOUNDS), packer_of(SEAT), SEAT.itemsize
_KEPT_UP = packer_of(SEAT, ("mana", "aim_x", "aim_y", "hits", "casts"))
_IDLE, _CASTING = Input(), Input(cast=True)


class Hurry:
    """Plans the stretches of `World.step_until`, which repeats the same commands on every tick."""

    def __init__(self) -> None:
        bounds, seats = bytearray(BOUNDS.itemsize), bytearray(limits.PLAYERS * SEAT.itemsize)
        self._bounds, self._seats = bounds, seats
        self._planned = Stretch(np.frombuffer(bounds, BOUNDS), np.frombuffer(seats, SEAT))
        self.stretch = ONE_TICK  # What the kernel may do now.
        self._held: dict[int, Input] = {}  # By the player.
        self._last = self._rules_at = self._stop_at = self._events = 0

    def begin(self, state: State, commands: Sequence[c.Command], last: int, stop_at: int) -> None:
        """Call it on the first tick, before anything happens in that."""
        tick = state.tick
        # Unused shots are dropped each second.
        self._rules_at = objectives.next_deadline(state.battle.plan, tick, tick + -tick % TICK_RATE)
        self._last = last if last < self._rules_at else self._rules_at
        if state.flags.effects:  # Only the rules move a carried flag.
            self._rules_at = self._last
        self._stop_at, self._held, player = stop_at | _BATTLES, {}, -1
        for command in commands:
            # Two commands for one player may undo each other, and the kernel takes the players in order.
            if (held := _as_input(command)) and held[0] > player:
                player, self._held[player] = held
            else:
                self._last = self._rules_at = tick

    def is_over(self, state: State) -> bool:
        """Call it once the rules have ended a tick."""
        if state.tick >= self._last or state.backlog.jobs or state.backlog.put_off:
            return True
        return state.log.has_any(self._stop_at) or state.log.event_count > _MOST_EVENTS

    def is_upset(self, state: State) -> bool:
        """Whether Python's work on a tick of the stretch has made that tick not quiet."""
        return state.backlog.is_spent or state.log.has_on_this_tick(self._events)

    def plan(self, state: State) -> None:
        """Sets `stretch`. Call it after commands or rules have run, since they may change anything."""
        players, enemies, backlog = state.players, state.enemies, state.backlog
        self.stretch = ONE_TICK
        if backlog.jobs or backlog.put_off or backlog.is_spent or enemies.to_remove:
            return
        if len(players.ids) > 1 and len(players.alive()) < len(players.ids):
            return  # The fallen players may be revived.
        # Hits and casts are so common that a stretch goes on while they only add to relics' counts.
        listeners, hits, damage = players.listeners, NEVER, inf
        events, last = _UPSETS | listeners.events & ~_HITS, self._plan_seats(state)
        if enemies.with_phases:
            events, damage = events | _DAMAGES, abilities.health_until_a_phase(state)
            if damage <= 0:
                return
        if "hit" in listeners:
            hits, last = relics.spare_occasions(state, "hit", last)
        if "cast" in listeners and state.log.has_on_this_tick(_CASTS):
            casts, last = relics.spare_occasions(state, "cast", last)
            if casts >= state.log.event_count - state.log.earlier_count:
                events &= ~_CASTS
        roam, head_on = flags.room_to_roam(state) if state.flags.effects else inf, "head_on" in listeners
        self._events, self.stretch = events | self._stop_at, self._planned
        _BOUNDS.pack_into(
            self._bounds, 0, self._last, last + 1, self._rules_at, self._events, hits, damage, roam, head_on
        )

    def _plan_seats(self, state: State) -> int:
        """Tells the kernel what each player holds. Returns the last tick on which that can start nothing."""
        players, last = state.players, self._last
        body = players.bodies
        for slot, caster, a_tick, most in players.mana_rates:
            held = self._held.get(slot, _IDLE) if body.hp[slot] > 0 else _IDLE
            casts_at, cost = NEVER, 0.0
            if held.dash:
                last = min(last, abilities.ready_at(players.actor(slot), players.dash) - 1)
            if held.cast:
                casts_at = abilities.ready_at(players.actor(slot), players.cast)
                if casts_at <= last and caster.mana < caster.wand.mana_cost:
                    cost = _cost_of_a_cast(state, slot)
            (aim_x, aim_y), (at_x, at_y) = caster.aim, held.aim or caster.aim
            _SEAT.pack_into(
                self._seats, slot * _SEAT_BYTES, caster.mana, aim_x, aim_y, 0, 0, a_tick, most,
                body.x[slot], body.y[slot], at_x, at_y, held.aim is not None, casts_at, cost,
            )  # fmt: skip
        return last

    def catch_up(self, state: State) -> None:
        """Takes over what the kernel has kept up for the players."""
        players = state.players
        state.backlog.begin_stage()
        for slot, caster, _a_tick, _most in players.mana_rates:
            caster.mana, x, y, hits, casts = _KEPT_UP.unpack_from(self._seats, slot * _SEAT_BYTES)
            caster.aim = (x, y)
            if hits and "hit" in players.listeners:
                relics.count_spare_occasions(state, "hit", slot, hits)
            if casts and "cast" in players.listeners:
                relics.count_spare_occasions(state, "cast", slot, casts)


def _cost_of_a_cast(state: State, slot: int) -> float:
    """Returns 0 if anything but mana decides whether the player can cast. Python then tries it."""
    players = state.players
    price = abilities.price_of(
        state, players, slot, players.actor(slot), state.content.abilities[players.cast]
    )
    return price[0] if price and not players.casters[slot].infinite_mana else 0.0


def _as_input(command: c.Command) -> tuple[int, Input] | None:
    """Returns a player and what they hold, or None if repeating the command may do more than that."""
    if type(command) is c.Play:
        return None if command.input.move_on else (command.player, command.input)
    if type(command) is c.Cast:
        return command.player, _CASTING
    return (command.player, _IDLE) if type(command) is c.Move else None
