"""The clip buffer. It keeps a saved world every few seconds and the commands since, not the snapshots:
that is small and nearly free, and the simulation gives the same bits again when a clip is wanted.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

from game.content.catalog import Content
from game.recording.facts import Style, style_to_data
from game.recording.writer import Writer
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.world import World
from game.view import Camera, View

CLIP_TICKS = 10 * TICK_RATE
_REEL_TICKS = 4 * TICK_RATE


@dataclass
class Reel:
    content: Content
    saved: Callable[[], dict[str, Any]]
    continues: bool  # It is the same world as the reel before.
    ticks: list[tuple[Sequence[c.Command], View]]


class History:
    def __init__(self) -> None:
        self._reels = deque[Reel]()
        self._world: World | None = None
        self._ticks = 0

    def before_tick(self, world: World, commands: Sequence[c.Command], view: View) -> None:
        """Before, so that the commands of a tick that crashes are kept too."""
        reels = self._reels
        if world is not self._world or len(reels[-1].ticks) >= _REEL_TICKS:
            reels.append(Reel(world.content, world.freeze(), world is self._world, []))
            self._world = world
        reels[-1].ticks.append((commands, view))
        self._ticks += 1
        if self._ticks - len(reels[0].ticks) >= CLIP_TICKS:
            self._ticks -= len(reels.popleft().ticks)

    def reels(self) -> list[Reel]:
        """A copy that later ticks do not change."""
        return [Reel(reel.content, reel.saved, reel.continues, list(reel.ticks)) for reel in self._reels]


def reels_to_data(reels: Sequence[Reel]) -> dict[str, Any]:
    contents = list(dict.fromkeys(reel.content for reel in reels))
    return {
        "contents": [content.to_data() for content in contents],
        "reels": [
            (
                contents.index(reel.content),
                reel.saved(),
                reel.continues,
                [
                    ([c.to_data(order) for order in orders], style_to_data(view), view.camera)
                    for orders, view in reel.ticks
                ],
            )
            for reel in reels
        ],
    }


def reels_from_data(data: dict[str, Any]) -> list[Reel]:
    contents = [Content.from_data(content) for content in data["contents"]]
    return [
        Reel(
            contents[number],
            saved.copy,
            continues,
            [
                ([c.from_data(order) for order in orders], Style(**style).seen_by(Camera(*camera)))
                for orders, style, camera in ticks
            ],
        )
        for number, saved, continues, ticks in data["reels"]
    ]


def write_clip(reels: Sequence[Reel], file: BinaryIO) -> None:
    """Records the last ten seconds. If a tick crashes, the recording ends with its commands."""
    writer, recorded = Writer(file), None
    early = sum(len(reel.ticks) for reel in reels) - CLIP_TICKS
    for reel in reels:
        if reel is reels[0] or not reel.continues:
            world = World.restore(reel.content, reel.saved())
        for commands, view in reel.ticks:
            early -= 1
            if early < 0 and world is not recorded:
                writer.start(world.content, world.save)
                recorded = world
            try:
                world.step(commands)
                snapshot = world.snapshot()
            except Exception:
                writer.finish(fatal=commands)
                return
            if early < 0:
                writer.add(commands, world.hash(), snapshot, view)
    writer.finish()
