"""Bodies in poses: the shipped ones stand upright, and a mod's turn."""

from math import pi

import pygame
import pytest
from PIL import Image

from game.content.media import Media, shipped_names
from game.gfx import art, figures, palette
from game.gfx.figures import PLAIN, RIGHT, Pose
from game.gfx.sprites import TURNS

SIZE = 64
RADIUS = SIZE / figures.FRAME_PER_RADIUS


def picture(name, pose=Pose(), turn=RIGHT):  # noqa: B008
    image = pygame.Surface((2 * SIZE, 2 * SIZE), pygame.SRCALPHA)
    figures.body(name, SIZE, turn, pose, PLAIN).draw(image, SIZE, SIZE)
    return image


def shape(*arguments, **how):
    return pygame.mask.from_surface(picture(*arguments, **how))


@pytest.fixture
def add_sprites(tmp_path):
    """Makes a mod of pictures that are red on the right and blue on the left."""

    def add(*names):
        (tmp_path / "sprites").mkdir()
        image = Image.new("RGBA", (16, 16), "blue")
        image.paste("red", (8, 0, 16, 16))
        for name in names:
            image.save(tmp_path / "sprites" / f"{name}.png")
        art.use(Media.of([tmp_path]))

    yield add
    art.use(Media())


def test_each_creature_fills_its_hit_circle_and_has_no_colour_of_danger():
    disc = pygame.Surface((2 * SIZE, 2 * SIZE), pygame.SRCALPHA)
    pygame.draw.circle(disc, palette.WHITE, (SIZE, SIZE), RADIUS)
    for name in palette.CREATURES:
        body = shape(name)
        inside = body.overlap_area(pygame.mask.from_surface(disc), (0, 0))
        assert inside > 0.75 * pi * RADIUS**2 and inside > 0.55 * body.count(), name
        assert not pygame.mask.from_threshold(picture(name), palette.DANGER, (40, 40, 40, 255)).count(), name


def test_every_shipped_body_but_the_dummy_has_moving_parts():
    for name in shipped_names("sprites"):
        if figures.build_of(name).upright:
            frames = {pygame.image.tobytes(picture(name, Pose(stride=n)), "RGBA") for n in (0, 4)}
            assert len(frames) == (1 if name == "dummy" else 2), name


def test_a_squashed_body_keeps_its_feet_on_the_floor():
    (rest,), (flat,) = (shape("hunter", pose).get_bounding_rects() for pose in (Pose(), Pose(1.2, 0.7)))
    assert flat.bottom == pytest.approx(rest.bottom, abs=1) and flat.top > rest.top + 10


@pytest.mark.parametrize(("quarter", "way"), list(enumerate([(1, 0), (0, 1), (-1, 0), (0, -1)])))
def test_a_mods_picture_turns_its_right_side_forward_and_still_squashes(add_sprites, quarter, way):
    add_sprites("hunter")
    red, _, blue, _ = picture("hunter", turn=quarter * TURNS // 4).get_at([SIZE + 15 * n for n in way])
    assert red > 240 and blue < 15
    (flat,) = shape("hunter", Pose(1.2, 0.8), quarter * TURNS // 4).get_bounding_rects()
    assert flat.width / flat.height == pytest.approx(1.5, abs=0.1)


def test_a_phase_has_its_own_picture_or_keeps_the_last_and_a_mods_body_gets_no_shipped_one(add_sprites):
    assert [figures.in_phase("boss", n) for n in (1, 2, 3, 4)] == [
        "boss",
        "boss_phase_2",
        *["boss_phase_3"] * 2,
    ]
    add_sprites("boss", "blob", "blob_phase_3")
    assert figures.in_phase("boss", 3) == "boss"
    assert [figures.in_phase("blob", n) for n in (2, 3)] == ["blob", "blob_phase_3"]
