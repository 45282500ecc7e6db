"""`CastStats`: the totals of the modifiers that a cast has read so far."""

from dataclasses import dataclass, field
from typing import Any

from game.content.schema.builds import Relic
from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta, Spell

# These numbers belong to one card or to the whole wand. Every other number in `Meta` folds.
_NOT_FOLDED = ("mana_cost", "shop_cost", "wait", "trigger_time", "branches")
_NUMBERS = [key for key in keys_of(Meta).values() if key.kind in (int, float) and key.name not in _NOT_FOLDED]
_SUMS = {f"{key.name}_add": key.kind(0) for key in _NUMBERS if key.unit != "×"}
_PRODUCTS = {key.name: 1.0 for key in _NUMBERS if key.unit == "×"}
STARTING_TOTALS: dict[str, float] = _SUMS | _PRODUCTS
_LARGEST_PRODUCT = 1e100  # Below infinity, which a later factor of 0 would turn into NaN.


@dataclass(frozen=True)
class CastStats:
    """It never changes, so one branch of a cast cannot affect another.

    Each number in `Meta` is an attribute. `homing_add` is the sum of the cards' `homing`, and likewise for
    the other keys. A factor keeps its name: `speed_mult` is the product of the cards' `speed_mult`.
    """

    totals: dict[str, float] = field(default_factory=STARTING_TOTALS.copy, hash=False)
    effects: tuple[str, ...] = ()
    element: str = ""

    def __getattr__(self, name: str) -> float:
        if name not in STARTING_TOTALS:
            raise AttributeError(f"CastStats has no attribute {name!r}")
        return self.totals[name]

    def fold(self, card: Spell | Relic, *, but: str = "") -> "CastStats":
        """These stats with `card` folded in, leaving out the key `but`."""
        totals, meta = self.totals.copy(), card.meta
        for key in meta.model_fields_set - {but}:
            if key in _PRODUCTS and (factor := getattr(meta, key)) is not None:
                totals[key] = min(totals[key] * factor, _LARGEST_PRODUCT)
            elif f"{key}_add" in _SUMS and (amount := getattr(meta, key)) is not None:
                totals[f"{key}_add"] += amount
        effects = tuple(dict.fromkeys((*self.effects, *meta.effects)))
        return CastStats(totals, effects, self.element or (card.element if isinstance(card, Spell) else ""))

    def changed(self) -> dict[str, Any]:
        """The attributes that differ from those of a fresh `CastStats`."""
        numbers = {name: total for name, total in self.totals.items() if total != STARTING_TOTALS[name]}
        return numbers | {name: value for name in ("effects", "element") if (value := getattr(self, name))}
