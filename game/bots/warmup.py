"""Compiles or loads a pilot's kernels in advance, so that this never happens during a fight."""

from game.bots.enemy_flights import warm_up_flights
from game.bots.pilot import Pilot
from game.match.local import LocalMatch
from game.match.warmup import sample_world


def warm_up_pilot() -> None:
    match = LocalMatch(sample_world())
    Pilot(match).decide(match.snapshot)
    warm_up_flights()
