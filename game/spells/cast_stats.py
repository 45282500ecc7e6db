"""What the modifiers read so far add up to."""

from dataclasses import dataclass, fields
from typing import Any

from game.content.schema.builds import Relic
from game.content.schema.spell import Spell


@dataclass(frozen=True)
class CastStats:
    """Immutable, so a branch cannot leak into its siblings.

    A field named `key_add` sums the `meta` key of that name, and a `key_mult` multiplies.
    """

    homing_add: float = 0.0
    bounce_add: int = 0
    pierce_add: int = 0
    speed_add: float = 0.0
    damage_add: float = 0.0
    radius_add: float = 0.0
    lifetime_add: float = 0.0
    homing_range_add: float = 0.0
    bounce_range_add: float = 0.0
    cone_add: float = 0.0
    lead_add: float = 0.0
    arc_bonus_add: float = 0.0
    curve_add: float = 0.0
    acceleration_add: float = 0.0
    knockback_add: float = 0.0
    blast_add: float = 0.0
    copies_add: int = 0
    spread_add: float = 0.0
    speed_mult: float = 1.0
    damage_mult: float = 1.0
    effects: tuple[str, ...] = ()
    element: str = ""

    def fold(self, card: Spell | Relic, *, but: str = "") -> "CastStats":
        """These stats with `card` folded in, leaving out the key `but`."""
        totals, meta = dict(vars(self)), card.meta
        for key in meta.model_fields_set:
            if key != but and (name := _FIELD_OF.get(key)) and (value := getattr(meta, key)) is not None:
                # Held below infinity, which a later factor of 0 would turn into NaN.
                totals[name] = min(totals[name] * value, 1e100) if key == name else totals[name] + value
        totals["effects"] = tuple(dict.fromkeys((*self.effects, *meta.effects)))
        totals["element"] = self.element or (card.element if isinstance(card, Spell) else "")
        return CastStats(**totals)

    def changed(self) -> dict[str, Any]:
        """The fields that differ from a fresh `CastStats`."""
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}


_FIELD_OF = {
    f.name.removesuffix("_add"): f.name for f in fields(CastStats) if f.name.endswith(("_add", "_mult"))
}
