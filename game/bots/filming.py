"""Records the fights of bots, as the first seat would see them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from game.match.camera import FollowCamera
from game.match.local import LocalMatch
from game.recording.writer import Writer
from game.sim.core.maths import TICK_RATE
from game.sim.io.commands import Command
from game.sim.io.snapshot import Snapshot
from game.sim.world import World
from game.storage import replacing
from game.view import Camera, Notes, View


class Filming:
    """A `TickObserver` that writes every tick of the matches that it follows into one recording."""

    def __init__(self, writer: Writer, on_tick: Callable[[], object]) -> None:
        self._writer, self._on_tick = writer, on_tick
        self._camera: Camera | None = None
        self._follower = FollowCamera()

    def follow(self, match: LocalMatch) -> None:
        """Call this before the match's first tick."""
        self._writer.start(match.content, match.world.save)
        self._camera, self._follower = None, FollowCamera()
        match.observe(self)

    def before_tick(self, world: World, commands: Sequence[Command]) -> None:
        pass

    def lap(self, system: str) -> None:
        pass

    def after_tick(self, world: World, commands: Sequence[Command], snapshot: Snapshot) -> None:
        seat = next(iter(world.players.alive()), 0)
        self._camera = self._follower.move(
            self._camera, snapshot, world.players.position(seat), 1 / TICK_RATE
        )
        self._writer.add(commands, world.hash(), snapshot, View(self._camera, Notes(hud=True, seat=seat)))
        self._on_tick()


@contextmanager
def filming(path: Path) -> Iterator[Filming]:
    """The file appears only when the block ends without an error."""
    bar = tqdm(desc="recording", unit="tick", leave=False, delay=1, mininterval=1)
    with bar, replacing(path) as scratch, scratch.open("wb") as file:
        writer = Writer(file)
        yield Filming(writer, bar.update)
        writer.finish()
