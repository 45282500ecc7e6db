"""Plays a single wave with a wand that suits it. Nothing is saved, and no result is recorded."""

from game.bots.wave_build import equipped_run
from game.campaign.setup import seed_or_fresh
from game.content.catalog import Content
from game.i18n import _
from game.match.wave import WaveMatch
from game.ui.kit.widgets import Choice
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.results import cause_of_death
from game.ui.services.capture import clock_time
from game.ui.services.services import Services


class SingleWaveScreen(BattleScreen):
    def __init__(self, services: Services, content: Content, wave_id: str, seed: int | None = None) -> None:
        """If `seed` is None, a new one is drawn. Every try has that seed, and so the same wand and wave."""
        seed = seed_or_fresh(seed)
        self._arguments = (services, content, wave_id, seed)
        self.run = equipped_run(content, wave_id, seed)
        super().__init__(services, WaveMatch(self.run, 0), self.run.briefing(0), on_finished=self._finish)

    def escape(self) -> None:
        self.open_pause_menu(*self._exit_choices())

    def _exit_choices(self) -> list[Choice]:
        again = Choice("Try again", _("Try again"), self._restart)
        return [again, Choice("Leave", _("Leave"), self.close)]

    def _restart(self) -> None:
        self.screens.replace(self, SingleWaveScreen(*self._arguments))

    def _finish(self) -> None:
        state = self.run.state
        words = _("{time} of fighting, {kills:,} kills, {harm:,.0f} health lost").format(
            time=clock_time(state.figures.ticks), kills=state.figures.kills, harm=state.figures.damage_taken
        )
        if cause := state.seats[0].killed_by:
            words = f"{cause_of_death(cause, self.run.content)}\n{words}"
        title = _("Defeat") if state.outcome == "lost" else _("Wave cleared")
        self.open_menu(title, words, self._exit_choices(), escapable=False)
