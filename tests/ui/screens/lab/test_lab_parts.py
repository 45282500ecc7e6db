"""The lab's hit map, table and rate buttons."""

from dataclasses import replace

import numpy as np
import pytest
from pygame import Rect

from game.errors import BadInputError
from game.gfx import palette
from game.gfx.painter import Painter
from game.ui.screens.lab import hit_map
from game.ui.screens.lab.hit_map import HitMap
from game.ui.screens.lab.model import TURN_RATE, LabModel
from game.ui.screens.lab.panel import PanelActions, draw_panel
from game.ui.screens.lab.table import draw_table
from tests.scenes import CONTENT
from tests.ui.parts import show


@pytest.fixture
def model():
    model = LabModel(CONTENT, HitMap(-24, -12, 30, 24))
    model.update()
    return model


def test_each_cell_of_the_map_holds_the_time_to_hit_its_centre(model, monkeypatch):
    asked = []

    def hit_times(content, setup, rate, targets, seconds):
        asked.append(targets.tolist())
        seconds[:] = [0, 1, 2, np.nan, 0.5, np.nan]
        yield

    monkeypatch.setattr(hit_map, "hit_times", hit_times)
    assert model.map.heat(100) is None
    model.map.update(CONTENT, model.setup, 3)
    assert asked == [[[x, y] for y in (-6, 6) for x in (-18, -6, 6)]]
    assert model.map.heat(100) == (76, 88, 12, 3, bytes([1, 128, 255, 0, 64, 0]), "Hit map for 3 rad/s", 2)
    model.map.update(CONTENT, replace(model.setup, target=(5.0, 5.0)), 3)
    assert len(asked) == 1
    model.map.update(CONTENT, model.setup, 4)
    assert len(asked) == 2


@pytest.mark.parametrize(("trials", "share"), [(0, 0), (50, 0.25), (200, None)])
def test_a_line_under_the_hit_rates_grows_with_the_trials_until_they_end(small, calls, model, trials, share):
    game, lines = small(), calls(Painter, "lines")
    for model.hit_rates.trials in (100, trials):
        show(game, lambda ui: draw_table(ui, model, Rect(0, 0, 328, 200)))
    half, *lengths = [end[0] - start[0] for (start, end), *_style in lines]
    assert 20 < half < 30 and lengths == ([] if share is None else [pytest.approx(2 * half * share)])


def test_the_table_has_a_row_for_each_rate_and_for_the_control(small, model):
    shown = show(small(), lambda ui: draw_table(ui, model, Rect(0, 0, 328, 200)))
    assert shown[5::5] == ["2", "3", "6", "12", "control"]
    assert shown[6::5] == ["175 px", "117 px", "58 px", "29 px", "–"]
    assert shown[8::5] == [f"{o.hit_after:.2f} s" if o.hit_after else "miss" for o in model.outcomes]


def test_rates_are_added_until_the_colours_run_out_and_removed_down_to_one(small, model):
    def draw(ui):
        draw_panel(ui, Rect(0, 0, 356, 562), model, PanelActions(*[list] * 6), "")

    show(game := small(), draw)
    game.click("rate 2", "Remove a rate", "Add a rate")
    assert (model.setup.rates, model.rate) == ((2, 3, 12, 15), 12)
    game.click(*["Add a rate"] * (len(palette.SERIES) - 3), "Lead")
    assert len(model.setup.rates) == len(palette.SERIES) and not model.leads
    assert max(model.setup.rates) <= TURN_RATE.high
    game.click(*["Remove a rate"] * len(palette.SERIES))
    assert (model.setup.rates, model.rate) == ((2,), 2)


def test_a_typed_rate_may_lie_beyond_the_slider_but_within_its_limits():
    assert [TURN_RATE.parse(text) for text in ("0.1", "1000", "\N{FULLWIDTH DIGIT TWO}")] == [0.1, 1000, 2]
    for text in ("0.09", "1001", "nan", ""):
        with pytest.raises(BadInputError, match=r"from 0\.1 to 1000"):
            TURN_RATE.parse(text)
