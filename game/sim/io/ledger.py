"""`Ledger`: which card, ability or effect dealt each point of damage.

It only watches a world. It is not saved or hashed, and no rule reads it.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from game.sim.core.event_log import EventLog
from game.sim.core.events import DAMAGE, EVENT, HIT, HURT
from game.sim.core.pool import Ints
from game.spells.shot import Shot

SourceTable = Literal["spells", "abilities", "effects"]
_DEALT: tuple[int, ...] = (HIT, DAMAGE)
_TAKEN: tuple[int, ...] = (HURT,)
_MOST_WAITING = 2048  # Ticks' events, which are added up together because that is much quicker.


class Source(NamedTuple):
    """An entry in the data that can deal damage."""

    table: SourceTable
    id: str


class Launch(NamedTuple):
    """Bullets with consecutive ids. Each is a copy of `shots[row]`."""

    first_id: int
    rows: Ints
    shots: list[Shot]


class Ledger:
    """A hit names only its bullet, so the ledger remembers each bullet's shot, and what fired each shot."""

    def __init__(self) -> None:
        self.launches: list[Launch] = []
        self._sources = defaultdict[tuple[int, str], list[Source]](list)  # By player and `Shot.key`.
        self._dealt = defaultdict[tuple[int, tuple[SourceTable, str]], float](float)
        self._waiting: list[bytearray] = []
        self._totals = {_DEALT: 0.0, _TAKEN: 0.0}

    def name_shot(self, player: int, shot: Shot, source: Source) -> None:
        """Notes what fires a shot. Two sources that fire the very same shot share its damage evenly."""
        for key in (shot.key, shot.opposite.key) if shot.weave else (shot.key,):
            if source not in self._sources[player, key]:
                self._sources[player, key].append(source)

    def add(self, player: int, source: tuple[SourceTable, str], damage: float) -> None:
        """Counts damage that no bullet dealt."""
        self._dealt[player, source] += damage

    def add_events(self, log: EventLog) -> None:
        """Counts the damage in the log's events."""
        self._waiting.append(log.as_bytes())
        if len(self._waiting) >= _MOST_WAITING:
            self._add_up()

    def dealt_by(self, player: int) -> dict[Source, float]:
        self._add_up()
        return {
            Source(*source): dealt for (who, source), dealt in self._dealt.items() if who == player and dealt
        }

    def totals(self) -> tuple[float, float]:
        """Returns the damage that all enemies have taken, and the damage that all players have."""
        self._add_up()
        return self._totals[_DEALT], self._totals[_TAKEN]

    def _add_up(self) -> None:
        events = np.frombuffer(b"".join(self._waiting), EVENT)
        self._waiting.clear()
        type_of, amounts, players = events["type"].copy(), events["amount"], events["player"]
        for types, total in self._totals.items():
            counted = amounts[(type_of == types[0]) | (type_of == types[-1])]
            self._totals[types] = np.append(total, counted).cumsum().item(-1)  # In order, unlike `sum`.
        hits = np.flatnonzero((type_of == HIT) & (players >= 0))
        if not (len(hits) and self.launches):
            return
        shots, shot_of = _shots_of(events["bullet"][hits], self.launches)
        amounts, players = amounts[hits], players[hits]
        for player in np.flatnonzero(np.bincount(players)).tolist():
            own = players == player
            for shot, dealt in zip(shots, np.bincount(shot_of[own], amounts[own]), strict=False):
                sources = self._sources.get((player, shot.key), ())
                for source in sources:
                    self._dealt[player, source] += float(dealt) / len(sources)


def _shots_of(bullets: Ints, launches: Sequence[Launch]) -> tuple[list[Shot], Ints]:
    """Returns a list of shots, and each bullet's place in it."""
    shots: list[Shot] = []
    places = []
    # A new list of shots means that the world dropped its unused ones, and numbered the rest again.
    for _, group in groupby(launches, key=lambda launch: id(launch.shots)):
        _, rows, tables = zip(*group, strict=True)
        places.append(np.frombuffer(b"".join(rows), np.int64) + len(shots))
        shots += tables[0]
    return shots, np.concatenate(places)[bullets - launches[0].first_id]
