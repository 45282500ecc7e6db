import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.gfx.fonts import can_draw, render, width_of
from game.gfx.line_breaks import fit_line, fit_paragraph
from game.gfx.text import line, paragraph

WHITE = (255, 255, 255)
CHINESE = "归巢时（约 1,200.5 px/s）它伤不到你，直接“冲刺”穿过它！再转身，用 head-on 开火……好吗？"
CLAIMED = ("Φλόγα ώρα", "Ёж, їжак", "Ngọn lửa Ẫ", "炎の矢、働き", "불꽃 화살", "火球术，歸巢", "ქართული")


def pixels(image):
    return pygame.image.tobytes(image.subsurface(image.get_bounding_rect()), "RGBA")


@pytest.mark.parametrize("width", range(90, 330, 13))
def test_chinese_wraps_by_its_own_rules(width):
    lines, cut = fit_paragraph(CHINESE, 16, width)
    assert not cut and "".join(lines).replace(" ", "") == CHINESE.replace(" ", "")
    assert all(width_of(row, 16) <= width for row in lines)
    assert not any(row[0] in "，。！？）”…" or row[-1] in "（“" for row in lines)
    assert all(any(word in row for row in lines) for word in ("1,200.5", "px/s", "head-on"))


def test_ideographs_fill_each_line_even_after_a_space():
    assert fit_paragraph("a " + "归" * 9, 16, 80).lines == ("a 归归归归", "归归归归归")


@given(st.text(" \nab归，（\u0301\0", max_size=60), st.integers(40, 200), st.integers(1, 4))
def test_a_paragraph_stays_in_its_box_and_says_when_it_was_cut(text, width, most):
    lines, cut = fit_paragraph(text, 16, width, most)
    assert len(lines) <= most and all(width_of(row, 16) <= width for row in lines)
    assert cut == lines[-1].endswith("…")
    assert cut or "".join(lines).count("归") == text.count("归")


@pytest.mark.parametrize("text", ["Over the line, it turns for home.", "一越线，它就掉头归巢。"])
def test_a_line_is_cut_only_when_it_is_too_wide(text):
    width = width_of(text, 16)
    assert fit_line(text, 16, width) == ((text,), False)
    (shown,), cut = fit_line(text, 16, width - 1)
    assert cut and shown.endswith("…") and text.startswith(shown[:-1]) and width_of(shown, 16) < width


@pytest.mark.parametrize("text", ["x" * 5000, "归" * 5000, "x" + " " * 5000 + "x"])
def test_an_endless_text_ends_in_an_ellipsis(text):
    assert fit_line(text, 16).cut and fit_paragraph(text, 16, 600).lines[-1].endswith("…")


def test_a_paragraph_that_is_too_tall_is_drawn_with_its_ellipsis():
    drawn = paragraph("one two three four", 16, WHITE, 80, height=25)
    assert pixels(drawn) == pixels(line("one two three four", 16, WHITE, width=80))


@pytest.mark.parametrize("text", CLAIMED)
def test_each_claimed_script_has_its_glyphs(text):
    assert all(map(can_draw, text)) and not can_draw("ก")


@pytest.mark.parametrize("letter", "ώї한归")
def test_a_letter_looks_the_same_whatever_script_stands_before_it(letter):
    alone = render(letter, 20, WHITE)
    mixed = render("球ж " + letter, 20, WHITE)
    end = mixed.subsurface(mixed.width - alone.width, 0, *alone.size)
    assert end.get_bounding_rect() == alone.get_bounding_rect()
    assert pixels(end) == pixels(alone) != pixels(render("ก", 20, WHITE))


def test_a_number_of_seconds_stays_with_its_unit():
    for width in range(40, 200, 4):
        assert any("8 s." in line for line in fit_paragraph("It takes more damage for 8 s.", 15, width).lines)
