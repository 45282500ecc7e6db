"""The players' wizards."""

from itertools import combinations

import pygame
import pytest

from game.gfx import figures, palette
from game.render.world import wizards
from game.sim.core import events
from game.view import Lens
from tests.render.bodies import close
from tests.render.pictures import CENTRE, film, only_events, place, without


def acting(ticks, **deed):
    reel = film(ticks=ticks, players=[{"at": CENTRE}], script=[{"tick": 1, "player": 0, **deed}])
    return without(reel, "bullets")


def silhouette(seat):
    image = pygame.Surface((80, 80), pygame.SRCALPHA)
    figures.body(wizards.sprite_of(seat), 57, figures.RIGHT, figures.Pose(), figures.PLAIN).draw(
        image, 40, 40
    )
    return pygame.mask.from_surface(image)


def test_a_quarter_of_any_two_wizards_silhouettes_differs_however_they_are_laid_over_each_other():
    for one, other in combinations(map(silhouette, range(4)), 2):
        shared = max(one.overlap_area(other, (x, y)) for x in range(-8, 9) for y in range(-8, 9))
        assert shared / (one.count() + other.count() - shared) < 0.75


def test_in_a_crowd_of_120_a_wizard_is_whole_and_has_the_only_long_white_line():
    kinds = ("hunter", "swarmer", "shooter", "dodger")
    crowd = [{"kind": kinds[n % 4], "at": [912 + 16 * (n % 12), 928 + 16 * (n // 12)]} for n in range(120)]
    crowded, alone = (close(film(ticks=0, players=[{"at": CENTRE}], enemies=each)) for each in (crowd, []))
    assert not crowded.changes(alone).near(CENTRE, 7)
    white = pygame.mask.from_threshold(pygame.surfarray.make_surface(crowded.rgb), palette.WHITE, (25,) * 3)
    lines = [box for box in white.get_bounding_rects() if box.height > 25]
    assert lines and all(crowded.rect.inflate(-160, -116).contains(box) for box in lines)


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (-1, 0), (0, -1)])
def test_the_wand_points_at_the_aim(way):
    picture = close(film(ticks=0, players=[{"at": CENTRE}]), aim=(1000 + 90 * way[0], 1000 + 90 * way[1]))
    hand = (1012.6 if way[1] else 1000, 1006)
    tip = (hand[0] + 34 * way[0], hand[1] + 34 * way[1])
    assert len(picture.coloured(palette.WHITE, 3).near(tip, 3)) > 30


def test_a_cast_kicks_the_wand_back():
    reel, party, tips = acting(8, cast=[2000, 1000]), wizards.Wizards(), []
    for shot in reel:
        party.feed(shot)
        image = pygame.Surface((120, 120), pygame.SRCALPHA)
        party.draw(image, shot.players[0], (60, 60), (1, 0), Lens(1, 0, 0), flashes=False)
        tips.append(image.get_bounding_rect().right)
    assert tips[1] + 6 < tips[0] == tips[-1] and tips[1:] == sorted(tips[1:])


def test_a_walking_wizard_takes_steps():
    reel = acting(12, move=[1, 0])
    heights = {
        close(reel[:end], place(reel[end - 1].players[0])).coloured(palette.WHITE, 3).box.top
        for end in (3, 6, 9)
    }
    assert len(heights) > 1


def test_a_dash_is_shielded_by_a_bubble_and_leaves_after_images_that_fade():
    reel = only_events(acting(30, dash=[1, 0]), events.DASH)
    at = place(reel[7].players[0])
    dashing = close(reel[:8], at)
    assert dashing.coloured(palette.WHITE, 60).rings(at, 0.97 * wizards.BUBBLE * 14)
    assert not close(reel[:1]).coloured(palette.WHITE, 60).rings(CENTRE, 0.97 * wizards.BUBBLE * 14)
    left_behind = dashing.painted(palette.SEATS[0], close(without(reel[:8], "events"), at), 0.2)
    assert len(left_behind.near((at[0] - 60, 1000), 20)) > 200
    assert not close(reel).changes(close(without(reel, "events")))
