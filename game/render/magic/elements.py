"""Each element's bolt, trail and impact. Its colour is in `gfx/palette.py`.

A trail's size is the bolt's radius, and its direction is the bolt's. An impact starts where the bolt touched,
in the bolt's direction.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.gfx import palette
from game.render.magic.motes import Recipe, Spray, recipe
from game.render.raster.decals import NAMES
from game.sim.core.pool import Records

_SMOKE, _DUST = 0x5A5260, 0xA89878
# What the kernel needs to draw an element's bolt. A `decal` of -1 is a plain disc.
_BOLT = np.dtype([("decal", "i8"), ("frames", "i8"), ("spin", "f8")])


class Element(NamedTuple):
    bolt: str | None  # The first frame's decal. Without one it is a plain disc.
    trail: Recipe | None
    impact: Recipe
    frames: int = 1  # With several, it flickers between them and their mirror images.
    spin: float = 0.0  # In radians per tick. At 0 it points along its flight.


_FLASH = Spray("flash", life=6, size=1.9, end_size=0.7, is_flash=True)
_STREAKS = Spray("streak", 4, life=13, size=1.0, start=0.6, reach=3.4)

_USUAL = Element(
    "comet",
    recipe(Spray("twinkle", life=20, size=1.2, reach=2.4, is_upright=True)),
    recipe(_FLASH, _STREAKS, Spray("twinkle", 3, life=19, size=0.8, reach=3.2, is_upright=True)),
)
_PLAIN = Element(None, None, recipe(_STREAKS))
_ELEMENTS = {
    "spark": Element(
        "spark_1",
        recipe(Spray("zigzag", life=11, size=1.5, end_size=0.5, start=1.0, reach=1.4)),
        recipe(
            Spray("zigzag", 4, life=9, size=1.5, end_size=0.8, start=1.4, reach=1.2, delay=3),
            _FLASH,
            Spray("streak", 3, life=17, size=0.7, reach=4.2),
        ),
        frames=2,
    ),
    "fire": Element(
        "flame_1",
        recipe(
            Spray(
                "puff", life=26, size=0.5, end_size=1.3, reach=1, rise=2, opacity=0.5, fade=0.7, colour=_SMOKE
            ),
            Spray("tongue", life=16, size=1.25, reach=1.5, rise=1.8, is_upright=True),
        ),
        recipe(
            Spray("tongue", 5, life=19, size=1.2, start=0.4, reach=2.2, rise=1.8, is_upright=True),
            _FLASH,
        ),
        frames=2,
    ),
    "frost": Element(
        "shard",
        recipe(Spray("snowflake", life=26, size=1.0, reach=2.4, rise=-1.2, spin=0.4, opacity=0.8)),
        recipe(
            Spray("snowflake", life=12, size=1.0, end_size=2.0, chance=0, fade=0.6),
            Spray("splinter", 6, life=20, size=0.9, start=0.5, reach=3.6, rise=-1.0, spin=0.5),
        ),
    ),
    "arcane": Element(
        "orb",
        recipe(Spray("hoop", life=18, size=1.1, end_size=0.2, chance=0, opacity=0.6, fade=0.6)),
        recipe(
            Spray("hoop", life=14, size=0.6, end_size=2.6, chance=0, fade=0.7),
            Spray("twinkle", 5, life=20, size=0.9, reach=2.8, swirl=0.4, chance=0.1, is_upright=True),
            Spray("twinkle", life=7, size=2.2, chance=0, is_upright=True, is_flash=True),
        ),
        spin=0.16,
    ),
    "earth": Element(
        "rock",
        recipe(
            Spray("puff", life=20, size=0.6, end_size=1.3, reach=1.2, opacity=0.5, fade=0.8, colour=_DUST)
        ),
        recipe(
            Spray("puff", 3, life=19, size=0.6, end_size=1.3, reach=1.9, opacity=0.8, fade=0.8, colour=_DUST),
            Spray("rock", 4, life=20, size=1.4, end_size=0.5, reach=3.6, rise=-1.6, spin=1),
        ),
        spin=0.22,
    ),
    "light": Element(
        "lance",
        recipe(Spray("twinkle", life=15, size=1.7, reach=1.6, is_upright=True)),
        recipe(
            Spray("streak", 3, life=12, size=1.7, start=1, reach=5, fan=0.1),
            Spray("twinkle", life=11, size=3.0, chance=0, is_upright=True),
        ),
    ),
    "blade": Element(
        "blade",
        recipe(Spray("slash", life=9, size=1.3, end_size=0.8, opacity=0.45, fade=1, fan=0, chance=0)),
        recipe(
            Spray("slash", 2, life=10, size=2.6, end_size=1.6, reach=0.5, fan=0.45, chance=0.2, fade=0.5),
            Spray("streak", 4, life=14, size=0.8, reach=4.2, fan=0.4),
        ),
        spin=0.42,
    ),
    # The lab and the demos colour their bolts with these. They are measurements, and stay plain.
    **dict.fromkeys(("control", "leading", *(f"series {n}" for n in range(len(palette.SERIES)))), _PLAIN),
    "hostile": _PLAIN,
}


def element(name: str) -> Element:
    return _ELEMENTS.get(name, _USUAL)


@lru_cache(maxsize=32)
def bolt_table(names: tuple[str, ...]) -> Records:
    """Returns a row for each of a scenery's elements."""
    looks = map(element, names)
    return np.array([(NAMES.index(e.bolt) if e.bolt else -1, e.frames, e.spin) for e in looks], _BOLT)
