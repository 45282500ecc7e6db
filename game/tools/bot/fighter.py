"""What a fighting bot is, the simplest one, and how one takes its turn in a match."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from game.match.local import LocalMatch
from game.sim.input import Input
from game.sim.snapshot import Snapshot
from game.tools.bot.pilot import REACTION_TICKS


class Fighter(Protocol):
    """Turns what it sees into a seat's input, as a player's hands do."""

    def decide(self, now: Snapshot) -> Input: ...


class Idler:
    """Stands still and casts at the nearest enemy, or where one last was."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._input = Input()

    def decide(self, now: Snapshot) -> Input:
        if len(enemies := now.enemies):
            me = now.players[self._seat]
            nearest = enemies[np.argmin((enemies["x"] - me["x"]) ** 2 + (enemies["y"] - me["y"]) ** 2)]
            self._input = Input(aim=(float(nearest["x"]), float(nearest["y"])), cast=True)
        return self._input


def play_tick(match: LocalMatch, fighter: Fighter) -> None:
    """Steps the match once. The fighter looks only every `REACTION_TICKS`, and a dash is a single press."""
    if match.tick % REACTION_TICKS:
        match.step()
        return
    input_ = fighter.decide(match.snapshot)
    match.send(input_)
    match.step()
    if input_.dash:
        match.send(replace(input_, dash=False))
