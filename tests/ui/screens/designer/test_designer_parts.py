"""The designer's number fields, its picker, and its scene player."""

import pytest

from game.content.editing.document import model_of
from game.content.editing.values import ABSENT
from game.content.schema.scenario import Scenario
from game.errors import BadInputError
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.scenario.runner import ScenarioRunner
from game.ui.screens.designer.fields import fields_of, stepped
from game.ui.screens.designer.picker import Picker, picked_words
from game.ui.screens.designer.scene_player import ScenePlayer
from game.view import Camera, View
from tests.scenes import CONTENT, HOMING, SPARK, dummy
from tests.ui.fit import texts


def key_of(table, key):
    return next(field.info for field in fields_of(model_of(table, ""), {}) if field.key == key)


@pytest.mark.parametrize(
    ("key", "value", "lower", "higher"),
    [
        ("speed", 0, "0", "0.1"),
        ("speed", 1, "0.9", "1.5"),
        ("speed", 10, "9.5", "11"),
        ("speed", 60, "50", "70"),
        ("speed", 600, "500", "700"),
        ("gold", 2, "1", "3"),
    ],
)
def test_a_larger_number_takes_a_larger_step_and_none_leaves_its_range(key, value, lower, higher):
    info = key_of("enemies", key)
    assert (stepped(value, info, -1), stepped(value, info, 1)) == (lower, higher)
    assert float(stepped(info.high, info, 1)) == info.high


def pick(game, info, value, apply):
    game.app.screens.open(Picker(game.app.screens, "Title", info, CONTENT, value, apply))
    game.app.frame(0)


def test_a_picker_of_many_adds_takes_out_and_goes_back_to_the_default(small):
    game, applied = small(), []
    pick(game, key_of("starts", "cards"), [HOMING], applied.append)
    game.click(f"pick {SPARK}", f"pick {SPARK}", "chosen 0", "Default")
    assert applied == [[HOMING, SPARK], [HOMING, SPARK, SPARK], [SPARK, SPARK], ABSENT] and not game.top


def test_a_picker_of_one_closes_on_a_pick_unless_the_pick_is_refused(small):
    def apply(value):
        if value != "yard":
            raise BadInputError("too small\nand more")

    pick(game := small(), key_of("waves", "arena"), "court", apply)
    game.click("pick void")
    assert "too small" in texts(game) and game.top.chosen == ["court"]
    game.click("pick yard")
    assert not game.top


def test_a_repeated_pick_is_named_once_with_its_count():
    homing, spark = (CONTENT.spells[id_].display_name for id_ in (HOMING, SPARK))
    assert (
        picked_words([HOMING, SPARK, HOMING], key_of("starts", "cards"), CONTENT) == f"{homing} ×2, {spark}"
    )


def test_a_scene_plays_to_its_end_starts_again_from_there_and_seeks_both_ways():
    scene = Scenario.model_validate({"ticks": 200, "enemies": [dummy(500, 500)]})
    player = ScenePlayer(scene, CONTENT)

    def shown(seconds=0):
        player.update(seconds, scene, CONTENT)
        for _frame in range(40):
            player.update(0, scene, CONTENT)
        return player.renderer.snapshot.tick, player.is_playing

    assert shown(0.1) == (0, False)
    player.go_to(197)
    player.update(0, scene, CONTENT)
    assert player.renderer.snapshot.tick == 0, "the old picture stays until the seek ends"
    assert shown() == (197, False)
    player.toggle()
    assert shown(0.1) == (200, False)
    player.toggle()
    assert [shown(), shown(0.1)] == [(0, True), (6, True)]
    player.go_to(2)
    assert shown(0.1) == (2, False)


def test_a_seek_shows_the_same_arcs_as_playing_up_to_that_tick():
    players = [{"at": [500, 500], "wand": [SPARK]}]
    script = [{"tick": 1, "player": 0, "cast": [900, 500]}]
    scene = Scenario.model_validate({"ticks": 30, "players": players, "script": script})
    player, runner = ScenePlayer(scene, CONTENT), ScenarioRunner(scene, CONTENT)
    player.go_to(30)
    while not player.has_arrived:
        player.update(0, scene, CONTENT)
    played = Renderer(runner.world.snapshot())
    for _ in runner.play():
        played.feed(runner.world.snapshot())
    pictures = [new_surface((320, 180)), new_surface((320, 180))]
    for renderer, picture in zip((player.renderer, played), pictures, strict=True):
        renderer.draw(picture, View(Camera(600, 500, 400)))
    assert pictures[0].get_buffer().raw == pictures[1].get_buffer().raw
