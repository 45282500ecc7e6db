"""What other programs hand to the window may not be UTF-8, and the clipboard may fail."""

import sys

import pygame
import pytest

from game.ui.screens.online.entering import JoinScreen
from game.ui.screens.run.flow import RunFlow
from tests.driver import window


def test_pasting_bytes_that_are_not_utf8_is_refused_everywhere(game, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", b"caf\xe9".decode)

    def was_refused():
        said = game.notices()
        game.app.notices.shown.clear()
        return "not UTF-8" in said

    game.open(JoinScreen)
    game.click("Paste")
    assert was_refused()
    game.click("name")
    game.send(pygame.TEXTINPUT, text="Ann")
    game.press("v", mod=pygame.KMOD_CTRL)
    assert was_refused()
    game.press("return")
    assert game.services.settings.name == "Ann"
    RunFlow(game.services).start(7)
    game.app.frame(0)
    game.click("Paste")
    assert was_refused()


def test_a_cut_that_cannot_reach_the_clipboard_keeps_the_text(game, monkeypatch):
    def fail(text):
        raise pygame.error("it is in use")

    monkeypatch.setattr(pygame.scrap, "put_text", fail)
    game.open(JoinScreen)
    game.click("name")
    game.send(pygame.TEXTINPUT, text="Ann")
    game.press("a", "x", mod=pygame.KMOD_CTRL)
    game.press("return")
    assert "it is in use" in game.notices() and game.services.settings.name == "Ann"


@pytest.mark.skipif(sys.platform == "win32", reason="every file name is Unicode there")
def test_a_dropped_file_whose_name_is_not_utf8_still_arrives(monkeypatch):
    def fail_as_pygame_does(**_options):
        raise SystemError from UnicodeDecodeError("utf-8", b"caf\xe9.png", 3, 4, "invalid")

    monkeypatch.setattr(pygame.event, "get", fail_as_pygame_does)
    assert window().events() == [pygame.Event(pygame.DROPFILE, file="caf\udce9.png")]
