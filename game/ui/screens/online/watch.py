"""The watcher's screen. Its camera follows one player, or is moved freely with the movement keys."""

from functools import partial

import pygame

from game.gfx import palette
from game.gfx.layout import centre, cut_right, stack
from game.i18n import _, pgettext
from game.match.camera import FollowCamera
from game.net.client.session import WatcherSession
from game.net.client.watching import WatchedMatch
from game.net.protocol.join_codes import Address, JoinCode
from game.render.hud import bars, panels
from game.render.hud.fading import things_to_see
from game.render.hud.gauges import Trail
from game.render.hud.minimap import draw_minimap, minimap_place
from game.render.renderer import Renderer
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.online.party import draw_fighters, draw_members, fighters_width, name_tags
from game.ui.screens.online.session_screen import SessionScreen
from game.ui.screens.play.battle_bar import draw_camp_or_journey, draw_status, wave_title
from game.ui.screens.play.edge_markers import draw_markers, edge_markers
from game.ui.screens.play.top_bar import Hint, draw_hints, frame_the_fight, move_keys, pause_key
from game.ui.services.services import Services
from game.view import Camera, Notes, View

_PAN_SPEED = 700.0  # Pixels a second.


class WatchScreen(SessionScreen[WatcherSession]):
    uses_arrow_keys = True

    def __init__(self, services: Services, code: JoinCode, address: Address | None) -> None:
        super().__init__(services, partial(WatcherSession, code, address))
        self.seat, self.follows = 0, True
        self.camera = Camera(0, 0)
        self._follower = FollowCamera()
        self._trail = Trail()
        self._shown: tuple[WatchedMatch, Renderer] | None = None

    def handle(self, event: pygame.Event, action: str) -> None:
        if action == "dash" and self.session.party:
            self._pick((self.seat + self.follows) % max(len(self.party().members), 1))
        super().handle(event, action)

    def _pick(self, seat: int) -> None:
        self.seat, self.follows = seat, True

    def _sync(self, seconds: float) -> None:
        if (match := self.session.match) is None:
            self._shown = None
            return
        is_new = self._shown is None or self._shown[0] is not match
        if is_new or self._shown is None:
            self._shown, self._follower = (match, Renderer(match.snapshot)), FollowCamera()
            self.camera = Camera(self.camera.x, self.camera.y)
        renderer = self._shown[1]
        for snapshot in match.poll(seconds):
            renderer.feed(snapshot)
            self.services.sound.hear(snapshot, self.seat, self.camera)
        self._move_camera(renderer, match.clock.share, is_new, seconds)
        self.session.camera = self.camera.x, self.camera.y

    def _move_camera(self, renderer: Renderer, share: float, is_new: bool, seconds: float) -> None:
        held = {self.services.settings.action_of(code) for code in self.services.held.codes}
        dx, dy = ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)
        (x, y, span), scenery = self.camera, renderer.snapshot.scenery
        if (dx or dy) and self.screens.top is self:
            self.follows, x, y = False, x + dx * _PAN_SPEED * seconds, y + dy * _PAN_SPEED * seconds
        elif self.follows and self.seat < len(renderer.snapshot.players):
            now, player = None if is_new else self.camera, renderer.player_at(self.seat, share)
            x, y, span = self._follower.move(now, renderer.snapshot, player, seconds)
        self.camera = Camera(min(max(x, 0), scenery.width), min(max(y, 0), scenery.height), span)

    def _draw_room(self, surface: pygame.Surface) -> None:
        party = self.party()
        title = wave_title(party.wave, party.waves)
        if self._shown:
            self._draw_fight(surface, *self._shown, title)
            return
        draw_forge(self.ui.paint)
        heading, words, members, back = stack(centre(self.ui.area, 460, 400), (44, 26, 250, 40), gap=10)
        outcomes = {"won": _("They won their last run."), "lost": _("They lost their last run.")}
        news = outcomes.get(party.outcome, _("The run has yet to begin."))
        if party.can_go_on:
            news = _("They won, and may go on into endless waves.")
        if party.phase != "lobby":
            news = _("They are shopping for wave {number}.").format(number=party.wave)
        self.ui.paint.text(_("Watching"), heading, 28, palette.GOLD, "center", bold=True)
        self.ui.paint.text(title if party.phase == "fight" else news, words, 16, align="center")
        draw_members(self.ui, members, party, None)
        self.ui.button(centre(back, 200), "Leave", _("Leave"), self.close)

    def _draw_fight(
        self, surface: pygame.Surface, match: WatchedMatch, renderer: Renderer, title: str
    ) -> None:
        paint, settings = self.ui.paint, self.services.settings
        party, snapshot = self.party(), renderer.snapshot
        renderer.flashes, share = settings.flashes, match.clock.share if match.buffered_ticks else 1.0
        minimap, top = minimap_place(paint.area, snapshot.scenery), bars.top_places(paint.area)
        markers = edge_markers(paint, snapshot, self.camera, bars.view_of(paint.area))
        renderer.covered = bars.in_arena(paint, [minimap, *(marker.place for marker in markers)])
        renderer.screen_words = name_tags(paint, renderer, party, self.camera, share)
        view = View(self.camera, Notes(seat=self.seat), self.services.layers)
        renderer.draw(frame_the_fight(self.services), view, share, scale=paint.scale)
        draw_markers(paint, markers, snapshot, self.camera)
        hints = [
            Hint(move_keys(settings), pgettext("hint", "look around")),
            Hint((settings.prompt("dash"),), pgettext("hint", "follow a player")),
            Hint((pause_key(),), pgettext("hint", "menu")),
        ]
        draw_hints(paint, hints, top.message, centred=True)
        self.services.notices.line = top.message
        paint.text(_("Watching"), top.corner, 18, align="right", bold=True)
        if snapshot.battle:
            draw_status(paint, top.left, snapshot.battle, title)
        draw_camp_or_journey(paint, top.middle, snapshot, self._trail, (party.wave, party.waves))
        if self.follows and self.seat < len(snapshot.players):
            panels.draw_vitals(paint, snapshot.players[self.seat])
        room = cut_right(bars.dock_of(paint.area), minimap.width, panels.GAP)[1]
        draw_fighters(self.ui, cut_right(room, fighters_width(party))[0], party, snapshot, self._pick)
        important = things_to_see(snapshot, self.camera.lens(surface.size))
        draw_minimap(paint, snapshot, self.camera, self.seat, important)
