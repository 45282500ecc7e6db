"""A fight on a server, from one seat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from game.content.catalog import Content
from game.match.match import TickObserver
from game.net.client.connection import Connection
from game.net.client.pace import Pace
from game.net.client.prediction import Prediction
from game.net.protocol.datagrams import MOST_INPUTS, Inputs, Ticks
from game.net.protocol.inputs import IDLE, Keys
from game.net.protocol.link import BadMessageError
from game.net.protocol.messages import Resync
from game.recording.facts import first_fault
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot
from game.sim.world import World

_MOST_AHEAD = 45  # Ticks. Past it the picture waits, since guesses are by then worthless.
_SEND_GAP = 0.025  # Seconds: at sixty frames a second, every second one.
assert _MOST_AHEAD <= MOST_INPUTS


@dataclass
class Tally:
    """Over all of a session's fights."""

    ticks: int = 0  # Confirmed.
    checks: int = 0
    desyncs: int = 0
    rewinds: int = 0


class OnlineMatch:
    """A `Match`. Its own input shows at once, and everything else is put right as the server's word comes."""

    def __init__(
        self,
        content: Content,
        seat: int,
        turn: int,
        saved: dict[str, Any],
        connection: Connection,
        tally: Tally,
        clock: Callable[[], float],
    ) -> None:
        self.content, self.seat, self.turn = content, seat, turn
        self._connection, self._tally, self._clock = connection, tally, clock
        self._pace, self._keys, self._sent_at = Pace(), IDLE, 0.0
        self._observer: TickObserver | None = None
        self.adopt(saved)

    @property
    def snapshot(self) -> Snapshot:
        return self.prediction.snapshot

    @property
    def share(self) -> float:
        return 1.0 if self.is_waiting else self._pace.clock.share

    @property
    def is_waiting(self) -> bool:
        return self.prediction.tick - self.prediction.confirmed.tick >= _MOST_AHEAD

    def send(self, input_: Input) -> None:
        self._keys = Keys.of(input_)

    def observe(self, observer: TickObserver) -> None:
        self._observer = observer

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        now, prediction = self._clock(), self.prediction
        rewinds = prediction.rewinds
        for _ in range(self._pace.ticks_in(seconds, now, prediction.tick)):
            if self.is_waiting:
                break
            yield prediction.advance(self._keys)
        self._tally.rewinds += prediction.rewinds - rewinds
        if now - self._sent_at >= _SEND_GAP:
            self._sent_at, confirmed = now, prediction.confirmed.tick
            self._connection.post(
                Inputs(self.turn, confirmed, confirmed + 1, now, prediction.unconfirmed()).packed()
            )
            self._connection.flush(now)

    def adopt(self, saved: dict[str, Any]) -> None:
        """A world from the server, which is trusted no more than one from a file."""
        try:
            confirmed, ahead = (World.restore(self.content, saved) for _ in range(2))
        except ValueError as error:
            raise BadMessageError(first_fault(error)) from None
        if (
            self.seat >= confirmed.players.pool.count
            or confirmed.battle.plan is None
            or confirmed.tick >= 2**31
        ):
            raise BadMessageError("its world is no wave with this seat in it")
        self.prediction, self._is_astray = Prediction(confirmed, ahead, self.seat), False

    def hear(self, ticks: Ticks) -> None:
        world = self.prediction.confirmed
        if ticks.turn != self.turn:
            return
        if ticks.seats != world.players.pool.count:
            raise BadMessageError("it miscounts the seats")
        self._pace.note(ticks.stamp, ticks.stamp_tick)
        if not ticks.first <= world.tick + 1 < ticks.first + len(ticks.rows):
            return
        for row in ticks.rows[world.tick + 1 - ticks.first :]:
            self.prediction.confirm(row, self._observer)
            self._tally.ticks += 1
        if ticks.checksum and not self._is_astray:
            self._tally.checks += 1
            if world.checksum() != ticks.checksum:
                self._is_astray = True
                self._tally.desyncs += 1
                self._connection.send(Resync())
