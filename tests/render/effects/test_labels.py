"""Which floating numbers and words are shown."""

import pytest

from game.gfx import palette
from game.render.effects.labels import FloatingText, Labels
from game.render.effects.words import Rank
from game.view import Lens


def label(born, colour=palette.TEXT, words="", size=15, x=100):
    return FloatingText(x, 100, born, 60, colour, size, words)


def shown(labels, now=30):
    return [word.lines[0] for word in labels.words(Lens(1, 0, 0), now, heals=True)]


def hurt(*blows, now=30):
    labels = Labels()
    for text, enemy, amount in blows:
        labels.add_damage(text, enemy, amount)
    return shown(labels, now)


@pytest.mark.parametrize(
    ("later", "colour", "enemy", "x", "adds_up"),
    [
        (22, palette.TEXT, 0, 200, True),
        (23, palette.TEXT, 0, 100, False),
        (1, palette.GOLD, 0, 100, False),
        (1, palette.TEXT, 1, 136, False),
        (1, palette.TEXT, 1, 135, True),
    ],
)
def test_only_like_blows_on_one_enemy_or_place_within_22_ticks_add_up(later, colour, enemy, x, adds_up):
    numbers = hurt((label(2), 0, 10), (label(2 + later, colour, x=x), enemy, 5))
    assert numbers == (["15"] if adds_up else ["5", "10"])


def test_steady_fire_adds_up_in_one_number_for_a_second_and_a_half():
    assert hurt(*((label(tick), 0, 1) for tick in range(0, 120, 10)), now=110) == ["2", "10"]


@pytest.mark.parametrize(("amount", "number"), [(0.34, "0.3"), (0.4, "0.4"), (1.4, "1")])
def test_damage_is_rounded_to_a_whole_number_unless_it_is_under_one(amount, number):
    assert hurt((label(0), 0, amount)) == [number]


@pytest.mark.parametrize(("throttled", "count"), [(True, 1), (False, 2)])
def test_throttled_words_are_not_repeated_while_they_are_shown(throttled, count):
    labels = Labels()
    for tick in (0, 29):
        labels.add_words(label(tick, words="Blocked"), throttled)
    assert shown(labels) == ["Blocked"] * count and not shown(labels, now=99)
    labels.add_words(label(99, words="Blocked"), throttled)
    assert shown(labels, now=99) == ["Blocked"]


def test_a_large_announcement_is_a_headline_on_an_opaque_dark_ribbon():
    labels = Labels()
    labels.add_words(label(0, palette.GOLD, "INTERCEPTED!", size=34), throttled=False)
    (word,) = labels.words(Lens(1, 0, 0), 30, heals=True)
    assert word.rank == Rank.HEADLINE
    assert word.image.get_at((word.image.width // 2, 7)) == (*palette.VOID, 255)
