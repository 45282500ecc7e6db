"""A sweep's three kinds of plot."""

from importlib.metadata import version

import pygame
import pytest

from game.cli import main
from tests.pictures.compare import assert_looks_like
from tests.scenes import HOMING, SPARK

DRAWN_WITH = "3.11."  # Each release of Matplotlib lays out text a little differently.
RATE, SPEED = "spells.modifier_homing.meta.homing", "spells.spark_bolt.meta.speed"
VARIED = {
    "line": [f"{RATE}=9,0,2"],
    "heat-map": [f"{RATE}=0,9", f"{SPEED}=200,400,800"],
    "dots": [f"{RATE}=0,9", f"{SPEED}=200,800", "enemies.dodger.speed=50,100"],
}


@pytest.mark.skipif(not version("matplotlib").startswith(DRAWN_WITH), reason="another version of Matplotlib")
@pytest.mark.parametrize("kind", VARIED)
def test_each_kind_of_plot_looks_right(kind, frozen_base, tmp_path):
    words = ["sweep", "duel", "--wand", HOMING, SPARK, "--target", "dodger", "--trials", "4", "--jobs", "1"]
    assert main([*words, *(f"--vary={each}" for each in VARIED[kind]), "--out", str(tmp_path)]) == 0
    assert_looks_like(f"plot-{kind}", pygame.image.load(tmp_path / "plot.png"))
