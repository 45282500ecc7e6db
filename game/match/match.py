"""`Match`: all that a screen or a bot knows of the fight that it is in."""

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
        """One system of the tick has finished."""

    def after_tick(self, world: World, commands: Sequence[Command], snapshot: Snapshot) -> None: ...


class Match(Protocol):
    """A fight from one seat: input goes in and snapshots come out, wherever the world itself runs."""

    @property
    def seat(self) -> int:
        """The id of the player that `send` steers. A scene with no players has no row for it."""

    @property
    def content(self) -> Content:
        """The data that the fight runs on, which need not be what this machine has loaded."""

    @property
    def snapshot(self) -> Snapshot:
        """The latest."""

    @property
    def share(self) -> float:
        """How far the present stands between the snapshot before (0) and the latest (1)."""

    def send(self, input_: Input) -> None:
        """This seat does that on every tick until the next `send`."""

    def poll(self, seconds: float) -> Iterator[Snapshot]:
        """Lets that much real time pass, and yields each new snapshot. Read it to its end.

        What is sent between two snapshots counts from the next one.
        """

    def observe(self, observer: TickObserver) -> None:
        """It takes the place of any earlier one."""
