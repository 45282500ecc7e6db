"""The two forms that lead into a room: one to host it, and one to join it by its code."""

from functools import partial

import pygame
from pygame import Rect

from game.content.folders import has_files
from game.errors import BadInputError
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_left, cut_right, cut_top, pad
from game.i18n import _
from game.net.hosting import HostedServer
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode, network_addresses
from game.net.protocol.messages import tidy_name
from game.net.server.store import has_a_run
from game.storage import user_folder
from game.ui.kit.clipboard import pasted_text
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import Screen
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.online.lobby import Lobby
from game.ui.screens.online.session_screen import sentence
from game.ui.screens.online.watch import WatchScreen
from game.ui.services.services import GameScreen, Services

_WIDTH, _ROW, _GAP, _LABEL = 680, 38, 10, 150
_ADDRESSES_SHOWN = 3


def enter(services: Services, code: JoinCode, address: Address | None, name: str | None = None) -> Screen:
    if code.watches:
        return WatchScreen(services, code, address)
    return Lobby(services, code, address, services.settings.name if name is None else name)


class _Form(GameScreen):
    """A form with a title, the player's name, the subclass's rows, and a button to submit it."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.error = ""

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            self._submit()
        else:
            super().handle(event, action)

    def _submit(self) -> None:
        raise NotImplementedError

    def _draw_top(self, surface: pygame.Surface, title: str, height: int) -> Rect:
        """Draws the panel, the title and the name field. Returns the area below them."""
        draw_forge(self.ui.paint)
        inside = self.ui.panel(centre(pad(self.ui.area, 12), _WIDTH, height))
        heading, body = cut_top(pad(inside, 12), 44, _GAP)
        self.ui.paint.text(title, heading, 28, palette.GOLD, bold=True)
        field, body = self._labelled(body, _("Your name"))
        name, hint = self.services.settings.name, _("What the others see")
        save = self.services.profile.change_settings
        self.ui.field(field, "name", name, on_done=lambda text: save(name=tidy_name(text)), empty=hint)
        return body

    def _labelled(self, body: Rect, label: str) -> tuple[Rect, Rect]:
        row, body = cut_top(body, _ROW, _GAP)
        place, field = cut_left(row, _LABEL, _GAP)
        self.ui.paint.text(label, place, 15)
        return field, body

    def _draw_footer(self, body: Rect, advice: str, label: str, can_submit: bool = True) -> None:
        words, buttons = cut_top(body, body.height - 44 - _GAP, _GAP)
        colour = palette.WARNING if self.error else palette.DIM
        self.ui.paint.paragraph(self.error or advice, words, 14, colour)
        go, back = columns(buttons, (3, 2), _GAP)
        self.ui.button(go, "Go", label, self._submit if can_submit else None, main=True, size=19)
        self.ui.button(back, "Back", _("Back"), self.escape, size=17)


class HostScreen(_Form):
    """The server listens only on this machine, unless the player picks a network address."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._addresses = network_addresses()[:_ADDRESSES_SHOWN]
        self._server: HostedServer | None = None
        self._pick(LOOPBACK)

    def update(self, seconds: float) -> None:
        if (server := self._server) and server.failure:
            self._server = None
            self.error = _("The server could not start: {cause}").format(cause=server.failure)
        elif server and server.codes:
            self._server = None
            lobby = Lobby(self.services, server.codes[0], None, self.services.settings.name, server)
            self.screens.replace(self, lobby)

    def after_closing(self) -> None:
        if self._server:
            self._server.stop()

    def draw(self, surface: pygame.Surface) -> None:
        ui, choices = self.ui, [(LOOPBACK, _("Only this machine"))]
        choices += ((host, _("The network, at {address}").format(address=host)) for host in self._addresses)
        body = self._draw_top(surface, _("Host a game"), 330 + (_ROW + _GAP) * len(choices))
        for number, (host, label) in enumerate(choices):
            place, body = self._labelled(body, "" if number else _("Who can join"))
            pick = None if self._server else partial(self._pick, host)
            ui.button(place, f"bind {host}", label, pick, on=host == self._host)
        place, body = self._labelled(body, "")
        if self._has_a_run:
            label = _("Go on with the last run hosted here, under the same code")
            ui.checkbox(place, "go on", label, self._resumes, partial(setattr, self, "_resumes"))
        advice = _(
            "Friends need a network or a VPN that they share with you, or a UDP port that you forward. "
            "Your mods are sent to them."
        )
        label = _("Starting the server…") if self._server else _("Host")
        self._draw_footer(body, advice, label, can_submit=not self._server)

    def _pick(self, host: str) -> None:
        self._host = host
        self._has_a_run = self._resumes = has_a_run(host)

    def _submit(self) -> None:
        if not self._server:
            self.services.when_compiled(self._start)

    def _start(self) -> None:
        own = [user_folder("data")] if has_files(user_folder("data")) else []
        folders = [folder.resolve() for folder in (*own, *self.services.data)]
        try:
            fresh = self._has_a_run and not self._resumes
            self._server = HostedServer(self._host, folders, self.services.content.changes, fresh)
            self.error = ""
        except OSError as error:
            self.error = _("The server could not start: {cause}").format(cause=error.strerror)


class JoinScreen(_Form):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._code = self._address = ""

    def handle(self, event: pygame.Event, action: str) -> None:
        is_v = event.type == pygame.KEYDOWN and event.key == pygame.K_v
        if is_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
            self._paste()
        else:
            super().handle(event, action)

    def draw(self, surface: pygame.Surface) -> None:
        ui, body = self.ui, self._draw_top(surface, _("Join a game"), 370)
        field, body = self._labelled(body, _("Code"))
        paste, field = cut_right(field, ui.button_width(_("Paste")) + 20, _GAP)
        ui.field(field, "code", self._code, on_change=self._set_code, empty="forge-…")
        ui.button(paste, "Paste", _("Paste"), self._paste)
        field, body = self._labelled(body, _("Address"))
        empty = _("Only for a forwarded port, as HOST:PORT")
        ui.field(field, "address", self._address, on_change=partial(setattr, self, "_address"), empty=empty)
        advice = _("Paste the code that the host has sent you. A watch code only watches.")
        self._draw_footer(body, advice, _("Join"), bool(self._code))

    def _set_code(self, text: str) -> None:
        self._code, self.error = " ".join(text[:400].split()), ""

    def _paste(self) -> None:
        if (text := pasted_text(self.services.notices)) is not None:
            self._set_code(text)

    def _submit(self) -> None:
        try:
            code = JoinCode.read(self._code)
            address = Address.read(self._address) if self._address.strip() else None
        except BadInputError as error:
            self.error = sentence(str(error))
        else:
            self.error = ""
            self.services.when_compiled(lambda: self.screens.open(enter(self.services, code, address)))
