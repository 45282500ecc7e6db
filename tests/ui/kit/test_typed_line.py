"""The keys that edit a line of text. In each case `|` is the caret, and `^` the other end of a selection."""

import pygame
import pytest

from game.ui.kit.notices import Notices
from game.ui.kit.typed_line import TypedLine
from tests.driver import key_event, window

CTRL, SHIFT, ALT, META = pygame.KMOD_CTRL, pygame.KMOD_SHIFT, pygame.KMOD_ALT, pygame.KMOD_META


def line_of(marked):
    line = TypedLine(marked.replace("|", "").replace("^", ""))
    line.move_to(marked.replace("^", "").index("|"))
    if "^" in marked:
        line.anchor = marked.replace("|", "").index("^")
    return line


@pytest.mark.parametrize(
    ("before", "key", "mod", "after", "clipboard"),
    [
        ("one ^two| six", "x", CTRL, "one | six", "two"),
        ("one |two^ six", "c", CTRL, "one |two^ six", "two"),
        ("one |two", "x", CTRL, "one |two", "old\r\n"),
        ("one ^two|", "v", META, "one old|", "old\r\n"),
        ("one ^two|", "x", 0, "one ^two|", None),
        ("one ^two|", "x", CTRL | ALT, "one ^two|", None),
        ("on|e", "a", CTRL, "^one|", None),
        ("on|e", "b", CTRL, "on|e", None),
        ("o|ne", "delete", 0, "o|e", None),
        ("one|", "delete", 0, "one|", None),
        ("|one", "backspace", 0, "|one", None),
        ("o^n|e", "delete", 0, "o|e", None),
        ("one two |six", "backspace", ALT, "one |six", None),
        ("one |two six", "delete", CTRL, "one |six", None),
        ("o^ne t|wo", "left", 0, "o|ne two", None),
        ("o|ne t^wo", "right", 0, "one t|wo", None),
        ("o^n|e", "right", SHIFT, "o^ne|", None),
        ("one t|wo", "left", META, "|one two", None),
        ("o|ne two", "right", META | SHIFT, "o^ne two|", None),
        ("on|e", "home", SHIFT, "|on^e", None),
        ("o|ne", "end", 0, "one|", None),
    ],
)
def test_each_key_edits_as_in_any_text_field(before, key, mod, after, clipboard):
    window()
    pygame.scrap.put_text("old\r\n")
    line = line_of(before)
    line.press(key_event(pygame.KEYDOWN, key, mod), Notices(on_refusal=list))
    assert vars(line) == vars(line_of(after))
    assert pygame.scrap.get_text() == (clipboard or "old\r\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [("one |two", "one ^two|"), ("one| two", "^one| two"), ("a, |, b", "a, |, b"), ("a tw|o", "a ^two|")],
)
def test_the_word_that_touches_the_caret_is_selected(before, after):
    line = line_of(before)
    line.select_word()
    assert vars(line) == vars(line_of(after))


def test_a_line_holds_2000_characters_and_a_selection_makes_room():
    line = line_of("a" * 1995 + "^bb|")
    line.insert("123456789")
    line.insert("c")
    assert line.text == "a" * 1995 + "12345"
