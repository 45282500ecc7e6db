"""A table of the kinds of enemy that have spawned in a world, in a form that kernels can read."""

from math import ceil, inf

import numpy as np

from game.content.catalog import Content
from game.content.schema.combat import Enemy
from game.content.schema.ranges import FARTHEST
from game.sim.core.columns import KIND
from game.sim.core.maths import cos_sin_degrees, turn_of
from game.sim.io.looks import Look, look_of


class Kinds:
    """Rows are in order of first spawn, so unused entries in the data do not change the world's state."""

    def __init__(self, content: Content, ids: list[str]) -> None:
        self._content = content
        self.rows: dict[str, int] = {}
        self.ids: list[str] = []
        self.looks: list[Look] = []
        self.entries: list[Enemy] = []
        self.table = np.zeros(4, KIND)
        self.sizes: dict[float, int] = {}  # For each rounded radius, the index of its map in `Routes`.
        self.widest = self.dodge_range = 0.0
        self.any_active = False
        self.any_phases = False
        self.has_phases = np.zeros(0, bool)  # For each row.
        for id_ in ids:
            self.row_of(id_)

    def row_of(self, id_: str) -> int:
        """Returns a kind's row, adding it if needed. A kind that is not in the data gets defaults."""
        if id_ not in self.rows:
            self.rows[id_] = len(self.entries)
            self.ids.append(id_)
            self._add(self._content.enemies.get(id_) or Enemy())
            self.looks.append(look_of(id_, self.entries[-1], self._content))
        return self.rows[id_]

    def size_of(self, kind: Enemy) -> int:
        return self.sizes.setdefault(float(ceil(kind.radius)), len(self.sizes))

    def _add(self, kind: Enemy) -> None:
        abilities = [] if kind.passive else [self._content.abilities[id_] for id_ in kind.abilities]
        attacks = [each for each in abilities if each.reach]
        # An attack that needs low health cannot answer the first hits, so it does not count for `reach`.
        at_once = [each for each in attacks if each.below_health == 1] or attacks
        shrugs = self._content.rules.camps.shrug_off
        tried = [*abilities, *(self._content.abilities[id_] for id_ in kind.phases)]
        derived = {
            "leash_most": FARTHEST if kind.leash_most is None else kind.leash_most,
            # A value above 1 means that there is no shield.
            "shield_cos": cos_sin_degrees(kind.shield / 2)[0] if kind.shield and not kind.passive else 2.0,
            **dict(zip(("turn_cos", "turn_sin"), turn_of(kind.shield_turn), strict=True)),
            "attack_range": max((each.range for each in tried if not each.is_reflex), default=-1.0),
            "dodge_range": max((each.range for each in abilities if each.is_reflex), default=0.0),
            "reach": max((each.reach for each in at_once), default=inf) if shrugs else inf,
            "size": 0 if kind.passive else self.size_of(kind),
        }
        if len(self.entries) == len(self.table):
            self.table = np.concatenate((self.table, self.table))
        values = (derived[name] if name in derived else getattr(kind, name) for name in KIND.names or ())
        self.table[len(self.entries)] = tuple(values)
        self.has_phases = np.append(self.has_phases, bool(kind.phases))
        self.any_phases |= bool(kind.phases)
        self.entries.append(kind)
        self.widest = max(self.widest, float(kind.radius))
        self.dodge_range = max(self.dodge_range, float(derived["dodge_range"]))
        self.any_active |= not kind.passive
