"""Measures wands in the real simulation, a few milliseconds of each frame."""

from collections.abc import Sequence
from time import perf_counter

from game.content.catalog import Content
from game.dps.firing import BestRange, DamageTest
from game.gfx.text import figure
from game.sim.io.commands import AddPlayer

_SECONDS_A_FRAME = 0.005


class DamageMeter:
    """Keeps a measurement for as long as it is asked for, so a wand that was foreseen needs no other."""

    def __init__(self) -> None:
        self._content: Content | None = None
        self._tests: dict[AddPlayer, BestRange] = {}

    def work(self, content: Content, players: Sequence[AddPlayer]) -> None:
        """Spends one frame's time on the first of them that are not done."""
        kept = players if content is self._content else ()
        self._tests = {player: test for player, test in self._tests.items() if player in kept}
        self._content = content
        until = perf_counter() + _SECONDS_A_FRAME
        for player in players:
            if player not in self._tests:
                self._tests[player] = BestRange(content, player)
            test = self._tests[player]
            while not test.done:
                test.step()
                if perf_counter() >= until:
                    return

    def result(self, player: AddPlayer) -> DamageTest | None:
        """At its best range. None until it has been measured."""
        test = self._tests.get(player)
        return test.best if test and test.done else None


def damage_figure(damage: float) -> str:
    """Never rounded down to 0."""
    return figure(round(damage)) if damage >= 10 else f"{damage:.2g}"
