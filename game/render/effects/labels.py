"""Numbers and words that rise from a point and fade."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.gfx import palette, text
from game.gfx.palette import Colour
from game.i18n import _
from game.render.raster.pixels import is_far
from game.view import Lens

_MOST_NUMBERS = 40
_MOST_ANNOUNCEMENTS = 8
_MERGE_TICKS = 22  # Within this time, damage adds up in one number, and throttled words are not repeated.


@dataclass
class FloatingText:
    """Shows `words`, translated. Without words, it shows the `amount` of damage that `enemy` has taken."""

    x: float
    y: float
    born: int
    life: int
    colour: Colour
    size: int
    words: str = ""
    lift: int = 0  # In design units.
    amount: float = 0.0
    enemy: int = -1


@lru_cache(maxsize=1024)
def _image(says: str | float, size: int, colour: Colour, strength: int) -> pygame.Surface:
    """`strength` runs from 0, nearly faded, to 3."""
    words = says if isinstance(says, str) else text.figure(round(says, 0 if says >= 1 else 1))
    image = text.line(words, size, colour, bold=True, outline=True).copy()
    image.fill((255, 255, 255, 63 + 64 * strength), special_flags=pygame.BLEND_RGBA_MULT)
    return image


class Labels:
    """The newest labels. Each kind has its own queue, so that many hits never push out an announcement."""

    def __init__(self) -> None:
        self._damage = deque[FloatingText](maxlen=_MOST_NUMBERS)
        self._heals = deque[FloatingText](maxlen=_MOST_NUMBERS)
        self._throttled = deque[FloatingText](maxlen=2)
        self._announcements = deque[FloatingText](maxlen=_MOST_ANNOUNCEMENTS)

    def add_damage(self, new: FloatingText, enemy: int, amount: float) -> None:
        """Adds the amount to a recent number of the same enemy and colour, or else shows it in `new`."""
        for label in reversed(self._damage):
            if new.born - label.born > _MERGE_TICKS:
                break
            if label.enemy == enemy and label.colour == new.colour:
                label.amount += amount
                return
        new.enemy, new.amount = enemy, amount
        self._damage.append(new)

    def add_heal(self, at: tuple[float, float], tick: int, amount: float) -> None:
        x, y = at
        if self._heals and self._heals[-1].born == tick:  # An enemy can regenerate and get home on one tick.
            y -= 26
        self._heals.append(FloatingText(x - 62, y, tick, 56, palette.HEAL, 20, f"+{amount:,.0f}"))

    def add_words(self, new: FloatingText, throttled: bool) -> None:
        if not throttled:
            self._announcements.append(new)
        elif not self._throttled or new.born - self._throttled[-1].born > _MERGE_TICKS:
            self._throttled.append(new)

    def draw(self, surface: pygame.Surface, lens: Lens, now: float, heals: bool) -> None:
        blits = []
        for label in (*self._damage, *self._throttled, *(self._heals if heals else ()), *self._announcements):
            if (age := max(now - label.born, 0) / label.life) < 1:
                size = round(label.size * lens.scale * (0.75 if is_far(lens) else 1))
                x, y = lens.to_screen(label.x, label.y)
                strength = min(int(11 * (1 - age)), 3)  # It fades only in the last quarter of its life.
                image = _image(_(label.words) or label.amount, size, label.colour, strength)
                blits.append((image, (x - image.width / 2, y - (14 + label.lift + 44 * age) * lens.scale)))
        surface.fblits(blits)
