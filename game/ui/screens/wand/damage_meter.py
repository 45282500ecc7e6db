"""Measures the damage of wands in the real simulation, in steps that are small enough for any frame."""

from collections.abc import Iterator

from game.content.catalog import Content
from game.dps.drills import Score, scoring
from game.dps.firing import BestRange, DamageTest
from game.gfx import palette
from game.gfx.palette import Colour
from game.gfx.text import figure
from game.sim.io.commands import AddPlayer

_MOST_KEPT = 500
_NOISE = 0.03  # A smaller change may be only one lucky bolt.


class DamageMeter:
    """Keeps its scores and its unfinished measurements, so a caller may drop its steps at any time."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._scores: dict[AddPlayer, Score] = {}
        self._running: dict[AddPlayer, Iterator[Score | None]] = {}
        self._still: tuple[AddPlayer, BestRange] | None = None

    def measure(self, player: AddPlayer) -> Iterator[None]:
        """Yields until `score` has a result for this player."""
        while player not in self._scores:
            if player not in self._running:
                self._running[player] = scoring(self.content, player)
                _drop_oldest(self._running, most=16)
            if (score := next(self._running[player])) is not None:
                del self._running[player]
                self._scores[player] = score
                _drop_oldest(self._scores, _MOST_KEPT)
            yield

    def score(self, player: AddPlayer) -> Score | None:
        return self._scores.get(player)

    def measure_still(self, player: AddPlayer) -> Iterator[None]:
        """Yields until `still_result` has the damage against dummies that stand still."""
        if self._still is None or self._still[0] != player:
            self._still = player, BestRange(self.content, player)
        while not (test := self._still[1]).done:
            test.step()
            yield

    def still_result(self, player: AddPlayer) -> DamageTest | None:
        is_ready = self._still and self._still[0] == player and self._still[1].done
        return self._still[1].best if self._still and is_ready else None


def _drop_oldest(kept: dict[AddPlayer, Score] | dict[AddPlayer, Iterator[Score | None]], most: int) -> None:
    if len(kept) > most:
        del kept[next(iter(kept))]


def damage_figure(damage: float) -> str:
    """Formats an amount of damage. A small amount keeps two digits, so that it never shows as 0."""
    return figure(round(damage)) if damage >= 10 else f"{damage:.2g}"


def damage_change(old: float, new: float) -> str:
    return f"{damage_figure(old)} → {damage_figure(new)}"


def is_gain(old: float, new: float) -> bool:
    return new > old * (1 + _NOISE)


def change_colour(old: float, new: float) -> Colour:
    return palette.HEAL if is_gain(old, new) else palette.WARNING if is_gain(new, old) else palette.DIM
