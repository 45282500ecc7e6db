import pygame
import pytest

from tests.render.pictures import alone


@pytest.mark.parametrize(("words", "lines"), [(1, 1), (5, 2), (100, 3)])
def test_wrapped_text_fills_whole_lines_and_stays_inside_its_box(words, lines):
    box = pygame.Rect(100, 100, 140, 70)
    drawn = alone(lambda paint: paint.paragraph("nnnn " * words, box)).changes(alone())
    assert box.contains(drawn.box) and drawn.lines_of_text() == lines
