"""Numbers and words that rise from an event and fade. `words.py` finds each one a free place."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import hypot

from game.gfx import palette, text
from game.gfx.palette import Colour
from game.i18n import _
from game.render.effects.words import Rank, Word, lettering, ribbon, tag
from game.render.raster.pixels import is_far
from game.view import Lens

_MOST_NUMBERS = 16
_MOST_ANNOUNCEMENTS = 8
_MERGE_TICKS = 22  # Blows with no longer pause between them add up in one number.
_MERGE_DISTANCE = 36  # In world pixels. So do blows on enemies that stand this close together.
_LONGEST_SUM_TICKS = 90  # Under steady fire, a number is let go after this time, and the next one begins.
_HEADLINE_SIZE = 24  # Words of this size or more are written on a ribbon.
_RISE = 30  # In design units, over a label's life.
_POP = (1.3, 1.3, 1.2, 1.2, 1.1, 1.1)  # A label's size in each of its first ticks.
_FAR_SIZE, _MOST_WHEN_FAR = 0.75, 3  # Zoomed far out, labels are smaller, and fewer of each kind.
_PAINTERS = {Rank.HEADLINE: ribbon, Rank.NEWS: tag}
_FADING_SHARE = 0.25  # It fades only in this last part of its life.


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
    first_blow: int = 0  # The tick at which `amount` began to add up.


def _word(label: FloatingText, rank: Rank, lens: Lens, now: float, far: bool) -> Word:
    ticks = max(now - label.born, 0)
    age, pop = ticks / label.life, _POP[int(ticks)] if ticks < len(_POP) else 1
    size = max(round(label.size * lens.scale * (_FAR_SIZE if far else pop)), 1)
    says = _(label.words) if label.words else _number(label.amount)
    image = _PAINTERS.get(rank, lettering)(says, size, label.colour)
    x, y = lens.to_screen(label.x, label.y)
    y -= (label.lift + _RISE * age) * lens.scale
    return Word(rank, (says,), image, (x, y), min((1 - age) / _FADING_SHARE, 1.0))


@lru_cache(maxsize=256)
def _number(amount: float) -> str:
    return text.figure(round(amount, 0 if amount >= 1 else 1))


class Labels:
    """The newest labels. Each kind has its own queue, so that many hits never push out an announcement."""

    def __init__(self) -> None:
        self._damage = deque[FloatingText](maxlen=_MOST_NUMBERS)
        self._heals = deque[FloatingText](maxlen=_MOST_NUMBERS)
        self._throttled = deque[FloatingText](maxlen=2)
        self._announcements = deque[FloatingText](maxlen=_MOST_ANNOUNCEMENTS)

    def add_damage(self, new: FloatingText, enemy: int, amount: float) -> None:
        """Shows the amount in `new`, which takes over a recent number of its colour, enemy or place."""
        new.enemy, new.amount, new.first_blow = enemy, amount, new.born
        for place, old in enumerate(self._damage):
            is_recent = (
                new.born - old.born <= _MERGE_TICKS and new.born - old.first_blow <= _LONGEST_SUM_TICKS
            )
            is_near = old.enemy == enemy or hypot(new.x - old.x, new.y - old.y) < _MERGE_DISTANCE
            if is_recent and is_near and old.colour == new.colour:
                new.amount, new.first_blow = old.amount + amount, old.first_blow
                self._damage[place] = new
                return
        self._damage.append(new)

    def add_heal(self, at: tuple[float, float], tick: int, amount: float) -> None:
        self._heals.append(FloatingText(at[0] - 62, at[1], tick, 56, palette.HEAL, 20, f"+{amount:,.0f}"))

    def add_words(self, new: FloatingText, throttled: bool) -> None:
        """Throttled words are not repeated while they are still shown."""
        if not throttled:
            self._announcements.append(new)
        elif all(old.words != new.words or new.born - old.born >= old.life for old in self._throttled):
            self._throttled.append(new)

    def words(self, lens: Lens, now: float, heals: bool) -> Iterator[Word]:
        """Yields the labels that are alive. Of two numbers, the newer comes first, and so keeps its place."""
        far = is_far(lens)
        for rank, labels in (
            (Rank.NEWS, self._announcements),
            (Rank.HINT, reversed(self._heals) if heals else ()),
            (Rank.REMARK, self._throttled),
            (Rank.NUMBER, reversed(self._damage)),
        ):
            alive = (label for label in labels if -1 <= now - label.born < label.life)
            for label in islice(alive, _MOST_WHEN_FAR if far else None):
                is_headline = rank == Rank.NEWS and label.size >= _HEADLINE_SIZE
                yield _word(label, Rank.HEADLINE if is_headline else rank, lens, now, far)
