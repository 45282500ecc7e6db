"""All the colours of the game."""

import colorsys
import zlib
from functools import lru_cache

Colour = tuple[int, int, int]

VOID = (9, 10, 18)
PANEL = (22, 25, 42)
RAISED = (38, 43, 68)
HOVER = (56, 63, 98)
EDGE = (70, 78, 116)
TEXT = (236, 234, 226)
DIM = (156, 163, 192)
FAINT = (98, 105, 136)
WHITE = (255, 255, 255)
GOLD = (255, 205, 100)
WALL = (58, 63, 92)
WALL_TOP = (84, 91, 128)
GRID = (44, 52, 82)

# Red is dim without the eye's red cones, and close to the player's colours without the green ones.
DANGER_COLOURS = {"red": (255, 59, 92), "yellow": (255, 255, 0)}
DANGER = DANGER_COLOURS["red"]  # Only for what hurts the player. A setting changes it, so never keep a copy.
LEASH = (90, 169, 255)
LEASH_HINT = (205, 228, 255)  # A hint often lies on the leash ring, and must differ from it.
HEAL = (110, 232, 130)
HEALTH = (120, 214, 140)
MANA = (130, 140, 255)
ENEMY_HEALTH = (232, 220, 196)
WARNING = (255, 168, 80)
FLAG = (190, 240, 80)
STEEL = (200, 210, 228)  # For shields and whatever else stops a bolt.
RELIC = (240, 190, 255)

CARD_TYPES = ((255, 214, 120), (110, 222, 214), (200, 160, 255))  # Action, modifier, circuit.
CREATURES = {
    "hunter": (160, 110, 240),
    "swarmer": (240, 170, 60),
    "shooter": (205, 100, 220),
    "dodger": (70, 205, 195),
    "guardian": (170, 172, 190),
    "boss": (255, 150, 60),
    "dummy": (215, 180, 110),
    "mite": (185, 164, 244),
    "bulwark": (120, 150, 220),
    "brood": (190, 200, 100),
    "ironhide": (150, 160, 175),
    "spitter": (130, 210, 240),
    "seeker": (240, 130, 160),
    "stoneback": (176, 154, 112),
    "usurper": (140, 190, 110),
    "caravan": (200, 160, 100),
    "escort": (208, 154, 84),
    "overseer": (60, 175, 165),
}
# For plots. They differ for colour-blind viewers as far as six colours can, and a legend names them too.
SERIES = ((86, 180, 255), (110, 232, 160), (255, 220, 90), (255, 140, 70), (226, 140, 255), (130, 240, 240))
# Players are never the red of danger or the blue of the leash. After six seats the colours repeat.
SEATS = ((255, 220, 90), (110, 232, 160), (226, 140, 255), (255, 160, 70), (110, 245, 235), (190, 240, 80))
CONTROL = (205, 208, 220)
HEAT = ((255, 236, 130), (120, 210, 130), (50, 140, 170), (80, 66, 150))  # From a quick hit to a late one.

_ELEMENTS = {
    "": (255, 226, 130),
    "spark": (255, 226, 110),
    "fire": (255, 142, 52),
    "frost": (140, 226, 255),
    "arcane": (190, 140, 255),
    "earth": (200, 220, 120),
    "blade": (165, 240, 210),
    "light": (245, 245, 255),
    "control": CONTROL,
    "leading": (255, 170, 215),
    **{f"series {number}": colour for number, colour in enumerate(SERIES)},
}


def element_colour(name: str) -> Colour:
    return DANGER if name == "hostile" else _friendly_colour(name)


@lru_cache(maxsize=1024)
def _friendly_colour(name: str) -> Colour:
    """An unknown element gets a colour from the hash of its name. It is never red, which means danger."""
    if known := _ELEMENTS.get(name):
        return known
    red, green, blue = colorsys.hsv_to_rgb(0.1 + 0.7 * (zlib.crc32(name.encode()) % 97) / 97, 0.55, 255)
    return round(red), round(green), round(blue)


def as_shown(colour: Colour) -> Colour:
    """Returns a colour from the data. The usual red means danger there too, so it follows the setting."""
    return DANGER if colour == DANGER_COLOURS["red"] else colour


def seat_colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


@lru_cache(maxsize=1024)
def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def packed(colour: Colour) -> int:
    return colour[0] << 16 | colour[1] << 8 | colour[2]


def unpacked(colour: int) -> Colour:
    return colour >> 16, colour >> 8 & 255, colour & 255
