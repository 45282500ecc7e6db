"""The arena editor."""

from tests.ui.fit import texts
from tests.ui.screens.designer.steps import CTRL, at, draw_wall, new


def test_walls_are_moved_resized_and_deleted_and_each_drag_is_one_step_of_undo(game):
    new(game, "arenas", "a")
    document = game.top.document

    def walls():
        return document.entry("arenas", "a").get("walls")

    draw_wall(game, (900, 500), (400, 300))
    game.click("tool")
    game.click(at(game, 650, 400))
    assert walls() == [[400, 300, 500, 200]]
    game.mouse_down(at(game, 650, 400))
    for x in (700, 800, 750):
        game.point(at(game, x, 400))
    game.mouse_up()
    game.drag(at(game, 1000, 500), at(game, 1200, 600))
    assert walls() == [[500, 300, 700, 300]]
    game.type_in("walls.0", "")
    game.type_in("walls.0", "10，20, 30 40")
    game.click(at(game, 25, 40), button=3)
    assert walls() == []
    game.press(*"zzzz", mod=CTRL)
    assert walls() == [[400, 300, 500, 200]]


def test_ground_that_cannot_be_reached_is_marked_until_a_way_is_opened(game):
    new(game, "arenas", "a")
    for end, is_marked in ((1400, True), (1380, True), (1360, False)):
        draw_wall(game, (400, 0), (450, end))
        red, green, _blue, _alpha = game.app.surface.get_at(at(game, 200, 700))
        assert (red > 2 * green) == any("cannot reach" in text for text in texts(game)) == is_marked
        game.press("z", mod=CTRL)
