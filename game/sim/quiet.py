"""Finds the coming ticks that are quiet, so that one compiled call can run them all.

A tick is quiet if only bodies and bullets move in it: no timer is due, each command changes nothing, and
the rules at its end have nothing to do. A cast that only reports a lack of mana counts as no change.
A rule that runs on every tick must say here when it has work.
"""

from collections.abc import Sequence
from math import inf

from game.jit.references import new_tuple
from game.sim.actors.player_manager import TRAIL_TICKS
from game.sim.core.events import BATTLE, CAST, DEATH, HIT, NO_MANA, bits_of
from game.sim.core.maths import NEVER, TICK_RATE, unit
from game.sim.io import commands as c
from game.sim.motion import NO_HUNGER, ONE_TICK, Hunger, Stretch
from game.sim.rules import abilities, battle, flags, objectives, relics
from game.sim.state.state import State

_BATTLES, _CASTS, _DEATHS, _HITS, _LACKS_OF_MANA = map(bits_of, (BATTLE, CAST, DEATH, HIT, NO_MANA))
_MOST_EVENTS = 4096  # With more in the log, `World.step_until` returns, which empties it.
_NO_DIRECTION = (0.0, 0.0)


class Hurry:
    """What holds for one call of `World.step_until`, which repeats the same commands on every tick."""

    def __init__(self, state: State, commands: Sequence[c.Command], last: int, stop_at: int) -> None:
        self._state, self._stop_at = state, stop_at | _BATTLES
        first, listeners = state.tick + 1, state.players.listeners
        plan, second = state.battle.plan, first + -first % TICK_RATE  # Unused shots are dropped each second.
        timed = min(second, objectives.next_deadline(plan, first)) if plan else second
        self._last = min(last, timed)
        # From this tick on, the rules must end the last tick of a stretch. A carried flag moves only there.
        self._busy_from = first if state.flags.effects else timed
        self._pressed: list[tuple[int, str]] = []  # The abilities that the players keep trying to start.
        self._aims: list[tuple[int, c.Point]] = []
        for command in commands:
            if not self._hold(command):
                self._last = self._busy_from = first
        if len(commands) > 1 and len({getattr(each, "player", 0) for each in commands}) < len(commands):
            self._last = self._busy_from = first  # Two commands for one player may undo each other.
        # Hits and casts are so common that a stretch goes on while they only add to relics' counts.
        self._events = (
            self._stop_at | _DEATHS | (relics.heard_events(*listeners) & ~_HITS if listeners else 0)
        )
        self._counted: list[int] = []
        self._allows_hunger = len(self._pressed) == 1 and not self._events & _LACKS_OF_MANA

    def _hold(self, command: c.Command) -> bool:
        """Notes what repeating the command does. Returns False if it may do more than aim, cast or dash."""
        rules = self._state.content.rules.player
        match command:
            case c.Play() if not command.input.move_on:
                if command.input.cast:
                    self._pressed.append((command.player, rules.cast))
                if command.input.dash:
                    self._pressed.append((command.player, rules.dash))
                if command.input.aim:
                    self._aims.append((command.player, command.input.aim))
            case c.Cast():
                self._pressed.append((command.player, rules.cast))
            case c.Move():
                pass
            case _:
                return False
        return True

    def is_over(self) -> bool:
        """Call it at the end of a tick."""
        state = self._state
        if state.tick >= self._last or state.log.has_any(self._stop_at):
            return True
        return state.backlog.waiting > 0 or state.log.event_count > _MOST_EVENTS

    def first_stretch(self, had_work: bool) -> Stretch:
        """Call it once a tick's commands have applied. `had_work` says that timers or jobs came before."""
        state = self._state
        if had_work and (plan := state.battle.plan) and battle.due_step(state, plan):
            return ONE_TICK
        return self._stretch(state.tick, flags.room_to_roam(state) if state.flags.effects else inf)

    def rest_of(self, stretch: Stretch) -> Stretch:
        """Call it before the kernel resumes in the middle of a tick, since Python may have changed things."""
        return ONE_TICK if stretch is ONE_TICK else self._stretch(stretch.first, stretch.roam)

    def _stretch(self, first: int, roam: float) -> Stretch:
        state, last = self._state, self._last
        tick, players, backlog = state.tick, state.players, state.backlog
        hunger = NO_HUNGER
        for player, id_ in self._pressed:
            actor = players.actors.get(player)
            if (
                actor
                and (ready := abilities.ready_at(actor, id_)) <= last
                and players.living(player) is not None
            ):
                caster, quiet_until = players.casters[player], ready - 1
                if caster.mana < caster.wand.mana_cost and self._allows_hunger:
                    cost = (abilities.price_of(state, players, player, id_) or (0.0, 0.0))[0]
                    quiet_until = max(quiet_until, tick + players.ticks_short_of(player, cost, last - tick))
                    hunger = new_tuple(Hunger, (ready, player, float(cost)))
                last = quiet_until
        if last <= tick or backlog.waiting or backlog.is_spent or state.enemies.has_dead:
            return ONE_TICK
        if len(players.ids) > 1 and len(players.alive()) < len(players.ids):  # They may be revived.
            return ONE_TICK
        events, hits, listeners, self._counted = self._events, NEVER, players.listeners, []
        if state.enemies.with_phases:
            if abilities.with_a_due_phase(state):
                return ONE_TICK
            events |= _HITS
        elif "hit" in listeners:
            hits, last = relics.spare_events(state, HIT, last)
            self._counted.append(HIT)
        if "cast" in listeners and state.log.has_on_this_tick(_CASTS):
            casts, last = relics.spare_events(state, CAST, last)
            if casts >= state.log.event_count - state.log.earlier_count:
                events = events & ~_CASTS | self._stop_at
                self._counted.append(CAST)
        last = state.timers.free_until(tick, last)
        return new_tuple(Stretch, (first, last, events, roam, hits, "head_on" in listeners, hunger))

    def catch_up(self, begun: int, first_event: int, is_quiet: bool) -> bool:
        """Does what the kernel left out since the tick `begun`, whose events start at `first_event`.

        `is_quiet` says that the present tick was quiet too. Returns whether that tick has been ended here.
        """
        state = self._state
        is_ended = is_quiet and state.tick < self._busy_from
        if self._counted:
            log = state.log
            if first_event < (end := log.event_count if is_ended else log.earlier_count):
                relics.count_spare_events(state, self._counted, log.rows(first_event, end))
        if state.tick > begun:
            self._begin_ticks_after(begun)
        return is_ended

    def _begin_ticks_after(self, begun: int) -> None:
        """The beginning of a quiet tick only regains mana, and aims."""
        state, players = self._state, self._state.players
        state.backlog.begin_stage()
        players.regain_mana(state.tick - begun)
        trail = players.walkers.trail
        for slot, (aim_x, aim_y) in self._aims:
            # A player who stands on the aim keeps the last one.
            for tick in range(state.tick, begun, -1) if players.living(slot) is not None else ():
                x, y = trail.item(tick % TRAIL_TICKS, slot, 0), trail.item(tick % TRAIL_TICKS, slot, 1)
                if (direction := unit(aim_x - x, aim_y - y, _NO_DIRECTION)) is not _NO_DIRECTION:
                    players.casters[slot].aim = direction
                    break
