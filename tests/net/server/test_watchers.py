import zlib

from game.net.protocol import messages as m
from game.net.protocol.datagrams import WatcherCamera
from game.net.protocol.watcher_frames import FrameReader
from game.net.server.envelopes import Outbox
from game.net.server.watchers import Watchers
from game.sim.core.events import DAMAGE
from game.sim.io import commands as c
from tests.scenes import dummy, perform


def watched(ticks):
    """Returns the frames sent to a watcher who confirms none. The dummy takes n damage on tick n."""
    world, sent = perform(enemies=[dummy(500, 500)]).world, []
    watchers = Watchers(Outbox(0, sent))
    for link in (1, 2):  # The second has not said where its camera is.
        watchers.add(link)
    watchers.set_camera(1, WatcherCamera(0, 500, 500))
    for tick in range(1, ticks + 1):
        world.step([c.Damage(0, tick)])
        watchers.after_tick(world, turn=5)
    assert {link for _, _, link, _ in sent} == {1}
    scene, *frames = (zlib.decompress(body[4:]) for *_, body in sent)
    return list(map(FrameReader(m.from_server(scene)).read, frames))


def test_a_watcher_gets_every_third_tick_with_the_events_of_all_three():
    frames = {each.tick: each.events["amount"][each.events["type"] == DAMAGE].tolist() for each in watched(7)}
    assert frames == {3: [1, 2, 3], 6: [4, 5, 6]}


def test_a_watcher_is_sent_one_second_of_frames_ahead_of_what_it_has_confirmed():
    assert len(watched(70)) == 20
