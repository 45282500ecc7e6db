"""A fight on a server, as one player sees it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.content.catalog import Content
from game.match.clock import TickClock
from game.match.match import TickObserver
from game.net import clock
from game.net.client.connection import Connection
from game.net.client.prediction import Prediction
from game.net.protocol.datagrams import MOST_INPUTS, Inputs, Ticks
from game.net.protocol.inputs import IDLE, Controls
from game.net.protocol.link import BadMessageError
from game.net.protocol.messages import Kickoff, Resync
from game.recording.schema import describe_first_error
from game.sim.core.maths import TICK_RATE
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot
from game.sim.world import World

_MARGIN = 4  # Extra ticks of lead: two because inputs are sent in pairs, and two for one lost datagram.
_MOST_DRIFT = 6  # Ticks of error above which the client jumps ahead or waits, instead of changing its speed.
_SPEED_GAIN, _MOST_SPEED_CHANGE = 0.03, 0.12  # The change of speed for each tick of error, and its limit.
_MOST_AHEAD = 45  # Ticks of prediction. Beyond this, guesses are worthless, so the picture freezes.
_SEND_INTERVAL = 0.025  # Seconds. At 60 frames a second, inputs are sent on every second frame.
assert _MOST_AHEAD <= MOST_INPUTS


@dataclass
class NetStats:
    """Counters over all the fights of a session."""

    ticks: int = 0  # Ticks that the server has confirmed.
    checks: int = 0
    desyncs: int = 0
    rewinds: int = 0


class Pace:
    """Keeps a player just far enough ahead that each input reaches the server before its tick."""

    def __init__(self) -> None:
        self.clock = TickClock()
        self._offsets = deque[float](maxlen=30)  # The server's tick on arrival, minus our send time in ticks.
        self._stamp = 0.0

    def add_sample(self, stamp: float, server_tick: int) -> None:
        """Records that a datagram sent at `stamp` arrived on `server_tick`. 0 means the fight is paused."""
        if not stamp or stamp > self._stamp + 1:
            self._offsets.clear()
        if stamp > self._stamp:
            self._stamp = stamp
            self._offsets.append(server_tick - stamp * TICK_RATE)

    def ticks_in(self, seconds: float, now: float, tick: int) -> int:
        if not self._offsets:
            return 0
        slow = sorted(self._offsets)[len(self._offsets) * 9 // 10]  # The 90th percentile.
        behind = now * TICK_RATE + slow + _MARGIN - tick - self.clock.share
        if abs(behind - seconds * TICK_RATE) > _MOST_DRIFT:
            return max(int(behind), 0)
        change = _SPEED_GAIN * (behind - seconds * TICK_RATE)
        return self.clock.ticks_in(seconds, 1 + min(max(change, -_MOST_SPEED_CHANGE), _MOST_SPEED_CHANGE))


class OnlineMatch:
    """A `Match` that shows the player's own input at once, and corrects the rest from the server."""

    def __init__(
        self, content: Content, seat: int, kickoff: Kickoff, connection: Connection, stats: NetStats
    ) -> None:
        self.content, self.seat, self.turn = content, seat, kickoff.turn
        self._connection, self._stats = connection, stats
        self._pace, self._controls, self._sent_at = Pace(), IDLE, 0.0
        self._observer: TickObserver | None = None
        self.load_world(kickoff.world)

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
        self._controls = Controls.of(input_)

    def observe(self, observer: TickObserver) -> None:
        self._observer = observer

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        now, prediction = clock.now(), self.prediction
        rewinds = prediction.rewinds
        for _ in range(self._pace.ticks_in(seconds, now, prediction.tick)):
            if self.is_waiting:
                break
            yield prediction.advance(self._controls)
            if prediction.is_overloaded:  # Such ticks are slow, so one is enough for a frame.
                break
        self._stats.rewinds += prediction.rewinds - rewinds
        if now - self._sent_at >= _SEND_INTERVAL:
            self._sent_at, confirmed = now, prediction.confirmed.tick
            inputs = Inputs(self.turn, confirmed, confirmed + 1, now, prediction.unconfirmed())
            self._connection.send_datagram(inputs.packed())
            self._connection.flush(now)

    def load_world(self, saved: dict[str, Any]) -> None:
        """Starts again from a world that the server sent. It is checked as strictly as one from a file."""
        try:
            confirmed, ahead = (World.restore(self.content, saved) for _ in range(2))
        except ValueError as error:
            raise BadMessageError(describe_first_error(error)) from None
        has_seat = self.seat < confirmed.players.pool.count
        if not has_seat or confirmed.battle.plan is None or confirmed.tick >= 2**31:
            raise BadMessageError("its world is no wave with this seat in it")
        self.prediction, self._is_desynced = Prediction(confirmed, ahead, self.seat), False

    def receive(self, ticks: Ticks) -> None:
        world = self.prediction.confirmed
        if ticks.turn != self.turn:
            return
        if ticks.seats != world.players.pool.count:
            raise BadMessageError("it miscounts the seats")
        self._pace.add_sample(ticks.stamp, ticks.stamp_tick)
        if not ticks.first <= world.tick + 1 < ticks.first + len(ticks.rows):
            return
        for row in ticks.rows[world.tick + 1 - ticks.first :]:
            self.prediction.confirm(row, self._observer)
            self._stats.ticks += 1
        if ticks.checksum and not self._is_desynced:
            self._stats.checks += 1
            if world.checksum() != ticks.checksum:
                self._is_desynced = True
                self._stats.desyncs += 1
                self._connection.send(Resync())
