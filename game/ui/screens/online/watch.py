"""The watcher's screen. Its camera follows one player, or is moved freely with the movement keys."""

from functools import partial
from math import exp

import pygame

from game.gfx import palette
from game.gfx.layout import centre, cut_top, pad, stack
from game.i18n import _, pgettext
from game.net.client.session import WatcherSession
from game.net.client.watching import WatchedMatch
from game.net.protocol.join_codes import Address, JoinCode
from game.render.hud import panels
from game.render.hud.fading import things_to_see
from game.render.renderer import Renderer
from game.ui.screens.online.party import draw_fighters, draw_members, draw_names
from game.ui.screens.online.session_screen import SessionScreen
from game.ui.screens.play.battle import status_line
from game.ui.screens.play.edge_markers import draw_teammate_markers
from game.ui.screens.play.top_bar import Hint, draw_top_bar
from game.ui.services.services import Services
from game.view import Camera, Notes, View

_PAN_SPEED, _CAMERA_RATE = 700.0, 7.0  # Pixels a second; the rate per second of easing towards a player.


class WatchScreen(SessionScreen[WatcherSession]):
    uses_arrow_keys = True

    def __init__(self, services: Services, code: JoinCode, address: Address | None) -> None:
        super().__init__(services, partial(WatcherSession, code, address))
        self.seat, self.follows = 0, True
        self.camera = Camera(0, 0)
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
            self._shown = (match, Renderer(match.snapshot))
        renderer = self._shown[1]
        for snapshot in match.poll(seconds):
            renderer.feed(snapshot)
            self.services.sound.play_events(snapshot.events, self.seat)
        pull = 1.0 if is_new else 1 - exp(-_CAMERA_RATE * seconds)
        self._move_camera(renderer, match.clock.share, pull, seconds)
        self.session.camera = self.camera.x, self.camera.y

    def _move_camera(self, renderer: Renderer, share: float, pull: float, seconds: float) -> None:
        held = {self.services.settings.action_of(code) for code in self.services.held.codes}
        dx, dy = ("right" in held) - ("left" in held), ("down" in held) - ("up" in held)
        (x, y, _span), scenery = self.camera, renderer.snapshot.scenery
        if (dx or dy) and self.screens.top is self:
            self.follows, x, y = False, x + dx * _PAN_SPEED * seconds, y + dy * _PAN_SPEED * seconds
        elif self.follows and self.seat < len(renderer.snapshot.players):
            to_x, to_y = renderer.player_at(self.seat, share)
            x, y = x + (to_x - x) * pull, y + (to_y - y) * pull
        self.camera = Camera(min(max(x, 0), scenery.width), min(max(y, 0), scenery.height))

    def _draw_room(self, surface: pygame.Surface) -> None:
        party = self.party()
        title = _("Wave {number} of {count}").format(number=party.wave, count=party.waves)
        if self._shown:
            self._draw_fight(surface, *self._shown, title)
            return
        surface.fill(palette.VOID)
        heading, words, members, back = stack(centre(self.ui.area, 460, 400), (44, 26, 250, 40), gap=10)
        outcomes = {"won": _("They won their last run."), "lost": _("They lost their last run.")}
        news = outcomes.get(party.outcome, _("The run has yet to begin."))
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
        view = View(self.camera, Notes(hud=self.follows, seat=self.seat), self.services.layers)
        renderer.draw(surface, view, share)
        draw_names(paint, renderer, party, self.camera, share)
        paint.begin_layer()
        move_keys = tuple(settings.key_name(way) for way in ("up", "left", "down", "right"))
        hints = [
            Hint(move_keys, pgettext("hint", "look around")),
            Hint((settings.key_name("dash"),), pgettext("hint", "follow a player")),
            Hint(("Esc",), pgettext("hint", "menu")),
        ]
        words = f"{_('Watching')}  ·  {title}"
        corner, room = draw_top_bar(paint, hints, paint.width(words, 18, bold=True) + 8)
        paint.text(words, corner, 18, align="right", bold=True)
        draw_teammate_markers(paint, snapshot, self.camera, room)
        draw_fighters(self.ui, room, party, snapshot, self.camera, self._pick)
        important = things_to_see(snapshot, self.camera.lens(surface.size))
        panels.draw_minimap(paint, snapshot, self.camera, self.seat, important)
        if snapshot.battle:
            line = cut_top(pad(room, panels.MARGIN, 4), 24)[0]
            paint.text(status_line(snapshot.battle), line, 16, align="center", bold=True, outline=True)
