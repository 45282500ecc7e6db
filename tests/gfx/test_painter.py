import pygame
import pytest

from game.gfx import fonts
from game.gfx.painter import Painter
from game.gfx.text import figure, fit_box


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("style", [{}, {"size": 30}, {"bold": True}])
def test_a_text_is_measured_as_wide_as_it_is_drawn(scale, style):
    words, paint = "Homing and bounce, then pierce", Painter(pygame.Surface((1200, 100)), scale)
    paint.surface.set_colorkey("black")
    paint.text(words, pygame.Rect(0, 0, 600, 50), **style)
    assert paint.width(words, **style) == pytest.approx(
        paint.surface.get_bounding_rect().right / scale, abs=3
    )


@pytest.mark.parametrize(
    ("value", "shown"),
    [(3.0, "3"), (4.567, "4.57"), (99.5, "99.5"), (100.4, "100"), (-1234.6, "-1,235"), (1.23e7, "1.2e+07")],
)
def test_a_figure_has_fewer_decimals_the_larger_it_is(value, shown):
    assert figure(value) == shown


@pytest.mark.parametrize(("room", "lines"), [(0, 5), (0.5, 1), (2, 2), (2.9, 2)])
def test_a_box_holds_the_whole_lines_that_fit_and_at_least_one(room, lines):
    assert len(fit_box("a\nb\nc\nd\ne", 16, 100, int(room * fonts.line_height(16))).lines) == lines
