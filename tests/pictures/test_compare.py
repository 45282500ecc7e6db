"""The comparison itself: what it ignores, what it notices, and when it writes."""

import tempfile

import numpy as np
import pygame
import pytest

from game.gfx import palette
from game.gfx.painter import Painter
from tests.pictures import compare
from tests.pictures.compare import assert_looks_like

UPDATE = "SPELLFORGE_UPDATE_PICTURES"


def label(words="Wave 3", fill=palette.PANEL):
    surface = pygame.Surface((300, 720))
    surface.fill(palette.PANEL)
    surface.fill(fill, (0, 100, 120, 60))
    Painter(surface).text(words, pygame.Rect(10, 10, 200, 20), 13)
    return surface


@pytest.fixture(autouse=True)
def stored(monkeypatch, tmp_path):
    monkeypatch.setattr(compare, "REFERENCE", tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv(UPDATE, "1")
    assert_looks_like("label", label())
    monkeypatch.delenv(UPDATE)
    return tmp_path / "label.png"


@pytest.mark.parametrize("change", [{"words": "Wave 7"}, {"fill": palette.RAISED}])
def test_another_digit_or_a_faint_highlight_fails_and_the_pictures_are_named(change, tmp_path):
    with pytest.raises(AssertionError) as failure:
        assert_looks_like("label", label(**change))
    assert [str(path) in str(failure.value) for path in tmp_path.glob("*/*.png")] == [True, True]


def test_a_missing_reference_fails():
    with pytest.raises(AssertionError):
        assert_looks_like("other", label())


def test_bolder_anti_aliasing_passes_and_is_not_rewritten(stored, monkeypatch):
    surface, before = label(), stored.read_bytes()
    letters = pygame.surfarray.pixels3d(surface)[:, :40]
    ink = np.subtract(palette.TEXT, palette.PANEL)
    letters[:] = palette.PANEL + ink * ((letters - np.array(palette.PANEL)) / ink).clip(0, 1) ** 0.8
    assert_looks_like("label", surface)
    monkeypatch.setenv(UPDATE, "1")
    assert_looks_like("label", surface)
    assert stored.read_bytes() == before
