"""The kit at any size, and the check that its texts fit."""

import subprocess
import sys

import pytest
from pygame import Rect

from game.gfx.layout import centre, cut_bottom, pad
from game.ui.kit.menu import Menu
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import Choice
from tests.driver import Driver
from tests.ui.fit import SIZES, always_everywhere, assert_fits, texts

LONG = "A label that is far longer than most"


class Sketch(Screen):
    def __init__(self, services, draw):
        super().__init__(services.screens)
        self._draw = draw

    def draw(self, surface):
        surface.fill(0)
        self._draw(self.ui)


@pytest.mark.parametrize("size", SIZES)
def test_a_click_in_real_pixels_hits_the_control_drawn_there(size):
    game, clicks = Driver(size=size), []
    game.open(Sketch, lambda ui: ui.button(cut_bottom(ui.area, 40)[0], "go", "Go", lambda: clicks.append(1)))
    assert game.app.ui.surface.size == size
    game.click((size[0] - 1, size[1] - 1), (size[0] - 1, size[1] - game.app.ui.paint.px(40) - 2))
    assert clicks == [1]


@pytest.mark.parametrize("size", SIZES)
def test_a_slider_follows_the_pointer_at_any_size(size):
    game, values = Driver(size=size), []
    game.open(Sketch, lambda ui: ui.slider(centre(ui.area, 300, 20), "s", 0, (0, 10, 1), values.append))
    game.click("s")
    assert values == [5]


@always_everywhere
def test_menus_and_notices_grow_to_hold_their_words(size, language):
    game = Driver(size=size, language=language)
    game.open(Sketch, lambda ui: ui.paint.text("beneath", ui.area, align="center"))
    choices = [Choice(str(number), LONG, None) for number in range(5)]
    game.app.screens.open(Menu(game.app.screens, LONG, f"{LONG}. 归航和弹跳。" * 5, choices))
    game.app.notices.refuse(LONG * 4)
    assert_fits(game)


@pytest.mark.parametrize("size", SIZES)
def test_rows_of_buttons_make_room_for_a_long_label(size):
    choices = [Choice("a", LONG, None), Choice("b", "B", None), Choice("c", "归航", None)]

    def draw(ui):
        ui.buttons(Rect(10, 10, 400, 30), choices, on="a")
        ui.chips(Rect(10, 50, ui.chips_width(choices), 30), choices, lit={"a"})
        ui.checkbox(Rect(10, 90, 27 + ui.paint.width(LONG), 30), "d", LONG, True, print)
        ui.key_hints([("Ctrl S", LONG)] * 2, Rect(10, 130, ui.key_hints_width([("Ctrl S", LONG)] * 2), 20))

    game = Driver(size=size)
    game.open(Sketch, draw)
    assert_fits(game)
    assert texts(game).count(LONG) == 5


@pytest.mark.parametrize(
    ("fault", "draw"),
    [
        ("cut", lambda ui: ui.paint.text(LONG, Rect(10, 10, 80, 20))),
        ("cut", lambda ui: ui.paint.paragraph(LONG, Rect(10, 10, 80, 24))),
        ("out of its box", lambda ui: ui.paint.text(LONG, Rect(10, 10, 900, 8), 30)),
        ("off the stage", lambda ui: ui.paint.text_at(LONG, ui.area.midright)),
        ("covered", lambda ui: [ui.paint.text(LONG, pad(ui.area, n)) for n in (10, 14)]),
        ("covered", lambda ui: [ui.paint.text(LONG, ui.area), ui.panel(ui.area)]),
    ],
)
def test_assert_fits_finds_each_kind_of_layout_fault(game, fault, draw):
    game.open(Sketch, draw)
    with pytest.raises(AssertionError, match=fault):
        assert_fits(game)


def test_only_a_users_own_text_may_be_cut(game):
    game.open(Sketch, lambda ui: ui.paint.text(LONG, Rect(10, 10, 80, 20)))
    assert_fits(game, own=["far longer"])
    with pytest.raises(AssertionError):
        assert_fits(game, own=["something else"])


def test_the_kit_works_before_numba_is_imported():
    code = "import sys, game.ui.kit.menu, game.render.hud.cards; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
