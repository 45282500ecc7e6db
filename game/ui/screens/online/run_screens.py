"""The online versions of a run's screens. Nothing pauses, and a wave begins when all players are ready."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.campaign.run import Run
from game.gfx import palette
from game.gfx.layout import centre, columns
from game.i18n import _, pgettext
from game.net.client.match import OnlineMatch
from game.net.protocol.messages import Party
from game.render.effects.words import Word
from game.ui.kit import prompts
from game.ui.kit.zones import Action
from game.ui.screens.online.party import draw_fighters, draw_readiness, fighters_width, name_tags
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.play.battle_bar import Message
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.wand.clipboard import copy_wand
from game.ui.services.services import Services


class PartyBattle(BattleScreen):
    pauses = False

    def __init__(
        self, services: Services, match: OnlineMatch, run: Run, party: Callable[[], Party], menu: Action
    ) -> None:
        super().__init__(services, match, run.briefing(match.seat))
        self._match, self._party, self._menu = match, party, menu

    def update(self, seconds: float) -> None:
        self.area.input_blocked = False
        self.area.update(seconds)

    def update_behind(self, seconds: float) -> None:
        self.area.input_blocked = True
        self.area.update(seconds)

    def escape(self) -> None:
        self._menu()

    def lose_focus(self) -> None:
        """Does nothing, since an online fight cannot pause. The held keys are already released."""

    def _party_width(self) -> int:
        return fighters_width(self._party())

    def _draw_party(self, place: Rect) -> None:
        draw_fighters(self.ui, place, self._party(), self.area.live.snapshot)

    def _floating_words(self) -> list[Word]:
        live = self.area.live
        names = name_tags(self.ui.paint, live.renderer, self._party(), live.view.camera, self._match.share)
        return [*super()._floating_words(), *names]

    def _message(self) -> Message | None:
        return Message(advice, palette.WARNING) if (advice := self._advice()) else super()._message()

    def _advice(self) -> str:
        snapshot = self.area.live.snapshot
        if self._match.is_waiting:
            return _("Waiting for the server…")
        if self._battle.is_over or not self.area.has_player:
            return ""
        if self.area.player["hp"] <= 0 and snapshot.scenery.revive_reach:
            return _("You have fallen. A friend who stands in your ring revives you.")
        return _("The wave ends once all who stand have moved on.") if self.area.moving_on else ""


class PartyShop(ShopScreen):
    def __init__(
        self,
        services: Services,
        run: Run,
        seat: int,
        party: Callable[[], Party],
        set_ready: Callable[[bool], None],
        menu: Action,
    ) -> None:
        super().__init__(services, run, seat, lambda: set_ready(True))
        self._party, self._set_ready, self._menu = party, set_ready, menu
        if loot := self._loot_text():
            services.notices.say(loot)

    @property
    def _is_ready(self) -> bool:
        return self._party().members[self._seat].ready

    def escape(self) -> None:
        self._menu()

    def _after_command(self) -> None:
        """Does nothing, since the server saves the run."""

    def _begin(self) -> None:
        if self._is_ready:
            self._set_ready(False)
        else:
            super()._begin()

    def _draw_note(self, box: Rect) -> None:
        draw_readiness(self.ui.paint, box, self._party())

    def _exit_hints(self) -> list[tuple[str, str]]:
        return [("F", pgettext("shop", "ready")), ("Esc", pgettext("hint", "menu"))]

    def _draw_fight_button(self, place: Rect) -> None:
        if self._is_ready:
            tip = prompts.wording(
                _("The wave begins when everyone is ready. Click to go on shopping."),
                _("The wave begins when everyone is ready. Press {A} to go on shopping."),
            )
            self.ui.button(place, "Fight!", _("Waiting…"), self._begin, on=True, size=20, tip=tip)
        else:
            self.ui.button(place, "Fight!", _("Ready"), self._begin, main=True, size=22)


class PartyResults(Results):
    """After a win, it asks whether to go on. `answer` sends this player's yes or no."""

    def __init__(
        self,
        services: Services,
        run: Run,
        seat: int,
        party: Callable[[], Party],
        answer: Callable[[bool], None],
        menu: Action,
    ) -> None:
        super().__init__(services, run, seat, is_best=False, new_run=self.close, same_seed=self.close)
        self._party, self._answer, self._menu, self._own_seat = party, answer, menu, seat
        if len(party().members) == len(self.names):  # Seats move up when someone leaves the lobby.
            self.names = [member.name for member in party().members]

    def escape(self) -> None:
        """While the party decides, a slip of one key must not end the run for all."""
        if self._party().can_go_on:
            self._menu()
        else:
            self.close()

    def _draw_buttons(self, row: Rect) -> None:
        if self._party().can_go_on:
            self._draw_question(row)
            return
        back, copy = columns(centre(row, 560), (3, 2), gap=8)
        self.ui.button(back, "Lobby", _("Back to the lobby"), self.close, main=True, size=20)
        self._draw_copy_button(copy)

    def _draw_question(self, row: Rect) -> None:
        ui, party = self.ui, self._party()
        go_on, votes, end, copy = columns(row, (5, 4, 3, 3), gap=8)
        if party.members[self._own_seat].ready:
            tip = _("The run goes on once all who are here agree.")
            ui.button(go_on, "Go on", _("Waiting…"), partial(self._answer, True), on=True, size=20, tip=tip)
        else:
            self._draw_go_on(go_on, partial(self._answer, True))
        tip = _("Ends the run for the whole party. To let the others go on, leave from the menu.")
        ui.button(end, "Lobby", _("End the run"), self._end, size=17, tip=tip)
        present = [member for member in party.members if member.here]
        words = _("{agreed} of {count} would go on")
        words = words.format(agreed=sum(member.ready for member in present), count=len(present))
        ui.paint.text(words, ui.panel(votes), 16, align="center")
        self._draw_copy_button(copy)

    def _draw_copy_button(self, place: Rect) -> None:
        on_copy = partial(copy_wand, self.services.notices, self._wand)
        self.ui.button(place, "Copy wand", _("Copy wand"), on_copy, size=17)

    def _end(self) -> None:
        self._answer(False)
        self.close()
