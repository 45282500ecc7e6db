"""How a bot rates a wand: the measured worth of its bolts, times how often it can cast them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from math import fsum, prod
from typing import NamedTuple

from game.bots.worth import Worth
from game.content.catalog import Content
from game.content.schema.spell import Spell
from game.dps.estimating import MOST_AT_ONCE, screen
from game.dps.measuring import Against
from game.sim.core.maths import TICK_RATE, ticks
from game.spells.evaluator import Wand, WandRefusedError, evaluate
from game.spells.rows import Row

# Returns a factor on the worth of a wand that holds the card. At 0 the bot never buys the card.
Preference = Callable[[Spell], float]

_POOL_SECONDS = 12.0  # The time over which a full pool of mana is spent.


@dataclass(slots=True)
class Mana:
    """A player's largest amount of mana, and the mana regained per second."""

    pool: float
    regen: float


@dataclass(slots=True)
class _Cast:
    worth: float
    mana: float
    wait: float

    def worth_with(self, mana: Mana) -> float:
        if self.mana > mana.pool:
            return 0.0
        return self.worth * min(
            1 / self.wait, (mana.regen + mana.pool / _POOL_SECONDS) / max(self.mana, 1e-9)
        )


class Build(NamedTuple):
    worth: float
    cards: Row


def _wait(wand: Wand) -> float:
    return max(ticks(wand.wait), 1) / TICK_RATE


class Appraiser:
    """Rates wands by `measured`. It caches each rating, because evaluating wands is most of shopping."""

    def __init__(self, content: Content, measured: Worth, preference: Preference = lambda spell: 1.0) -> None:
        self._content, self.measured = content, measured
        self._model = measured.model
        self._preference = cache(lambda card: preference(content.spells[card]))
        self._casts: dict[Row, _Cast] = {}
        self._relics: tuple[str, ...] = ()

    def set_relics(self, relics: tuple[str, ...]) -> None:
        """Makes later ratings include the effect of these relics on casting."""
        relics = tuple(id_ for id_ in relics if self._content.relics[id_].meta.model_fields_set)
        if relics != self._relics:
            self._relics, self._casts = relics, {}

    def likes(self, card: str) -> bool:
        return self._preference(card) > 0

    def worth(self, cards: Row, mana: Mana) -> float:
        """Returns roughly the wand's damage per second, weighted by the bot's preference."""
        if cards not in self._casts:
            self._rate([cards])
        return self._casts[cards].worth_with(mana)

    def best(self, rows: Iterable[Row], mana: Mana) -> Build:
        """Returns the wand that is worth most. In a tie, the first one wins."""
        casts, distinct = self._casts, list(dict.fromkeys(rows))
        if new := [row for row in distinct if row not in casts]:
            self._rate(new)
        worths = [casts[row].worth_with(mana) for row in distinct]
        return Build(most := max(worths), distinct[worths.index(most)]) if worths else Build(0.0, ())

    def _damages(self, wands: list[Wand]) -> list[float]:
        """Returns the worth of one cast of each wand."""
        worths = iter(self._model.of(list(chain.from_iterable([wand.volley for wand in wands]))))
        return [fsum(islice(worths, len(wand.volley))) for wand in wands]

    def _rate(self, rows: list[Row]) -> None:
        wands = []
        for row in rows:
            try:
                wands.append(evaluate(row, self._content, self._relics))
            except WandRefusedError:
                self._casts[row] = _Cast(worth=0.0, mana=0.0, wait=1.0)
        for wand, worth in zip(wands, self._damages(wands), strict=True):
            preferences = set(map(self._preference, wand.cards))
            for id_ in wand.caster_effects:
                worth *= self.measured.caster_effects.get(id_, 1.0)
            self._casts[wand.cards] = _Cast(worth * prod(sorted(preferences)), wand.mana_cost, _wait(wand))


class FiringAppraiser(Appraiser):
    """Rates wands by firing them at a dummy. This is slower, but suits a bot that stands still."""

    def _damages(self, wands: list[Wand]) -> list[float]:
        damages: list[float] = []
        for first in range(0, len(wands), MOST_AT_ONCE):
            batch = wands[first : first + MOST_AT_ONCE]
            rates = screen([wand.cards for wand in batch], self._content, Against.ONE, limited_mana=False)
            damages += (rate * _wait(wand) for rate, wand in zip(rates, batch, strict=True))
        return damages
