"""The designer's keys, and what it does when files change or cannot be written."""

import pygame
import pytest

from game.ui.screens.designer.screen import Designer
from tests.scenes import save_json
from tests.ui.screens.designer.steps import CTRL


def write_arena(mod, width):
    save_json(mod / "arenas.json", {"a": {"width": width, "height": 900, "walls": [[100, 100, 200, 200]]}})


@pytest.fixture
def game(small, mod):
    """The designer, with a wall of the folder's arena selected."""
    write_arena(mod, 1000)
    (game := small(data=mod)).open(Designer)
    game.click("arenas", "entry a")
    game.click(game.app.ui.paint.to_pixels(game.top.editor.board.to_units((200, 200))))
    return game


def test_delete_removes_the_selected_part_and_the_shortcuts_undo_and_redo_but_not_in_a_drag(game):
    counts = []
    for key, mod in (("delete", 0), ("z", 0), ("z", CTRL), ("z", CTRL | pygame.KMOD_SHIFT)):
        game.press(key, mod=mod)
        counts.append(len(game.top.editor.model.walls))
    game.mouse_down("board")
    game.press("z", mod=CTRL)
    assert [*counts, len(game.top.editor.model.walls)] == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(("keys", "width"), [([], 1234), (["delete"], 1000)])
def test_another_editors_save_is_loaded_in_place_unless_there_are_unsaved_changes(game, mod, keys, width):
    game.press(*keys)
    write_arena(mod, 1234)
    game.top.adopt_content()
    game.app.frame(0)
    assert (game.top.editor.id, game.top.editor.model.width) == ("a", width)


def test_an_export_that_cannot_be_written_says_so(game, home):
    home.mkdir(exist_ok=True)
    (home / "exports").write_text("a file in the folder's place")
    game.click("Export", "Own")
    assert "Not saved: " in game.notices() and "Exported" not in game.notices()
