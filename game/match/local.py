"""A match whose world runs in this process."""

from collections.abc import Callable, Iterator, Sequence

from game.content.catalog import Content
from game.content.schema.ranges import unchecked
from game.content.schema.scenario import Scenario
from game.match.clock import TickClock
from game.match.match import TickObserver
from game.scenario.runner import ScenarioRunner, Scene
from game.sim.io.commands import Command, Play
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot
from game.sim.observing import take_glance
from game.sim.world import World


class LocalMatch:
    """A `Match` that is also the host: it accepts commands, and the inputs of the other seats.

    A tick applies the host's commands, then the script's, then each seat's input in seat order.
    """

    def __init__(
        self, world: World, seat: int = 0, script: Callable[[], Sequence[Command]] | None = None
    ) -> None:
        """`script` is called before each tick, and returns commands for that tick."""
        self.world, self.seat = world, seat
        self.clock = TickClock()
        self.speed = 1.0  # A factor on real time.
        self._script = script
        self._commands: list[Command] = []
        self._plays: dict[int, Play] = {}  # In seat order.
        self._in_seat_order: tuple[Play, ...] = ()
        self._observer: TickObserver | None = None
        self._snapshot: Snapshot | None = None

    @staticmethod
    def of(scene: Scene) -> "LocalMatch":
        return LocalMatch(scene.world, script=scene.next_commands)

    @staticmethod
    def of_scenario(scenario: Scenario, content: Content, seed: int | None = None) -> "LocalMatch":
        return LocalMatch.of(ScenarioRunner(scenario, content, seed))

    @property
    def content(self) -> Content:
        return self.world.content

    @property
    def tick(self) -> int:
        return self.world.tick

    @property
    def snapshot(self) -> Snapshot:
        """Made on demand, so that a bot pays only for the ticks that it looks at."""
        if self._snapshot is None:
            self._snapshot = self.world.snapshot()
        return self._snapshot

    def glance(self) -> Snapshot:
        """The snapshot, or only the part of it that a bot needs, which is quicker to make."""
        return self._snapshot or take_glance(self.world)

    @property
    def share(self) -> float:
        return self.clock.share

    @property
    def has_commands_waiting(self) -> bool:
        return bool(self._commands)

    def send(self, input_: Input) -> None:
        self.send_for(self.seat, input_)

    def send_for(self, seat: int, input_: Input) -> None:
        plays = self._plays
        if seat not in plays or type(input_) is not Input:  # `Play` checks them.
            plays[seat] = Play(seat, input_)
            self._plays = plays = dict(sorted(plays.items()))
        elif (last := plays[seat]).input is not input_:
            plays[seat] = unchecked(Play, {"player": last.player, "input": input_})
        self._in_seat_order = tuple(plays.values())

    def command(self, *commands: Command) -> None:
        """Queues the host's commands. They are applied once, on the next tick."""
        self._commands += commands

    def observe(self, observer: TickObserver) -> None:
        self._observer = observer

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        for _ in range(self.clock.ticks_in(seconds, self.speed)):
            self.step()
            yield self.snapshot
            if self.world.backlog.waiting:  # Overloaded ticks are slow, so one is enough for a frame.
                break

    def step(self) -> None:
        """Runs one tick now, whatever the clock says."""
        commands: Sequence[Command] = self._in_seat_order
        self._snapshot = None
        if self._commands or self._script:
            hosts, self._commands = self._commands, []
            commands = [*hosts, *(self._script() if self._script else ()), *self._in_seat_order]
        if self._observer is None:
            self.world.step(commands)
        else:
            self._observer.before_tick(self.world, commands)
            self.world.step(commands, self._observer.lap)
            self._observer.after_tick(self.world, commands, self.snapshot)
        self._after_ticks()

    def step_until(self, last: int, stop_at: int = 0) -> None:
        """Runs one tick or more, as `World.step_until` does. A script or an observer sees every tick."""
        if self._commands or self._script or self._observer:
            self.step()
        else:
            self._snapshot = None
            self.world.step_until(last, self._in_seat_order, stop_at)
            self._after_ticks()

    def _after_ticks(self) -> None:
        """A subclass reads the world's events here."""
