"""The bot that stands still, and how bots play one tick of a match."""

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


def play_tick(match: LocalMatch, *fighters: Fighter, hurry: int | None = None) -> None:
    """Steps the match once. The fighters decide every `REACTION_TICKS`, and press dash for one tick only.

    With `hurry`, it goes on through quiet ticks, but stops at events of those types (see `World.step_until`).
    """
    tick, dashers = match.tick, []
    if tick % REACTION_TICKS == 0:
        now = match.glance()
        for fighter in fighters:
            match.send_for(fighter.seat, input_ := fighter.decide(now))
            if input_.dash:
                dashers.append((fighter.seat, input_.with_dash(False)))
    if hurry is None or dashers:
        match.step()
    else:
        match.step_until(tick - tick % REACTION_TICKS + REACTION_TICKS, hurry)
    for seat, input_ in dashers:
        match.send_for(seat, input_)
