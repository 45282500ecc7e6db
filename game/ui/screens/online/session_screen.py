"""The base of a player's and a watcher's screen. Its session keeps running while other screens cover it."""

from collections.abc import Callable
from typing import Generic, TypeVar

import pygame

from game.gfx import palette
from game.gfx.layout import centre, columns, stack
from game.i18n import _
from game.net.client.session import Session
from game.net.hosting import HostedServer
from game.net.protocol.messages import Party
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.services.services import GameScreen, Services

S = TypeVar("S", bound=Session)


class SessionScreen(GameScreen, Generic[S]):
    """Shows "Connecting" and failures. Closing it leaves the room, and stops the server if we host it."""

    _has_failed: bool
    _page: tuple[bool, bool]  # Whether there is a party, and a failure. These decide what is drawn.

    def __init__(
        self, services: Services, connect: Callable[[], S], server: HostedServer | None = None
    ) -> None:
        super().__init__(services)
        self._connect, self.server = connect, server
        self._start_session()

    def party(self) -> Party:
        assert self.session.party
        return self.session.party

    def update(self, seconds: float) -> None:
        self.session.update()
        connection = self.session.connection
        if connection.failure and not self._has_failed:
            self._has_failed = True
            self.close_all_above()
        elif connection.is_interrupted:
            self.services.notices.say(_("The connection is lost. Trying to get back…"), trouble=True)
        if not connection.failure:
            self._sync(seconds)
        page = bool(self.session.party), self._has_failed
        if page != self._page and self.screens.top is self:  # Other buttons are under the pointer now.
            self.screens.guard.wait_for_quiet()
        self._page = page

    def update_behind(self, seconds: float) -> None:
        self.update(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        if self.session.party and not self._has_failed:
            self._draw_room(surface)
            return
        ui, connection = self.ui, self.session.connection
        draw_forge(self.ui.paint)
        heading, words, buttons = stack(centre(ui.area, 680, 230), (48, 100, 44), gap=16)
        title = _("Connecting to {address}…").format(address=connection.address)
        if self._has_failed:
            title = _("Disconnected") if self.session.party else _("Could not join")
            ui.paint.paragraph(sentence(connection.trouble), words, 17, palette.TEXT, centred=True)
        ui.paint.text(title, heading, 28, palette.GOLD, "center", bold=True)
        again, back = columns(centre(buttons, 420), 2, gap=8)
        if self._has_failed:
            ui.button(again, "Try again", _("Try again"), self._start_session, main=True, size=17)
        ui.button(back if self._has_failed else centre(buttons, 200), "Back", _("Back"), self.close, size=17)

    def escape(self) -> None:
        if self._has_failed or not self.session.party:
            self.close()
            return
        words = _("The others play on. The same code brings you back.")
        if self.server:
            words = _("Leaving stops the server for everyone. Host again to go on from the last shop.")
        choices = [
            Choice("Resume", _("Resume"), None),
            Choice("Settings", _("Settings"), lambda: self.screens.open(SettingsScreen(self.services))),
            Choice("Leave", _("Leave"), self.close),
        ]
        self.screens.open(Menu(self.screens, _("The game goes on"), words, choices))

    def close_all_above(self) -> None:
        screens = list(self.screens)
        if self in screens[:-1]:
            self.screens.close(screens[screens.index(self) + 1])

    def after_closing(self) -> None:
        self.session.close()
        if self.server:
            self.server.stop()

    def _start_session(self) -> None:
        self.session: S = self._connect()
        self.session.connection.keep_alive_in_background()
        self._has_failed = False
        self._page = (False, False)

    def _sync(self, seconds: float) -> None:
        """Updates the screen from the session. It is called on every frame until the connection fails."""
        raise NotImplementedError

    def _draw_room(self, surface: pygame.Surface) -> None:
        raise NotImplementedError


def sentence(clause: str) -> str:
    return _("{clause}.").format(clause=clause[:1].upper() + clause[1:])
