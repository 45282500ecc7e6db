"""Mouse and keyboard turned into a seat's `Input`."""

import pygame

from game.content.schema.ranges import FARTHEST
from game.sim.core import events as e
from game.sim.core.pool import Records
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.ui.kit.held import Held
from game.ui.services.settings import Settings

_PATIENCE = 9  # Ticks for which a press that came a little early is tried again.


def _in_range(coordinate: float) -> float:
    """To a tenth of a pixel, which keeps recordings small."""
    return round(min(max(coordinate, -FARTHEST), FARTHEST), 1)


class Controls:
    """Remembers a click or a dash until the world has answered it, so that none is lost between ticks."""

    def __init__(self, held: Held) -> None:
        self._held = held
        self._cast_wanted = self._dash_wanted = 0  # Ticks of patience left.

    def handle(self, event: pygame.Event, action: str) -> None:
        if action == "cast":
            self._cast_wanted = _PATIENCE
        elif action == "dash":
            self._dash_wanted = _PATIENCE

    def input(self, settings: Settings, aim: Point, move_on: bool = False) -> Input:
        held = {settings.action_of(code) for code in self._held.codes}
        x, y = aim
        return Input(
            move=(("right" in held) - ("left" in held), ("down" in held) - ("up" in held)),
            aim=(_in_range(x), _in_range(y)),
            cast=self._cast_wanted > 0 or "cast" in held or settings.auto_fire,
            dash=self._dash_wanted > 0,
            move_on=move_on,
        )

    def after_tick(self, own_events: Records) -> None:
        """A press that has been answered is not tried again."""
        self._cast_wanted = 0 if e.CAST in own_events["type"] else max(self._cast_wanted - 1, 0)
        self._dash_wanted = 0 if e.DASH in own_events["type"] else max(self._dash_wanted - 1, 0)
