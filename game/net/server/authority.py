"""The true world of one wave. It decides each tick's inputs, and keeps them for players who missed them."""

from dataclasses import dataclass, field
from math import inf

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.net.protocol import limits
from game.net.protocol.datagrams import MOST_ROW_BYTES, MOST_STAMP, Inputs, Ticks
from game.net.protocol.inputs import AWAY, GONE, IDLE, Controls, Row, commands_of, write_row
from game.sim.io.commands import Command

_IDLE_AFTER = 0.5  # Seconds of silence after which a seat's input becomes idle.
_AWAY_AFTER = 1.0  # Seconds of silence after which a player leaves the fight, until its inputs arrive again.
_FAR_BEHIND = 120  # A client that is this many ticks behind counts as silent while it catches up.
_LOADING_TIMEOUT = 4.0  # The most seconds that the first tick waits for players to load the world.
_SURVIVOR_TIMEOUT = 30.0  # The most seconds that fallen players wait for a living player who is silent.
_REPEATED_TICKS = 6  # Every datagram repeats this many ticks, so losing two datagrams in a row costs nothing.
_FULL_RESEND_EVERY = 4  # Every fourth datagram holds all unconfirmed ticks, which repairs any longer loss.


@dataclass
class _Seat:
    pending: dict[int, Controls] = field(default_factory=dict)
    newest: int = 0  # The latest tick for which an input has arrived.
    last: Controls = IDLE
    confirmed: int = 0
    heard_at: float = -inf
    stamp: float = 0.0
    stamp_tick: int = 0
    datagrams_sent: int = 0


class Authority:
    """Takes at most one input for each seat and tick, so no client can make its own time run faster."""

    def __init__(self, run: Run, turn: int, now: float) -> None:
        self.fight = Fight(run)
        self.world = self.fight.world
        self._turn = turn
        self._seats = [_Seat() for _ in run.state.seats]
        self._began_at, self._is_paused = now, True
        self._stranded_at = inf  # Since when only fallen players have been sending input.
        self._row: Row = (IDLE,) * len(self._seats)  # The latest tick's inputs.
        # Every tick's row, encoded as changes to the row before, and as the first row of a datagram. Bytes
        # give the garbage collector no work; tuples made it stall all rooms for tens of milliseconds.
        self._changes, self._firsts = [b""], [b""]
        self._runs: dict[int, tuple[int, bytes]] = {}  # This tick's results of `_rows_after`.

    def newest_input(self, number: int) -> int:
        """Returns the tick up to which `receive` ignores this seat's inputs."""
        return self._seats[number].newest

    def receive(self, number: int, inputs: Inputs, now: float) -> None:
        seat, tick = self._seats[number], self.world.tick
        if inputs.turn != self._turn or inputs.confirmed > tick:
            return
        seat.confirmed = inputs.confirmed  # This can decrease, if a resent world took long to arrive.
        if inputs.confirmed > tick - _FAR_BEHIND:
            seat.heard_at = now
        seat.stamp = inputs.stamp if not self._is_paused and 0 <= inputs.stamp < MOST_STAMP else 0.0
        seat.stamp_tick = tick
        for due, controls in enumerate(inputs.controls, inputs.first):
            if seat.newest < due <= tick + limits.INPUT_HORIZON:
                seat.newest = due
                if due > tick:
                    seat.pending[due] = controls.present()
                else:
                    seat.last = controls.present()

    def reset_seat(self, number: int) -> None:
        """Call this when a seat is sent the world. It may be a restarted game with a different clock."""
        self._seats[number].confirmed, self._seats[number].stamp = self.world.tick, 0.0

    def next_commands(self, connected: set[int], quitters: set[int], now: float) -> list[Command] | None:
        """Decides the next tick's inputs, to be passed to `step`. Returns None while the fight must pause.

        It pauses while players load, and while none of the players who could still win is sending input.
        `quitters` are the seats whose players chose to leave. Nobody waits for those.
        """
        seats, can_fight_on = self._seats, self.world.players.can_fight_on
        heard = {number for number, seat in enumerate(seats) if now - seat.heard_at <= _IDLE_AFTER}
        is_loading = (
            self.world.tick == 0 and not connected <= heard and now - self._began_at < _LOADING_TIMEOUT
        )
        is_stranded = not (self.world.battle.is_over or any(map(can_fight_on, heard)))
        self._stranded_at = min(self._stranded_at, now) if is_stranded and heard else inf
        self._is_paused = is_loading or (
            is_stranded and (not heard or self._awaits_a_survivor(connected, quitters, now))
        )
        if self._is_paused:
            return None
        row, tick = [], self.world.tick + 1
        for number, seat in enumerate(seats):
            seat.last = seat.pending.pop(tick) if tick in seat.pending else seat.last.held()
            silence = now - seat.heard_at
            if is_stranded and can_fight_on(number):
                row.append(GONE)
            else:
                row.append(AWAY if silence > _AWAY_AFTER else IDLE if silence > _IDLE_AFTER else seat.last)
        self._changes.append(write_row(row, self._row))
        self._firsts.append(write_row(row, None))
        self._row = tuple(row)
        return commands_of(self._row, self.world)

    def step(self, commands: list[Command]) -> None:
        self._runs.clear()
        self.world.step(commands)
        self.fight.after_tick()

    def datagram_for(self, number: int, checksum: int) -> bytes:
        """Returns a `Ticks` datagram of what the seat has not confirmed. `checksum` is the current one."""
        seat = self._seats[number]
        seat.datagrams_sent += 1
        is_full_resend = seat.datagrams_sent % _FULL_RESEND_EVERY == 0
        known = seat.confirmed if is_full_resend else max(seat.confirmed, self.world.tick - _REPEATED_TICKS)
        last, rows = self._runs[known] = self._runs.get(known) or self._rows_after(known)
        seats, checksum = len(self._seats), checksum if last == self.world.tick else 0
        return Ticks(self._turn, seats, known + 1, checksum, seat.stamp, seat.stamp_tick, []).head() + rows

    def _awaits_a_survivor(self, connected: set[int], quitters: set[int], now: float) -> bool:
        took_part = connected | {number for number, seat in enumerate(self._seats) if seat.heard_at > -inf}
        has_survivor = any(map(self.world.players.can_fight_on, took_part - quitters))
        return has_survivor and now - self._stranded_at < _SURVIVOR_TIMEOUT

    def _rows_after(self, known: int) -> tuple[int, bytes]:
        """Returns the last tick that fits in a datagram, and the encoded rows from `known` + 1 to it."""
        last, rows, tick = known, b"", self.world.tick
        while last < tick:
            row = (self._changes if rows else self._firsts)[last + 1]
            if len(rows) + len(row) > MOST_ROW_BYTES:
                break
            last, rows = last + 1, rows + row
        return last, rows
