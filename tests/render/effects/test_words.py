"""Where floating words go, and how they give way to the fight."""

from itertools import combinations

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Rect

from game.gfx import draw_log, palette
from game.render.effects.words import Rank, Word, draw_words, lay_out
from game.render.world.camps import CHEST_OFFSET, CHEST_SIZE
from game.sim.core.columns import INVADED
from game.view import Camera
from tests.render.pictures import draw, film

ROOM = Rect(0, 0, 400, 300)


def word(rank, at, size=(60, 20)):
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.fill(palette.WHITE)
    return Word(rank, (rank.name,), image, at)


points = st.tuples(st.integers(-100, 500), st.integers(-100, 400))
sizes = st.tuples(st.integers(1, 450), st.integers(1, 90))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.builds(word, st.sampled_from(Rank), points, sizes), max_size=12), points)
def test_words_stay_in_the_room_and_off_each_other_and_off_what_is_kept_clear(words, player):
    clear = Rect(player, (50, 50))
    places = [place for _word, place in lay_out(words, ROOM, [clear], 1.0)]
    assert all(map(ROOM.contains, places))
    assert not any(one.colliderect(other) for one, other in combinations([clear, *places], 2))


def test_the_more_important_word_keeps_its_place_and_the_other_slides_the_shorter_way():
    placed = lay_out([word(Rank.REMARK, (200, 155)), word(Rank.HINT, (200, 150))], ROOM, [], 1.0)
    assert [(each.rank, place.bottom) for each, place in placed] == [(Rank.HINT, 150), (Rank.REMARK, 170)]


@pytest.mark.parametrize(("rank", "is_shown"), [(Rank.NUMBER, False), (Rank.HEADLINE, True)])
def test_only_an_important_word_moves_far_or_comes_in_from_outside(rank, is_shown):
    assert bool(lay_out([word(rank, (200, 150))], ROOM, [Rect(0, 50, 400, 200)], 1.0)) == is_shown
    assert bool(lay_out([word(rank, (200, -40))], ROOM, [], 1.0)) == is_shown


@pytest.mark.parametrize(
    ("rank", "threat_x", "brightness"),
    [
        (Rank.NUMBER, 200, 0),
        (Rank.NUMBER, 242, 127),
        (Rank.NUMBER, 260, 255),
        (Rank.HINT, 200, 85),
        (Rank.HEADLINE, 200, 255),
    ],
)
def test_a_word_fades_near_a_threat_unless_it_is_a_headline(rank, threat_x, brightness):
    surface, threat = pygame.Surface(ROOM.size), np.array([[threat_x], [140.0], [5.0]])
    draw_words(surface, lay_out([word(rank, (200, 150))], ROOM, [], 1.0), threat, 1.0)
    assert surface.get_at((200, 140)).r == pytest.approx(brightness, abs=2)


def test_home_ground_is_not_written_on_the_chest():
    snapshot = film(ticks=0, enemies=[{"kind": "guardian", "at": [1000, 1000]}])[0]
    snapshot.enemies["camp"], snapshot.enemies["tags"] = 0, INVADED
    with draw_log.capture() as log:
        draw([snapshot], "leash", camera=(camera := Camera(1000, 1000, 800)))
    (hint,) = (mark for layer in log.layers for mark in layer if mark.words == "Home ground")
    lens = camera.lens(hint.surface.size)
    chest = Rect(lens.to_screen(1000, 1000 - CHEST_OFFSET), (0, 0)).inflate(
        [(CHEST_SIZE - 2) * lens.zoom] * 2
    )
    assert not hint.ink.colliderect(chest)
