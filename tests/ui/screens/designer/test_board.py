"""Zooming and panning the board, and grabbing walls and camp sites on it."""

import pygame
import pytest
from pygame import Rect

from game.content.editing.document import Document
from game.ui.screens.designer.arena_editor import ArenaEditor
from game.ui.screens.designer.saving import folders_to_design
from tests.ui.parts import show

WALL = (400, 400, 600, 400)


@pytest.fixture
def game(small, mod):
    """Only the arena editor, on an arena with one wall and one camp site."""
    game, document = small(), Document(*folders_to_design([mod]))
    document.create("arenas", "a", {"width": 2400, "height": 1800, "walls": [WALL], "camps": [[1800, 1200]]})
    editor = ArenaEditor(game.services, document, "a")
    show(game, lambda ui: editor.draw(Rect(0, 0, 480, 400)))
    game.top.editor = editor
    return game


def at(game, x, y, grips=(0, 0)):
    """Returns the pixel of a point on the ground, moved by so many times the reach of a grab."""
    board = game.top.editor.board
    point = (x + grips[0] * board.reach, y + grips[1] * board.reach)
    return game.app.ui.paint.to_pixels(board.to_units(point))


def test_a_wall_is_grabbed_from_half_a_grip_outside_each_side(game):
    editor = game.top.editor
    for x, y, dx, dy in ((400, 600, -1, 0), (1000, 600, 1, 0), (700, 400, 0, -1), (700, 800, 0, 1)):
        for grips, part in ((0.45, ("walls", 0)), (0.55, ())):
            editor._press((x + dx * grips * editor.board.reach, y + dy * grips * editor.board.reach))
            assert editor.part == part


@pytest.mark.parametrize(
    ("start", "end", "wall"),
    [
        ((400, 600), (200, 100), (200, 400, 800, 400)),
        ((700, 400), (100, 200), (400, 200, 600, 600)),
        ((1000, 800), (1200, 900), (400, 400, 800, 500)),
        ((1000, 600), (200, 600), (200, 400, 200, 400)),
        ((700, 600), (900, 500), (600, 300, 600, 400)),
        ((700, 600), (100, 100), (0, 0, 600, 400)),
    ],
)
def test_a_drag_moves_the_edges_that_it_grabbed_or_else_the_whole_wall(game, start, end, wall):
    game.drag(at(game, *start), at(game, *end))
    (dragged,) = game.top.editor.model.walls
    assert dragged == pytest.approx(wall, abs=10) and not any(number % 10 for number in dragged)


def test_a_camp_site_is_placed_moved_and_removed_and_a_trembling_click_moves_nothing(game):
    editor = game.top.editor
    game.drag(at(game, 1800, 1200, (1, 0)), at(game, 1800, 1200, (1.15, 0)))
    assert editor.part == ("camps", 0) and editor.model.camps == ((1800, 1200),)
    game.click("tool camps", at(game, 1800, 1200), at(game, 600, 1400))
    game.drag(at(game, 600, 1400), at(game, 900, 1200))
    game.click(at(game, 1800, 1200), button=3)
    assert list(editor.model.camps) == [pytest.approx((900, 1200), abs=20)]


def test_the_wheel_zooms_at_the_pointer_within_limits_and_dragging_the_ground_pans(game):
    board, pointer, spans = game.top.editor.board, at(game, 1500, 500), []
    whole = board.reach
    game.point(pointer)
    game.send(pygame.MOUSEWHEEL, y=2, x=0)
    assert board.reach == pytest.approx(whole / 1.25**2)
    assert at(game, 1500, 500) == pytest.approx(pointer, abs=1)
    game.drag(pointer, moved := (pointer[0] - 30, pointer[1] + 20))
    assert at(game, 1500, 500) == pytest.approx(moved, abs=2)
    for notches in (99, -99):
        game.send(pygame.MOUSEWHEEL, y=notches, x=0)
        spans.append(board.camera.span)
    assert spans == pytest.approx([200, 7200])
    game.click("zoom all", "zoom in", "zoom in", "zoom out")
    assert board.reach == pytest.approx(whole / 1.25**2)
