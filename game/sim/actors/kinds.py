"""A table of the kinds of enemy that have spawned in a world, in a form that kernels can read."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from game.content.catalog import Content
from game.content.schema.combat import Enemy
from game.content.schema.ranges import FARTHEST
from game.sim.core.columns import KIND
from game.sim.core.maths import cos_sin_degrees, turn_of
from game.sim.core.pool import Records
from game.sim.io.looks import Look, look_of


class Abilities(NamedTuple):
    """A kind's abilities by their ids, in the order in which it tries them."""

    attacks: tuple[tuple[str, float, float, float], ...]  # With `range`, `above_health` and `below_health`.
    dodges: tuple[str, ...]


class Kinds:
    """Rows are in order of first spawn, so unused entries in the data do not change the world's state."""

    def __init__(self, content: Content, ids: list[str]) -> None:
        self._content = content
        self.rows: dict[str, int] = {}
        self.ids: list[str] = []
        self.looks: list[Look] = []
        self.entries: list[Enemy] = []
        self.abilities: list[Abilities] = []
        self.can_dodge: list[bool] = []
        self.table = np.zeros(4, KIND)
        self.sizes: dict[float, int] = {}  # For each rounded radius, the index of its map in `Routes`.
        self.widest = self.dodge_range = 0.0
        self.any_active = False
        for id_ in ids:
            self.row_of(id_)

    def row_of(self, id_: str) -> int:
        """Returns a kind's row, adding it if needed. A kind that is not in the data gets defaults."""
        if id_ not in self.rows:
            self.rows[id_] = len(self.entries)
            self.ids.append(id_)
            kind, row, look, abilities = _described(self._content, id_)
            self._add(kind, row)
            self.looks.append(look)
            self.abilities.append(abilities)
        return self.rows[id_]

    def size_of(self, kind: Enemy) -> int:
        return self.sizes.setdefault(float(ceil(kind.radius)), len(self.sizes))

    def expect(self, kinds: Iterable[Enemy]) -> None:
        """Notes the sizes of the kinds to come, so that `Routes` is made once, and alike in many fights."""
        for kind in sorted(kinds, key=lambda kind: kind.radius):
            if not kind.passive:
                self.size_of(kind)

    def _add(self, kind: Enemy, row: Records) -> None:
        if len(self.entries) == len(self.table):
            self.table = np.concatenate((self.table, self.table))
        self.table[len(self.entries)] = row[0]
        self.table["size"][len(self.entries)] = 0 if kind.passive else self.size_of(kind)
        self.entries.append(kind)
        self.widest = max(self.widest, float(kind.radius))
        self.dodge_range = max(self.dodge_range, row["dodge_range"].item())
        self.can_dodge.append(row["dodge_range"].item() > 0)
        self.any_active |= not kind.passive


@lru_cache(maxsize=256)
def _described(content: Content, id_: str) -> tuple[Enemy, Records, Look, Abilities]:
    """Returns a kind's entry, its row of the table without its size, its look and its abilities."""
    kind = content.enemies.get(id_) or Enemy()
    abilities = [] if kind.passive else [content.abilities[id_] for id_ in kind.abilities]
    attacks = [each for each in abilities if each.reach]
    # An attack that needs low health cannot answer the first hits, so it does not count for `reach`.
    at_once = [each for each in attacks if each.below_health == 1] or attacks
    shrugs = content.rules.camps.shrug_off
    tried = [*abilities, *(content.abilities[id_] for id_ in kind.phases)]
    derived = {
        "leash_most": FARTHEST if kind.leash_most is None else kind.leash_most,
        # A value above 1 means that there is no shield.
        "shield_cos": cos_sin_degrees(kind.shield / 2)[0] if kind.shield and not kind.passive else 2.0,
        **dict(zip(("turn_cos", "turn_sin"), turn_of(kind.shield_turn), strict=True)),
        "attack_range": max((each.range for each in tried if not each.is_reflex), default=-1.0),
        "dodge_range": max((each.range for each in abilities if each.is_reflex), default=0.0),
        "reach": max((each.reach for each in at_once), default=inf) if shrugs else inf,
        "size": 0,
    }
    values = tuple(derived[name] if name in derived else getattr(kind, name) for name in KIND.names or ())
    dodges = tuple(name for name in kind.abilities if content.abilities[name].is_reflex)
    named = [(name, content.abilities[name]) for name in kind.abilities if name not in dodges]
    others = tuple((name, each.range, each.above_health, each.below_health) for name, each in named)
    return kind, np.array([values], KIND), look_of(id_, kind, content), Abilities(others, dodges)
