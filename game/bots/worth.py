"""`Worth`: what was measured of one version of the data, and what it predicts for any bolt.

The model reads every number of a `Shot` in the same way, and knows the meaning of none but its damage. So it
needs no change for a new card or a new way of flying, and it also rates cards that changed after the
measuring.
"""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import lru_cache
from math import fsum
from operator import attrgetter
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from game.bots.fitting import DEPTH, Forest, Tree
from game.spells.shot import Shot

Bolt = tuple[float, Shot]  # A shot, with its angle off the aim in degrees.

_NUMBERS = tuple(
    each.name for each in fields(Shot) if isinstance(getattr(Shot(1, 1, 1, 1), each.name), int | float)
)
_numbers_of = attrgetter(*_NUMBERS)
_TRIGGERS = ("hit", "expire", "timer")
_BOLTS_KEPT = 4096
_Factor = Annotated[float, Field(ge=0, le=1e100)]  # The limit keeps sums and products finite.


class Worth(BaseModel):
    """With the defaults nothing is measured, and a bolt is worth its damage."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    cards: tuple[int, ...] = ()  # A checksum of each card that was drilled.
    hit_effects: dict[str, _Factor] = {}  # The damage that each effect is worth on a bolt.
    bolts: tuple[Tree, ...] = ()  # These predict the factor on a bolt's damage and effects.
    payloads: tuple[Tree, ...] = ()  # These predict the factor on the worth of the bolts that it carries.
    caster_effects: dict[str, _Factor] = {}  # The factor on a wand that gives its caster this effect.
    relics: dict[str, _Factor] = {}  # The factor on a build that has the relic, apart from its `meta`.
    relic_errors: dict[str, _Factor] = {}  # The standard error of each of those factors.

    @model_validator(mode="after")
    def _trees_are_whole(self) -> Self:
        for tree in self.bolts + self.payloads:
            if tuple(map(len, tree)) != (DEPTH, DEPTH, 1 << DEPTH):
                raise ValueError("a tree is not whole")
        return self

    def __hash__(self) -> int:
        return hash(self.bolts[-1:])

    @property
    def model(self) -> "BoltModel":
        return _model_of(self)


def feature_names(effects: Iterable[str], with_payload: bool) -> list[str]:
    own = ["angle", "turn_radius", *_NUMBERS, *(f"trigger {each}" for each in _TRIGGERS)]
    own += [f"effect {id_}" for id_ in effects]
    return own + [f"payload {name}" for name in own if with_payload]


def features_of(bolt: Bolt, effects: tuple[str, ...], with_payload: bool) -> tuple[float, ...]:
    """Returns a value for each of `feature_names`. The middle bolt of a payload stands for all of it."""
    angle, shot = bolt
    marks = _marks(shot.trigger, shot.effects, effects)
    own = (abs(angle), shot.turn_radius or 1e30, *_numbers_of(shot), *marks)
    return own + features_of(shot.payload[len(shot.payload) // 2], effects, False) if with_payload else own


@lru_cache(maxsize=256)
def _marks(trigger: str, held: tuple[str, ...], effects: tuple[str, ...]) -> tuple[float, ...]:
    return *(float(trigger == each) for each in _TRIGGERS), *(float(id_ in held) for id_ in effects)


class BoltModel:
    """Predicts what bolts are worth. An average bolt with no effect and no payload is worth its damage."""

    def __init__(self, worth: Worth) -> None:
        self._effects = worth.hit_effects
        self._forests = {
            with_payload: Forest(trees, feature_names(self._effects, with_payload))
            for with_payload, trees in ((False, worth.bolts), (True, worth.payloads))
        }
        self._known: dict[tuple[float, int], float] = {}
        self._rated: list[Bolt] = []  # Those bolts are kept, so that no other shot can get the same id.

    def strength(self, shot: Shot) -> float:
        """Returns the damage of one hit, with the worth of its effects."""
        return shot.damage + fsum([self._effects.get(id_, 0.0) for id_ in shot.effects])

    def factors(self, bolts: Sequence[Bolt], with_payload: bool) -> list[float]:
        """Returns what the trees of the bolts, or those of the payloads, predict."""
        effects = tuple(self._effects)
        rows = [features_of(bolt, effects, with_payload) for bolt in bolts]
        return self._forests[with_payload].predict(rows)

    def alone(self, bolts: Sequence[Bolt]) -> list[float]:
        """Returns the worth of each bolt without its payload."""
        factors = self.factors(bolts, with_payload=False)
        return [self.strength(shot) * factor for (_, shot), factor in zip(bolts, factors, strict=True)]

    def carried(self, carriers: Sequence[Bolt]) -> list[float]:
        """Returns what the payload of each bolt would be worth if it were cast from the wand."""
        worths = iter(self.of([bolt for _, shot in carriers for bolt in shot.payload]))
        return [fsum([next(worths) for _ in shot.payload]) for _, shot in carriers]

    def of(self, bolts: Sequence[Bolt]) -> list[float]:
        """Returns the worth of each bolt. One call with many bolts is far quicker than many calls."""
        if len(self._known) > _BOLTS_KEPT:
            self._known, self._rated = {}, []
        known, rated = self._known, self._rated
        keys = [(abs(angle), id(shot)) for angle, shot in bolts]  # A shot is slow to hash.
        if missing := set(keys).difference(known):
            new = list(map(dict(zip(keys, bolts, strict=True)).__getitem__, missing))
            known.update(zip(missing, self._predict(new), strict=True))
            rated += new
        return list(map(known.__getitem__, keys))

    def _predict(self, bolts: Sequence[Bolt]) -> list[float]:
        worths = self.alone(bolts)
        if places := [at for at, (_, shot) in enumerate(bolts) if shot.payload]:
            carriers = [bolts[at] for at in places]
            factors = self.factors(carriers, with_payload=True)
            for at, factor, carried in zip(places, factors, self.carried(carriers), strict=True):
                worths[at] += factor * carried
        return worths


_model_of = lru_cache(maxsize=4)(BoltModel)  # A worker gets an equal `Worth` with each task.
