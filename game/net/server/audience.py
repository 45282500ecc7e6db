"""A room's watchers."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.net.protocol import messages
from game.net.protocol.datagrams import Look
from game.net.protocol.watcher_frames import TICKS_APART, GlimpseWriter, around, scene_of
from game.net.server.mail import Kind, Outbox
from game.sim.core.pool import Records
from game.sim.io.snapshot import Scenery
from game.sim.world import World

_MOST_UNSEEN = 20  # Glimpses. A slow watcher gets fewer, and nothing piles up for it.


@dataclass
class _Watcher:
    look: Look | None = None
    sent: int = 0
    scene: tuple[int, Scenery] | None = None
    writer: GlimpseWriter = field(default_factory=GlimpseWriter)


class Audience:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self.watchers: dict[int, _Watcher] = {}  # By connection.
        self._events: list[Records] = []

    def admit(self, link: int) -> None:
        self.watchers[link] = _Watcher()

    def hear(self, link: int, look: Look) -> None:
        self.watchers[link].look = look

    def after_tick(self, world: World, turn: int) -> None:
        if not self.watchers or world.tick == 1:
            self._events.clear()
        if not self.watchers:
            return
        self._events.append(world.events.copy())
        if world.tick % TICKS_APART:
            return
        snapshot = replace(world.snapshot(), events=np.concatenate(self._events))
        self._events.clear()
        for link, watcher in self.watchers.items():
            if (look := watcher.look) is None or watcher.sent - look.seen >= _MOST_UNSEEN:
                continue
            if watcher.scene != (turn, snapshot.scenery):
                watcher.scene, watcher.writer = (turn, snapshot.scenery), GlimpseWriter()
                self._outbox.put(Kind.SEND, link, messages.packed(scene_of(turn, snapshot.scenery)))
            watcher.sent += 1
            self._outbox.put(Kind.SEND, link, watcher.writer.write(around(snapshot, look.x, look.y)))
