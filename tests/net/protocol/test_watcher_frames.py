import zlib
from dataclasses import replace

import numpy as np
import pytest

from game.net.protocol.link import BadMessageError
from game.net.protocol.watcher_frames import FrameReader, FrameWriter, crop_to_view, scene_message
from game.sim.core import events
from tests.scenes import dummy, perform


def snapshot_of(*enemies):
    return perform(enemies=enemies).world.snapshot()


def test_a_watcher_gets_the_events_that_it_knows_and_skips_those_of_a_later_version():
    sent = np.zeros(3, events.EVENT)
    sent["type"], sent["amount"] = [events.HEAL, len(events.TYPES), len(events.TYPES) - 1], [5, 6, 7]
    snapshot = snapshot_of(dummy(100, 100))
    snapshot = replace(snapshot, events=sent, scenery=snapshot.scenery._replace(elements=("spark",)))
    body = zlib.decompress(FrameWriter().write(snapshot)[4:])
    received = FrameReader(scene_message(0, snapshot.scenery)).read(body).events
    assert received.tolist() == sent[[0, 2]].tolist()


def test_a_watcher_is_sent_the_picture_and_two_cells_around_it_and_every_camp():
    """The picture reaches 10 cells of 64 px to each side, and 5 whole cells up and down."""
    inside = [(1000 + 12 * 64, 1000), (1000 - 12 * 64, 1000), (1000, 1000 + 7 * 64), (1000, 1000 - 7 * 64)]
    outside = [(1000 + 13 * 64, 1000), (1000 - 13 * 64, 1000), (1000, 1000 + 8 * 64), (1000, 1000 - 8 * 64)]
    snapshot = snapshot_of(*(dummy(*at) for at in inside + outside), {"kind": "guardian", "at": [50, 50]})
    assert crop_to_view(snapshot, 1000, 1000).enemies["id"].tolist() == [0, 1, 2, 3, 8]


def test_a_scene_that_lacks_a_table_is_refused():
    scene = scene_message(0, snapshot_of().scenery)
    del scene.columns["bullets"]
    with pytest.raises(BadMessageError, match="missing"):
        FrameReader(scene)
