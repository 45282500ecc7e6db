"""The online versions of a run's screens. Nothing pauses, and a wave begins when all players are ready."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.campaign.run import Run
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_top
from game.i18n import _, pgettext
from game.net.client.match import OnlineMatch
from game.net.protocol.messages import Party
from game.ui.kit.zones import Action
from game.ui.screens.online.party import draw_fighters, draw_names, draw_readiness
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.play.edge_markers import draw_teammate_markers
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

    def _draw_party(self, room: Rect) -> None:
        paint, live, party = self.ui.paint, self.area.live, self._party()
        snapshot, camera = live.snapshot, live.view.camera
        draw_names(paint, live.renderer, party, camera, self._match.share)
        paint.begin_layer()
        draw_teammate_markers(paint, snapshot, camera, room)
        draw_fighters(self.ui, room, party, snapshot, camera)
        line = cut_top(cut_top(room, room.height * 2 // 3)[1], 28)[0]
        paint.text(self._advice(), line, 18, palette.WARNING, "center", bold=True, outline=True)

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
            tip = _("The wave begins when everyone is ready. Click to go on shopping.")
            self.ui.button(place, "Fight!", _("Waiting…"), self._begin, on=True, size=20, tip=tip)
        else:
            self.ui.button(place, "Fight!", _("Ready"), self._begin, main=True, size=22)


class PartyResults(Results):
    def __init__(self, services: Services, run: Run, seat: int) -> None:
        super().__init__(services, run, seat, is_best=False, new_run=self.close, same_seed=self.close)

    def _draw_buttons(self, row: Rect) -> None:
        back, copy = columns(centre(row, 560), (3, 2), gap=8)
        self.ui.button(back, "Lobby", _("Back to the lobby"), self.close, main=True, size=20)
        on_copy = partial(copy_wand, self.services.notices, self._wand)
        self.ui.button(copy, "Copy wand", _("Copy wand"), on_copy, size=17)
