"""Compiles or loads a pilot's kernels in advance, so that this never happens during a fight."""

from game.bots.enemy_flights import warm_up_flights
from game.bots.fitting import Forest
from game.bots.navigation import Navigator
from game.bots.pilot import Pilot
from game.match.local import LocalMatch
from game.match.warmup import sample_world


def warm_up_pilot() -> None:
    match = LocalMatch(sample_world())
    Pilot(match).decide(match.snapshot)
    navigator = Navigator(match.snapshot.scenery, 1)
    navigator.sees((0, 0), navigator.clear_spot((0, 0), (1, 1)))
    Forest([], []).predict([[]])
    warm_up_flights()
