"""Leads a run from screen to screen, saving it as it goes."""

import secrets
from typing import TYPE_CHECKING

from game.campaign.run import Run
from game.campaign.state import RunState
from game.errors import BadInputError
from game.ui.kit.screen import Screen
from game.ui.play.battle import BattleScreen
from game.ui.run.results import Results
from game.ui.run.shop import ShopScreen

if TYPE_CHECKING:
    from game.ui.app import App


class RunFlow:
    def __init__(self, app: "App", seat: int = 0) -> None:
        self._app, self._seat = app, seat
        self._screen: Screen | None = None
        self._is_best = False

    def start(self, seed: int | None = None, saved: RunState | None = None) -> None:
        content = self._app.content
        try:
            self._run = (
                Run(content, saved)
                if saved
                else Run.begin(content, secrets.randbelow(10**6) if seed is None else seed)
            )
        except BadInputError as refusal:
            self._app.refuse(str(refusal))
            return
        if shelved := self._run.state.seats[self._seat].shelved:
            self._app.notices.say(
                f"Kept aside until they are in the data again: {', '.join(shelved)}", trouble=True
            )
        self._save()
        self._between_waves()

    def _show(self, screen: Screen) -> None:
        if self._screen:
            self._app.close(self._screen)
        self._screen = screen
        self._app.open(screen)

    def _save(self) -> None:
        app, state = self._app, self._run.state
        if state.outcome:
            self._is_best = app.records.add(state, self._seat)
            app.saved_records.write(app.records)
        app.saved_run.write(None if state.outcome else state)

    def _between_waves(self) -> None:
        run = self._run
        if run.state.outcome:
            self._show(
                Results(
                    self._app, run, self._seat, self._is_best, self.start, lambda: self.start(run.state.seed)
                )
            )
        else:
            self._show(ShopScreen(self._app, run, self._seat, self._fight))

    def _fight(self) -> None:
        self._show(BattleScreen(self._app, self._run, self._save, self._between_waves))
