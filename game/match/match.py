"""`Match`: the interface through which a screen or a bot plays a fight."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from game.content.catalog import Content
from game.sim.io.commands import Command
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot
from game.sim.world import World


class TickObserver(Protocol):
    """Watches a match's world from inside, for recordings and timings. It must change nothing."""

    def before_tick(self, world: World, commands: Sequence[Command]) -> None: ...

    def lap(self, system: str) -> None:
        """Called when one system of the tick has finished."""

    def after_tick(self, world: World, commands: Sequence[Command], snapshot: Snapshot) -> None: ...


class Match(Protocol):
    """A fight from one seat: input goes in and snapshots come out, wherever the world itself runs."""

    @property
    def seat(self) -> int:
        """The id of the player that `send` controls. A scene with no players has no row with this id."""

    @property
    def content(self) -> Content:
        """The data that the fight uses. Online, it can differ from the data that this machine has loaded."""

    @property
    def snapshot(self) -> Snapshot:
        """The latest snapshot."""

    @property
    def share(self) -> float:
        """The current time, between the previous snapshot (0) and the latest (1), for interpolation."""

    def send(self, input_: Input) -> None:
        """Sets this seat's input, which repeats on every tick until the next `send`."""

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        """Advances by `seconds` of real time, and yields each new snapshot. Always iterate to the end.

        An input that is sent between two snapshots takes effect in the second one.
        """

    def observe(self, observer: TickObserver) -> None:
        """Sets the observer, replacing any earlier one."""
