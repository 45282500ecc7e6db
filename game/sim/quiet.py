"""Finds the coming ticks that are quiet, so that one compiled call can run them all.

A tick is quiet if only bodies and bullets move in it: no timer is due, each command changes nothing, and
the rules at its end have nothing to do. A cast that only reports a lack of mana counts as no change.
A rule that runs on every tick must say here when it has work.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

import numpy as np

from game.jit.references import new_tuple
from game.sim import motion
from game.sim.core.events import BATTLE, CAST, DEATH, HIT, NO_MANA, bits_of
from game.sim.core.maths import NEVER, TICK_RATE
from game.sim.io import commands as c
from game.sim.motion import NO_HUNGER, ONE_TICK, Hunger, Stretch
from game.sim.rules import abilities, flags, objectives, relics
from game.sim.state.state import State

_BATTLES, _CASTS, _DEATHS, _HITS, _LACKS_OF_MANA = map(bits_of, (BATTLE, CAST, DEATH, HIT, NO_MANA))
_MOST_EVENTS = 4096  # With more in the log, `World.step_until` returns, which empties it.


class Hurry:
    """What holds for one call of `World.step_until`, which repeats the same commands on every tick."""

    def __init__(self, state: State, commands: Sequence[c.Command], last: int, stop_at: int) -> None:
        self._state, self._stop_at = state, stop_at | _BATTLES
        first, plan = state.tick + 1, state.battle.plan
        # Unused shots are dropped each second.
        self._rules_at = objectives.next_deadline(plan, first, first + -first % TICK_RATE)
        self.last = last if last < self._rules_at else self._rules_at
        if state.flags.effects:  # Only the rules move a carried flag.
            self._rules_at = self.last
        self.busy_tick = 0  # `World` names here a tick that is not quiet, whatever else happens in it.
        self._seats = np.zeros((state.players.pool.count, len(motion.SEAT_COLUMNS)))
        self._seat_cells: Any = self._seats.data
        self._pressed: list[tuple[int, str]] = []  # The abilities that the players keep trying to start.
        self._aiming: list[int] = []
        for command in commands:
            if not self._hold(command):
                self.last = self.busy_tick = first
        if len(commands) > 1 and len({getattr(each, "player", 0) for each in commands}) < len(commands):
            self.last = self.busy_tick = first  # Two commands for one player may undo each other.
        # Hits and casts are so common that a stretch goes on while they only add to relics' counts.
        self._events = self._stop_at | _DEATHS | state.players.listeners.events & ~_HITS
        self._allows_hunger = len(self._pressed) == 1 and not self._events & _LACKS_OF_MANA

    def _hold(self, command: c.Command) -> bool:
        """Notes what repeating the command does. Returns False if it may do more than aim, cast or dash."""
        rules, seats = self._state.content.rules.player, self._seat_cells
        match command:
            case c.Play() if not command.input.move_on:
                player, given = command.player, command.input
                if given.cast:
                    self._pressed.append((player, rules.cast))
                if given.dash:
                    self._pressed.append((player, rules.dash))
                if given.aim and 0 <= player < len(seats):
                    self._aiming.append(player)
                    seats[player, motion.AIMS] = 1.0
                    seats[player, motion.AT_X], seats[player, motion.AT_Y] = given.aim
            case c.Cast():
                self._pressed.append((command.player, rules.cast))
            case c.Move():
                pass
            case _:
                return False
        return True

    def is_over(self) -> bool:
        """Call it once the rules have ended a tick."""
        state = self._state
        if state.tick >= self.last or state.backlog.jobs or state.backlog.put_off:
            return True
        return state.log.has_any(self._stop_at) or state.log.event_count > _MOST_EVENTS

    def stretch(self) -> Stretch:
        """Call it before each call of the kernel, since Python may have changed anything."""
        state, last = self._state, self.last
        tick, players, backlog = state.tick, state.players, state.backlog
        if tick == self.busy_tick or backlog.jobs or backlog.put_off or backlog.is_spent:
            return ONE_TICK
        if state.enemies.to_remove or (len(players.ids) > 1 and len(players.alive()) < len(players.ids)):
            return ONE_TICK  # The fallen players may be revived.
        if (damage := abilities.health_until_a_phase(state) if state.enemies.with_phases else inf) <= 0:
            return ONE_TICK
        if state.timers.soonest <= last:
            last = state.timers.soonest - 1
        hunger = NO_HUNGER
        for player, id_ in self._pressed:
            actor = players.actors.get(player)
            if actor and (ready := abilities.ready_at(actor, id_)) <= last and players.bodies.hp[player] > 0:
                caster, quiet_until = players.casters[player], ready - 1
                if caster.mana < caster.wand.mana_cost and self._allows_hunger:
                    cost = (abilities.price_of(state, players, player, id_) or (0.0, 0.0))[0]
                    quiet_until = max(quiet_until, tick + players.ticks_short_of(player, cost, last - tick))
                    hunger = new_tuple(Hunger, (ready, player, float(cost)))
                last = quiet_until
        events, hits, listeners = self._events, NEVER, players.listeners
        if "hit" in listeners:
            hits, last = relics.spare_occasions(state, "hit", last)
        if "cast" in listeners and state.log.has_on_this_tick(_CASTS):
            casts, last = relics.spare_occasions(state, "cast", last)
            if casts >= state.log.event_count - state.log.earlier_count:
                events = events & ~_CASTS | self._stop_at
        roam, head_on = flags.room_to_roam(state) if state.flags.effects else inf, "head_on" in listeners
        fields = (last, self._rules_at, events, roam, hits, damage, head_on, hunger, self._seats)
        return new_tuple(Stretch, fields)

    def catch_up(self, begun: int) -> None:
        """Does what the kernel left out, after a call that began on the tick `begun` with a real stretch."""
        state, seats = self._state, self._seat_cells
        players = state.players
        for listener in players.listeners.of_hits_and_casts:
            if number := seats[listener.owner, motion.HITS if listener.occasion == "hit" else motion.CASTS]:
                relics.count_spare_occasions(state, listener, int(number))
        if state.tick > begun:
            state.backlog.begin_stage()
            players.regain_mana(state.tick - begun)
            for player in self._aiming:
                x, y = seats[player, motion.AIM_X], seats[player, motion.AIM_Y]
                if x or y:  # A player who stands on the aim keeps the last one.
                    players.casters[player].aim = (x, y)
