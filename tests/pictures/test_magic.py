"""Each element's bolt, trail and impact, and an interception."""

from dataclasses import replace

import numpy as np
import pygame

from game.sim.core import events
from game.view import Camera
from tests.pictures.compare import assert_looks_like
from tests.pictures.test_arena import picture
from tests.render.magic.test_spells import ELEMENTS, hit, interception, of_element
from tests.render.pictures import until, without


def test_each_element_looks_right():
    reel = without(until(hit(), events.HIT, 3), "players", "enemies")
    reel = [replace(shot, events=shot.events[np.isin(shot.events["type"], events.HIT)]) for shot in reel]
    sheet = pygame.Surface((1280, 720))
    for n, name in enumerate(ELEMENTS):
        for column, (ticks, x) in enumerate(((-6, 945), (None, 1000))):
            tile = picture(of_element(reel[:ticks], name), Camera(x, 1000, 140), (320, 180 * 4))
            sheet.blit(tile, (n % 2 * 640 + column * 320, n // 2 * 180), (0, 270, 320, 180))
    assert_looks_like("elements", sheet)


def test_an_interception_looks_right():
    reel = until(interception(), events.KILL, 13)
    assert_looks_like("interception", picture(reel, Camera(900, 1000), (1280, 720)))
