"""`CastStats`: the totals of the modifiers that a cast has read so far."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.content.schema.builds import Relic
from game.content.schema.combat import Ability
from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta, Spell

# These numbers belong to one card or to the whole wand. Every other number in `Meta` folds.
_NOT_FOLDED = ("mana_cost", "shop_cost", "wait", "trigger_time", "branches")
_NUMBERS = [key for key in keys_of(Meta).values() if key.kind in (int, float) and key.name not in _NOT_FOLDED]
_FOLDED = {key.name for key in _NUMBERS}
_SUMS = {f"{key.name}_add": key.kind(0) for key in _NUMBERS if key.unit != "×"}
_PRODUCTS = {key.name: 1.0 for key in _NUMBERS if key.unit == "×"}
STARTING_TOTALS: dict[str, float] = _SUMS | _PRODUCTS
_LARGEST_PRODUCT = 1e100  # Below infinity, which a later factor of 0 would turn into NaN.


class Change(NamedTuple):
    """What folding one card does. Each number comes with the name of its total."""

    amounts: list[tuple[str, float]]
    factors: list[tuple[str, float]]
    effects: tuple[str, ...]
    element: str

    @staticmethod
    def of(card: Spell | Relic | Ability, *, but: str = "") -> "Change":
        """Leaves out the key `but`."""
        meta = card.meta
        keys = meta.model_fields_set & _FOLDED - {but}
        given = [(key, value) for key in keys if (value := getattr(meta, key)) is not None]
        return Change(
            [(f"{key}_add", amount) for key, amount in given if key not in _PRODUCTS],
            [(key, factor) for key, factor in given if key in _PRODUCTS],
            meta.effects,
            card.element if isinstance(card, Spell) else "",
        )


@dataclass(frozen=True, eq=False)
class CastStats:
    """It never changes, so one branch of a cast cannot affect another, and caches know it by its identity.

    Each number in `Meta` is an attribute. `homing_add` is the sum of the cards' `homing`, and likewise for
    the other keys. A factor keeps its name: `speed_mult` is the product of the cards' `speed_mult`.
    """

    totals: dict[str, float] = field(default_factory=STARTING_TOTALS.copy)
    effects: tuple[str, ...] = ()
    element: str = ""

    def __getattr__(self, name: str) -> float:
        if name not in STARTING_TOTALS:
            raise AttributeError(f"CastStats has no attribute {name!r}")
        return self.totals[name]

    def fold(self, change: Change) -> "CastStats":
        """These stats with one more card folded in."""
        totals, effects = self.totals.copy(), self.effects
        for name, amount in change.amounts:
            totals[name] += amount
        for name, factor in change.factors:
            totals[name] = min(totals[name] * factor, _LARGEST_PRODUCT)
        if change.effects:
            effects = tuple(dict.fromkeys(effects + change.effects))
        return CastStats(totals, effects, self.element or change.element)

    def changed(self) -> dict[str, Any]:
        """The attributes that differ from those of a fresh `CastStats`."""
        numbers = {name: total for name, total in self.totals.items() if total != STARTING_TOTALS[name]}
        return numbers | {name: value for name in ("effects", "element") if (value := getattr(self, name))}


NO_STATS = CastStats()
