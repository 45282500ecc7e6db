"""A dialog with a search takes typing at once."""

import sys

import pygame
import pytest

from game.ui.screens.designer.picker import Picker
from game.ui.screens.designer.screen import Designer
from game.ui.screens.lab.screen import KindPicker
from tests.ui.screens.designer.steps import new, pick


def open_picker(game, field):
    new(game, "enemies", "e")
    pick(game, field)
    assert isinstance(game.top, Picker)


def enemy(game):
    return game.top.document.content.enemies["e"]


def test_typing_searches_at_once_and_enter_picks_the_result(game):
    open_picker(game, "sprite")
    game.send(pygame.TEXTINPUT, text="embl")
    game.press("return")
    assert enemy(game).sprite == "emblem"


def test_several_are_picked_by_typing_and_one_esc_closes_the_picker(game):
    open_picker(game, "abilities")
    wanted = tuple(game.services.content.abilities)[:2]
    for id_ in wanted:
        game.send(pygame.TEXTINPUT, text=id_)
        game.press("return")
    game.press("escape")
    assert isinstance(game.top, Designer) and enemy(game).abilities == wanted


def test_the_arrows_leave_the_search_for_its_results(game):
    open_picker(game, "sprite")
    second = [id_ for id_ in game.ids() if id_.startswith("pick ")][1]
    game.press("down", "down", "return")
    assert f"pick {enemy(game).sprite}" == second


def test_a_picture_dropped_on_the_picker_becomes_the_sprite(game, tmp_path):
    open_picker(game, "sprite")
    picture = pygame.Surface((8, 8))
    picture.fill("red")
    pygame.image.save(picture, tmp_path / "mine.png")
    game.send(pygame.DROPFILE, file=str(tmp_path / "mine.png"))
    assert enemy(game).sprite == "mine"


def test_the_labs_list_of_targets_takes_typing_too(game):
    chosen = []
    game.app.screens.open(KindPicker(game.app.screens, game.services.content.enemies, chosen.append))
    game.send(pygame.TEXTINPUT, text="dodg")
    game.press("return")
    assert chosen == ["dodger"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode in file names")
def test_a_dropped_picture_whose_name_is_not_utf8_can_be_named_in_a_notice(game, tmp_path):
    new(game, "enemies", "e")
    (path := tmp_path / "caf\udce9.svg").write_text("broken")
    game.send(pygame.DROPFILE, file=str(path))
    assert "caf" in game.notices()
