"""Making a look in the designer, and giving it to an arena."""

from tests.ui.screens.designer.steps import new, pick


def test_a_new_look_can_be_picked_for_an_arena_and_is_drawn_on_its_board(game):
    def board_colour():
        box = game.zone("board").rect
        return game.app.ui.surface.get_at(
            [*map(int, game.app.ui.paint.to_pixels((box.centerx + 40, box.centery + 40)))]
        )

    new(game, "looks", "moor")
    game.type_in("floor", "#004400")
    assert board_colour().g > 2 * board_colour().r
    new(game, "arenas", "heath")
    assert board_colour().g < 2 * board_colour().r
    pick(game, "look", "moor")
    assert game.top.document.content.arenas["heath"].look == "moor"
    assert board_colour().g > 2 * board_colour().r
