import pygame
import pytest
from pygame import Rect

from game.gfx import palette
from game.ui.services.services import GameScreen
from tests.driver import Driver

CTRL, SHIFT = pygame.KMOD_CTRL, pygame.KMOD_SHIFT
FIELD = Rect(100, 100, 300, 28)


class OneField(GameScreen):
    text = ""

    def draw(self, surface):
        surface.fill(palette.VOID)
        self.ui.field(FIELD, "field", self.text, on_change=lambda text: setattr(self, "text", text))


def typing(game, text):
    screen = game.open(OneField)
    game.click("field")
    game.send(pygame.TEXTINPUT, text=text)
    return screen


def compose(text):
    return pygame.Event(pygame.TEXTEDITING, text=text, start=len(text), length=0)


def key(code, type_=pygame.KEYDOWN):
    return pygame.Event(type_, key=code, scancode=0, mod=0, unicode="")


def ink(game):
    """Where the field shows its text's own colour."""
    ui = game.app.ui
    mask = pygame.mask.from_threshold(ui.surface.subsurface(ui.paint.pixels(FIELD)), palette.TEXT, (9, 9, 9))
    return pygame.image.tobytes(mask.to_surface(), "RGB") if mask.count() else None


@pytest.mark.parametrize("order", ["key first", "key last", "no key"])
@pytest.mark.parametrize("together", [True, False])
def test_backspace_during_composition_leaves_committed_text_alone(game, order, together):
    screen = typing(game, "火球")
    game.app.frame(0, [compose("sh")])
    for left in ("s", ""):
        down = key(pygame.K_BACKSPACE)
        events = {
            "key first": [down, compose(left)],
            "key last": [compose(left), down],
            "no key": [compose(left)],
        }
        for batch in [events[order]] if together else [[event] for event in events[order]]:
            game.app.frame(0, batch)
    assert screen.text == "火球"
    for _ in range(3):  # The field counts the frames that are drawn.
        game.ticks(12)
    game.press("backspace")
    assert screen.text == "火"


def test_the_keys_that_end_a_composition_do_not_end_the_typing(game):
    screen = typing(game, "火")
    game.app.frame(0, [compose("q"), compose(""), key(pygame.K_ESCAPE)])
    game.app.frame(
        0, [compose("q"), key(pygame.K_RETURN), pygame.Event(pygame.TEXTINPUT, text="q"), compose("")]
    )
    assert (screen.text, game.app.ui.entry.field_id) == ("火q", "field")


def test_a_composition_shows_in_place_and_is_not_yet_text(game):
    screen = typing(game, "火术")
    game.press("left")
    game.app.frame(0, [compose("qiu")])
    composing = ink(game)
    assert screen.text == "火术"
    game.send(pygame.TEXTINPUT, text="qiu")
    assert composing and ink(game) == composing and screen.text == "火qiu术"


@pytest.mark.parametrize("size", [(800, 450), (2560, 1440)])
def test_the_field_draws_as_a_label_does(size):
    game = Driver(size=size)
    typing(game, "ώ ї ệ 한글 火球 ქ ")
    typed = ink(game)
    game.press("return")
    assert typed and ink(game) == typed
    game.app.finish()


def test_the_caret_moves_selects_and_deletes_whole_letters_and_words(game):
    screen = typing(game, "fire bolt q\u0323\u0301")
    game.press("backspace")
    assert screen.text == "fire bolt "
    game.press("backspace", mod=CTRL)
    game.press("home", "delete")
    game.press("right", "right", mod=SHIFT)
    game.send(pygame.TEXTINPUT, text="ic")
    assert screen.text == "ice "


def test_cut_and_paste_keep_to_one_line(game):
    screen = typing(game, "火球")
    game.press("a", "x", "v", "v", mod=CTRL)
    pygame.scrap.put_text("a\tb\nc\n")
    game.press("v", mod=CTRL)
    assert screen.text == "火球火球a b c"


def test_altgr_types_a_letter_and_is_no_shortcut(game):
    screen = typing(game, "o")
    game.press("s", "a", mod=pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    game.send(pygame.TEXTINPUT, text="ś")
    assert screen.text == "oś"


def test_the_pointer_reaches_the_end_of_a_text_wider_than_the_field(game):
    screen = typing(game, "x" * 200 + "火球")
    right = FIELD.right - 8
    game.drag((right - 14, FIELD.centery), (right - 28, FIELD.centery))
    game.press("delete")
    assert screen.text == "x" * 200 + "球"
