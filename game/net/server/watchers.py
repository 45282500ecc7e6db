"""Sends the frames of a fight to a room's watchers."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.net.protocol import messages
from game.net.protocol.datagrams import WatcherCamera
from game.net.protocol.watcher_frames import TICKS_PER_FRAME, FrameWriter, crop_to_view, scene_message
from game.net.server.envelopes import Kind, Outbox
from game.sim.core.pool import Records
from game.sim.io.snapshot import Scenery
from game.sim.world import World

_MOST_IN_FLIGHT = 20  # Unacknowledged frames. Beyond this, a slow watcher skips frames, so no queue grows.


@dataclass
class _Watcher:
    camera: WatcherCamera | None = None
    sent: int = 0
    scene: tuple[int, Scenery] | None = None
    writer: FrameWriter = field(default_factory=FrameWriter)


class Watchers:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.by_link: dict[int, _Watcher] = {}  # By link id.
        self._events: list[Records] = []

    def add(self, link: int) -> None:
        self.by_link[link] = _Watcher()

    def set_camera(self, link: int, camera: WatcherCamera) -> None:
        self.by_link[link].camera = camera

    def after_tick(self, world: World, turn: int) -> None:
        if not self.by_link or world.tick == 1:
            self._events.clear()
        if not self.by_link:
            return
        self._events.append(world.events.copy())
        if world.tick % TICKS_PER_FRAME:
            return
        snapshot = replace(world.snapshot(), events=np.concatenate(self._events))
        self._events.clear()
        for link, watcher in self.by_link.items():
            if (camera := watcher.camera) is None or watcher.sent - camera.frames_received >= _MOST_IN_FLIGHT:
                continue
            if watcher.scene != (turn, snapshot.scenery):
                watcher.scene, watcher.writer = (turn, snapshot.scenery), FrameWriter()
                scene = scene_message(turn, snapshot.scenery)
                self._outbox.put(Kind.SEND_MESSAGE, link, messages.packed(scene))
            watcher.sent += 1
            frame = watcher.writer.write(crop_to_view(snapshot, camera.x, camera.y))
            self._outbox.put(Kind.SEND_MESSAGE, link, frame)
