"""`demo flights` is made of shipped cards, so tuning them must not spoil what it shows."""

import pytest
from PIL import Image

from game.cli.main import main
from game.content.catalog import load_content
from game.export.flights import scenario_files
from game.scenario.runner import ScenarioRunner
from game.scenario.shipped import shipped_scenario
from game.sim.core.events import describe

SHOWN = {"ricochet": {"ricochet", "hit"}, "beam": {"beam", "hit"}, "chain": {"beam", "bounce"}}
SHOWN["missile"] = {"volley"}


@pytest.mark.parametrize("name", [path.stem for path in scenario_files()])
def test_each_scene_shows_its_way_of_flying_and_the_player_is_never_hurt(name):
    runner = ScenarioRunner(shipped_scenario(name), load_content())
    types = {event["type"] for _ in runner.play() for event in describe(runner.world.events)}
    assert types >= SHOWN.get(name.removeprefix("demo-flights-"), {"hit"}) and "hurt" not in types


def test_the_scenes_keep_their_shape_in_a_wide_picture(tmp_path):
    out = tmp_path / "flights.png"
    assert main(["demo", "flights", "--to", "0.1", "--size", "1000x450", "--out", str(out)]) == 0
    with Image.open(out) as picture:
        assert len(picture.crop((0, 0, 100, 450)).getcolors()) == 1
        tiles = {
            picture.crop((x, y, x + 200, y + 225)).tobytes() for x in range(100, 900, 200) for y in (0, 225)
        }
    assert len(tiles) == 8


def test_against_is_refused(capsys):
    assert main(["demo", "flights", "--against", "spells.ray.meta.beam=100"]) == 2
    assert "use --set" in capsys.readouterr().err
