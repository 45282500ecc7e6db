"""Measures the damage of wands in the real simulation, for a few milliseconds each frame."""

from collections.abc import Iterator, Sequence

from game.content.catalog import Content
from game.dps.firing import BestRange, DamageTest
from game.gfx.text import figure
from game.sim.io.commands import AddPlayer
from game.ui.kit.frame_budget import run_for

_BUDGET = 0.005  # Seconds of each frame.


class DamageMeter:
    """Keeps each result while it is still requested, so a wand that was previewed is not measured again."""

    def __init__(self) -> None:
        self._content: Content | None = None
        self._tests: dict[AddPlayer, BestRange] = {}

    def work(self, content: Content, players: Sequence[AddPlayer]) -> None:
        """Spends this frame's budget on the unfinished measurements, in the order of `players`."""
        kept = players if content is self._content else ()
        self._tests = {player: test for player, test in self._tests.items() if player in kept}
        self._content = content
        run_for(_BUDGET, self._steps(content, players))

    def _steps(self, content: Content, players: Sequence[AddPlayer]) -> Iterator[None]:
        for player in players:
            if player not in self._tests:
                self._tests[player] = BestRange(content, player)
            test = self._tests[player]
            while not test.done:
                test.step()
                yield

    def result(self, player: AddPlayer) -> DamageTest | None:
        """Returns the measurement at the wand's best range, or None if it is not finished."""
        test = self._tests.get(player)
        return test.best if test and test.done else None


def damage_figure(damage: float) -> str:
    """Formats an amount of damage. A small amount keeps two digits, so that it never shows as 0."""
    return figure(round(damage)) if damage >= 10 else f"{damage:.2g}"
