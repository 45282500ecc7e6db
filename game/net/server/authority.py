"""The true world of one wave. It fixes each tick's inputs, and keeps them for whoever has not had them."""

from dataclasses import dataclass, field
from math import inf

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.net.protocol import limits
from game.net.protocol.datagrams import ROOM_FOR_ROWS, Inputs, Ticks
from game.net.protocol.inputs import AWAY, IDLE, Keys, Row, commands_of, write_row
from game.sim.core.columns import ABSENT
from game.sim.io.commands import Command

_QUIET = 0.5  # Seconds of silence after which a seat's keys are let go,
_AWAY = 1.0  # and its body is taken out of the fight until it speaks again.
_FAR_BEHIND = 120  # Ticks. One who is still catching up is as good as away.
_LOADING = 4.0  # The longest that the first tick waits for someone.
_PATIENCE = 20.0  # The longest that the fallen wait for the last one standing.
_RECENT = 6  # Ticks that every datagram holds, so that two in a row can be lost at no cost.
_WHOLE_EVERY = 4  # One datagram in so many holds all that is not confirmed, and mends any longer gap.


@dataclass
class _Seat:
    coming: dict[int, Keys] = field(default_factory=dict)
    newest: int = 0  # The last tick for which an input has come.
    last: Keys = IDLE
    confirmed: int = 0
    heard_at: float = -inf
    stamp: float = 0.0
    stamp_tick: int = 0
    sent: int = 0  # Datagrams.


class Authority:
    """Takes at most one input for each seat and tick, so no client can make its own time run faster."""

    def __init__(self, run: Run, turn: int, now: float) -> None:
        self.fight = Fight(run)
        self.world = self.fight.world
        self._turn = turn
        self._seats = [_Seat() for _ in run.state.seats]
        self._moved_at, self._is_held = now, True
        self._rows: list[Row] = [(IDLE,) * len(self._seats)]  # These two go by tick.
        self._written = [b""]

    def hear(self, number: int, inputs: Inputs, now: float) -> None:
        seat, tick = self._seats[number], self.world.tick
        if inputs.turn != self._turn or inputs.confirmed > tick:
            return
        seat.confirmed = inputs.confirmed  # It goes back, if a fresh world took long to arrive.
        if inputs.confirmed > tick - _FAR_BEHIND:
            seat.heard_at = now
        seat.stamp, seat.stamp_tick = (
            (0.0 if self._is_held or not 0 <= inputs.stamp < 1e15 else inputs.stamp),
            tick,
        )
        for due, keys in enumerate(inputs.keys, inputs.first):
            if seat.newest < due <= tick + limits.INPUT_HORIZON:
                seat.newest = due
                if due > tick:
                    seat.coming[due] = keys.present()
                else:
                    seat.last = keys.present()

    def start_afresh(self, number: int) -> None:
        """That seat is being sent the world as it is now, and may have come back with another clock."""
        self._seats[number].confirmed, self._seats[number].stamp = self.world.tick, 0.0

    def next_commands(self, connected: set[int], now: float) -> list[Command] | None:
        """Fixes the next tick's inputs, unless the fight must stand still. Then call `step`."""
        self._is_held = self._must_wait(connected, now)
        if self._is_held:
            return None
        self._moved_at, row = now, []
        for seat in self._seats:
            seat.last = seat.coming.pop(self.world.tick + 1, seat.last.held())
            silence = now - seat.heard_at
            row.append(AWAY if silence > _AWAY else IDLE if silence > _QUIET else seat.last)
        self._written.append(write_row(tuple(row), self._rows[-1]))
        self._rows.append(tuple(row))
        return commands_of(self._rows[-1], self.world)

    def step(self, commands: list[Command]) -> None:
        self.world.step(commands)
        self.fight.after_tick()

    def news_for(self, number: int, checksum: int) -> bytes:
        """Ticks that the seat has not confirmed, as many as fit. `checksum` is the world's now."""
        seat = self._seats[number]
        seat.sent += 1
        known = max(seat.confirmed, self.world.tick - _RECENT) if seat.sent % _WHOLE_EVERY else seat.confirmed
        last, rows = known, b""
        while last < self.world.tick:
            row = self._written[last + 1] if rows else write_row(self._rows[last + 1], None)
            if len(rows) + len(row) > ROOM_FOR_ROWS:
                break
            last, rows = last + 1, rows + row
        seats, checksum = len(self._seats), checksum if last == self.world.tick else 0
        return Ticks(self._turn, seats, known + 1, checksum, seat.stamp, seat.stamp_tick, []).head() + rows

    def _must_wait(self, connected: set[int], now: float) -> bool:
        """Only ever for those who could still win the wave, and only when none of them is there."""
        heard = {number for number, seat in enumerate(self._seats) if now - seat.heard_at <= _QUIET}
        waited = now - self._moved_at
        if self.world.tick == 0 and not connected <= heard and waited < _LOADING:
            return True
        if self.world.battle.is_over or any(map(self._is_standing, heard)):
            return False
        anyone_standing = any(map(self._is_standing, range(len(self._seats))))
        return not heard or (anyone_standing and waited < _PATIENCE)

    def _is_standing(self, seat: int) -> bool:
        players = self.world.players
        is_away = players.bodies.tags.item(seat) & ABSENT
        return (players.casters[seat].left_with if is_away else players.bodies.hp.item(seat)) > 0
