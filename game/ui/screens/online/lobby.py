"""The lobby. It also opens the shop, the fight and the results when the room's phase changes."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign.setup import in_order
from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_right, cut_top, pad, rows
from game.i18n import _, ngettext
from game.net.client.session import PlayerSession
from game.net.hosting import HostedServer
from game.net.protocol.join_codes import Address, JoinCode
from game.ui.kit.clipboard import copy_text
from game.ui.kit.keys import is_enter
from game.ui.kit.widgets import Choice, Scroll
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.online.party import draw_members
from game.ui.screens.online.run_screens import PartyBattle, PartyResults, PartyShop
from game.ui.screens.online.session_screen import SessionScreen
from game.ui.screens.run.records import announce_record
from game.ui.screens.run.starts import START_ROW_HEIGHT, draw_starts
from game.ui.services.services import Services

_GAP, _DIFFICULTIES_SHOWN = 8, 4
_RESULTS = "results"


class Lobby(SessionScreen[PlayerSession]):
    def __init__(
        self,
        services: Services,
        code: JoinCode,
        address: Address | None,
        name: str,
        server: HostedServer | None = None,
    ) -> None:
        connect = partial(PlayerSession, code, address, name, services.profile.writer)
        super().__init__(services, connect, server)
        self._code, self._scroll = code, Scroll()
        self._showing: object = None  # What the screen above this one was opened for.
        self._choices_sent_on: object = None  # The connection on which the saved choices were last sent.

    def handle(self, event: pygame.Event, action: str) -> None:
        if is_enter(event):
            self._toggle_ready()
        else:
            super().handle(event, action)

    def _sync(self, seconds: float) -> None:
        session, services = self.session, self.services
        party, run, seat = session.party, session.run, session.seat
        if party is None:
            self._switch_to(None)
        if party is None or (party.phase == "fight" and not session.match):
            return
        if party.phase == "lobby" and self._choices_sent_on != (session, session.join_count):
            self._choices_sent_on = (session, session.join_count)
            session.choose(services.settings.start[:80] or None, services.settings.difficulty[:80] or None)
        if run and session.match:
            if self._switch_to(session.match):
                self.screens.open(PartyBattle(services, session.match, run, self.party, self.escape))
        elif run and party.phase == "shop":
            if self._switch_to((run, party.turn, seat)):
                shop = PartyShop(services, run, seat, self.party, session.set_ready, self.escape)
                self.screens.open(shop)
                shop.offer_relics()
                if run.state.won_after and services.profile.add_progress(run.state, seat):
                    announce_record(services, run.state)
        elif self._showing or party.can_go_on:  # A player who comes back is asked too.
            self._show_results()

    def _show_results(self) -> None:
        services, run, seat = self.services, self.session.run, self.session.seat
        if self._switch_to(_RESULTS) and run and run.state.outcome and seat < len(run.state.seats):
            services.profile.add_progress(run.state, seat)
            self.screens.open(
                PartyResults(services, run, seat, self.party, self.session.answer_go_on, self.escape)
            )

    def _switch_to(self, what: object) -> bool:
        """If `what` has changed, closes the screens above and returns True, so the caller opens one."""
        if is_new := what != self._showing:
            self._showing = what
            self.close_all_above()
        return is_new

    def _toggle_ready(self) -> None:
        if party := self.session.party:
            self.session.set_ready(not party.members[self.session.seat].ready)

    def _choose(self, **choice: str) -> None:
        self.services.profile.change_settings(**choice)
        self.session.choose(**choice)

    def _draw_room(self, surface: pygame.Surface) -> None:
        ui, party, content = self.ui, self.party(), self.session.content
        assert content
        draw_forge(self.ui.paint)
        title, body = cut_top(centre(pad(ui.area, 12), 1100, 4 * START_ROW_HEIGHT + 170), 36, _GAP)
        leave, title = cut_right(title, ui.button_width(_("Leave")) + 20, _GAP)
        heading = _("Lobby") if party.phase == "lobby" else _("Joining the fight…")
        ui.paint.text(heading, title, 28, palette.GOLD, bold=True)
        ui.button(leave, "Leave", _("Leave"), self.close)
        invitation, body = cut_bottom(body, 52, _GAP)
        self._draw_codes(invitation)
        starts, right = columns(body, (13, 7), _GAP)
        me = party.members[self.session.seat]
        records, in_party = self.services.profile.records, len(party.members) > 1
        record_of = partial(records.record, difficulty=party.difficulty, in_party=in_party)
        draw_starts(
            ui, starts, content, self._scroll, me.start, lambda id_: self._choose(start=id_), record_of
        )
        ready, right = cut_bottom(right, 52, _GAP)
        rule, right = cut_bottom(right, 22, 2)
        difficulty, right = cut_bottom(right, 80, _GAP)
        draw_members(ui, right, party, content)
        self._draw_difficulties(difficulty, content)
        words = _("The run begins when all who are here are ready.")
        if count := party.needed:
            words = ngettext(
                "The run begins when {count} player is ready.",
                "The run begins when {count} players are ready.",
                count,
            ).format(count=count)
        ui.paint.text(words, rule, 13, palette.DIM, "center")
        label = _("Waiting…") if me.ready else _("Ready")
        ui.button(ready, "Ready", label, self._toggle_ready, main=not me.ready, on=me.ready, size=22)

    def _draw_difficulties(self, panel: Rect, content: Content) -> None:
        party, ids = self.party(), in_order(content.difficulties)
        first = next((seat for seat, member in enumerate(party.members) if member.here), 0)
        mine = first == party.seat
        inside = self.ui.panel(panel, _("Difficulty") if mine else _("Difficulty: the first player's choice"))
        chosen = ids.index(party.difficulty) if party.difficulty in ids else 0
        start = max(min(chosen + 2, len(ids)) - _DIFFICULTIES_SHOWN, 0)  # Also shows the next harder one.
        choices = [
            Choice(
                f"difficulty {id_}",
                name_of(content.difficulties, id_),
                partial(self._choose, difficulty=id_) if mine else None,
            )
            for id_ in ids[start : start + _DIFFICULTIES_SHOWN]
        ]
        if choices:
            self.ui.buttons(inside, choices, on=f"difficulty {party.difficulty}")

    def _draw_codes(self, panel: Rect) -> None:
        ui, notices, code = self.ui, self.services.notices, str(self._code)
        copy = partial(copy_text, notices, code, _("Code copied"))
        choices = [Choice("Copy code", _("Copy the code"), copy)]
        if self.server and self.server.codes:
            copy = partial(copy_text, notices, str(self.server.codes[1]), _("Watch code copied"))
            choices.append(Choice("Copy watch code", _("Copy a watch code"), copy))
        inside = ui.panel(panel)
        buttons, inside = cut_right(inside, ui.chips_width(choices, 14), _GAP)
        ui.chips(buttons, choices, size=14)
        above, below = rows(inside.inflate(0, 6), 2)
        words = _("Friends join {address} with this code:").format(address=self._code.address)
        ui.paint.text(words, above, 13, palette.DIM)
        ui.paint.text(code, below, ui.paint.size_to_fit(code, below.width, 14, least=9))
