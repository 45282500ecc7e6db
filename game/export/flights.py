"""The demo of the ways of flying: a small shipped scenario for each, shown together at one scale."""

from functools import partial
from pathlib import Path

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.export.film import Tiles
from game.recording.scene_film import SceneFilm
from game.scenario.runner import ScenarioRunner
from game.storage import shipped
from game.view import Camera, Notes

_WAYS = ("ricochet", "return", "orbit", "weave", "late-lock", "beam", "chain", "missile")
_COLUMNS = 4
_CAMERA = Camera(1000.0, 1000.0, 400.0)  # Each scenario is laid out round this point, within this width.


def scenario_files() -> list[Path]:
    return [shipped("data", "scenarios", f"demo-flights-{way}.json") for way in _WAYS]


def flights_film(scenarios: list[Scenario], content: Content) -> Tiles:
    count = max(each.ticks for each in scenarios)
    films = (
        SceneFilm(partial(ScenarioRunner, each, content), count, Notes(each.title), {}, _CAMERA)
        for each in scenarios
    )
    return Tiles(tuple(films), _COLUMNS)
