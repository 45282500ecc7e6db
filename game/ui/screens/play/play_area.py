"""The part that the sandbox, the lessons and a run share: a match with its input, camera and HUD."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from game.content.schema.builds import Relic
from game.content.schema.ranges import FARTHEST
from game.gfx.layout import cut_left, cut_right
from game.gfx.text import figure
from game.i18n import _
from game.match.camera import FollowCamera, eased
from game.match.match import Match
from game.render.hud import bars, panels
from game.render.hud.fading import things_to_see
from game.render.hud.gauges import Trail
from game.render.hud.minimap import draw_minimap, minimap_place
from game.sim.core import events as e
from game.sim.core.pool import Record, Records
from game.sim.io.commands import Point
from game.sim.io.input import Input
from game.sim.io.snapshot import Loadout, Snapshot
from game.ui.kit import prompts
from game.ui.kit.gamepad import Stick
from game.ui.kit.held import Held
from game.ui.screens.play.reticle import StickAim, draw_reticle
from game.ui.screens.play.top_bar import frame_the_fight
from game.ui.services.live import LiveMatch
from game.ui.services.services import Services
from game.ui.services.settings import Settings
from game.view import Camera, Notes, View

_FRAMING_MARGIN = 360  # With no player, the camera shows the enemies and this many pixels around them.
_INPUT_BUFFER_TICKS = 9  # A press that comes too early, as during a cooldown, is repeated for this long.
_MANA_WARNING_TICKS, _RELIC_FLASH_TICKS = 50, 10


def _aim_coordinate(coordinate: float) -> float:
    """Clamps to the range of an `Input`, and rounds to a tenth of a pixel to keep recordings small."""
    return round(min(max(coordinate, -FARTHEST), FARTHEST), 1)


class _Controls:
    """Turns keys, mouse and gamepad into `Input`. A cast or a dash is buffered, so no short press is lost."""

    def __init__(self, held: Held, stick: Stick) -> None:
        self._held, self._stick = held, stick
        self._cast_buffer = self._dash_buffer = 0  # Ticks for which the press is still repeated.

    def press(self, action: str) -> None:
        if action == "cast":
            self._cast_buffer = _INPUT_BUFFER_TICKS
        elif action == "dash":
            self._dash_buffer = _INPUT_BUFFER_TICKS

    def input(self, settings: Settings, aim: Point, move_on: bool = False) -> Input:
        held = {settings.action_of(code) for code in self._held.codes}
        x, y = aim
        move: Point = (("right" in held) - ("left" in held), ("down" in held) - ("up" in held))
        if prompts.is_for_pad() and (tilt := self._stick.tilt):
            move = round(tilt[0], 2), round(tilt[1], 2)
        return Input(
            move=move,
            aim=(_aim_coordinate(x), _aim_coordinate(y)),
            cast=self._cast_buffer > 0 or "cast" in held or settings.auto_fire,
            dash=self._dash_buffer > 0,
            move_on=move_on,
        )

    def after_tick(self, own_events: Records) -> None:
        """Clears a buffered press once the world has performed it, and counts it down otherwise."""
        self._cast_buffer = 0 if e.CAST in own_events["type"] else max(self._cast_buffer - 1, 0)
        self._dash_buffer = 0 if e.DASH in own_events["type"] else max(self._dash_buffer - 1, 0)


class PlayArea:
    """Lets the player control one seat of a match. It reads snapshots only, never the `World`."""

    def __init__(
        self, services: Services, match: Match, on_tick: Callable[[Snapshot], object] | None = None
    ) -> None:
        """`on_tick` is called with each new snapshot."""
        self._services, self._ui = services, services.screens.ui
        self._match, self._on_tick = match, on_tick
        self._controls = _Controls(services.held, services.gamepad.left)
        self._stick_aim = StickAim()
        self._follower = FollowCamera()
        self._health_trail = Trail()
        self._short_of_mana_at = -_MANA_WARNING_TICKS
        self._relic_fired_at: dict[int, int] = {}  # The last tick, by the relic's index in the loadout.
        self.moving_on = False  # The player has asked to end the wave without beating the camps.
        self.last_cast_direction: Point = (1.0, 0.0)
        self.centred = False  # Keep the player in the middle even at the arena's edge.
        self.camera_offset: Point = (0.0, 0.0)  # From the player to the point that the camera follows.
        self.allows_auto_fire = True
        self.input_blocked = False  # Set while a menu is open over a fight that cannot pause.
        self.forced_move: Point | None = None  # A direction that overrides the movement keys.
        self.live = LiveMatch(services.outputs, match, View(Camera(0, 0), Notes(hud=True, seat=match.seat)))
        self.snap_camera()
        self.live.renderer.vitals = False

    @property
    def has_player(self) -> bool:
        return self._match.seat < len(self.live.snapshot.players)

    @property
    def player(self) -> Record:
        """This seat's row in the snapshot. Check `has_player` first."""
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
        if prompts.is_for_pad() and self.has_player:
            return self._stick_aim.point(self.position)
        return self.live.view.camera.lens(self._ui.surface.size).to_world(*self._ui.zones.pixel)

    def snap_camera(self) -> None:
        """Moves the camera to its target at once."""
        self.live.view = self.live.view._replace(camera=self._moved_camera(None, 0.0))

    def handle(self, event: pygame.Event, action: str) -> None:
        self._controls.press(action)

    def update(self, seconds: float) -> None:
        live = self.live
        self._stick_aim.follow(self._services.gamepad.right.tilt)
        self._send_input()
        for snapshot in live.poll(seconds):
            self._after_tick(snapshot)
            self._send_input()
        camera = self._moved_camera(live.view.camera, seconds)
        live.view = live.view._replace(camera=camera, layers=self._services.layers)

    def draw(
        self,
        surface: pygame.Surface,
        with_wand: bool = True,
        spare_width: int = 0,
        covered: Sequence[pygame.Rect] = (),
        with_map: bool = True,
    ) -> pygame.Rect:
        """Draws the arena and the bottom bar, and returns a place of `spare_width` that it left free there.

        `covered` lists what the screen will draw over the arena, so that no floating word goes there.
        """
        paint, snapshot, camera = self._ui.paint, self.live.snapshot, self.live.view.camera
        minimap = minimap_place(paint.area, snapshot.scenery)
        self.live.renderer.covered = bars.in_arena(paint, [minimap, *covered])
        self.live.draw(frame_the_fight(self._services), self.aim, paint.scale)
        room = cut_left(bars.dock_of(paint.area), panels.vitals_place(paint.area).width, 2 * panels.GAP)[1]
        spare, room = cut_right(cut_right(room, minimap.width, panels.GAP)[1], spare_width, panels.GAP)
        self._ui.aiming = self.has_player
        if not self.has_player:
            return spare
        player, wand = self.player, self.loadout.wand
        self._draw_reticle()
        trail = self._health_trail.follow(0, player["hp"] / max(player["max_hp"], 1e-9), snapshot.tick)
        cost = 0.0 if self.loadout.infinite_mana else wand.mana_cost
        panels.draw_vitals(paint, player, cost, self.is_short_of_mana, trail)
        if with_wand:
            room = panels.draw_relics(paint, room, self._relics())
            panels.draw_wand(paint, room, wand, self._match.content.spells, self.wand_warning())
        if with_wand and with_map:
            things = things_to_see(snapshot, camera.lens(surface.size))
            draw_minimap(paint, snapshot, camera, self._match.seat, things)
        return spare

    @property
    def is_short_of_mana(self) -> bool:
        """Whether a cast has just failed for lack of mana."""
        return self.live.snapshot.tick - self._short_of_mana_at < _MANA_WARNING_TICKS

    def wand_warning(self) -> str:
        """Returns the reason why the wand can never fire, or "" if nothing is wrong."""
        wand, most = self.loadout.wand, float(self.player["max_mana"])
        cost = figure(wand.mana_cost)
        if not wand.volley:
            return _("This wand has no action card, so it casts nothing")
        if wand.mana_cost > most and not self.loadout.infinite_mana:
            words = _("This wand needs {cost} mana, but you can hold only {most}")
            return words.format(cost=cost, most=figure(most))
        return ""

    def _draw_reticle(self) -> None:
        live, paint = self.live, self._ui.paint
        if prompts.is_for_pad() and self.player["hp"] > 0:
            at, lens = (
                live.renderer.player_at(self._match.seat, self._match.share),
                live.view.camera.lens(paint.area.size),
            )
            player, aim = (pygame.Vector2(lens.to_screen(*end)) for end in (at, self._stick_aim.point(at)))
            draw_reticle(paint, player, aim, bars.view_of(paint.area))

    def _relics(self) -> list[tuple[Relic, bool]]:
        """Returns each relic that the player holds, and whether it has just fired."""
        known, since = self._match.content.relics, self.live.snapshot.tick - _RELIC_FLASH_TICKS
        return [
            (known[id_], self._relic_fired_at.get(place, since) > since)
            for place, id_ in enumerate(self.loadout.relics)
            if id_ in known
        ]

    def _send_input(self) -> None:
        if self.input_blocked:
            self._match.send(Input())
        elif self.has_player:
            settings = self._services.settings
            if settings.auto_fire and not self.allows_auto_fire:
                settings = settings.model_copy(update={"auto_fire": False})
            input_ = self._controls.input(settings, self.aim, self.moving_on)
            self._match.send(input_ if self.forced_move is None else replace(input_, move=self.forced_move))

    def _after_tick(self, snapshot: Snapshot) -> None:
        own = snapshot.events[snapshot.events["player"] == self._match.seat]
        self._controls.after_tick(own)
        if e.NO_MANA in own["type"]:
            self._short_of_mana_at = snapshot.tick
        if e.CAST in own["type"]:
            self.last_cast_direction = (float(self.player["aim_x"]), float(self.player["aim_y"]))
        for place in own["detail"][own["type"] == e.RELIC].tolist():
            self._relic_fired_at[place] = snapshot.tick
        if self._on_tick:
            self._on_tick(snapshot)

    def _moved_camera(self, now: Camera | None, seconds: float) -> Camera:
        """Without `now`, it returns the camera's target."""
        snapshot = self.live.snapshot
        if not self.has_player:
            scenery, enemies, margin = snapshot.scenery, snapshot.enemies, _FRAMING_MARGIN
            xs = enemies["x"] if len(enemies) else (0, scenery.width)
            ys = enemies["y"] if len(enemies) else (0, scenery.height)
            wanted = Camera.framing(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)
            return eased(now, wanted, seconds)
        x, y = self.live.renderer.player_at(self._match.seat, self._match.share)
        x, y = x + self.camera_offset[0], y + self.camera_offset[1]
        if self.centred:
            return eased(now, Camera(x, y), seconds)
        return self._follower.move(now, snapshot, (x, y), seconds)
