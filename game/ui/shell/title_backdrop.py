"""The fight behind the title's menu. It is the scenario `title`, played by a wizard who never stops."""

from math import cos, sin

import pygame

from game.campaign.coach import nearest_enemy
from game.match.local import LocalMatch
from game.scenario.shipped import shipped_scenario
from game.sim.io.commands import Spawn
from game.sim.io.input import Input
from game.ui.services.live import LiveMatch
from game.ui.services.services import Services
from game.view import Camera, View

_CAMERA_SPAN, _CAMERA_SHIFT = 1060, 175  # The shift centres the fight in the room beside the menu.
_WALK = (120, 70)  # The half width and half height of the figure of eight that the wizard walks.
_TICKS_PER_RADIAN, _ARRIVED = 75, 12
_AIM_ASIDE = 1.0  # Radians. The wizard aims this far beside the enemy, so that the bolts fly in arcs.
_SPAWN_TICKS, _SPAWN_DISTANCE, _GOLDEN_ANGLE = 24, 620, 2.4


class TitleBackdrop:
    """Enemies that die are replaced from beyond the screen, so the scenario's number of them stays."""

    def __init__(self, services: Services) -> None:
        scenario = shipped_scenario("title")
        self._match = LocalMatch.of_scenario(scenario, services.content)
        self._kinds = [enemy.kind for enemy in scenario.enemies]
        self._centre = pygame.Vector2(scenario.players[0].at)
        view = View(
            Camera(self._centre.x - _CAMERA_SHIFT, self._centre.y, _CAMERA_SPAN), layers=frozenset(("arcs",))
        )
        self.live = LiveMatch(services.outputs, self._match, view, quiet=True)

    def update(self, seconds: float) -> None:
        for snapshot in self.live.poll(seconds):
            wizard, phase = snapshot.players[0], snapshot.tick / _TICKS_PER_RADIAN
            at = pygame.Vector2(float(wizard["x"]), float(wizard["y"]))
            way = self._centre + pygame.Vector2(_WALK[0] * sin(phase), _WALK[1] * sin(2 * phase)) - at
            move = way.normalize() if way.length() > _ARRIVED else pygame.Vector2()
            if (enemy := nearest_enemy(snapshot, (at.x, at.y))) is not None:
                to_enemy = (float(enemy["x"]), float(enemy["y"])) - at
                aim = at + to_enemy.rotate_rad(_AIM_ASIDE * sin(phase))
                self._match.send(Input(move=(move.x, move.y), aim=(aim.x, aim.y), cast=True))
            turn, rest = divmod(snapshot.tick, _SPAWN_TICKS)
            if not rest and len(snapshot.enemies) < len(self._kinds):
                angle = turn * _GOLDEN_ANGLE
                place = self._centre + pygame.Vector2(cos(angle), sin(angle)) * _SPAWN_DISTANCE
                self._match.command(Spawn(self._kinds[turn % len(self._kinds)], (place.x, place.y)))
