"""A whole encounter, made by input events alone."""

import pygame
import pytest
from PIL import Image

from game.cli import main
from game.content.catalog import load_content
from game.scenario.checks import read_scenario
from game.scenario.runner import ScenarioRunner
from game.sim.core.events import VOLLEY
from tests.ui.screens.designer.steps import CTRL, at, draw_wall, facts, new, pick

MAGENTA = (255, 0, 255)


def act(game, key, aim):
    game.click("Act")
    game.hold(key)
    game.mouse_down(aim)
    game.ticks(24)
    game.release(key)
    game.press("space")
    game.ticks(72)
    take = game.app.screens._screens[-2]._match.world
    game.mouse_up()
    game.click("Keep")
    return take


def until_a_volley_of(game, kind):
    """Plays until an enemy of `kind` fires. Returns that snapshot, and the number of shots per enemy."""
    live, before = game.top.area.live, set()
    while live.snapshot.tick < 1200:
        game.top.update(1 / 60)
        snapshot = live.snapshot
        kinds = {id_: snapshot.scenery.looks[at].id for id_, at in snapshot.enemies[["id", "kind"]].tolist()}
        firing = [kinds[id_] for id_ in snapshot.events[snapshot.events["type"] == VOLLEY]["enemy"].tolist()]
        shots = set(snapshot.bullets[snapshot.bullets["hostile"] > 0]["id"].tolist())
        if set(firing) == {kind}:
            return snapshot, len(shots - before) / len(firing)
        before = shots
    pytest.fail(f"no {kind} fired")


def shows(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (40, 40, 40)).count()


def test_from_an_empty_folder_to_a_played_wave_and_a_filmed_scene(game, mod, tmp_path, home):
    designer = game.top
    new(game, "abilities", "灯火")
    game.type_in("count", "5")
    assert float(facts(game)["Damage to one who stands still"]) > 0

    new(game, "enemies", "lantern")
    Image.new("RGB", (40, 30), MAGENTA).save(picture := tmp_path / "My Lantern.PNG", "PNG")
    game.send(pygame.DROPFILE, file=str(picture))
    pick(game, "abilities", "灯火", done=True)

    new(game, "arenas", "cloister")
    draw_wall(game, (400, 300), (900, 360))
    game.click("tool camps")
    game.click(at(game, 1500, 1000))

    new(game, "waves", "lanterns")
    game.click("add group", "+ hunters.0.count", "add camp", "Play this wave")
    trial = game.top
    snapshot, fired = until_a_volley_of(game, "lantern")
    assert fired == 5
    assert [snapshot.scenery.looks[kind].id for kind in snapshot.enemies["kind"]] == [
        "guardian",
        *["lantern"] * 6,
    ]
    assert snapshot.scenery.walls == ((400, 300, 500, 60),) and snapshot.enemies[0][
        ["home_x", "home_y"]
    ].tolist() == (1500, 1000)
    assert len(trial.area.loadout.wand.cards) > 1
    while shows(game.app.surface, MAGENTA) <= 100:  # They may fire from beyond the screen's edge.
        assert trial.area.live.snapshot.tick < snapshot.tick + 300, "the lanterns' own sprite was never drawn"
        game.ticks(12)
    game.press("escape")
    game.click("Leave")

    new(game, "scenes", "duet")
    game.type_in("ticks", "90")
    game.click("tool players")
    game.click(at(game, 800, 600), at(game, 800, 800), "tool enemies", at(game, 1100, 700))
    act(game, "w", (1000, 400))
    take = act(game, "d", (1000, 200))
    game.drag("scrub", "scrub")
    game.click("add caption")
    game.type_in("captions.0.text", "两个人")
    game.press("s", mod=CTRL)
    game.click("Film")
    game.app.capture.finish()

    content = load_content(mod)
    scene = read_scenario(mod / "scenarios" / "duet.json", content)[0]
    replay = ScenarioRunner(scene, content)
    list(replay.play())
    assert replay.world.hash() == take.hash(), "it replays just as it was acted"
    assert (
        {step.player for step in scene.script if step.cast}
        == {step.player for step in scene.script if step.dash}
        == {0, 1}
    )
    assert (scene.captions[0].tick, scene.captions[0].text) == (45, "两个人")
    with Image.open(next((home / "captures").glob("scene-*.gif"))) as film:
        frame = film.convert("RGB")
        assert (
            film.n_frames > 20
            and shows(pygame.image.frombytes(frame.tobytes(), frame.size, "RGB"), MAGENTA) > 100
        )
    assert main(["check", str(mod)]) == 0 and not designer.document.unsaved
    assert (mod / "sprites" / "my_lantern.png").read_bytes() == picture.read_bytes()
