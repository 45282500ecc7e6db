"""The recipes that belong to no element. A status and a reaction are known by the glyph of their icon."""

from game.render.magic.motes import Spray, recipe

_WHITE, _SMOKE = 0xFFFFFF, 0x5A5260

MUZZLE = recipe(
    Spray("muzzle", life=6, size=1.8, end_size=0.7, start=1.1, reach=0.6, fan=0, chance=0),
    Spray("streak", 2, life=10, size=0.6, start=1, reach=3, fan=0.25),
)
FIZZLE = recipe(Spray("puff", 3, life=14, size=0.7, reach=1.5, opacity=0.7, fade=0.6))

# The size of these two is a tenth of the blast's radius. They lie under the creatures.
BLAST = recipe(
    Spray("puff", 3, life=28, size=1.4, end_size=2.8, start=2, reach=5, rise=2.5, delay=4, opacity=0.6,
          fade=0.7, colour=_SMOKE),
    Spray("puff", 7, life=17, size=3.0, start=2.5, reach=5.5, spin=0.2, chance=0.35),
    Spray("streak", 6, life=16, size=2.0, start=5, reach=8),
    Spray("flash", life=6, size=7.0, end_size=3.0, chance=0.2, is_flash=True),
)  # fmt: skip
SLAM = recipe(
    Spray("puff", 14, life=26, size=0.7, end_size=1.6, start=6, reach=4, chance=0.3, opacity=0.7, fade=0.8,
          colour=0x8C8496),
    Spray("rock", 9, life=24, size=1.6, end_size=0.4, start=2, reach=8, rise=-1.5, spin=1, colour=0xA8A0B0),
)  # fmt: skip

HEAD_ON = recipe(
    Spray("hoop", life=14, size=1, end_size=4.6, chance=0, fade=0.6),
    Spray("streak", 8, life=14, size=1.7, start=2, reach=4.4, chance=0.15),
    Spray("star", 2, life=24, size=0.8, reach=5, rise=-1.5, spin=0.6),
)
INTERCEPTION = recipe(
    Spray("star", 16, life=54, size=2.2, start=1, reach=24, rise=-5, spin=1.2, chance=0.7),
    Spray("twinkle", 22, life=16, size=2.0, start=8, reach=20, delay=40, chance=1, is_upright=True),
    Spray("flash", life=10, size=11, end_size=2, chance=0, is_flash=True),
    Spray("twinkle", life=13, size=14, chance=0, spin=0.2, is_upright=True, is_flash=True),
)
# One piece of a leash ring that breaks. Its direction is outwards.
RING_PIECE = recipe(
    Spray("splinter", 2, life=44, size=2.1, reach=8, fan=0.3, rise=-3, spin=1.5, chance=0.7),
    Spray("twinkle", life=9, size=2.0, colour=_WHITE, is_upright=True),
)
RING_GLINT = recipe(Spray("twinkle", life=16, size=1.8, is_upright=True))

USUAL_REACTION = recipe(
    Spray("hoop", life=14, size=1, end_size=3.4, chance=0, fade=0.7),
    Spray("twinkle", 6, life=20, size=1.0, reach=4.5, is_upright=True),
)
REACTIONS = {
    "steam": recipe(
        Spray("puff", 5, life=28, size=0.7, end_size=1.8, reach=4, rise=3.5, spin=0.2, opacity=0.6, fade=0.8)
    ),
    "crack": recipe(
        Spray("cracks", life=12, size=1.8, end_size=2.8, fade=0.5),
        Spray("splinter", 8, life=22, size=1.0, start=1, reach=4.5, rise=-1.6, spin=0.8),
    ),
}

# These stay on a body for as long as it has the status. Their size is the body's radius.
# A body shows only the first that it has, since more would hide it. Its icons show them all.
_STILL = Spray("ice", fan=0, chance=0, is_upright=True, is_looping=True)
STATUSES = {
    "stun": recipe(
        Spray("star", 3, life=42, size=0.46, end_size=0.46, start=0.95, above=1.0, swirl=1, flat=0.65,
              chance=0, is_upright=True, is_looping=True)
    ),
    "fire": recipe(
        Spray("tongue", 3, life=28, size=0.8, start=0.7, above=0.7, rise=1.1, flat=0.6, chance=0.25,
              is_upright=True, is_looping=True)
    ),
    "frost": recipe(
        _STILL._replace(size=1.45, end_size=1.45, above=-0.15, opacity=0.9),
        Spray("snowflake", life=44, size=0.3, start=0.9, above=0.9, rise=-1.2, flat=0.8, is_looping=True),
    ),
    "crack": recipe(_STILL._replace(decal="cracks", size=0.9, end_size=0.9)),
    "steam": recipe(
        Spray("puff", 2, life=30, size=0.25, end_size=0.6, start=0.5, above=0.6, rise=1.2, opacity=0.5,
              fade=0.7, is_looping=True)
    ),
}  # fmt: skip
