"""The bot that stands still, and how bots play one tick of a match."""

from dataclasses import replace

from game.bots.navigation import distance
from game.bots.pilot import REACTION_TICKS, Pilot
from game.match.local import LocalMatch
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot


class Idler:
    """Stands still and casts at the nearest enemy. With no enemy, it keeps its last aim."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self._input = Input()

    def decide(self, now: Snapshot) -> Input:
        me = (now.players["x"].item(self.seat), now.players["y"].item(self.seat))
        if places := list(zip(now.enemies["x"].tolist(), now.enemies["y"].tolist(), strict=True)):
            self._input = Input(aim=min(places, key=lambda at: distance(me, at)), cast=True)
        return self._input


Fighter = Idler | Pilot  # Each has a `seat`, and turns a snapshot into that seat's input with `decide`.


def play_tick(match: LocalMatch, *fighters: Fighter) -> None:
    """Steps the match once. The fighters decide every `REACTION_TICKS`, and press dash for one tick only."""
    if match.tick % REACTION_TICKS:
        match.step()
        return
    inputs = {fighter.seat: fighter.decide(match.snapshot) for fighter in fighters}
    for seat, input_ in inputs.items():
        match.send_for(seat, input_)
    match.step()
    for seat, input_ in inputs.items():
        if input_.dash:
            match.send_for(seat, replace(input_, dash=False))
