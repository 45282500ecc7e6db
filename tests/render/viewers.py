"""The three ways in which a scenario's ticks reach a renderer. Each returns the snapshots in order."""

import zlib

from game.content.schema.scenario import Scenario
from game.net.client.watching import WatchedMatch
from game.net.protocol.datagrams import WatcherCamera
from game.net.protocol.messages import from_server
from game.net.protocol.watcher_frames import FRAME_TAG, FrameReader
from game.net.server.envelopes import Outbox
from game.net.server.watchers import Watchers
from game.recording.reader import Recording
from game.recording.scene_film import record, scenario_film
from game.scenario.runner import ScenarioRunner
from tests.render.pictures import CENTRE, film
from tests.scenes import perform


def played(content, scenario, _folder):
    return film(content, **scenario)


def recorded(content, scenario, folder):
    """A recording begins after the first tick, and rounds its positions."""
    scenario, path = Scenario.model_validate(scenario), folder / "a.sfrec"
    list(record(ScenarioRunner(scenario, content), scenario_film(scenario, content), path))
    return [frame.snapshot for frame in Recording(path).frames()]


def watched(content, scenario, _folder):
    """A watcher gets every third tick, cropped to its view, and fills in the ticks between."""
    runner, sent = perform(content, **scenario), []
    watchers, first = Watchers(Outbox(0, sent)), runner.world.snapshot()
    watchers.add(0)
    for _ in runner.play():
        watchers.set_camera(0, WatcherCamera(len(sent), *CENTRE))
        watchers.after_tick(runner.world, turn=0)
    match = WatchedMatch(first)
    for body in (zlib.decompress(message[4:]) for *_, message in sent):
        if not body.startswith(FRAME_TAG):
            reader = FrameReader(from_server(body))
        else:
            match.add(reader.read(body))
    return [first, *(shot for _ in range(2 * runner.world.tick) for shot in match.poll(1 / 60))]
