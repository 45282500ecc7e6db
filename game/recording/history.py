"""The clip buffer. It keeps a saved world every few seconds, and the commands of the ticks after it.

That is far cheaper than keeping snapshots, and the simulation gives the same result again for a clip.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

from game.content.catalog import Content
from game.recording.schema import Style, style_to_data
from game.recording.writer import Writer
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.world import World
from game.view import Camera, View

CLIP_TICKS = 10 * TICK_RATE
_SEGMENT_TICKS = 4 * TICK_RATE
# A script may launch thousands of bullets in every tick, and each takes memory. After a segment with this
# many, the buffer starts again.
_MOST_LAUNCHED = 500_000


@dataclass
class Segment:
    """A saved world, and the commands and view of each tick after it."""

    content: Content
    saved: Callable[[], dict[str, Any]]
    continues: bool  # Whether this is the same world as in the previous segment.
    ticks: list[tuple[Sequence[c.Command], View]]


class History:
    def __init__(self) -> None:
        self._segments = deque[Segment]()
        self._world: World | None = None
        self._ticks = 0
        self._launched = 0  # By the commands of the newest segment.

    def before_tick(self, world: World, commands: Sequence[c.Command], view: View) -> None:
        """Call this before the tick runs, so that the commands of a tick that crashes are kept too."""
        segments = self._segments
        if world is not self._world or len(segments[-1].ticks) >= _SEGMENT_TICKS:
            if self._launched >= _MOST_LAUNCHED:
                segments.clear()
                self._ticks = 0
            segments.append(Segment(world.content, world.freeze(), world is self._world, []))
            self._world, self._launched = world, 0
        segments[-1].ticks.append((commands, view))
        self._ticks += 1
        self._launched += sum(len(command.rays) for command in commands if isinstance(command, c.Launch))
        if self._ticks - len(segments[0].ticks) >= CLIP_TICKS:
            self._ticks -= len(segments.popleft().ticks)

    def segments(self) -> list[Segment]:
        """Returns a copy that later ticks do not change."""
        return [replace(segment, ticks=list(segment.ticks)) for segment in self._segments]


def segments_to_data(segments: Sequence[Segment]) -> dict[str, Any]:
    contents = list(dict.fromkeys(segment.content for segment in segments))
    stored = []
    for segment in segments:
        ticks = [
            ([*map(c.to_data, orders)], style_to_data(view), view.camera) for orders, view in segment.ticks
        ]
        stored.append((contents.index(segment.content), segment.saved(), segment.continues, ticks))
    return {"contents": [content.to_data() for content in contents], "segments": stored}


def segments_from_data(data: dict[str, Any]) -> list[Segment]:
    contents = [Content.from_data(content) for content in data["contents"]]
    segments = []
    for number, saved, continues, stored in data["segments"]:
        ticks: list[tuple[Sequence[c.Command], View]] = [
            ([*map(c.from_data, orders)], Style(**style).seen_by(Camera(*camera)))
            for orders, style, camera in stored
        ]
        segments.append(Segment(contents[number], saved.copy, continues, ticks))
    return segments


def write_clip(segments: Sequence[Segment], file: BinaryIO) -> None:
    """Records the last ten seconds. If a tick crashes, the recording ends with its commands."""
    writer, recorded = Writer(file), None
    early = sum(len(segment.ticks) for segment in segments) - CLIP_TICKS
    for segment in segments:
        if segment is segments[0] or not segment.continues:
            world = World.restore(segment.content, segment.saved())
        for commands, view in segment.ticks:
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
