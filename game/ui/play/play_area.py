"""What the sandbox, the lessons and a run share: a world that the player steers, its camera and its HUD."""

from collections.abc import Callable, Sequence
from math import exp

import pygame

from game.recording.view import Camera, Notes, View
from game.render import hud, palette, shapes
from game.render.text import figure
from game.sim.commands import Command, ReplaceContent
from game.sim.core import events as e
from game.sim.snapshot import Snapshot
from game.sim.world import World
from game.ui.live import Live
from game.ui.play.controls import Controls
from game.ui.services import Services
from game.ui.window import HEIGHT, SIZE, WIDTH

_BEYOND_EDGE = 120  # How far the camera looks past the arena, so that the HUD never hides the player.
_CAMERA_RATE = 9.0
_COMPLAINT_TICKS = 50


class PlayArea:
    def __init__(
        self, services: Services, world: World, script: Callable[[], Sequence[Command]] = tuple
    ) -> None:
        self._services, self._ui = services, services.screens.ui
        self._script = script
        self._controls = Controls(services)
        self._short_of_mana_at = -_COMPLAINT_TICKS
        self.pending: list[Command] = []  # For the next tick.
        self.centred = False  # Keep the player in the middle even at the arena's edge.
        self.watch: Callable[[Snapshot], object] = lambda snapshot: None
        self.live = Live(services.outputs, world, View(Camera(0, 0), Notes(hud=True)))
        self.live.view = self.live.view._replace(camera=self._wanted_camera())

    @property
    def has_player(self) -> bool:
        return len(self.live.snapshot.players) > 0

    @property
    def aim(self) -> tuple[float, float]:
        return self.live.view.camera.lens(SIZE).to_world(*self._ui.zones.pointer)

    def handle(self, event: pygame.Event, action: str) -> None:
        self._controls.handle(event, action)

    def adopt_content(self) -> None:
        self.pending.append(ReplaceContent(self._services.content))

    def update(self, seconds: float) -> None:
        live = self.live
        live.run(seconds, self._tick)
        now, wanted, pull = live.view.camera, self._wanted_camera(), 1 - exp(-_CAMERA_RATE * seconds)
        camera = Camera(now.x + (wanted.x - now.x) * pull, now.y + (wanted.y - now.y) * pull, wanted.span)
        live.view = live.view._replace(camera=camera, layers=self._services.layers)

    def draw(self, surface: pygame.Surface, with_wand: bool = True) -> None:
        self.live.draw(surface, self.aim)
        if self.has_player and with_wand:
            world = self.live.world
            hud.draw_wand(surface, world.players.casters[0].wand, world.content.spells, self.complaint())
            hud.draw_minimap(surface, self.live.snapshot, self.live.view.camera)
        self._ui.aiming = self.has_player

    def draw_controls(self, *more: tuple[str, str]) -> None:
        name = self._services.settings.key_name
        moves = "".join(name(way) for way in ("up", "left", "down", "right"))
        hints = [
            (moves, "move"),
            ("Mouse", "aim"),
            ("Click", "cast"),
            (name("dash"), "dash"),
            ("Esc", "pause"),
            *more,
        ]
        shapes.plate(self._ui.surface, pygame.Rect(0, 0, WIDTH, 40), palette.VOID, None, 0.78, 0)
        self._ui.key_hints(hints, 16, 20)

    def complaint(self) -> str:
        """Why the wand is not firing, if it is not."""
        players = self.live.world.players
        wand, most = players.casters[0].wand, players.max_mana(0)
        if not wand.volley:
            return "This wand has no action card, so it casts nothing"
        if wand.mana_cost > most and not players.casters[0].infinite_mana:
            return f"This wand needs {figure(wand.mana_cost)} mana, but you can hold only {figure(most)}"
        if self.live.world.tick - self._short_of_mana_at < _COMPLAINT_TICKS:
            return f"Not enough mana: a cast costs {figure(wand.mana_cost)}"
        return ""

    def _tick(self) -> None:
        orders, self.pending = [*self.pending, *self._script()], []
        if self.has_player:
            orders += self._controls.commands(self.live.world.players.position(0), self.aim)
        snapshot = self.live.step(orders)
        self._controls.notice(snapshot.events)
        if e.NO_MANA in snapshot.events["type"]:
            self._short_of_mana_at = snapshot.tick
        self.watch(snapshot)

    def _wanted_camera(self) -> Camera:
        stage, enemies = self.live.snapshot.stage, self.live.snapshot.enemies
        if not self.has_player:
            xs, ys = (enemies["x"], enemies["y"]) if len(enemies) else ((0, stage.width), (0, stage.height))
            return Camera.framing(min(xs) - 360, min(ys) - 360, max(xs) + 360, max(ys) + 360)
        x, y = self.live.renderer.player_at(0, self.live.clock.share)
        if self.centred:
            return Camera(x, y)

        def inside(at: float, seen: float, size: float) -> float:
            least = seen / 2 - _BEYOND_EDGE
            return min(max(at, least), size - least) if size > 2 * least else size / 2

        return Camera(inside(x, WIDTH, stage.width), inside(y, HEIGHT, stage.height))
