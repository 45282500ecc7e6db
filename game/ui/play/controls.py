"""Mouse and keyboard turned into commands for player 0."""

import pygame

from game.sim import commands as c
from game.sim.core import events as e
from game.sim.core.pool import Records
from game.ui.services import Services

_PATIENCE = 9  # Ticks for which a press that came a little early is tried again.


class Controls:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._direction = (0, 0)
        self._cast_wanted = self._dash_wanted = 0

    def handle(self, event: pygame.Event, action: str) -> None:
        button = event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        if button == pygame.BUTTON_LEFT:
            self._cast_wanted = _PATIENCE
        elif action == "dash" or button == pygame.BUTTON_RIGHT:
            self._dash_wanted = _PATIENCE

    def commands(self, at: tuple[float, float], aim: tuple[float, float]) -> list[c.Command]:
        services, orders = self._services, list[c.Command]()
        held = {services.settings.action_of(scancode) for scancode in services.held.keys}
        direction = (("right" in held) - ("left" in held), ("down" in held) - ("up" in held))
        if direction != self._direction:
            self._direction = direction
            orders.append(c.Move(0, direction))
        if self._dash_wanted:
            orders.append(c.Dash(0, direction if any(direction) else (aim[0] - at[0], aim[1] - at[1])))
        if self._cast_wanted or services.held.button or services.settings.auto_fire:
            orders.append(c.Cast(0, (round(aim[0], 1), round(aim[1], 1))))
        self._cast_wanted, self._dash_wanted = max(self._cast_wanted - 1, 0), max(self._dash_wanted - 1, 0)
        return orders

    def notice(self, events: Records) -> None:
        """A press that has been answered is not tried again."""
        if self._cast_wanted or self._dash_wanted:
            done = events["type"][events["player"] == 0]
            self._cast_wanted *= e.CAST not in done
            self._dash_wanted *= e.DASH not in done
