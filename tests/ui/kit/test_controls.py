"""What clicks, drags, the wheel and the keys do to zones, lists, sliders, fields, menus and notices."""

from functools import partial

import pygame
import pytest
from pygame import Rect

from game.ui.kit.menu import Menu
from game.ui.kit.notices import Notices
from game.ui.kit.widgets import Choice, Scroll
from tests.ui.fit import texts
from tests.ui.parts import show


@pytest.fixture
def game(small):
    return small()


def at(game, x, y):
    return game.app.ui.paint.to_pixels((x, y))


@pytest.fixture
def log(game):
    """Shows the zones a, b, c in a row and d below a. Each callback adds a line to the returned list."""
    lines = []

    def note(*words):
        lines.append(" ".join(map(str, words)))

    def draw(ui):
        for id_, corner in {"a": (100, 100), "b": (300, 100), "c": (500, 100), "d": (100, 300)}.items():
            kinds = ("click", "other", "drop", "shift", "scroll")
            callbacks = {kind: partial(note, id_, kind) for kind in kinds}
            ui.zone(Rect(corner, (100, 100)), id_, carries=id_, skip=id_ == "b", **callbacks)

    show(game, draw)
    return lines


@pytest.mark.parametrize(
    ("start", "end", "done"),
    [
        ((150, 150), (155, 150), ["a click"]),
        ((150, 150), (160, 150), ["a drop a"]),
        ((150, 150), (350, 150), ["b drop a"]),
        ((150, 150), (250, 150), []),
        ((250, 150), (350, 150), []),
    ],
)
def test_a_press_becomes_a_drag_once_the_pointer_has_moved_a_little(game, log, start, end, done):
    game.drag(at(game, *start), at(game, *end))
    assert log == done


def test_the_right_button_and_the_wheel_reach_the_zone_under_the_pointer(game, log):
    game.click("c", button=3)
    game.click("a", button=2)
    game.send(pygame.MOUSEWHEEL, y=1, x=0)
    assert log == ["c other", "a scroll -1"]


def test_the_arrows_move_the_focus_and_other_keys_work_the_focused_zone(game, log):
    game.press("return", "up", "return", "right", "delete", "right", "backspace")
    game.press("left", mod=pygame.KMOD_SHIFT)
    game.press("left", "down", "return", "up", "return")
    game.point("c")
    game.press("return")
    assert log == ["a click", "c other", "c other", "c shift -1", "d click", "a click"]


def test_a_list_scrolls_two_rows_a_notch_and_by_its_bar_and_stops_at_its_ends(game):
    scroll, seen, firsts = Scroll(), [], []

    def draw(ui):
        seen[:] = [index for index, _row in ui.rows(Rect(100, 100, 200, 200), scroll, 20, 40)]

    show(game, draw)
    game.point(at(game, 150, 150))
    for notches in (-1, -2, 1, -9, 20):
        game.send(pygame.MOUSEWHEEL, y=notches, x=0)
        firsts.append(seen[0])
    for y in (175, 298, 102):
        game.click(at(game, 295, y))
        firsts.append(seen[0])
    assert firsts == [2, 6, 4, 15, 0, 5, 15, 0]
    assert seen == [0, 1, 2, 3, 4]


def test_a_slider_snaps_to_its_step_stays_in_its_range_and_is_nudged_by_the_arrows(game):
    values = [20]
    show(game, lambda ui: ui.slider(Rect(92, 100, 416, 20), "s", values[-1], (10, 50, 5), values.append))
    game.mouse_down(at(game, 340, 110))
    game.point(at(game, 900, 400))
    game.point(at(game, 0, 0))
    game.mouse_up()
    game.press("down", "left", "right", "right", "left")
    assert values == [20, 35, 50, 10, 10, 15, 20, 15]


def test_a_click_sounds_and_acts_unless_the_button_has_no_action(game, calls):
    done, sounds = [], calls(game.app.ui, "_on_click")

    def draw(ui):
        ui.button(Rect(0, 0, 90, 30), "off", "Off", None, tip="Why not")
        ui.checkbox(Rect(0, 50, 90, 30), "box", "Box", True, done.append)

    show(game, draw)
    game.click("box", "off")
    assert (done, len(sounds)) == ([False], 1)
    assert "Why not" in texts(game)
    game.mouse_down("off")
    assert "Why not" not in texts(game)


@pytest.mark.parametrize(("apart", "typed"), [(399, "one X"), (400, "one twoX")])
def test_two_quick_clicks_select_a_word(game, monkeypatch, apart, typed):
    done, now = [], [1000]
    monkeypatch.setattr(pygame.time, "get_ticks", lambda: now[0])
    show(game, lambda ui: ui.field(Rect(100, 100, 400, 30), "f", "one two", on_done=done.append))
    game.click("f", "f")
    now[0] += apart
    game.click("f")
    game.send(pygame.TEXTINPUT, text="X")
    game.click((5, 5))
    assert done == [typed]


@pytest.mark.parametrize(
    ("key", "result"), [("escape", "old"), ("tab", "new"), ("f1", "new"), ("return", "new"), ("q", None)]
)
def test_some_keys_end_the_typing_and_only_escape_undoes_it(game, key, result):
    done = []
    show(game, lambda ui: ui.field(Rect(100, 100, 400, 30), "f", "old", on_done=done.append))
    game.click("f")
    game.send(pygame.TEXTINPUT, text="new")
    game.press(key)
    assert done == ([result] if result else []) and game.top


@pytest.mark.parametrize(
    ("key", "escapable", "chosen", "stays"),
    [("return", False, ["a"], False), ("escape", True, [], False), ("escape", False, [], True)],
)
def test_enter_takes_a_menus_first_choice_and_escape_leaves_if_it_may(game, key, escapable, chosen, stays):
    done = []
    choices = [Choice(id_, id_, partial(done.append, id_)) for id_ in "ab"]
    game.app.screens.open(Menu(game.app.screens, "Title", "", choices, escapable))
    game.press(key)
    assert (done, bool(game.top)) == (chosen, stays)


def test_the_last_three_notices_stay_as_long_as_they_take_to_read_and_none_is_shown_twice():
    notices = Notices(on_refusal=list)
    notices.update(10)
    for words in ("a", "b", "c" * 22, "字" * 15, "b"):
        notices.say(words)
    counts = []
    for seconds in (1.5, 0.95, 0.1, 0.9, 0.1):
        notices.update(seconds)
        counts.append([notice.words[0] for notice in notices.shown])
    assert counts == [["c", "字", "b"], ["c", "字"], ["字"], ["字"], []]
