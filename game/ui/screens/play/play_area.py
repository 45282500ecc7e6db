"""What the sandbox, the lessons and a run share: a match that the player steers, its camera and its HUD."""

from collections.abc import Callable
from dataclasses import replace
from math import exp

import pygame

from game.content.schema.builds import Relic
from game.gfx.text import figure
from game.i18n import _
from game.match.match import Match
from game.render.hud import panels
from game.render.hud.fading import things_to_see
from game.sim.core import events as e
from game.sim.core.pool import Record
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.sim.io.snapshot import Loadout, Snapshot
from game.ui.screens.play.controls import Controls
from game.ui.services.live import Live
from game.ui.services.services import Services
from game.view import ASPECT, Camera, Notes, View

_BEYOND_EDGE = 120  # How far the camera looks past the arena, so that the HUD never hides the player.
_CAMERA_RATE = 9.0
_COMPLAINT_TICKS, _LIT_TICKS = 50, 10


class PlayArea:
    """Plays a match from its own seat. It knows the fight only by its snapshots."""

    def __init__(
        self, services: Services, match: Match, watch: Callable[[Snapshot], object] | None = None
    ) -> None:
        """`watch` is shown each new snapshot."""
        self._services, self._ui = services, services.screens.ui
        self._match, self._watch = match, watch
        self._controls = Controls(services.held)
        self._short_of_mana_at = -_COMPLAINT_TICKS
        self._went_off_at: dict[int, int] = {}  # By the place of a relic.
        self.moving_on = False  # The player would leave the camps, and end the wave.
        self.last_cast_way: Point = (1.0, 0.0)
        self.centred = False  # Keep the player in the middle even at the arena's edge.
        self.allows_auto_fire = True
        self.hands_off = False  # A menu lies over a fight that goes on.
        self.walk: Point | None = None  # A way to go, whatever the keys say.
        self.live = Live(services.outputs, match, View(Camera(0, 0), Notes(hud=True, seat=match.seat)))
        self.live.view = self.live.view._replace(camera=self._wanted_camera())

    @property
    def has_player(self) -> bool:
        return self._match.seat < len(self.live.snapshot.players)

    @property
    def player(self) -> Record:
        """This seat's row of the snapshot, if `has_player`."""
        player: Record = self.live.snapshot.players[self._match.seat]
        return player

    @property
    def position(self) -> Point:
        return float(self.player["x"]), float(self.player["y"])

    @property
    def loadout(self) -> Loadout:
        return self.live.snapshot.loadouts[self._match.seat]

    @property
    def aim(self) -> Point:
        return self.live.view.camera.lens(self._ui.surface.size).to_world(*self._ui.zones.pixel)

    def handle(self, event: pygame.Event, action: str) -> None:
        self._controls.handle(event, action)

    def update(self, seconds: float) -> None:
        live = self.live
        self._send_input()
        for snapshot in live.poll(seconds):
            self._after_tick(snapshot)
            self._send_input()
        now, wanted, pull = live.view.camera, self._wanted_camera(), 1 - exp(-_CAMERA_RATE * seconds)
        camera = Camera(now.x + (wanted.x - now.x) * pull, now.y + (wanted.y - now.y) * pull, wanted.span)
        live.view = live.view._replace(camera=camera, layers=self._services.layers)

    def draw(self, surface: pygame.Surface, with_wand: bool = True) -> None:
        self.live.draw(surface, self.aim)
        if self.has_player and with_wand:
            paint, snapshot, camera = self._ui.paint, self.live.snapshot, self.live.view.camera
            things = things_to_see(snapshot, camera.lens(surface.size))
            panels.draw_wand(paint, self.loadout.wand, self._match.content.spells, self.complaint(), things)
            panels.draw_relics(paint, self._relics(), things)
            panels.draw_minimap(paint, snapshot, camera, self._match.seat, things)
        self._ui.aiming = self.has_player

    def complaint(self) -> str:
        """Why the wand is not firing, if it is not."""
        wand, most = self.loadout.wand, float(self.player["max_mana"])
        cost = figure(wand.mana_cost)
        if not wand.volley:
            return _("This wand has no action card, so it casts nothing")
        if wand.mana_cost > most and not self.loadout.infinite_mana:
            words = _("This wand needs {cost} mana, but you can hold only {most}")
            return words.format(cost=cost, most=figure(most))
        if self.live.snapshot.tick - self._short_of_mana_at < _COMPLAINT_TICKS:
            return _("Not enough mana: a cast costs {cost}").format(cost=cost)
        return ""

    def _relics(self) -> list[tuple[Relic, bool]]:
        known, since = self._match.content.relics, self.live.snapshot.tick - _LIT_TICKS
        return [
            (known[id_], self._went_off_at.get(place, since) > since)
            for place, id_ in enumerate(self.loadout.relics)
            if id_ in known
        ]

    def _send_input(self) -> None:
        if self.hands_off:
            self._match.send(Input())
        elif self.has_player:
            settings = self._services.settings
            if settings.auto_fire and not self.allows_auto_fire:
                settings = settings.model_copy(update={"auto_fire": False})
            input_ = self._controls.input(settings, self.aim, self.moving_on)
            self._match.send(input_ if self.walk is None else replace(input_, move=self.walk))

    def _after_tick(self, snapshot: Snapshot) -> None:
        own = snapshot.events[snapshot.events["player"] == self._match.seat]
        self._controls.after_tick(own)
        if e.NO_MANA in own["type"]:
            self._short_of_mana_at = snapshot.tick
        if e.CAST in own["type"]:
            self.last_cast_way = (float(self.player["aim_x"]), float(self.player["aim_y"]))
        for place in own["detail"][own["type"] == e.RELIC].tolist():
            self._went_off_at[place] = snapshot.tick
        if self._watch:
            self._watch(snapshot)

    def _wanted_camera(self) -> Camera:
        scenery, enemies = self.live.snapshot.scenery, self.live.snapshot.enemies
        if not self.has_player:
            xs, ys = (
                (enemies["x"], enemies["y"]) if len(enemies) else ((0, scenery.width), (0, scenery.height))
            )
            return Camera.framing(min(xs) - 360, min(ys) - 360, max(xs) + 360, max(ys) + 360)
        x, y = self.live.renderer.player_at(self._match.seat, self._match.share)
        if self.centred:
            return Camera(x, y)

        def inside(at: float, seen: float, size: float) -> float:
            least = seen / 2 - _BEYOND_EDGE
            return min(max(at, least), size - least) if size > 2 * least else size / 2

        span = Camera(x, y).span
        return Camera(inside(x, span, scenery.width), inside(y, span / ASPECT, scenery.height))
