"""Where a tooltip goes."""

import pytest
from pygame import Rect

from game.gfx import palette
from game.gfx.painter import Painter
from game.ui.kit.tips import draw_tip, shortened
from tests.ui.parts import show


@pytest.mark.parametrize(
    ("control", "side", "place"),
    [
        (Rect(400, 300, 160, 40), "midbottom", (480, 292)),
        (Rect(400, 10, 160, 40), "midtop", (480, 58)),
        (Rect(400, 300, 162, 40), "midright", (392, 320)),
        (Rect(10, 300, 162, 40), "midbottom", (91, 292)),
        (Rect(0, 300, 10, 40), "bottomleft", (0, 292)),
    ],
)
def test_a_tip_goes_above_its_control_or_beside_a_row_and_stays_on_screen(small, calls, control, side, place):
    plates = calls(Painter, "plate")
    show(small(), lambda ui: draw_tip(ui.paint, control, ("Some words", 14, palette.TEXT)))
    assert getattr(plates[0][0], side) == place


def test_only_a_text_over_the_limit_is_shortened():
    assert [shortened(words, 3) for words in ("abc", "abcd")] == ["abc", "abc…"]
