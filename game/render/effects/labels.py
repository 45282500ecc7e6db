"""Numbers and words that rise from a point and fade."""

from collections import deque
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.gfx import palette, text
from game.gfx.palette import Colour
from game.i18n import _
from game.render.raster.pixels import is_far
from game.view import Lens

_MOST_NUMBERS = 40
_MOST_ANNOUNCEMENTS = 8
_MERGE_TICKS = 22


class NumberStyle(NamedTuple):
    """How one kind of damage is written, and how far from the enemy, so that no two kinds overlap."""

    colour: Colour
    size: int
    across: float
    down: float


HIT = NumberStyle(palette.TEXT, size=15, across=42, down=6)
HEAD_ON = NumberStyle(palette.GOLD, size=21, across=72, down=30)
OTHER_DAMAGE = NumberStyle(palette.WARNING, size=13, across=-40, down=50)


@dataclass(kw_only=True)
class _Label:
    """Shows its `words`, translated, or with none the `amount` of damage that its `enemy` has taken."""

    x: float
    y: float
    born: int
    life: int
    colour: Colour
    size: int
    words: str = ""
    above: int = 0  # In units, whatever the zoom, so that the lines of an announcement never overlap.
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
    """The newest labels of each kind, kept apart so that a storm of hits pushes out no announcement."""

    def __init__(self) -> None:
        self._damage = deque[_Label](maxlen=_MOST_NUMBERS)
        self._heals = deque[_Label](maxlen=_MOST_NUMBERS)
        self._shrugs = deque[_Label](maxlen=2)
        self._announcements = deque[_Label](maxlen=_MOST_ANNOUNCEMENTS)

    def add_damage(
        self, at: tuple[float, float], style: NumberStyle, tick: int, *, enemy: int, amount: float
    ) -> None:
        """Blows that land close together on one enemy add up in one number."""
        for label in reversed(self._damage):
            if tick - label.born > _MERGE_TICKS:
                break
            if label.enemy == enemy and label.colour == style.colour:
                label.amount += amount
                return
        x, y = at
        self._damage.append(
            _Label(
                x=x + style.across,
                y=y + style.down,
                born=tick,
                life=42,
                colour=style.colour,
                size=style.size,
                amount=amount,
                enemy=enemy,
            )
        )

    def add_heal(self, at: tuple[float, float], tick: int, amount: float) -> None:
        x, y = at
        if self._heals and self._heals[-1].born == tick:  # Regeneration and arrival can share a tick.
            y -= 26
        self._heals.append(
            _Label(x=x - 62, y=y, born=tick, life=56, colour=palette.HEAL, size=20, words=f"+{amount:,.0f}")
        )

    def add_shrug(self, at: tuple[float, float], tick: int, words: str, colour: Colour) -> None:
        """Why a hit came to little. Under steady fire, one at a time."""
        if not self._shrugs or tick - self._shrugs[-1].born > _MERGE_TICKS:
            x, y = at
            self._shrugs.append(_Label(x=x, y=y, born=tick, life=42, colour=colour, size=17, words=words))

    def announce(
        self,
        at: tuple[float, float],
        words: str,
        tick: int,
        *,
        size: int,
        life: int,
        above: int = 0,
        colour: Colour = palette.GOLD,
    ) -> None:
        x, y = at
        self._announcements.append(
            _Label(x=x, y=y, born=tick, life=life, colour=colour, size=size, words=words, above=above)
        )

    def draw(self, surface: pygame.Surface, lens: Lens, now: float, heals: bool) -> None:
        blits = []
        for label in (*self._damage, *self._shrugs, *(self._heals if heals else ()), *self._announcements):
            if (age := max(now - label.born, 0) / label.life) < 1:
                size = round(label.size * lens.scale * (0.75 if is_far(lens) else 1))
                x, y = lens.to_screen(label.x, label.y)
                image = _image(
                    _(label.words) or label.amount, size, label.colour, min(int(11 * (1 - age)), 3)
                )
                blits.append((image, (x - image.width / 2, y - (14 + label.above + 44 * age) * lens.scale)))
        surface.fblits(blits)
