"""Which floating numbers and words are shown, compared as pictures."""

import pygame
import pytest

from game.gfx import palette
from game.render.effects.labels import FloatingText, Labels
from game.view import Lens


def label(born, colour=palette.TEXT, words=""):
    return FloatingText(100, 100, born, 60, colour, 15, words)


def picture(labels, now=30):
    surface = pygame.Surface((200, 120))
    labels.draw(surface, Lens(1, 0, 0), now, heals=True)
    return pygame.image.tobytes(surface, "RGB")


def hurt(*blows):
    labels = Labels()
    for text, enemy, amount in blows:
        labels.add_damage(text, enemy, amount)
    return picture(labels)


@pytest.mark.parametrize(
    ("later", "colour", "enemy", "adds_up"),
    [
        (22, palette.TEXT, 0, True),
        (23, palette.TEXT, 0, False),
        (1, palette.GOLD, 0, False),
        (1, palette.TEXT, 1, False),
    ],
)
def test_only_like_blows_on_one_enemy_within_22_ticks_add_up(later, colour, enemy, adds_up):
    shown = hurt((label(2), 0, 10), (label(2 + later, colour), enemy, 5))
    assert (shown == hurt((label(2), 0, 15))) == adds_up


def test_damage_is_rounded_to_a_whole_number_unless_it_is_under_one():
    shown = {amount: hurt((label(0), 0, amount)) for amount in (0.3, 0.34, 0.4, 1, 1.4)}
    assert shown[0.34] == shown[0.3] != shown[0.4] and shown[1.4] == shown[1]


@pytest.mark.parametrize(
    ("later", "throttled", "repeats"), [(22, True, False), (23, True, True), (1, False, True)]
)
def test_throttled_words_are_not_repeated_within_22_ticks(later, throttled, repeats):
    labels = Labels()
    labels.add_words(label(2, words="Blocked"), throttled)
    once = picture(labels)
    labels.add_words(label(2 + later, words="Blocked"), throttled)
    assert (picture(labels) != once) == repeats and picture(labels, now=99) == picture(Labels())
