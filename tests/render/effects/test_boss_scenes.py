from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.audio.cues import cues_of
from game.gfx import draw_log
from game.net.protocol.watcher_frames import crop_to_view
from game.recording import track
from game.render.effects.boss_death import BURST_TICKS
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.sim.core import events
from game.sim.io import commands as c
from game.view import Camera, View
from tests.bosses import BEGAN, boss_world, until

VIEW = View(Camera(2400, 2000, 900))


@pytest.fixture(scope="module")
def moments():
    """Snapshots of the entrance, of the change of phase, and from the tick before the death on."""
    world = boss_world()
    entrance = until(world, 60)
    until(world, BEGAN)
    world.enemies.bodies.hp[0] *= 0.4
    while events.PHASE not in (change := until(world, world.tick + 1)).events["type"]:
        assert world.tick < 600
    return entrance, change, until(world, world.tick + 1, c.Kill(0))


def later(snapshot, ticks):
    return replace(snapshot, tick=snapshot.tick + ticks, events=snapshot.events[:0])


def drawn(*snapshots, flashes=True):
    """Returns the words in the last snapshot's picture, and its pixels."""
    renderer, surface = Renderer(snapshots[0]), new_surface((640, 360))
    renderer.flashes = flashes
    for snapshot in snapshots[1:]:
        renderer.feed(snapshot)
    with draw_log.capture() as log:
        renderer.draw(surface, VIEW)
    return {
        each.words: each.ink for layer in log.layers for each in layer if each.words
    }, pygame.surfarray.array3d(surface).astype(int)


def test_a_recorded_frame_is_enough_to_show_the_entrance(moments):
    body = track.encode([track.RecordedTick(track.Frame(moments[0], VIEW), [], "")])
    assert {"Ogre", "Lord of the pit"} <= set(drawn(track.decode(body, fresh=True)[0].frame.snapshot)[0])


def test_a_boss_that_arrives_in_a_fight_is_named_at_the_edge_and_heard():
    world = boss_world()
    before = until(world, BEGAN)
    kind = before.scenery.looks[before.enemies["kind"][0]].id
    arrival = until(world, world.tick + 1, c.Spawn(kind, (2500, 2000)))
    for seen in (arrival, crop_to_view(arrival, 0, 0)):
        words = drawn(before, seen, later(seen, 20))[0]
        assert {"Ogre", "Lord of the pit"} <= set(words)
        assert words["Ogre"].top < 20 or words["Ogre"].bottom > 300
        assert "boss_entrance" in [cue.name for cue in cues_of(seen, 0, VIEW.camera)]
    assert "Ogre" not in drawn(before, arrival, later(arrival, 200))[0]


def test_a_phase_shows_its_banner_at_the_edge_and_then_keeps_its_aura(moments):
    change = moments[1]
    place = drawn(change, later(change, 20))[0]["It roars!"]
    assert place.top < 10 or place.bottom > 350
    words, pixels = drawn(later(change, 200))
    assert "It roars!" not in words and (pixels == (0x40, 0xFF, 0x80)).all(axis=2).sum() > 200


def test_a_death_is_announced_unless_a_rollback_undoes_it(moments):
    _entrance, alive, dead = moments
    assert any("Ogre defeated!" in words for words in drawn(alive, dead, later(dead, 100))[0])
    assert not any("defeated" in words for words in drawn(alive, dead, later(alive, 2), later(alive, 100))[0])


def test_the_burst_lights_the_screen_only_if_flashes_are_on(moments):
    frames = (*moments[1:], later(moments[2], BURST_TICKS + 1))
    lit, plain = (np.median(drawn(*frames, flashes=flashes)[1]) for flashes in (True, False))
    assert lit > plain + 20


def test_a_watcher_who_looks_elsewhere_is_still_sent_the_boss_and_its_death(moments):
    _entrance, alive, dead = moments
    assert crop_to_view(alive, 0, 0).enemies["id"].tolist() == [0]
    assert [(each["type"], each["enemy"]) for each in crop_to_view(dead, 0, 0).to_dict()["events"][:1]] == [
        ("kill", 0)
    ]
