"""Looks in the data: their errors, how they travel, and that the shipped ones leave a fight easy to see."""

import json
from functools import cache

import numpy as np
import pygame
import pytest

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.cli import main
from game.content.catalog import Content, load_content
from game.gfx import palette
from game.net.protocol.messages import Scene
from game.net.protocol.watcher_frames import scene_message
from game.recording.reader import Recording
from game.recording.verify import verify
from game.render.ground.chunk import Site, paint_chunk
from game.render.ground.region import Region
from game.render.world.locks import FAINTEST_LOCK, LOCK_OPACITY
from game.sim.io.decor import decor_of
from game.sim.world import World
from tests.recording.test_recordings import record
from tests.scenes import CONTENT, content_with, perform, save_json

SHIPPED = load_content()
GLADE = content_with(looks={"glade": {"floor": "#203040", "props": ["Grass"]}})


def test_a_look_is_saved_with_a_world_and_is_in_neither_hash():
    plain, dressed = (
        perform(GLADE, ticks=0, players=[{"at": [99, 99]}], **more).world for more in ({}, {"look": "glade"})
    )
    assert (plain.hash(), plain.checksum()) == (dressed.hash(), dressed.checksum())
    assert plain.snapshot().scenery.decor is None
    decor = World.restore(GLADE, dressed.save()).snapshot().scenery.decor
    assert (decor.floor, decor.props) == (0x203040, ("grass",))
    assert World.restore(CONTENT, dressed.save()).snapshot().scenery.decor is None  # The look was removed.


def test_a_recording_and_a_watcher_get_the_look_without_the_data(tmp_path):
    scene = perform(GLADE, ticks=2, look="glade")
    data, snapshots = record(scene, 2)
    (tmp_path / "a.sfrec").write_bytes(data)
    recording = Recording(tmp_path / "a.sfrec")
    verify(recording)
    assert recording.frame(1).snapshot.scenery.decor == decor_of(GLADE.looks["glade"])
    sent = json.loads(scene_message(1, snapshots[0].scenery).model_dump_json())
    assert Scene.model_validate(sent).stage.to_scenery().decor == decor_of(GLADE.looks["glade"])
    sent["stage"][-1][1] = 0.001  # Stones this small would take for ever to draw.
    with pytest.raises(ValueError, match="greater than or equal to 32"):
        Scene.model_validate(sent)


def test_a_waves_look_replaces_its_arenas():
    data = GLADE.to_data()
    data["looks"]["cave"] = {"floor": "#101010"}
    data["arenas"]["pit"] = {"width": 999, "height": 999, "look": "glade"}
    for own, floor in (({}, 0x203040), ({"look": "cave"}, 0x101010)):
        content = Content.from_data(data | {"waves": {"only": {"order": 1, "arena": "pit", **own}}})
        assert Fight(Run.begin(content, 1)).world.snapshot().scenery.decor.floor == floor


@pytest.mark.parametrize(
    ("file", "entry", "code", "words"),
    [
        ("looks", {"floor": "green"}, 2, "x.floor: should be a colour such as"),
        ("looks", {"paving": "marble"}, 2, "x.paving: should be 'flagstones'"),
        ("looks", {"props": ["grass", "gras"]}, 2, 'x.props[1]: there is no "gras" in props/'),
        ("looks", {"lamp": "lantern.svg"}, 2, "no folder and no ending"),
        ("looks", {"floor": "#808080", "wall": "#ffffff"}, 0, "x.floor: is so light"),
        ("looks", {"wall": "#3a3a4a"}, 0, "x.wall: is so like the floor"),
        ("looks", {"patch": "#203020"}, 0, "x.patch: is never seen"),
        ("arenas", {"width": 999, "height": 999, "look": "glad"}, 2, 'there is no "glad" in looks.json'),
    ],
)
def test_check_names_what_is_wrong_with_a_look(tmp_path, capsys, frozen_base, file, entry, code, words):
    save_json(tmp_path / f"{file}.json", {"x": entry})
    assert main(["check", str(tmp_path)]) == code
    assert words in capsys.readouterr().err


def luminance(colours):
    shares = np.asarray(colours) / 255
    return np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4) @ (
        0.2126,
        0.7152,
        0.0722,
    )


@cache
def floor_of(look):
    """Returns the colours of a floor, with its props and centrepiece, between lamps on every side."""
    site = Site.of(decor_of(SHIPPED.looks[look]), 800, 800, ())
    return pygame.surfarray.array3d(paint_chunk(site, Region(16, 16, 768, 256))).reshape(-1, 3)[::7]


def contrast(colour, opacity, floor, percent=99):
    """Returns the WCAG contrast that a line reaches on that much of the floor."""
    painted = floor + (np.array(colour) - floor) * opacity
    return np.percentile((luminance(painted) + 0.05) / (luminance(floor) + 0.05), 100 - percent)


@pytest.mark.parametrize("look", SHIPPED.looks)
def test_arcs_lock_lines_the_leash_ring_and_warnings_stand_out_on_every_floor(look):
    """The opacities are those of a fresh arc, a lock line, the ring, and a warning's outline."""
    floor = floor_of(look)
    elements = [palette.element_colour(name) for name in ("spark", "fire", "frost", "arcane", "earth")]
    assert min(contrast(colour, 0.85, floor) for colour in elements) >= 3
    assert min(contrast(colour, LOCK_OPACITY, floor) for colour in elements) >= 3
    assert min(contrast(colour, FAINTEST_LOCK, floor) for colour in elements) >= 1.5
    assert contrast(palette.LEASH, 1.0, floor) >= 3
    assert contrast(palette.DANGER, 1.0, floor) >= 2.75 and contrast(palette.DANGER, 1.0, floor, 90) >= 3
